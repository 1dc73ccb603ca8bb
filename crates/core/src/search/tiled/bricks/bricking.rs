//! How a grid is cut into bricks.

use std::ops::Range;

use super::super::tiling::MAX_POSITIONS;
use crate::lock::wheel::Wheel;
use crate::safe::code_set::CodeSet;
use crate::{Lock, bits};

/// With more wheels a brick is too flat to hold much of a frontier.
pub(super) const MOST_WHEELS: usize = 4;

/// A code's *position* is 64 times the number of its brick, plus its bit.
#[derive(Debug)]
pub(crate) struct Bricking {
    pub(super) sides: Vec<Side>,
    pub(super) bricks: usize,
}

/// One wheel's part in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// The lock's wheel, and the same with a slot for each brick along it.
    wheel: Wheel,
    pub(super) coarse: Wheel,
    /// A brick has `1 << log` of its slots, `step` bits apart.
    log: u32,
    pub(super) step: u32,
    /// The bits of a brick's lowest slot.
    pub(super) low: u64,
    /// How far above those the highest slot's are: in any other brick, and in the last.
    pub(super) heights: [u32; 2],
}

impl Bricking {
    /// `None` if the lock has too many wheels, or would need too much padding.
    pub(crate) fn new(lock: &Lock) -> Option<Self> {
        let wheels = Some(lock.wheels()).filter(|wheels| wheels.len() <= MOST_WHEELS)?;
        // The nearer to a cube, the fewer levels a frontier takes to cross it.
        let mut logs = vec![0; wheels.len()];
        for _ in 0..u64::BITS.ilog2() {
            let growing = (0..wheels.len()).rev().filter(|&at| 1 << logs[at] < wheels[at].slots);
            growing.min_by_key(|&at| logs[at]).into_iter().for_each(|at| logs[at] += 1);
        }
        let counts = wheels
            .iter()
            .zip(&logs)
            .map(|(wheel, log)| (wheel.slots.div_ceil(1 << log), wheel.is_slider));
        let coarse = Wheel::row(counts, 1);
        let sides = (0..wheels.len()).map(|at| {
            let (wheel, log, step) =
                (wheels[at], logs[at], 1u32 << logs[at + 1..].iter().sum::<u32>());
            let lowest = (0..64).filter(|bit| (bit / step).is_multiple_of(1 << log));
            let heights = [(1 << log) - 1, (wheel.slots - 1) % (1 << log)].map(|slot| slot * step);
            Side {
                wheel,
                coarse: coarse[at],
                log,
                step,
                low: lowest.map(|bit| 1 << bit).sum(),
                heights,
            }
        });
        let bricks = coarse[0].span() as usize;
        (bricks <= MAX_POSITIONS / 64).then(|| Self { sides: sides.collect(), bricks })
    }

    pub(crate) fn positions(&self) -> usize {
        64 * self.bricks
    }

    /// Roughly the cycles of a BFS with little blocked.
    pub(crate) fn cycles(&self) -> u64 {
        let levels: u64 = self.sides.iter().map(|side| (1 << side.log) - 1).sum();
        self.bricks as u64 * (levels + 1) * (5 + 10 * self.sides.len() as u64)
    }

    #[inline]
    pub(crate) fn position(&self, mut code: u32) -> u32 {
        let parts = self.sides.iter().map(|side| {
            let slot = side.wheel.take_slot(&mut code);
            64 * (slot >> side.log) * side.coarse.stride
                + (slot & ((1 << side.log) - 1)) * side.step
        });
        parts.sum()
    }

    pub(crate) fn code(&self, position: u32) -> u32 {
        let mut brick = position / 64;
        let parts = self.sides.iter().map(|side| {
            let within = (position % 64 / side.step) & ((1 << side.log) - 1);
            (side.coarse.take_slot(&mut brick) << side.log | within) * side.wheel.stride
        });
        parts.sum()
    }

    /// Positions among which those of a non-empty range of codes all lie.
    pub(crate) fn around(&self, indices: Range<u32>) -> Range<u32> {
        let Side { wheel, coarse, log, .. } = self.sides[0];
        let slab = |index: u32| (index / wheel.stride) >> log;
        64 * coarse.stride * slab(indices.start)..64 * coarse.stride * (slab(indices.end - 1) + 1)
    }

    /// The slots of the last wheel, and how many of them lie side by side in a brick.
    pub(crate) fn row(&self) -> (u32, usize) {
        let last = &self.sides[self.sides.len() - 1];
        (last.wheel.slots, 1 << last.log)
    }

    /// A set of codes, a word for each brick.
    pub(super) fn words_of(&self, set: &CodeSet) -> Vec<u64> {
        let mut words = vec![0; self.bricks];
        let from = match set {
            CodeSet::Bits(from) => from,
            CodeSet::List(codes) => {
                codes.iter().for_each(|&code| bits::set(&mut words, self.position(code)));
                return words;
            }
        };
        let (len, width) = self.row();
        let (mut row, mask) = (vec![0; len.div_ceil(64) as usize], u64::MAX >> (64 - width));
        for first in (0..self.sides[0].wheel.span()).step_by(len as usize) {
            bits::copy(from, first..first + len, &mut row);
            let position = self.position(first);
            let along = &mut words[position as usize / 64..][..(len as usize).div_ceil(width)];
            for (words, &bits) in along.chunks_mut(64 / width).zip(&row) {
                for (word, at) in words.iter_mut().zip((0..64).step_by(width)) {
                    *word |= (bits >> at & mask) << (position % 64);
                }
            }
        }
        words
    }

    /// Sets the bits that are past the end of a wheel.
    pub(super) fn fill_padding(&self, words: &mut [u64]) {
        for side in self.sides.iter().filter(|side| side.heights[0] != side.heights[1]) {
            let beyond = (side.heights[1]..=side.heights[0]).step_by(side.step as usize).skip(1);
            let padding = beyond.fold(0, |padding, height| padding | side.low << height);
            for along in words.chunks_exact_mut(side.coarse.span() as usize) {
                let last = along.iter_mut().rev().take(side.coarse.stride as usize);
                last.for_each(|word| *word |= padding);
            }
        }
    }
}
