//! The parts of a safe (its connected components), by union-find.
//!
//! What is joined is not single codes but [runs]: stretches of open codes along the last wheel. That
//! takes a few word operations for each 64 turns, and one union for each two runs that touch. It
//! keeps four bytes a run and four bits a code.

mod links;
mod runs;
mod spanning;

use std::collections::BTreeMap;
use std::ops::Range;

use fearless_simd::dispatch;
use rayon::prelude::*;

use self::links::{Detours, DirectionTurns, Links};
use self::runs::{Runs, join};
pub(super) use self::spanning::wraps_round;
use crate::{Error, Lock, Search, memory};

/// About the codes that a thread takes between two reports.
const ROUND: u32 = 1 << 22;

/// A tree of runs for each part. No run's parent is later than it, so a root is its part's first.
pub(super) struct Forest {
    runs: Runs,
    parents: Vec<u32>,
}

/// Consecutive tiles, and the parents of their runs, counted from the first of those.
struct Slab<'a> {
    codes: Range<u32>,
    first_run: u32,
    parents: &'a mut [u32],
}

impl Forest {
    pub(super) fn of(search: &Search<'_>) -> Result<Self, Error> {
        Self::on(search, search.lock())
    }

    /// The parts by the turns of `lock` alone: the safe's own, or that with a wheel made a slider.
    fn on(search: &Search<'_>, lock: &Lock) -> Result<Self, Error> {
        let (tuning, size) = (search.tuning, lock.size());
        let (runs, links) =
            (dispatch!(tuning.simd(), _ => Runs::of(search.safe, lock)), Links::of(search, lock));
        let threads =
            if tuning.is_parallel(search.lock().size()) { rayon::current_num_threads() } else { 1 };
        let width = (size / links.span).div_ceil(threads as u32) * links.span;

        // Each thread joins the runs within one slab, and then this one joins the slabs.
        let mut parents = memory::zeroed(runs.count() as usize);
        let (mut slabs, mut rest) = (Vec::new(), &mut parents[..]);
        for codes in (0..size).step_by(width as usize).map(|at| at..size.min(at + width)) {
            let [first_run, end] = [codes.start, codes.end].map(|code| runs.window(code).before);
            let own;
            (own, rest) = rest.split_at_mut((end - first_run) as usize);
            own.iter_mut().zip(0..).for_each(|(parent, run)| *parent = run);
            slabs.push(Slab { codes, first_run, parents: own });
        }
        let unite = |slab: &mut Slab<'_>, tiles: Range<u32>, inward: bool| {
            dispatch!(tuning.simd(), _ => slab.unite(&runs, &links, tiles, inward));
        };
        let round = ROUND.div_ceil(links.span) * links.span;
        for done in (0..width).step_by(round as usize) {
            search.report(f64::from(done) / f64::from(width))?;
            let advance = |slab: &mut Slab<'_>| {
                let first = slab.codes.start + done;
                unite(slab, first..slab.codes.end.min(first + round), true);
            };
            match &mut slabs[..] {
                [only] => advance(only),
                slabs => slabs.par_iter_mut().for_each(advance),
            }
        }
        if slabs.len() > 1 {
            let renumbered = slabs.into_par_iter().map(|Slab { codes, first_run, parents }| {
                parents.iter_mut().for_each(|parent| *parent += first_run);
                codes
            });
            for codes in renumbered.collect::<Vec<_>>() {
                let mut whole = Slab { codes: codes.clone(), first_run: 0, parents: &mut parents };
                unite(&mut whole, codes, false);
            }
        }
        Ok(Self { runs, parents })
    }

    /// Gives each code its part's number, from 1, or 0 if it is blocked. Returns the last number.
    pub(super) fn label(self, labels: &mut [u32]) -> u32 {
        let (mut of_run, mut count) = (self.parents, 0);
        for run in 0..of_run.len() {
            // A root reads back the new number, and any other run that of its parent.
            let parent = std::mem::replace(&mut of_run[run], count + 1) as usize;
            of_run[run] = of_run[parent];
            count += u32::from(parent == run);
        }
        for (labels, word) in labels.chunks_mut(64).zip(&self.runs.words) {
            labels.fill(0);
            let (mut runs, mut open) = (word.before as usize, word.open);
            while open != 0 {
                let at = open.trailing_zeros() as usize;
                runs += (word.starts >> at & 1) as usize;
                labels[at] = of_run[runs - 1];
                open &= open - 1;
            }
        }
        count
    }

    /// The different sizes of the parts in order, each with the number of parts that have it.
    pub(super) fn sizes(mut self, search: &Search<'_>) -> Vec<(u32, u32)> {
        dispatch!(search.tuning.simd(), _ => self.weigh());
        // Nearly all parts are small, and there are at most a few thousand sizes of the others.
        let (mut small, mut large) = ([0; 256], BTreeMap::new());
        for &entry in &self.parents {
            let size = entry.saturating_sub(WEIGHED);
            *small.get_mut(size as usize).unwrap_or_else(|| large.entry(size).or_default()) += 1;
        }
        (0..).zip(small).skip(1).filter(|&(_, count)| count > 0).chain(large).collect()
    }

    /// Points each run at its root, and replaces each root's parent by [`WEIGHED`] plus its codes.
    #[inline(always)]
    fn weigh(&mut self) {
        let (entries, mut run) = (&mut self.parents[..], 0);
        // The open codes so far, before this word and before the latest run, whose root is `root`.
        let (mut open, mut counted, mut root) = (0, 0, 0);
        for word in &self.runs.words {
            let mut starts = word.starts;
            while starts != 0 {
                let before = open + (word.open & (starts - 1) & !starts).count_ones();
                entries[root] += before - counted;
                let parent = std::mem::replace(&mut entries[run], WEIGHED);
                let above = entries[parent as usize];
                root = if above >= WEIGHED { parent } else { above } as usize;
                entries[run] = if root == run { WEIGHED } else { root as u32 };
                (counted, run, starts) = (before, run + 1, starts & (starts - 1));
            }
            open += word.open.count_ones();
        }
        entries.iter_mut().skip(root).take(1).for_each(|entry| *entry += open - counted);
    }
}

