//! The level at which a BFS reached each code.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::bfs::{Reached, bfs};
use super::bricks::Patch;
use super::frontier::Frontier;
use super::{Bricking, Layout};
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
        let positions =
            layout.bricking.as_ref().map_or(layout.tiling.positions(), Bricking::positions);
        let touched = vec![false; positions.div_ceil(PAGE)];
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
        self.planes.len() * self.positions + self.touched.len()
    }

    pub(crate) fn lock(&self) -> &Lock {
        &self.layout.lock
    }

    /// Notes newly reached codes. They must come in the order of their distances.
    pub(crate) fn note(&mut self, tuning: &Tuning, reached: &Reached<'_>) {
        let deepest = match *reached {
            Reached::Thin(entries) => entries.last().map_or(0, |entry| entry.1),
            Reached::Bricks(patches) => patches.last().map_or(0, |patch| patch.turns),
            Reached::Thick { turns, .. } => turns,
        };
        if u64::from(deepest + 1) >> (8 * self.planes.len()) != 0 {
            self.planes.push(vec![0; self.positions]);
        }
        let entries = match *reached {
            Reached::Thin(entries) => entries,
            Reached::Bricks(patches) => return self.note_bricks(tuning, patches),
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

    fn note_bricks(&mut self, tuning: &Tuning, patches: &[Patch]) {
        self.count += patches.len();
        if self.is_sparse() {
            patches.iter().for_each(|patch| self.touched[patch.brick as usize * 64 / PAGE] = true);
        }
        // In a corridor each patch is one code, and a store into the last one's line would wait for it.
        let are_single =
            patches.iter().fold(0, |more, patch| more | patch.bits & (patch.bits - 1)) == 0;
        let place =
            |patch: &Patch| patch.brick as usize * 64 + patch.bits.trailing_zeros() as usize;
        let mut planes = self.planes.iter_mut().zip([0, 8, 16, 24]);
        if are_single
            && planes.len() > 1
            && let Some(((low, _), (high, _))) = planes.next().zip(planes.next())
        {
            let (high, low) = (&mut high[..low.len()], &mut low[..]);
            for patch in patches {
                [low[place(patch)], high[place(patch)], _, _] = (patch.turns + 1).to_le_bytes();
            }
        }
        for (plane, shift) in planes {
            let byte = |patch: &Patch| ((patch.turns + 1) >> shift) as u8;
            if are_single {
                patches.iter().for_each(|patch| plane[place(patch)] = byte(patch));
                continue;
            }
            let bricks = plane.as_chunks_mut::<64>().0;
            dispatch!(tuning.simd(), simd => {
                for patch in patches {
                    paint_word(u8x64::splat(simd, byte(patch)), patch.bits, &mut bricks[patch.brick as usize]);
                }
            });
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
        if is_inside { self.at(self.layout.position(code)) } else { Distance::CUT_OFF }
    }

    /// As [`get`](Self::get), for a range of indices as far as the lock goes.
    pub(crate) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let (layout, end) = (&*self.layout, indices.end.min(self.lock().size()));
        let (mut distances, mut first) =
            (Vec::with_capacity((indices.start..end).len()), indices.start);
        let (row, width) = layout.bricking.as_ref().map_or((layout.tiling.codes, 0), Bricking::row);
        let mut gathered: [Vec<u8>; 4] = Default::default();
        let mut skip = first % row;
        dispatch!(Level::new(), _ => {
            while first < end {
                let mut len = (row - skip).min(end - first);
                if self.planes.is_empty() || !self.touches(first..first + len) {
                    // Short rows are passed over many at a time.
                    let many = (len + PAGE as u32 / row * row).min(end - first);
                    len = if self.planes.is_empty() || !self.touches(first..first + many) { many } else { len };
                    distances.resize(distances.len() + len as usize, Distance::CUT_OFF);
                } else {
                    // A row of bricks is read from the start of a brick.
                    let lead = skip as usize & width.saturating_sub(1);
                    let position = layout.position(Code(first)) as usize - lead;
                    let mut runs = [&[][..]; 4];
                    for ((run, plane), gathered) in runs.iter_mut().zip(&self.planes).zip(&mut gathered) {
                        *run = &plane[position..];
                        if width > 0 {
                            gathered.resize((lead + len as usize + width - 1) & !(width - 1), 0);
                            gather(run, width, gathered);
                            *run = gathered;
                        }
                        *run = &run[lead..][..len as usize];
                    }
                    extend(&mut distances, &runs[..self.planes.len()]);
                }
                (first, skip) = (first + len, 0);
            }
        });
        distances
    }

    #[inline]
    fn at(&self, position: u32) -> Distance {
        let bytes = self.planes.iter().rev().map(|plane| u32::from(plane[position as usize]));
        distance(bytes.fold(0, |value, byte| value << 8 | byte))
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

/// Copies every 64th group of `width` bytes.
fn gather(bytes: &[u8], width: usize, into: &mut [u8]) {
    fn copy<const WIDTH: usize>(bytes: &[u8], into: &mut [u8]) {
        let groups = into.as_chunks_mut::<WIDTH>().0.iter_mut().zip(bytes.chunks(64));
        groups.for_each(|(into, from)| into.copy_from_slice(&from[..WIDTH]));
    }
    match width {
        4 => copy::<4>(bytes, into),
        8 => copy::<8>(bytes, into),
        _ => into
            .chunks_mut(width)
            .zip(bytes.chunks(64))
            .for_each(|(into, from)| into.copy_from_slice(&from[..width])),
    }
}

/// Appends the distances whose bytes are in the planes' runs.
#[inline(always)]
fn extend(distances: &mut Vec<Distance>, runs: &[&[u8]]) {
    let value = |bytes| distance(u32::from_le_bytes(bytes));
    match *runs {
        [a] => distances.extend(a.iter().map(|&a| value([a, 0, 0, 0]))),
        [a, b] => distances.extend(a.iter().zip(b).map(|(&a, &b)| value([a, b, 0, 0]))),
        [a, b, c] => {
            distances.extend(a.iter().zip(b).zip(c).map(|((&a, &b), &c)| value([a, b, c, 0])))
        }
        _ => distances
            .extend((0..runs[0].len()).map(|at| value([0, 1, 2, 3].map(|plane| runs[plane][at])))),
    }
}
