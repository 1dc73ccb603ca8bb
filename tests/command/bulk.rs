//! Questions in bulk, and the rules that only some formats hold.

use super::*;

#[test]
fn rows_of_start_and_target_are_answered_as_whole_cases_are() {
    let desk = Desk::new();
    let (lock, blocked) = ("6s^3", "2?1 3?3 000/001 444");
    let code = |n: usize| format!("{}{}{}", n % 6, n / 6 % 6, n / 36 % 6);
    let rows = |more: &str| -> String {
        (0..3000).map(|n| format!("{},{}{more}\n", code(n * n % 23), code(n * 7))).collect()
    };
    desk.write("pairs.csv", format!("start,target\n{}", rows("")));
    desk.write("whole.csv", format!("start,target,blocked\n{}", rows(&format!(",{blocked}"))));
    desk.write("safe.txt", blocked);
    let due = desk.ok(&format!("solve whole.csv --lock {lock} --path"));
    for safe in ["--blocked-file safe.txt", &format!("--blocked {}", blocked.replace(' ', ","))] {
        assert!(desk.ok(&format!("solve pairs.csv --lock {lock} {safe} --path")) == due, "{safe}");
    }
    desk.fails("solve pairs.csv", 1, "--blocked-file or --set");
    desk.fails("solve data/sample.txt --blocked 0001", 1, "found the ninja format");
    desk.write("ends.csv", "src,dst\n0000,0202\n");
    for cause in [r#"line 1: found "src,dst""#, r#"the columns "target" and perhaps "start""#] {
        desk.fails("solve ends.csv --blocked 0001", 1, cause);
    }
    desk.fails("solve --blocked-file -", 2, "both read standard input");
}

#[test]
fn carried_text_stays_text() {
    let desk = Desk::new();
    desk.write("q.jsonl", r#"{"=a\"b": "=1+1\n\u001b", "n": -5, "blocked": [], "target": "0001"}"#);
    let solve = |more: &str| desk.ok(&format!("solve q.jsonl --carry =a\"b,N,gone {more}"));
    assert_eq!(solve(""), "1 =1+1\\n\\u{1b} -5 \n");
    assert_eq!(
        solve("--format csv"),
        "name,target,turns,source,\"'=a\"\"b\",N,gone\nq-1,0001,1,live,\"'=1+1\n\x1b\",-5,\n"
    );
    let json = solve("--format jsonl");
    assert!(json.trim().ends_with(r#""=a\"b":"=1+1\n\u001b","N":"-5","gone":null}"#), "{json}");
    solve("--out a.parquet");
    assert!(desk.read("a.parquet").windows(4).any(|name| name == b"=a\"b"));
    for names in ["Turns", "id,ID", "error --keep-going", "path --path", "a,,b"] {
        desk.fails(&format!("solve q.jsonl --carry {names}"), 2, "--carry");
    }
}

#[test]
fn bad_rows_keep_their_places_and_the_file_is_written() {
    let desk = Desk::new();
    desk.ok("build data/sets --out data/tables.nst");
    let row = |n: usize| ["example,,0202", "gone,,0202", "example,0203,0202", "example,,x"][n % 4];
    let rows: String = (0..4000).map(|n| format!("{n},{}\n", row(n))).collect();
    desk.write("q.csv", format!("id,set,start,target\n{rows}"));
    let due: String =
        (0..4000).map(|n| format!("{} {n}\n", ["6", "error", "1", "error"][n % 4])).collect();
    for threads in [1, 2] {
        let ran = desk.run(&format!("solve q.csv --keep-going --carry id --threads {threads}"));
        assert!(ran.status == 1 && ran.out == due && ran.err.contains("2,000 rows could not"));
    }
    desk.fails("solve q.csv --keep-going --out a.csv", 1, "2,000 rows");
    let written = String::from_utf8(desk.read("a.csv")).unwrap();
    assert!(written.lines().count() == 4001 && written.contains("\nq-4,,,,\"q.csv, line 5: found"));

    desk.write("t.txt", "0001\n00x2\n0003\n");
    let ran = desk.run("query --targets t.txt --keep-going");
    assert!(ran.status == 1 && ran.out == "1\nerror\n3\n" && ran.err.contains("line 2"), "{ran:?}");
}

#[test]
fn rules_are_refused_where_they_are_wrong_or_cannot_be_held() {
    let desk = Desk::new();
    desk.fails("query --blocked 0000/0002 0001", 2, "one turn apart");
    desk.fails("query --blocked 1?? 0001", 2, "a pattern");
    desk.fails("query --lock 7s^3:A+D 000", 2, "D");
    for to in ["--format ninja", "--format uva --out a.txt", "--split cases"] {
        desk.fails(&format!("generate --lock 10s^4 {to}"), 2, "jsonl and csv can");
    }
    assert!(!desk.path("a.txt").exists() && !desk.path("cases").exists());
    desk.ok("generate --lock 7s^2:A-B,B --blockages 3 --out c.csv");
    assert!(desk.ok("analyze c.csv --format csv").contains(",\"7s^2:A-B,B\","));
}
