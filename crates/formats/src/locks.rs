//! The locks that this thread read last.
//!
//! A lock works out its tables when it is first used and shares them with its clones, so a field
//! that repeats from line to line should give the same lock again.

use std::cell::RefCell;
use std::collections::VecDeque;

use ninja_safe_core::{Error, Lock};

/// Few enough that a miss, which is every line in a file of game locks, costs next to nothing.
const KEPT: usize = 16;
/// Longer text is mostly spaces, and not worth its memory.
const MAX_TEXT: usize = 1 << 14;

thread_local! {
    static RECENT: RefCell<VecDeque<(Box<str>, Lock)>> = const { RefCell::new(VecDeque::new()) };
}

pub(crate) fn parse(text: &str) -> Result<Lock, Error> {
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, lock)) = recent.iter().find(|(known, _)| **known == *text) {
            return Ok(lock.clone());
        }
        let lock: Lock = text.parse()?;
        if text.len() <= MAX_TEXT {
            recent.truncate(KEPT - 1);
            recent.push_front((text.into(), lock.clone()));
        }
        Ok(lock)
    })
}
