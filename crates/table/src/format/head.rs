//! A table's *head*: the record that describes its safe, and says where its other records are.

use std::cell::RefCell;
use std::ops::Range;

use ninja_safe_core::{Code, Lock, Safe};
use serde::{Deserialize, Serialize};

use super::{Version, block_count, record, v1};

/// What a file says of a table, apart from its blocks.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) blocked_count: u32,
    /// The record number of the first block.
    pub(crate) first_block: u64,
    /// How many records of patterns follow the blocks, and then how many of blocked turns.
    pub(crate) later_records: [u32; 2],
    pub(crate) fingerprint: u64,
}

impl Head {
    pub(crate) fn open(version: Version, seed: u64, sealed: &[u8]) -> Result<Self, String> {
        match version {
            Version::One => {
                let wire: Wire<Vec<u16>, ()> = record::open(seed, sealed)?;
                let make = || lock_of_slots(&wire.lock);
                Ok(wire.head(described_lock(version, wire.lock.iter().copied(), make)?, [0; 2]))
            }
            Version::Two => {
                let wire: Wire<&str, _> = record::open(seed, sealed)?;
                let (bytes, make) = (wire.lock.bytes().map(u16::from), || lock_of_text(wire.lock));
                Ok(wire.head(described_lock(version, bytes, make)?, wire.later))
            }
        }
    }

    pub(crate) fn sealed(&self, version: Version, seed: u64) -> Vec<u8> {
        let (lock, later) = (&self.lock, self.later_records);
        match version {
            Version::One => {
                record::sealed(seed, &Wire::new(self, Vec::from_iter(lock.slots()), ()))
            }
            Version::Two => record::sealed(seed, &Wire::new(self, lock.to_string(), later)),
        }
    }

    /// Whether the safe could be this table's, short of comparing the blockages.
    pub(crate) fn suits(&self, safe: &Safe, fingerprint: u64) -> bool {
        self.fingerprint == fingerprint && self.start == safe.start() && self.lock == *safe.lock()
    }

    /// As [`Version::of`] its safe.
    #[inline]
    pub(crate) fn version(&self) -> Version {
        Version::holding(&self.lock, self.later_records != [0; 2])
    }

    /// The numbers of the table's records: its blocks, then its patterns, then its blocked turns.
    pub(crate) fn records(&self) -> Range<u64> {
        self.first_block..self.turn_records().end
    }

    pub(crate) fn pattern_records(&self) -> Range<u64> {
        let first = self.first_block.saturating_add(block_count(&self.lock).into());
        first..first.saturating_add(self.later_records[0].into())
    }

    pub(crate) fn turn_records(&self) -> Range<u64> {
        let first = self.pattern_records().end;
        first..first.saturating_add(self.later_records[1].into())
    }

    /// The seed of a record's checksum, which ties the record to this table and its place there.
    pub(crate) fn seed(&self, record: u64) -> u64 {
        self.fingerprint.wrapping_add(record - self.first_block)
    }
}

/// A head as it is written. Format 1 gives the lock as slot counts and has no `later` records.
/// Format 2 gives it as text, and counts the records of patterns and of blocked turns.
#[derive(Serialize, Deserialize)]
struct Wire<L, C> {
    lock: L,
    start: u32,
    blocked_count: u32,
    first_block: u64,
    later: C,
    fingerprint: [u8; 8],
}

impl<L, C> Wire<L, C> {
    fn new(head: &Head, lock: L, later: C) -> Self {
        let (start, fingerprint) = (head.start.index(), head.fingerprint.to_le_bytes());
        let Head { blocked_count, first_block, .. } = *head;
        Self { lock, start, blocked_count, first_block, later, fingerprint }
    }

    fn head(&self, lock: Lock, later_records: [u32; 2]) -> Head {
        let Self { start, blocked_count, first_block, fingerprint, .. } = *self;
        let (start, fingerprint) = (Code::from_index(start), u64::from_le_bytes(fingerprint));
        Head { lock, start, blocked_count, first_block, later_records, fingerprint }
    }
}

fn lock_of_slots(slots: &[u16]) -> Result<Lock, String> {
    let slots = Vec::from_iter(slots.iter().copied().map(u32::from));
    if slots.iter().any(|&slots| slots > v1::MAX_SLOTS) {
        return Err("a wheel has over 1,024 slots, which format 1 does not allow".into());
    }
    Lock::new(&slots).map_err(|error| error.to_string())
}

fn lock_of_text(text: &str) -> Result<Lock, String> {
    let lock = text.parse::<Lock>().map_err(|error| error.to_string())?;
    (lock.to_string() == text).then_some(lock).ok_or("its lock is not written as on output".into())
}

/// The lock that a head describes with these numbers or bytes. Most tables have the lock of the one
/// before, and making a lock costs more than reading a head, so each thread keeps its last.
fn described_lock(
    version: Version,
    description: impl Iterator<Item = u16> + Clone,
    make: impl FnOnce() -> Result<Lock, String>,
) -> Result<Lock, String> {
    thread_local!(static LAST: RefCell<Option<(Vec<u16>, Lock)>> = const { RefCell::new(None) });
    let key = description.chain([version as u16]);
    LAST.with_borrow_mut(|last| match last {
        Some((known, lock)) if known.iter().copied().eq(key.clone()) => Ok(lock.clone()),
        _ => Ok(last.insert((key.collect(), make()?)).1.clone()),
    })
}
