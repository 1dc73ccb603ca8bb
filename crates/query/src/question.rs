//! What an [`Answerer`](crate::Answerer) is asked, and what it gives back.

use std::sync::atomic::{AtomicU64, Ordering};

use ninja_safe_core::{Code, Lock, Safe};

use crate::Source;

/// The safe that a question is about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// One that is given in full.
    Given(&'a Safe),
    /// One in the table file.
    Named {
        /// Its name there.
        name: &'a str,
        /// The start to use in place of the stored one.
        start: Option<Code>,
    },
    /// One that many questions are about.
    Held {
        /// Its lock and blockages.
        safe: &'a Held,
        /// The start to use in place of its own.
        start: Code,
    },
}

/// A safe that an [`Answerer`](crate::Answerer) knows again without comparing blockages, so that
/// questions from the same start share a search on a lock of any size. Clones count as the same.
#[derive(Clone, Debug)]
pub struct Held {
    pub(crate) safe: Safe,
    pub(crate) id: u64,
}

impl Held {
    /// Gives a safe an identity of its own.
    pub fn new(safe: Safe) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { safe, id: COUNT.fetch_add(1, Ordering::Relaxed) }
    }
}

impl<'a> From<&'a Safe> for Subject<'a> {
    fn from(safe: &'a Safe) -> Self {
        Self::Given(safe)
    }
}

impl<'a> From<&'a str> for Subject<'a> {
    fn from(name: &'a str) -> Self {
        Self::Named { name, start: None }
    }
}

/// How many turns a target takes, and perhaps which.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// The safe.
    pub subject: Subject<'a>,
    /// The code to reach.
    pub target: Code,
    /// Whether the answer should have the path.
    pub wants_path: bool,
}

impl<'a> Question<'a> {
    /// Asks for the turns alone, of a safe or a name.
    pub fn new(subject: impl Into<Subject<'a>>, target: Code) -> Self {
        Self { subject: subject.into(), target, wants_path: false }
    }

    /// The same question, with or without the path.
    #[must_use]
    pub fn with_path(self, wants_path: bool) -> Self {
        Self { wants_path, ..self }
    }
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The fewest turns, or `None` if there is no way.
    pub turns: Option<u32>,
    /// The path of [`Safe::path`]. Empty if there is no way, or it was not asked for.
    pub path: Vec<Code>,
    /// Where it came from.
    pub source: Source,
    /// The safe's lock, which spells the codes.
    pub lock: Lock,
}

/// What the questions about a subject take, for a caller that schedules them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// Nothing is gained by waiting for more of them.
    #[default]
    Light,
    /// They wait for memory, which a few hundred [asked at once](crate::Answerer::answer_all) do
    /// together.
    Scattered,
    /// They may share a search, so ask as many at once as is convenient.
    Shared,
    /// Also, the lock is [large](Lock::is_large), so ask on one thread only.
    Large,
}
