//! `build`, `list`, `verify`, and answers from a table file.

use super::*;

fn built() -> Desk {
    let desk = Desk::new();
    desk.ok("build data/sets --out data/tables.nst");
    desk
}

#[test]
fn stored_and_live_answers_agree() {
    let desk = built();
    desk.write(
        "all.txt",
        (0..10_000).step_by(7).map(|code| format!("{code:04}\n")).collect::<String>(),
    );
    for set in ["example", "wall", "maze"] {
        let ask =
            |how: &str| desk.ok(&format!("query {how} --targets all.txt --path --format csv"));
        let (file, stored) =
            (format!("--blocked-file data/sets/{set}.txt"), ask(&format!("--set {set}")));
        assert!(stored.contains(",table,") && stored == ask(&file));
        for live in [format!("--set {set} --no-tables"), format!("{file} --no-tables")] {
            assert!(ask(&live) == stored.replace(",table,", ",live,"));
        }
    }
}

#[test]
fn a_stored_safe_takes_another_start_but_no_other_lock() {
    let desk = built();
    desk.write("c.csv", "set,start,target\nexample,,0202\nexample,0203,0202\ntorus,,00f\n");
    let ran = desk.run("solve c.csv --format csv");
    assert_eq!(ran.out, "name,target,turns,source\nc-1,0202,6,table\nc-2,0202,1,live\n");
    assert!(ran.err.contains("line 4") && ran.err.contains("16x16x8"));
    assert_eq!(desk.ok("query --set example --start 0203 0202"), "1\n");
    desk.fails("query --set torus --lock 10^4 0001", 1, "16x16x8");
    desk.fails("query --set absent 0001", 1, "\"absent\"");
}

#[test]
fn damage_warns_once_and_answers_live_unless_the_safe_is_named() {
    let desk = built();
    let mut bytes = desk.read("data/tables.nst");
    bytes[50] ^= 1;
    desk.write("data/tables.nst", &bytes);
    let ran = desk.run("solve data/sample.txt data/sample.txt");
    assert_eq!((ran.status, ran.out), (0, "6\n1\n-1\n6\n".repeat(2)));
    assert!(
        ran.err.starts_with("warning: data/tables.nst: damaged at byte 44")
            && ran.err.lines().count() == 1
    );
    desk.fails("query --set example 0202", 1, "damaged");
    desk.fails("verify", 1, "block 0");
    desk.fails("build data/sample.txt --out data/tables.nst --append", 1, "damaged");
    assert!(desk.read("data/tables.nst") == bytes);
    desk.fails("verify data", 1, "folder");
    desk.fails("verify data/sample.txt", 1, "not a table file");
}

#[test]
fn appending_and_merging_keep_every_safe() {
    let desk = built();
    desk.write("example.txt", "0001");
    desk.fails("build example.txt --out data/tables.nst --append", 1, "different safe");
    desk.ok("build data/tables.nst data/sample.txt --out merged.nst --threads 3");
    desk.ok("build data/sets data/sample.txt --out data/tables.nst --append --threads 1");
    assert!(desk.read("merged.nst") == desk.read("data/tables.nst"));
    assert!(desk.ok("verify --deep").ends_with("8 names, 7 tables\n"));
}

#[test]
fn a_large_lock_is_built_in_parallel() {
    let desk = Desk::new();
    // One way out of the start makes this a BFS, on a lock just past the size for threads.
    let wall = ["00001", "0000s", "00010", "000s0", "00100", "00s00", "01000", "0s000", "10000"];
    desk.write("big.txt", wall.join(" "));
    desk.ok("build big.txt --lock 29^5 --out big.nst --threads 3");
    let ask = |how| desk.ok(&format!("query {how} eeeee 20000 0a0b0 10000 --path"));
    let stored = ask("--tables big.nst --set big");
    assert!(stored.starts_with("71 00000 s0000 "), "{stored}");
    assert_eq!(stored, ask("--lock 29^5 --blocked-file big.txt"));
}

