//! A frontier in tiles, and the step from it to the next.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::Tiles;
use super::successors::AnyRules;
use crate::lock::direction::MAX_DIRECTIONS;
use crate::search::whole::kernels::Kernels;
use crate::search::whole::layout::{BitLayout, Board};
use crate::search::whole::queue::{BRANCH, Entry, Queue, Successors, WRITE_ALL};
use crate::search::whole::simd::{LINE, Line, keep_new, load};
use crate::search::whole::turn_masks::TurnMasks;
use crate::tuning::Tuning;
use crate::{bits, memory};

pub(in crate::search::whole) struct InTiles<'a> {
    tiles: &'a Tiles,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    /// The size from which a frontier is thick.
    thick_from: usize,
    /// The latest level, and room for the next.
    levels: [Level; 2],
    /// The live tiles of the latest level, in order.
    listed: Vec<u32>,
}

/// A bitset in which only the `live` tiles count. The others hold stale bits.
struct Level {
    board: Board,
    live: Vec<bool>,
}

impl<'a> InTiles<'a> {
    pub(in crate::search::whole) fn new(
        tiles: &'a Tiles,
        masks: Option<TurnMasks>,
        tuning: &'a Tuning,
        thick_from: usize,
    ) -> Self {
        let (count, words) = (tiles.tiling.tiles, tiles.tiling.words);
        let level = |()| Level { board: Board::scratch(count, words), live: memory::zeroed(count) };
        let (levels, listed) = ([(); 2].map(level), memory::with_capacity(count));
        Self { tiles, masks, tuning, thick_from, levels, listed }
    }

    #[inline(never)]
    fn advance(&self, next: &impl Successors, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        if queue.deepest().len() * next.degree() < self.tuning.crowd {
            queue.advance::<BRANCH>(next, seen, batch);
        } else {
            queue.advance::<WRITE_ALL>(next, seen, batch);
        }
    }

    fn list_live(&mut self) {
        self.listed.clear();
        self.listed
            .extend((0..).zip(&self.levels[0].live).filter(|tile| *tile.1).map(|tile| tile.0));
    }
}

impl Kernels for InTiles<'_> {
    fn pack(&self, position: u32) -> u64 {
        position.into()
    }

    fn step_thin(&self, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        let Tiles { lock, tiling, .. } = self.tiles;
        let masks = self.masks.as_ref();
        if lock.is_grid() && masks.is_none() {
            return self.advance(&tiling.wheels, queue, seen, batch);
        }
        let (stepper, forward) = (self.tiles.by_position(), lock.directions().forward);
        self.advance(&AnyRules { tiling, stepper, forward, masks }, queue, seen, batch);
    }

    fn is_thick(&mut self, level: &[Entry]) -> bool {
        level.len() >= self.thick_from
    }

    fn assign(&mut self, positions: &mut dyn Iterator<Item = u32>) {
        let Level { board, live } = &mut self.levels[0];
        live.fill(false);
        for position in positions {
            let (tile, _) = self.tiles.tiling.split(position);
            if !mem::replace(&mut live[tile], true) {
                board.chunk_mut(tile).fill(0);
            }
            bits::set(board.bits_mut(), position);
        }
        self.list_live();
    }

    fn step_thick(&mut self, seen: &mut [u64]) -> u32 {
        let Self { tiles, masks, tuning, levels: [latest, next], .. } = self;
        let (next, live, masks) = (next.board.bits_mut(), &mut next.live[..], masks.as_ref());
        let count = tuning.task_words.div_ceil(tiles.tiling.words);
        // The two calls are compiled apart, so the loops do not ask whether there are masks.
        let step = |(number, task): (usize, Task<'_>)| {
            dispatch!(tuning.simd(), simd => match masks {
                None => latest.pull(simd, tiles, None, number * count, task),
                Some(masks) => latest.pull(simd, tiles, Some(masks), number * count, task),
            })
        };
        let found = if tuning.is_parallel(tiles.lock.size()) {
            let words = count * tiles.tiling.words;
            let tasks = (
                seen.par_chunks_mut(words),
                next.par_chunks_mut(words),
                live.par_chunks_mut(count),
            );
            tasks.into_par_iter().enumerate().map(step).sum()
        } else {
            step((0, (seen, next, live)))
        };
        if found > 0 {
            self.levels.swap(0, 1);
            self.list_live();
        }
        found
    }

    fn thick(&self) -> (&Board, &[u32]) {
        (&self.levels[0].board, &self.listed)
    }

    fn is_thin(&self, count: usize) -> bool {
        self.tuning.is_thin_in_tiles(count, self.thick_from)
    }
}

/// For a run of tiles: what is seen, the next level, and whether they are live in it. Each tile
/// pulls from its neighbours and writes only itself, so tasks share nothing.
type Task<'a> = (&'a mut [u64], &'a mut [u64], &'a mut [bool]);

impl Level {
    /// Works out the next level of the tiles from `first` on, and returns how many codes it has.
    #[inline(always)]
    fn pull<S: Simd>(
        &self,
        simd: S,
        tiles: &Tiles,
        masks: Option<&TurnMasks>,
        first: usize,
        (seen, next, live): Task<'_>,
    ) -> u32 {
        let (words, sources, bits) = (tiles.tiling.words, tiles.sources(), self.board.bits());
        let is_live = |tile: u32| self.live.get(tile as usize).is_some_and(|&is_live| is_live);
        let (mut rows, mut place) = ([0; MAX_DIRECTIONS], first % sources.row);
        sources.rows_of(first - place, &mut rows);
        // A tile's live sources, each with the number of its direction or of its stencil.
        let [mut unshifted, mut shifted] = [[(0u32, 0u32); MAX_DIRECTIONS + 2]; 2];
        let (lines, mut total) =
            (seen.chunks_exact_mut(words).zip(next.chunks_exact_mut(words)), 0);
        for ((tile, live), (seen, next)) in (first..).zip(live).zip(lines) {
            if place == sources.row {
                sources.rows_of(tile, &mut rows);
                place = 0;
            }
            let (places, split) = (sources.places(place), sources.unshifted);
            place += 1;
            let (mut unshifted_count, mut shifted_count) = (0, usize::from(self.live[tile]));
            shifted[0] = (0, tile as u32);
            for ((&back, row), place) in sources.backs[..split].iter().zip(&rows).zip(places) {
                unshifted[unshifted_count] = (back as u32, row + place);
                unshifted_count += usize::from(is_live(row + place));
            }
            for (stencil, (row, place)) in (1..).zip(rows[split..].iter().zip(&places[split..])) {
                shifted[shifted_count] = (stencil, row + place);
                shifted_count += usize::from(is_live(row + place));
            }
            if unshifted_count + shifted_count == 0 {
                *live = false;
                continue;
            }
            let masks = masks.and_then(|masks| masks.if_any_on(tile));
            let mut found = Line::splat(simd, 0);
            for line in 0..words / LINE {
                let (at, mut reached) = (line * LINE, Line::splat(simd, 0));
                for &(direction, near) in &unshifted[..unshifted_count] {
                    let mut moved = load(simd, bits, near as usize * words + at);
                    if let Some(masks) = masks {
                        moved &= !load(simd, masks.of(direction as usize), at);
                    }
                    reached |= moved;
                }
                for &(stencil, near) in &shifted[..shifted_count] {
                    let window = self.board.window(near as usize);
                    reached |= sources.stencils[stencil as usize].apply(simd, window, line, masks);
                }
                found += keep_new(reached, seen, next, at).count_ones();
            }
            let found = found.reduce_sum() as u32;
            *live = found > 0;
            total += found;
        }
        total
    }
}
