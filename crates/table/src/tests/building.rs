use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use super::*;
use crate::{Depth, Error, Replacement};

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

#[test]
fn a_second_writer_learns_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["t.nst".to_owned(), "n".repeat(255), "é".repeat(127)] {
        let path = folder.path().join(name);
        let first = Replacement::try_begin(&path).unwrap().unwrap();
        assert!(Replacement::try_begin(&path).unwrap().is_none());
        first.commit().unwrap();
        assert!(path.exists() && Replacement::try_begin(&path).unwrap().is_some());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("store")).unwrap();
    for (link, to) in [("a", "store/b"), ("store/b", "c"), ("loop", "loop")] {
        symlink(to, at(link)).unwrap();
    }
    Builder::create(at("a")).unwrap().finish().unwrap();
    for mode in [0o600, 0o444, 0o664] {
        fs::set_permissions(at("store/c"), fs::Permissions::from_mode(mode)).unwrap();
        Builder::create(at("a")).unwrap().finish().unwrap();
        assert_eq!(fs::metadata(at("store/c")).unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(at("a").is_symlink() && at("store/b").is_symlink());
    assert!(matches!(Builder::create(at("loop")), Err(Error::Io(_))));
}

#[test]
fn a_cancelled_table_leaves_no_trace() {
    // Two batches of blocks, so that the first is written by the time it stops.
    let large = Safe::new(&"2^26".parse().unwrap(), Code::ZERO, []).unwrap();
    let late = |share| if share > 0.6 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let mut builder = Builder::in_memory();
    assert!(matches!(builder.add_cancellable("0", &large, &late), Err(Error::Cancelled)));
    builder.add("0", &sample(1)).unwrap();
    let bytes = builder.into_bytes().unwrap();
    assert!(bytes == file_of(&[sample(1)]));
    let verified = TableFile::from_bytes(bytes).unwrap().verify_cancellable(Depth::Bytes, &late);
    assert!(matches!(verified, Err(Error::Cancelled)));
}
