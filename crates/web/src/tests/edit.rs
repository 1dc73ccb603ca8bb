use ninja_safe_engine::Tables;

use super::{maze, puzzle};
use crate::describe::Field;
use crate::edit::Shape;
use crate::puzzle::slots_of;
use crate::{Board, Drawing, Edit, End, Puzzle, Reshape};

fn reshaped(before: &Puzzle, change: Reshape) -> (Puzzle, String) {
    let edited = before.edit(&Edit::Reshape(change)).unwrap();
    (edited.puzzle, edited.notice.unwrap_or_default())
}

#[test]
fn a_shape_gives_its_lock_back() {
    let locks = ["10^4", "16x9sx8", "7s^3:A+C,B-A,2C", "10s:2A,-A:one-way", "4^2:one-way"];
    for lock in locks.into_iter().chain(["2^28:AB-A", "7s^40:A-AN"]) {
        assert_eq!(Shape::of(&lock.parse().unwrap()).rules().unwrap().to_string(), lock);
    }
}

#[test]
fn a_toggle_changes_that_code_alone() {
    let safe = |puzzle: &Puzzle| {
        let case = puzzle.question(None).unwrap().load_safe(&mut Tables::none()).unwrap();
        case.safe.safe().unwrap().clone()
    };
    let typed = puzzle("4x3x5", "", "000", "1??, ?2? 001 001 000/010");
    let before = safe(&typed);
    let lock = before.lock();
    for code in lock.codes() {
        let after = safe(&typed.edit(&Edit::Toggle(slots_of(lock, code))).unwrap().puzzle);
        let changed = lock.codes().filter(|&at| before.is_blocked(at) != after.is_blocked(at));
        assert_eq!(changed.collect::<Vec<_>>(), [code]);
        assert!(after.blocked_turns().eq(before.blocked_turns()));
    }
}

#[test]
fn new_wheels_keep_the_slots_that_fit_and_no_blockages() {
    let before = puzzle("10^3", "190", "x", "120 9?0");
    let (after, notice) = reshaped(&before, Reshape::Slots(None, 5));
    assert_eq!(after, puzzle("5^3", "140", "x", ""));
    assert!(notice.starts_with("The start of B no longer fits. The new lock has nothing blocked."));

    let chest = puzzle("7s^2:A-B,B+A", "12", "33", "");
    let (longer, notice) = reshaped(&chest, Reshape::Wheels(3));
    assert_eq!((longer, &*notice), (puzzle("7s^3:A-B,B+A,C", "122", "333", ""), ""));
    assert_eq!(reshaped(&chest, Reshape::Wheels(1)).0, puzzle("7s", "1", "3", ""));
}

#[test]
fn a_link_goes_with_then_against_then_away() {
    let mut chest = puzzle("7s^2", "00", "33", "1?");
    for lock in ["7s^2:A,B+A", "7s^2:A,B-A", "7s^2"] {
        chest = reshaped(&chest, Reshape::Link(1, 0)).0;
        assert_eq!(chest, puzzle(lock, "00", "33", "1?"));
    }
}

#[test]
fn a_control_is_refused_in_its_own_words() {
    let why = |edit| puzzle("7s^2", "", "33", "").edit(&edit).unwrap_err().0;
    assert_eq!(why(Edit::Reshape(Reshape::Slots(None, 1))), "A slider has from 2 to 32768 slots.");
    assert_eq!(why(Edit::Reshape(Reshape::Wheels(0))), "A chest has from 1 to 256 sliders.");
    let slot = Edit::Slot { end: End::Start, wheel: Some(1), slot: 7 };
    assert_eq!(why(slot), "B has the slots 0 to 6.");
    let board = Board { rows: 17, columns: 16, states: 2, wraps: false };
    assert_eq!(why(Edit::Board(board)), "A board has up to 256 lights.");
}

#[test]
fn a_new_board_keeps_each_light_in_its_place() {
    let board = Board { rows: 2, columns: 4, states: 3, wraps: true };
    let edited = puzzle("lights:3x3", "100011001", "", "").edit(&Edit::Board(board)).unwrap();
    assert_eq!(edited.puzzle, puzzle("lights:2x4:3:wrap", "10000110", "00000000", ""));
    assert!(edited.notice.unwrap().contains("no place for 1 of the lights"));
}

#[test]
fn each_tool_draws_what_it_says() {
    let before = Puzzle::Maze(maze("S.. .#. ..E"));
    for (drawing, rows) in [
        (Drawing::Wall(vec![(0, 0), (0, 2), (2, 2)]), "S## .## ..E"),
        (Drawing::Erase(vec![(1, 1)]), "S.. ... ..E"),
        (Drawing::Place(End::Start, (1, 1)), "... .S. ..E"),
        (Drawing::Add(End::Target, (0, 2)), "S.E .#. ..E"),
        (Drawing::Add(End::Target, (2, 2)), "S.. .#. ..."),
        (Drawing::Resize(2, 4), "S... .#.."),
        (Drawing::Invert, "S## #.# ##E"),
        (Drawing::Clear, "S.. ... ..E"),
    ] {
        assert_eq!(before.edit(&Edit::Draw(drawing)).unwrap().puzzle, Puzzle::Maze(maze(rows)));
    }
    assert!(before.edit(&Edit::Draw(Drawing::Wall(vec![(0, 3)]))).is_err());
}

#[test]
fn no_diagonal_step_slips_through_a_slanted_wall() {
    let mut open = maze("S...... ....... ....... ....... ......E");
    (open.is_diagonal, open.cuts_corners) = (true, true);
    for (top, bottom) in (1..7).flat_map(|top| (0..6).map(move |bottom| (top, bottom))) {
        let wall = Edit::Draw(Drawing::Wall(vec![(4, bottom), (0, top)]));
        let walled = Puzzle::Maze(open.clone()).edit(&wall).unwrap().puzzle;
        assert_eq!(walled.solve(None).unwrap().turns, None, "{top} {bottom}");
    }
}

#[test]
fn each_field_has_its_own_fault() {
    let faults = puzzle("10^4", "12", "", "0001 oops").describe().faults;
    let fields = Vec::from_iter(faults.iter().map(|fault| fault.field));
    assert_eq!(fields, [Field::Start, Field::Target, Field::Blocked]);
    assert!(faults[0].reason.as_ref().unwrap().0.contains("\"12\""));
    assert_eq!(faults[1].reason, None);
    assert!(faults[2].reason.as_ref().unwrap().0.contains("\"oops\""));
}
