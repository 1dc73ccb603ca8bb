//! One safe for all rows, carried fields, and going on after a bad row.

use ninja_safe_core::Lock;
use ninja_safe_formats::{Purpose, Targets};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::properties::config;
use super::*;

fn options(carry: &[&str]) -> Options {
    let mut options = Options::new(Purpose::Cases);
    options.carry = carry.iter().map(|&name| name.into()).collect();
    options.safe = Some(Subject::Given(Safe::parse(&Lock::default(), ["0001"]).unwrap()));
    options.keep_going = true;
    options
}

/// The carried fields, and the target or the line of the error.
type Row = (Vec<Option<String>>, Result<u32, u64>);

fn rows(name: &str, text: &str, step: usize, options: &Options) -> Result<Vec<Row>, Error> {
    let reader = Reader::new(name, Trickle(Cursor::new(text.to_owned()), step), options)?;
    let target = |case: ninja_safe_formats::Case| case.target.unwrap().index();
    reader
        .map(|draft| draft.map(|d| (d.carried(), d.parse().map(target).map_err(|e| e.line()))))
        .collect()
}

fn outcomes(name: &str, text: &str, step: usize) -> Vec<Result<u32, u64>> {
    rows(name, text, step, &options(&[])).expect(text).into_iter().map(|row| row.1).collect()
}

#[test]
fn fields_are_carried_as_typed() {
    let json = r#"{"ID": 1.50, "é": "a\"b", "x": [1, {}], "y": null, "target": 7}"#;
    let found = rows("f", json, 99, &options(&["id", "É", "x", "y", "z", "target"])).unwrap();
    let due = [Some("1.50"), Some("a\"b"), Some("[1, {}]"), None, None, Some("7")];
    assert_eq!(found, [(due.map(|field| field.map(String::from)).to_vec(), Ok(7))]);

    let csv = "Trips\nID;id;Start;target;last\n 007 ;\"a;\"\"b\";12;5\n";
    let found = rows("f", csv, 99, &options(&["ID", "id", "start", "last"])).unwrap();
    assert_eq!(
        found,
        [([" 007 ", "a;\"b", "12", ""].map(|cell| Some(cell.into())).to_vec(), Ok(5))]
    );
    for (text, name) in [(csv, "Id"), (csv, "no"), ("id,target\n", "no"), ("1\n0\n0001\n", "id")] {
        assert!(rows("f", text, 99, &options(&[name])).is_err(), "{name} in {text}");
    }
}

#[test]
fn the_given_safe_takes_a_rows_start_and_no_other_safe() {
    let (cases, error) = read("f", "start,target\n0005,1\n,2\n", &options(&[]));
    let found = cases.iter().map(|case| (case.1.start().index(), case.1.blocked_count()));
    assert!(error.is_none() && found.eq([(5, 1), (0, 1)]));
    for own in [r#""blocked": []"#, r#""set": "x""#, r#""lock": "10s^4""#] {
        assert_eq!(outcomes("f", &format!("{{{own}, \"target\": 1}}"), 99), [Err(1)]);
    }
}

#[test]
fn long_and_short_records_take_turns_in_one_buffer() {
    let record = |(target, tags)| {
        format!("{{\"tags\": [{}0], \"target\": {target}}}\n", "1234, ".repeat(tags))
    };
    let text: String = (1..).zip([300_000, 2, 200_000, 50_000, 400_000, 0]).map(record).collect();
    assert_eq!(outcomes("f", &text, 50_000), Vec::from_iter((1..=6).map(Ok)));
}

#[test]
fn a_list_that_is_not_read_must_still_be_json() {
    for (first, outcome) in [("a", Ok(1)), ("a\\q", Err(1))] {
        let text = format!(r#"{{"target": 1, "tags": ["{first}", "b", "c"]}}"#);
        assert_eq!(outcomes("f", &text, 99), [outcome]);
    }
}

#[test]
fn objects_over_several_lines_are_one_row_whole_or_broken() {
    let text = "{\"x\":\n{\"y\": 1},\n\"target\": 1}\n{\n \"x\": [\n  {}\n \"target\": 2\n}\n{\"target\": 3}";
    assert_eq!(outcomes("f", text, 1), [Ok(1), Err(7), Ok(3)]);
    assert_eq!(outcomes("f", "[{\"target\": \"x\"},\n{\"target\": 3}]", 1), [Err(1), Ok(3)]);
    assert!(rows("f", "[{\"target\": 1,\n{\"target\": 3}]", 1, &options(&[])).is_err());
    assert_eq!(outcomes("f", &"{\"target\": [\n".repeat(1000), usize::MAX).len(), 1000);
}

#[test]
fn a_stray_quote_costs_one_row() {
    let text = "id,target\n\"a\nb\",1\n\"c,2\nd,3\n\"e\",4\n\"f,5\ng,6";
    assert_eq!(outcomes("f", text, 1), [Ok(1), Err(4), Ok(3), Ok(4), Err(7), Ok(6)]);
}

#[test]
fn another_header_stops_the_run() {
    let text = "start,target\n1,2\ntarget,start\n3,4\n";
    let error = rows("f", text, 1, &options(&[])).unwrap_err();
    assert_eq!((error.line(), error.message().contains("header of line 1")), (3, true));
}

#[test]
fn targets_go_on_after_a_bad_word() {
    let text = format!("0001\n00x2\n{}\n]\n0003 [", "9".repeat(900));
    let mut targets = Targets::new("f", Cursor::new(text), &Lock::default()).unwrap();
    let found = std::iter::from_fn(|| targets.next_or_bad().unwrap());
    let found: Vec<_> = found.map(|code| code.map(Code::index).map_err(|e| e.line())).collect();
    assert_eq!(found, [Ok(1), Err(2), Err(3), Err(4), Ok(3), Err(5)]);
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_line_that_is_cut_short_costs_only_itself(
        cuts in prop::collection::vec(any::<Option<Index>>(), 1..12),
        end in select(&["\n", "\r\n"]),
        step in prop_oneof![1..9usize, Just(usize::MAX)],
    ) {
        let (mut text, mut due) = (String::new(), Vec::new());
        for (at, cut) in cuts.iter().enumerate() {
            let line = format!(r#"{{"x": [{{"y": "}}\"\\"}}, 2], "z": {{}}, "target": {at}}}"#);
            let len = cut.map_or(line.len(), |cut| 1 + cut.index(line.len() - 1));
            text += &[&line[..len], end].concat();
            due.push(if cut.is_some() { Err(at as u64 + 1) } else { Ok(at as u32) });
        }
        prop_assert_eq!(outcomes("f.jsonl", &text, step), due);
    }

    /// A trickle never has enough text at hand for the fast path, past the head that is read first.
    #[test]
    fn short_rows_are_split_as_any_are(body in "([a ;'\t]{0,9},|[0-9],|\"a,\n\",|\n|\r\n|x{70}){0,60}") {
        let text = format!("id,target,x\n{},0\n{body}\n{}", "y".repeat(1 << 16), ",1\n".repeat(30));
        let read = |step| rows("f", &text, step, &options(&["id", "x"])).unwrap();
        prop_assert_eq!(read(usize::MAX), read(61));
    }
}
