//! Shortest paths from a safe's start.
//!
//! The searches in [`local`] look for one target, and visit only codes near the start, the target
//! and the path between them. Those in [`whole`] cover the whole lock. [`choose`] says which runs
//! when, and [`tuning`] has the thresholds at which each gives way to the next.

pub(crate) mod choose;
mod diagonal;
mod distances;
mod free;
mod local;
pub(crate) mod once;
pub(crate) mod ring_scan;
mod solver;
pub(crate) mod sum;
#[cfg(test)]
mod tests;
pub mod textbook;
mod trace;
pub(crate) mod whole;

use std::ops::{ControlFlow, Range};

pub use self::distances::Distances;
pub use self::free::FreeTurns;
pub use self::solver::Solver;
pub use self::trace::{trace_path, trace_path_past};
pub use self::whole::simd::simd_level;
use crate::safe::code_set::CodeSet;
use crate::tuning::{self, Tuning};
use crate::{Code, Error, Lock, Safe};

/// Hears now and then what share of some long work is done, from 0 to 1. If it breaks, the work
/// stops with [`Error::Cancelled`].
pub type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// Questions about a safe, asked with a progress callback that can cancel them.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninja_safe_core::{Code, Error, Safe};
///
/// let safe = Safe::new(&"4^10:one-way".parse()?, Code::ZERO, [])?;
/// let impatient = |share| if share < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
/// assert_eq!(safe.search().with_progress(&impatient).statistics(), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(crate) safe: &'a Safe,
    pub(crate) tuning: &'a Tuning,
    pub(crate) progress: Option<&'a dyn Fn(f64) -> ControlFlow<()>>,
}

impl<'a> Search<'a> {
    /// Reports to `progress` during a long search.
    pub fn with_progress(self, progress: Progress<'a>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Searches a whole lock by BFS even where detour spreading would be faster, to compare them.
    pub fn by_bfs_alone(self) -> Self {
        Self { tuning: &tuning::BFS_ALONE, ..self }
    }

    /// The same settings for another safe.
    pub(crate) fn of(self, safe: &'a Safe) -> Self {
        Self { safe, ..self }
    }

    #[inline]
    pub(crate) fn lock(&self) -> &'a Lock {
        self.safe.lock()
    }

    /// The safe's start, as the starts of a BFS.
    pub(crate) fn starts(&self) -> CodeSet {
        CodeSet::List(vec![self.safe.start().0])
    }

    /// Runs a stage of some longer work, whose progress from 0 to 1 is reported as `shares`.
    pub(crate) fn during<T>(&self, shares: Range<f64>, stage: impl FnOnce(&Search<'_>) -> T) -> T {
        let Some(progress) = self.progress else { return stage(self) };
        let scaled = |share: f64| progress(shares.start + share * (shares.end - shares.start));
        stage(&Search { progress: Some(&scaled), ..*self })
    }

    pub(crate) fn report(&self, share: f64) -> Result<(), Error> {
        match self.progress.map(|progress| progress(share)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// As [`Safe::turns`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the search is cancelled.
    #[inline]
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        match self.nearby(self.lock().check(target)?, false, &mut 0) {
            Some(found) => Ok(found.turns()),
            None => self.far(target),
        }
    }

    /// As [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the search is cancelled.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        match self.nearby(self.lock().check(target)?, true, &mut 0) {
            Some(found) => Ok(found.into_path()),
            None => self.whole(Some(target))?.path(target),
        }
    }

    /// As [`Safe::distances`].
    ///
    /// # Errors
    ///
    /// If the search is cancelled.
    pub fn distances(&self) -> Result<Distances, Error> {
        self.whole(None)
    }
}

/// The outcome of a search that has no callback to cancel it.
pub(crate) fn uncancelled<T>(outcome: Result<T, Error>) -> T {
    outcome.expect("only a progress callback can fail a search of the whole lock")
}

impl Safe {
    /// Begins a question that is to report its progress.
    #[inline]
    pub fn search(&self) -> Search<'_> {
        Search { safe: self, tuning: &tuning::DEFAULT, progress: None }
    }

    /// The fewest turns from the start to `target`, or `None` if there is no way.
    ///
    /// Most targets take a few steps for each turn, whatever the size of the lock. The worst take
    /// as long as [`distances`](Self::distances).
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        self.search().turns(target)
    }

    /// The codes on a shortest path from the start to `target`, both included.
    ///
    /// Of several, it is always the same one: going back from the target, each step is to the
    /// lowest code that is one turn nearer the start and from which that turn is allowed.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        self.search().path(target)
    }

    /// Searches for every code at once.
    ///
    /// When few codes are not direct, this can take one pass over a bitset of the lock. Otherwise
    /// it is a bit-parallel BFS, which keeps one to four bytes a code.
    pub fn distances(&self) -> Distances {
        uncancelled(self.search().distances())
    }
}
