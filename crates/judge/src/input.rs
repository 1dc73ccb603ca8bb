//! The cases that a program is tested on, and the text that it reads them from.

use std::collections::BTreeSet;
use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Pattern, Safe};

use crate::Error;

/// One case. Unlike a [`Safe`], it keeps the order and the repeats of its blockages, since a
/// program may trip over either. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Case {
    name: Arc<str>,
    safe: Safe,
    blocked: Arc<[Code]>,
    target: Code,
    turns: Option<u32>,
}

impl Case {
    /// The case of a safe and a target. A program is given every code of a pattern, so the patterns
    /// may stand for at most 2^20 codes.
    ///
    /// # Errors
    ///
    /// If they stand for more, the format cannot hold the safe, or the target is outside its lock.
    pub fn new(name: &str, safe: &Safe, target: Code) -> Result<Self, Error> {
        let (lock, refuse) = (safe.lock(), |reason| Error::Case { name: name.into(), reason });
        let size = |pattern: &Pattern| -> u64 {
            let choices = pattern.slots(lock).zip(lock.slots());
            choices.map(|(fixed, slots)| fixed.map_or(slots.into(), |_| 1)).product()
        };
        if safe.start() != Code::ZERO {
            return Err(refuse("the format always starts at all zeros"));
        } else if safe.has_blocked_turns() {
            return Err(refuse("the format blocks only codes"));
        } else if safe.patterns().iter().map(size).sum::<u64>() > 1 << 20 {
            return Err(refuse("its patterns stand for more than the limit of 1,048,576 codes"));
        }
        // `safe.blocked()` would fill the patterns into a bitset of the whole lock.
        let mut blocked: BTreeSet<_> = safe.without_patterns().blocked().collect();
        for pattern in safe.patterns() {
            pattern.each_run(lock, 0..lock.size(), |run| blocked.extend(run.map(Code::from_index)));
        }
        let case = Self::listed(name, lock, Vec::from_iter(blocked), target);
        case.ok_or_else(|| refuse("its target is outside the lock"))
    }

    /// `None` if a code is outside the lock.
    pub(crate) fn listed(
        name: &str,
        lock: &Lock,
        blocked: Vec<Code>,
        target: Code,
    ) -> Option<Self> {
        let safe = Safe::new(lock, Code::ZERO, blocked.iter().copied()).ok()?;
        let turns = safe.turns(target).ok()?;
        Some(Self { name: name.into(), safe, blocked: blocked.into(), target, turns })
    }

    /// The case with other codes of the same lock.
    pub(crate) fn with(&self, blocked: Vec<Code>, target: Code) -> Self {
        Self::listed(&self.name, self.lock(), blocked, target).expect("the codes are of this lock")
    }

    /// Its name, which a shrunk case keeps.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The safe.
    pub fn safe(&self) -> &Safe {
        &self.safe
    }

    /// The safe's lock.
    pub fn lock(&self) -> &Lock {
        self.safe.lock()
    }

    /// The blockages, as they are written.
    pub fn blocked(&self) -> &[Code] {
        &self.blocked
    }

    /// The target.
    pub fn target(&self) -> Code {
        self.target
    }

    /// The fewest turns, if there is a way.
    pub fn turns(&self) -> Option<u32> {
        self.turns
    }

    /// The number that a right solution prints.
    pub fn answer(&self) -> i64 {
        self.turns.map_or(-1, i64::from)
    }

    /// A shortest path with both ends, or nothing if there is no way.
    pub fn path(&self) -> Vec<Code> {
        self.safe.path(self.target).ok().flatten().unwrap_or_default()
    }
}

/// What one run of a program reads.
#[derive(Clone, Debug)]
pub struct Input(pub(crate) Vec<Case>);

impl Input {
    /// The most cases that the problem allows in one input.
    pub const MAX_CASES: usize = 5;

    /// The cases in order, as many to an input as the problem allows.
    ///
    /// # Errors
    ///
    /// If their locks differ, which the format could not tell a program.
    pub fn pack(cases: &[Case]) -> Result<Vec<Self>, Error> {
        if let Some(other) = cases.iter().find(|case| case.lock() != cases[0].lock()) {
            let reason = "its lock is not that of the first case, and the format names no lock";
            return Err(Error::Case { name: other.name().into(), reason });
        }
        Ok(cases.chunks(Self::MAX_CASES).map(|cases| Self(cases.to_vec())).collect())
    }

    /// Undoes [`text`](Self::text), keeping the order and repeats that other readers discard. The
    /// cases are named `NAME-1`, `NAME-2`... It is `None` for any other text.
    pub fn from_text(name: &str, lock: &Lock, text: &str) -> Option<Self> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim);
        let count: usize = lines.next()?.parse().ok()?;
        let case = |number| {
            let (length, list) = (lines.next()?.parse::<usize>().ok()?, lines.next()?);
            let blocked = list.split_whitespace().map(|code| lock.code(code).ok());
            let blocked =
                blocked.collect::<Option<Vec<_>>>().filter(|list| list.len() == length)?;
            Case::listed(&format!("{name}-{number}"), lock, blocked, lock.code(lines.next()?).ok()?)
        };
        let cases = (1..=count).map(case).collect::<Option<_>>()?;
        lines.next().is_none().then_some(Self(cases))
    }

    /// The cases.
    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    /// The blockages of all the cases, with repeats.
    pub fn blocked_count(&self) -> usize {
        self.0.iter().map(|case| case.blocked.len()).sum()
    }

    /// The input in the Ninja's Safe format.
    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.0.len());
        for case in &self.0 {
            let spell = |&code| case.lock().spell(code);
            let list: Vec<_> = case.blocked.iter().map(spell).collect();
            text += &format!("{}\n{}\n{}\n", list.len(), list.join(" "), spell(&case.target));
        }
        text
    }

    /// The input as LeetCode's test box takes it: for each case the list, and under it the target.
    pub fn test_box(&self) -> String {
        let lines = |case: &Case| {
            let quoted = |&code| format!("\"{}\"", case.lock().spell(code));
            let list: Vec<_> = case.blocked.iter().map(quoted).collect();
            format!("[{}]\n{}\n", list.join(","), quoted(&case.target))
        };
        self.0.iter().map(lines).collect()
    }

    /// What a right program prints for it.
    pub fn answers(&self) -> String {
        self.0.iter().map(|case| format!("{}\n", case.answer())).collect()
    }

    pub(crate) fn all_cases(inputs: &[Self]) -> Vec<Case> {
        inputs.iter().flat_map(Self::cases).cloned().collect()
    }

    /// The input with one case changed.
    pub(crate) fn replacing(&self, at: usize, case: Case) -> Self {
        let mut input = self.clone();
        input.0[at] = case;
        input
    }
}
