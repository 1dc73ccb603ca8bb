//! The distance at which a BFS reached each code.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::Plan;
use super::bfs::{Reached, bfs};
use super::bricks::Bricking;
use super::layout::Board;
use super::queue::Entry;
use super::simd::LINE;
use crate::aligned::Aligned;
use crate::safe::code_set::CodeSet;
use crate::tuning::{self, Tuning};
use crate::{Code, Distance, Error, Search, memory};

/// The positions that one flag of [`Record::touched`] stands for: a page of memory in each plane.
const PAGE: usize = 4096;

/// Holds a [`Distance`] by position, which is zero for a code not reached.
///
/// Each of its bytes has an array of its own, a *plane*, added when the search first goes so deep.
/// So most searches take a byte a code, and a deep one never copies to widen.
#[derive(Debug)]
pub(crate) struct Record {
    plan: Arc<Plan>,
    positions: usize,
    planes: Vec<Aligned<u8>>,
    /// Which pages hold a distance. It is kept up only while `writes` is small.
    touched: Vec<bool>,
    /// The single codes and the lines that have been noted.
    writes: usize,
}

impl Record {
    pub(crate) fn new(plan: &Arc<Plan>) -> Self {
        let positions = plan.layout().positions();
        let touched = memory::zeroed(positions.div_ceil(PAGE));
        Self { plan: plan.clone(), positions, planes: Vec::new(), touched, writes: 0 }
    }

    /// Records a [`bfs()`], and gives what that returns too.
    pub(crate) fn search(
        search: &Search<'_>,
        starts: &CodeSet,
        targets: Option<&CodeSet>,
    ) -> Result<(Self, Option<(Code, u32)>), Error> {
        let plan = Plan::of(search);
        let mut record = Self::new(&plan);
        let found =
            bfs(search, &plan, starts, targets, &mut |new| record.note(search.tuning, new))?;
        Ok((record, found))
    }

    pub(crate) fn footprint(&self) -> usize {
        let bricking = self.plan.bricking.as_ref().map_or(0, Bricking::footprint);
        self.planes.len() * self.positions + self.touched.len() + bricking
    }

    /// Notes newly reached codes. They must come in the order of their distances.
    pub(crate) fn note(&mut self, tuning: &Tuning, reached: &Reached<'_>) {
        let deepest = Distance::new(match *reached {
            Reached::Thin(entries) => entries.last().map_or(0, |entry| entry.turns),
            Reached::Thick { turns, .. } => turns,
        });
        if u64::from(deepest.0) >> (8 * self.planes.len()) != 0 {
            self.planes.push(Aligned::zeroed(self.positions));
        }
        match *reached {
            Reached::Thin(entries) => self.note_thin(entries),
            Reached::Thick { board, chunks, .. } => self.note_thick(tuning, board, chunks, deepest),
        }
    }

    fn note_thin(&mut self, entries: &[Entry]) {
        self.writes += entries.len();
        if self.is_sparse() {
            entries.iter().for_each(|entry| self.touched[entry.position() as usize / PAGE] = true);
        }
        for (plane, shift) in self.planes.iter_mut().zip([0, 8, 16, 24]) {
            let bytes = &mut **plane;
            for entry in entries {
                bytes[entry.position() as usize] = (Distance::new(entry.turns).0 >> shift) as u8;
            }
        }
    }

    fn note_thick(&mut self, tuning: &Tuning, board: &Board, chunks: &[u32], distance: Distance) {
        let words = self.plan.layout().chunk_words();
        self.writes += chunks.len() * words / LINE;
        if self.is_sparse() {
            for first in chunks.iter().map(|&chunk| 64 * words * chunk as usize) {
                self.touched[first / PAGE..(first + 64 * words).div_ceil(PAGE)].fill(true);
            }
        }
        let in_tiles = self.plan.bricking.is_none();
        for (plane, byte) in self.planes.iter_mut().zip(distance.0.to_le_bytes()) {
            // Writes the chunks' codes into the part of the plane that begins at the chunk `first`.
            let paint = |chunks: &[u32], first: usize, part: &mut [[u8; 64]]| {
                dispatch!(tuning.simd(), simd => for &chunk in chunks {
                    let bytes = &mut part[(chunk as usize - first) * words..][..words];
                    paint(u8x64::splat(simd, byte), board.chunk(chunk as usize), bytes, in_tiles);
                });
            };
            let plane = plane.as_chunks_mut().0;
            // Only tiles are listed in order, which lets each task find its own.
            if in_tiles && tuning.is_parallel(self.plan.lock.size()) {
                let count = tuning.task_words.div_ceil(words);
                let from = |task| chunks.partition_point(|&chunk| (chunk as usize) < task * count);
                plane.par_chunks_mut(count * words).enumerate().for_each(|(task, part)| {
                    paint(&chunks[from(task)..from(task + 1)], task * count, part);
                });
            } else {
                paint(chunks, 0, plane);
            }
        }
    }

    fn is_sparse(&self) -> bool {
        self.writes <= self.positions / tuning::POSITIONS_A_SPARSE_WRITE
    }

    /// A blocked code, or one outside the lock, comes as cut off.
    #[inline]
    pub(crate) fn get(&self, code: Code) -> Distance {
        if code.0 >= self.plan.lock.size() {
            return Distance::CUT_OFF;
        }
        let position = self.plan.layout().position(code.0) as usize;
        Distance(self.planes.iter().rfold(0, |high, plane| high << 8 | u32::from(plane[position])))
    }

    /// As [`get`](Self::get), for a range of indices as far as the lock goes.
    pub(crate) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let end = indices.end.min(self.plan.lock.size());
        let mut distances = memory::with_capacity((indices.start..end).len());
        let mut buffer = Vec::new();
        for first in (indices.start..end).step_by(PAGE) {
            let (codes, at) = (first..end.min(first + PAGE as u32), distances.len());
            distances.resize(at + codes.len(), Distance::CUT_OFF);
            for plane in self.planes.iter().rev().filter(|_| self.touches(codes.clone())) {
                let bytes = self.plan.layout().gather(plane, codes.clone(), &mut buffer);
                dispatch!(Level::new(), _ => for (high, &byte) in distances[at..].iter_mut().zip(bytes) {
                    high.0 = high.0 << 8 | u32::from(byte);
                });
            }
        }
        distances
    }

    /// Whether a code in a non-empty range of the lock may have been reached.
    pub(crate) fn touches(&self, indices: Range<u32>) -> bool {
        !self.is_sparse() || {
            let Range { start, end } = self.plan.layout().around(indices);
            self.touched[start as usize / PAGE..(end as usize).div_ceil(PAGE)].contains(&true)
        }
    }
}

/// Writes `byte` for each bit that is set. Skipping the empty words pays in tiles, which have long
/// runs of them, but not in bricks, where that branch is mispredicted.
#[inline(always)]
fn paint<S: Simd>(byte: u8x64<S>, words: &[u64], bytes: &mut [[u8; 64]], skips_empty: bool) {
    for (&word, bytes) in words.iter().zip(bytes) {
        if !skips_empty || word != 0 {
            let old = u8x64::from_slice(byte.simd, bytes);
            mask8x64::from_bitmask(byte.simd, word).select(byte, old).store_slice(bytes);
        }
    }
}