#[test]
fn names_are_replaced_and_removed() {
    let desk = built();
    let original = desk.read("data/tables.nst");
    desk.write("example.txt", "0001");
    desk.write("twice.csv", "name,blocked\nexample,0001\nexample,0002\n");
    for (args, status, cause) in [
        ("build example.txt --out data/tables.nst --append", 1, "--replace"),
        ("build example.txt --out data/tables.nst --replace", 2, "--append"),
        ("build twice.csv --out data/tables.nst --append --replace", 1, "earlier in the inputs"),
        ("remove maze absent", 1, "\"absent\""),
        ("remove maze --tables absent.nst", 1, "absent.nst"),
        ("remove", 2, "NAME"),
    ] {
        desk.fails(args, status, cause);
        assert!(desk.read("data/tables.nst") == original && !desk.path("absent.nst").exists());
    }
    let said = desk.ok("build example.txt --out data/tables.nst --append --replace");
    assert!(said.contains("4 names, 4 tables"), "{said}");
    assert_eq!(desk.ok("query --set example 0002"), "4\n");
    desk.ok("remove maze torus wall maze");
    desk.ok("build example.txt --out fresh.nst");
    assert!(desk.read("data/tables.nst") == desk.read("fresh.nst"));
    assert!(desk.ok("remove example").contains("0 names, 0 tables"));
}

#[test]
fn edits_at_once_lose_nothing() {
    let desk = built();
    desk.write("example.txt", "0001");
    let edits = [
        "remove maze",
        "build data/sample.txt --out data/tables.nst --append",
        "remove wall",
        "build example.txt --out data/tables.nst --append --replace",
    ];
    std::thread::scope(|scope| {
        let running = edits.map(|args| scope.spawn(|| desk.run(args).status));
        assert_eq!(running.map(|edit| edit.join().unwrap()), [0; 4]);
    });
    assert!(desk.ok("verify --deep").contains("6 names"));
    assert_eq!(desk.ok("query --set example 0002"), "4\n");
}

#[test]
fn questions_that_wait_for_their_safe_keep_their_order() {
    let desk = built();
    let row = |n: usize| {
        let (set, start) = (["maze", "wall", "example"][n % 3], ["", "0007", "", "0300"][n % 4]);
        format!("{set},{start},{:04}\n", n * 37 % 10_000)
    };
    let rows: String = (0..300).map(row).collect();
    desk.write("q.csv", format!("set,start,target\n{rows}maze,,12345\n{rows}"));
    let alone = |n: usize| {
        desk.write("one.csv", format!("set,start,target\n{}", row(n)));
        desk.ok("solve one.csv --path")
    };
    for threads in [1, 2] {
        let ran = desk.run(&format!("solve q.csv --path --threads {threads}"));
        assert!(ran.status == 1 && ran.err.contains("line 302") && ran.out.lines().count() == 300);
        assert!(
            ran.out.split_inclusive('\n').enumerate().step_by(23).all(|(n, line)| line == alone(n))
        );
    }
}

