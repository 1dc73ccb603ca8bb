//! Boards, locks of over 2^30 codes, and steps in a player's words.

use serde_json::{Value, json};

use super::*;

fn explained(desk: &Desk, args: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("explain {args} --format json"))).unwrap()
}

#[test]
fn a_huge_safe_is_read_from_each_format_that_can_hold_it() {
    let desk = Desk::new();
    desk.write("list.txt", "# jams\n000000000001, 1???????????\n");
    desk.write("column.csv", "blocked\n1\n1???????????\n");
    desk.write("judge.txt", "1\n1\n000000000001\n000000000002\n");
    desk.write("row.csv", "lock,blocked,target\n10^12,1,2\n");
    desk.write(
        "row.jsonl",
        r#"{"lock":"10^12","blocked":["000000000001\/000000000002"],"target":"000000000002"}"#,
    );
    desk.write("targets.csv", "target\n2\n");
    for file in ["list.txt", "column.csv", "judge.txt", "row.csv", "row.jsonl"] {
        let safe = format!("--lock 10^12 --blocked-file {file}");
        assert_eq!(desk.ok(&format!("query {safe} 000000000002")), "4\n", "{file}");
        assert_eq!(desk.ok(&format!("query {safe} --targets targets.csv")), "4\n", "{file}");
        assert_eq!(
            desk.ok(&format!("solve {safe} targets.csv --start 000000000003")),
            "1\n",
            "{file}"
        );
    }
    assert_eq!(desk.ok("solve --lock 10^12 judge.txt row.csv row.jsonl"), "4\n4\n4\n");
    desk.write("short.txt", "2\n0\n000000000001\n000000000002\n");
    desk.fails("solve --lock 10^12 short.txt", 1, "wrong count");
    desk.fails("solve --lock 10^13 row.csv", 1, "the lock asked for is 10^13");
    desk.write(
        "typo.jsonl",
        r#"{"lock":"10^12","blocks":["000000000001"],"target":"000000000002"}"#,
    );
    desk.fails("solve typo.jsonl", 1, "found neither");
}

#[test]
fn a_huge_lock_writes_dashed_codes_when_asked() {
    let (desk, dashed) = (Desk::new(), "0-0-0-0-0-0-0-0-0-0-0-1");
    desk.write("row.csv", "blocked,target\n,000000000001\n");
    for command in ["query 000000000001 --path", "solve row.csv --path", "explain 000000000001"] {
        let said = desk.ok(&format!("{command} --lock 10^12 --dashed"));
        assert!(said.contains(dashed) && !said.contains("000"), "{said}");
    }
}

#[test]
fn huge_and_small_cases_are_answered_in_order() {
    let desk = Desk::new();
    let rows = [
        "a,10^4,,,0002",
        "b,99^5,,,0-0-0-0-98",
        "c,99^5,,,7",
        "d,lights:2x2,,1000,",
        "e,10^4,,,0003",
    ];
    desk.write("mixed.csv", format!("name,lock,blocked,start,target\n{}\n", rows.join("\n")));
    let ran = desk.run("solve mixed.csv --keep-going --path --format jsonl");
    let rows: Vec<Value> = ran.out.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| row["turns"].clone())),
        json!([2, 1, null, 3, 3])
    );
    assert_eq!(
        (&rows[1]["name"], &rows[1]["path"]),
        (&json!("b"), &json!(["0-0-0-0-0", "0-0-0-0-98"]))
    );
    assert!(ran.status == 1 && rows[2]["error"].as_str().unwrap().contains("line 4"));
}

#[test]
fn what_a_huge_lock_cannot_do_is_refused() {
    let (desk, code) = (Desk::new(), "000000000002");
    desk.write("row.csv", "lock,blocked,target\n10^12,1,2\n");
    for command in ["analyze", "survey", "export --out a.csv", "plot --out a.svg"] {
        desk.fails(&format!("{command} --lock 10^12 --blocked {code}"), 2, "2^30 codes");
        desk.fails(&format!("{command} --blocked-file row.csv"), 1, "2^30 codes");
    }
    desk.fails("build row.csv --out t.nst", 1, "2^30 codes");
    for more in ["--costs length", "--nearest", "00000000000?", "--start 00000000000?"] {
        desk.fails(&format!("query --lock 10^12 {code} {more}"), 2, "2^30 codes");
    }
    desk.fails("solve row.csv --costs length", 2, "no costs");
    desk.fails("query --lock 2^257 0", 2, "256 wheels");
}

