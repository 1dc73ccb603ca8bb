//! Proves a table right without searching.
//!
//! Suppose that an open start is at 0, and every other open code is one more than the least of its
//! neighbours, or cut off when none of them has a distance. Then stepping to ever lower neighbours
//! shows each distance to be enough, and induction along any path shows it to be needed.
//!
//! Neighbours are worked out here from the slot counts, so a fault in the searches cannot hide.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use ninja_safe_core::{Code, Distance};
use rayon::prelude::*;

use crate::format::{BLOCK_CODES, block_count, block_indices};
use crate::{Error, StoredTable};

const NO_WAY: u32 = u32::MAX;

pub(crate) fn prove(table: &StoredTable) -> Result<(), Error> {
    let blocks = (0..block_count(table.lock())).into_par_iter();
    blocks.find_map_first(|number| prove_block(table, number).err()).map_or(Ok(()), Err)
}

fn prove_block(table: &StoredTable, number: u32) -> Result<(), Error> {
    let indices = block_indices(table.lock(), number);
    let least = least_neighbours(table, &indices)?;
    for ((index, found), least) in indices.clone().zip(table.within(indices)?).zip(least) {
        let code = Code::from_index(index);
        let due = match least {
            _ if code == table.start() => Distance::new(0),
            NO_WAY => Distance::CUT_OFF,
            turns => Distance::new(turns + 1),
        };
        if found != due && found != Distance::BLOCKED {
            let [found, due] = [found, due].map(|d| d.turns().map_or(-1, i64::from));
            let spelled = table.lock().spell(code);
            let cause = format!("it gives {found} for {spelled}, whose neighbours make it {due}");
            return Err(table.damaged(code, cause));
        }
    }
    Ok(())
}

/// For each code in a block, the least distance among its neighbours.
fn least_neighbours(table: &StoredTable, indices: &Range<u32>) -> Result<Vec<u32>, Error> {
    let mut least = vec![NO_WAY; indices.len()];
    let mut blocks = HashMap::new();
    let mut stride = 1;
    for slots in table.lock().slots().rev() {
        // In each cycle of the wheel, a turn rotates the run of codes by one stride.
        let (cycle, wrap) = (stride * slots, stride * (slots - 1));
        for (from, to, len) in
            [(0, stride, wrap), (stride, 0, wrap), (wrap, 0, stride), (0, wrap, stride)]
        {
            let mut near = (u32::MAX, &Vec::new());
            for base in (indices.start / cycle * cycle..indices.end).step_by(cycle as usize) {
                let mut codes =
                    (base + from).max(indices.start)..(base + from + len).min(indices.end);
                while !codes.is_empty() {
                    let first = codes.start - from + to;
                    if near.0 != first / BLOCK_CODES {
                        near = (
                            first / BLOCK_CODES,
                            turns_in(table, first / BLOCK_CODES, &mut blocks)?,
                        );
                    }
                    let turns = &near.1[(first % BLOCK_CODES) as usize..];
                    let least = &mut least[(codes.start - indices.start) as usize..][..codes.len()];
                    least
                        .iter_mut()
                        .zip(turns)
                        .for_each(|(least, &turns)| *least = turns.min(*least));
                    codes.start += turns.len() as u32;
                }
            }
        }
        stride = cycle;
    }
    Ok(least)
}

fn turns_in<'a>(
    table: &StoredTable,
    number: u32,
    cache: &'a mut HashMap<u32, Vec<u32>>,
) -> Result<&'a Vec<u32>, Error> {
    Ok(match cache.entry(number) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let distances = table.within(block_indices(table.lock(), number))?.into_iter();
            entry.insert(distances.map(|distance| distance.turns().unwrap_or(NO_WAY)).collect())
        }
    })
}
