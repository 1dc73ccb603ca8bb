//! The level at which a BFS reached each code.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::Layout;
use super::bfs::{Reached, bfs};
use super::frontier::Frontier;
use crate::search::tuning::Tuning;
use crate::{Code, Distance, Error, Lock, Search};

/// The positions that one flag of [`Record::touched`] stands for.
const PAGE: usize = 4096;

/// Holds `level + 1` by position, and zero for a code not reached.
///
/// Each byte of that number has an array of its own, added when the search first goes so deep.
/// So most searches take a byte a code, and a deep one never copies to widen.
#[derive(Debug)]
pub(crate) struct Record {
    layout: Arc<Layout>,
    positions: usize,
    planes: Vec<Vec<u8>>,
    /// Kept only while `count`, the codes reached so far, is small.
    touched: Vec<bool>,
    count: usize,
}

impl Record {
    pub(crate) fn new(layout: &Arc<Layout>) -> Self {
        let positions = layout.tiling.positions();
        let touched = vec![false; positions.div_ceil(PAGE)];
        Self { layout: layout.clone(), positions, planes: Vec::new(), touched, count: 0 }
    }

    /// Records a BFS, as far as the level of any `target`.
    pub(crate) fn search(search: &Search<'_>, target: Option<Code>) -> Result<Self, Error> {
        let layout = Layout::of(search);
        let target = target.map(|target| layout.tiling.position(target.0));
        let mut record = Self::new(&layout);
        bfs(search, &layout, &mut |reached| {
            record.note(search.tuning, &reached);
            let is_done = target.and_then(|target| reached.find(&layout.tiling, target)).is_some();
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(record)
    }

    pub(crate) fn footprint(&self) -> usize {
        self.planes.len() * self.positions + self.touched.len()
    }

    pub(crate) fn lock(&self) -> &Lock {
        &self.layout.lock
    }

    /// Notes newly reached codes. They must come in the order of their distances.
    pub(crate) fn note(&mut self, tuning: &Tuning, reached: &Reached<'_>) {
        let deepest = match *reached {
            Reached::Thin(entries) => entries.last().map_or(0, |entry| entry.1),
            Reached::Thick { turns, .. } => turns,
        };
        if u64::from(deepest + 1) >> (8 * self.planes.len()) != 0 {
            self.planes.push(vec![0; self.positions]);
        }
        let entries = match *reached {
            Reached::Thin(entries) => entries,
            Reached::Thick { tiles, turns, .. } => {
                return self.note_tiles(tuning, turns + 1, tiles);
            }
        };
        // Once many codes are reached, few blocks are spared and the flags stop paying.
        self.count += entries.len();
        if self.is_sparse() {
            entries.iter().for_each(|entry| self.touched[entry.0 as usize / PAGE] = true);
        }
        for (plane, shift) in self.planes.iter_mut().zip([0, 8, 16, 24]) {
            let plane = plane.as_mut_slice();
            entries
                .iter()
                .for_each(|entry| plane[entry.0 as usize] = ((entry.1 + 1) >> shift) as u8);
        }
    }

    fn is_sparse(&self) -> bool {
        self.count <= self.positions / 256
    }

    fn note_tiles(&mut self, tuning: &Tuning, value: u32, tiles: &Frontier) {
        self.count = self.positions;
        let bits = self.layout.tiling.bits() as usize;
        for (plane, byte) in self.planes.iter_mut().zip(value.to_le_bytes()) {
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
        if is_inside { self.at(self.layout.tiling.position(code.0)) } else { Distance::CUT_OFF }
    }

    /// As [`get`](Self::get), for a range of indices as far as the lock goes.
    pub(crate) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let (tiling, end) = (&self.layout.tiling, indices.end.min(self.lock().size()));
        let (mut distances, mut first) =
            (Vec::with_capacity((indices.start..end).len()), indices.start);
        while first < end {
            let len = (first + 1).next_multiple_of(tiling.codes).min(end) - first;
            let positions = tiling.position(first)..tiling.position(first) + len;
            if let [plane] = &self.planes[..] {
                let bytes = &plane[positions.start as usize..positions.end as usize];
                distances.extend(bytes.iter().map(|&byte| distance(byte.into())));
            } else {
                distances.extend(positions.map(|position| self.at(position)));
            }
            first += len;
        }
        distances
    }

    #[inline]
    fn at(&self, position: u32) -> Distance {
        let bytes = self.planes.iter().rev().map(|plane| u32::from(plane[position as usize]));
        distance(bytes.fold(0, |value, byte| value << 8 | byte))
    }

    /// Whether a code in a non-empty range of the lock may have been reached.
    pub(crate) fn touches(&self, indices: Range<u32>) -> bool {
        let page = |index| self.layout.tiling.position(index) as usize / PAGE;
        let pages = page(indices.start)..=page(indices.end - 1);
        !self.is_sparse() || self.touched[pages].contains(&true)
    }
}

#[inline(always)]
fn distance(value: u32) -> Distance {
    if value == 0 { Distance::CUT_OFF } else { Distance::new(value - 1) }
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
                let old = u8x64::from_slice(simd, bytes);
                mask8x64::from_bitmask(simd, word).select(byte, old).store_slice(bytes);
            }
        }
    }
}
