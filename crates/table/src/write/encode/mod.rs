//! Turns a safe and its distances into the records of a table.

mod pieces;
mod v1;
mod v2;

use ninja_safe_core::{Distances, Safe};

use crate::format::v2::patterns;
use crate::format::v2::turns::Rises;
use crate::format::{Annex, Version, block_count, block_indices, block_seed, record};

/// Encodes one table.
pub(super) struct Encoder<'a> {
    distances: &'a Distances,
    /// The safe without its patterns, if its blocks are those of format 2.
    listed: Option<Safe>,
    fingerprint: u64,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(distances: &'a Distances, fingerprint: u64) -> Self {
        let safe = distances.safe();
        let listed = (Version::of(safe) == Version::Two).then(|| safe.without_patterns());
        Self { distances, listed, fingerprint }
    }

    /// The sealed record of one block.
    pub(super) fn block(&self, number: u32) -> Vec<u8> {
        let indices = block_indices(self.distances.safe().lock(), number);
        let payload = match &self.listed {
            None => v1::payload_of(self.distances, &indices),
            Some(listed) => v2::payload_of(self.distances, listed, &indices),
        };
        self.sealed(payload, number)
    }

    /// Hands over the sealed records that follow the blocks, and counts them.
    pub(super) fn annex<E>(
        &self,
        mut push: impl FnMut(Vec<u8>) -> Result<(), E>,
    ) -> Result<Annex, E> {
        let (safe, mut annex) = (self.distances.safe(), Annex::default());
        let first = block_count(safe.lock());
        for payload in patterns::payloads(safe.lock(), safe.patterns()) {
            push(self.sealed(payload, first + annex.patterns))?;
            annex.patterns += 1;
        }
        if safe.has_blocked_turns() {
            for payload in Rises::new(safe.lock()).payloads(safe) {
                push(self.sealed(payload, first + annex.patterns + annex.turns))?;
                annex.turns += 1;
            }
        }
        Ok(annex)
    }

    fn sealed(&self, mut payload: Vec<u8>, number: u32) -> Vec<u8> {
        record::seal(block_seed(self.fingerprint, number), &mut payload);
        payload
    }
}
