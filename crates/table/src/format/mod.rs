//! What the bytes mean. docs/format.md is their specification: a change here is a change of format.
//!
//! The header, the framing of records and the index are common to all versions. Each version has a
//! module with the wire types that are its own, and this one turns those into a [`Head`] and back.

pub(crate) mod cells;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod record;
pub(crate) mod v1;

use std::ops::Range;

use ninja_safe_core::{Code, Lock, Safe};
use serde::{Deserialize, Serialize};

/// The codes in every block of a table but its last.
pub(crate) const BLOCK_CODES: u32 = 1 << 16;
/// The longest name, in bytes.
pub(crate) const MAX_NAME: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    One = 1,
}

impl Version {
    pub(crate) const LATEST: Self = Self::One;
    pub(crate) const ALL: [Self; 1] = [Self::One];
}

/// What a file says of a table, apart from its blocks.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) blocked_count: u32,
    /// The record number of the first block.
    pub(crate) first_block: u64,
    pub(crate) fingerprint: u64,
}

impl Head {
    pub(crate) fn open(version: Version, seed: u64, sealed: &[u8]) -> Result<Self, String> {
        match version {
            Version::One => record::open::<v1::Head>(seed, sealed)?.try_into(),
        }
    }

    pub(crate) fn sealed(&self, version: Version, seed: u64) -> Vec<u8> {
        match version {
            Version::One => record::sealed(seed, &v1::Head::from(self)),
        }
    }

    /// Whether the safe could be this table's, short of comparing the blockages.
    pub(crate) fn suits(&self, safe: &Safe, fingerprint: u64) -> bool {
        self.fingerprint == fingerprint && self.start == safe.start() && self.lock == *safe.lock()
    }

    /// The record numbers of the table's blocks.
    pub(crate) fn blocks(&self) -> Range<u64> {
        self.first_block..self.first_block.saturating_add(block_count(&self.lock).into())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Name<'a> {
    pub(crate) name: &'a str,
    pub(crate) table: u32,
}

/// The key under which the index has a safe's table.
pub(crate) fn fingerprint(safe: &Safe) -> u64 {
    v1::fingerprint(safe)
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
