//! `solve` and `query`.

use std::io::{BufRead, BufReader, Write};

use super::*;

#[test]
fn output_is_the_same_on_any_threads() {
    let desk = Desk::new();
    desk.ok(
        "generate --kind random,detour,sealed,edge --blockages 60,900 --count 150 --out c.jsonl",
    );
    desk.write(
        "large.jsonl",
        r#"{"lock":"2^25","blocked":[],"target":"0000000000000000000000111"}"#,
    );
    for command in
        ["solve c.jsonl large.jsonl c.jsonl --path", "analyze c.jsonl", "generate --count 300"]
    {
        let one = desk.ok(&format!("{command} --threads 1"));
        assert!(one.lines().count() >= 300 && one == desk.ok(&format!("{command} --threads 5")));
    }
}

#[test]
fn bad_input_prints_the_answers_before_it_and_changes_no_file() {
    let desk = Desk::new();
    desk.write("bad.txt", format!("3001\n{}1\n12x4\n0001\n", "1\n0001\n0002\n".repeat(3000)));
    for threads in [1, 3] {
        let ran = desk.run(&format!("solve bad.txt --threads {threads}"));
        assert_eq!((ran.status, ran.out), (1, "4\n".repeat(3000)));
        assert!(ran.err.starts_with("error: bad.txt, line 9003: found \"12x4\""), "{}", ran.err);
    }
    for (command, out) in [("solve", "o.csv"), ("analyze", "o.parquet"), ("build", "o.nst")] {
        desk.write(out, "old");
        desk.fails(&format!("{command} bad.txt --out {out}"), 1, "line 9003");
        assert!(desk.read(out) == b"old" && !desk.path(&format!(".{out}.tmp")).exists());
    }
}

#[test]
fn usage_exits_2_and_data_exits_1() {
    let desk = Desk::new();
    desk.write("c.jsonl", r#"{"lock":"8^4","blocked":[],"target":"0001"}"#);
    for (args, status, cause) in [
        ("query --blocked 0001", 2, "TARGET"),
        ("query 0001 12345", 2, "--lock"),
        ("query 0001 --blocked 1", 2, "--blocked"),
        ("query 0001 --blocked 0002 --set a", 2, "cannot be used with"),
        ("export --lock 10^10 --out a.csv", 2, "2^30"),
        ("query --targets - --blocked-file -", 2, "both"),
        ("solve data/sample.txt --start 12", 2, "--start"),
        ("solve data/sample.txt --out a.xlsx", 2, ".parquet"),
        ("solve data/sample.txt --out a.csv --format jsonl", 2, "contradicts"),
        ("solve c.jsonl --out c.jsonl", 2, "would replace"),
        ("generate --kind sealed --blockages 5", 2, "at least 14"),
        ("plot --lock 10^8 --out a.png", 2, "2^24"),
        ("build c.jsonl --out t.csv", 2, "table file"),
        ("query 0001 --blocked #0002", 2, "#0002"),
        ("list", 2, "table file"),
        ("solve c.jsonl --lock 10^4", 1, "8^4"),
        ("solve absent.txt", 1, "absent.txt"),
        ("solve", 1, "empty"),
        ("query 0001 --set a", 1, "no table file"),
        ("query 0001 --blocked-file data/sample.txt", 1, "exactly one"),
    ] {
        desk.fails(args, status, cause);
    }
}

#[test]
fn each_line_is_answered_as_it_arrives() {
    let desk = Desk::new();
    let json = |target| format!(r#"{{"blocked":["0001"],"target":"{target}"}}"#);
    for (args, lines) in [
        ("query --blocked 0001 --targets -", ["0002".to_owned(), "0009".to_owned()]),
        ("solve --threads 2", ["0002", "0009"].map(json)),
    ] {
        let mut child =
            desk.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, answer) in lines.iter().zip(["4", "1"]) {
            writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let desk = Desk::new();
    let mut command = desk.command("generate --count 100000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    desk.write("n.jsonl", r#"{"name":"=A1;\"<b>&\u001b[2J\u009b","blocked":[],"target":"0001"}"#);
    assert!(
        desk.ok("solve n.jsonl --format csv").contains("\n\"'=A1;\"\"<b>&\x1b[2J\u{9b}\",0001")
    );
    let row = desk.ok("solve n.jsonl --format jsonl");
    assert!(row.starts_with(r#"{"name":"=A1;\"<b>&\u001b[2J\u009b","#), "{row}");
    assert!(desk.ok("analyze n.jsonl").contains(r#"=A1;"<b>&\u{1b}[2J\u{9b}"#));
    desk.ok("plot --blocked-file n.jsonl --out n.svg");
    let svg = String::from_utf8(desk.read("n.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains("<b>&"))));
}

#[test]
fn the_answers_in_a_split_folder_are_not_read_as_cases() {
    let desk = Desk::new();
    desk.ok("generate --kind edge --count 2 --split cases");
    assert_eq!(desk.ok("solve cases"), "0\n-1\n");
    desk.write("cases/alone.ans", "1 1 0001 0002");
    assert_eq!(desk.ok("solve cases"), "4\n0\n-1\n");
}

#[test]
fn a_list_that_the_shell_split_gets_a_note() {
    let desk = Desk::new();
    let ran = desk.run("query --blocked 0201, 0101, 0102 0202");
    assert_eq!((ran.status, &*ran.out), (0, "2\n3\n4\n"));
    assert!(ran.err.starts_with("note: ") && ran.err.contains("quote the list"), "{ran:?}");
    desk.write("t.txt", "0202");
    assert_eq!(desk.ok("query --blocked 0201,0101, --targets t.txt"), "4\n");
}

#[test]
fn a_start_may_have_space_round_it() {
    let desk = Desk::new();
    desk.write("case.txt", "1 1 0001 0002");
    let ran = desk.command("solve case.txt --start").arg(" 0003\r").output().unwrap();
    assert_eq!(ran.stdout, b"1\n");
}
