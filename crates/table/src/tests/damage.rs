use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::format::header::{HEADER_LEN, Header};
use crate::{Depth, Error};

/// Some safes, and their file.
struct Sample {
    safes: Vec<Safe>,
    bytes: Vec<u8>,
    /// For each safe, the codes to ask about and their turns.
    answers: Vec<Vec<(Code, Option<u32>)>>,
}

impl Sample {
    fn new(safes: Vec<Safe>) -> Self {
        let answers = safes.iter().map(|safe| {
            let step = if safe.lock().size() > 100 { 8191 } else { 1 };
            safe.lock().codes().zip(plain(safe)).step_by(step).collect()
        });
        Self { bytes: file_of(&safes), answers: answers.collect(), safes }
    }

    fn file(&self) -> TableFile {
        TableFile::from_bytes(self.bytes.clone()).unwrap()
    }
}

/// Format 1, with a safe of each block form.
static FIRST: LazyLock<Sample> = LazyLock::new(|| {
    let sample = Sample::new(vec![
        safe("10^2", Kind::Random, 5, 1),
        safe("10^2", Kind::Edge, 9, 2),
        safe("10^2", Kind::Maze, 20, 3),
    ]);
    let forms = [0, 1, 2].map(|at| first_form(&sample.file(), &sample.safes[at], at as u64).0);
    assert_eq!(forms, ["direct", "cut off", "dense"]);
    sample
});

/// Format 2, with every kind of rule that a small lock can have.
static SECOND: LazyLock<Sample> = LazyLock::new(|| {
    Sample::new(vec![
        parsed("6s^2", &["01", "11", "21", "33/34", "40/41"]),
        parsed("4^2:A+B,2B:one-way", &["00/11", "02/13", "13/20", "22/33", "31"]),
        parsed("12sx3:2A,-4A,B", &["4?", "00/01"]),
        parsed("5^2", &["01"]),
    ])
});

/// Format 2, with patterns in record 2 and blocked turns in record 3.
static PATTERNS: LazyLock<Sample> = LazyLock::new(|| {
    Sample::new(vec![parsed("41^3", &["?-?-2", "3-?-5", "0-1-0", "0-0-0/0-0-1"])])
});

fn verify(bytes: &[u8], depth: Depth) -> Result<(), Error> {
    TableFile::from_bytes(bytes.to_vec())?.verify(depth)
}

/// Asks the file everything, and tells whether every answer that it gave was right.
fn answers_rightly(sample: &Sample, bytes: &[u8]) -> bool {
    let Ok(file) = TableFile::from_bytes(bytes.to_vec()) else { return true };
    let mut right = file.entries().count() <= bytes.len();
    for (number, (safe, answers)) in sample.safes.iter().zip(&sample.answers).enumerate() {
        // A name that was forged to point at another whole table makes a valid file.
        let named = file.named(&number.to_string()).ok();
        let named = named.filter(|table| table.safe().ok().is_none_or(|found| found == *safe));
        if let Some(mut handle) = file.handle(&number.to_string()).ok().filter(|_| named.is_some())
        {
            for &(code, turns) in answers {
                right &= handle.get(code).ok().is_none_or(|distance| distance.turns() == turns);
            }
        }
        let tables = [named, file.find(safe).ok().flatten()];
        for table in tables.iter().flatten() {
            for &(code, turns) in answers {
                right &= table.get(code).ok().is_none_or(|distance| distance.turns() == turns);
                right &= table.path(code).ok().is_none_or(|path| Ok(path) == safe.path(code));
            }
        }
    }
    right
}

#[test]
fn every_changed_or_missing_byte_is_found_and_never_believed() {
    for sample in [&FIRST, &SECOND, &PATTERNS] {
        let good = &sample.bytes;
        for at in 0..good.len() {
            let mut changed = good.clone();
            changed[at] ^= 1 << (at % 8);
            let removed = [&good[..at], &good[at + 1..]].concat();
            for bad in [&changed, &good[..at], &removed] {
                assert!(verify(bad, Depth::Bytes).is_err(), "byte {at}");
                assert!(answers_rightly(sample, bad), "byte {at}");
            }
            let outcome = verify(&changed, Depth::Bytes);
            assert!(matches!(outcome, Err(Error::Damaged { .. })), "byte {at}");
        }
    }
}

#[test]
fn damage_is_placed() {
    let file = TableFile::from_bytes(FIRST.bytes.clone()).unwrap();
    let extent = file.records.extent(2).unwrap();
    let mut bytes = FIRST.bytes.clone();
    bytes[extent.start + 20] ^= 1;
    let Err(Error::Damaged { offset, part, .. }) = verify(&bytes, Depth::Bytes) else { panic!() };
    assert!(offset == extent.start as u64 && part.starts_with("block 2"));
}

