//! The records of format 1, which holds plain locks of circular wheels with blocked codes.

pub(crate) mod lists;

use ninja_safe_core::{Code, Lock};
use serde::{Deserialize, Serialize};

use super::{Version, described_lock};

const MAX_SLOTS: u32 = 1024;

/// Whether this format can describe a lock.
#[inline]
pub(super) fn holds(lock: &Lock) -> bool {
    lock.widest() <= MAX_SLOTS && lock.is_plain()
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Head {
    slots: Vec<u16>,
    start: u32,
    blocked_count: u32,
    first_block: u64,
    fingerprint: [u8; 8],
}

impl From<&super::Head> for Head {
    fn from(head: &super::Head) -> Self {
        Self {
            slots: head.lock.slots().map(|slots| slots as u16).collect(),
            start: head.start.index(),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            fingerprint: head.fingerprint.to_le_bytes(),
        }
    }
}

impl TryFrom<Head> for super::Head {
    type Error = String;

    fn try_from(head: Head) -> Result<Self, String> {
        if head.slots.iter().any(|&slots| u32::from(slots) > MAX_SLOTS) {
            return Err("a wheel has over 1,024 slots, which format 1 does not allow".into());
        }
        let slots = head.slots.iter().copied();
        let make = || Lock::new(&Vec::from_iter(slots.clone().map(u32::from)));
        Ok(Self {
            lock: described_lock(Version::One, slots.clone(), || {
                make().map_err(|e| e.to_string())
            })?,
            pattern_record_count: 0,
            turn_record_count: 0,
            start: Code::from_index(head.start),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            fingerprint: u64::from_le_bytes(head.fingerprint),
        })
    }
}
