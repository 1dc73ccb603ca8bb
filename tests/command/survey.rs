//! `survey`, and the sources of safes that it shares with `analyze`.

use super::*;

const NETWORKS: &str = r#"{"name":"line","lock":"8s","blocked":["3","5/6"]}
{"name":"=ring","lock":"4x2:A,B","blocked":[]}
{"name":"full","lock":"2^2","blocked":["??"]}
"#;

#[test]
fn every_column_in_every_format() {
    let desk = Desk::new();
    desk.write("networks.jsonl", NETWORKS);
    assert_eq!(
        desk.ok("survey networks.jsonl --pairs --weak-points --format csv"),
        "name,lock,blocked_count,blocked_turns,open,parts,largest,diameter,mean_turns,weak_points\n\
         line,8s,1,1,7,3,3,2,1.200000,1\n\
         '=ring,\"4x2:A,B\",0,0,8,1,8,3,1.714286,\n\
         full,2^2,4,0,0,0,0,-1,,\n"
    );
    assert_eq!(
        desk.ok("survey --lock 8s --blocked 3,5/6 --pairs --weak-points --format jsonl"),
        "{\"name\":null,\"lock\":\"8s\",\"blocked_count\":1,\"blocked_turns\":1,\"open\":7,\
         \"parts\":3,\"largest\":3,\"sizes\":[2,3],\"size_counts\":[2,1],\"diameter\":2,\
         \"mean_turns\":1.200000,\"histogram\":[7,8,2],\"weak_points\":[\"1\"]}\n"
    );
    desk.ok("survey networks.jsonl --pairs --weak-points --out networks.parquet");
    assert!(desk.read("networks.parquet").ends_with(b"PAR1"));
}

