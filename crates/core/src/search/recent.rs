//! Safes come in long runs of a few locks, and working a lock out costs more than a small search.
//! So each thread keeps its latest.

use std::cell::RefCell;
use std::sync::Arc;
use std::thread::LocalKey;

const KEPT: usize = 4;

pub(super) type Recent<T> = RefCell<Vec<Arc<T>>>;

/// The kept value that `fits`, or else a new one. `make` may itself search.
pub(super) fn recent<T>(
    kept: &'static LocalKey<Recent<T>>,
    fits: impl Fn(&T) -> bool,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    let found = kept.with_borrow(|kept| kept.iter().rfind(|value| fits(value)).cloned());
    found.unwrap_or_else(|| {
        let value = Arc::new(make());
        kept.with_borrow_mut(|kept| {
            kept.drain(..(kept.len() + 1).saturating_sub(KEPT));
            kept.push(value.clone());
        });
        value
    })
}
