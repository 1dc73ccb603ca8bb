//! Patterns, blocked turns and locks that are not plain.

use ninja_safe_core::Lock;
use ninja_safe_formats::{CaseWriter, Format, Purpose, Targets, parse_blockages, parse_codes};

use super::*;

#[test]
fn every_layout_of_a_list_takes_patterns_and_turns() {
    let due = Safe::parse(&Lock::default(), ["1234", "5678", "9??1", "0000/0001"]).unwrap();
    for (name, text) in [
        ("f", "1234 5678 9??1 0001/0000"),
        ("f", "1234\n9??1\n5678\n0001/0000\n"),
        ("f", "9??1，1234，5678，0-0-0-1/0-0-0-0 # links/nodes?"),
        ("f", "Failed on Monday\nblocked\n0000/0001\n9-?-?-1\n1234\n5678\n"),
        ("f", "Blocked: 9??1, 1234, 5678, 0000/0001"),
        ("f.json", "[\n \"9??1\",\n 1234,\n \"5678\",\n \"0000/0001\"\n]\n"),
        ("f.csv", "1234\n5678\n9??1\n0000/0001\n"),
        ("f.csv", "name,blocked\nx,\"['1234', '9??1', '0000/0001', '5678']\"\n"),
        ("f", r#"{"blocked": ["1234", "9??1", "0000/0001", "5678"]}"#),
        ("f", r#"{"blocked": [1234, "9??1", "0000\/0001", "5678"]}"#),
        ("f", r#"{"blocked": "1234 9??1 0000/0001 5678"}"#),
    ] {
        let (cases, error) = read(name, text, &Options::new(Purpose::Safes));
        assert!(error.is_none(), "{text}: {error:?}");
        assert!(cases.iter().map(|case| &case.1).eq([&due]), "{text}");
    }
}

#[test]
fn other_formats_name_one_that_works() {
    for blockage in ["1??3", "0000/0001"] {
        for text in [
            "1\n2\n0005 @\n0002\n",
            "1\n1\n@\n0002\n",
            "2\n@ 0005\n0002\n",
            "1\n0 0 0 0\n0 0 0 2\n1\n@\n",
            "deadends = [\"0005\", \"@\"], target = \"0002\"",
            "deadends = [\"@\", \"0005\"], target = \"0002\"",
            "[\"@\"]\n\"0002\"\n",
            "[\"0005\"]\n\"0002\"\n[\"@\"]\n\"0002\"\n",
            "deadends = [0005, @], target = 0002",
        ] {
            let text = text.replace('@', blockage);
            let (cases, error) = read("f", &text, &Options::new(Purpose::Cases));
            let message = error.map(|error| error.to_string()).unwrap_or_default();
            assert!(cases.is_empty() && message.contains("jsonl or csv"), "{text}: {message}");
        }
    }
}

#[test]
fn a_target_is_only_a_code() {
    let lock = Lock::default();
    assert_eq!(parse_blockages("1??3, 0000/0001", &lock).unwrap().len(), 2);
    let streamed = Targets::new("f", &b"1??3\n"[..], &lock).unwrap().next().unwrap();
    let row = read("f", r#"{"blocked": [], "target": "1??3"}"#, &Options::new(Purpose::Cases));
    for error in [parse_codes("1??3", &lock).err(), streamed.err()] {
        assert!(
            error
                .unwrap()
                .message()
                .contains("a pattern can only be a blockage, a start or a target")
        );
    }
    assert!(row.1.unwrap().message().contains("only one"));
}

#[test]
fn a_wrong_blockage_is_refused_on_its_own_line() {
    for wrong in ["0000/0002", "000?/0001", "0000/", "???", "0001/0002/0003"] {
        let items = format!("\"0001/0002\",\n\"0002/0003\",\n\"{wrong}\",\n\"0004\",\n\"0005\"");
        for text in [format!("{{\"blocked\": [{items}]}}"), items] {
            let error = read("f", &text, &Options::new(Purpose::Safes)).1.expect(&text);
            assert!(error.line() == 3 && error.message().contains(wrong), "{error}");
        }
    }
}

#[test]
fn each_row_keeps_its_own_rules() {
    let locks: Vec<_> = (0..40).map(|n| format!("{}s^2:A-B,{}B", 5 + n / 2, 2 + n % 2)).collect();
    let order = || (0..1000).map(|row| &locks[row * row / 7 % (2 + row / 26)]);
    let rows: String = order().map(|lock| format!("\"{lock}\",\n")).collect();
    let (cases, _) = read("f", format!("lock,blocked\n{rows}"), &Options::new(Purpose::Safes));
    assert!(cases.iter().map(|case| case.1.lock().to_string()).eq(order().cloned()));
}

#[test]
fn a_format_writes_a_safe_whole_or_not_at_all() {
    for (lock, blocked) in
        [("10s^4", "0001"), ("10^4:one-way", "0001"), ("10^4", "0001/0002"), ("10^6", "1????2")]
    {
        let safe = Safe::parse(&lock.parse().unwrap(), [blocked]).unwrap();
        for &format in Format::ALL {
            let (Some(writer), mut text) = (CaseWriter::new(format), Vec::new()) else { continue };
            match writer.case("x", &safe, Code::ZERO, &mut text) {
                Ok(()) => {
                    let text = String::from_utf8(text).unwrap();
                    assert!(text.contains(lock) && text.contains(blocked), "{text}");
                }
                Err(error) => {
                    assert!(text.is_empty() && !format.records_lock());
                    assert!(error.to_string().ends_with("jsonl and csv can"));
                }
            }
        }
    }
}
