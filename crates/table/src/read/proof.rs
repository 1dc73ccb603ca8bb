//! Proves a table right without searching.
//!
//! Suppose that an open start is at 0, and every other open code is one more than the least of the
//! codes from which an open turn leads to it, or cut off when none of them has a distance. Then
//! stepping back to ever lower codes shows each distance to be enough, and induction along any path
//! shows it to be needed.
//!
//! Those codes are worked out from the lock's moves alone, so a fault in the searches cannot hide.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use ninja_safe_core::{Code, Distance, Safe};
use rayon::prelude::*;

use super::sources::Sources;
use crate::format::{BLOCK_CODES, Version, block_indices};
use crate::{Error, StoredTable};

const NO_WAY: u32 = u32::MAX;
/// The blocks that a thread keeps decoded from one direction to the next.
const MOST_KEPT: usize = 32;

struct Proof<'a> {
    table: &'a StoredTable,
    safe: &'a Safe,
    sources: Sources,
    /// A bit for each code at either end of a blocked turn. Empty if there is none.
    touched: Vec<u64>,
}

/// `safe` is the table's own.
pub(super) fn prove(table: &StoredTable, safe: &Safe) -> Result<(), Error> {
    let (sources, size) = (Sources::new(safe.lock()), safe.lock().size());
    let mut touched =
        vec![0; if safe.has_blocked_turns() { size.div_ceil(64) as usize } else { 0 }];
    for code in safe.blocked_turns().flat_map(<[Code; 2]>::from).map(Code::index) {
        touched[code as usize / 64] |= 1 << (code % 64);
    }
    let len = BLOCK_CODES / sources.row * sources.row;
    let proof = Proof { table, safe, sources, touched };
    let stretches = (0..size.div_ceil(len)).into_par_iter();
    let stretches = stretches.map(|number| number * len..size.min((number + 1) * len));
    stretches.find_map_first(|indices| proof.prove(indices).err()).map_or(Ok(()), Err)
}

impl Proof<'_> {
    /// Proves a stretch of whole rows.
    fn prove(&self, indices: Range<u32>) -> Result<(), Error> {
        let Self { table, safe, .. } = *self;
        let (least, all) = (self.least_sources(&indices)?, table.within(indices.clone())?);
        let codes = indices.map(Code::from_index).zip(all);
        // In format 1 the blocks are all that says what is blocked.
        if Version::of(safe) == Version::Two
            && let Some((code, _)) =
                codes.clone().find(|&(code, at)| safe.is_blocked(code) != (at == Distance::BLOCKED))
        {
            let spelled = safe.lock().spell(code);
            let cause = format!("it disagrees with the patterns on whether {spelled} is blocked");
            return Err(table.damaged(code, cause));
        }
        let start = safe.start();
        for ((code, found), least) in codes.zip(least) {
            let due = match least {
                _ if code == start => Distance::new(0),
                NO_WAY => Distance::CUT_OFF,
                turns => Distance::new(turns + 1),
            };
            if found != due && found != Distance::BLOCKED {
                let [found, due] = [found, due].map(|d| d.turns().map_or(-1, i64::from));
                let spelled = safe.lock().spell(code);
                let cause =
                    format!("it gives {found} for {spelled}, whose neighbours make it {due}");
                return Err(table.damaged(code, cause));
            }
        }
        Ok(())
    }

    /// For each code, the least distance among those from which an open turn leads to it.
    fn least_sources(&self, indices: &Range<u32>) -> Result<Vec<u32>, Error> {
        let (mut least, row) = (vec![NO_WAY; indices.len()], self.sources.row);
        let mut turns = Turns { table: self.table, blocks: HashMap::new(), joined: Vec::new() };
        for direction in &self.sources.directions {
            if turns.blocks.len() > MOST_KEPT {
                turns.blocks.clear();
            }
            let rows = indices.clone().step_by(row as usize).zip(least.chunks_mut(row as usize));
            for (first, least) in rows {
                let Some(source) = direction.source_row(first) else { continue };
                let (turns, is_touched) = (turns.within(source, row)?, self.touches(first, row));
                for run in &direction.runs {
                    let least = &mut least[run.to as usize..][..run.len as usize];
                    let pairs = least.iter_mut().zip(&turns[run.from as usize..]);
                    if !is_touched {
                        pairs.for_each(|(least, &turns)| *least = turns.min(*least));
                        continue;
                    }
                    for ((least, &turns), at) in pairs.zip(0..) {
                        if turns < *least
                            && self.is_open(source + run.from + at, first + run.to + at)
                        {
                            *least = turns;
                        }
                    }
                }
            }
        }
        Ok(least)
    }

    /// `false` only if no blocked turn ends among these codes.
    fn touches(&self, first: u32, len: u32) -> bool {
        let words = self.touched.get(first as usize / 64..(first + len).div_ceil(64) as usize);
        words.is_some_and(|words| words.iter().any(|&word| word != 0))
    }

    #[inline]
    fn is_open(&self, from: u32, to: u32) -> bool {
        self.touched[to as usize / 64] >> (to % 64) & 1 == 0
            || !self.safe.is_turn_blocked(Code::from_index(from), Code::from_index(to))
    }
}

/// A table's turns, decoded a block at a time.
struct Turns<'a> {
    table: &'a StoredTable,
    blocks: HashMap<u32, Vec<u32>>,
    /// A row that lies in two blocks.
    joined: Vec<u32>,
}

impl Turns<'_> {
    fn within(&mut self, first: u32, len: u32) -> Result<&[u32], Error> {
        let (number, from) = (first / BLOCK_CODES, (first % BLOCK_CODES) as usize);
        let Some(over @ 1..) = (from + len as usize).checked_sub(BLOCK_CODES as usize) else {
            return Ok(&self.block(number)?[from..][..len as usize]);
        };
        let mut joined = self.block(number)?[from..].to_vec();
        joined.extend_from_slice(&self.block(number + 1)?[..over]);
        self.joined = joined;
        Ok(&self.joined)
    }

    fn block(&mut self, number: u32) -> Result<&[u32], Error> {
        Ok(match self.blocks.entry(number) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let all = self.table.within(block_indices(self.table.lock(), number))?.into_iter();
                entry.insert(all.map(|distance| distance.turns().unwrap_or(NO_WAY)).collect())
            }
        })
    }
}