#[test]
fn other_files_are_told_apart() {
    let mut newer = FIRST.bytes[..HEADER_LEN - 8].to_vec();
    newer[8] = 3;
    record::seal(0, &mut newer);
    assert!(matches!(verify(&newer, Depth::Bytes), Err(Error::Newer { found: 3, supported: 2 })));
    assert!(matches!(verify(b"", Depth::Bytes), Err(Error::Empty)));
    for text in ["1\n0\n5555\n".to_owned(), "0201 ".repeat(100)] {
        assert!(matches!(verify(text.as_bytes(), Depth::Bytes), Err(Error::NotATableFile)));
    }
}

#[test]
fn impossible_counts_are_refused_on_opening() {
    let good = Header::read(&FIRST.bytes).unwrap();
    for header in [
        Header { blocks: u64::MAX, ..good },
        Header { tables: u32::MAX, ..good },
        Header { names: u32::MAX, ..good },
    ] {
        let bytes = [&header.to_bytes(), &FIRST.bytes[HEADER_LEN..]].concat();
        assert!(matches!(TableFile::from_bytes(bytes), Err(Error::Damaged { .. })));
    }
}

/// The sample with one record's payload edited, and every checksum and offset made to fit.
fn forged(sample: &Sample, record: u64, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let file = sample.file();
    let header = *file.records.header();
    let extents = (0..header.buckets().end).map(|record| file.records.extent(record).unwrap());
    let mut records: Vec<_> = extents.map(|extent| sample.bytes[extent].to_vec()).collect();
    let edited = &mut records[record as usize];
    edited.truncate(edited.len() - 8);
    edit(edited);
    let mut heads = header.heads().map(|head| file.records.head(head).unwrap());
    let owner = heads.find(|head| head.records().contains(&record));
    record::seal(owner.map_or(record, |head| head.seed(record)), edited);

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
    let far = FIRST.safes[2].statistics().hardest.unwrap().index() as usize;
    let bytes = forged(&FIRST, 2, |payload| payload[2 + far] += 2);
    verify(&bytes, Depth::Bytes).unwrap();
    assert!(verify(&bytes, Depth::Distances).unwrap_err().to_string().contains("whose neighbours"));
}

#[test]
fn an_integer_that_could_be_shorter_is_refused() {
    // The second byte of a block is a count, and the first of the other records is.
    for (record, at) in [(0, 1), (2, 1), (3, 0), (6, 0), (9, 0)] {
        let bytes =
            forged(&FIRST, record, |payload| _ = payload.splice(at..=at, [251, payload[at], 0]));
        assert!(verify(&bytes, Depth::Bytes).unwrap_err().to_string().contains("malformed"));
    }
}

#[test]
fn format_1_has_no_long_wheels() {
    // The head of the first table has two wheels of ten.
    let bytes = forged(&FIRST, 3, |payload| _ = payload.splice(1..2, [251, 1, 4]));
    let outcome = TableFile::from_bytes(bytes).unwrap().named("0");
    assert!(matches!(outcome, Err(Error::Damaged { cause, .. }) if cause.contains("1,024")));
}

/// Each forgery has the distances of a safe that differs from the stored one in a single rule.
#[test]
fn the_deep_check_knows_every_rule() {
    for (lock, blockages, false_lock, false_blockages) in [
        ("5^2", &["00/01"][..], "5^2", &["22/23"][..]),
        ("5^2:A+B,B:one-way", &[], "5^2:A+B,B", &[]),
        ("5s^2:A+B,B", &[], "5^2:A+B,B", &[]),
        ("41^3", &["0-20-?"], "41^3", &["1-20-?"]),
    ] {
        let sample = Sample::new(vec![parsed(lock, blockages)]);
        let other = Sample::new(vec![parsed(false_lock, false_blockages)]);
        let block = &other.bytes[other.file().records.extent(0).unwrap()];
        let bytes = forged(&sample, 0, |payload| *payload = block[..block.len() - 8].to_vec());
        verify(&bytes, Depth::Bytes).unwrap();
        assert!(matches!(verify(&bytes, Depth::Distances), Err(Error::Damaged { .. })), "{lock}");
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn forged_records_never_panic_and_never_pass_with_a_wrong_answer(
        (sample, record, at) in (0..9usize, any::<u64>(), any::<prop::sample::Index>()),
        (removed, added) in (0..3usize, prop::collection::vec(prop_oneof![any::<u8>(), 0..4u8, 250..=255u8], 0..10)),
        one_byte in any::<bool>(),
    ) {
        let sample = if sample == 8 { &PATTERNS } else { [&FIRST, &SECOND][sample % 2] };
        let record = record % sample.file().records.header().buckets().end;
        let bytes = forged(sample, record, |payload| {
            let at = at.index(payload.len());
            let (removed, added) = if one_byte { (1, &added[..added.len().min(1)]) } else { (removed, &added[..]) };
            payload.splice(at..payload.len().min(at + removed), added.iter().copied());
        });
        let right = answers_rightly(sample, &bytes);
        prop_assert!(right || verify(&bytes, Depth::Distances).is_err());
    }
}