#[test]
fn a_search_past_its_budget_says_so_and_gives_no_answer() {
    let desk = Desk::new();
    // No small group of wheels shows these walls, since wheel B has so many slots.
    let walls = (0..2000).flat_map(|slot| [2, 5].map(|wall| format!("{wall}-{slot}-?-?\n")));
    desk.write("walls.txt", walls.collect::<String>());
    let asked = "--lock 2000^4 --blocked-file walls.txt 3-0-0-0";
    desk.fails(&format!("query {asked} --max-work 2"), 1, "--max-work raises");
    desk.fails(&format!("explain {asked} --max-memory 1"), 1, "--max-memory raises");
    let long = format!("query --lock 1000^64 --max-memory 4 {}", ["200"; 64].join("-"));
    assert_eq!(desk.ok(&long), "12800\n");
    desk.fails(&format!("{long} --path"), 1, "the codes on this way");
}

#[test]
fn corners_are_kept_on_a_huge_lock() {
    let (desk, asked) = (Desk::new(), "query --lock 2000s^3:diagonal --blocked 0-0-1 0-1-1");
    assert_eq!([desk.ok(asked), desk.ok(&format!("{asked} --no-corner-cutting"))], ["1\n", "2\n"]);
}

#[test]
fn past_its_limit_an_explanation_is_only_the_way() {
    let desk = Desk::new();
    for (args, end) in [
        ("--lock 10^9 000000002", "000000002"),
        ("--lock 10^10 0000000002", "0000000002"),
        ("0002 --start 0000,5555", "0002"),
    ] {
        let why = explained(&desk, args);
        assert_eq!(
            (&why["turns"], &why["path"][2], &why["steps"][0]["times"]),
            (&json!(2), &json!(end), &json!(2))
        );
        for key in ["free_turns", "shortest_paths", "choke_points", "lift", "culprits", "seal"] {
            assert_eq!(why.get(key), Some(&Value::Null), "{key} of {args}");
        }
    }
    assert_eq!(explained(&desk, "000? --blocked 000? --start 1111")["target"], Value::Null);
}

#[test]
fn a_board_needs_no_target_and_says_when_it_has_no_solution() {
    let desk = Desk::new();
    desk.write("codes.txt", "111\n");
    assert_eq!(
        explained(&desk, "--lock lights:1x3 --start 110 --blocked-file codes.txt")["turns"],
        1
    );
    for side in [4, 5, 9] {
        let start = format!("1{}", "0".repeat(side * side - 1));
        let said = desk.ok(&format!("explain --lock lights:{side}x{side} --start {start}"));
        assert_eq!(said, "This board has no solution, so the answer is -1.\n");
    }
    desk.write("bad.jsonl", r#"{"lock":"lights:1x3","blocked":[],"target":"12"}"#);
    desk.fails("explain --blocked-file bad.jsonl", 1, "expected a code");
}

#[test]
fn steps_use_the_names_that_are_given() {
    let (desk, chest) = (Desk::new(), "33 --lock 7s^2:A-B,B --start 51");
    assert!(desk.ok(&format!("explain {chest}")).contains("1. A left twice"));
    let why = explained(&desk, &format!("{chest} --wheel-names top,low --directions in,out"));
    assert_eq!(why["steps"], json!([{"move": "A-B", "times": -2, "instruction": "top in twice"}]));
    desk.fails(
        &format!("explain {chest} --move-names one"),
        2,
        "--move-names: found 1 name, expected 2",
    );
}

#[test]
fn several_files_and_typed_blockages_are_blocked_together() {
    let desk = Desk::new();
    desk.write("a.txt", "0000000001\n");
    desk.write("b.txt", "0000000010\n");
    let ask = |more| desk.ok(&format!("query 0000000011 --lock 10^10 --blocked-file a.txt {more}"));
    assert_eq!(
        ["", "--blocked-file b.txt", "--blocked 0000000010"].map(ask),
        ["2\n", "4\n", "4\n"]
    );
}
