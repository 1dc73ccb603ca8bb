//! A file of each released format version must open for ever. Never rewrite these files.

use ninja_safe_core::textbook::{queue_bfs, safe_bfs};
use ninja_safe_core::{Code, Lock, Safe};
use ninja_safe_table::{Builder, Depth, Error, TableFile};

const VERSION_1: &[u8] = include_bytes!("released/v1.nst");
const VERSION_2: &[u8] = include_bytes!("released/v2.nst");

/// The file's safes: name, lock, start and blockages. Between them they have sparse blocks of both
/// defaults, dense ones of one and two bytes, a table of two blocks, and a safe with two names.
const SAFES: [(&str, &str, &str, &[&str]); 7] = [
    ("example", "10^4", "0000", &["0201", "0101", "0102", "1212", "2002"]),
    ("pocket", "9x8", "44", &["34", "54", "43", "35", "55", "46"]),
    ("one way out", "12^2", "00", &["01", "10", "b0", "1b", "bb", "1a", "ba"]),
    ("long wheel", "1024", "500", &["499"]),
    ("narrow", "300x2", "0-0", &["299-0", "299-1", "1-0", "3-1"]),
    ("two blocks", "10^5", "65530", &["65535", "65536", "65531", "99999"]),
    ("alias é", "10^4", "0000", &["0201", "0101", "0102", "1212", "2002"]),
];

fn assert_holds_the_safes(file: &TableFile) {
    file.verify(Depth::Distances).unwrap();
    for ((name, lock, start, blocked), entry) in SAFES.into_iter().zip(file.entries()) {
        let lock: Lock = lock.parse().unwrap();
        let safe =
            Safe::parse(&lock, blocked).unwrap().with_start(lock.code(start).unwrap()).unwrap();
        let expected = queue_bfs(&lock, safe.start(), &safe.blocked().collect::<Vec<_>>(), None);
        assert_eq!(entry.unwrap().name, name);
        for table in [file.named(name).unwrap(), file.find(&safe).unwrap().unwrap()] {
            let found = lock
                .codes()
                .map(|code| table.get(code).unwrap().turns().map_or(-1, u32::cast_signed));
            assert!(found.eq(expected.iter().copied()), "{name}");
        }
    }
}

#[test]
fn version_1_opens_whole() {
    let file = TableFile::from_bytes(VERSION_1).unwrap();
    assert_eq!((file.name_count(), file.table_count()), (7, 6));
    assert_holds_the_safes(&file);
}

#[test]
fn version_1_can_be_appended_to() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("t.nst");
    std::fs::write(&path, VERSION_1)?;
    let read = |path: &_| TableFile::from_bytes(std::fs::read(path)?);
    let mut builder = Builder::append(&path, read)?;
    builder.add("new", &Safe::new(&Lock::default(), Code::ZERO, [])?)?;
    assert_eq!(builder.finish()?.names, 8);
    assert_holds_the_safes(&read(&path)?);
    Ok(())
}

/// The safes of the second file. Between them they have a table of format 1's blocks, every kind of
/// lock, every form of set in each of its uses, both kinds of piece, patterns and blocked turns.
const SAFES_2: [(&str, &str, &str, &[&str]); 13] = [
    ("example", "10^4", "0000", &["0201", "0101", "0102", "1212", "2002"]),
    ("mesh", "8s^2", "33", &["34", "43", "32/33", "00/01", "67/77"]),
    ("crowded", "6s^2", "00", &["1?", "?3", "45", "00/01", "20/21", "30/31", "40/41", "50/51"]),
    ("few detours", "10s^2", "00", &["01"]),
    ("cell", "6s^2", "00", &["1?", "2?", "3?", "4?", "5?", "03", "04", "05"]),
    ("chest", "5s^3:A-B,B+C,C", "222", &["333"]),
    ("lights", "2^6:A+B,A+B+C,C+D+E,E+F", "000000", &["000000/110000"]),
    ("lift", "30s:4A,-2A:one-way", "3", &["b/f"]),
    (
        "ring",
        "9:A,2A",
        "0",
        &["0/1", "1/2", "2/3", "3/4", "4/5", "5/6", "6/7", "0/8", "0/2", "1/8"],
    ),
    ("fence", "9s", "4", &["0/1", "1/2", "2/3", "4/5", "5/6", "6/7", "7/8"]),
    ("longer wheel", "3000", "1500", &["1499"]),
    (
        "patterns",
        "10^5",
        "00000",
        &["????1", "7?3??", "70300", "00002", "65535/65536", "89999/99999"],
    ),
    ("alias", "8s^2", "33", &["34", "43", "32/33", "00/01", "67/77"]),
];

