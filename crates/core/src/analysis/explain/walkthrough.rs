//! A way through a lock of any size, as steps to follow.

use std::iter;

use crate::{Code, Error, Explanation, Lock, Rules, Search, memory};

/// One move, made several times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The move's place in [`Rules::moves`].
    pub index: usize,
    /// How often it is made; negative if backwards.
    pub times: i32,
}

impl Run {
    /// The move at `index`, made so many times.
    pub const fn new(index: usize, times: i32) -> Self {
        Self { index, times }
    }
}

/// A shortest way to one target, or that there is none. It is an [`Explanation`] without the
/// reasons, which need a search of the whole lock. Its codes are lists of slots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    pub(super) rules: Rules,
    pub(super) start: Vec<u16>,
    pub(super) target: Option<Vec<u16>>,
    /// `None` if there is no way.
    pub(super) steps: Option<Vec<Run>>,
    /// False only if the safe is known to block nothing.
    pub(super) may_be_blocked: bool,
}

impl Walkthrough {
    /// From single turns, which it joins into runs.
    pub(crate) fn of_turns(
        rules: &Rules,
        start: &[u16],
        target: &[u16],
        turns: Option<Vec<Run>>,
        may_be_blocked: bool,
    ) -> Self {
        let run = |turns: &[Run]| Run::new(turns[0].index, turns[0].times * turns.len() as i32);
        let steps = turns.map(|turns| turns.chunk_by(Run::eq).map(run).collect());
        Self {
            rules: rules.clone(),
            start: start.into(),
            target: Some(target.into()),
            steps,
            may_be_blocked,
        }
    }

    /// The way along `path`, from its first code to its last. An empty path means that no way leads
    /// from `start` to `target`, or to any of several targets if that is `None`.
    pub fn along(lock: &Lock, start: Code, target: Option<Code>, path: &[Code]) -> Self {
        let steps = || lock.steps_along(path).iter().map(|step| step.run()).collect();
        Self {
            rules: lock.rules().clone(),
            start: lock.slot_list(path.first().copied().unwrap_or(start)),
            target: path.last().copied().or(target).map(|target| lock.slot_list(target)),
            steps: (!path.is_empty()).then(steps),
            may_be_blocked: true,
        }
    }

    /// The lock's wheels and moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The code that the way begins at.
    pub fn start(&self) -> &[u16] {
        &self.start
    }

    /// The code to reach. `None` if there were several, and no way to any.
    pub fn target(&self) -> Option<&[u16]> {
        self.target.as_deref()
    }

    /// The number of turns, or `None` if there is no way.
    pub fn turns(&self) -> Option<u32> {
        Some(self.steps.as_ref()?.iter().map(|run| run.times.unsigned_abs()).sum())
    }

    /// The way as runs of one move; empty if there is none.
    pub fn steps(&self) -> &[Run] {
        self.steps.as_deref().unwrap_or_default()
    }

    /// The codes from the start to the target; none if there is no way.
    pub fn path(&self) -> impl Iterator<Item = Vec<u16>> {
        let mut turns = self
            .steps()
            .iter()
            .flat_map(|run| iter::repeat_n(run, run.times.unsigned_abs() as usize));
        iter::successors(self.steps.as_ref().map(|_| self.start.clone()), move |code| {
            turns.next().and_then(|run| self.rules.moved(code, run.index, run.times < 0))
        })
    }

    /// The [`path`](Self::path) as text.
    pub fn spelled_path(&self) -> Vec<String> {
        let mut path = memory::with_capacity(self.turns().map_or(0, |turns| turns as usize + 1));
        path.extend(self.path().map(|code| self.rules.spell(&code)));
        path
    }
}

impl Explanation {
    /// The way along its [`steps`](Self::steps).
    pub fn walkthrough(&self) -> Walkthrough {
        Walkthrough {
            steps: self.turns.map(|_| self.steps.iter().map(|step| step.run()).collect()),
            may_be_blocked: self.has_blockages,
            ..Walkthrough::along(&self.lock, self.start, Some(self.target), &[])
        }
    }
}

impl Search<'_> {
    /// The way along [`path`](Self::path). Unlike an explanation, it takes a lock of any size.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the search is cancelled.
    pub fn walkthrough(&self, target: Code) -> Result<Walkthrough, Error> {
        let path = self.path(target)?.unwrap_or_default();
        let way = Walkthrough::along(self.lock(), self.safe.start(), Some(target), &path);
        Ok(Walkthrough { may_be_blocked: !self.safe.is_blank(), ..way })
    }
}
