//! Several starts, the nearest of several targets, and costs.

use super::*;

const GRID: &str = "--lock 9s^2:A,B,A+B,A-B";

#[test]
fn a_way_leads_from_the_nearest_start_to_the_nearest_target() {
    let desk = Desk::new();
    assert_eq!(desk.ok("query 0001,0002 55?5"), "1\n2\n15\n");
    assert_eq!(desk.ok("query --start 0001,5555 --blocked 0001 55?1"), "4\n");
    assert_eq!(desk.ok("query --start 000?,7777 --blocked 000?,7777 0010"), "-1\n");
    desk.write("exits.txt", "0020\n9?99\n");
    let nearest = "query --nearest 0002 --targets exits.txt --path --format csv";
    assert_eq!(desk.ok(nearest), "target,turns,source,path\n0002,2,live,0000 0001 0002\n");
    assert_eq!(desk.ok("query --targets exits.txt"), "2\n3\n");
    // A single target is shown even if there is no way, but none of several was reached.
    let none = "query --blocked 1111 1111 --format csv";
    assert_eq!(desk.ok(none), "target,turns,source\n1111,-1,live\n");
    assert_eq!(desk.ok(&format!("{none} --nearest")), "target,turns,source\n,-1,live\n");
}

#[test]
fn rows_give_lists_and_patterns_as_people_write_them() {
    let desk = Desk::new();
    desk.write(
        "c.csv",
        "blocked,start,target\n1111,0000 5555,0003 555?\n,\"['0000', '0030']\",\"0032,0009\"\n,1,3\n",
    );
    desk.write(
        "c.jsonl",
        r#"{"start": ["0000", "5555"], "target": ["0003", "555?"], "blocked": ["1111"]}
           {"start": "0000,0030", "target": "0032 0009", "blocked": []}
           {"start": ["0001"], "target": 3, "blocked": []}"#,
    );
    for input in ["c.csv", "c.jsonl"] {
        let expected = "0 5555\n1 0000 0009\n2 0001 0002 0003\n";
        assert_eq!(desk.ok(&format!("solve {input} --path")), expected);
        assert_eq!(desk.ok(&format!("solve {input} --start 0004,0008")), "1\n1\n1\n");
    }
    // The starts of a safe that all rows share hold for the rows that give none.
    desk.write("safe.jsonl", r#"{"blocked": [], "start": ["0000", "5555"]}"#);
    desk.write("asks.csv", "start,target\n,5556\n0000,5556\n");
    assert_eq!(desk.ok("solve asks.csv --blocked-file safe.jsonl"), "1\n19\n");
}

#[test]
fn a_table_answers_for_several_targets_but_not_several_starts() {
    let desk = Desk::new();
    desk.ok("build data/sets --out data/tables.nst");
    desk.write("asks.csv", "set,start,target\nwall,,55?9\nwall,0000 5550,55?9\nwall,,5559\n");
    let rows = desk.ok("solve asks.csv --format csv --path");
    let sources = Vec::from_iter(rows.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()));
    assert_eq!(sources, ["table", "live", "table"]);
    assert_eq!(
        rows.replace("table", "live"),
        desk.ok("solve asks.csv --format csv --path --no-tables")
    );
}

