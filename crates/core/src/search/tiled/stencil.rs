//! The vector kernel: one turn of any inner wheel, applied to a whole tile at once.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::board::MARGIN;
use super::simd::{LINE, LINE_BITS, Line, load};
use super::tiling::Tiling;
use crate::bits;
use crate::lock::wheel::Wheel;

/// For each line of a tile, the masked shifts whose union is the set one turn away.
#[derive(Debug)]
pub(crate) struct Stencil {
    shifts: Vec<Shift>,
    lines: Vec<Range<usize>>,
}

#[derive(Debug)]
struct Shift {
    /// The bits of the line that this shift may reach.
    mask: [u64; LINE],
    /// Where the source of the line's first bit lies in the tile's window.
    word: u32,
    bit: u32,
}

impl Stencil {
    /// Takes the turns for which `allowed(inner wheel, from slot, to slot)` holds.
    pub(crate) fn new(tiling: &Tiling, allowed: impl Fn(usize, u32, u32) -> bool) -> Self {
        let mut moves = Vec::new();
        for (number, wheel) in tiling.inner().iter().enumerate() {
            let wrap = wheel.slots as i32 - 1;
            // On a wheel of two, wrapping round is the same as the plain turns.
            for by in [1, -1, wrap, -wrap].into_iter().take(if wrap == 1 { 2 } else { 4 }) {
                let arrives = |to: u32| {
                    let from = to.checked_add_signed(-by).filter(|&from| from < wheel.slots);
                    from.is_some_and(|from| allowed(number, from, to))
                };
                moves.push((by * wheel.stride as i32, slot_mask(tiling, wheel, arrives)));
            }
        }
        let (mut shifts, mut lines) = (Vec::new(), Vec::new());
        for line in 0..tiling.words / LINE {
            let first = shifts.len();
            for (by, masks) in &moves {
                let mask = masks.as_chunks().0[line];
                // A line that the move reaches has its source in the tile, give or take a line.
                if mask != [0; LINE] {
                    let source = line as u32 * LINE_BITS + 64 * MARGIN as u32;
                    let source = source.wrapping_add_signed(-by);
                    shifts.push(Shift { mask, word: source / 64, bit: source % 64 });
                }
            }
            lines.push(first..shifts.len());
        }
        Self { shifts, lines }
    }

    /// One line of the set that is one turn from the tile in `window`.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, window: &[u64], line: usize) -> Line<S> {
        let mut reached = Line::splat(simd, 0);
        for shift in &self.shifts[self.lines[line].clone()] {
            let source = &window[shift.word as usize..][..LINE + 1];
            let mut moved = load(simd, source, 0);
            if shift.bit != 0 {
                moved = moved >> shift.bit | load(simd, source, 1) << (64 - shift.bit);
            }
            reached |= moved & load(simd, &shift.mask, 0);
        }
        reached
    }
}

/// The codes of a tile at which `wheel` shows a slot that `wanted` takes.
fn slot_mask(tiling: &Tiling, wheel: &Wheel, wanted: impl Fn(u32) -> bool) -> Vec<u64> {
    let mut mask = vec![0; tiling.words];
    let mut slot = 0;
    while slot < wheel.slots {
        let end = (slot..wheel.slots).find(|&slot| !wanted(slot)).unwrap_or(wheel.slots);
        if end > slot {
            for base in (0..tiling.codes).step_by((wheel.stride * wheel.slots) as usize) {
                bits::fill(&mut mask, base + slot * wheel.stride..base + end * wheel.stride);
            }
        }
        slot = end + 1;
    }
    mask
}
