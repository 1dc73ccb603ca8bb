//! The turns that move bits within a tile, as vector operations.
//!
//! Turning inner wheels adds a constant to each position, so it is a shift of the tile's bits. The
//! constant differs where a wheel wraps round. So a direction is several shifts, each with a mask
//! of the codes that it may reach.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::tiling::Tiling;
use crate::lock::direction::Direction;
use crate::lock::wheel::Wheel;
use crate::search::whole::layout::MARGIN;
use crate::search::whole::simd::{LINE, LINE_BITS, Line, load};
use crate::search::whole::turn_masks::ChunkMasks;
use crate::{Term, bits, memory};

/// For each line of a tile, the masked shifts that bring codes there from one tile.
#[derive(Debug)]
pub(crate) struct Stencil {
    shifts: Vec<Shift>,
    lines: Vec<Range<usize>>,
}

#[derive(Debug)]
#[repr(align(32))]
struct Shift {
    /// The bits of the line that this shift may reach.
    mask: [u64; LINE],
    /// Where the source of the line's first bit lies in a tile's window.
    word: u32,
    bit: u32,
    /// The direction that leads back to the source.
    back: usize,
}

impl Stencil {
    /// Takes the turns in these directions for which `wanted(wheel, from slot, to slot)` holds.
    pub(crate) fn new<'a>(
        tiling: &Tiling,
        directions: impl Iterator<Item = &'a Direction>,
        wanted: impl Fn(usize, u32, u32) -> bool,
    ) -> Self {
        let pieces = |one: &Direction| (one.reverse, masked_shifts(tiling, &one.terms, &wanted));
        let all: Vec<_> = directions.map(pieces).collect();
        let (mut shifts, mut lines) = (Vec::new(), Vec::new());
        for line in 0..tiling.words / LINE {
            let first = shifts.len();
            for &(back, ref pieces) in &all {
                for (by, masks) in pieces {
                    // A line that a shift reaches has its source in the tile, give or take a line.
                    let source =
                        (line as u32 * LINE_BITS + 64 * MARGIN as u32).wrapping_add_signed(-by);
                    let (mask, word, bit) = (masks.as_chunks().0[line], source / 64, source % 64);
                    if mask != [0; LINE] {
                        memory::push(&mut shifts, Shift { mask, word, bit, back });
                    }
                }
            }
            memory::push(&mut lines, first..shifts.len());
        }
        Self { shifts, lines }
    }

    /// The codes of one line to which an open turn leads from the tile in a
    /// [window](crate::search::whole::layout::Board::window).
    #[inline(always)]
    pub(in crate::search::whole) fn apply<S: Simd>(
        &self,
        simd: S,
        window: &[u64],
        line: usize,
        masks: Option<ChunkMasks<'_>>,
    ) -> Line<S> {
        let mut reached = Line::splat(simd, 0);
        for shift in &self.shifts[self.lines[line].clone()] {
            let source = &window[shift.word as usize..shift.word as usize + LINE + 1];
            let mut moved = load(simd, source, 0);
            if shift.bit != 0 {
                moved = moved >> shift.bit | load(simd, source, 1) << (64 - shift.bit);
            }
            if let Some(masks) = masks {
                moved &= !load(simd, masks.of(shift.back), line * LINE);
            }
            reached |= moved & load(simd, &shift.mask, 0);
        }
        reached
    }
}

/// The shifts that a direction makes within a tile, each with the bits that it reaches. Only steps
/// for which `wanted(wheel, from slot, to slot)` holds are taken.
fn masked_shifts(
    tiling: &Tiling,
    terms: &[Term],
    wanted: impl Fn(usize, u32, u32) -> bool,
) -> Vec<(i32, Vec<u64>)> {
    let mut shifts: Option<Vec<(i32, Vec<u64>)>> = None;
    for term in terms.iter().filter(|term| term.wheel >= tiling.outer.len()) {
        let wheel = &tiling.wheels[term.wheel];
        let slots = wheel.slots as i32;
        let steps =
            [term.step, term.step - slots].into_iter().take(2 - usize::from(wheel.is_slider));
        let own = steps.map(|step| {
            let arrivals = step.max(0) as u32..(slots + step.min(0)) as u32;
            let wanted = |to: u32| wanted(term.wheel, to.wrapping_add_signed(-step), to);
            (step * wheel.stride as i32, slot_mask(tiling, wheel, arrivals, wanted))
        });
        shifts = Some(match &shifts {
            None => own.collect(),
            Some(earlier) => {
                let both = |(by, mask): (i32, Vec<u64>)| {
                    earlier.iter().map(move |(more, other)| {
                        (by + more, mask.iter().zip(other).map(|(a, b)| a & b).collect())
                    })
                };
                own.flat_map(both).collect()
            }
        });
    }
    shifts.unwrap_or_default()
}

/// The codes of a tile at which `wheel` shows one of `slots` that `wanted` takes.
fn slot_mask(
    tiling: &Tiling,
    wheel: &Wheel,
    slots: Range<u32>,
    wanted: impl Fn(u32) -> bool,
) -> Vec<u64> {
    let (mut mask, mut slot) = (memory::zeroed(tiling.words), slots.start);
    while slot < slots.end {
        let end = (slot..slots.end).find(|&slot| !wanted(slot)).unwrap_or(slots.end);
        bits::fill(&mut mask, slot * wheel.stride..end * wheel.stride);
        slot = end + 1;
    }
    bits::repeat(&mut mask, wheel.span(), tiling.codes);
    mask
}
