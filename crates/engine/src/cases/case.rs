//! One case as the engine works on it: a safe, its name and target, and where it came from.

use std::sync::Arc;

use ninja_safe_core::{Code, CostRule, Safe, Selection};
use ninja_safe_formats::{Ends, Subject};

use crate::{Error, Footprint, Goal, LoadedSafe, Result};

/// A safe, with what its input says of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Case<S = Safe> {
    /// Its name, unless it was typed in.
    pub name: Option<String>,
    /// The safe.
    pub safe: S,
    /// Its target, if it has one and that was asked for.
    pub target: Option<Code>,
    /// Its several starts or targets, which need [`Reading::routes`](crate::Reading::routes).
    pub ends: Ends,
    /// Whether its safe was read from a maze, a map, a picture or an array.
    pub is_grid: bool,
    /// `false` if its input's format forbids corner cutting. The safe then has those blocked turns.
    pub cuts_corners: bool,
    /// Its input and its line, if it is from a text.
    pub(super) line: Option<(Arc<str>, u64)>,
}

impl<S> Case<S> {
    pub(crate) fn new(name: Option<String>, safe: S) -> Self {
        Self {
            name,
            safe,
            target: None,
            ends: Ends::default(),
            is_grid: false,
            cuts_corners: true,
            line: None,
        }
    }

    /// Its target, or its several targets.
    pub fn goal(&self) -> Option<Goal> {
        Goal::of(self.target, self.ends.targets.as_ref())
    }

    #[inline]
    pub(crate) fn try_map<T>(self, change: impl FnOnce(S) -> Result<T>) -> Result<Case<T>> {
        let Self { name, safe, target, ends, is_grid, cuts_corners, line } = self;
        Ok(Case { name, safe: change(safe)?, target, ends, is_grid, cuts_corners, line })
    }

    /// Says which case an error is about.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match (&self.line, &self.name) {
            (Some((input, line)), _) => error.at(format_args!("{input}, line {line}")),
            (None, Some(name)) => error.at(format_args!("the safe {name:?}")),
            (None, None) => error,
        }
    }
}

impl Case<Subject> {
    /// Gives it these starts in place of its own.
    pub(crate) fn with_starts(mut self, starts: Option<Selection>) -> Result<Self> {
        let Some(first) = starts.as_ref().and_then(Selection::first) else { return Ok(self) };
        self.safe = self.safe.with_start(first)?;
        self.ends.starts = starts.filter(|starts| starts.single().is_none());
        Ok(self)
    }
}

impl Case<LoadedSafe> {
    /// Has the safe answer from the case's starts, and with `costs` or else the case's own.
    pub(crate) fn with_routes(mut self, costs: Option<&CostRule>) -> Result<Self> {
        self.safe.is_grid = self.is_grid;
        let costs = costs.or(self.ends.costs.as_deref());
        if self.ends.starts.is_some() || costs.is_some() {
            self.safe = self.safe.with_routes(self.ends.starts.clone(), costs)?;
        }
        Ok(self)
    }
}

impl Footprint for Case {
    fn footprint(&self) -> usize {
        // A case may be the last owner of its lock, and of that lock's tables.
        1024 + self.name.as_ref().map_or(0, String::len) + self.safe.footprint()
    }
}
