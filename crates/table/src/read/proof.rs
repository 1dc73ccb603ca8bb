//! Proves a table right without searching.
//!
//! Suppose that an open start is at 0, and every other open code is one more than the least of the
//! codes from which an open turn leads to it, or cut off when none of them has a distance. Then
//! stepping back to ever lower codes shows each distance to be enough, and induction along any path
//! shows it to be needed.
//!
//! Those codes are worked out from the lock's moves alone, so a fault in the searches cannot hide.

use std::ops::Range;

use lru::LruCache;
use ninja_safe_core::{Code, Safe, memory};
use rayon::prelude::*;

use super::predecessors::Predecessors;
use crate::format::{BLOCK_CODES, Version, cells};
use crate::{Error, StoredTable};

/// The blocks that a thread keeps decoded. Neighbouring stretches need many of the same ones.
const MOST_KEPT: usize = 32;

struct Proof<'a> {
    table: &'a StoredTable,
    safe: &'a Safe,
    predecessors: Predecessors,
    /// A bit for each code at either end of a blocked turn. Empty if there is none.
    touched: Vec<u64>,
}

/// `safe` is the table's own.
pub(super) fn prove(table: &StoredTable, safe: &Safe) -> Result<(), Error> {
    let (predecessors, size) = (Predecessors::new(safe.lock()), safe.lock().size());
    let mut touched =
        memory::zeroed(if safe.has_blocked_turns() { size.div_ceil(64) as usize } else { 0 });
    for code in safe.blocked_turns().flat_map(<[Code; 2]>::from).map(Code::index) {
        touched[code as usize / 64] |= 1 << (code % 64);
    }
    let len = BLOCK_CODES / predecessors.row * predecessors.row;
    let proof = Proof { table, safe, predecessors, touched };
    let stretches = (0..size.div_ceil(len)).into_par_iter();
    let stretches = stretches.map(|number| number * len..size.min((number + 1) * len));
    let buffers =
        || (Decoded { table, blocks: LruCache::unbounded(), joined: Vec::new() }, Vec::new());
    let outcomes = stretches.map_init(buffers, |(decoded, least), indices| {
        proof.find_least(&indices, decoded, least)?;
        proof.check(&indices, decoded.within(indices.start, indices.len() as u32)?, least)
    });
    outcomes.find_map_first(Result::err).map_or(Ok(()), Err)
}

impl Proof<'_> {
    /// Checks the `found` distances of a stretch of codes against the `least` of their predecessors.
    fn check(&self, indices: &Range<u32>, found: &[u32], least: &[u32]) -> Result<(), Error> {
        let Self { table, safe, .. } = *self;
        let codes = indices.clone().map(Code::from_index).zip(found.iter().copied());
        // In format 1 the blocks are all that says what is blocked.
        if Version::of(safe) == Version::Two
            && let Some((code, _)) =
                codes.clone().find(|&(code, at)| safe.is_blocked(code) != (at == cells::BLOCKED))
        {
            let spelled = safe.lock().spell(code);
            let cause = format!("it disagrees with the patterns on whether {spelled} is blocked");
            return Err(table.damaged(code, cause));
        }
        let start = safe.start();
        for ((code, found), &least) in codes.zip(least) {
            let expected = match least {
                _ if code == start => 0,
                cells::CUT_OFF => cells::CUT_OFF,
                turns => turns + 1,
            };
            if found != expected && found != cells::BLOCKED {
                let [found, expected] = [found, expected]
                    .map(|cell| if cell < cells::CUT_OFF { cell.into() } else { -1i64 });
                let spelled = safe.lock().spell(code);
                let cause =
                    format!("it gives {found} for {spelled}, whose neighbours make it {expected}");
                return Err(table.damaged(code, cause));
            }
        }
        Ok(())
    }

    /// For each code of a stretch of whole rows, the least distance among the codes from which an
    /// open turn leads to it.
    fn find_least(
        &self,
        indices: &Range<u32>,
        decoded: &mut Decoded<'_>,
        least: &mut Vec<u32>,
    ) -> Result<(), Error> {
        least.clear();
        least.resize(indices.len(), cells::CUT_OFF);
        let row = self.predecessors.row;
        for direction in &self.predecessors.directions {
            let rows = indices.clone().step_by(row as usize).zip(least.chunks_mut(row as usize));
            for (first, least) in rows {
                let Some(source) = direction.source_row(first) else { continue };
                let (turns, is_touched) = (decoded.within(source, row)?, self.touches(first, row));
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
        Ok(())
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

/// The blocks of a table that were last used, as four-byte [cells].
///
/// Their buffers are used again, since the system takes longer to hand out fresh memory than a
/// block takes to decode.
struct Decoded<'a> {
    table: &'a StoredTable,
    blocks: LruCache<u32, Vec<u32>>,
    /// Codes that lie in two blocks.
    joined: Vec<u32>,
}

impl Decoded<'_> {
    /// `len` is at most a block's.
    fn within(&mut self, first: u32, len: u32) -> Result<&[u32], Error> {
        let (number, from) = (first / BLOCK_CODES, (first % BLOCK_CODES) as usize);
        let Some(over @ 1..) = (from + len as usize).checked_sub(BLOCK_CODES as usize) else {
            return Ok(&self.block(number)?[from..][..len as usize]);
        };
        let mut joined = std::mem::take(&mut self.joined);
        self.block(number)?[from..].clone_into(&mut joined);
        joined.extend_from_slice(&self.block(number + 1)?[..over]);
        self.joined = joined;
        Ok(&self.joined)
    }

    fn block(&mut self, number: u32) -> Result<&Vec<u32>, Error> {
        let needs_room = self.blocks.len() == MOST_KEPT && !self.blocks.contains(&number);
        let oldest = if needs_room { self.blocks.pop_lru() } else { None };
        self.blocks.try_get_or_insert(number, || {
            let (_, mut buffer) = oldest.unwrap_or_default();
            self.table.decode(number, &mut buffer).map(|()| buffer)
        })
    }
}

#[test]
fn a_block_is_decoded_into_the_oldest_buffer() {
    let mut builder = crate::Builder::in_memory();
    builder.add("door", &Safe::parse(&"9".parse().unwrap(), ["4"]).unwrap()).unwrap();
    let file = crate::TableFile::from_bytes(builder.into_bytes().unwrap()).unwrap();
    let (table, mut blocks) = (file.named("door").unwrap(), LruCache::unbounded());
    for number in 1..=MOST_KEPT {
        blocks.put(number as u32, Vec::with_capacity(1000 * number));
    }
    let mut decoded = Decoded { table: &table, blocks, joined: Vec::new() };
    assert_eq!(decoded.within(2, 3).unwrap(), [2, 3, cells::BLOCKED]);
    assert_eq!((decoded.block(0).unwrap().capacity(), decoded.blocks.len()), (1000, MOST_KEPT));
}
