//! Runs copies of a program side by side, each on another input.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crate::program::Solution;
use crate::{Error, Input, Trial};

/// How far judging has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// This many inputs have been run, and none has failed yet.
    Testing(usize),
    /// An input failed, and the smallest so far that does has this many blockages.
    Shrinking(usize),
    /// Further runs are gathering evidence of the mistake.
    Diagnosing,
}

pub(crate) type Watcher<'a> = dyn Fn(Progress) -> ControlFlow<()> + Sync + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub(crate) solution: &'a dyn Solution,
    pub(crate) watcher: &'a Watcher<'a>,
    pub(crate) threads: usize,
    /// The time for one run.
    pub(crate) limit: Duration,
    /// When all runs are given up.
    pub(crate) deadline: Option<Instant>,
}

impl Runner<'_> {
    /// The same runner, with this much time from now for everything.
    pub(crate) fn for_at_most(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// One run, with no other to slow it. It is `None` after the deadline.
    pub(crate) fn run_alone(
        &self,
        input: &Input,
        progress: Progress,
    ) -> Result<Option<Trial>, Error> {
        let mut trials = self.run_until(1, |_| Some(input.clone()), |_| true, |_| progress)?;
        Ok(trials.pop().map(|(_, trial)| trial))
    }

    /// Runs the inputs numbered below `count` up to the first for which `is_last` holds, or up to
    /// the deadline, and returns those trials in order with their numbers. An input that is `None`
    /// is skipped. Which trial is last does not depend on the number of threads.
    pub(crate) fn run_until(
        &self,
        count: usize,
        input: impl Fn(usize) -> Option<Input> + Sync,
        is_last: impl Fn(&Trial) -> bool + Sync,
        progress: impl Fn(usize) -> Progress + Sync,
    ) -> Result<Vec<(usize, Trial)>, Error> {
        let (next, done, end) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(count));
        let work = || {
            let mut trials = Vec::new();
            loop {
                let number = next.fetch_add(1, Relaxed);
                let is_unwanted = || number >= end.load(Relaxed) || self.is_late();
                if is_unwanted() {
                    return Ok(trials);
                }
                if (self.watcher)(progress(done.load(Relaxed))).is_break() {
                    return Err(Error::Cancelled);
                }
                let Some(input) = input(number) else { continue };
                let trial = self.solution.run(input, self.limit, &mut |_| is_unwanted())?;
                if is_unwanted() {
                    continue;
                }
                if is_last(&trial) {
                    end.fetch_min(number + 1, Relaxed);
                }
                done.fetch_add(1, Relaxed);
                trials.push((number, trial));
            }
        };
        let work = || work().inspect_err(|_| end.store(0, Relaxed));
        let mut trials = thread::scope(|scope| {
            // With fewer threads than were asked for, the work only takes longer.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.threads.min(count)).map_while(spawn).collect();
            let mut trials = work()?;
            for other in others {
                trials
                    .extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(trials)
        })?;
        trials.retain(|trial| trial.0 < end.load(Relaxed));
        trials.sort_by_key(|trial| trial.0);
        Ok(trials)
    }
}
