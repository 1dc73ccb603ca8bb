//! The level at which a BFS reached each code.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::bfs::{Reached, bfs};
use super::by_code::Entry;
use super::frontier::Frontier;
use super::simd::LINE;
use super::{Bricking, Layout};
use crate::aligned::Aligned;
use crate::search::tuning::Tuning;
use crate::{Code, Distance, Error, Lock, Search};

/// The positions that one flag of [`Record::touched`] stands for.
const PAGE: usize = 4096;

/// Holds a [`Distance`] by position, which is zero for a code not reached.
///
/// Each of its bytes has an array of its own, added when the search first goes so deep.
/// So most searches take a byte a code, and a deep one never copies to widen.
#[derive(Debug)]
pub(crate) struct Record {
    layout: Arc<Layout>,
    positions: usize,
    planes: Vec<Aligned<u8>>,
    /// Kept only while `count`, the codes and stacks noted so far, is small.
    touched: Vec<bool>,
    count: usize,
}

impl Record {
    pub(crate) fn new(layout: &Arc<Layout>) -> Self {
        let positions =
            layout.bricking.as_ref().map_or(layout.tiling.positions(), Bricking::positions);
        let touched = vec![false; if positions > PAGE { positions.div_ceil(PAGE) } else { 0 }];
        Self { layout: layout.clone(), positions, planes: Vec::new(), touched, count: 0 }
    }

