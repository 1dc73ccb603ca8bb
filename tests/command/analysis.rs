//! `analyze`, `export`, `plot` and `generate`.

use parquet::file::reader::{FileReader, SerializedFileReader};

use super::*;

fn parquet_rows(desk: &Desk, name: &str) -> Vec<String> {
    let reader = SerializedFileReader::new(fs::File::open(desk.path(name)).unwrap()).unwrap();
    reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect()
}

const RING: &str = "lock,blocked,name\n6,1,ring\n6,0,jammed\n6,1 4,cut\n";

#[test]
fn statistics_have_the_same_values_in_every_format() {
    let desk = Desk::new();
    desk.write("s.csv", RING);
    let csv = desk.ok("analyze s.csv --format csv");
    let rows = [
        "ring,6,0,1,5,0,1,4,2.000000,2",
        "jammed,6,0,1,0,5,0,-1,,",
        "cut,6,0,2,2,2,0,1,0.500000,5",
    ];
    assert!(csv.lines().skip(1).eq(rows));
    let jsonl = desk.ok("analyze s.csv --format jsonl");
    assert!(jsonl.contains(r#""max_turns":-1,"mean_turns":null,"hardest":null,"histogram":[]}"#));
    desk.ok("build s.csv --out s.nst");
    assert_eq!(desk.ok("analyze s.nst --format jsonl"), jsonl);
    desk.ok("analyze s.csv --out s.parquet");
    let rows = parquet_rows(&desk, "s.parquet");
    assert!(
        rows[0].ends_with(r#"mean_turns: 2.0, hardest: "2", histogram: [1, 1, 1, 1, 1]}"#),
        "{rows:?}"
    );
    assert!(rows[1].ends_with("max_turns: -1, mean_turns: null, hardest: null, histogram: []}"));
}

#[test]
fn the_summary_groups_by_lock_and_count() {
    let desk = Desk::new();
    desk.write("s.csv", RING);
    let summary = desk.ok("analyze s.csv --summary --plot s.svg --format csv");
    assert!(
        summary
            .lines()
            .skip(1)
            .eq(["6,1,2,2.500000,0,5,1.500000,4", "6,2,1,2.000000,2,2,1.000000,1"])
    );
    roxmltree::Document::parse(str::from_utf8(&desk.read("s.svg")).unwrap()).unwrap();
}

#[test]
fn a_summary_says_when_it_may_merge_amounts_of_blocked_turns() {
    let desk = Desk::new();
    let study = "analyze --generate --lock 6^2 --kind random-turns --count 3 --blockages";
    let ran = desk.run(&format!("{study} 10%,70% --summary"));
    assert_eq!((ran.status, ran.out.lines().count()), (0, 2));
    assert!(ran.err.starts_with("note: ") && ran.err.contains("`survey --summary`"), "{ran:?}");
    desk.ok(&format!("{study} 10% --summary"));
    desk.ok(&format!("{study} 10%,70%"));
}

#[test]
fn exports_hold_every_code_in_order() {
    let desk = Desk::new();
    for out in ["e.csv", "e.npy", "e.parquet"] {
        desk.ok(&format!("export --lock 7 --blocked 1,3 --out {out}"));
    }
    let rows = "0,0,direct\n1,-1,blocked\n2,-1,cut_off\n3,-1,blocked\n4,3,direct\n5,2,direct\n6,1,direct\n";
    assert_eq!(desk.read("e.csv"), format!("code,turns,state\n{rows}").as_bytes());
    assert_eq!(parquet_rows(&desk, "e.parquet")[2], r#"{code: "2", turns: -1, state: "cut_off"}"#);
    let npy = desk.read("e.npy");
    let (header, cells) = npy.split_at(128);
    assert!(String::from_utf8_lossy(header).contains("'shape': (7,)") && header.ends_with(b" \n"));
    assert_eq!(cells, [0i32, -1, -1, -1, 3, 2, 1].map(i32::to_le_bytes).as_flattened());
}

#[test]
fn every_shape_has_a_picture_that_shows_its_blockage() {
    let desk = Desk::new();
    for (lock, blocked, target) in [
        ("2", "1", "0"),
        ("1024", "7", "1023"),
        ("2^11", "00000000001", "11111111111"),
        ("700x2x300", "0-0-0", "699-1-299"),
        ("3x1024", "2-1023", "2-1022"),
    ] {
        for out in ["p.png", "p.svg --show detour"] {
            desk.ok(&format!(
                "plot --lock {lock} --blocked {blocked} --target {target} --out {out}"
            ));
        }
        let svg = String::from_utf8(desk.read("p.svg")).unwrap();
        assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains("1 blockage"), "{lock}");
        let png = png::Decoder::new(std::io::Cursor::new(desk.read("p.png"))).read_info().unwrap();
        assert!(png.info().width.max(png.info().height) < 2200, "{lock}");
    }
}

#[test]
fn generated_cases_slice_and_read_back() {
    let desk = Desk::new();
    let series = "generate --kind detour --lock 9x40 --start 3-20 --blockages 30";
    let all = desk.ok(&format!("{series} --count 6"));
    assert!(all.ends_with(&desk.ok(&format!("{series} --first 4 --count 2"))));
    desk.write("all.jsonl", all);
    for format in ["ninja", "leetcode", "uva", "csv"] {
        let ran = desk.run(&format!("{series} --count 6 --format {format}"));
        desk.write("cases", ran.out);
        let flags = ran.err.split("back with").nth(1).unwrap_or_default();
        assert_eq!(
            desk.ok(&format!("solve cases --path {flags}")),
            desk.ok("solve all.jsonl --path")
        );
    }
}

#[test]
fn a_format_may_not_contradict_the_extension() {
    let desk = Desk::new();
    for (format, out) in [("ninja", "c.csv"), ("csv", "c.JSONL"), ("jsonl", "c.parquet")] {
        desk.fails(&format!("generate --format {format} --out {out}"), 2, "contradicts");
        assert!(!desk.path(out).exists());
    }
    desk.ok("generate --format csv --out c.csv");
    desk.ok("generate --format ninja --out c.txt");
    assert_eq!(desk.ok("solve c.csv"), desk.ok("solve c.txt"));
}

#[test]
fn a_refusal_to_generate_names_the_flag_that_would_help() {
    let desk = Desk::new();
    desk.fails("generate --out cases.txt", 2, "unless --format");
    desk.fails("generate --lock 6^3", 2, "215 blockages at most (--blockages");
    desk.fails("survey --generate --kind sealed --blockages 2", 2, "(--blockages");
    desk.fails("generate --lock 2 --kind detour --blockages 1", 2, "is too small\n");
}

#[test]
fn split_cases_come_with_their_answers() {
    let desk = Desk::new();
    let series = "generate --kind edge,trap --count 2";
    assert_eq!(desk.ok(&format!("{series} --split new/tests")), "");
    let names =
        ["edge-500-0-target-is-start", "edge-500-1-start-blocked", "trap-500-0", "trap-500-1"];
    assert_eq!(fs::read_dir(desk.path("new/tests")).unwrap().count(), 2 * names.len());
    desk.write("all.jsonl", desk.ok(series));
    for (name, answer) in names.iter().zip(desk.ok("solve all.jsonl").split_inclusive('\n')) {
        assert_eq!(desk.read(&format!("new/tests/{name}.ans")), answer.as_bytes());
        assert_eq!(desk.ok(&format!("solve new/tests/{name}.in --input-format ninja")), answer);
    }
    desk.fails("generate --split tests --format csv", 2, "only the ninja format");
    desk.fails("generate --split all.jsonl", 1, "cannot write all.jsonl");
}
