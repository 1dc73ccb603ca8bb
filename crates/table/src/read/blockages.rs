//! Reads back what a table's safe blocks: the codes from its blocks, and the patterns and blocked
//! turns from the records after those.

use ninja_safe_core::{Blockage, Safe, SafeBuilder};

use super::block::Block;
use super::records::ReadRecord;
use crate::Error;
use crate::format::bounds::Bounds;
use crate::format::v2::patterns;
use crate::format::v2::turns::Pages;
use crate::format::{self, Head, block_count, record};

/// The safe that a table's records hold.
pub(crate) fn safe(head: &Head, file: &mut impl ReadRecord) -> Result<Safe, Error> {
    let (mut builder, mut refusal) = (SafeBuilder::new(&head.lock), None);
    each(head, file, |blockage| {
        if let Err(error) = builder.add(blockage) {
            refusal = Some(error);
        }
    })?;
    Ok(refusal.map_or_else(|| builder.finish(head.start), Err)?)
}

/// Whether a table has the blockages of a safe of the same lock, with the patterns written alike.
pub(crate) fn are_those_of(
    head: &Head,
    file: &mut impl ReadRecord,
    safe: &Safe,
) -> Result<bool, Error> {
    let listed = format::listed_part(safe);
    let (mut codes, mut patterns) = (listed.blocked(), format::stored_patterns(safe).iter());
    let (mut turns, mut agrees) = (0, true);
    each(head, file, |blockage| {
        agrees &= match blockage {
            Blockage::Code(code) => codes.next() == Some(code),
            Blockage::Turn(a, b) => {
                turns += 1;
                safe.is_turn_blocked(a, b)
            }
            pattern => patterns.next().copied().map(Blockage::Pattern) == Some(pattern),
        }
    })?;
    Ok(agrees
        && codes.next().is_none()
        && patterns.len() == 0
        && turns == safe.blocked_turn_count())
}

/// Checks every record of a table. Visits its listed codes in order, then its patterns in order,
/// then each blocked turn once.
fn each(
    head: &Head,
    file: &mut impl ReadRecord,
    mut visit: impl FnMut(Blockage),
) -> Result<(), Error> {
    let bounds = Bounds::default();
    for (record, number) in head.records().zip(0..block_count(&head.lock)) {
        file.parse(record, |bytes| {
            let block = Block::open(head, &bounds, number, bytes, 0..bytes.len())?;
            block.each_listed(&head.lock, bytes, |code| visit(Blockage::Code(code)));
            Ok(())
        })?;
    }
    let mut all = Vec::new();
    for record in head.pattern_records() {
        file.parse(record, |bytes| {
            patterns::parse(&head.lock, record::payload(head.seed(record), bytes)?, &mut all)
        })?;
    }
    all.into_iter().map(Blockage::Pattern).for_each(&mut visit);

    let (mut pages, mut last) = (None, None);
    head.turn_records().try_for_each(|record| {
        let pages = pages.get_or_insert_with(|| Pages::new(&head.lock));
        file.parse(record, |bytes| {
            let payload = record::payload(head.seed(record), bytes)?;
            pages.parse(payload)?.iter().try_for_each(|page| {
                if last.replace(page.number) >= Some(page.number) {
                    return Err("its blocked turns are out of order");
                }
                pages.each_turn(page, payload, |a, b| visit(Blockage::Turn(a, b)))
            })
        })
    })
}
