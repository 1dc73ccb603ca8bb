//! Files as people save, type and paste them.

use ninja_safe_core::Lock;
use ninja_safe_formats::{Purpose, Targets};

use super::*;

/// Each case as `BLOCKED BLOCKED>TARGET`, joined by `|`.
fn summary(name: &str, text: impl AsRef<[u8]>, purpose: Purpose) -> String {
    let (cases, error) = read(name, text, &Options::new(purpose));
    let cases = cases.iter().map(|(_, safe, target)| {
        let blocked: Vec<_> = safe.blocked().map(|code| safe.lock().spell(code)).collect();
        let target = target.map(|target| format!(">{}", safe.lock().spell(target)));
        blocked.join(" ") + &target.unwrap_or_default()
    });
    cases.chain(error.map(|error| error.to_string())).collect::<Vec<_>>().join("|")
}

/// The text as various programs would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = || "\u{feff}".encode_utf16().chain(crlf.encode_utf16());
    vec![
        text.into(),
        text.trim_end().into(),
        format!("\u{feff}{crlf}").into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{text}\n \n").into(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

fn assert_all(samples: &[(&str, &str)], purpose: Purpose, expected: &str) {
    let mut wrong = Vec::new();
    for (name, text) in samples {
        let mut found =
            savings(text).into_iter().map(|saved| summary(name, saved, purpose)).enumerate();
        wrong.extend(
            found.find(|(_, found)| found != expected).map(|found| format!("{text:?}: {found:?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn two_cases_in_every_spelling() {
    let samples = [
        ("a.txt", "2\n2\n0013 4700\n0035\n0\n\n9001\n"),
        ("a.txt", "2 2 4700\t0013 0035 0 9001\n"),
        ("a.txt", "2\n3\n0013\n4700\n0013\n0035\n0\n9001\n"),
        ("a.txt", "2\n2\n0013\u{a0}4700 0035\n0\n9001\n"),
        ("a.csv", "2\n2\n 0013   4700 \n0035\n0\n9001\n"),
        ("a.in", "2\n0 0 0 0\n0 0 3 5\n2\n0 0 1 3\n4 7 0 0\n\n0 0 0 0\n9 0 0 1\n0\n"),
        ("a.in", "2 0 0 0 0  0 0 3 5 2 0 0 1 3 4 7 0 0\n0 0 0 0 9 0 0 1 0\n"),
        (
            "a.jsonl",
            "{\"blocked\":[13,4700.0],\"target\":35,\"x\":{\"y\":\"}\\\"\"}}\n{\" DeadEnds\":[],\"result\":\"9001\",\"set\":null}\n",
        ),
        (
            "a.json",
            "[\n{\n\"blockages\": \"0013, 4700\",\n\"target\": \"003\\u0035\"\n},\n{\"lock\":[10,10,10,10],\"blocked\":[],\"target\":9001}\n]\n",
        ),
        ("a.csv", "Target,Blocked,Note\n35,\"['0013', '4700']\",\"two\nlines\"\n,,\n9001,,\n"),
        (
            "a.csv",
            "sep=;\nMy \"safes;\n\n#;blocked ;target;\n1;0013,4700;=\"0035\";\n#;blocked ;target;\n2;[];'9001;\n",
        ),
        ("a.csv", "\"blocked\",target\n0013 4700,35\n\u{feff}\"Blocked\",Target\n,\u{200b}9001\n"),
        ("a.csv", "id,\"Long\nnote\",blocked,target,x\n1,2,0013 4700,35,\n2,3,,9001,\n"),
        ("a.csv", "blocked,\"A,\n\"\"long\"\"\nnote\",target\n0013 4700,,35\n,,9001\n"),
        ("a.csv", "\"My safes\n\"blocked\",\"name\",\"target\"\n0013 4700,a,35\n,b,9001\n"),
        ("a.csv", "from,to,blocked,target\nstart,target,0013 4700,35\nlock,set,,9001\n"),
        ("a.csv", "Columns, blocked, target\ntarget,blocked\n35.0,0013 4700\n9001,\n"),
        (
            "a.csv",
            "\"set\",\"start\",\"lock\",\"blocked\",\"target\"\nNA,NA,NA,\"0013 4700\",35\nNA,NA,NA,NA,9001\n",
        ),
        (
            "a.txt",
            "{\"a\\\"\":1,\"blocked\":[13,4700],\"target\":35}\n{\"blocked\":[],\"target\":9001}\n",
        ),
        ("a.tsv", "\tdeadends\tresult\n0\t0013 4700\t0035\n1\t\t9001\n"),
        ("a.txt", "[\"0013\",\"4700\"]\n\"0035\"\n[]\n\"9001\"\n"),
        ("a.txt", "[0013, 4700] 0035\n5\n[] 9001\n2\n"),
        (
            "a.txt",
            "deadends =\n[\"0013\",\"4700\"]\ntarget =\n\"0035\"\nOutput\n8\nExpected\n8\n[]\n\"9001\"\n",
        ),
        (
            "a.txt",
            "The wheels (4 of them) start at '0000' [1].\nInput: deadends = [\"0013\",\"4700\"], target = \"0035\"\nOutput: 8\nExplanation: target = \"0035\" is reached by [\"0000\", \"0001\"].\n[\"0000\", \"0001\"] is its start.\nInput: deadends = [], target = \"9001\"\n1 <= deadends.length <= 500\ntarget and deadends[i] consist of digits.\n",
        ),
        (
            "a.txt",
            "输入：deadends = [“0013”，“4700”]，target = “0035”\n输出：8\n解释：\"0000\" -> \"0001\"\n输入: deadends = [], target = \"9001\"\n",
        ),
        ("a.txt", "Тупики ['0013', '4700'], цель '0035'.\nТупики [], цель: 9001\n"),
        (
            "a.md",
            "**Input:** deadends = \\[\"0013\",\"4700\"\\], target = \"0035\"\n**target:** `9001`, **deadends:** `[]`\n",
        ),
        (
            "a.py",
            "target: str = '0035'\ndeadends: List[str] = [  # jams\n  '0013',  # first\n  '4700',\n]\ntarget = '9001'\ndeadends = set()\n",
        ),
        (
            "a.py",
            "assert solve((\"0013\", \"4700\"), \"0035\") == 8\nassert solve([], \"9001\") == 2\n",
        ),
        (
            "A.java",
            "String[] deadends = new String[]{\"0013\", \"4700\"};\nString target = \"0035\";\nString deadends[] = new String[0]; String target = \"9001\";\n",
        ),
        (
            "A.java",
            "var deadends = List.of(\"0013\", \"4700\");\nvar target = \"0035\";\ndeadends = new String[]{};\ntarget = \"9001\";\n",
        ),
        (
            "a.cpp",
            "vector<string> deadends{\"0013\"s, \"4700\"s};\nstring target = \"0035\";\nvector<string> deadends = {};\nstring target = \"9001\";\n",
        ),
        (
            "a.c",
            "char *dead[2] = {\"0013\", \"4700\"};\nchar *goal = \"0035\";\nchar *dead[] = {};\nchar *goal = \"9001\";\n",
        ),
        ("a.txt", "{\"0013\", \"4700\"}, \"0035\"\n{}, \"9001\"\n"),
        (
            "a.go",
            "deadends := []string{\"0013\", \"4700\"}\ntarget := \"0035\"\ndeadends = []string{}\ntarget = \"9001\"\n",
        ),
        (
            "a.rs",
            "let deadends: [String; 2] = [String::from(\"0013\"), \"4700\".to_string()];\nlet target = String::from(\"0035\");\nlet deadends = vec![];\nlet target: &str = \"9001\";\n",
        ),
        (
            "a.js",
            "{deadends: ['0013', `4700`], target: '0035'}\n{'blocked': [], 'target': '9001', 'start': '0000'}\n",
        ),
        (
            "a.py",
            "def f(deadends: List[str], target: str):\n  seen = {'0000'}\n  q = deque([('0000', 0)])\n  if '0000' in dead: return -1\nprint(f(['0013', '4700'], '0035'))\nprint(f([], '9001'))\n",
        ),
        (
            "a.py",
            "# deadends = ['8888']\n# target = '0009'\ndeadends, target = ['0013', '4700'], '0035'\ndeadends2 = []  # 2019 contest\ntarget2 = '9001'\n",
        ),
        ("a.py", "deadends = ['0013', '4700']\ntarget = '0035'\nprint(s.openLock([], '9001'))\n"),
        (
            "a.kt",
            "openLock(arrayOf(\"0013\", \"4700\"), \"0035\")\nopenLock(arrayOf(), \"9001\")\n",
        ),
        (
            "A.java",
            "openLock(new String[]{\"0013\", \"4700\"}, \"0035\");\nopenLock(new String[0], \"9001\");\n",
        ),
        ("a.rb", "p open_lock(%w(0013 4700), \"0035\")\np open_lock([], \"9001\")\n"),
        ("a.go", "{[]string{\"0013\", \"4700\"}, \"0035\", 8},\n{nil, \"9001\", 2},\n"),
        (
            "a.cs",
            "var deadends = new List<string>()\n{\n \"0013\", /* x */ \"4700\"\n};  // 2 codes\nvar target = \"0035\";\nvar deadends = new List<string>();\nstring target{\"9001\"};\n",
        ),
        (
            "a.c",
            "char deadends[2][5] = {\"0013\", \"4700\"};\nchar *target = \"0035\";\ndeadends := [0]string{}\ntarget := \"9001\"\n",
        ),
        (
            "a.js",
            "// See https://example.com/752\n// Input: deadends = [\"0013\",\"4700\"], target = \"0035\"\n// 解释: 到达 target = \"0035\" 需要8步\n// Input: deadends = [], target = \"9001\"\nconst seen = new Set([\"0000\"]);\n",
        ),
        (
            "a.txt",
            "死亡数字：['0013','4700']，目标：'0035'\n解释：'0000' -> '1000'\njams = []\nq.offer('0000')\nopen(jams, '9001')\n",
        ),
        (
            "a.jsonl",
            "# two cases\n{\"blocked\":[13,4700],\"target\":35}\n// one more\n{\"blocked\":[],\"target\":9001}\n",
        ),
        (
            "a.csv",
            "Name,Lock\nBob,front door\n\nblocked,target\n\"c(\"\"0013\"\", \"\"4700\"\")\",35\nset(),9001\n",
        ),
    ];
    assert_all(&samples, Purpose::Cases, "0013 4700>0035|>9001");
}

#[test]
fn one_safe_in_every_spelling() {
    let samples = [
        ("a.txt", "4700 0013 1000\n"),
        ("a.txt", "4700\n1000\n0013\n"),
        ("a.txt", "# jams [old: 0001]\n0013, 1000,\n'4700' # more\n"),
        ("a.txt", "Blocked: 0013 1000 4700\n"),
        ("a.txt", "(\"0013\", \"1000\", \"4700\",)\n"),
        ("a.txt", "deadends = {\"0013\", \"1000\", \"4700\"}\n"),
        ("a.txt", "1\n3\n0013 1000 4700\n5555\n"),
        ("a.json", "[13, 1000, 4700]\n"),
        ("a.csv", "sep=,\nblocked\n13\n1000\n4700\n"),
        ("a.CSV", "13\n1000\n4700\n"),
        ("a.csv", "Jammed in 2024,\n,\n\"Deadends\",\n\"13\",\n1000,\n,\n4700.0,\n"),
        ("a.csv", "name,blocked\nZoë,0013 1000 4700\n"),
    ];
    assert_all(&samples, Purpose::Blockages, "0013 1000 4700");
    assert_all(
        &[("a", "\n"), ("a", "# none\n"), ("a", "[]\n"), ("a", "blocked\n")],
        Purpose::Blockages,
        "",
    );
}

#[test]
fn one_case_needs_no_count_of_cases() {
    let samples = [
        ("a", "2\n0013 4700\n0035\n"),
        ("a", "2\n4700\n0013\n0035\n"),
        ("a", "2 4700 0013 0035\n"),
    ];
    assert_all(&samples, Purpose::Cases, "0013 4700>0035");
    assert_all(&[("a", "0\n9001\n"), ("a", "1\n0\n9001\n")], Purpose::Cases, ">9001");
    for listed in [1000, 20_000, 500_000] {
        let text = format!("{listed}\n{}\n2222\n", "1111 ".repeat(listed));
        assert_eq!(summary("a", text, Purpose::Cases), "1111>2222");
    }
}

#[test]
fn a_thousand_cases_of_a_thousand_codes_are_not_codes() {
    let case = format!("1000\n{}\n2222\n", "1111 ".repeat(1000));
    let (cases, error) =
        read("a", format!("1000\n{}", case.repeat(1000)), &Options::new(Purpose::Safes));
    assert!(cases.len() == 1000 && error.is_none());
}

#[test]
fn words_are_not_taken_for_codes_on_a_lock_with_letters() {
    let mut options = Options::new(Purpose::Cases);
    let lock: Lock = "36^4".parse().unwrap();
    options.lock = Some(lock.clone());
    let (cases, error) = read("a.c", "[]\nchar* t = \"zzzy\";\n[abcd]\nwxyz\n", &options);
    let targets: Vec<_> = cases.iter().map(|case| lock.spell(case.2.unwrap())).collect();
    assert!(targets == ["zzzy", "wxyz"] && error.is_none(), "{targets:?} {error:?}");
}

#[test]
fn unnamed_safes_take_their_file_s_stem() {
    let names = |name, text: &str| -> Vec<String> {
        read(name, text, &Options::new(Purpose::Safes)).0.into_iter().map(|case| case.0).collect()
    };
    assert_eq!(names("sets/wall.v2.txt", "0001 0002"), ["wall.v2"]);
    assert_eq!(names("wall.json", "[\"0001\"]"), ["wall"]);
    assert_eq!(names("two.txt", "[\"0001\"] \"0002\" [] \"0002\""), ["two-1", "two-2"]);
    assert_eq!(names("t.csv", "name,blocked\n,0001\nown,\n"), ["t-1", "own"]);
}

#[test]
fn a_target_is_read_before_any_more_arrives() {
    struct OneLine(&'static [u8]);
    impl Read for OneLine {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            assert!(!self.0.is_empty(), "this read would wait for ever");
            self.0.read(buffer)
        }
    }
    for (lock, line, index) in
        [("10", "5\n", 5), ("10^4", "0202\r\n", 202), ("10^4", "0202 # x\n# y\n", 202)]
    {
        let lock: Lock = lock.parse().unwrap();
        let mut targets = Targets::new("stdin", OneLine(line.as_bytes()), &lock).unwrap();
        assert_eq!(targets.next().unwrap().unwrap().index(), index);
        assert!(targets.is_drained());
    }
}
