//! Mazes, maps, coordinates and Parquet as inputs.

use parquet::basic::Type;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::*;

const MAZE: &str = "#####\n#S#E#\n#...#\n#####\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n..T\n...\n";

#[test]
fn a_grid_is_answered_in_dashed_codes_even_from_a_table() {
    let desk = Desk::new();
    desk.write("maze.txt", MAZE);
    desk.write("pairs.csv", "start,target\n2-1,1-3\n");
    desk.run("build maze.txt --out t.nst");
    for tables in ["--no-tables", "--tables t.nst"] {
        let ok = |args| desk.ok(&format!("{args} {tables}"));
        assert_eq!(ok("solve maze.txt --path"), "4 1-1 2-1 2-2 2-3 1-3\n");
        assert_eq!(ok("query --blocked-file maze.txt 2-1 --path"), "1 1-1 2-1\n");
        assert_eq!(
            ok("solve pairs.csv --blocked-file maze.txt --moves diagonal --path"),
            "2 2-1 2-2 1-3\n"
        );
    }
    assert_eq!(desk.ok("query --tables t.nst --set maze 21 --path"), "1 11 21\n");
    assert_eq!(desk.ok("query --tables t.nst --set maze 21 --path --dashed"), "1 1-1 2-1\n");
    desk.write("stored.csv", "set,target\nmaze,21\nmaze,22\n");
    assert!(desk.ok("solve stored.csv --tables t.nst --dashed --format csv").contains(",2-2,"));
}

#[test]
fn the_flags_of_a_grid_are_never_ignored() {
    let desk = Desk::new();
    desk.write("maze.txt", MAZE);
    desk.fails("query 0001 --wrap", 2, "no maze");
    desk.fails("solve data/sample.txt --invert", 2, "no maze");
    desk.fails("solve maze.txt --wrap=C", 2, "A to B");
    desk.fails("solve maze.txt --moves sideways", 2, "--moves");
    desk.fails("solve maze.txt --lock 5s^2", 1, "4 x 5");
}

#[test]
fn a_cell_outside_a_grid_is_not_blamed_on_the_lock() {
    let desk = Desk::new();
    desk.write("maze.txt", MAZE);
    for args in ["query maze.txt 9-9", "query maze.txt 9-?", "explain maze.txt --target 9-9"] {
        let ran = desk.run(args);
        assert!(ran.err.contains("0-0 to 3-4") && !ran.err.contains("--lock"), "{ran:?}");
    }
}

#[test]
fn a_file_may_come_before_the_target() {
    let desk = Desk::new();
    desk.write("maze.txt", MAZE);
    assert_eq!(desk.ok("query maze.txt 1-3 --blocked 2-2"), "-1\n");
    assert_eq!(desk.ok("explain maze.txt 2-2"), desk.ok("explain maze.txt --target 2-2"));
    desk.fails("explain 0001 0002", 2, "one TARGET");
}

#[test]
fn the_flags_of_a_grid_hold_for_every_grid() {
    let desk = Desk::new();
    desk.write("open.txt", "111\n111\n111\n");
    desk.write("pillar.txt", "111\n101\n111\n");
    let both = "--blocked-file open.txt --blocked-file pillar.txt";
    assert_eq!(desk.ok(&format!("query {both} --input-format grid --invert 2-2 1-1")), "4\n-1\n");
    desk.write("one.txt", "o+o\nooo\nooo\n");
    desk.write("two.txt", "ooo\no+o\nooo\n");
    desk.write("list.txt", "2-1\n");
    let both = "query --blocked-file one.txt --blocked-file two.txt --walls + 0-2";
    assert_eq!(desk.ok(both), "6\n");
    assert_eq!(desk.ok(&format!("{both} --blocked-file list.txt")), "-1\n");
    desk.fails("judge --no-corner-cutting -- true", 2, "--no-corner-cutting");
    desk.fails("judge --invert -- true", 2, "mazes");
}

