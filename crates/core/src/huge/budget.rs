//! What a search of a huge lock may spend, and the count of what it has.

use std::fmt;

use crate::Progress;
use crate::tuning::HUGE_WORK_A_REPORT;

/// What one search of a huge lock may spend before it stops with
/// [`Error::OverBudget`](crate::Error::OverBudget).
///
/// Time is counted as work and not by a clock, so a question has the same outcome on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Units of work, each of a few nanoseconds.
    pub work: u64,
    /// Bytes of memory.
    pub bytes: u64,
}

/// 4,000 million units of work, and 1 GiB.
impl Default for Budget {
    fn default() -> Self {
        Self { work: 4_000_000_000, bytes: 1 << 30 }
    }
}

/// The part of a [`Budget`] that was used up, and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resource {
    /// So many units of work.
    Work(u64),
    /// So many bytes.
    Memory(u64),
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Work(units) => write!(f, "time ({} million units of work)", units as f64 / 1e6),
            Self::Memory(bytes) => write!(f, "memory ({} MiB)", bytes.div_ceil(1 << 20)),
        }
    }
}

/// Why a method ended without a result.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// It has had its share of this round, or cannot help. The other methods go on.
    Paused,
    OverBudget(Resource),
    Cancelled,
}

pub(super) struct Meter<'a> {
    pub(super) budget: Budget,
    progress: Progress<'a>,
    work: u64,
    /// The work after which the budget and the progress are next looked at.
    next_check: u64,
    /// The work after which the method that is running should pause.
    pause_at: u64,
    /// The bytes that stay in use until the search ends.
    held: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget, progress: Progress<'a>) -> Self {
        let next_check = HUGE_WORK_A_REPORT.min(budget.work);
        Self { budget, progress, work: 0, next_check, pause_at: u64::MAX, held: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work = self.work.saturating_add(work as u64);
        if self.work > self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        let most = self.budget.work;
        self.next_check = self.work.saturating_add(HUGE_WORK_A_REPORT).min(most);
        if self.work > most {
            return Err(Stop::OverBudget(Resource::Work(most)));
        }
        let goes_on = (self.progress)(self.work as f64 / most as f64).is_continue();
        goes_on.then_some(()).ok_or(Stop::Cancelled)
    }

    /// Lets the next method do so much work before it pauses.
    pub(super) fn allow(&mut self, work: u64) {
        self.pause_at = self.work.saturating_add(work);
    }

    /// Pauses a method that has had its work, or whose own `bytes` are over a quarter of the budget.
    #[inline]
    pub(super) fn pause_if_due(&self, bytes: usize) -> Result<(), Stop> {
        let is_due = self.work > self.pause_at || bytes as u64 > self.budget.bytes / 4;
        if is_due { Err(Stop::Paused) } else { Ok(()) }
    }

    /// Counts memory that is never given back. The last quarter is left to the method that runs.
    #[inline]
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        self.held += bytes as u64;
        if self.held > self.budget.bytes / 4 * 3 { Err(self.out_of_memory()) } else { Ok(()) }
    }

    pub(super) fn out_of_memory(&self) -> Stop {
        Stop::OverBudget(Resource::Memory(self.budget.bytes))
    }
}
