use ninja_safe_query::Builder;

use crate::{Edit, Input, Puzzle, Refusal, Shape, Solution};

fn puzzle(lock: &str, start: &str, target: &str, blocked: &str) -> Puzzle {
    Puzzle {
        lock: lock.into(),
        start: start.into(),
        target: target.into(),
        blocked: blocked.into(),
    }
}

fn input(choice: usize) -> Input {
    Input { name: "pasted".into(), format: None, lock: None, choice, target: "0007".into() }
}

fn shape(lock: &str) -> Shape {
    Shape::of(&lock.parse().unwrap())
}

#[test]
fn a_shape_gives_its_lock_back() {
    for lock in
        ["10^4", "16x9sx8", "7s^3:A+C,B-A,2C", "10s:2A,-A:one-way", "4^2:one-way", "2^28:AB-A"]
    {
        assert_eq!(shape(lock).lock().unwrap().to_string(), lock);
    }
}

#[test]
fn a_toggle_changes_that_code_alone() {
    let before = puzzle("4x3x5", "", "000", "1??, ?2? 001 001 000/010");
    let (safe, _) = before.read().unwrap();
    for code in safe.lock().codes() {
        let (after, _) = before.edit(&Edit::Toggle(code.index())).unwrap().puzzle.read().unwrap();
        let changed = safe.lock().codes().filter(|&at| safe.is_blocked(at) != after.is_blocked(at));
        assert_eq!(changed.collect::<Vec<_>>(), [code]);
        assert!(after.blocked_turns().eq(safe.blocked_turns()));
    }
}

#[test]
fn a_new_shape_keeps_what_fits_and_counts_the_rest() {
    let before = puzzle("10^3", "190", "x", "120 123 9?0 1?? 000/900 000/100");
    let after = before.edit(&Edit::Shape(shape("5s^2"))).unwrap();
    assert_eq!((after.puzzle, after.dropped), (puzzle("5s^2", "14", "x", "12 1? 00/10"), 3));
    let wider = puzzle("9^2", "", "12", "3?").edit(&Edit::Shape(shape("40^3"))).unwrap();
    assert_eq!(wider.puzzle, puzzle("40^3", "0-0-0", "1-2-0", "3-?-0"));
}

#[test]
fn each_field_has_its_own_fault() {
    let said = puzzle("10^4", "12", "0202", "0001 oops").describe();
    assert!(said.faults.start.unwrap().0.contains("\"12\""));
    assert!(said.faults.blocked.unwrap().0.contains("\"oops\""));
    assert_eq!((said.target, said.faults.target), (Some(202), None));
    assert!(said.command.is_none());
}

#[test]
fn a_large_lock_is_refused_with_a_command() {
    let large = puzzle("10^9", "", "000000123", "1????????");
    let said = large.describe();
    let refusal = "The lock 10^9 has 1000000000 codes, and a search on this page takes up to 2^24 (16777216).";
    assert_eq!(said.lock.unwrap().no_search, Some(refusal.into()));
    assert_eq!(Solution::search(&large).unwrap_err(), refusal.into());
    assert_eq!(
        said.command.unwrap().answer,
        r#"ninja-safe query --path 000000123 --lock "10^9" --blocked "1????????""#
    );
}

#[test]
fn the_way_is_made_of_allowed_turns_and_the_map_counts_them() {
    let chest = puzzle("5s^3:A+B,B-C,C", "040", "222", "131");
    let (solution, lock) = (Solution::search(&chest).unwrap(), chest.read_lock().unwrap());
    let (way, map, turns) = (solution.way(), solution.map(), solution.answer().turns.unwrap());
    assert_eq!(way.len() as u32, turns + 1);
    for (made, pair) in (1..).zip(way.windows(2)) {
        let mut tried = (0..6).map(|at| chest.turn(pair[0], at / 2, at % 2 == 1));
        assert!(tried.any(|to| to == Ok(pair[1])));
        assert_eq!(
            (map[pair[1] as usize], chest.turns_left(pair[1])),
            (made, Ok(Some(turns - made)))
        );
    }
    assert_eq!(map[lock.code("131").unwrap().index() as usize], u32::MAX);
}

#[test]
fn a_refused_turn_says_why() {
    let lift = puzzle("9s:2A,-A:one-way", "", "8", "2 4/6");
    let why = |from, index, is_backwards| lift.turn(from, index, is_backwards).unwrap_err().0;
    assert_eq!(why(0, 0, false), "2 is blocked.");
    assert_eq!(why(4, 0, false), "The turn from 4 to 6 is blocked.");
    assert_eq!(why(0, 1, false), "A slider would go past its end.");
    assert_eq!(why(5, 0, true), "This lock's moves run only one way.");
}

#[test]
fn inputs_open_with_or_without_targets() {
    let judge = input(1).open(b"2\n1\n0001\n0002\n1\n9999\n0090\n").unwrap();
    assert_eq!((judge.count, judge.note), (2, None));
    assert_eq!(judge.puzzle, Some(puzzle("10^4", "0000", "0090", "9999")));

    let codes = input(0).open(b"0201, 0101").unwrap();
    assert_eq!(codes.puzzle, Some(puzzle("10^4", "0000", "0007", "0101 0201")));
    assert!(codes.note.is_some());

    let Refusal(fault) = input(0).open(b"2\n1\n0001\n0002\n1\n99x9\n0090\n").unwrap_err();
    assert!(fault.starts_with("pasted, line 6: found \"99x9\""), "{fault}");
}

#[test]
fn a_table_file_opens_at_the_chosen_name() {
    let (wanted, mut builder) = (puzzle("10^4", "0000", "0007", "0001"), Builder::in_memory());
    builder.add("free", &puzzle("9", "", "1", "").read().unwrap().0).unwrap();
    builder.add("door", &wanted.read().unwrap().0).unwrap();
    let opened = input(1).open(&builder.into_bytes().unwrap()).unwrap();
    assert_eq!((opened.names, opened.puzzle), (vec!["free".into(), "door".into()], Some(wanted)));
}
