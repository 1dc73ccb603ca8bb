//! `explain`, and the chart of a path.

use serde_json::{Value, json};

use super::*;

const PASTE: &str = r#"deadends = ["0001","0010","4444"], target = "0011""#;

fn explained(desk: &Desk, args: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("explain {args} --format json"))).unwrap()
}

/// Every line of text in a picture.
fn labels(desk: &Desk, args: &str) -> Vec<String> {
    desk.ok(&format!("plot {args} --out p.svg"));
    let svg = String::from_utf8(desk.read("p.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().into()).collect()
}

#[test]
fn the_target_comes_from_the_file_unless_one_is_given() {
    let desk = Desk::new();
    desk.write("paste.txt", PASTE);
    desk.write("judge.txt", "1\n3\n0001 0010 4444\n0011\n");
    desk.write("row.jsonl", r#"{"blocked":["0001","0010"],"target":"0011"}"#);
    for file in ["paste.txt", "judge.txt", "row.jsonl"] {
        let got = explained(&desk, &format!("--blocked-file {file}"));
        assert_eq!((&got["turns"], &got["culprits"]), (&json!(4), &json!(["0001", "0010"])));
        assert_eq!(explained(&desk, &format!("0100 --blocked-file {file}"))["turns"], 1);
        let heat_map = labels(&desk, &format!("--blocked-file {file}"));
        assert!(heat_map.iter().any(|text| text.contains("0011 takes 4 turns")), "{heat_map:?}");
    }
    desk.write("codes.txt", "0001 0010");
    desk.write("bare.jsonl", r#"{"blocked":["0001"]}"#);
    desk.fails("explain --blocked 0001", 2, "TARGET");
    desk.fails("explain --blocked-file codes.txt", 2, "give TARGET");
    desk.fails("explain codes.txt", 2, "give --target");
    assert!(desk.ok("explain codes.txt --blocked 0011 --target 0011").contains("is blocked"));
    desk.fails("query --blocked 0011 codes.txt 0000", 2, "--targets");
    assert_eq!(desk.ok("query codes.txt 0000"), "0\n");
    desk.fails("explain --blocked-file bare.jsonl", 1, "no \"target\"");
    desk.fails("plot --show path --out p.svg", 2, "give --target");
    desk.ok("plot --blocked-file codes.txt --out p.svg");
    desk.ok("plot --blocked-file bare.jsonl --out p.svg");
}

#[test]
fn a_file_given_as_the_target_is_sent_to_its_flag() {
    let desk = Desk::new();
    desk.write("fail.txt", PASTE);
    assert_eq!(desk.ok("explain fail.txt"), desk.ok("explain --blocked-file fail.txt"));
    for command in ["explain --target", "query", "plot --out p.svg --target"] {
        desk.fails(&format!("{command} fail.txt"), 2, "(--blocked-file reads");
        desk.fails(&format!("{command} gone.txt"), 2, "expected a code of the lock");
    }
    desk.write("0011", PASTE);
    assert_eq!(explained(&desk, "0011")["turns"], 2);
}

#[test]
fn the_target_may_be_given_as_plot_takes_it() {
    let desk = Desk::new();
    desk.write("paste.txt", PASTE);
    assert_eq!(desk.ok("explain --target 3333"), desk.ok("explain 3333"));
    assert_eq!(explained(&desk, "--target 0100 --blocked-file paste.txt")["turns"], 1);
    desk.fails("explain --target 33", 2, "--target: found");
    desk.fails("explain 1111 --target 3333", 2, "not both");
}

#[test]
fn no_way_begins_with_its_cause() {
    let desk = Desk::new();
    for (args, cause, culprits, lift) in [
        ("3 --lock 9 --blocked 0,3", "The start 0 is blocked", json!(["0"]), json!(["0", "3"])),
        ("3 --lock 9 --blocked 3", "The target 3 is blocked", json!(["3"]), json!(["3"])),
        ("8 --lock 9s --blocked 1/2", "The start 0 is walled in", json!(["1/2"]), json!(["1/2"])),
        (
            "8 --lock 9s --blocked 6,6/7",
            "The target 8 is walled",
            json!(["6/7"]),
            json!(["6", "6/7"]),
        ),
        ("3 --lock 8:2A --blocked 4", "The moves never lead", json!([]), json!([])),
    ] {
        assert!(desk.ok(&format!("explain {args}")).starts_with(cause), "{args}");
        let got = explained(&desk, args);
        assert_eq!([&got["culprits"], &got["lift"], &got["seal"]], [&culprits, &lift, &json!([])]);
        assert_eq!(got["free_turns"] == -1, lift == json!([]));
        assert!(labels(&desk, &format!("--show path --target {args}"))[0].starts_with(cause));
    }
}

#[test]
fn what_does_not_apply_is_null() {
    let desk = Desk::new();
    assert_eq!(explained(&desk, "0000")["seal"], Value::Null);
    assert_eq!(explained(&desk, "0009")["steps"], json!([{"move": "D", "times": -1}]));
    let large = explained(&desk, "00002 --lock 10^5 --blocked 00001");
    assert!(large["culprits"].is_null() && large["seal"].as_array().unwrap().len() == 9);
}

#[test]
fn a_heat_map_counts_blocked_turns_stored_and_live() {
    let desk = Desk::new();
    desk.ok("build data/recipes/mesh.jsonl --out t.nst");
    for safe in ["--blocked-file data/recipes/mesh.jsonl", "--set mesh --tables t.nst"] {
        let shown = labels(&desk, safe);
        assert!(shown[1].contains("1 blocked code, 3 blocked turns"), "{shown:?}");
    }
}

#[test]
fn a_picture_takes_several_starts_and_targets_and_costs() {
    let desk = Desk::new();
    let question = "--lock 9s^2:A,B,A+B --blocked 80 --start 00,8? --costs 3,1,1.5 --target 48,05";
    for nearest in ["", "--nearest"] {
        let shown = labels(&desk, &format!("{question} {nearest}"));
        assert_eq!(shown[0], "Costs from 9 open starts");
        assert!(shown[1].ends_with("The nearest target, 05, costs 5 in 5 turns from 00."));
    }
    assert_eq!(labels(&desk, &format!("{question} --show path"))[0], "05 costs 5 in 5 turns");
    let maze = labels(&desk, &format!("{question} --show maze"));
    assert_eq!(maze[1], "9 rows by 9 columns. The path costs 5 in 5 steps.");
    let no_way = labels(&desk, "--lock 9s --blocked 4 --start 0,1 --target 7,8 --show path");
    assert_eq!(no_way[0], "The targets cannot be reached");
    desk.fails("plot --costs 1,2 --out p.svg", 2, "--costs");
}

#[test]
fn a_slice_is_the_same_stored_and_live_and_lifts_the_limit() {
    let desk = Desk::new();
    desk.write("cube.jsonl", r#"{"name":"cube","lock":"9x8x7","blocked":["?22","331","124/125"]}"#);
    desk.ok("build cube.jsonl --out t.nst");
    for view in ["--slice B=2", "--slice ??1 --show detour --target 44?", "--show maze"] {
        desk.ok(&format!("plot --blocked-file cube.jsonl {view} --out live.svg"));
        desk.ok(&format!("plot --set cube --tables t.nst {view} --out stored.svg"));
        assert!(desk.read("live.svg") == desk.read("stored.svg"), "{view}");
    }
    desk.fails("plot --lock 257s^3 --out p.svg", 2, "--slice A=0 draws");
    assert_eq!(labels(&desk, "--lock 257s^3 --slice A=9,C=3")[0], "Turns from 0-0-0, at A=9,C=3");
    desk.fails("plot --slice E=0 --out p.svg", 2, "--slice: found");
    desk.fails("plot --slice A=0 --show path --target 0001 --out p.svg", 2, "--slice");
}

#[test]
fn a_chart_shows_the_way_that_explain_gives() {
    let (desk, safe) = (Desk::new(), "--lock 5s^2 --blocked 04 --target 44");
    let why = explained(&desk, safe);
    let along_steps = ["00", "10", "20", "30", "40", "41", "42", "43", "44"];
    assert_eq!(why["steps"], json!([{"move": "A", "times": 4}, {"move": "B", "times": 4}]));
    assert_ne!(why["path"], json!(along_steps));
    let mut codes = labels(&desk, &format!("--show path {safe}"));
    codes.retain(|text| text.len() == 2 && text.parse::<u8>().is_ok());
    assert_eq!(codes, along_steps);
}

#[test]
fn a_chart_labels_its_codes_its_culprits_and_its_wraps() {
    let desk = Desk::new();
    let shown = labels(&desk, "--show path --blocked 0009,5555 --target 0008");
    for label in ["0000", "1000", "1009", "1008", "0008", "0009", "D down, wraps"] {
        assert!(shown.iter().any(|text| text == label), "{label} in {shown:?}");
    }
    assert!(!shown.iter().any(|text| text.contains("5555")));

    let straight = labels(&desk, "--show path --lock 30000s --target 29999");
    assert!(straight.contains(&"A right 29,999 times".into()), "{straight:?}");
    desk.write(
        "maze.jsonl",
        desk.ok("generate --kind maze --lock 60^2 --blockages 1700 --count 1"),
    );
    let maze = labels(&desk, "--show path --blocked-file maze.jsonl");
    assert!(maze.len() < 1200 && maze.iter().any(|text| text.ends_with("turns not shown")));
    desk.ok("plot --show path --target 0000 --out p.png");
    assert!(desk.read("p.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_chart_also_lists_the_usual_path_where_that_differs() {
    let (desk, safe) = (Desk::new(), "--blocked 0201,0101,0102,1212,2002");
    let usual = desk.ok(&format!("query {safe} 0202 --path"));
    let shown = labels(&desk, &format!("--show path {safe} --target 0202")).join(" ");
    assert!(shown.contains("0300") && shown.ends_with(usual[1..].trim_end()), "{shown}");
    assert!(!labels(&desk, "--show path --target 0002").join(" ").contains("usual"));
}
