use ninja_safe_core::Safe;
use ninja_safe_engine::Input;
use ninja_safe_query::Builder;

use super::{maze, puzzle};
use crate::{Maze, Opened, Opening, Puzzle};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

fn open(choice: usize, files: &[&str]) -> Opened {
    let inputs = files.iter().map(|text| Input::bytes("pasted", text.as_bytes()));
    Opening { choice, ..Opening::default() }.open(inputs.collect())
}

#[test]
fn inputs_open_with_or_without_targets() {
    let judge = open(1, &["2\n1\n0001\n0002\n1\n9999\n0090\n"]);
    assert_eq!((judge.count, judge.puzzle), (2, Some(puzzle("10^4", "0000", "0090", "9999"))));
    for text in ["0201, 0101", "name,blocked\na,0201 0101\n", r#"{"blocked":["0201","0101"]}"#] {
        let opened = open(0, &[text]);
        assert_eq!(
            (opened.fault, opened.puzzle),
            (None, Some(puzzle("10^4", "0000", "", "0101 0201")))
        );
    }
}

#[test]
fn a_fault_anywhere_refuses_all() {
    for (text, place) in [
        ("2\n1\n0001\n0002\n1\n99x9\n0090\n", "line 6: found \"99x9\""),
        ("blocked,target\n0001,0002\n0001,00x2\n", "line 3: found \"00x2\""),
        ("blocked,target\n0001,0002\n0001,\n", "line 3"),
    ] {
        let opened = open(0, &["0001", text]);
        assert_eq!((opened.puzzle, opened.count), (None, 0));
        assert!(opened.fault.as_ref().unwrap().0.contains(place), "{:?}", opened.fault);
    }
}

#[test]
fn the_cases_of_several_files_are_counted_on() {
    let huge = r#"{"lock":"10^12","blocked":[],"target":"000000000005"}"#;
    let files = ["2 1 0001 0002 1 0003 0004", huge, "S#\n.E\n"];
    assert_eq!(open(0, &files).count, 4);
    assert_eq!(open(2, &files).puzzle, Some(puzzle("10^12", "000000000000", "000000000005", "")));
    assert_eq!(open(3, &files).puzzle, Some(Puzzle::Maze(maze("S# .E"))));
}

#[test]
fn a_table_file_lists_its_safes_past_one_that_is_too_large() {
    let mut builder = Builder::in_memory();
    for (name, lock, blocked) in [("big", "2^25", None), ("door", "10^4", Some("0001"))] {
        builder.add(name, &Safe::parse(&lock.parse().unwrap(), blocked).unwrap()).unwrap();
    }
    let file = Input::bytes("sets.nst", builder.into_bytes().unwrap());
    let open = |choice| Opening { choice, ..Opening::default() }.open(vec![file.clone()]);
    assert_eq!(open(0).names, ["big", "door"]);
    assert!(open(0).fault.unwrap().0.contains("2^24"));
    assert_eq!(open(1).puzzle, Some(puzzle("10^4", "0000", "", "0001")));
}

#[test]
fn a_map_keeps_its_moves_and_a_scenario_its_ends() {
    let map = Maze { is_diagonal: true, ..maze("S#. ...") };
    assert_eq!(open(0, &[MAP]).puzzle, Some(Puzzle::Maze(map.clone())));
    let scenario = "version 1\n0\tm.map\t3\t2\t0\t1\t2\t0\t3\n";
    let wanted = Maze { cells: ".#ES..".into(), has_lengths: true, ..map };
    assert_eq!(open(0, &[scenario, MAP]).puzzle, Some(Puzzle::Maze(wanted)));
    assert!(open(0, &[scenario]).fault.unwrap().0.contains("needs its map"));
    for (ends, answer) in [("2\t1\t2\t1", "is 0."), ("1\t0\t2\t1", "is -1.")] {
        let scenario = format!("version 1\n0\tm.map\t3\t2\t{ends}\t0\n");
        assert!(open(0, &[&scenario, MAP]).fault.unwrap().0.ends_with(answer));
    }
}

#[test]
fn zeros_and_ones_are_a_maze_where_one_is_expected() {
    let opening = Opening { expects_maze: true, ..Opening::default() };
    let open = |text: &str| opening.open(vec![Input::bytes("pasted", text.as_bytes())]).puzzle;
    assert_eq!(open("0101\n0001\n"), Some(Puzzle::Maze(maze("S#.# ...#"))));
    assert_eq!(open("0201\n"), Some(puzzle("10^4", "0000", "", "0201")));
}
