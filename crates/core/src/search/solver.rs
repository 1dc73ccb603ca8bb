//! Many targets of one safe, asked one at a time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::distances::Distances;
use super::target::{nearby, nearby_path};
use crate::{Code, Error, Safe};

/// Answers any number of questions about one safe, each at the least cost.
///
/// It searches near each target until that fails, or until the questions have cost about as much
/// as a search for all targets. Then it runs that search and keeps the result.
#[derive(Debug)]
pub struct Solver {
    safe: Safe,
    asked: AtomicU32,
    distances: OnceLock<Distances>,
}

impl Solver {
    /// Does no work yet.
    pub fn new(safe: Safe) -> Self {
        Self { safe, asked: AtomicU32::new(0), distances: OnceLock::new() }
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
        match self.locally(target, nearby)? {
            Some(distance) => Ok(distance.turns()),
            None => self.distances().turns(target),
        }
    }

    /// As [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        self.locally(target, nearby_path)?.map_or_else(|| self.distances().path(target), Ok)
    }

    /// The distances to all targets, searched for on first use.
    #[inline]
    pub fn distances(&self) -> &Distances {
        // Searching inside `get_or_init` could deadlock: a rayon thread that waits for its tiles
        // may pick up a task that asks this solver. Threads that race here each search instead.
        self.distances.get().unwrap_or_else(|| {
            let distances = self.safe.distances();
            self.distances.get_or_init(|| distances)
        })
    }

    #[inline]
    fn locally<T>(
        &self,
        target: Code,
        search: impl FnOnce(&Safe, Code) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let target = self.safe.lock().check(target)?;
        let worth_it = self.distances.get().is_none()
            && self.asked.fetch_add(1, Ordering::Relaxed) < 8 + self.safe.lock().size() / 16_384;
        Ok(worth_it.then(|| search(&self.safe, target)).flatten())
    }
}
