//! A thick frontier in tiles, and the vector step from it to the next.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::tables::Tiles;
use super::tiling::Tiling;
use crate::lock::Class;
use crate::lock::direction::MAX_DIRECTIONS;
use crate::lock::wheel::{MAX_WHEELS, each_neighbour};
use crate::search::tuning::Tuning;
use crate::search::whole::layout::{Board, Layout};
use crate::search::whole::simd::{LINE, Line, keep_new, load};
use crate::search::whole::turn_masks::TurnMasks;
use crate::{bits, memory};

/// A bitset in which only the `live` tiles count. The others hold stale bits.
pub(super) struct Frontier {
    pub(super) board: Board,
    pub(super) live: Vec<bool>,
}

impl Frontier {
    pub(super) fn new(tiling: &Tiling) -> Self {
        Self {
            board: Board::scratch(tiling.tiles, tiling.words),
            live: memory::zeroed(tiling.tiles),
        }
    }

    pub(super) fn assign(&mut self, tiling: &Tiling, positions: impl Iterator<Item = u32>) {
        self.live.fill(false);
        for position in positions {
            let (tile, bit) = tiling.split(position);
            if !mem::replace(&mut self.live[tile], true) {
                self.board.chunk_mut(tile).fill(0);
            }
            bits::set(self.board.chunk_mut(tile), bit);
        }
    }

    /// Puts the unseen successors of these codes in `to`, and returns how many there are.
    pub(super) fn step(
        &self,
        tiles: &Tiles,
        masks: Option<&TurnMasks>,
        tuning: &Tuning,
        seen: &mut [u64],
        to: &mut Self,
    ) -> u32 {
        let (next, live) = (to.board.bits_mut(), &mut to.live[..]);
        let step = |task: Task<'_>| match (tiles.lock.class(), masks) {
            (Class::Grid, None) => {
                dispatch!(tuning.simd(), simd => self.step_grid(simd, tiles, task))
            }
            _ => dispatch!(tuning.simd(), simd => self.step_any(simd, tiles, masks, task)),
        };
        if !tuning.is_parallel(&tiles.lock) {
            return step(Task { first: 0, seen, next, live });
        }
        let count = tuning.task_words.div_ceil(tiles.tiling.words);
        let words = count * tiles.tiling.words;
        (seen.par_chunks_mut(words), next.par_chunks_mut(words), live.par_chunks_mut(count))
            .into_par_iter()
            .enumerate()
            .map(|(task, (seen, next, live))| step(Task { first: task * count, seen, next, live }))
            .sum()
    }

    #[inline(always)]
    fn step_grid<S: Simd>(&self, simd: S, tiles: &Tiles, task: Task<'_>) -> u32 {
        let (tiling, stencil, frontier) = (&tiles.tiling, tiles.stencil(), self.board.bits());
        let (mut beside, mut total) = ([0; 2 * MAX_WHEELS], 0);
        for ((tile, live), (seen, next)) in task.tiles(tiling) {
            let mut count = 0;
            each_neighbour(&tiling.outer, tile as u32, |near| {
                beside[count] = near as usize * tiling.words;
                count += usize::from(self.live[near as usize]);
            });
            if count == 0 && !self.live[tile] {
                *live = false;
                continue;
            }
            let mut found = Line::splat(simd, 0);
            for line in 0..tiling.words / LINE {
                let mut reached = Line::splat(simd, 0);
                if self.live[tile] {
                    reached = stencil.apply(simd, self.board.window(tile), line, None);
                }
                for &near in &beside[..count] {
                    reached |= load(simd, frontier, near + line * LINE);
                }
                found += keep_new(reached, seen, next, line * LINE).count_ones();
            }
            let found = found.reduce_sum() as u32;
            *live = found > 0;
            total += found;
        }
        total
    }

    #[inline(always)]
    fn step_any<S: Simd>(
        &self,
        simd: S,
        tiles: &Tiles,
        masks: Option<&TurnMasks>,
        task: Task<'_>,
    ) -> u32 {
        let (tiling, shifts, by_tile) = (&tiles.tiling, tiles.shifts(), tiles.by_tile());
        let backward = tiles.lock.directions().backward;
        let (mut sources, mut total) = ([(0, 0); MAX_DIRECTIONS + 1], 0);
        for ((tile, live), (seen, next)) in task.tiles(tiling) {
            let mut count = 0;
            by_tile.each(tile as u32, backward, |direction, near| {
                sources[count] = (direction, near as usize);
                count += usize::from(self.live[near as usize]);
            });
            if count == 0 {
                *live = false;
                continue;
            }
            next.fill(0);
            let masks = masks.and_then(|masks| masks.if_any_on(tile));
            for &(direction, near) in &sources[..count] {
                let window = self.board.window(near);
                match masks {
                    None => shifts.apply(simd, direction, window, None, next),
                    Some(masks) => {
                        shifts.apply(simd, direction, window, Some(masks.of(direction)), next);
                    }
                }
            }
            let mut found = Line::splat(simd, 0);
            for at in (0..tiling.words).step_by(LINE) {
                found += keep_new(load(simd, next, at), seen, next, at).count_ones();
            }
            let found = found.reduce_sum() as u32;
            *live = found > 0;
            total += found;
        }
        total
    }
}

/// The tiles from `first` on. Each pulls from its neighbours and writes only itself, so tasks
/// share nothing.
struct Task<'a> {
    first: usize,
    seen: &'a mut [u64],
    next: &'a mut [u64],
    live: &'a mut [bool],
}

/// A tile's number and whether it is live, with its words of what is seen and of the next level.
type Tile<'a> = ((usize, &'a mut bool), (&'a mut [u64], &'a mut [u64]));

impl<'a> Task<'a> {
    #[inline(always)]
    fn tiles(self, tiling: &Tiling) -> impl Iterator<Item = Tile<'a>> + use<'a> {
        let words =
            self.seen.chunks_exact_mut(tiling.words).zip(self.next.chunks_exact_mut(tiling.words));
        (self.first..).zip(self.live).zip(words)
    }
}
