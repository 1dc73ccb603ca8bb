//! A file of each released format version must open for ever. Never rewrite these files.

use ninja_safe_core::textbook::queue_bfs;
use ninja_safe_core::{Code, Lock, Safe};
use ninja_safe_table::{Builder, Depth, Error, TableFile};

const VERSION_1: &[u8] = include_bytes!("released/v1.nst");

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
