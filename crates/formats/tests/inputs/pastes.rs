//! Whole pasted files are read right or refused.

use ninja_safe_formats::Purpose;

use super::*;

fn outcome(name: &str, text: &str) -> String {
    let (cases, error) = read(name, text, &Options::new(Purpose::Cases));
    let cases = cases.iter().map(|(_, safe, target)| {
        format!("{}>{}", safe.blocked_count(), safe.lock().spell(target.unwrap()))
    });
    let error = error.map(|error| format!("line {}, {}", error.line(), error.message()));
    cases.chain(error).collect::<Vec<_>>().join(" ")
}

/// Each sample's name, what is expected of it, and its text.
pub(super) fn samples() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("pastes.txt").split("=== ").skip(1).map(|sample| {
        let (head, text) = sample.split_once('\n').unwrap();
        let (name, expected) = head.trim_end().split_once(": ").unwrap();
        (name, expected, text)
    })
}

#[test]
fn whole_files() {
    let mut wrong = Vec::new();
    for (name, expected, text) in samples() {
        // Without its name, as from a pipe, a file may be refused but must not be misread.
        for (given, line_end) in [(name, "\n"), (name, "\r\n"), ("stdin", "\n")] {
            let found = outcome(given, &text.replace('\n', line_end));
            let is_right = match expected.split_once(", ") {
                Some((line, cause)) => {
                    found.starts_with(&format!("{line},")) && found.contains(cause)
                }
                None => found == expected,
            };
            if !is_right && (given == name || !found.starts_with("line")) {
                wrong.push(format!("{name} as {given}: {found}, not {expected}"));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_refusal_says_what_was_understood_and_what_would_work() {
    assert_eq!(
        outcome("a", "['0001'] '0002'\n['0003']\nfor(x, '0004', y)\n"),
        "line 3, found \"0004\", which is in no list and is no list's target. Understood so far: \
         1 case, on line 1, and a list on line 2. Write each case as deadends = [\"0003\"], \
         target = \"0002\""
    );
}

#[test]
fn endless_cases_come_as_they_are_read() {
    let source = Endless(b"[\"0001\",\"0002\",\"0003\"]\n\"0004\"\n", 0);
    let reader = Reader::new("a", source, &Options::new(Purpose::Cases)).unwrap();
    let last = reader.map(Result::unwrap).nth(150_000).unwrap().parse().unwrap();
    assert_eq!((last.name.as_str(), last.line), ("a-150001", 300_001));
}