#[test]
fn any_lock_is_built_listed_exported_and_proved() {
    let desk = built();
    let before = desk.read("data/tables.nst");
    desk.write("lift.jsonl", r#"{"name": "lift", "lock": "8s:2A:one-way", "blocked": ["4"]}"#);
    desk.ok("build lift.jsonl --out data/tables.nst --append");
    assert_eq!((before[8], desk.read("data/tables.nst")[8]), (1, 2));
    desk.ok("verify --deep");
    assert!(desk.ok("list --format csv").contains("\nlift,8s:2A:one-way,0,1,"));
    assert_eq!(desk.ok("query --set example 0202"), "6\n");

    desk.ok("export --set lift --out lift.csv");
    let rows = "0,0,direct 1,-1,cut_off 2,1,direct 3,-1,cut_off 4,-1,blocked 5,-1,cut_off";
    let exported = String::from_utf8(desk.read("lift.csv")).unwrap();
    assert!(exported.lines().skip(1).take(6).eq(rows.split(' ')), "{exported}");

    desk.ok("remove lift");
    assert!(desk.read("data/tables.nst") == before);
}

#[test]
fn linked_wheels_are_exported_against_their_own_free_distances() {
    let desk = Desk::new();
    desk.write("ring.txt", "11\n");
    desk.ok("build ring.txt --lock 5^2:A+B --out t.nst");
    desk.ok("export --tables t.nst --set ring --out ring.csv");
    let exported = String::from_utf8(desk.read("ring.csv")).unwrap();
    for row in ["01,-1,cut_off", "11,-1,blocked", "22,3,detoured", "33,2,direct"] {
        assert!(exported.lines().any(|line| line == row), "{row}");
    }
}

#[test]
fn plain_rows_of_sets_are_answered_as_any_others() {
    let desk = built();
    let odd = [
        "maze,12",
        "gone,0001",
        "set,target",
        "wall,NA",
        "torus,00f",
        "",
        "wall,0001,9",
        "wall",
        "Set,Target",
        "target,set",
    ];
    let rows = (0..3000).map(|at| match odd.get(at / 150).filter(|_| at % 150 == 140) {
        Some(row) => row.to_string(),
        None => format!("{},{:04}", ["wall", "maze", "example"][at % 3], at * 7 % 10_000),
    });
    let text = "set,target\n".to_owned() + &rows.collect::<Vec<_>>().join("\n");
    for flags in ["--keep-going --format csv", "--keep-going --no-tables", "--threads 1"] {
        // A space before each line end keeps every row off the fast path.
        let [slow, quick, windows] = [" \n", "\n", "\r\n"].map(|end| {
            desk.write("q.csv", text.replace('\n', end).replace(",9 ", ",9"));
            let ran = desk.run(&format!("solve q.csv {flags}"));
            (ran.status, ran.out, ran.err)
        });
        assert!(slow.1.lines().count() > 280 && slow == quick && slow == windows, "{flags}");
    }
}

#[test]
fn a_list_counts_blocked_turns_on_request() {
    let desk = Desk::new();
    desk.write("s.csv", "name,blocked\ncodes,0001\nturns,0001 0002/0003 0004/0005\n");
    desk.ok("build s.csv --out t.nst");
    let (usual, more) =
        (desk.ok("list t.nst --format csv"), desk.ok("list t.nst --format csv --blocked-turns"));
    let due =
        usual.lines().zip(["blocked_turns", "0", "2"]).map(|(row, last)| format!("{row},{last}\n"));
    assert_eq!(more, due.collect::<String>());
}

#[test]
fn corners_are_kept_however_a_safe_is_given() {
    let desk = Desk::new();
    desk.write("a.csv", "name,lock,blocked,target\nyard,3s^2:diagonal,01,11\n");
    desk.write("named.csv", "set,target\nyard,11\nyard,11\n");
    desk.write("bare.csv", "target\n11\n11\n");
    desk.ok("build a.csv --out loose.nst");
    desk.ok("build a.csv --out strict.nst --no-corner-cutting");
    for asked in [
        "solve a.csv",
        "solve named.csv --tables loose.nst",
        "solve bare.csv --blocked-file a.csv",
        "solve bare.csv --set yard --tables loose.nst",
        "query 11 --set yard --tables loose.nst",
        "query 11 --lock 3s^2:diagonal --blocked 01",
    ] {
        assert!(desk.ok(asked).starts_with("1\n"), "{asked}");
        let strict = desk.ok(&format!("{asked} --no-corner-cutting"));
        assert!(strict == "2\n" || strict == "2\n2\n", "{asked}");
    }
    let stored =
        "query 11 --blocked-file a.csv --no-corner-cutting --tables strict.nst --format csv";
    assert!(desk.ok(stored).ends_with("11,2,table\n"));
    let made = "survey --generate --lock 9s^2:diagonal --blockages 20 --count 1 --format jsonl";
    assert!(desk.ok(made).contains(r#""blocked_turns":0"#));
    assert!(!desk.ok(&format!("{made} --no-corner-cutting")).contains(r#""blocked_turns":0"#));
}