#[test]
fn spans_and_weak_turns_are_lists_after_the_other_columns() {
    let desk = Desk::new();
    desk.write("networks.jsonl", NETWORKS);
    let survey = "survey networks.jsonl --spanning --weak-turns";
    assert_eq!(
        desk.ok(&format!("{survey} --weak-points --format csv")),
        "name,lock,blocked_count,blocked_turns,open,parts,largest,weak_points,spans,weak_turns\n\
         line,8s,1,1,7,3,3,1,,0/1 1/2 4/5 6/7\n\
         '=ring,\"4x2:A,B\",0,0,8,1,8,,A B,\n\
         full,2^2,4,0,0,0,0,,,\n"
    );
    let jsonl = desk.ok(&format!("{survey} --format jsonl"));
    assert!(jsonl.contains(r#""spans":[],"weak_turns":["0/1","1/2","4/5","6/7"]}"#), "{jsonl}");
    assert!(jsonl.contains(r#""spans":["A","B"],"weak_turns":[]}"#), "{jsonl}");
    desk.ok(&format!("{survey} --out networks.parquet"));
}

#[test]
fn a_summary_has_the_share_that_span_the_first_wheel() {
    let desk = Desk::new();
    let rows =
        ["00", "0?", "?0", "?1"].map(|code| format!(r#"{{"lock":"3^2","blocked":["{code}"]}}"#));
    desk.write("tori.jsonl", rows.join("\n"));
    assert_eq!(
        desk.ok("survey tori.jsonl --spanning --summary --plot spans.svg --format csv"),
        "lock,blocked_count,blocked_turns,safes,whole_share,mean_parts,mean_largest,spanning_share\n\
         3^2,1,0,1,1.000000,1.000000,8.000000,1.000000\n\
         3^2,3,0,3,1.000000,1.000000,6.000000,0.666667\n"
    );
    let has_curve = || String::from_utf8(desk.read("spans.svg")).unwrap().contains("spanning");
    assert!(has_curve());
    desk.ok("survey tori.jsonl --summary --plot spans.svg");
    assert!(!has_curve());
}

#[test]
fn one_safe_gives_the_row_of_its_input() {
    let desk = Desk::new();
    desk.run("build data/sets --out data/tables.nst");
    for command in ["analyze", "survey"] {
        let row = desk.ok(&format!("{command} data/sets/wall.txt"));
        assert_eq!(desk.ok(&format!("{command} --blocked-file data/sets/wall.txt")), row);
        assert_eq!(desk.ok(&format!("{command} --set wall")), row);
    }
}

#[test]
fn generated_safes_give_the_rows_of_their_text_on_any_threads_and_in_slices() {
    let desk = Desk::new();
    let series = "--lock 9sx8x4:A,B,C,A+B --kind random,random-turns,maze --blockages 12.5%,100";
    desk.ok(&format!("generate {series} --count 3 --out cases.jsonl"));
    for command in ["analyze", "survey --pairs --weak-points", "survey --summary"] {
        let rows = desk.ok(&format!("{command} cases.jsonl --format jsonl"));
        for threads in [1, 4] {
            let how = format!("--generate {series} --count 3 --threads {threads} --format jsonl");
            assert_eq!(desk.ok(&format!("{command} {how}")), rows);
        }
    }
    let slice = |numbers| desk.ok(&format!("survey --generate --format jsonl {numbers}"));
    assert_eq!(slice("--count 2") + &slice("--first 2 --count 3"), slice("--count 5"));
}

#[test]
fn pairs_that_take_all_the_threads_keep_their_order() {
    let desk = Desk::new();
    desk.write("mixed.jsonl", format!("{{\"lock\":\"96^2\",\"blocked\":[]}}\n{NETWORKS}"));
    let rows = desk.ok("survey mixed.jsonl --pairs --format csv");
    assert!(rows.lines().nth(1).unwrap().ends_with(",9216,1,9216,96,48.005209"), "{rows}");
    assert_eq!(desk.ok("survey mixed.jsonl --pairs --format csv --threads 1"), rows);
}

#[test]
fn a_summary_is_drawn_with_labelled_axes() {
    let desk = Desk::new();
    let study = "survey --generate --lock 6 --count 5 --summary --plot parts.svg --format csv";
    assert_eq!(
        desk.ok(&format!("{study} --kind random-turns --blockages 100%,1")),
        "lock,blocked_count,blocked_turns,safes,whole_share,mean_parts,mean_largest\n\
         6,0,1,5,1.000000,1.000000,6.000000\n\
         6,0,6,5,0.000000,6.000000,1.000000\n"
    );
    let assert_shown = |labels: &[&str]| {
        let svg = String::from_utf8(desk.read("parts.svg")).unwrap();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        for &label in labels {
            assert!(svg.descendants().any(|node| node.text() == Some(label)), "{label}");
        }
    };
    assert_shown(&["blocked, % of all turns", "largest part, % of open codes"]);
    desk.ok(&format!("{study} --kind random,random-turns --blockages 0,2"));
    assert_shown(&["6, codes", "6, turns", "in one part, % of safes"]);
}

#[test]
fn a_summary_says_which_flags_it_ignores() {
    let (desk, study) = (Desk::new(), "survey --generate --lock 6^2 --blockages 10% --summary");
    for flag in ["--pairs", "--weak-points"] {
        let ran = desk.run(&format!("{study} {flag}"));
        assert_eq!((ran.status, ran.out), (0, desk.ok(study)));
        assert_eq!(ran.err.lines().count(), 1);
        assert!(ran.err.starts_with(&format!("note: {flag} is ignored")), "{}", ran.err);
    }
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let desk = Desk::new();
    desk.write("lift.jsonl", "{\"lock\":\"9s:one-way\",\"blocked\":[]}\n");
    desk.fails("survey lift.jsonl", 1, "lift.jsonl, line 1: the lock 9s:one-way is one-way");
    desk.fails("survey --blocked-file lift.jsonl", 1, "one-way");
    desk.fails("survey --generate --lock 2^30 --pairs", 2, "all pairs takes up to 2^18");
    desk.fails("survey --lock 16^3 --pairs", 1, "the input is empty (--blocked ''");
    desk.fails("analyze", 1, "the input is empty (--blocked ''");
    desk.write("empty.txt", "");
    desk.fails("survey empty.txt", 1, "the input is empty\n");
    desk.fails("survey data/sets --generate", 2, "cannot be used with");
    desk.fails("analyze data/sets --blocked 0001", 2, "cannot be used with");
    desk.fails("analyze data/sets --count 5", 2, "cannot be used with");
    desk.fails("analyze --count 5", 2, "--generate");
    desk.fails("survey --generate --blockages 0.5", 2, "such as 12.5%");
    desk.fails("generate --kind random-turns --format ninja", 2, "jsonl and csv can");
}
