use super::{maze, puzzle};
use crate::{Atlas, Maze, Puzzle};

#[test]
fn the_way_is_made_of_allowed_turns_and_is_shortest_from_each_code() {
    let long = "7s^12:A-B,B,C+L,D,E,F,G,H,I,J,K,L";
    for puzzle in [
        puzzle("5s^3:A+B,B-C,C", "040", "222", "131"),
        puzzle(long, "033333333336", "333333333333", "16??????????"),
        puzzle("lights:6x6", &"100".repeat(12), "", ""),
        Puzzle::Maze(maze("S#... ...#E S#...")),
    ] {
        let (way, rules) = (puzzle.solve(None).unwrap(), puzzle.rules().unwrap());
        let path = Vec::from_iter(way.path.chunks(rules.wheel_count()));
        assert_eq!(path.len() as u32, way.turns.unwrap() + 1);
        for (left, pair) in (0..).zip(path.windows(2).rev()) {
            let mut tried = 0..2 * rules.moves().len();
            assert!(
                tried.any(|at| puzzle.turn(pair[0], at / 2, at % 2 == 1).as_deref() == Ok(pair[1]))
            );
            assert_eq!(puzzle.solve(Some(pair[1])).unwrap().turns, Some(left));
        }
    }
}

#[test]
fn the_map_counts_the_turns_with_and_without_blockages() {
    let distances = puzzle("4s", "1", "3", "2 0/1").distances().unwrap();
    let (blocked, cut_off) = (u32::MAX, u32::MAX - 1);
    assert_eq!(distances, [cut_off, 0, blocked, cut_off, 1, 0, 1, 2, 0, 1]);
}

#[test]
fn the_map_keeps_both_ends_from_the_edges_of_a_circular_wheel() {
    assert_eq!(Atlas::new("5", &[0], &[0]).unwrap().codes(), [3, 4, 0, 1, 2]);
    assert_eq!(Atlas::new("8", &[0], &[4]).unwrap().codes(), [6, 7, 0, 1, 2, 3, 4, 5]);
    assert_eq!(Atlas::new("5s", &[0], &[0]).unwrap().codes(), [0, 1, 2, 3, 4]);
}

#[test]
fn a_maze_is_answered_in_its_own_words() {
    let open = Maze { is_diagonal: true, has_lengths: true, ..maze("S.. ..E") };
    let way = Puzzle::Maze(open).solve(None).unwrap();
    assert!(way.headline.ends_with("to row 1, column 2 takes 2 steps."), "{}", way.headline);
    assert!((way.length.unwrap() - 1.0 - 2f64.sqrt()).abs() < 1e-6);

    let shut = Puzzle::Maze(maze("S#. .#E"));
    assert!(shut.reasons().unwrap().words.contains("Taking out 1 wall would open a way"));
    assert_eq!(shut.turn(&[0, 0], 1, false).unwrap_err().0, "A wall is in the way.");
}

#[test]
fn a_refused_turn_says_why() {
    let lift = puzzle("9s:2A,-A:one-way", "", "8", "2 4/6");
    let why = |from, index, is_backwards| lift.turn(&[from], index, is_backwards).unwrap_err().0;
    assert_eq!(why(0, 0, false), "2 is blocked.");
    assert_eq!(why(4, 0, false), "The turn from 4 to 6 is blocked.");
    assert_eq!(why(0, 1, false), "A would pass its left end.");
    assert_eq!(why(5, 0, true), "This lock's moves run only one way.");

    let huge = puzzle("10^10", "", "0000000002", "1????????? 0000000000/0100000000");
    let why = |index| huge.turn(&[0; 10], index, false).unwrap_err().0;
    assert_eq!(why(0), "1000000000 is blocked.");
    assert!(why(1).starts_with("The turn from"));
}

#[test]
fn a_file_for_the_command_is_named_after_what_it_holds() {
    let name = |rows| Puzzle::Maze(maze(rows)).command().unwrap().file.unwrap().name;
    assert_eq!(name("S. .E"), name("S. .E"));
    assert_ne!(name("S. .E"), name("S# .E"));
}
