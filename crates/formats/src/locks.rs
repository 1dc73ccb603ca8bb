//! A cache of parsed locks.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use lru::LruCache;
use ninja_safe_core::{Error, Lock};

/// How many locks are kept.
const KEPT: NonZeroUsize = NonZeroUsize::new(16).unwrap();
/// Longer text is mostly spaces, and not worth its memory.
const MAX_TEXT: usize = 1 << 14;

/// The locks that were used last, by their text.
///
/// A lock works out tables when it is first searched, and shares them with its clones. So text
/// that repeats, from row to row or from call to call, should give the same lock again.
#[derive(Debug)]
pub struct Locks(LruCache<String, Lock>);

impl Default for Locks {
    fn default() -> Self {
        Self(LruCache::new(KEPT))
    }
}

impl Locks {
    /// The lock that `text` names.
    ///
    /// # Errors
    ///
    /// If the text is not a lock.
    pub fn get(&mut self, text: &str) -> Result<Lock, Error> {
        if text.len() > MAX_TEXT {
            return text.parse();
        }
        self.0.try_get_or_insert_ref(text, || text.parse()).cloned()
    }

    /// As [`Locks::get`], from a cache that belongs to the calling thread.
    ///
    /// # Errors
    ///
    /// If the text is not a lock.
    pub fn parse(text: &str) -> Result<Lock, Error> {
        thread_local!(static RECENT: RefCell<Locks> = RefCell::default());
        RECENT.with_borrow_mut(|recent| recent.get(text))
    }
}
