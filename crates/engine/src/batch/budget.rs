//! Bounds the memory of the batches that are under way, however many workers there are. A worker
//! reserves bytes before it uses them, and waits while the others hold too many.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// The bytes that all batches but the oldest may reserve.
pub(super) const LIMIT: usize = 1 << 28;
/// Less than this is not worth a lock.
const TRIFLE: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Budget {
    state: Mutex<State>,
    freed: Condvar,
    is_closed: AtomicBool,
}

#[derive(Default)]
struct State {
    /// The batch whose results are being received.
    oldest: u64,
    reserved: BTreeMap<u64, usize>,
}

/// One batch's part in the budget. The default has no limit.
#[derive(Clone, Default)]
pub(crate) struct Share(Option<(Arc<Budget>, u64)>);

impl Budget {
    /// Batches are numbered from 0, in the order of their results.
    pub(super) fn share(self: &Arc<Self>, batch: u64) -> Share {
        Share(Some((self.clone(), batch)))
    }

    /// The oldest batch's results have been used up.
    pub(super) fn release(&self) {
        let mut state = self.state();
        let oldest = state.oldest;
        state.reserved.remove(&oldest);
        state.oldest += 1;
        self.freed.notify_all();
    }

    /// No more results will be received, so no worker should wait for its turn or begin an item.
    pub(super) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        self.release();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Share {
    /// Waits until the batch may hold this many bytes at once, which it then may until its results
    /// are used up. The oldest batch never waits, so the others get their turn.
    pub(crate) fn reserve(&self, bytes: usize) {
        let Some((budget, batch)) = self.0.as_ref().filter(|_| bytes > TRIFLE) else { return };
        let must_wait = |state: &mut State| {
            let others = state.reserved.iter().filter(|other| other.0 != batch);
            let is_over = others.map(|other| other.1).sum::<usize>() + bytes > LIMIT;
            is_over && state.oldest != *batch && !budget.is_closed()
        };
        let state = budget.freed.wait_while(budget.state(), must_wait);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let reserved = state.reserved.entry(*batch).or_default();
        *reserved = bytes.max(*reserved);
    }
}