#[test]
fn costs_take_the_place_of_turns_or_get_a_column() {
    let desk = Desk::new();
    let query = format!("query {GRID} --blocked 88 34 03 88 --costs");
    assert_eq!(desk.ok(&format!("{query} length")), "5.242641\n3\n-1\n");
    let rows = "target,turns,source,cost\n34,7,live,0.7\n03,3,live,0.3\n88,-1,live,\n";
    assert_eq!(desk.ok(&format!("{query} 0.1,0.1,5,5 --format csv")), rows);
    desk.write("c.jsonl", r#"{"blocked": [], "target": "11"}"#);
    let row = desk.ok(&format!("solve c.jsonl {GRID} --costs length:3,4 --format jsonl"));
    assert_eq!(
        row,
        "{\"name\":\"c-1\",\"target\":\"11\",\"turns\":1,\"source\":\"live\",\"cost\":5.0}\n"
    );
}

#[test]
fn an_export_has_costs_and_next_hops() {
    let desk = Desk::new();
    let export = "export --lock 6s --blocked 4 --start 0,3";
    desk.ok(&format!("{export} --costs 1.5 --previous --out o.csv"));
    let rows = "code,turns,state,cost,previous\n0,0,direct,0.0,\n1,1,direct,1.5,0\n\
                2,1,direct,1.5,3\n3,0,direct,0.0,\n4,-1,blocked,,\n5,-1,cut_off,,\n";
    assert_eq!(String::from_utf8(desk.read("o.csv")).unwrap(), rows);

    desk.ok(&format!("{export} --costs 1.5 --out o.npy"));
    let costs = [0.0, 1.5, 1.5, 0.0, f64::INFINITY, f64::INFINITY].map(f64::to_le_bytes).concat();
    let array = desk.read("o.npy");
    assert!(array.ends_with(&costs) && String::from_utf8_lossy(&array).contains("'<f8'"));
    desk.ok(&format!("{export} --out o.npy"));
    assert!(desk.read("o.npy").ends_with(&[0, 1, 1, 0, -1, -1].map(i32::to_le_bytes).concat()));
    desk.fails("export --previous --out o.npy", 2, "--previous needs");
}

#[test]
fn a_bad_start_target_or_cost_is_named() {
    let desk = Desk::new();
    desk.fails("query 0001 --start 0000,12x4", 2, "--start: found \"12x4\"");
    desk.fails("query 0001 --start 0000/0001", 2, "not a turn");
    desk.fails("query 1?", 2, "TARGET: found \"1?\"");
    desk.fails("query 0001 --costs 1,1", 2, "--costs: found 2 costs");
    desk.fails("query 0001 --costs -1,1,1,1", 2, "-1");
    for (start, cause) in [
        (r#"["0000", "12x4"]"#, "line 2: found \"12x4\""),
        ("[]", "line 2: found \"[]\", expected at least one"),
        // These may be meant as the slots of one code.
        ("[1, 2, 3, 4]", "line 2: found \"1\""),
    ] {
        desk.write(
            "c.jsonl",
            format!("\n{{\"blocked\": [], \"target\": \"0001\", \"start\": {start}}}"),
        );
        desk.fails("solve c.jsonl", 1, cause);
    }
    desk.write("c.jsonl", r#"{"lock": "30^2", "blocked": [], "target": [12, 14]}"#);
    desk.fails("solve c.jsonl", 1, "expected codes in quotes");
}

#[test]
fn work_from_one_start_refuses_several() {
    let desk = Desk::new();
    desk.write("c.csv", "blocked,start,target\n1111,0000 5555,0003\n");
    desk.ok("build data/sets --out t.nst");
    for command in ["build --out no.nst", "analyze"] {
        desk.fails(&format!("{command} c.csv"), 1, "line 2: found several starts");
        desk.fails(&format!("{command} data/sample.txt --start 000?"), 2, "several");
        desk.fails(&format!("{command} t.nst --start 000?"), 2, "several");
    }
    desk.fails("analyze --blocked 1111 --start 000?", 2, "several");
    desk.fails("judge c.csv -- true", 1, "line 2: found several starts");
    desk.ok("analyze c.csv --start 0000");
    desk.ok("survey c.csv");
}

#[test]
fn a_chart_with_no_code_to_show_is_drawn() {
    let desk = Desk::new();
    desk.ok("plot --lock 30s^2 --start 0? --target 2? --blocked 1? --show path --out p.svg");
    assert!(String::from_utf8(desk.read("p.svg")).unwrap().contains(">0</text>"));
}
