use proptest::prelude::*;

use super::*;
use crate::Depth;
use crate::format::cells;

pub(super) fn assert_reads_back(safe: &Safe) -> TableFile {
    let file = TableFile::from_bytes(file_of(std::slice::from_ref(safe))).unwrap();
    file.verify(Depth::Distances).unwrap();
    let (table, expected) = (file.named("0").unwrap(), plain(safe));
    // Backwards, so that block edges are probed both before and after a block is unpacked.
    for code in (0..safe.lock().size()).rev().map(Code::from_index) {
        assert_eq!(table.get(code).unwrap().turns(), expected[code.index() as usize]);
    }
    let mut handle = file.handle("0").unwrap();
    for code in safe.lock().codes().step_by(1 + expected.len() / 3000).chain([Code::ZERO]) {
        assert_eq!(handle.get(code).unwrap().turns(), expected[code.index() as usize]);
    }
    let live = safe.distances();
    for indices in [0..u32::MAX, 1..2, 65_535..65_537, 65_536..65_536] {
        assert!(table.within(indices.clone()).unwrap() == live.within(indices));
    }
    let far = safe.statistics().hardest.unwrap_or(Code::ZERO);
    assert_eq!(table.path(far).unwrap(), safe.path(far).unwrap());
    assert!(table.safe().unwrap() == *safe && file.find(safe).unwrap().is_some());
    file
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn small_tables_read_back(
        lock in prop::sample::select(&["2", "7", "1024", "2^9", "3^5", "10^4", "41x2x64", "33x31"]),
        kind in prop::sample::select(Kind::ALL),
        (percent, seed) in (0..95u32, any::<u32>()),
    ) {
        assert_reads_back(&safe(lock, kind, percent, seed));
    }
}

proptest! {
    #![proptest_config(config(16))]

    /// Locks of one block exactly, a few codes less, and a few codes into a second or third.
    #[test]
    fn block_edges_read_back(
        lock in prop::sample::select(&["2^16", "255x257", "2x3x3x11x331", "198x331", "363^2"]),
        kind in prop::sample::select(&[Kind::Random, Kind::Edge, Kind::Sealed]),
        (percent, seed) in (prop_oneof![Just(1), 0..70u32], any::<u32>()),
    ) {
        let safe = safe(lock, kind, percent, seed);
        let edges = [65_535, 65_536, safe.lock().size() - 1].map(Code::from_index);
        let edges = edges.into_iter().filter(|code| (code.index() + seed % 3) % 3 > 0);
        let blocked = safe.blocked().chain(edges.filter(|&code| safe.lock().check(code).is_ok()));
        assert_reads_back(&Safe::new(safe.lock(), safe.start(), blocked).unwrap());
    }
}

/// A corridor that winds up a lock of two wheels, with passages `wide` slots across.
fn corridor(rows: u32, columns: u32, wide: u32) -> Safe {
    let lock = Lock::new(&[rows, columns]).unwrap();
    let walls = lock.codes().filter(|code| {
        let (row, column) = (code.index() / columns, code.index() % columns);
        let gap = if (row / (wide + 1)).is_multiple_of(2) { columns - 2 } else { 0 };
        row == rows - 1 || column == columns - 1 || (row % (wide + 1) == wide && column != gap)
    });
    Safe::new(&lock, Code::ZERO, walls).unwrap()
}

#[test]
fn distances_pass_each_width() {
    // One wheel, blocked beside the start, puts the last distances on either side of the marks.
    for (slots, width) in [(255, 1), (256, 2), (257, 2), (258, 2)] {
        let safe = Safe::new(&Lock::new(&[slots]).unwrap(), Code::ZERO, [Code::from_index(1)]);
        let distances = safe.as_ref().unwrap().distances().within(0..slots);
        assert_eq!(cells::width(&distances), width);
        let mut unpacked = Vec::new();
        cells::unpack(&cells::pack(&distances, width), width, &mut unpacked);
        assert!(unpacked.into_iter().map(ninja_safe_core::Distance::new).eq(distances));
        assert_reads_back(&safe.unwrap());
    }
    let winding = corridor(60, 60, 2);
    assert_eq!(first_form(&assert_reads_back(&winding), &winding, 0), ("dense", 2));
    let deep = corridor(600, 600, 3).with_start(Code::from_index(598 * 600)).unwrap();
    assert!(deep.statistics().max_turns() > Some(70_000));
    assert_eq!(first_form(&assert_reads_back(&deep), &deep, 0), ("dense", 4));
}

#[test]
fn each_block_takes_its_smallest_form() {
    for (safe, form) in [
        (safe("10^4", Kind::Random, 5, 1), "direct"),
        (safe("10^4", Kind::Edge, 5, 2), "cut off"),
        (safe("10^4", Kind::Maze, 5, 0), "dense"),
    ] {
        assert_eq!(first_form(&assert_reads_back(&safe), &safe, 0).0, form);
    }
}

#[test]
fn a_judge_table_takes_under_700_bytes() {
    let safes: Vec<_> = (0..200).map(|seed| safe("10^4", Kind::Random, 5, seed)).collect();
    assert!(file_of(&safes).len() <= 200 * 700);
}

#[test]
fn the_index_finds_every_table_and_no_other() {
    let safes: Vec<_> = (0..600).map(|seed| safe("6^3", Kind::Random, 20, seed)).collect();
    let (stored, others) = safes.split_at(500);
    let file = TableFile::from_bytes(file_of(stored)).unwrap();
    for ((number, safe), entry) in stored.iter().enumerate().zip(file.entries()) {
        assert_eq!(entry.unwrap().name, number.to_string());
        assert_eq!(file.named(&number.to_string()).unwrap().safe().unwrap(), *safe);
        assert_eq!(file.find(safe).unwrap().unwrap().safe().unwrap(), *safe);
    }
    assert!(others.iter().all(|safe| file.find(safe).unwrap().is_none()));
    assert!(matches!(file.named("500"), Err(crate::Error::UnknownName(_))));
    assert!(
        file.find(&stored[0].clone().with_start(Code::from_index(1)).unwrap()).unwrap().is_none()
    );
}
