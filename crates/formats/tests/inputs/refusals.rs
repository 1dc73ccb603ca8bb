//! Input that must be refused, each with its cause and before any wrong case.

use std::io::repeat;

use ninja_safe_formats::{Purpose, Remedy};

use super::*;

/// Each sample has a name, its text, the cases before the error, its line and part of its message
/// or remedy.
fn assert_refused(purpose: Purpose, samples: &[(&str, &str, usize, u64, &str)]) {
    let wrong = samples.iter().filter_map(|&(name, text, before, line, cause)| {
        let (cases, error) = read(name, text, &Options::new(purpose));
        let right = error.as_ref().is_some_and(|error| {
            let told = format!("{} {:?}", error.message(), error.remedy());
            error.line() == line && told.contains(cause) && !told.contains("--")
        });
        (!right || cases.len() != before)
            .then(|| format!("{text:?}: {} then {error:?}", cases.len()))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn bad_cases() {
    assert_refused(
        Purpose::Cases,
        &[
            ("a", " \n", 0, 1, "empty"),
            ("a", "target,blocked,note\n0002, \"0001, 0009\",\n", 0, 2, "no space before"),
            ("a", "deadends = ['0001']\nsrc = '0003'\ndst = '0202'\n", 0, 2, "SetStart"),
            ("a", "Sperren: ['0001']\nBeginn bei '0000'.\nZiel ist 1212\n", 0, 1, "no target"),
            (
                "a",
                "deadends = null\ntarget = '0202'\ndeadends = []\ntarget = '0009'\n",
                0,
                2,
                "no list",
            ),
            ("a", "deadends = '0001 0002'.split()\ntarget = '0202'\n", 0, 2, "no list"),
            ("a", "deadends = read_codes()\ntarget = '0202'\n", 0, 2, "no list"),
            ("a", "deadends = ['0001'] + ['0002']\ntarget = '0202'\n", 0, 1, "changes"),
            ("a", "f(arrayOf('0001'), '0002')\nf(arrayOf('888'), '0002')\n", 0, 2, "888"),
            ("a", "{'blocked': [], 'target': '0009', 'start': 5}", 0, 1, "SetStart"),
            ("a", "{'blocked': [], 'target': '0009', 'lock': [16, 16, 16, 16]}", 0, 1, "SetLock"),
            ("a", "blocked,target\n#N/A,0202\n", 0, 2, "#N/A"),
            ("a", "hello there\n", 0, 1, "ReadAsCodes"),
            ("a", "0001 0002\n", 0, 1, "ReadAsCodes"),
            ("a", "1\0\n\0", 0, 1, "binary"),
            ("a", "PK\x03\x04\x14", 0, 0, "ZIP"),
            ("a", "blocked,target\n0001,0002\n0001,00\x0002\n", 1, 3, "00\\0"),
            ("a", "2\n0\n1111\n1\n12x4\n0001\n", 1, 5, "\"12x4\""),
            ("a", "1\n2\n0001 002\n0003\n", 0, 3, "SetLock"),
            ("a", "1\n1\n\x1b[2J\n0003\n", 0, 3, "\\u{1b}"),
            ("a", "2\n1\n0001\n0002\n", 1, 5, "case 2 of 2"),
            ("a", "1\n1\n0001\n0002\n9999\n", 1, 5, "the end of the input"),
            ("a", "1\n18446744073709551616\n0001\n", 0, 2, "at most"),
            ("a", "1\n01\n0001\n0002\n", 0, 2, "count"),
            ("a", "1\n0 0 0 0\n0 0 0 12\n0\n", 0, 3, "from 0 to 9"),
            ("a", "1\n0 0 0 0 0\n0 0 0 1 2\n0\n", 0, 2, "SetLock"),
            (
                "a",
                "{\"blocked\":[],\"target\":\"0001\"}\n{\"blocked\":[\n\"0001\",\"0002\",\"0003\",\n\"004\"],\"target\":1}",
                1,
                4,
                "\"004\"",
            ),
            (
                "a",
                "{\"blocked\":[],\"target\":1\n{\"blocked\":[],\"target\":2}\n",
                0,
                2,
                "valid JSON",
            ),
            ("a", "[{\"blocked\":[],\"target\":1},\n", 1, 2, "end of the array"),
            ("a", "{\"blocked\":[null],\"target\":1}", 0, 1, "null"),
            ("a", "{\"blocked\":[\"\"],\"target\":1}", 0, 1, "code"),
            ("a", "{\"blocked\":[],\"set\":\"s\",\"target\":1}", 0, 1, "both"),
            ("a", "{\"blocked\":[],\"target\":1,\"Target\":2}", 0, 1, "\"Target\""),
            ("a", "{\"blocked\":[],\"result\":6}", 0, 1, "result"),
            ("a", "{\"blocked\":[],\"target\":\"202\"}", 0, 1, "SetLock"),
            ("a", "{\"lock\":\"16^4\",\"blocked\":[],\"target\":202}", 0, 1, "16^4"),
            ("a", "target,blocked\n1,0002,0003\n", 0, 2, "quotes"),
            ("a", "target,blocked\n1,\"102,103\"\n", 0, 2, "\"102\""),
            ("a", "target,blocked\n1\n", 0, 2, "neither"),
            ("a", "blocked,target,name\n,1,a\n,2,\"b\n,3,c\n", 1, 3, "never closed"),
            ("a", "blocked,deadends,target\n", 0, 1, "\"deadends\""),
            ("a", "deadends = [\"0001\", ...], target = \"0002\"", 0, 1, "..."),
            ("a", "deadends = [\"O001\"], target = \"0002\"", 0, 1, "O001"),
            ("a", "deadends = [1, 2], target = \"0002\"", 0, 1, "SetLock"),
            ("a", "deadends = [], target = \"0002.5\"", 0, 1, "0002.5"),
            ("a", "deadends = [\"0001\"]\nOutput: 1\nExplanation: \"0009\"\n", 0, 1, "no target"),
            ("a", "deadends = \"0001\", target = \"0002\"", 0, 1, "no list"),
            ("a", "start = \"1111\", deadends = [], target = \"0002\"", 0, 1, "SetStart"),
            ("a", "{lock: '8^4', deadends: [], target: '0002'}", 0, 1, "SetLock"),
            ("a", "\"0002\"\n[\"0001\"]\n\"0003\"\n[]\n", 0, 1, "no list"),
            ("a", "[\"0001\"] from \"0002\" to \"0003\"\n", 0, 1, "0003"),
            ("a", "[\"0001\",\n\"0002\"", 0, 2, "end of the list"),
        ],
    );
}

#[test]
fn wrong_counts_are_named_before_their_case_is_answered() {
    assert_refused(
        Purpose::Cases,
        &[
            ("a", "2\n2\n0001 0002 0003\n0004\n0\n0005\n", 0, 2, "wrong count"),
            ("a", "2\n2\n0001 0002 0003\n1234\n1\n0005\n0006\n", 0, 2, "wrong count"),
            ("a", "2\n4\n0001 0002 0003\n0004\n0\n0005\n", 0, 2, "wrong count"),
            ("a", "2\n0\n0001\n9\n0001 0002 0003\n0004\n", 1, 4, "wrong count"),
            ("a", "2\n0\n0201\n0202\n1\n8888\n0009\n", 0, 2, "wrong count"),
            ("a", "1\n1\n0001 0002\n1234\n", 0, 2, "wrong count"),
            ("a", "1\n0\n0001 0002\n1234\n", 0, 2, "wrong count"),
            ("a", "1\n2\n0001\n0002\n0003\n0004\n", 0, 2, "wrong count"),
            ("a", "2\n2\n0001\n0002\n1\n0003\n0004\n", 0, 5, "count of 2"),
            ("a", "1\n0 0 0 0\n1 1 1 1\n1\n0 0 0 1\n0 0 0 2\n", 0, 4, "wrong count"),
            ("a", "1\n0 0 0 0\n1 1 1 1\n2\n0 0 0 1\n", 0, 4, "wrong count"),
            ("a", "2\n0 0 0 0\n1 1 1 1\n2\n0 0 0 1\n\n0 0 0 0\n1 1 1 1\n0\n", 0, 4, "wrong count"),
        ],
    );
}

#[test]
fn bad_safes() {
    assert_refused(
        Purpose::Blockages,
        &[
            ("a.txt", "0013\n47\n", 0, 2, "SetLock"),
            ("a.txt", "4700\n1000\n13\n", 0, 3, "SetLock"),
            ("a.txt", "[13, 4700]", 0, 1, "SetLock"),
            ("a.csv", "0013,47\n", 0, 1, "SetLock"),
            ("a.txt", "Dead ends: 0201 0102\nTarget: 0202\n", 0, 1, "Dead"),
            ("a.txt", "0201 0102 are bad\nblocked\n8888\n", 0, 1, "are"),
            ("a.csv", "blocked,Remarks\n0201,stiff\n", 0, 1, "header"),
            ("a.csv", "result\n6\n", 0, 2, "SetLock"),
            ("a.txt", "0013 [4700]", 0, 1, "no list"),
        ],
    );
}

#[test]
fn one_wheel_needs_its_format_named() {
    let mut options = Options::new(Purpose::Safes);
    options.lock = Some("10".parse().unwrap());
    assert_eq!(read("a", "1\n1\n1\n2\n", &options).1.unwrap().remedy(), Some(Remedy::SetFormat));
}

#[test]
fn endless_input_is_refused() {
    for (start, unit) in [
        ("", "a"),
        ("", "7"),
        ("", " "),
        ("", "["),
        ("#", "x"),
        ("1\n1\n", "0"),
        ("{\"name\":\"", "a"),
        ("{\"a\":", "["),
        ("{\"a\":", "{\"a\":"),
        ("{\"blocked\":[", "\"0001\","),
        ("blocked,target\n", ","),
        ("blocked,target\n\"", "0"),
        ("deadends = ", "word "),
    ] {
        let source = Cursor::new(start).chain(Endless(unit.as_bytes(), 0));
        let (cases, error) = read_from("a", source, &Options::new(Purpose::Safes));
        assert!(cases.is_empty() && error.unwrap().to_string().len() < 400, "{start}{unit}");
    }
    assert!(read_from("a", repeat(0), &Options::new(Purpose::Safes)).1.is_some());
}

#[test]
fn a_maze_is_never_read_as_comments() {
    let read = |text| read("a", text, &Options::new(Purpose::Blockages));
    for maze in ["####\n#..#\n####\n", "##\n##", "#S..E#", "# Level 1\n###\n#~#\n###\n"] {
        let (cases, error) = read(maze);
        let is_refused = error.is_some_and(|error| error.message().contains("maze"));
        assert!(is_refused || cases[0].1.blocked_count() > 0, "{maze}");
        let targets = ninja_safe_formats::Targets::new("a", maze.as_bytes(), &Default::default());
        assert!(targets.is_err(), "{maze}");
    }
    for notes in ["#", "########", "# none\n# yet\n", "######\n#    #\n# no #\n#    #\n######"] {
        assert_eq!(read(notes).0[0].1.blocked_count(), 0, "{notes}");
    }
}
