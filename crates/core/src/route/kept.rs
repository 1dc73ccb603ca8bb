//! What a router keeps for later questions.
//!
//! No thread ever waits for another's search. One that finds something missing answers without it,
//! which gives the same answer. Waiting could deadlock a search that shares rayon's pool.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use crate::tuning::MOST_STARTS_CHARGED;
use crate::{Error, RouteMap, Selection};

/// Something that the first thread to want it makes.
pub(super) struct Once<T> {
    made: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Once<T> {
    pub(super) fn new() -> Self {
        Self { made: OnceLock::new(), making: Mutex::new(()) }
    }

    pub(super) fn get(&self) -> Option<&T> {
        self.made.get()
    }

    /// Makes it if it is due and no other thread is at it. After a failure the next call tries
    /// again, unless that was for want of memory, which poisons the mutex.
    pub(super) fn get_or_make(
        &self,
        is_due: bool,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Option<&T>, Error> {
        if is_due
            && self.get().is_none()
            && let Ok(_alone) = self.making.try_lock()
            && self.get().is_none()
        {
            _ = self.made.set(make()?);
        }
        Ok(self.get())
    }
}

/// For each of the latest starts, the effort spent on them, or the map that they have earned.
pub(super) struct Maps {
    latest: Mutex<LruCache<Selection, Account, FxBuildHasher>>,
    /// Whether any starts have earned a map. Until then, questions need not take the mutex.
    is_worth_asking: AtomicBool,
    /// The effort that earns one.
    price: u64,
    /// The bytes past which older maps go.
    room: usize,
}

enum Account {
    Spent(u64),
    Kept(Arc<RouteMap>),
}

impl Maps {
    pub(super) fn new(price: u64, room: usize) -> Self {
        let latest = Mutex::new(LruCache::unbounded_with_hasher(FxBuildHasher));
        Self { latest, is_worth_asking: AtomicBool::new(false), price, room }
    }

    /// Notes the effort of a search from these starts.
    pub(super) fn charge(&self, starts: &Selection, effort: u64) {
        let mut latest = locked(&self.latest);
        if let Account::Spent(spent) =
            latest.get_or_insert_mut(starts.clone(), || Account::Spent(0))
        {
            *spent += effort;
            self.is_worth_asking.fetch_or(*spent >= self.price, Ordering::Relaxed);
        }
        trim(&mut latest, self.room);
    }

    /// The map from these starts, if they have earned one.
    pub(super) fn get_or_make(
        &self,
        starts: &Selection,
        make: impl FnOnce() -> Result<RouteMap, Error>,
    ) -> Result<Option<Arc<RouteMap>>, Error> {
        if !self.is_worth_asking.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let mut latest = locked(&self.latest);
        match latest.get_mut(starts) {
            Some(Account::Kept(map)) => return Ok(Some(map.clone())),
            Some(Account::Spent(spent)) if *spent >= self.price => *spent = 0,
            _ => return Ok(None),
        }
        trim(&mut latest, self.room);
        drop(latest);
        let map = Arc::new(make()?);
        let mut latest = locked(&self.latest);
        latest.put(starts.clone(), Account::Kept(map.clone()));
        trim(&mut latest, self.room);
        Ok(Some(map))
    }

    pub(super) fn footprint(&self) -> usize {
        footprint(&locked(&self.latest))
    }
}

/// Drops the oldest entries that do not fit, but never the newest.
fn trim(latest: &mut LruCache<Selection, Account, FxBuildHasher>, room: usize) {
    while latest.len() > MOST_STARTS_CHARGED || latest.len() > 1 && footprint(latest) > room {
        latest.pop_lru();
    }
}

fn footprint(latest: &LruCache<Selection, Account, FxBuildHasher>) -> usize {
    let bytes = latest.iter().map(|(starts, account)| match account {
        Account::Spent(_) => starts.footprint(),
        Account::Kept(map) => starts.footprint() + map.footprint(),
    });
    bytes.sum()
}

/// Nothing here is left half changed by a panic.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
