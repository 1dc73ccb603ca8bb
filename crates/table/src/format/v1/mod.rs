//! The wire types of format 1.

pub(crate) mod lists;

use std::cell::RefCell;

use ninja_safe_core::{Code, Lock, Safe};
use serde::{Deserialize, Serialize, Serializer};

use super::record::hash;
use super::{Annex, block_count, block_indices};

const MAX_SLOTS: u32 = 1024;

/// Whether this format can describe a lock.
#[inline]
pub(super) fn holds(lock: &Lock) -> bool {
    lock.widest() <= MAX_SLOTS && lock.is_plain()
}

/// A block as it is written. [`lists`] reads one in place.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Block<'a> {
    /// Open codes that are not listed are direct.
    Direct(Sparse),
    /// Open codes that are not listed are cut off.
    CutOff(Sparse),
    Dense(#[serde(serialize_with = "in_one_piece")] &'a [u8]),
}

/// Codes are given as gaps: the number of codes skipped since the one before.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sparse {
    pub(crate) blocked: Vec<u16>,
    /// Each has 0 for cut off, or one more than its turns beyond the free distance.
    pub(crate) exceptions: Vec<(u16, u32)>,
}

/// serde would otherwise hand over a slice of bytes one by one.
fn in_one_piece<S: Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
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
        Ok(Self {
            lock: lock(&head.slots).map_err(|error| error.to_string())?,
            annex: Annex::default(),
            start: Code::from_index(head.start),
            blocked_count: head.blocked_count,
            first_block: head.first_block,
            fingerprint: u64::from_le_bytes(head.fingerprint),
        })
    }
}

/// Most tables have the lock of the one before, and making a lock costs more than reading a head.
fn lock(slots: &[u16]) -> Result<Lock, ninja_safe_core::Error> {
    thread_local!(static LAST: RefCell<Option<Lock>> = const { RefCell::new(None) });
    let slots = slots.iter().copied().map(u32::from);
    LAST.with_borrow_mut(|last| match last {
        Some(lock) if lock.slots().eq(slots.clone()) => Ok(lock.clone()),
        _ => Ok(last.insert(Lock::new(&slots.collect::<Vec<_>>())?).clone()),
    })
}

/// A hash of the lock and the start, and then of each block's blockages in turn.
pub(super) fn fingerprint(safe: &Safe) -> u64 {
    let (lock, mut buffer) = (safe.lock(), Vec::new());
    let words = lock.slots().chain([safe.start().index()]);
    let mut bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    let mut fingerprint = hash(0, &bytes);
    for block in 0..block_count(lock) {
        let blocked = safe.list_blocked(block_indices(lock, block), &mut buffer);
        bytes.clear();
        bytes.extend(blocked.iter().flat_map(|code| code.index().to_le_bytes()));
        fingerprint = hash(fingerprint, &bytes);
    }
    fingerprint
}
