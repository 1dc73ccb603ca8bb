//! Turns a safe and its distances into the records of a table.

mod pieces;
mod v1;
mod v2;

use ninja_safe_core::{Distances, Safe};

use crate::format::bounds::Bounds;
use crate::format::v2::patterns;
use crate::format::v2::turns::Pages;
use crate::format::{Head, Version, block_indices, listed_part, record, stored_patterns};

/// Encodes one table.
pub(super) struct Encoder<'a> {
    distances: &'a Distances,
    /// The safe whose blocked codes the blocks list.
    listed: Safe,
    bounds: Bounds,
    /// Its records are numbered from 0, until the builder gives them their place in a file.
    pub(super) head: Head,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(distances: &'a Distances, fingerprint: u64) -> Self {
        let safe = distances.safe();
        let head = Head {
            lock: safe.lock().clone(),
            start: safe.start(),
            blocked_count: safe.blocked_count(),
            first_block: 0,
            later_records: [0; 2],
            fingerprint,
        };
        Self { distances, listed: listed_part(safe), bounds: Bounds::default(), head }
    }

    /// The record of one block, with its checksum.
    pub(super) fn block(&self, number: u32) -> Vec<u8> {
        let indices = block_indices(&self.head.lock, number);
        let payload = match Version::of(self.distances.safe()) {
            Version::One => v1::payload_of(self, &indices),
            Version::Two => v2::payload_of(self, &indices),
        };
        self.sealed(payload, number.into())
    }

    /// Hands over the records of patterns and of blocked turns, and returns the finished head.
    pub(super) fn finish<E>(
        mut self,
        mut push: impl FnMut(Vec<u8>) -> Result<(), E>,
    ) -> Result<Head, E> {
        let safe = self.distances.safe();
        for payload in patterns::payloads(safe.lock(), stored_patterns(safe)) {
            push(self.sealed(payload, self.head.records().end))?;
            self.head.later_records[0] += 1;
        }
        if safe.has_blocked_turns() {
            for payload in Pages::new(safe.lock()).payloads(safe) {
                push(self.sealed(payload, self.head.records().end))?;
                self.head.later_records[1] += 1;
            }
        }
        Ok(self.head)
    }

    fn sealed(&self, mut payload: Vec<u8>, record: u64) -> Vec<u8> {
        record::seal(self.head.seed(record), &mut payload);
        payload
    }
}
