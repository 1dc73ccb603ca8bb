//! The records of format 2, which holds any lock, patterns and blocked turns.
//!
//! A safe that format 1 can hold has that format's blocks and fingerprint here too, so a file
//! changes its version without a search.

pub(crate) mod block;
pub(crate) mod patterns;
pub(crate) mod set;
pub(crate) mod turns;

use ninja_safe_core::{Code, Lock};
use serde::{Deserialize, Serialize};

use super::{Version, described_lock};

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
            pattern_records: head.pattern_record_count,
            turn_records: head.turn_record_count,
            fingerprint: head.fingerprint.to_le_bytes(),
        }
    }
}

impl TryFrom<Head<'_>> for super::Head {
    type Error = String;

    fn try_from(head: Head<'_>) -> Result<Self, String> {
        let make = || match head.lock.parse::<Lock>() {
            Ok(lock) if lock.to_string() == head.lock => Ok(lock),
            Ok(_) => Err("its lock is not written as on output".into()),
            Err(error) => Err(error.to_string()),
        };
        Ok(Self {
            lock: described_lock(Version::Two, head.lock.bytes().map(u16::from), make)?,
            start: Code::from_index(head.start),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            pattern_record_count: head.pattern_records,
            turn_record_count: head.turn_records,
            fingerprint: u64::from_le_bytes(head.fingerprint),
        })
    }
}
