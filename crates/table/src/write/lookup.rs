//! Finds a safe among the tables that a builder has written.

use ninja_safe_core::Safe;

use super::catalogue::Catalogue;
use crate::Error;
use crate::format::{Head, block_count};
use crate::read::annex::{self, Source};
use crate::read::block::{Block, Free};

/// The table that a name should have for a safe, or `None` if it needs a new one.
pub(super) fn table_for(
    catalogue: &Catalogue,
    written: &mut impl Source,
    name: &str,
    safe: &Safe,
    fingerprint: u64,
) -> Result<Option<u32>, Error> {
    let (head, mut stored) = (|table: u32| &catalogue.heads[table as usize], None);
    // A fingerprint only says where to look.
    for table in catalogue.candidates(fingerprint) {
        if head(table).suits(safe, fingerprint) && has_blockages(head(table), written, safe)? {
            stored = Some(table);
            break;
        }
    }
    let Err(refusal) = catalogue.allows(name, stored) else { return Ok(stored) };
    match catalogue.table_of(name) {
        Some(table) if is_written_otherwise(head(table), written, safe)? => Ok(Some(table)),
        _ => Err(refusal),
    }
}

fn has_blockages(head: &Head, written: &mut impl Source, safe: &Safe) -> Result<bool, Error> {
    let (listed, free) = (safe.without_patterns(), Free::default());
    for (record, number) in head.records().zip(0..block_count(&head.lock)) {
        let agrees = |bytes: &[u8]| {
            Ok(Block::open(head, &free, number, bytes, 0..bytes.len())?.agrees_with(&listed, bytes))
        };
        if !written.parse(record, agrees)? {
            return Ok(false);
        }
    }
    annex::agrees_with(head, written, safe)
}

/// Whether a table has the same safe, though patterns give the two different fingerprints.
fn is_written_otherwise(
    head: &Head,
    written: &mut impl Source,
    safe: &Safe,
) -> Result<bool, Error> {
    Ok((head.annex.patterns > 0 || !safe.patterns().is_empty())
        && (&head.lock, head.start) == (safe.lock(), safe.start())
        && annex::safe(head, written)? == *safe)
}
