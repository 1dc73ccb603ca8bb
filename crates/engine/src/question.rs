//! What a safe is asked for, and what it answers.

use ninja_safe_core::{Code, Lock, Selection};
use ninja_safe_query::{self as query, Source};

/// Where a way should lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To this code.
    Code(Code),
    /// To whichever of these is nearest.
    Nearest(Selection),
}

impl Goal {
    /// The goal of a case that has this target, or these several.
    pub(crate) fn of(target: Option<Code>, targets: Option<&Selection>) -> Option<Self> {
        targets.cloned().map(Self::Nearest).or(target.map(Self::Code))
    }

    /// The code, unless the nearest of several is wanted.
    pub fn code(&self) -> Option<Code> {
        if let Self::Code(code) = *self { Some(code) } else { None }
    }

    /// Every code at which a way may end.
    pub fn targets(&self) -> Selection {
        match self {
            Self::Code(code) => (*code).into(),
            Self::Nearest(targets) => targets.clone(),
        }
    }
}

impl From<Code> for Goal {
    #[inline]
    fn from(code: Code) -> Self {
        Self::Code(code)
    }
}

impl From<Selection> for Goal {
    /// One code is itself, and any other number of them stands for the nearest.
    #[inline]
    fn from(targets: Selection) -> Self {
        targets.single().map_or(Self::Nearest(targets), Self::Code)
    }
}

/// The best way to a [`Goal`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The safe's lock, which spells the codes.
    pub lock: Lock,
    /// The target. Of several it is the one that was reached, so `None` if there is no way.
    pub target: Option<Code>,
    /// The turns of the way, or `None` if there is none.
    pub turns: Option<u32>,
    /// Its cost. Without costs, that is its turns.
    pub cost: Option<f64>,
    /// Its codes. Empty if there is no way, or they were not asked for.
    pub path: Vec<Code>,
    /// Whether a stored table or a search gave this.
    pub source: Source,
}

impl Answer {
    #[inline]
    pub(crate) fn of(target: Code, found: query::Answer) -> Self {
        let query::Answer { lock, turns, path, source, .. } = found;
        Self { lock, target: Some(target), turns, cost: turns.map(f64::from), path, source }
    }

    /// A table or a cache may have answered with an equal lock that writes its codes another way.
    #[inline]
    pub(crate) fn spelled_by(mut self, lock: &Lock) -> Self {
        if self.lock.is_dashed() != lock.is_dashed() {
            self.lock = lock.clone();
        }
        self
    }

    pub(crate) fn no_way(lock: &Lock, goal: &Goal, source: Source) -> Self {
        let (lock, target) = (lock.clone(), goal.code());
        Self { lock, target, turns: None, cost: None, path: Vec::new(), source }
    }
}
