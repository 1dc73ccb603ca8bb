//! Pastes made of known cases and noise give exactly those cases, or are refused.

use ninja_safe_core::Lock;
use ninja_safe_formats::Purpose;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::properties::config;
use super::*;

/// Ways to write a case, with `§` for the list's items and `¤` for the target.
const FORMS: &[&str] = &[
    "[§]\n¤",
    "Input: deadends = [§], target = ¤\nOutput: 6",
    "输入：deadends = [§]，target = ¤\n解释：\"0000\" -> \"1000\"，不经过 \"0102\"。",
    "deadends = [§]\ntarget = ¤\nprint(openLock(deadends, target))",
    "target: str = ¤\ndeadends: List[str] = [\n§\n]",
    "assert Solution().openLock([§], ¤) == 6",
    "String[] deadends = new String[]{§};\nString target = ¤;",
    "\t{\"Row1\", []string{§}, ¤, 6},",
    "{deadends: [§], target: ¤, want: 6},",
    "assert_eq!(open_lock(vec![§], ¤.to_string()), 6);",
    "row(arrayOf(§), ¤, 6),",
];

/// Text that holds no case and changes none.
const NOISE: &[&str] = &[
    "",
    "# deadends = [\"4321\"]\n# target = \"1234\"",
    "/* openLock([\"4321\"], \"1234\")\n   target = \"0005\" */",
    "// start = \"1111\"",
    "found = []",
    "seen = {\"0000\"}",
    "todo, depth = deque([(\"0000\", 0)]), -1",
    "far = {\"0000\": 0}; far[target] = 0",
    "start = \"0000\"",
    "if \"0000\" in deadends:\n    near = []",
    "if (code == target) { return 1000; }",
    "def openLock(self, deadends: List[str], target: str) -> int:",
    "It's been within [1, 500] since 2019 (see [752]).",
    "println!(\"{} of {}\", 1, 2);",
];

/// Text that means more than a list and a target can say.
const HAZARDS: &[&str] = &[
    "start = \"1111\"",
    "start2 = '0010'",
    "check(\"4321\")",
    "\"4321\"",
    "target = \"4321\"",
    "samples = [\"4321\", \"1234\"]",
    "openLock([\"4321\", \"12O4\"], \"1234\")",
    "openLock([\"4321\"], \"123\")",
    "openLock([\"4321\"] + more, \"1234\")",
];

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn right_or_refused(
        parts in prop::collection::vec(
            (select(FORMS), select(NOISE), prop::collection::vec(0..10_000u32, 0..5), select(&["\"", "'", "&quot;"][..])),
            1..5,
        ),
        first_target in 1..4000u32,
        hazard in prop::option::weighted(0.4, (any::<Index>(), select(HAZARDS))),
        step in prop_oneof![1..9usize, Just(usize::MAX)],
    ) {
        let (lock, mut lines, mut expected) = (Lock::default(), vec!["x = f(y)".to_string()], Vec::new());
        for (target, (form, noise, blocked, quote)) in (first_target..).zip(parts) {
            let quoted = |index| format!("{quote}{}{quote}", lock.spell(Code::from_index(index)));
            let items: Vec<_> = blocked.iter().copied().map(quoted).collect();
            lines.extend([form.replace('§', &items.join(", ")).replace('¤', &quoted(target)), noise.into()]);
            let safe = Safe::new(&lock, Code::ZERO, blocked.into_iter().map(Code::from_index));
            expected.push((safe.unwrap(), Some(Code::from_index(target))));
        }
        if let Some((at, hazard)) = hazard {
            lines.insert(1 + at.index(lines.len()), hazard.into());
        }
        let text = lines.join("\n");
        let source = Trickle(Cursor::new(text.clone()), step);
        let (cases, error) = read_from("a.txt", source, &Options::new(Purpose::Cases));
        let cases: Vec<_> = cases.into_iter().map(|(_, safe, target)| (safe, target)).collect();
        if hazard.is_some() {
            prop_assert!(error.is_some() && cases.is_empty(), "{}", text);
        } else {
            prop_assert!(error.is_none() && cases == expected, "{}\n{:?}", text, error);
        }
    }

    #[test]
    fn edited_files_read_alike_whole_and_trickled(
        sample in select(super::pastes::samples().collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<Index>(), 0..9usize, "[]0-9a\\[{}(),;:=#/*<>&`\"'\\\\ \n.输-]{0,3}"), 1..6),
        step in 1..99usize,
    ) {
        let (name, mut text) = (sample.0, sample.2.as_bytes().to_vec());
        for (at, removed, added) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), added.bytes());
        }
        let outcome = |step| {
            let source = Trickle(Cursor::new(text.clone()), step);
            let (cases, error) = read_from(name, source, &Options::new(Purpose::Cases));
            (cases, error.map(|error| error.line()))
        };
        prop_assert_eq!(outcome(usize::MAX), outcome(step));
    }
}
