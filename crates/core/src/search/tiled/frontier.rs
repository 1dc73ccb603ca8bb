//! A thick frontier, and the vector step from it to the next.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::Layout;
use super::bars::Bars;
use super::board::Board;
use super::simd::{LINE, Line, load, store};
use super::tiling::Tiling;
use crate::bits::{self, Ones};
use crate::lock::Class;
use crate::lock::direction::MAX_DIRECTIONS;
use crate::lock::wheel::{MAX_WHEELS, each_neighbour};
use crate::search::tuning::Tuning;

/// A bitset in which only the `live` tiles count. The others hold stale bits.
pub(crate) struct Frontier {
    pub(crate) board: Board,
    pub(crate) live: Vec<bool>,
}

impl Frontier {
    pub(crate) fn new(tiling: &Tiling) -> Self {
        Self { board: Board::scratch(tiling.tiles, tiling.words), live: vec![false; tiling.tiles] }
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

    /// Puts the unseen successors of these codes in `to`, and returns how many there are.
    pub(super) fn step(
        &self,
        (layout, bars, tuning): (&Layout, Option<&Bars>, &Tuning),
        seen: &mut [u64],
        to: &mut Self,
    ) -> usize {
        let (next, live) = (to.board.bits_mut(), &mut to.live[..]);
        let step = |task: Task<'_>| match (layout.lock.class(), bars) {
            (Class::Grid, None) => {
                dispatch!(tuning.simd(), simd => self.step_grid(simd, layout, task))
            }
            _ => dispatch!(tuning.simd(), simd => self.step_any(simd, layout, bars, task)),
        };
        if !tuning.is_parallel(&layout.lock) {
            return step(Task { first: 0, seen, next, live });
        }
        let tiles = tuning.task_words.div_ceil(layout.tiling.words);
        let words = tiles * layout.tiling.words;
        (seen.par_chunks_mut(words), next.par_chunks_mut(words), live.par_chunks_mut(tiles))
            .into_par_iter()
            .enumerate()
            .map(|(task, (seen, next, live))| step(Task { first: task * tiles, seen, next, live }))
            .sum()
    }

    #[inline(always)]
    fn step_grid<S: Simd>(&self, simd: S, layout: &Layout, task: Task<'_>) -> usize {
        let (tiling, stencil, frontier) = (&layout.tiling, layout.stencil(), self.board.bits());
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
            let found = found.reduce_sum() as usize;
            *live = found > 0;
            total += found;
        }
        total
    }

    #[inline(always)]
    fn step_any<S: Simd>(
        &self,
        simd: S,
        layout: &Layout,
        bars: Option<&Bars>,
        task: Task<'_>,
    ) -> usize {
        let (tiling, shifts, by_tile) = (&layout.tiling, layout.shifts(), layout.by_tile());
        let backward = layout.lock.directions().backward;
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
            let barred = bars.and_then(|bars| bars.on(tile));
            for &(direction, near) in &sources[..count] {
                let window = self.board.window(near);
                match barred {
                    None => shifts.apply(simd, direction, window, None, next),
                    Some(barred) => {
                        shifts.apply(simd, direction, window, Some(barred.mask(direction)), next);
                    }
                }
            }
            let mut found = Line::splat(simd, 0);
            for at in (0..tiling.words).step_by(LINE) {
                found += keep_new(load(simd, next, at), seen, next, at).count_ones();
            }
            let found = found.reduce_sum() as usize;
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

/// Makes the unseen part of `reached` the next level at a line, and returns it.
#[inline(always)]
fn keep_new<S: Simd>(reached: Line<S>, seen: &mut [u64], next: &mut [u64], at: usize) -> Line<S> {
    let old = load(reached.simd, seen, at);
    let new = reached & !old;
    store(old | new, seen, at);
    store(new, next, at);
    new
}
