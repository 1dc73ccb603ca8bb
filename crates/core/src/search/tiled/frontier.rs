//! A thick frontier, and the vector step from it to the next.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::board::Board;
use super::simd::{LINE, Line, load, store};
use super::tiling::Tiling;
use crate::bits::{self, Ones};
use crate::lock::wheel::{MAX_WHEELS, each_neighbour};
use crate::search::plan::Plan;

/// The words that one parallel task takes.
pub(crate) const TASK_WORDS: usize = if cfg!(test) { 16 } else { 1 << 14 };

/// A bitset in which only the `live` tiles count. The others hold stale bits.
pub(crate) struct Frontier {
    pub(crate) board: Board,
    pub(crate) live: Vec<bool>,
}

impl Frontier {
    pub(crate) fn new(tiling: &Tiling) -> Self {
        Self { board: Board::new(tiling.tiles, tiling.words), live: vec![false; tiling.tiles] }
    }

    pub(crate) fn assign(&mut self, tiling: &Tiling, positions: impl Iterator<Item = u32>) {
        self.live.fill(false);
        for position in positions {
            let (tile, bit) = tiling.split(position);
            if !mem::replace(&mut self.live[tile], true) {
                self.board.tile_mut(tile).fill(0);
            }
            bits::set(self.board.tile_mut(tile), bit);
        }
    }

    pub(crate) fn contains(&self, tiling: &Tiling, position: u32) -> bool {
        self.live[tiling.split(position).0] && bits::get(self.board.bits(), position)
    }

    pub(crate) fn positions<'a>(&'a self, tiling: &Tiling) -> impl Iterator<Item = u32> + use<'a> {
        let bits = tiling.bits();
        let live = (0..self.live.len()).filter(|&tile| self.live[tile]);
        live.flat_map(move |tile| {
            Ones::all(self.board.tile(tile)).map(move |bit| tile as u32 * bits + bit)
        })
    }

    /// Puts the unseen neighbours of these codes in `to`, and returns how many there are.
    pub(crate) fn step(&self, plan: &Plan, seen: &mut [u64], to: &mut Self) -> usize {
        let (next, live) = (to.board.bits_mut(), &mut to.live[..]);
        let step = |first, seen: &mut [u64], next: &mut [u64], live: &mut [bool]| dispatch!(plan.simd, simd => step_tiles(simd, plan, self, first, seen, next, live));
        if !plan.parallel {
            return step(0, seen, next, live);
        }
        let tiles = TASK_WORDS.div_ceil(plan.tiling.words);
        let words = tiles * plan.tiling.words;
        (seen.par_chunks_mut(words), next.par_chunks_mut(words), live.par_chunks_mut(tiles))
            .into_par_iter()
            .enumerate()
            .map(|(task, (seen, next, live))| step(task * tiles, seen, next, live))
            .sum()
    }
}

/// Computes the next level for the tiles from `first` on, and returns how many codes it has.
/// Each tile pulls from its neighbours and writes only itself, so tasks share nothing.
#[inline(always)]
fn step_tiles<S: Simd>(
    simd: S,
    plan: &Plan,
    from: &Frontier,
    first: usize,
    seen: &mut [u64],
    next: &mut [u64],
    live: &mut [bool],
) -> usize {
    let (tiling, frontier) = (&plan.tiling, from.board.bits());
    let words = seen.chunks_exact_mut(tiling.words).zip(next.chunks_exact_mut(tiling.words));
    let mut beside = [0; 2 * MAX_WHEELS];
    let mut total = 0;
    for ((tile, live), (seen, next)) in (first..).zip(live).zip(words) {
        let mut count = 0;
        each_neighbour(&tiling.outer, tile as u32, |near| {
            beside[count] = near as usize * tiling.words;
            count += usize::from(from.live[near as usize]);
        });
        if count == 0 && !from.live[tile] {
            *live = false;
            continue;
        }
        let mut found = Line::splat(simd, 0);
        for line in 0..tiling.words / LINE {
            let at = line * LINE;
            let mut reached = Line::splat(simd, 0);
            if from.live[tile] {
                reached = plan.any_turn.apply(simd, from.board.window(tile), line);
            }
            for &near in &beside[..count] {
                reached |= load(simd, frontier, near + at);
            }
            let old = load(simd, seen, at);
            let new = reached & !old;
            store(old | new, seen, at);
            store(new, next, at);
            found += new.count_ones();
        }
        let found = found.reduce_sum() as usize;
        *live = found > 0;
        total += found;
    }
    total
}