#[test]
fn a_scenarios_map_is_never_replaced() {
    let desk = Desk::new();
    desk.write("map.csv", MAP);
    desk.write("a.scen", "version 1\n0\tmap.csv\t3\t2\t0\t0\t2\t1\t2.4\n");
    for command in ["solve", "export"] {
        let ran = desk.run(&format!("{command} a.scen --out map.csv"));
        assert!(ran.status != 0 && ran.err.contains("would replace"), "{ran:?}");
        assert_eq!(desk.read("map.csv"), MAP.as_bytes());
    }
    assert_eq!(desk.ok("explain a.scen"), desk.ok("explain a.scen --target 1-2"));
}

#[test]
fn explain_names_a_start_that_counts() {
    let why = Desk::new().ok("explain --lock 5s^2 --start 00,11 --blocked 00,34,43 44");
    assert!(why.contains("from 11 to 44"), "{why}");
}

#[test]
fn generated_safes_may_be_dashed() {
    let row = Desk::new().ok("analyze --generate --lock 5^2 --blockages 3 --dashed --format csv");
    assert!(row.contains(",0-0,"), "{row}");
}

#[test]
fn a_board_may_be_typed_in_rows() {
    let desk = Desk::new();
    for (side, gap) in [(3, ","), (6, "/")] {
        let explain = |gap| {
            let rows = vec!["1".repeat(side); side].join(gap);
            desk.ok(&format!("explain --lock lights:{side}x{side} --start {rows}"))
        };
        assert_eq!(explain(gap), explain(""));
    }
    desk.fails("explain --lock lights:3x3 --start 10", 2, "lights:3x3: 9 characters");
}

#[test]
fn a_blocked_start_gets_one_note() {
    let desk = Desk::new();
    desk.write("walled.txt", MAZE.replace('S', "."));
    for args in [
        "solve walled.txt",
        "analyze walled.txt",
        "query --blocked-file walled.txt 1-1",
        "analyze --blocked 0000",
    ] {
        let ran = desk.run(args);
        assert!(ran.status == 0 && ran.err.matches("--start").count() == 1, "{args}: {ran:?}");
    }
    desk.ok("survey walled.txt");
    desk.ok("solve walled.txt --start 1-1");
}

#[test]
fn several_files_are_blocked_together() {
    let desk = Desk::new();
    desk.write("open.txt", "S..\n...\n..E\n");
    desk.write("nodes.csv", "row,col\n0,1\n");
    desk.write("links.csv", "row1,col1,row2,col2\n1,0,1,1\n");
    let all = "--blocked-file nodes.csv --blocked-file open.txt --blocked-file links.csv";
    assert_eq!(desk.ok(&format!("query {all} 1-1 --path")), "4 0-0 1-0 2-0 2-1 1-1\n");
    assert_eq!(desk.ok(&format!("query {all} 1-1 --blocked 2-1")), "-1\n");
    desk.write("a.map", MAP);
    assert_eq!(desk.ok("query --blocked-file a.map 1-1"), "1\n");
    assert_eq!(desk.ok("query --blocked-file a.map --blocked 0-1 1-1"), "2\n");
    desk.fails("query --blocked-file data/sets 0001", 1, "exactly one safe");
}

#[test]
fn a_scenario_has_lengths() {
    let desk = Desk::new();
    desk.write("a.scen", "version 1\n0\tmaps/a.map\t3\t2\t0\t0\t2\t1\t2.41421356\n");
    desk.fails("solve a.scen", 1, "--blocked-file gives the map");
    desk.write("other.map", MAP);
    assert_eq!(desk.ok("solve a.scen --blocked-file other.map"), "2.414214\n");
    desk.write("a.map", MAP);
    assert_eq!(desk.ok("solve a.scen --carry length"), "2.414214 2.41421356\n");
    assert_eq!(desk.ok("solve a.scen --costs 1,1,5,5"), "3\n");
    let piped = desk.command("solve").stdin(fs::File::open(desk.path("a.scen")).unwrap()).output();
    assert_eq!(piped.unwrap().stdout, b"2.414214\n");
}

