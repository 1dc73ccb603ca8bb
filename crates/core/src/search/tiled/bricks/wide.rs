//! A frontier of many codes, as a list of the stacks that it is in.
//!
//! A stack stays listed while the frontier crosses it, which takes dozens of levels. So a level has
//! no bookkeeping but one test for each stack, and pulls its codes with vectors alone.

use std::mem;
use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::super::bfs::{Reached, Visit};
use super::super::by_code::Entry;
use super::super::simd::{LINE, LINE_BITS, Line, is_empty, load, store};
use super::joints::Entrance;
use super::{Bars, Grid};
use crate::aligned::Aligned;
use crate::bits::{self, Ones};
use crate::search::tuning::Tuning;

pub(super) struct Wide<'a, const N: usize> {
    grid: &'a Grid<'a, N>,
    /// The latest level and the one before, with a spare line at both ends. Both are empty outside
    /// the listed stacks.
    latest: Aligned<u64>,
    earlier: Aligned<u64>,
    is_listed: Vec<bool>,
    listed: Vec<u32>,
    /// One for each listed stack.
    links: Vec<Links<'a, N>>,
}

/// A listed stack's neighbours.
#[repr(align(64))]
struct Links<'a, const N: usize> {
    /// At least the faces of the stack whose neighbours are not listed.
    watched: [u64; LINE],
    /// For each wheel, the way in by a turn up and by a turn down, and the word to read for it.
    entrances: [[&'a Entrance; 2]; N],
    sources: [[u32; 2]; N],
}

impl<'a, const N: usize> Wide<'a, N> {
    pub(super) fn new(grid: &'a Grid<'a, N>, stacks: usize) -> Self {
        let [latest, earlier] = [(); 2].map(|()| Aligned::new(0, LINE * (stacks + 2)));
        let (is_listed, listed, links) = (vec![false; stacks], Vec::new(), Vec::new());
        Self { grid, latest, earlier, is_listed, listed, links }
    }

    /// How many stacks some entries are in.
    pub(super) fn stacks_of(&mut self, entries: &[Entry]) -> usize {
        let stacks = entries.iter().map(|entry| (entry.0 / LINE_BITS) as usize);
        let count =
            stacks.clone().filter(|&stack| !mem::replace(&mut self.is_listed[stack], true)).count();
        stacks.for_each(|stack| self.is_listed[stack] = false);
        count
    }

    /// Goes on from the level in `entries`, until one is thin or the last. Leaves that in its place.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        tuning: &Tuning,
        seen: &mut [u64],
        entries: &mut Vec<Entry>,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let (mut turns, mut touching) = (entries[0].1, Vec::new());
        for (position, _) in entries.drain(..) {
            bits::set(&mut self.latest[LINE..], position);
            self.list(position / LINE_BITS);
        }
        touching.extend(0..self.listed.len());
        for level in 1u32.. {
            for at in touching.drain(..) {
                self.list_neighbours(simd, at);
            }
            let count = match &self.grid.bars {
                None => self.step(simd, None, seen, &mut touching),
                Some(bars) => self.step(simd, Some(bars), seen, &mut touching),
            };
            if count == 0 {
                break;
            }
            mem::swap(&mut self.latest, &mut self.earlier);
            turns += 1;
            visit(Reached::Stacks {
                listed: &self.listed,
                words: &self.latest[LINE..],
                turns,
                count,
            })?;
            if level.is_multiple_of(tuning.tidy_every) {
                self.tidy(simd, &mut touching);
                // The gap between the thresholds keeps a wavering frontier from changing form often.
                if 2 * (count as usize) < tuning.codes_a_stack * self.listed.len().max(2) {
                    break;
                }
            }
        }
        self.links.clear();
        for stack in self.listed.drain(..) {
            let words = LINE * (stack as usize + 1)..LINE * (stack as usize + 2);
            entries.extend(
                Ones::all(&self.latest[words.clone()]).map(|bit| (LINE_BITS * stack + bit, turns)),
            );
            self.latest[words.clone()].fill(0);
            self.earlier[words].fill(0);
            self.is_listed[stack as usize] = false;
        }
        ControlFlow::Continue(())
    }

    /// Writes the next level over the earlier one, and returns its size. Adds to `touching` the
    /// places in the list where it touches a watched face.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        bars: Option<&Bars<N>>,
        seen: &mut [u64],
        touching: &mut Vec<usize>,
    ) -> u32 {
        let (Grid { sides, joints, .. }, splat) = (self.grid, |word| Line::splat(simd, word));
        let (latest, next) = (&*self.latest, &mut self.earlier[LINE..]);
        let inside = joints.map(|joints| joints.inside);
        let stacked = sides.iter().position(|side| side.lanes_log > 0).unwrap_or(0);
        let (low, height) = (sides[stacked].low, sides[stacked].height());
        let between_lanes = [(0, low), (1, low << height)]
            .map(|(way, face)| if sides[stacked].ways[way].is_some() { face } else { 0 });
        let (steps, nothing) = (sides.map(|side| side.step % 64), splat(0));
        // Listing them without a branch keeps the loop free of calls, and its vectors in registers.
        touching.resize(self.listed.len(), 0);
        let (places, mut touched, mut count) = (&mut touching[..], 0, nothing);
        for (at, (&stack, links)) in self.listed.iter().zip(&self.links).enumerate() {
            let first = LINE * stack as usize;
            let own = load(simd, latest, first + LINE);
            let bars_of = |wheel: usize| bars.map(|bars| (&bars[wheel], first));
            let mut reached = past(
                bars_of(stacked),
                [
                    nothing.slide::<{ LINE - 1 }>(own) >> height & between_lanes[0],
                    own.slide::<1>(nothing) << height & between_lanes[1],
                ],
            );
            for wheel in 0..N {
                let step = if wheel + 1 == N { 1 } else { steps[wheel] };
                let ([up, down], [below, above]) = (links.entrances[wheel], links.sources[wheel]);
                let (below, above) =
                    (load(simd, latest, below as usize), load(simd, latest, above as usize));
                reached |= past(
                    bars_of(wheel),
                    [
                        (own & inside[wheel][0]) << step
                            | below >> up.shift & load(simd, &up.face, 0),
                        (own & inside[wheel][1]) >> step
                            | above << down.shift & load(simd, &down.face, 0),
                    ],
                );
            }
            let old = load(simd, seen, first);
            let new = reached & !old;
            store(old | new, seen, first);
            store(new, next, first);
            count += new.count_ones();
            places[touched] = at;
            touched += usize::from(!is_empty(new & load(simd, &links.watched, 0)));
        }
        touching.truncate(touched);
        count.reduce_sum() as u32
    }

    #[inline(always)]
    fn list(&mut self, stack: u32) {
        if mem::replace(&mut self.is_listed[stack as usize], true) {
            return;
        }
        let Grid { sides, joints, .. } = self.grid;
        let (mut entrances, mut sources) = ([[&joints[0].entrances[0][0]; 2]; N], [[0; 2]; N]);
        let mut rest = stack;
        for wheel in 0..N {
            let slot = sides[wheel].coarse.take_slot(&mut rest);
            for (way, end) in [0, sides[wheel].coarse.slots - 1].into_iter().enumerate() {
                let entrance = &joints[wheel].entrances[way][usize::from(slot == end)];
                let first = LINE as u32 * (stack.wrapping_add(entrance.add) + 1);
                sources[wheel][way] = [first + entrance.lanes, first - entrance.lanes][way];
                entrances[wheel][way] = entrance;
            }
        }
        self.listed.push(stack);
        self.links.push(Links { watched: [u64::MAX; LINE], entrances, sources });
    }

    /// Lists the stacks that the latest level touches from a listed one.
    #[inline(always)]
    fn list_neighbours<S: Simd>(&mut self, simd: S, at: usize) {
        let (stack, entrances) = (self.listed[at], self.links[at].entrances);
        let (level, mut touched) = (load(simd, &self.latest, LINE * (stack as usize + 1)), 0u32);
        for (bit, entrance) in entrances.as_flattened().iter().enumerate() {
            let is_listed = self.is_listed[stack.wrapping_add(entrance.add) as usize];
            touched |=
                u32::from(!is_listed & !is_empty(level & load(simd, &entrance.outlet, 0))) << bit;
        }
        while touched != 0 {
            self.list(
                stack.wrapping_add(entrances.as_flattened()[touched.trailing_zeros() as usize].add),
            );
            touched &= touched - 1;
        }
        self.watch(simd, at);
    }

    /// Works out the faces that a listed stack must watch.
    #[inline(always)]
    fn watch<S: Simd>(&mut self, simd: S, at: usize) -> Line<S> {
        let (stack, links, mut watched) =
            (self.listed[at], &mut self.links[at], Line::splat(simd, 0));
        for entrance in links.entrances.as_flattened() {
            let is_listed = self.is_listed[stack.wrapping_add(entrance.add) as usize];
            watched |= load(simd, &entrance.outlet, 0) & u64::from(is_listed).wrapping_sub(1);
        }
        store(watched, &mut links.watched, 0);
        watched
    }

    /// Drops the stacks that the latest level is not in, and works out `touching` anew.
    #[inline(always)]
    fn tidy<S: Simd>(&mut self, simd: S, touching: &mut Vec<usize>) {
        let level = |words: &[u64], stack: u32| load(simd, words, LINE * (stack as usize + 1));
        for at in (0..self.listed.len()).rev() {
            if is_empty(level(&self.latest, self.listed[at])) {
                let stack = self.listed.swap_remove(at) as usize;
                self.links.swap_remove(at);
                self.is_listed[stack] = false;
                self.earlier[LINE * (stack + 1)..][..LINE].fill(0);
            }
        }
        touching.clear();
        for at in 0..self.listed.len() {
            if !is_empty(self.watch(simd, at) & level(&self.latest, self.listed[at])) {
                touching.push(at);
            }
        }
    }
}

/// What turns up and turns down reach, less what a wheel's bars keep them from at some word. Turns
/// are blocked both ways, so the bars of the way back tell that.
#[inline(always)]
fn past<S: Simd>(bars: Option<(&[Aligned<u64>; 2], usize)>, [up, down]: [Line<S>; 2]) -> Line<S> {
    let Some(([up_bars, down_bars], at)) = bars else { return up | down };
    up & !load(up.simd, down_bars, at) | down & !load(up.simd, up_bars, at)
}