    /// Records a BFS, as far as the level of any `target`.
    pub(crate) fn search(search: &Search<'_>, target: Option<Code>) -> Result<Self, Error> {
        let layout = Layout::of(search);
        let target = target.map(|target| layout.position(target));
        let mut record = Self::new(&layout);
        bfs(search, &layout, &mut |reached| {
            record.note(search.tuning, &reached);
            let is_done = target.and_then(|target| reached.find(&layout.tiling, target)).is_some();
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(record)
    }

    pub(crate) fn footprint(&self) -> usize {
        let joints = self.layout.bricking.as_ref().map_or(0, Bricking::footprint);
        self.planes.len() * self.positions + self.touched.len() + joints
    }

    pub(crate) fn lock(&self) -> &Lock {
        &self.layout.lock
    }

    /// Notes newly reached codes. They must come in the order of their distances.
    pub(crate) fn note(&mut self, tuning: &Tuning, reached: &Reached<'_>) {
        let deepest = match *reached {
            Reached::Thin(entries) => entries.last().map_or(0, |entry| entry.1),
            Reached::Stacks { turns, .. } | Reached::Thick { turns, .. } => turns,
        };
        if u64::from(Distance::new(deepest).0) >> (8 * self.planes.len()) != 0 {
            self.planes.push(Aligned::new(0, self.positions));
        }
        match *reached {
            Reached::Thin(entries) => self.note_entries(entries),
            Reached::Stacks { listed, words, turns, .. } => {
                self.note_stacks(tuning, Distance::new(turns), listed, words);
            }
            Reached::Thick { tiles, turns, .. } => {
                self.note_tiles(tuning, Distance::new(turns), tiles)
            }
        }
    }

    fn note_entries(&mut self, entries: &[Entry]) {
        // Once many codes are reached, few pages are spared and the flags stop paying.
        self.count += entries.len();
        if self.is_sparse() {
            entries.iter().for_each(|entry| self.touched[entry.0 as usize / PAGE] = true);
        }
        // Two planes at a time, since the loop costs more than a store.
        for (planes, shift) in self.planes.chunks_mut(2).zip([0, 16]) {
            let halves = entries.iter().map(|&(position, turns)| {
                (position as usize, ((Distance::new(turns).0 >> shift) as u16).to_le_bytes())
            });
            if let [low, high] = planes {
                let (high, low) = (&mut high[..low.len()], &mut **low);
                halves.for_each(|(at, bytes)| [low[at], high[at]] = bytes);
            } else {
                let low = &mut *planes[0];
                halves.for_each(|(at, bytes)| low[at] = bytes[0]);
            }
        }
    }

    fn note_stacks(&mut self, tuning: &Tuning, distance: Distance, listed: &[u32], words: &[u64]) {
        self.count += listed.len();
        if self.is_sparse() {
            listed.iter().for_each(|&stack| self.touched[stack as usize * 64 * LINE / PAGE] = true);
        }
        let lines = words.as_chunks::<LINE>().0;
        for (plane, byte) in self.planes.iter_mut().zip(distance.0.to_le_bytes()) {
            let stacks = plane.as_chunks_mut::<64>().0.as_chunks_mut::<LINE>().0;
            dispatch!(tuning.simd(), simd => {
                for &stack in listed {
                    for (&word, bytes) in lines[stack as usize].iter().zip(&mut stacks[stack as usize]) {
                        paint_word(u8x64::splat(simd, byte), word, bytes);
                    }
                }
            });
        }
    }

    fn is_sparse(&self) -> bool {
        !self.touched.is_empty() && self.count <= self.positions / 256
    }

    fn note_tiles(&mut self, tuning: &Tuning, distance: Distance, tiles: &Frontier) {
        self.count = self.positions;
        let bits = self.layout.tiling.bits() as usize;
        for (plane, byte) in self.planes.iter_mut().zip(distance.0.to_le_bytes()) {
            let paint = |first, bytes: &mut [u8]| {
                dispatch!(tuning.simd(), simd => paint(simd, tiles, first, bits, bytes, byte));
            };
            if tuning.is_parallel(&self.layout.lock) {
                let count = tuning.task_words.div_ceil(self.layout.tiling.words);
                let tasks = plane.par_chunks_mut(count * bits).enumerate();
                tasks.for_each(|(task, bytes)| paint(task * count, bytes));
            } else {
                paint(0, plane);
            }
        }
    }

    /// A blocked code, or one outside the lock, comes as cut off.
    #[inline]
    pub(crate) fn get(&self, code: Code) -> Distance {
        let is_inside = code.0 < self.lock().size();
        if is_inside { self.at(self.layout.position(code)) } else { Distance::CUT_OFF }
    }

    /// As [`get`](Self::get), for a range of indices as far as the lock goes.
    pub(crate) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let end = indices.end.min(self.lock().size());
        let mut distances = Vec::with_capacity((indices.start..end).len());
        let mut gathered = Vec::new();
        for first in (indices.start..end).step_by(PAGE) {
            let (stretch, at) = (first..end.min(first + PAGE as u32), distances.len());
            distances.resize(at + stretch.len(), Distance::CUT_OFF);
            if !self.planes.is_empty() && self.touches(stretch.clone()) {
                self.read(stretch, &mut gathered, &mut distances[at..]);
            }
        }
        distances
    }

    fn read(&self, mut indices: Range<u32>, gathered: &mut Vec<u8>, into: &mut [Distance]) {
        let first = indices.start;
        dispatch!(Level::new(), _ => {
            while !indices.is_empty() {
                let mut runs = [&[][..]; 4];
                match &self.layout.bricking {
                    Some(bricking) => {
                        let gathered = bricking.gather(&self.planes, indices.clone(), gathered);
                        runs.iter_mut().zip(gathered).for_each(|(run, bytes)| *run = bytes);
                    }
                    None => {
                        let positions = self.layout.tiling.run(indices.clone());
                        let planes = runs.iter_mut().zip(&self.planes);
                        planes.for_each(|(run, plane)| *run = &plane[positions.clone()]);
                    }
                }
                join(&runs[..self.planes.len()], &mut into[(indices.start - first) as usize..]);
                indices.start += runs[0].len() as u32;
            }
        });
    }

    #[inline]
    fn at(&self, position: u32) -> Distance {
        let bytes = self.planes.iter().rev().map(|plane| u32::from(plane[position as usize]));
        Distance(bytes.fold(0, |value, byte| value << 8 | byte))
    }

    /// Whether a code in a non-empty range of the lock may have been reached.
    pub(crate) fn touches(&self, indices: Range<u32>) -> bool {
        let tiling = &self.layout.tiling;
        !self.is_sparse() || {
            let positions = match &self.layout.bricking {
                Some(bricking) => bricking.around(indices),
                None => tiling.position(indices.start)..tiling.position(indices.end - 1) + 1,
            };
            self.touched[positions.start as usize / PAGE..(positions.end as usize).div_ceil(PAGE)]
                .contains(&true)
        }
    }
}

/// Writes `byte` at each position of the frontier, for the tiles from `first` on.
#[inline(always)]
fn paint<S: Simd>(
    simd: S,
    tiles: &Frontier,
    first: usize,
    bits: usize,
    bytes: &mut [u8],
    byte: u8,
) {
    let byte = u8x64::splat(simd, byte);
    for (tile, bytes) in (first..).zip(bytes.chunks_exact_mut(bits)) {
        if !tiles.live[tile] {
            continue;
        }
        for (&word, bytes) in tiles.board.tile(tile).iter().zip(bytes.chunks_exact_mut(64)) {
            if word != 0 {
                paint_word(byte, word, bytes);
            }
        }
    }
}

#[inline(always)]
fn paint_word<S: Simd>(byte: u8x64<S>, word: u64, bytes: &mut [u8]) {
    let old = u8x64::from_slice(byte.simd, bytes);
    mask8x64::from_bitmask(byte.simd, word).select(byte, old).store_slice(bytes);
}

/// Writes the distances whose bytes are in the planes' runs.
#[inline(always)]
fn join(runs: &[&[u8]], into: &mut [Distance]) {
    #[inline(always)]
    fn of<const PLANES: usize>(runs: [&[u8]; PLANES], into: &mut [Distance]) {
        let into = &mut into[..runs[0].len()];
        let runs = runs.map(|run| &run[..into.len()]);
        for at in 0..into.len() {
            into[at] =
                Distance(runs.iter().rev().fold(0, |value, run| value << 8 | u32::from(run[at])));
        }
    }
    match *runs {
        [a] => of([a], into),
        [a, b] => of([a, b], into),
        [a, b, c] => of([a, b, c], into),
        _ => of([runs[0], runs[1], runs[2], runs[3]], into),
    }
}
