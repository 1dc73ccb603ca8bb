//! The records that follow a table's blocks: its patterns and its blocked turns.

use std::sync::OnceLock;

use ninja_safe_core::{Blockage, Code, Pattern, Safe, SafeBuilder};

use super::block::{Block, Free};
use super::records::Records;
use crate::Error;
use crate::format::v2::patterns;
use crate::format::v2::turns::{Page, Rises};
use crate::format::{Head, block_count, record};

/// Where a table's records are read from: a whole file, or one that is being written.
pub(crate) trait Source {
    /// Hands a sealed record to `parse`, whose refusal is damage in that record.
    fn parse<T>(
        &mut self,
        record: u64,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Error>;
}

impl Source for &Records {
    fn parse<T>(
        &mut self,
        record: u64,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Error> {
        parse(&self.bytes()[self.extent(record)?]).map_err(|cause| self.damaged(record, cause))
    }
}

/// The safe that a table's records hold.
pub(crate) fn safe(head: &Head, source: &mut impl Source) -> Result<Safe, Error> {
    let (mut builder, free) = (SafeBuilder::new(&head.lock), Free::default());
    for (record, number) in head.records().zip(0..block_count(&head.lock)) {
        let listed = source.parse(record, |bytes| {
            Ok(Block::open(head, &free, number, bytes, 0..bytes.len())?.listed(&head.lock, bytes))
        })?;
        listed.into_iter().try_for_each(|code| builder.block(code))?;
    }
    for pattern in read_patterns(head, source)? {
        builder.add(Blockage::Pattern(pattern))?;
    }
    let mut outcome = Ok(());
    each_turn(head, source, |a, b| {
        if let Err(error) = builder.add(Blockage::Turn(a, b)) {
            outcome = Err(error);
        }
    })?;
    Ok(outcome.and_then(|()| builder.finish(head.start))?)
}

/// Whether a safe of the table's lock has the same patterns and blocked turns.
pub(crate) fn agrees_with(
    head: &Head,
    source: &mut impl Source,
    safe: &Safe,
) -> Result<bool, Error> {
    let (mut count, mut are_blocked) = (0, true);
    each_turn(head, source, |a, b| {
        count += 1;
        are_blocked &= safe.is_turn_blocked(a, b);
    })?;
    let has_turns = are_blocked && count == safe.blocked_turn_count();
    Ok(has_turns && read_patterns(head, source)? == safe.patterns())
}

fn read_patterns(head: &Head, source: &mut impl Source) -> Result<Vec<Pattern>, Error> {
    let mut all = Vec::new();
    for record in head.pattern_records() {
        source.parse(record, |bytes| {
            patterns::parse(&head.lock, record::payload(head.seed(record), bytes)?, &mut all)
        })?;
    }
    Ok(all)
}

/// Visits each blocked turn once.
pub(super) fn each_turn(
    head: &Head,
    source: &mut impl Source,
    mut visit: impl FnMut(Code, Code),
) -> Result<(), Error> {
    if head.annex.turns == 0 {
        return Ok(());
    }
    let (rises, mut last) = (Rises::new(&head.lock), None);
    head.turn_records().try_for_each(|record| {
        source.parse(record, |bytes| {
            let payload = record::payload(head.seed(record), bytes)?;
            rises.parse(payload)?.iter().try_for_each(|page| {
                if last.replace(page.number) >= Some(page.number) {
                    return Err("its blocked turns are out of order");
                }
                rises.each(page, payload, &mut visit)
            })
        })
    })
}

/// Looks up single turns, and checks only the records that this touches.
#[derive(Debug)]
pub(super) struct Turns {
    rises: Rises,
    records: Box<[OnceLock<Vec<Page>>]>,
}

impl Turns {
    pub(super) fn new(head: &Head) -> Self {
        let records = head.turn_records().map(|_| OnceLock::new()).collect();
        Self { rises: Rises::new(&head.lock), records }
    }

    /// Roughly the bytes of memory that this holds.
    pub(super) fn footprint(&self) -> usize {
        let pages = self.records.iter().filter_map(OnceLock::get);
        size_of_val(&*self.records) + pages.map(|pages| size_of_val(&pages[..])).sum::<usize>()
    }

    pub(super) fn has(
        &self,
        head: &Head,
        mut file: &Records,
        (a, b): (Code, Code),
    ) -> Result<bool, Error> {
        let Some((number, place)) = self.rises.locate(a.min(b), a.max(b)) else { return Ok(false) };
        let mut left = 0..self.records.len();
        while !left.is_empty() {
            let at = left.start.midpoint(left.end);
            let record = head.turn_records().start + at as u64;
            let pages = match self.records[at].get() {
                Some(pages) => pages,
                None => {
                    let pages = file.parse(record, |bytes| {
                        self.rises.parse(record::payload(head.seed(record), bytes)?)
                    })?;
                    self.records[at].get_or_init(|| pages)
                }
            };
            match pages.binary_search_by_key(&number, |page| page.number) {
                Ok(found) => {
                    return file.parse(record, |bytes| Ok(pages[found].set(bytes).has(place)));
                }
                Err(0) => left.end = at,
                Err(past) if past == pages.len() => left.start = at + 1,
                Err(_) => break,
            }
        }
        Ok(false)
    }
}
