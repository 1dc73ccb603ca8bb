//! How a lock is cut into tiles.
//!
//! A tile holds every setting of the last, *inner* wheels, padded to whole lines. Turning an inner
//! wheel is a shift within the tile; turning an *outer* wheel leads to the same bit of another tile.

use std::ops::Range;

use crate::lock::wheel::Wheel;
use crate::search::whole::layout::BitLayout;
use crate::search::whole::simd::LINE_BITS;
use crate::tuning::{self, MOST_POSITIONS};
use crate::{Lock, bits};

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
    /// The cuts worth comparing, from the smallest tiles up. There is at least one.
    pub(crate) fn contenders(lock: &Lock) -> Vec<Self> {
        let wheels = lock.wheels();
        let is_full = move |&outer: &usize| {
            let next_larger = outer.checked_sub(1).map(|wheel| wheels[wheel].span());
            tuning::fills_a_tile(wheels[outer].span(), next_larger)
        };
        let tilings = (0..wheels.len()).rev().filter(is_full).map(|outer| Self::cut(lock, outer));
        let fitting = tilings.filter(|tiling| tiling.positions() <= MOST_POSITIONS);
        let mut all: Vec<_> = fitting.take(tuning::CUTS_COMPARED).collect();
        if all.is_empty() {
            all.push(Self::cut(lock, 0));
        }
        all
    }

    pub(crate) fn cut(lock: &Lock, outer_count: usize) -> Self {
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
}

impl BitLayout for Tiling {
    fn chunks(&self) -> usize {
        self.tiles
    }

    fn chunk_words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    fn position(&self, mut code: u32) -> u32 {
        self.by_codes.take_slot(&mut code) * self.bits() + code
    }

    #[inline(always)]
    fn code(&self, position: u32) -> u32 {
        let (tile, bit) = self.split(position);
        tile as u32 * self.codes + bit
    }

    #[inline(always)]
    fn split(&self, mut position: u32) -> (usize, u32) {
        (self.by_bits.take_slot(&mut position) as usize, position)
    }

    fn around(&self, codes: Range<u32>) -> Range<u32> {
        self.position(codes.start)..self.position(codes.end - 1) + 1
    }

    #[inline(always)]
    fn arrange(&self, by_code: &[u64], by_position: &mut [u64]) {
        for (tile, words) in (0..self.tiles as u32).zip(by_position.chunks_mut(self.words)) {
            bits::copy(by_code, tile * self.codes..(tile + 1) * self.codes, words);
        }
    }

    fn gather<'a>(&self, bytes: &[u8], mut codes: Range<u32>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        while !codes.is_empty() {
            let first = self.position(codes.start);
            let len = codes.len().min((self.codes - self.split(first).1) as usize);
            buffer.extend_from_slice(&bytes[first as usize..][..len]);
            codes.start += len as u32;
        }
        buffer
    }
}
