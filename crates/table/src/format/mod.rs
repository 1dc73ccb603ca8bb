//! What the bytes mean. docs/format.md is their specification: a change here is a change of format.
//!
//! A file is a header and then checksummed *records*. A *table* holds the distances of one safe: a
//! *head* record describes it, and each *block* record covers 65,536 codes. The two versions of the
//! format each have a module for their own records, and share the rest.

pub(crate) mod bounds;
pub(crate) mod cells;
mod fingerprint;
mod gaps;
mod head;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod record;
pub(crate) mod v1;
pub(crate) mod v2;

use std::ops::Range;

use ninja_safe_core::{Lock, Pattern, Safe};
use serde::{Deserialize, Serialize};

pub(crate) use self::fingerprint::fingerprint;
pub(crate) use self::head::Head;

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
        let is_plain = lock.is_plain() && lock.widest() <= v1::MAX_SLOTS;
        if is_plain && !has_turns_or_patterns { Self::One } else { Self::Two }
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
