//! A thick frontier in bricks, as a list of the stacks that it is in.
//!
//! A stack stays listed while the frontier crosses it, which takes dozens of levels. So a level has
//! only one test for each stack: whether the frontier touches a face with an unlisted stack behind it.

use std::mem;

use fearless_simd::prelude::*;

use super::adjacency::Entrance;
use super::grid::Grid;
use crate::search::whole::layout::{Board, MARGIN};
use crate::search::whole::queue::Entry;
use crate::search::whole::simd::{LINE, LINE_BITS, Line, is_empty, keep_new, load, store};
use crate::search::whole::turn_masks::TurnMasks;
use crate::{bits, memory};

pub(super) struct Frontier<'a, const N: usize> {
    grid: Grid<'a, N>,
    /// The latest level and the one before. Both are empty outside the listed stacks.
    pub(super) latest: Board,
    earlier: Board,
    is_listed: Vec<bool>,
    pub(super) listed: Vec<u32>,
    /// One for each listed stack.
    neighbours: Vec<Neighbours<'a, N>>,
    /// The places in the list where the latest level touches a watched face.
    touching: Vec<usize>,
}

#[repr(align(64))]
struct Neighbours<'a, const N: usize> {
    /// At least the faces of the stack whose neighbours are not listed.
    watched: [u64; LINE],
    /// For each wheel, the way in by a turn up and by a turn down, and the word to read for it.
    entrances: [[&'a Entrance; 2]; N],
    sources: [[u32; 2]; N],
}

impl<'a, const N: usize> Frontier<'a, N> {
    pub(super) fn new(grid: Grid<'a, N>, stacks: usize) -> Self {
        let [latest, earlier] = [(); 2].map(|()| Board::new(stacks, LINE));
        let (is_listed, (listed, neighbours, touching)) =
            (memory::zeroed(stacks), Default::default());
        Self { grid, latest, earlier, is_listed, listed, neighbours, touching }
    }

    /// How many stacks some entries are in. It clears the frontier, whose flags it borrows.
    pub(super) fn stacks_of(&mut self, entries: &[Entry]) -> usize {
        self.clear();
        let stacks = entries.iter().map(|entry| (entry.position() / LINE_BITS) as usize);
        let count =
            stacks.clone().filter(|&stack| !mem::replace(&mut self.is_listed[stack], true)).count();
        stacks.for_each(|stack| self.is_listed[stack] = false);
        count
    }

    fn clear(&mut self) {
        (0..self.listed.len()).rev().for_each(|at| self.unlist(at));
    }

    pub(super) fn assign(&mut self, positions: impl Iterator<Item = u32>) {
        self.clear();
        for position in positions {
            bits::set(self.latest.bits_mut(), position);
            self.list(position / LINE_BITS);
        }
        self.touching = (0..self.listed.len()).collect();
    }

    /// Moves on a level and returns its size, or stays if that is zero.
    #[inline(always)]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        masks: Option<&TurnMasks>,
        seen: &mut [u64],
    ) -> u32 {
        while let Some(at) = self.touching.pop() {
            self.list_neighbours(simd, at);
        }
        // The two calls are compiled apart, so the loop does not ask whether there are masks.
        let count = match masks {
            None => self.pull(simd, None, seen),
            Some(masks) => self.pull(simd, Some(masks), seen),
        };
        if count > 0 {
            mem::swap(&mut self.latest, &mut self.earlier);
        }
        count
    }

    /// Writes the next level over the earlier one, and returns its size.
    #[inline(always)]
    fn pull<S: Simd>(&mut self, simd: S, masks: Option<&TurnMasks>, seen: &mut [u64]) -> u32 {
        let Grid { axes, adjacency } = self.grid;
        let (latest, next) = (self.latest.window(0), self.earlier.bits_mut());
        let inside = adjacency.map(|adjacency| adjacency.inside);
        let stacked = &axes[axes.iter().position(|axis| axis.bricks_log > 0).unwrap_or(0)];
        let (low, height) = (stacked.low, stacked.height());
        let between_layers = [(0, low), (1, low << height)]
            .map(|(way, face)| if stacked.is_allowed[way] { face } else { 0 });
        let (steps, nothing) = (axes.map(|axis| axis.step % 64), Line::splat(simd, 0));
        // Noting them without a branch keeps the loop free of calls, and its vectors in registers.
        self.touching.resize(self.listed.len(), 0);
        let (touching, mut touched, mut count) = (&mut self.touching[..], 0, nothing);
        for (at, (&stack, neighbours)) in self.listed.iter().zip(&self.neighbours).enumerate() {
            let first = LINE * stack as usize;
            let own = load(simd, latest, MARGIN + first);
            let masks = masks.map(|masks| masks.on(stack as usize));
            let mut reached = unblocked(
                masks.map(|masks| stacked.directions.map(|direction| masks.of(direction))),
                nothing.slide::<{ LINE - 1 }>(own) >> height & between_layers[0],
                own.slide::<1>(nothing) << height & between_layers[1],
            );
            for wheel in 0..N {
                let step = if wheel + 1 == N { 1 } else { steps[wheel] };
                let ([up, down], [below, above]) =
                    (neighbours.entrances[wheel], neighbours.sources[wheel]);
                let (below, above) =
                    (load(simd, latest, below as usize), load(simd, latest, above as usize));
                reached |= unblocked(
                    masks.map(|masks| axes[wheel].directions.map(|direction| masks.of(direction))),
                    (own & inside[wheel][0]) << step | below >> up.shift & load(simd, &up.face, 0),
                    (own & inside[wheel][1]) >> step
                        | above << down.shift & load(simd, &down.face, 0),
                );
            }
            let new = keep_new(reached, seen, next, first);
            count += new.count_ones();
            touching[touched] = at;
            touched += usize::from(!is_empty(new & load(simd, &neighbours.watched, 0)));
        }
        self.touching.truncate(touched);
        count.reduce_sum() as u32
    }

    #[inline(always)]
    fn list(&mut self, stack: u32) {
        if mem::replace(&mut self.is_listed[stack as usize], true) {
            return;
        }
        let Grid { axes, adjacency } = &self.grid;
        let (mut entrances, mut sources) = ([[&adjacency[0].entrances[0][0]; 2]; N], [[0; 2]; N]);
        let mut rest = stack;
        for wheel in 0..N {
            let slot = axes[wheel].coarse.take_slot(&mut rest);
            for (way, end) in [0, axes[wheel].coarse.slots - 1].into_iter().enumerate() {
                let entrance = &adjacency[wheel].entrances[way][usize::from(slot == end)];
                let first = MARGIN as u32 + LINE as u32 * stack.wrapping_add(entrance.add);
                sources[wheel][way] = [first + entrance.layers, first - entrance.layers][way];
                entrances[wheel][way] = entrance;
            }
        }
        let neighbours = Neighbours { watched: [u64::MAX; LINE], entrances, sources };
        memory::push(&mut self.listed, stack);
        memory::push(&mut self.neighbours, neighbours);
    }

    /// Takes a stack off the list, and empties it.
    #[inline(always)]
    fn unlist(&mut self, at: usize) {
        let stack = self.listed.swap_remove(at) as usize;
        self.neighbours.swap_remove(at);
        self.is_listed[stack] = false;
        self.latest.bits_mut()[LINE * stack..][..LINE].fill(0);
        self.earlier.bits_mut()[LINE * stack..][..LINE].fill(0);
    }

    /// Lists the stacks that the latest level touches from a listed one.
    #[inline(always)]
    fn list_neighbours<S: Simd>(&mut self, simd: S, at: usize) {
        let (stack, entrances) = (self.listed[at], self.neighbours[at].entrances);
        let (level, entrances) = (self.level_at(simd, at), entrances.as_flattened());
        let mut touched = 0u32;
        for (bit, entrance) in entrances.iter().enumerate() {
            let is_listed = self.is_listed[stack.wrapping_add(entrance.add) as usize];
            let is_touched = !is_empty(level & load(simd, &entrance.exit, 0));
            touched |= u32::from(!is_listed & is_touched) << bit;
        }
        while touched != 0 {
            self.list(stack.wrapping_add(entrances[touched.trailing_zeros() as usize].add));
            touched &= touched - 1;
        }
        self.watch(simd, at);
    }

    #[inline(always)]
    fn level_at<S: Simd>(&self, simd: S, at: usize) -> Line<S> {
        load(simd, self.latest.bits(), LINE * self.listed[at] as usize)
    }

    /// Works out the faces that a listed stack must watch.
    #[inline(always)]
    fn watch<S: Simd>(&mut self, simd: S, at: usize) -> Line<S> {
        let (stack, neighbours) = (self.listed[at], &mut self.neighbours[at]);
        let mut watched = Line::splat(simd, 0);
        for entrance in neighbours.entrances.as_flattened() {
            let is_listed = self.is_listed[stack.wrapping_add(entrance.add) as usize];
            watched |= load(simd, &entrance.exit, 0) & u64::from(is_listed).wrapping_sub(1);
        }
        store(watched, &mut neighbours.watched, 0);
        watched
    }

    /// Drops the stacks that the latest level is not in, and works out `touching` anew.
    #[inline(always)]
    pub(super) fn tidy<S: Simd>(&mut self, simd: S) {
        for at in (0..self.listed.len()).rev() {
            if is_empty(self.level_at(simd, at)) {
                self.unlist(at);
            }
        }
        self.touching.clear();
        for at in 0..self.listed.len() {
            if !is_empty(self.watch(simd, at) & self.level_at(simd, at)) {
                self.touching.push(at);
            }
        }
    }
}

/// What turns up and turns down reach, less what a wheel's two masks of blocked turns keep them from.
#[inline(always)]
fn unblocked<S: Simd>(masks: Option<[&[u64]; 2]>, up: Line<S>, down: Line<S>) -> Line<S> {
    let Some([up_mask, down_mask]) = masks else { return up | down };
    up & !load(up.simd, down_mask, 0) | down & !load(up.simd, up_mask, 0)
}
