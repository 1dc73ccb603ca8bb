//! How a lock is cut into tiles.
//!
//! A tile holds every setting of the last, *inner* wheels, padded to whole lines. Turning an inner
//! wheel is a shift within the tile; turning an *outer* wheel leads to the same bit of another
//! tile. A code's *position* is the number of its bit, padding included.

use super::simd::{LINE, LINE_BITS};
use crate::Lock;
use crate::lock::wheel::Wheel;

/// Bounds the padding of the largest locks, since a BFS may keep four bytes for each position.
const MAX_POSITIONS: usize = Lock::MAX_SIZE as usize / 4 * 5;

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
    /// The cut with the cheapest BFS level.
    pub(crate) fn new(lock: &Lock) -> Self {
        let wheels = lock.wheels().iter().enumerate();
        let cuts = wheels.filter(|(_, wheel)| wheel.stride * wheel.slots > LINE_BITS / 2);
        let tilings = cuts.rev().map(|(outer, _)| Self::cut(lock, outer));
        let tilings =
            tilings.filter(|tiling| tiling.tiles * tiling.bits() as usize <= MAX_POSITIONS);
        // Larger tiles only add shifts, so the two smallest are the only contenders.
        let tilings = tilings.take(2);
        let best = tilings.min_by_key(|tiling| tiling.tiles as u64 * tiling.tile_cost());
        best.unwrap_or_else(|| Self::cut(lock, 0))
    }

    fn cut(lock: &Lock, outer_count: usize) -> Self {
        let (outer, inner) = lock.wheels().split_at(outer_count);
        let codes = inner[0].stride * inner[0].slots;
        let bits = codes.next_multiple_of(LINE_BITS);
        let outer_slots = || outer.iter().map(|wheel| wheel.slots);
        Self {
            wheels: [&Wheel::row(outer_slots(), bits), inner].concat(),
            outer: Wheel::row(outer_slots(), 1),
            tiles: (lock.size() / codes) as usize,
            codes,
            words: bits as usize / 64,
            by_codes: Wheel::new(0, codes),
            by_bits: Wheel::new(0, bits),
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

    /// Roughly the cycles of one BFS level on one tile. Costs only choose between methods that
    /// give the same answer.
    pub(crate) fn tile_cost(&self) -> u64 {
        let (inner, outer) = (degree(self.inner()), degree(&self.outer));
        (self.words / LINE) as u64 * (8 * inner + 2 * outer + 12) + 4 * outer + 16
    }

    /// Roughly the cycles to visit the neighbours of one code.
    pub(crate) fn code_cost(&self) -> u64 {
        6 * degree(&self.wheels) + 8
    }
}

fn degree(wheels: &[Wheel]) -> u64 {
    wheels.iter().map(|wheel| if wheel.slots > 2 { 2 } else { 1 }).sum()
}

#[test]
fn the_largest_locks_get_small_tiles_and_little_padding() {
    for lock in ["2^30", "10^9", "1024^3", "3^18", "127x127x127x513", "1020x1020x2x2x257"] {
        let tiling = Tiling::new(&lock.parse().unwrap());
        assert!(tiling.tiles * tiling.bits() as usize <= MAX_POSITIONS && tiling.codes < 1 << 21);
    }
}
