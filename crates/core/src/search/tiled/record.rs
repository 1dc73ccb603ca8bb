//! The level at which a BFS reached each code.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::bfs::Reached;
use super::frontier::{Frontier, TASK_WORDS};
use super::tiling::Tiling;
use crate::Distance;
use crate::search::plan::Plan;

/// The positions that one flag of [`Record::touched`] stands for.
const PAGE: usize = 4096;

/// Holds `level + 1` by position, and zero for a code not reached.
///
/// Each byte of that number has an array of its own, added when the search first goes so deep.
/// So most searches take a byte a code, and a deep one never copies to widen.
#[derive(Debug)]
pub(crate) struct Record {
    positions: usize,
    planes: Vec<Vec<u8>>,
    /// Kept only while `count`, the codes reached so far, is small.
    touched: Vec<bool>,
    count: usize,
}

impl Record {
    pub(crate) fn new(tiling: &Tiling) -> Self {
        let positions = tiling.tiles * tiling.bits() as usize;
        Self {
            positions,
            planes: Vec::new(),
            touched: vec![false; positions.div_ceil(PAGE)],
            count: 0,
        }
    }

    /// Notes newly reached codes. They must come in the order of their distances.
    pub(crate) fn note(&mut self, plan: &Plan, reached: &Reached<'_>) {
        let deepest = match *reached {
            Reached::Thin(entries) => entries.last().map_or(0, |entry| entry.1),
            Reached::Thick { turns, .. } => turns,
        };
        if u64::from(deepest + 1) >> (8 * self.planes.len()) != 0 {
            self.planes.push(vec![0; self.positions]);
        }
        let entries = match *reached {
            Reached::Thin(entries) => entries,
            Reached::Thick { tiles, turns, .. } => return self.note_tiles(plan, turns + 1, tiles),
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

    fn note_tiles(&mut self, plan: &Plan, value: u32, tiles: &Frontier) {
        self.count = self.positions;
        let bits = plan.tiling.bits() as usize;
        for (plane, byte) in self.planes.iter_mut().zip(value.to_le_bytes()) {
            let paint = |first, bytes: &mut [u8]| {
                dispatch!(plan.simd, simd => paint(simd, tiles, first, bits, bytes, byte));
            };
            if plan.parallel {
                let count = TASK_WORDS.div_ceil(plan.tiling.words);
                let tasks = plane.par_chunks_mut(count * bits).enumerate();
                tasks.for_each(|(task, bytes)| paint(task * count, bytes));
            } else {
                paint(0, plane);
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, position: u32) -> Distance {
        let bytes = self.planes.iter().rev().map(|plane| u32::from(plane[position as usize]));
        distance(bytes.fold(0, |value, byte| value << 8 | byte))
    }

    /// The distances at consecutive positions.
    pub(crate) fn read(&self, first: u32, into: &mut [Distance]) {
        if let [plane] = &self.planes[..] {
            let bytes = into.iter_mut().zip(&plane[first as usize..]);
            bytes.for_each(|(into, &byte)| *into = distance(byte.into()));
        } else {
            into.iter_mut().zip(first..).for_each(|(into, position)| *into = self.get(position));
        }
    }

    /// Whether a code at these positions may have been reached.
    pub(crate) fn touches(&self, positions: Range<u32>) -> bool {
        let pages = positions.start as usize / PAGE..(positions.end as usize).div_ceil(PAGE);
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
