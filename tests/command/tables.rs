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
