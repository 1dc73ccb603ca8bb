//! Finds a safe among the tables that a builder has written.

use ninja_safe_core::Safe;

use super::catalogue::Catalogue;
use crate::Error;
use crate::format::{Head, stored_patterns};
use crate::read::blockages;
use crate::read::records::ReadRecord;

/// The table that a name should have for a safe, or `None` if it needs a new one.
pub(super) fn table_for(
    catalogue: &Catalogue,
    written: &mut impl ReadRecord,
    name: &str,
    safe: &Safe,
    fingerprint: u64,
) -> Result<Option<u32>, Error> {
    let (head, mut stored) = (|table: u32| &catalogue.heads[table as usize], None);
    // A fingerprint only says where to look.
    for table in catalogue.candidates(fingerprint) {
        if head(table).suits(safe, fingerprint)
            && blockages::are_those_of(head(table), written, safe)?
        {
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

/// Whether a table has the same safe, though patterns give the two different fingerprints.
fn is_written_otherwise(
    head: &Head,
    written: &mut impl ReadRecord,
    safe: &Safe,
) -> Result<bool, Error> {
    Ok((!head.pattern_records().is_empty() || !stored_patterns(safe).is_empty())
        && (&head.lock, head.start) == (safe.lock(), safe.start())
        && blockages::safe(head, written)? == *safe)
}