/// More than any run's number.
const WEIGHED: u32 = 1 << 31;

impl Slab<'_> {
    /// Joins the runs that turns from `tiles` lead between: those that stay in the slab if `inward`,
    /// else those that leave it.
    #[inline(always)]
    fn unite(&mut self, runs: &Runs, links: &Links<'_>, tiles: Range<u32>, inward: bool) {
        let mut near = Vec::new();
        for tile in tiles.step_by(links.span as usize) {
            near.clear();
            links.stepper.each(tile, links.directions, |direction, to| near.push((direction, to)));
            for &(direction, to) in &near {
                let turns = &links.by_direction[direction];
                if self.codes.contains(&to) == inward && !(turns.is_own_reverse && to > tile) {
                    self.unite_tiles(runs, turns, tile, to);
                }
            }
        }
    }

    #[inline(always)]
    fn unite_tiles(&mut self, runs: &Runs, turns: &DirectionTurns<'_>, from: u32, to: u32) {
        let blocked = |word: u32| turns.blocked.get(word as usize).copied().unwrap_or(0);
        for bundle in &turns.bundles {
            let (code, far) = (from + bundle.from, to + bundle.to);
            let mut wanted = bundle.mask;
            if let Some(Detours { add, halfway }) = turns.detours
                && code.wrapping_add(add) == far
            {
                let [one, other] = halfway.map(|add| code.wrapping_add(add));
                wanted &= runs.open(code) & runs.open(far) & !(runs.open(one) | runs.open(other));
                if wanted == 0 {
                    continue;
                }
            }
            let (here, there) = (runs.window(code), runs.window(far));
            let closed = join(blocked(code / 64), blocked(code / 64 + 1), code % 64);
            let mut turns = wanted & here.open & there.open & !closed;
            // Of several turns in a row between the same two runs, one is enough.
            turns &= !(turns << 1) | here.starts | there.starts;
            while turns != 0 {
                let (a, b) = (here.run(turns) - self.first_run, there.run(turns) - self.first_run);
                union(self.parents, a, b);
                turns &= turns - 1;
            }
        }
    }
}

#[inline(always)]
fn union(parents: &mut [u32], a: u32, b: u32) {
    let (first, second) = (root(parents, a), root(parents, b));
    let lower = first.min(second);
    for run in [first.max(second), a, b] {
        parents[run as usize] = lower;
    }
}

/// Most trees are shallow, and two steps that are always made cost less than a mispredicted branch.
#[inline(always)]
fn root(parents: &mut [u32], run: u32) -> u32 {
    let mut at = parents[parents[run as usize] as usize];
    loop {
        let parent = parents[at as usize];
        if parent == at {
            return at;
        }
        parents[at as usize] = parents[parent as usize];
        at = parents[at as usize];
    }
}
