//! The wire types of format 2, which holds any lock, patterns and blocked turns.
//!
//! A safe that format 1 can hold has that format's blocks and fingerprint here too, so a file
//! changes its version without a search.

pub(crate) mod block;
pub(crate) mod patterns;
pub(crate) mod set;
pub(crate) mod turns;

use std::cell::RefCell;

use ninja_safe_core::{Code, Lock, Safe};
use serde::{Deserialize, Serialize};

use super::record::hash;
use super::{Annex, block_count, block_indices};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Head<'a> {
    lock: &'a str,
    start: u32,
    blocked_count: u32,
    first_block: u64,
    pattern_records: u32,
    turn_records: u32,
    fingerprint: [u8; 8],
}

impl<'a> Head<'a> {
    /// `lock` is the head's own, written out.
    pub(super) fn new(head: &super::Head, lock: &'a str) -> Self {
        Self {
            lock,
            start: head.start.index(),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            pattern_records: head.annex.patterns,
            turn_records: head.annex.turns,
            fingerprint: head.fingerprint.to_le_bytes(),
        }
    }
}

impl TryFrom<Head<'_>> for super::Head {
    type Error = String;

    fn try_from(head: Head<'_>) -> Result<Self, String> {
        Ok(Self {
            lock: lock(head.lock)?,
            start: Code::from_index(head.start),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            annex: Annex { patterns: head.pattern_records, turns: head.turn_records },
            fingerprint: u64::from_le_bytes(head.fingerprint),
        })
    }
}

/// Most tables have the lock of the one before, and making a lock costs more than reading a head.
fn lock(text: &str) -> Result<Lock, String> {
    thread_local!(static LAST: RefCell<Option<(String, Lock)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| match last {
        Some((known, lock)) if known == text => Ok(lock.clone()),
        _ => {
            let lock = text.parse::<Lock>().map_err(|error| error.to_string())?;
            let written = lock.to_string();
            if written != text {
                return Err("its lock is not written as on output".into());
            }
            Ok(last.insert((written, lock)).1.clone())
        }
    })
}

/// A hash of the safe as it is written, so no pattern is filled in for it.
pub(super) fn fingerprint(safe: &Safe) -> u64 {
    let (lock, listed, mut buffer) = (safe.lock(), safe.without_patterns(), Vec::new());
    let (mut fingerprint, mut bytes) = (hash(0, lock.to_string().as_bytes()), Vec::new());
    let mut mix = |bytes: &mut Vec<u8>| {
        fingerprint = hash(fingerprint, bytes);
        bytes.clear();
    };
    let patterns = safe.patterns().iter().flat_map(|&pattern| patterns::numbers(lock, pattern));
    bytes.extend([safe.start().index()].into_iter().chain(patterns).flat_map(u32::to_le_bytes));
    mix(&mut bytes);
    for indices in (0..block_count(lock)).map(|block| block_indices(lock, block)) {
        let codes = listed.list_blocked(indices.clone(), &mut buffer);
        bytes.extend(codes.iter().flat_map(|code| code.index().to_le_bytes()));
        mix(&mut bytes);
        for (lower, higher) in safe.blocked_turns_within(indices) {
            bytes.extend([lower, higher].map(|code| code.index().to_le_bytes()).as_flattened());
        }
        mix(&mut bytes);
    }
    fingerprint
}
