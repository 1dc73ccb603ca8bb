//! How a lock is cut into tiles.
//!
//! A tile holds every setting of the last, *inner* wheels, padded to whole lines. Turning an inner
//! wheel is a shift within the tile; turning an *outer* wheel leads to the same bit of another
//! tile. A code's *position* is the number of its bit, padding included.

use std::ops::Range;

use super::simd::LINE_BITS;
use crate::Lock;
use crate::lock::wheel::Wheel;

/// Bounds the padding of the largest locks, since a BFS may keep four bytes for each position.
pub(super) const MAX_POSITIONS: usize = Lock::MAX_SIZE as usize / 4 * 5;

#[derive(Debug)]
pub(crate) struct Tiling {
    /// All the wheels, with strides in positions.
    pub(crate) wheels: Vec<Wheel>,
    /// The outer wheels, with strides in tiles.
    pub(crate) outer: Vec<Wheel>,
    pub(crate) tiles: usize,
    /// The codes in one tile.
    pub(crate) codes: u32,
    /// The words in one tile.
    pub(crate) words: usize,
    by_codes: Wheel,
    by_bits: Wheel,
}

impl Tiling {
    /// The cuts worth comparing, from the smallest tiles up.
    pub(super) fn contenders(lock: &Lock) -> impl Iterator<Item = Self> {
        let wheels = lock.wheels();
        // A tile that is mostly padding is still better than one that is the whole of a long wheel.
        let is_full = move |&outer: &usize| {
            let is_next_huge = outer > 0 && wheels[outer - 1].span() > 1 << 18;
            wheels[outer].span() > LINE_BITS / if is_next_huge { 8 } else { 2 }
        };
        let tilings = (0..wheels.len()).rev().filter(is_full).map(|outer| Self::cut(lock, outer));
        // Larger tiles only add shifts, and are less often skipped.
        tilings.filter(|tiling| tiling.positions() <= MAX_POSITIONS).take(2)
    }

    pub(super) fn cut(lock: &Lock, outer_count: usize) -> Self {
        let (outer, inner) = lock.wheels().split_at(outer_count);
        let codes = inner[0].span();
        let bits = codes.next_multiple_of(LINE_BITS);
        let outer_kinds = || outer.iter().map(Wheel::kind);
        Self {
            wheels: [&Wheel::row(outer_kinds(), bits), inner].concat(),
            outer: Wheel::row(outer_kinds(), 1),
            tiles: (lock.size() / codes) as usize,
            codes,
            words: bits as usize / 64,
            by_codes: Wheel::divider(codes),
            by_bits: Wheel::divider(bits),
        }
    }

    pub(crate) fn inner(&self) -> &[Wheel] {
        &self.wheels[self.outer.len()..]
    }

    /// The positions in one tile.
    #[inline(always)]
    pub(crate) fn bits(&self) -> u32 {
        self.by_bits.stride
    }

    #[inline(always)]
    pub(crate) fn position(&self, mut code: u32) -> u32 {
        self.by_codes.take_slot(&mut code) * self.bits() + code
    }

    #[inline(always)]
    pub(crate) fn code(&self, position: u32) -> u32 {
        let (tile, bit) = self.split(position);
        tile as u32 * self.codes + bit
    }

    /// A position's tile, and its bit in that tile.
    #[inline(always)]
    pub(crate) fn split(&self, mut position: u32) -> (usize, u32) {
        (self.by_bits.take_slot(&mut position) as usize, position)
    }

    /// The positions of a range of codes, as far as its first tile goes.
    #[inline(always)]
    pub(super) fn run(&self, indices: Range<u32>) -> Range<usize> {
        let first = self.position(indices.start);
        let left = self.codes - self.split(first).1;
        first as usize..first as usize + indices.len().min(left as usize)
    }

    pub(super) fn positions(&self) -> usize {
        self.tiles * self.bits() as usize
    }
}
