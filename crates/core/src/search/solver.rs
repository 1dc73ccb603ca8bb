//! Many targets of one safe, asked one at a time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::local::Found;
use super::once::Once;
use super::whole::{Plan, Record};
use super::{Distances, Progress, uncancelled};
use crate::tuning::{self, Tuning};
use crate::{Code, Error, Safe, Search};

const UNHEARD: Progress<'static> = &|_| ControlFlow::Continue(());

/// Answers any number of questions about one safe, each at the least cost.
///
/// It searches near each target until that fails, or until those searches have cost about as much
/// as one for all targets. Then it runs that search once, for all the threads that share it.
#[derive(Debug)]
pub struct Solver {
    safe: Safe,
    tuning: &'static Tuning,
    /// The steps of the local searches so far.
    spent: AtomicU64,
    /// What a BFS would cost in steps, once what is cheaper has been tried.
    bfs_steps: Once<u64>,
    distances: Once<Distances>,
}

impl Solver {
    /// Does no work yet.
    #[inline]
    pub fn new(safe: Safe) -> Self {
        Self::tuned(safe, &tuning::DEFAULT)
    }

    #[inline]
    pub(super) fn tuned(safe: Safe, tuning: &'static Tuning) -> Self {
        Self { safe, tuning, spent: 0.into(), bfs_steps: Once::new(), distances: Once::new() }
    }

    /// The safe.
    pub fn safe(&self) -> &Safe {
        &self.safe
    }

    /// As [`Safe::turns`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        self.turns_with_progress(target, UNHEARD)
    }

    /// As [`turns`](Self::turns), reporting on any search of the whole lock.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or that search is cancelled.
    #[inline]
    pub fn turns_with_progress(
        &self,
        target: Code,
        progress: Progress<'_>,
    ) -> Result<Option<u32>, Error> {
        match self.nearby(self.safe.lock().check(target)?, false) {
            Some(found) => Ok(found.turns()),
            None => self.distances_with_progress(progress)?.turns(target),
        }
    }

    /// As [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        self.path_with_progress(target, UNHEARD)
    }

    /// As [`path`](Self::path), reporting on any search of the whole lock.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or that search is cancelled.
    pub fn path_with_progress(
        &self,
        target: Code,
        progress: Progress<'_>,
    ) -> Result<Option<Vec<Code>>, Error> {
        match self.nearby(self.safe.lock().check(target)?, true) {
            Some(found) => Ok(found.into_path()),
            None => self.distances_with_progress(progress)?.path(target),
        }
    }

    /// The distances to all targets, searched for on first use.
    #[inline]
    pub fn distances(&self) -> &Distances {
        uncancelled(self.distances_with_progress(UNHEARD))
    }

    /// As [`distances`](Self::distances), reporting on the search.
    ///
    /// # Errors
    ///
    /// If it is cancelled. The next call begins it again.
    #[inline]
    pub fn distances_with_progress(&self, progress: Progress<'_>) -> Result<&Distances, Error> {
        self.distances.get().map_or_else(|| self.search_all(progress), Ok)
    }

    /// The distances to all targets, if they have been searched for.
    pub fn searched(&self) -> Option<&Distances> {
        self.distances.get()
    }

    fn search(&self) -> Search<'_> {
        Search { tuning: self.tuning, ..self.safe.search() }
    }

    #[inline]
    fn nearby(&self, target: Code, with_path: bool) -> Option<Found> {
        let spent = self.spent.load(Ordering::Relaxed);
        let is_due = || {
            spent > self.tuning.sweep_steps(self.safe.lock().size()) && spent > self.try_cheaply()
        };
        if self.distances.get().is_some() || is_due() {
            return None;
        }
        let mut steps = 0;
        let found = self.search().nearby(target, with_path, &mut steps);
        self.spent.fetch_add(steps, Ordering::Relaxed);
        found
    }

    /// Tries to do without a BFS, once. Returns the steps that all distances would still cost.
    fn try_cheaply(&self) -> u64 {
        *self.bfs_steps.get_or_init(|| match self.search().without_bfs() {
            Some(distances) => {
                self.distances.get_or_init(|| distances);
                0
            }
            None => self.tuning.bfs_steps(&Plan::of(&self.search()).costs),
        })
    }

    fn search_all(&self, progress: Progress<'_>) -> Result<&Distances, Error> {
        self.try_cheaply();
        self.distances.get_or_try(|| {
            let bfs = |tuning: &Tuning| {
                let search = Search { tuning, ..self.safe.search() }.with_progress(progress);
                Record::search(&search, &search.starts(), None)
            };
            let parallel = self
                .tuning
                .is_parallel(self.safe.lock().size())
                .then(|| apart(|| bfs(self.tuning)));
            let serial = || bfs(&Tuning { parallel: Some(false), ..self.tuning.clone() });
            let (record, _) = parallel.flatten().unwrap_or_else(serial)?;
            Ok(Distances::of_record(&self.safe, record))
        })
    }
}

/// Runs `work` on a pool of its own, as large as the current one. `None` without threads.
///
/// The current pool could deadlock: its threads may all be waiting for this solver, and one that
/// waits for its own tiles may pick up a task that asks the solver again.
fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = pool.build().ok()?;
    thread::scope(|scope| {
        let running = thread::Builder::new().spawn_scoped(scope, || pool.install(work)).ok()?;
        Some(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
