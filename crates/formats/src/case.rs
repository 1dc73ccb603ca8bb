//! A case as a reader gives it: a safe (a lock, its start and what is blocked) and a target.

use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Safe};

use crate::Ends;
use crate::error::{Fault, Result};
use crate::fields::Sets;

/// One safe from an input, with its target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Its own name, or else its input's stem, numbered if the format can hold several.
    pub name: String,
    /// The safe.
    pub subject: Subject,
    /// Always present when reading for [`Purpose::Cases`](crate::Purpose::Cases), and never for a
    /// purpose that ignores targets.
    pub target: Option<Code>,
    /// Its several starts or targets, which need [`Options::routes`](crate::Options::routes).
    pub ends: Ends,
    /// The name of its input.
    pub input: Arc<str>,
    /// The line on which it begins, its row in a Parquet file, or 0 if it is a whole grid.
    pub line: u64,
    /// Whether its safe was read from a maze, a map, a picture or an array.
    pub is_grid: bool,
    /// `false` if its format forbids corner cutting. The safe then has those blocked turns.
    pub cuts_corners: bool,
}

/// How a case gives its safe.
#[derive(Clone, Debug)]
pub enum Subject {
    /// In full.
    Given(Safe),
    /// By its name in a table file.
    Stored {
        /// That name.
        set: String,
        /// The start to use in place of the stored one.
        start: Option<Code>,
    },
}

impl Subject {
    /// The same safe with another start.
    ///
    /// # Errors
    ///
    /// If the safe is given in full, and the start is outside its lock.
    #[inline]
    pub fn with_start(self, start: Code) -> Result<Self, ninja_safe_core::Error> {
        match self {
            Self::Given(safe) => safe.with_start(start).map(Self::Given),
            Self::Stored { set, .. } => Ok(Self::Stored { set, start: Some(start) }),
        }
    }

    #[inline]
    pub(crate) fn lock(&self, sets: Sets<'_>, line: u64) -> Result<Lock> {
        match self {
            Self::Given(safe) => Ok(safe.lock().clone()),
            Self::Stored { set, .. } => sets(set).map_err(|why| Fault::new(line, why)),
        }
    }
}

/// What a format makes of one case's text.
#[derive(Debug)]
pub(crate) struct Parsed {
    pub(crate) name: Naming,
    pub(crate) subject: Subject,
    pub(crate) target: Option<Code>,
    pub(crate) ends: Ends,
    pub(crate) origin: Origin,
}

/// What a safe was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    List,
    Grid,
    /// A grid that forbids corner cutting.
    Map,
}

#[derive(Debug)]
pub(crate) enum Naming {
    Own(String),
    Numbered,
    /// The input holds nothing but this safe.
    Stem,
}

impl Parsed {
    pub(crate) fn of(subject: Subject, target: Option<Code>) -> Self {
        Self {
            name: Naming::Numbered,
            subject,
            target,
            ends: Ends::default(),
            origin: Origin::List,
        }
    }

    pub(crate) fn numbered(safe: Safe, target: Option<Code>) -> Self {
        Self::of(Subject::Given(safe), target)
    }
}
