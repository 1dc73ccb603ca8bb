//! Tables of any lock's rules, with patterns and blocked turns.

use std::io::Cursor;

use ninja_safe_core::{Blockage, SafeBuilder};
use proptest::prelude::*;

use super::round_trip::assert_reads_back;
use super::*;
use crate::format::Version;
use crate::format::header::Header;
use crate::{Depth, Error};

/// Numbers below a bound, from a seed.
fn dice(mut seed: u64) -> impl FnMut(u32) -> u32 {
    move |bound| {
        seed = record::hash(seed, b"next");
        (seed % u64::from(bound)) as u32
    }
}

/// Grids, lifts, chests and mixtures, on wheels of these slots.
fn any_lock(slots: &[u32], below: &mut impl FnMut(u32) -> u32) -> Lock {
    let (sliders, count) = (below(3), slots.len() as u32);
    let wheel = |slots| format!("{slots}{}", if below(2) < sliders { "s" } else { "" });
    let mut text = slots.iter().map(wheel).collect::<Vec<_>>().join("x");
    let (links, reach) = (2 * below(3), [1, 1, 3, 1000][below(4) as usize]);
    for number in 0..[0, count, count, 1 + below(2 * count + 2)][below(4) as usize] {
        let mut wheels = vec![number % count];
        for _ in 0..below(links + 1) {
            wheels.extend(Some(below(count)).filter(|wheel| !wheels.contains(wheel)));
        }
        text += if number == 0 { ":" } else { "," };
        for wheel in wheels.into_iter().map(|wheel| wheel as usize) {
            let step = 1 + below(reach.min(slots[wheel] - 1));
            text += &format!("{}{step}{}", ["+", "-"][below(2) as usize], Lock::letter(wheel));
        }
    }
    (text + if below(4) == 0 { ":one-way" } else { "" }).parse().unwrap()
}

/// Each kind of blockage is absent, rare or dense.
pub(super) fn any_safe(slots: &[u32], seed: u64) -> Safe {
    let mut below = dice(seed);
    let lock = any_lock(slots, &mut below);
    let (size, mut builder) = (lock.size(), SafeBuilder::new(&lock));
    let start = Code::from_index(below(size));
    for _ in 0..[0, 0, 3, size / 20, size / 3, 3 * size][below(6) as usize] {
        let code = Code::from_index(below(size));
        if code != start || seed.is_multiple_of(16) {
            builder.block(code).unwrap();
        }
    }
    for number in 0..[0, 0, 4, size / 20, size, 5 * size][below(6) as usize].min(100_000) {
        let code = if number < 2 { start } else { Code::from_index(below(size)) };
        let near = lock.successors(code);
        if let Some(&near) = near.get(below(near.len().max(1) as u32) as usize) {
            builder.add(Blockage::Turn(code, near)).unwrap();
        }
    }
    for _ in 0..[0, 1, 3, 20][below(4) as usize] {
        let slots = lock.slots().map(|slots| Some(below(slots)).filter(|_| below(2) > 0));
        let pattern = lock.pattern(slots).unwrap();
        if !pattern.matches(&lock, start) {
            builder.add(Blockage::Pattern(pattern)).unwrap();
        }
    }
    builder.finish(start).unwrap()
}

