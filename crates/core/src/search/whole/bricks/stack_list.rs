//! A thick frontier in bricks, as a list of the stacks that it is in.
//!
//! A stack stays listed while the frontier crosses it, which takes dozens of levels. So a level has
//! only one test for each stack: whether the frontier touches a face with an unlisted stack behind it.

use std::mem;

use fearless_simd::prelude::*;

use super::adjacency::Entrance;
use super::bricking::Bricking;
use super::grid::Grid;
use crate::search::whole::layout::{Board, MARGIN};
use crate::search::whole::queue::Entry;
use crate::search::whole::simd::{LINE, LINE_BITS, Line, is_empty, load, store};
use crate::{bits, memory};

pub(super) struct StackList<'a, const N: usize> {
    pub(super) grid: Grid<'a, N>,
    /// The latest level and the one before. All boards are empty outside the listed stacks.
    pub(super) latest: Board,
    pub(super) earlier: Board,
    /// With diagonal moves, room for a level that is spread along only some of the wheels.
    pub(super) partial: Option<Board>,
    is_listed: Vec<bool>,
    pub(super) listed: Vec<u32>,
    /// One for each listed stack.
    pub(super) neighbours: Vec<Neighbours<'a, N>>,
    /// The places in the list where the latest level touches a watched face.
    pub(super) touching: Vec<usize>,
}

#[repr(align(64))]
pub(super) struct Neighbours<'a, const N: usize> {
    /// At least the faces of the stack whose neighbours are not listed.
    pub(super) watched: [u64; LINE],
    /// For each wheel, the way in by a turn up and by a turn down, and the word to read for it.
    pub(super) entrances: [[&'a Entrance; 2]; N],
    pub(super) sources: [[u32; 2]; N],
}

impl<'a, const N: usize> StackList<'a, N> {
    pub(super) fn new(bricking: &'a Bricking) -> Self {
        let (grid, stacks) = (Grid::new(bricking), bricking.stacks);
        let partial = bricking.is_diagonal.then(|| Board::new(stacks, LINE));
        let [latest, earlier] = [(); 2].map(|()| Board::new(stacks, LINE));
        let (is_listed, (listed, neighbours, touching)) =
            (memory::zeroed(stacks), Default::default());
        Self { grid, latest, earlier, partial, is_listed, listed, neighbours, touching }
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
        for board in [&mut self.latest, &mut self.earlier].into_iter().chain(&mut self.partial) {
            board.bits_mut()[LINE * stack..][..LINE].fill(0);
        }
    }

    /// Lists the stacks that the latest level touches from the listed ones.
    #[inline(always)]
    pub(super) fn list_touched<S: Simd>(&mut self, simd: S) {
        while let Some(at) = self.touching.pop() {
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
