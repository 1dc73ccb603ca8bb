//! Bit-parallel BFS, one level at a time.
//!
//! A thick frontier is a bitset, and a level costs a few vector operations for each line of the
//! tiles near it. A thin one is a list, and a level costs a few operations a code. So the whole
//! search is never much worse than a queue, even in a maze.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::board::Board;
use super::plan::Plan;
use super::simd::{LINE, Line, load, store};
use crate::Safe;
use crate::bits::{self, Ones};
use crate::wheel::{MAX_WHEELS, each_neighbour};

/// The words that one parallel task takes.
pub(super) const TASK_WORDS: usize = if cfg!(test) { 16 } else { 1 << 14 };

pub(super) struct Wave<'a> {
    plan: &'a Plan,
    /// The codes that are blocked or already reached.
    seen: Board,
    /// The frontier's positions, while it is thin.
    list: Vec<u32>,
    spare_list: Vec<u32>,
    /// The frontier and room for the next, from the first time that it is thick.
    tiles: Option<(Tiles, Tiles)>,
    thick: bool,
    level: u32,
    count: usize,
}

/// A bitset in which only the `live` tiles count. The others hold stale bits.
pub(super) struct Tiles {
    pub(super) board: Board,
    pub(super) live: Vec<bool>,
}

pub(super) enum Frontier<'a> {
    Thin(&'a [u32]),
    Thick(&'a Tiles),
}

impl<'a> Wave<'a> {
    /// Level zero of a safe whose start is open.
    pub(super) fn new(plan: &'a Plan, safe: &Safe) -> Self {
        let mut seen = Board::of(safe.blockages(), &plan.tiling, |_| ());
        let start = plan.tiling.position(safe.start().0);
        bits::set(seen.bits_mut(), start);
        let (list, spare_list) = (vec![start], Vec::new());
        Self { plan, seen, list, spare_list, tiles: None, thick: false, level: 0, count: 1 }
    }

    /// The distance of the codes in the frontier.
    pub(super) fn level(&self) -> u32 {
        self.level
    }

    /// The number of codes in the frontier.
    pub(super) fn count(&self) -> u32 {
        self.count as u32
    }

    #[inline]
    pub(super) fn frontier(&self) -> Frontier<'_> {
        match &self.tiles {
            Some((tiles, _)) if self.thick => Frontier::Thick(tiles),
            _ => Frontier::Thin(&self.list),
        }
    }

    /// Whether an open code has been reached.
    #[inline]
    pub(super) fn has_reached(&self, position: u32) -> bool {
        bits::get(self.seen.bits(), position)
    }

    /// The lowest position in the frontier.
    pub(super) fn lowest(&self) -> Option<u32> {
        match self.frontier() {
            Frontier::Thin(list) => list.iter().copied().min(),
            Frontier::Thick(tiles) => tiles.positions(self.plan).next(),
        }
    }

    /// Moves to the next level. If that is empty, returns `false` and keeps the last frontier.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> bool {
        // The gap between the two thresholds keeps a wavering frontier from changing form often.
        if self.thick && self.count < self.plan.thick_from / 2 {
            self.thin_out();
        } else if !self.thick && self.count >= self.plan.thick_from {
            self.thicken();
        }
        let count = if self.thick { self.step_in_tiles() } else { self.step_by_code() };
        if count > 0 {
            self.level += 1;
            self.count = count;
        }
        count > 0
    }

    fn thicken(&mut self) {
        let tiling = &self.plan.tiling;
        let empty = || Tiles {
            board: Board::new(tiling.tiles, tiling.words),
            live: vec![false; tiling.tiles],
        };
        let (tiles, _) = self.tiles.get_or_insert_with(|| (empty(), empty()));
        tiles.live.fill(false);
        for &position in &self.list {
            let (tile, bit) = tiling.split(position);
            if !mem::replace(&mut tiles.live[tile], true) {
                tiles.board.tile_mut(tile).fill(0);
            }
            bits::set(tiles.board.tile_mut(tile), bit);
        }
        self.thick = true;
    }

    fn thin_out(&mut self) {
        self.list.clear();
        self.list.extend(self.tiles.iter().flat_map(|(tiles, _)| tiles.positions(self.plan)));
        self.thick = false;
    }

    #[inline(always)]
    fn step_by_code(&mut self) -> usize {
        let (seen, next) = (self.seen.bits_mut(), &mut self.spare_list);
        next.clear();
        for &position in &self.list {
            each_neighbour(&self.plan.tiling.wheels, position, |near| {
                if !bits::get(seen, near) {
                    bits::set(seen, near);
                    next.push(near);
                }
            });
        }
        let count = next.len();
        if count > 0 {
            mem::swap(&mut self.list, next);
        }
        count
    }

    fn step_in_tiles(&mut self) -> usize {
        let Some((from, to)) = &mut self.tiles else { return 0 };
        let plan = self.plan;
        let (seen, next, live) = (self.seen.bits_mut(), to.board.bits_mut(), &mut to.live[..]);
        let step = |first, seen: &mut [u64], next: &mut [u64], live: &mut [bool]| dispatch!(plan.simd, simd => step_tiles(simd, plan, from, first, seen, next, live));
        let count = if plan.parallel {
            let tiles = TASK_WORDS.div_ceil(plan.tiling.words);
            let words = tiles * plan.tiling.words;
            (seen.par_chunks_mut(words), next.par_chunks_mut(words), live.par_chunks_mut(tiles))
                .into_par_iter()
                .enumerate()
                .map(|(task, (seen, next, live))| step(task * tiles, seen, next, live))
                .sum()
        } else {
            step(0, seen, next, live)
        };
        if count > 0 {
            mem::swap(from, to);
        }
        count
    }
}

impl Tiles {
    fn positions<'a>(&'a self, plan: &Plan) -> impl Iterator<Item = u32> + use<'a> {
        let bits = plan.tiling.bits();
        let live = (0..self.live.len()).filter(|&tile| self.live[tile]);
        live.flat_map(move |tile| {
            Ones::all(self.board.tile(tile)).map(move |bit| tile as u32 * bits + bit)
        })
    }
}

/// Computes the next level for the tiles from `first` on, and returns how many codes it has.
/// Each tile pulls from its neighbours and writes only itself, so tasks share nothing.
#[inline(always)]
fn step_tiles<S: Simd>(
    simd: S,
    plan: &Plan,
    from: &Tiles,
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
