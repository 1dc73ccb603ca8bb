//! The oracle, as a user of the crate sees it.

use std::ops::ControlFlow;
use std::path::Path;

use ninja_safe_query::{Builder, Code, Error, Lock, Miss, Oracle, Safe, Source, Table};

fn classic() -> Safe {
    Safe::parse(&Lock::default(), ["0201", "0101", "0102", "1212", "2002"]).unwrap()
}

fn build(path: &Path, safe: &Safe) {
    let mut builder = Builder::create(path).unwrap();
    builder.add("safe", safe).unwrap();
    builder.finish().unwrap();
}

#[test]
fn stored_and_live_tables_agree() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    build(&path, &classic());
    let oracle = shareable(Oracle::open(&path).unwrap()).clone();
    let shuffled = Safe::parse(&Lock::default(), ["2002", "0102", "1212", "0101", "0201", "2002"]);
    let tables: [Table; 3] = shareable([
        oracle.named("safe").unwrap(),
        oracle.table(&shuffled.unwrap()),
        Oracle::live().table(&classic()),
    ]);
    assert_eq!(tables.each_ref().map(Table::source), [Source::Table, Source::Table, Source::Live]);
    let (expected, target) = (classic().distances(), Code::from_index(202));
    for table in &tables {
        assert_eq!(table.path(target).unwrap(), expected.path(target).unwrap());
        assert!(
            table.lock().codes().all(|c| table.turns(c).unwrap() == expected.turns(c).unwrap())
        );
        assert!(matches!(table.turns(Code::from_index(10_000)), Err(Error::Code(_))));
    }
    let moved = oracle.table(&classic().with_start(target).unwrap());
    assert!(matches!(moved.miss(), Some(Miss::NotStored)));
}

#[test]
fn an_open_oracle_keeps_its_file_when_that_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    build(&path, &classic());
    let before = Oracle::open(&path).unwrap();
    build(&path, &Safe::parse(&Lock::default(), ["0202"]).unwrap());
    let turns =
        |oracle: Oracle| oracle.named("safe").unwrap().turns(Code::from_index(202)).unwrap();
    assert_eq!((turns(before), turns(Oracle::open(&path).unwrap())), (Some(6), None));
}

#[test]
fn damage_spoils_only_the_block_that_it_is_in() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    let safe = Safe::parse(&"10^5".parse().unwrap(), ["00001"]).unwrap();
    build(&path, &safe);
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[46] ^= 1;
    let oracle = Oracle::from_bytes(bytes).unwrap();
    let (named, found) = (oracle.named("safe").unwrap(), oracle.table(&safe));
    assert_eq!(named.turns(Code::from_index(99_999)).unwrap(), Some(5));
    assert!(matches!(named.turns(Code::from_index(2)), Err(Error::Damaged { .. })));
    assert!(matches!(found.miss(), Some(Miss::Damaged(_))));
    assert_eq!(found.turns(Code::from_index(2)).unwrap(), Some(4));
}

#[test]
fn what_is_not_a_table_file_says_what_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.nst");
    assert!(matches!(Oracle::open(&path), Err(Error::Io(_))));
    assert!(matches!(Oracle::open(folder.path()), Err(Error::Folder)));
    std::fs::write(&path, "").unwrap();
    assert!(matches!(Oracle::open(&path), Err(Error::Empty)));
}

#[test]
fn a_live_search_can_be_cancelled_and_begun_again() {
    let lock: Lock = "128^3".parse().unwrap();
    let wall = ["0-0-1", "0-1-0", "1-0-0", "0-0-127", "0-127-0"];
    let table = Oracle::live().table(&Safe::parse(&lock, wall).unwrap());
    let unsearched = table.footprint();
    assert!(matches!(table.search_all(&|_| ControlFlow::Break(())), Err(Error::Cancelled)));
    table.search_all(&|_| ControlFlow::Continue(())).unwrap();
    assert!(table.footprint() >= unsearched + lock.size() as usize);
    let target = lock.code("0-0-2").unwrap();
    for wants_path in [false, true] {
        let answer = table.answer_with_progress(target, wants_path, &|_| ControlFlow::Break(()));
        assert_eq!(answer.unwrap(), table.answer(target, wants_path).unwrap());
    }
}