fn safes_2() -> [(&'static str, Safe); 13] {
    SAFES_2.map(|(name, lock, start, blockages)| {
        let lock: Lock = lock.parse().unwrap();
        let safe = Safe::parse(&lock, blockages).unwrap();
        (name, safe.with_start(lock.code(start).unwrap()).unwrap())
    })
}

fn assert_holds_the_safes_2(file: &TableFile) {
    file.verify(Depth::Distances).unwrap();
    for ((name, safe), entry) in safes_2().into_iter().zip(file.entries()) {
        let (entry, expected) = (entry.unwrap(), safe_bfs(&safe, None));
        assert_eq!((&*entry.name, entry.blocked_count), (name, safe.blocked_count()));
        for table in [file.named(name).unwrap(), file.find(&safe).unwrap().unwrap()] {
            assert_eq!(table.safe().unwrap(), safe);
            for (code, &turns) in safe.lock().codes().zip(&expected) {
                assert_eq!(table.get(code).unwrap().turns(), turns.try_into().ok(), "{name}");
            }
            for code in safe.lock().codes().step_by(1 + expected.len() / 50) {
                assert_eq!(table.path(code).unwrap(), safe.path(code).unwrap(), "{name}");
            }
        }
    }
}

#[test]
fn version_2_opens_whole() {
    let file = TableFile::from_bytes(VERSION_2).unwrap();
    assert_eq!((file.name_count(), file.table_count()), (13, 12));
    assert_holds_the_safes_2(&file);
}

#[test]
fn version_2_can_be_appended_to() -> Result<(), Error> {
    let mut builder = Builder::edit(Default::default(), &TableFile::from_bytes(VERSION_2)?)?;
    builder.add("new", &Safe::parse(&Lock::default(), ["0000/0001"])?)?;
    assert_holds_the_safes_2(&TableFile::from_bytes(builder.into_bytes()?)?);
    Ok(())
}

#[test]
fn version_1_loses_nothing_by_becoming_version_2() -> Result<(), Error> {
    let mut builder = Builder::edit(Default::default(), &TableFile::from_bytes(VERSION_1)?)?;
    builder.add_all(safes_2())?;
    let file = TableFile::from_bytes(builder.into_bytes()?)?;
    assert_holds_the_safes(&file);

    let mut builder = Builder::edit(Default::default(), &file)?;
    let mut added = SAFES_2.iter().filter(|new| SAFES.iter().all(|old| old.0 != new.0));
    added.try_for_each(|new| builder.remove(new.0))?;
    assert!(builder.into_bytes()? == VERSION_1);
    Ok(())
}

/// The searches' thresholds and bounds must never show in a file.
#[test]
fn the_same_safes_still_give_the_same_bytes() -> Result<(), Error> {
    let mut builder = Builder::in_memory();
    builder.add_all(safes_2())?;
    assert!(builder.into_bytes()? == VERSION_2);
    Ok(())
}

#[test]
fn patterns_are_stored_only_on_locks_of_over_65536_codes() -> Result<(), Error> {
    for (lock, pattern, version) in [("256^2", "7-?", 1), ("198x331", "7-?", 2), ("9^2", "7?", 1)] {
        let (safe, mut builder) = (Safe::parse(&lock.parse()?, [pattern])?, Builder::in_memory());
        builder.add("door", &safe)?;
        let bytes = builder.into_bytes()?;
        assert_eq!(bytes[8], version, "{lock}");
        let listed = Safe::new(safe.lock(), Code::ZERO, safe.blocked())?;
        assert_eq!(TableFile::from_bytes(bytes)?.find(&listed)?.is_some(), version == 1, "{lock}");
    }
    Ok(())
}