#[test]
fn a_carried_parquet_column_need_not_be_a_list() {
    let desk = Desk::new();
    desk.write("targets.csv", "target,id\n0002,a\n0300,b\n");
    desk.ok("solve targets.csv --blocked 0001 --carry id --out first.parquet");
    desk.ok("solve first.parquet --blocked 0001 --carry id --out second.parquet");
    let shown = |file| desk.ok(&format!("solve {file} --blocked 0001 --carry id --format csv"));
    assert!(shown("second.parquet").trim_end().ends_with(",live,b"), "{}", shown("second.parquet"));
}

#[test]
fn a_carried_column_keeps_its_parquet_type() {
    let desk = Desk::new();
    desk.ok("export --lock 40^2 --blocked 0-1 --out all.parquet");
    desk.write("targets.csv", "target\n0002\n0300\n");
    desk.ok("solve targets.csv --blocked 0001 --path --out first.parquet");
    desk.ok("solve first.parquet first.parquet --blocked 0200 --carry Path --out second.parquet");
    let file =
        SerializedFileReader::new(fs::File::open(desk.path("second.parquet")).unwrap()).unwrap();
    let schema = file.metadata().file_metadata().schema_descr();
    assert_eq!(
        (schema.column(4).physical_type(), schema.column(4).max_rep_level()),
        (Type::BYTE_ARRAY, 1)
    );
    let rows: Vec<_> = file.into_iter().map(|row| row.unwrap().to_string()).collect();
    assert!(rows.len() == 4 && rows[3].contains("turns: 5"), "{rows:?}");
    assert!(rows[3].ends_with(r#"Path: ["0000", "0100", "0200", "0300"]}"#), "{rows:?}");
    desk.fails("solve all.parquet", 1, "columns such as");
}

#[test]
fn a_maze_is_explained_and_drawn_as_a_maze() {
    let desk = Desk::new();
    desk.write("maze.txt", MAZE);
    let text = desk.ok("explain maze.txt");
    assert!(text.starts_with("The shortest way from row 1, column 1 to row 1, column 3 takes 4"));
    assert!(text.contains("  #S#E#\n  #***#\n") && text.contains("2. right twice"), "{text}");
    assert!(desk.ok("explain maze.txt --target 2-1").contains("takes 1 step."));
    assert!(desk.ok("explain maze.txt --wheel-names y,x").contains("x right twice"));
    assert!(desk.ok("explain maze.txt --format json").starts_with(r#"{"target":"1-3","turns":4,"#));
    desk.write("shut.txt", "S#E\n.##\n");
    let text = desk.ok("explain shut.txt");
    assert!(text.contains("  S!E\n") && text.contains("open a way: row 0, column 1."), "{text}");
    desk.ok("plot maze.txt --out maze.svg");
    assert!(String::from_utf8(desk.read("maze.svg")).unwrap().contains("4 rows by 5 columns"));
    desk.ok("export maze.txt --out maze.csv");
    assert!(String::from_utf8(desk.read("maze.csv")).unwrap().contains("\n1-3,4,"));
}

#[test]
fn steps_from_the_nearest_start_change_direction_as_seldom_as_they_can() {
    let desk = Desk::new();
    desk.write(
        "two.txt",
        "S..#.\n.#...\n...#.\n##..E\n####.\n####.\n####.\n####.\n####.\n####.\n####.\n####S\n",
    );
    let (both, one) = (desk.ok("explain two.txt"), desk.ok("explain two.txt --start 0-0"));
    let steps = |text: &str| text.lines().filter(|line| line.contains("  to row")).count();
    assert_eq!((steps(&both), steps(&one)), (3, 3));
    assert!(!both.contains("With no walls") && one.contains("With no walls"));
}

#[test]
fn codes_that_look_like_axes_stay_codes_under_a_header_of_cases() {
    let desk = Desk::new();
    desk.write("c.csv", "name,lock,blocked,target\nn,36^2,w1 x1 x2 y1 y2 z1 z2 z3,02\n");
    assert_eq!(desk.ok("solve c.csv"), "2\n");
}
