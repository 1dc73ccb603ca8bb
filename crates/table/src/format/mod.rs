//! What the bytes mean. docs/format.md is their specification: a change here is a change of format.
//!
//! The header, the framing of records and the index are common to all versions. Each version has a
//! module with the wire types that are its own, and this one turns those into a [`Head`] and back.

pub(crate) mod cells;
mod gaps;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod record;
pub(crate) mod v1;
pub(crate) mod v2;

use std::ops::Range;

use ninja_safe_core::{Code, Lock, Safe};
use serde::{Deserialize, Serialize};

/// The codes in every block of a table but its last.
pub(crate) const BLOCK_CODES: u32 = 1 << 16;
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
        Self::holding(safe.lock(), safe.has_blocked_turns() || !safe.patterns().is_empty())
    }

    #[inline]
    fn holding(lock: &Lock, has_annex: bool) -> Self {
        if !has_annex && v1::holds(lock) { Self::One } else { Self::Two }
    }
}

/// How many records of each kind follow a table's blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annex {
    pub(crate) patterns: u32,
    pub(crate) turns: u32,
}

/// What a file says of a table, apart from its blocks.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) blocked_count: u32,
    /// The record number of the first block.
    pub(crate) first_block: u64,
    pub(crate) annex: Annex,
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
        Version::holding(&self.lock, self.annex != Annex::default())
    }

    /// The numbers of the table's records: its blocks, and then its annex.
    pub(crate) fn records(&self) -> Range<u64> {
        self.first_block..self.turn_records().end
    }

    pub(crate) fn pattern_records(&self) -> Range<u64> {
        let first = self.first_block.saturating_add(block_count(&self.lock).into());
        first..first.saturating_add(self.annex.patterns.into())
    }

    pub(crate) fn turn_records(&self) -> Range<u64> {
        let first = self.pattern_records().end;
        first..first.saturating_add(self.annex.turns.into())
    }

    /// The seed of the checksum of one of its records.
    pub(crate) fn seed(&self, record: u64) -> u64 {
        block_seed(self.fingerprint, (record - self.first_block) as u32)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Name<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: u32,
}

/// The key under which the index has a safe's table.
pub(crate) fn fingerprint(safe: &Safe) -> u64 {
    match Version::of(safe) {
        Version::One => v1::fingerprint(safe),
        Version::Two => v2::fingerprint(safe),
    }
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

/// The seed of a block's checksum, which ties it to its table and its place there.
pub(crate) fn block_seed(fingerprint: u64, block: u32) -> u64 {
    fingerprint.wrapping_add(block.into())
}
