use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::format::header::{HEADER_LEN, Header};
use crate::{Depth, Error};

/// One safe of each block form, and their file.
static SAMPLE: LazyLock<(Vec<Safe>, Vec<u8>)> = LazyLock::new(|| {
    let safes = vec![
        safe("10^2", Kind::Random, 5, 1),
        safe("10^2", Kind::Edge, 9, 2),
        safe("10^2", Kind::Maze, 20, 3),
    ];
    let bytes = file_of(&safes);
    let file = TableFile::from_bytes(bytes.clone()).unwrap();
    let forms = [0, 1, 2].map(|record| first_form(&file, &safes[record], record as u64).0);
    assert_eq!(forms, ["direct", "cut off", "dense"]);
    (safes, bytes)
});

fn verify(bytes: &[u8], depth: Depth) -> Result<(), Error> {
    TableFile::from_bytes(bytes.to_vec())?.verify(depth)
}

/// Asks the file everything, and tells whether every answer that it gave was right.
fn answers_rightly(bytes: &[u8]) -> bool {
    let Ok(file) = TableFile::from_bytes(bytes.to_vec()) else { return true };
    let mut right = file.entries().count() <= bytes.len();
    for (number, safe) in SAMPLE.0.iter().enumerate() {
        // A name that was forged to point at another whole table makes a valid file.
        let named = file.named(&number.to_string()).ok();
        let named = named.filter(|table| table.safe().ok().is_none_or(|found| found == *safe));
        if let Some(mut handle) = file.handle(&number.to_string()).ok().filter(|_| named.is_some())
        {
            for (code, turns) in safe.lock().codes().zip(plain(safe)) {
                right &= handle.get(code).ok().is_none_or(|distance| distance.turns() == turns);
            }
        }
        let tables = [named, file.find(safe).ok().flatten()];
        for table in tables.iter().flatten() {
            for (code, turns) in safe.lock().codes().zip(plain(safe)) {
                right &= table.get(code).ok().is_none_or(|distance| distance.turns() == turns);
                right &= table.path(code).ok().is_none_or(|path| Ok(path) == safe.path(code));
            }
        }
    }
    right
}

#[test]
fn every_changed_or_missing_byte_is_found_and_never_believed() {
    let good = &SAMPLE.1;
    for at in 0..good.len() {
        let mut changed = good.clone();
        changed[at] ^= 1 << (at % 8);
        let removed = [&good[..at], &good[at + 1..]].concat();
        for bad in [&changed, &good[..at], &removed] {
            assert!(verify(bad, Depth::Bytes).is_err() && answers_rightly(bad), "byte {at}");
        }
        assert!(matches!(verify(&changed, Depth::Bytes), Err(Error::Damaged { .. })), "byte {at}");
    }
}

#[test]
fn damage_is_placed() {
    let file = TableFile::from_bytes(SAMPLE.1.clone()).unwrap();
    let extent = file.records.extent(2).unwrap();
    let mut bytes = SAMPLE.1.clone();
    bytes[extent.start + 20] ^= 1;
    let Err(Error::Damaged { offset, part, .. }) = verify(&bytes, Depth::Bytes) else { panic!() };
    assert!(offset == extent.start as u64 && part.starts_with("block 2"));
}

#[test]
fn other_files_are_told_apart() {
    let mut newer = SAMPLE.1[..HEADER_LEN - 8].to_vec();
    newer[8] = 2;
    record::seal(0, &mut newer);
    assert!(matches!(verify(&newer, Depth::Bytes), Err(Error::Newer { found: 2, supported: 1 })));
    assert!(matches!(verify(b"", Depth::Bytes), Err(Error::Empty)));
    for text in ["1\n0\n5555\n".to_owned(), "0201 ".repeat(100)] {
        assert!(matches!(verify(text.as_bytes(), Depth::Bytes), Err(Error::NotATableFile)));
    }
}

#[test]
fn impossible_counts_are_refused_on_opening() {
    let good = Header::read(&SAMPLE.1).unwrap();
    for header in [
        Header { blocks: u64::MAX, ..good },
        Header { tables: u32::MAX, ..good },
        Header { names: u32::MAX, ..good },
    ] {
        let bytes = [&header.to_bytes(), &SAMPLE.1[HEADER_LEN..]].concat();
        assert!(matches!(TableFile::from_bytes(bytes), Err(Error::Damaged { .. })));
    }
}

/// The sample with one record's payload edited, and every checksum and offset made to fit.
fn forged(record: u64, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let file = TableFile::from_bytes(SAMPLE.1.clone()).unwrap();
    let header = *file.records.header();
    let extents = (0..header.buckets().end).map(|record| file.records.extent(record).unwrap());
    let mut records: Vec<_> = extents.map(|extent| SAMPLE.1[extent].to_vec()).collect();
    let edited = &mut records[record as usize];
    edited.truncate(edited.len() - 8);
    edit(edited);
    record::seal(SAMPLE.0.get(record as usize).map_or(record, fingerprint), edited);

    let mut end = HEADER_LEN as u64;
    let ends = records.iter().flat_map(|record| {
        end += record.len() as u64;
        end.to_le_bytes()
    });
    let body = [records.concat(), ends.collect()].concat();
    [Header { length: (HEADER_LEN + body.len()) as u64, ..header }.to_bytes(), body].concat()
}

#[test]
fn only_the_deep_check_finds_a_false_distance() {
    let far = SAMPLE.0[2].statistics().hardest.unwrap().index() as usize;
    let bytes = forged(2, |payload| payload[2 + far] += 2);
    verify(&bytes, Depth::Bytes).unwrap();
    assert!(verify(&bytes, Depth::Distances).unwrap_err().to_string().contains("whose neighbours"));
}

#[test]
fn an_integer_that_could_be_shorter_is_refused() {
    // The second byte of a block is a count, and the first of the other records is.
    for (record, at) in [(0, 1), (2, 1), (3, 0), (6, 0), (9, 0)] {
        let bytes = forged(record, |payload| _ = payload.splice(at..=at, [251, payload[at], 0]));
        assert!(verify(&bytes, Depth::Bytes).unwrap_err().to_string().contains("malformed"));
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn forged_records_never_panic_and_never_pass_with_a_wrong_answer(
        (record, at) in (0..10u64, any::<prop::sample::Index>()),
        (removed, added) in (0..3usize, prop::collection::vec(prop_oneof![any::<u8>(), 0..4u8, 250..=255u8], 0..10)),
        one_byte in any::<bool>(),
    ) {
        let bytes = forged(record, |payload| {
            let at = at.index(payload.len());
            let (removed, added) = if one_byte { (1, &added[..added.len().min(1)]) } else { (removed, &added[..]) };
            payload.splice(at..payload.len().min(at + removed), added.iter().copied());
        });
        let right = answers_rightly(&bytes);
        prop_assert!(right || verify(&bytes, Depth::Distances).is_err());
    }
}
