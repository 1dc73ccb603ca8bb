//! Distances with nothing blocked.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::diagonal::{LargestGap, largest_gap};
use super::sum::Sum;
use super::uncancelled;
use super::whole::Record;
use crate::lock::{Class, wheel};
use crate::tuning::{KEPT, MOST_CODES_KEPT};
use crate::{Code, Distance, Error, Lock, Safe, SafeBuilder, Search};

thread_local! {
    /// The free distances of linked locks, by lock and start.
    static SEARCHED: RefCell<LruCache<(Lock, Code), Arc<Record>, FxBuildHasher>> =
        RefCell::new(LruCache::with_hasher(KEPT, FxBuildHasher));
}

/// The free distance from one start to every code.
///
/// ```
/// use ninja_safe_core::{Code, FreeTurns, Lock};
///
/// let lock: Lock = "4^2:A+B".parse()?;
/// let free = FreeTurns::new(&lock, Code::ZERO);
/// assert_eq!((free.get(lock.code("22")?), free.get(lock.code("21")?)), (2, u32::MAX));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Debug)]
pub struct FreeTurns {
    sum: Sum,
    /// Absent where the sum is exact, or only the lower bound is wanted.
    linked: Option<Linked>,
}

#[derive(Debug)]
enum Linked {
    Diagonal(LargestGap),
    Searched(Arc<Record>),
}

impl FreeTurns {
    /// Tabulates the distances from `start`. That is quick unless the wheels are
    /// [linked](Lock::is_linked), when it may take a search of the whole lock.
    pub fn new(lock: &Lock, start: Code) -> Self {
        uncancelled(lock.blank(start).search().free_turns())
    }

    /// As [`new`](Self::new), but always quick: with linked wheels it has zero for every code.
    pub fn lower_bound(lock: &Lock, start: Code) -> Self {
        Self { sum: Sum::new(lock, start), linked: None }
    }

    /// The free distance of one of the lock's codes, or `u32::MAX` if there is no way.
    #[inline]
    pub fn get(&self, code: Code) -> u32 {
        let distance = match &self.linked {
            None => self.sum.get(code),
            Some(Linked::Diagonal(gaps)) => gaps.get(code),
            Some(Linked::Searched(record)) => record.get(code),
        };
        distance.turns().unwrap_or(u32::MAX)
    }

    /// The free distances of a range of the lock's indices, or [`Distance::CUT_OFF`].
    pub fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        match &self.linked {
            None => self.sum.within(indices),
            Some(Linked::Diagonal(gaps)) => gaps.within(indices),
            Some(Linked::Searched(record)) => record.within(indices),
        }
    }

    /// The [lower bound](Self::lower_bound) in a form for vector code. It cuts a range of indices
    /// into runs `(first, base, extra)`, where the code `first + i` has `base + extra[i]`. From
    /// 65,535 on, that means no way.
    #[inline]
    pub fn runs(&self, indices: Range<u32>) -> impl Iterator<Item = (u32, u32, &[u16])> {
        self.sum.runs(indices)
    }
}

impl Search<'_> {
    /// As [`FreeTurns::new`], for the safe's lock and start.
    ///
    /// # Errors
    ///
    /// If the search is cancelled.
    pub fn free_turns(&self) -> Result<FreeTurns, Error> {
        let (lock, start) = (self.lock(), self.safe.start());
        let search = |settings: Search<'_>| {
            let (record, _) =
                Record::search(&settings.of(&lock.blank(start)), &self.starts(), None)?;
            Ok(Arc::new(record))
        };
        let linked = match lock.size() {
            _ if !lock.is_linked() => None,
            _ if lock.is_diagonal() => Some(Linked::Diagonal(LargestGap::new(lock, start))),
            // The cache is borrowed, so this search must not call back or wait for other threads.
            ..=MOST_CODES_KEPT => Some(Linked::Searched(SEARCHED.with_borrow_mut(|kept| {
                let new = || uncancelled(search(self.safe.search()));
                kept.get_or_insert((lock.clone(), start), new).clone()
            }))),
            _ => Some(Linked::Searched(search(*self)?)),
        };
        Ok(FreeTurns { linked, ..FreeTurns::lower_bound(lock, start) })
    }
}

impl Lock {
    /// The fewest turns between two codes with nothing blocked, or `u32::MAX` if there is no way.
    ///
    /// With sliders or circular wheels that each move alone by one slot either way, this is a sum.
    /// With all diagonal moves it is as quick. With other moves it costs what [`Safe::turns`] does,
    /// and [`FreeTurns`] serves many codes.
    #[inline]
    pub fn free_turns(&self, from: Code, to: Code) -> u32 {
        let (from, to) = (self.inside(from), self.inside(to));
        match self.class() {
            Class::Grid => {
                let slots = wheel::pairs(self.wheels(), from, to);
                slots.map(|(wheel, from, to)| wheel.gap(from, to)).sum()
            }
            _ if self.is_diagonal() => largest_gap(self.wheels(), from, to),
            _ => self.blank(Code(from)).turns(Code(to)).ok().flatten().unwrap_or(u32::MAX),
        }
    }

    /// The safe with nothing blocked.
    pub(crate) fn blank(&self, start: Code) -> Safe {
        SafeBuilder::new(self).finish(Code(self.inside(start))).expect("the start is inside")
    }
}
