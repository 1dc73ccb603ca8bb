//! What the bytes mean. docs/format.md is their specification: a change here is a change of format.
//!
//! A file is a header and then checksummed *records*. A *table* holds the distances of one safe: a
//! *head* record describes it, and each *block* record covers 65,536 codes. The two versions of the
//! format each have a module for their own records, and share the rest.

pub(crate) mod bounds;
pub(crate) mod cells;
mod fingerprint;
mod gaps;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod record;
pub(crate) mod v1;
pub(crate) mod v2;

use std::cell::RefCell;
use std::ops::Range;

use ninja_safe_core::{Code, Lock, Pattern, Safe};
use serde::{Deserialize, Serialize};

pub(crate) use self::fingerprint::fingerprint;

/// The codes in every block of a table but its last.
pub(crate) const BLOCK_CODES: u32 = 1 << 16;
/// On a lock of up to this many codes, a table holds a pattern's codes and not the pattern.
const MAX_SIZE_WITHOUT_PATTERNS: u32 = 1 << 16;
/// The longest name, in bytes.
pub(crate) const MAX_NAME: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    pub(crate) const LATEST: Self = Self::Two;
    pub(crate) const ALL: [Self; 2] = [Self::One, Self::Two];

    /// The first that can hold a safe. Its table has that version's blocks in any file.
    pub(crate) fn of(safe: &Safe) -> Self {
        Self::holding(safe.lock(), safe.has_blocked_turns() || !stored_patterns(safe).is_empty())
    }

    #[inline]
    fn holding(lock: &Lock, has_turns_or_patterns: bool) -> Self {
        if !has_turns_or_patterns && v1::holds(lock) { Self::One } else { Self::Two }
    }
}

/// What a file says of a table, apart from its blocks.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) blocked_count: u32,
    /// The record number of the first block.
    pub(crate) first_block: u64,
    /// How many records of each kind follow the blocks.
    pub(crate) pattern_record_count: u32,
    pub(crate) turn_record_count: u32,
    pub(crate) fingerprint: u64,
}

impl Head {
    pub(crate) fn open(version: Version, seed: u64, sealed: &[u8]) -> Result<Self, String> {
        match version {
            Version::One => record::open::<v1::Head>(seed, sealed)?.try_into(),
            Version::Two => record::open::<v2::Head<'_>>(seed, sealed)?.try_into(),
        }
    }

    pub(crate) fn sealed(&self, version: Version, seed: u64) -> Vec<u8> {
        match version {
            Version::One => record::sealed(seed, &v1::Head::from(self)),
            Version::Two => record::sealed(seed, &v2::Head::new(self, &self.lock.to_string())),
        }
    }

    /// Whether the safe could be this table's, short of comparing the blockages.
    pub(crate) fn suits(&self, safe: &Safe, fingerprint: u64) -> bool {
        self.fingerprint == fingerprint && self.start == safe.start() && self.lock == *safe.lock()
    }

    /// As [`Version::of`] its safe.
    #[inline]
    pub(crate) fn version(&self) -> Version {
        Version::holding(&self.lock, self.pattern_record_count > 0 || self.turn_record_count > 0)
    }

    /// The numbers of the table's records: its blocks, then its patterns, then its blocked turns.
    pub(crate) fn records(&self) -> Range<u64> {
        self.first_block..self.turn_records().end
    }

    pub(crate) fn pattern_records(&self) -> Range<u64> {
        let first = self.first_block.saturating_add(block_count(&self.lock).into());
        first..first.saturating_add(self.pattern_record_count.into())
    }

    pub(crate) fn turn_records(&self) -> Range<u64> {
        let first = self.pattern_records().end;
        first..first.saturating_add(self.turn_record_count.into())
    }

    /// The seed of a record's checksum, which ties the record to this table and its place there.
    pub(crate) fn seed(&self, record: u64) -> u64 {
        self.fingerprint.wrapping_add(record - self.first_block)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Name<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: u32,
}

/// Whether a table of this lock may hold patterns.
fn allows_patterns(lock: &Lock) -> bool {
    lock.size() > MAX_SIZE_WITHOUT_PATTERNS
}

/// The patterns that a safe's table holds as patterns.
pub(crate) fn stored_patterns(safe: &Safe) -> &[Pattern] {
    if allows_patterns(safe.lock()) { safe.patterns() } else { &[] }
}

/// The safe without its [`stored_patterns`]. Its table lists these blocked codes one by one.
pub(crate) fn listed_part(safe: &Safe) -> Safe {
    if allows_patterns(safe.lock()) { safe.without_patterns() } else { safe.clone() }
}

/// The number of blocks in a table of this lock.
#[inline]
pub(crate) fn block_count(lock: &Lock) -> u32 {
    lock.size().div_ceil(BLOCK_CODES)
}

/// The indices of the codes in a block.
pub(crate) fn block_indices(lock: &Lock, block: u32) -> Range<u32> {
    block * BLOCK_CODES..lock.size().min((block + 1) * BLOCK_CODES)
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