fn assert_paths_read_back(safe: &Safe) {
    let (table, live) = (assert_reads_back(safe).named("0").unwrap(), safe.distances());
    for code in safe.lock().codes().step_by(1 + safe.lock().size() as usize / 12) {
        assert_eq!(table.path(code).unwrap(), live.path(code).unwrap());
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn small_tables_read_back(
        slots in prop::sample::select(vec![
            &[2][..], &[9], &[1500], &[2; 8], &[3; 5], &[7; 3], &[4, 2, 6], &[33, 31], &[5, 2, 300],
        ]),
        seed in any::<u64>(),
    ) {
        assert_paths_read_back(&any_safe(slots, seed));
    }
}

proptest! {
    #![proptest_config(config(24))]

    /// Only these locks keep their patterns.
    #[test]
    fn tables_of_several_blocks_read_back(
        slots in prop::sample::select(vec![
            &[10; 5][..], &[2; 17], &[7; 6], &[3, 32_768], &[22_000, 3], &[258, 255],
        ]),
        seed in any::<u64>(),
    ) {
        assert_paths_read_back(&any_safe(slots, seed));
    }
}

fn opened(safes: &[Safe]) -> TableFile {
    TableFile::from_bytes(file_of(safes)).unwrap()
}

fn table_bytes(safe: &Safe) -> u64 {
    opened(std::slice::from_ref(safe)).entries().next().unwrap().unwrap().bytes
}

#[test]
fn a_file_has_the_first_format_that_holds_its_safes() {
    let old = [parsed("10^4", &["0001", "5???"]), parsed("1024x65", &["7-7"])];
    let version = |bytes: &[u8]| Header::read(bytes).unwrap().version;
    let edited = |bytes: &[u8]| {
        Builder::edit(Cursor::default(), &TableFile::from_bytes(bytes.to_vec()).unwrap()).unwrap()
    };
    let first = file_of(&old);
    assert_eq!(version(&first), Version::One);
    for new in [
        parsed("10s^4", &[]),
        parsed("10^2:A,B", &[]),
        parsed("10^2:one-way", &[]),
        parsed("1025", &[]),
        parsed("10^4", &["0000/0001"]),
        parsed("10^5", &["5????"]),
    ] {
        let mut builder = edited(&first);
        builder.add("2", &new).unwrap();
        let second = builder.into_bytes().unwrap();
        assert_eq!(version(&second), Version::Two);
        assert!(second == file_of(&[&old[..], &[new]].concat()));
        let file = TableFile::from_bytes(second.clone()).unwrap();
        file.verify(Depth::Distances).unwrap();
        assert!(old.iter().all(|safe| file.find(safe).unwrap().is_some()));

        let mut builder = edited(&second);
        builder.remove("2").unwrap();
        assert!(builder.into_bytes().unwrap() == first);
        let mut builder = edited(&second).replacing(true);
        builder.add("2", &old[0]).unwrap();
        assert_eq!(version(&builder.into_bytes().unwrap()), Version::One);
    }
}

#[test]
fn a_table_never_answers_for_other_rules() {
    let locks = ["5^2", "5s^2", "5x5s", "5^2:A,B", "5^2:B,A", "5^2:A+B,B", "5^2:one-way"];
    let blockages: [&[&str]; 4] = [&[], &["00/01"], &["01/02"], &["00/01", "01/02"]];
    let mut safes: Vec<_> =
        locks.iter().flat_map(|lock| blockages.map(|blocked| parsed(lock, blocked))).collect();
    safes.extend(["1????", "?1???", "10000"].map(|blockage| parsed("10^5", &[blockage])));
    assert_eq!(opened(&safes).table_count() as usize, safes.len());
    assert_eq!(opened(&[&safes[..], &safes].concat()).table_count() as usize, safes.len());
    for (at, safe) in safes.iter().enumerate() {
        let file = opened(std::slice::from_ref(safe));
        let table = file.named("0").unwrap();
        for (other_at, other) in safes.iter().enumerate() {
            assert_eq!(file.find(other).unwrap().is_some(), at == other_at);
            // As if the fingerprints collided.
            if other.lock() == safe.lock() {
                assert_eq!(table.has_blockages_of(other).unwrap(), at == other_at);
            }
        }
    }
}

#[test]
fn equal_safes_do_not_clash_however_they_are_written() {
    let pattern = parsed("2^17", &["1111111111111????"]);
    let halves = parsed("2^17", &["11111111111110???", "11111111111111???", "11111111111111111"]);
    let codes = Safe::new(pattern.lock(), Code::ZERO, pattern.blocked()).unwrap();
    let other = parsed("2^17", &["0111111111111????"]);
    for first in [&pattern, &halves, &codes] {
        let mut builder = Builder::in_memory();
        for safe in [first, &pattern, &halves, &codes] {
            builder.add("door", safe).unwrap();
        }
        assert!(matches!(builder.add("door", &other), Err(Error::NameClash(_))));
        let file = TableFile::from_bytes(builder.into_bytes().unwrap()).unwrap();
        assert_eq!((file.table_count(), &file.named("door").unwrap().safe().unwrap()), (1, first));
    }
}

#[test]
fn patterns_and_their_detours_take_a_few_bytes_a_block() {
    for (blockages, most) in
        [(&["5?????"][..], 16), (&["1?????"], 16), (&["?????1"], 60), (&["??1??2", "?3??1?"], 600)]
    {
        let bytes = table_bytes(&parsed("10^6", blockages));
        assert!(bytes <= 16 * most, "{blockages:?}: {bytes}");
    }
}

#[test]
fn rules_alone_take_no_room() {
    for lock in ["10s^4", "10^4:one-way", "10s^4:one-way", "100s^2:2A,-4A,3B", "32768x2s"] {
        let safe = parsed(lock, &[]).with_start(Code::from_index(5555)).unwrap();
        assert!(table_bytes(&safe) <= 12, "{lock}");
    }
}

#[test]
fn a_blocked_turn_takes_a_few_bytes_or_a_bit() {
    let turn_bytes = |safe: &Safe| {
        let file = assert_reads_back(safe);
        let records =
            file.records.head(file.records.header().heads().start).unwrap().turn_records();
        records.map(|record| file.records.extent(record).unwrap().len()).sum::<usize>()
    };
    let few = ["00000/00001", "12345/22345", "70000/70009", "99899/99999"];
    assert!(turn_bytes(&parsed("10^5", &few)) <= 8 + 5 * few.len());
    for (lock, turns) in [("10^4", 40_000), ("2^13", 13 << 12), ("4s^6", 18 << 10)] {
        let (lock, mut below) = (lock.parse::<Lock>().unwrap(), dice(1));
        let mut builder = SafeBuilder::new(&lock);
        for code in lock.codes() {
            for near in lock.successors(code).into_iter().filter(|&near| near > code) {
                if below(2) == 0 {
                    builder.add(Blockage::Turn(code, near)).unwrap();
                }
            }
        }
        assert!(turn_bytes(&builder.finish(Code::ZERO).unwrap()) <= turns / 8 + 80, "{lock}");
    }
}

#[test]
fn a_board_of_lights_takes_two_bits_a_code() {
    // Fourteen presses are independent, so they reach a quarter of the codes.
    let press = |at: usize| [at, at + 1, at + 2].map(Lock::letter).join("+");
    let lock = format!("2^16:{}", (0..14).map(press).collect::<Vec<_>>().join(","));
    let safe = parsed(&lock, &[]);
    assert_reads_back(&safe);
    assert!(table_bytes(&safe) <= (2 << 16) / 8 + 32);
}

#[test]
fn no_record_outgrows_its_limit() {
    // All 128 directions go up from the one block, so its pages alone pass 1 MiB.
    let moves: Vec<_> = (0..64).map(|step| format!("A+{}B", step + 1)).collect();
    let lock: Lock = format!("3x256x256:{}", moves.join(",")).parse().unwrap();
    let mut builder = SafeBuilder::new(&lock);
    for code in lock.codes().take(1 << 16).step_by(7) {
        for near in lock.successors(code) {
            builder.add(Blockage::Turn(code, near)).unwrap();
        }
    }
    let turns = builder.finish(Code::ZERO).unwrap();

    let lock: Lock = "2^19".parse().unwrap();
    let mut builder = SafeBuilder::new(&lock);
    for code in lock.codes().skip(1 << 18).step_by(3) {
        let slots = lock.slots_at(code).enumerate().map(|(at, slot)| (at < 18).then_some(slot));
        builder.add(Blockage::Pattern(lock.pattern(slots).unwrap())).unwrap();
    }
    let patterns = builder.finish(Code::ZERO).unwrap();

    let file = opened(&[turns.clone(), patterns.clone()]);
    let heads = file.records.header().heads().map(|head| file.records.head(head).unwrap());
    assert!(heads.map(|head| head.later_records[0] + head.later_records[1]).eq([64, 2]));
    let (table, far) = (file.find(&turns).unwrap().unwrap(), Code::from_index(7 * 256));
    assert_eq!(table.path(far).unwrap(), turns.path(far).unwrap());
    assert!(file.named("1").unwrap().safe().unwrap().patterns() == patterns.patterns());
}
