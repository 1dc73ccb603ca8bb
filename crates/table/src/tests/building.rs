use std::fs;
use std::path::Path;

use super::*;
use crate::{Depth, Error};

fn read(path: impl AsRef<Path>) -> Result<TableFile, Error> {
    TableFile::from_bytes(fs::read(path)?)
}

fn sample(seed: u32) -> Safe {
    safe("6^3", Kind::Random, 30, seed)
}

#[test]
fn a_safe_is_stored_once_and_a_name_has_one_safe() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    let mut builder = Builder::create(&path).unwrap();
    builder
        .add_all([("a", sample(1)), ("b", sample(2)), ("c", sample(1)), ("a", sample(1))])
        .unwrap();
    assert!(matches!(builder.add("a", &sample(2)), Err(Error::NameClash(_))));
    assert!(matches!(builder.add("b", &sample(3)), Err(Error::NameClash(_))));
    assert!(matches!(builder.add(&"n".repeat(1025), &sample(3)), Err(Error::Limit(_))));
    let totals = builder.finish().unwrap();
    assert_eq!((totals.names, totals.tables), (3, 2));
    assert_eq!(totals.bytes, fs::metadata(&path).unwrap().len());
    let file = read(&path).unwrap();
    file.verify(Depth::Distances).unwrap();
    assert_eq!(file.named("c").unwrap().safe().unwrap(), sample(1));
}

#[test]
fn appending_one_by_one_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    let safes = [sample(1), safe("300^2", Kind::Random, 30, 2), sample(1), sample(4)];
    for (number, safe) in safes.iter().enumerate() {
        let mut builder = Builder::append(&path, read).unwrap();
        builder.add(&number.to_string(), safe).unwrap();
        builder.add("0", &safes[0]).unwrap();
        builder.finish().unwrap();
    }
    assert!(fs::read(&path).unwrap() == file_of(&safes));
}

#[test]
fn appends_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("t.nst");
    std::thread::scope(|scope| {
        for seed in 0..12 {
            scope.spawn(move || {
                let mut builder = Builder::append(path, read).unwrap();
                builder.add(&seed.to_string(), &sample(seed)).unwrap();
                builder.finish().unwrap();
            });
        }
    });
    assert_eq!(read(path).unwrap().name_count(), 12);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_unfinished_build_changes_nothing_and_clears_what_a_killed_one_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    fs::write(&path, "not a table file").unwrap();
    fs::write(folder.path().join(".t.nst.tmp"), "left by a killed build").unwrap();
    Builder::create(&path).unwrap().add("a", &sample(1)).unwrap();
    assert!(matches!(Builder::append(&path, read), Err(Error::NotATableFile)));
    assert!(matches!(Builder::create(folder.path()), Err(Error::Folder)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "not a table file");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_may_hold_nothing() {
    let file = TableFile::from_bytes(file_of(&[])).unwrap();
    file.verify(Depth::Distances).unwrap();
    assert!(file.find(&sample(1)).unwrap().is_none());
}
