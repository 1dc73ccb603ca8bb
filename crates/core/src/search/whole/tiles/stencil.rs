//! The vector kernel for grids: one turn of any inner wheel, applied to a whole tile at once.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::shifts::{Source, masked_shifts};
use super::tiling::Tiling;
use crate::search::whole::simd::{LINE, Line, load};
use crate::search::whole::turn_masks::ChunkMasks;
use crate::{Lock, memory};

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
    source: Source,
    /// The direction that leads back to the source.
    back: usize,
}

impl Stencil {
    /// Takes the turns for which `wanted(wheel, from slot, to slot)` holds.
    pub(crate) fn new(
        lock: &Lock,
        tiling: &Tiling,
        wanted: impl Fn(usize, u32, u32) -> bool,
    ) -> Self {
        let mut all = Vec::new();
        for direction in &lock.directions().all {
            if direction.terms[0].wheel >= tiling.outer.len() {
                all.push((direction.reverse, masked_shifts(tiling, &direction.terms, &wanted)));
            }
        }
        let count = tiling.words / LINE;
        let (mut shifts, mut lines) = (memory::with_capacity(2 * all.len() * count), Vec::new());
        for line in 0..count {
            let first = shifts.len();
            for &(back, ref pieces) in &all {
                for (by, masks) in pieces {
                    let mask = masks.as_chunks().0[line];
                    if mask != [0; LINE] {
                        shifts.push(Shift { mask, source: Source::of(line, *by), back });
                    }
                }
            }
            lines.push(first..shifts.len());
        }
        Self { shifts, lines }
    }

    /// One line of the set that is one open turn from the tile in `window`.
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
            let Source { word, bit } = shift.source;
            let source = &window[word as usize..][..LINE + 1];
            let mut moved = load(simd, source, 0);
            if bit != 0 {
                moved = moved >> bit | load(simd, source, 1) << (64 - bit);
            }
            if let Some(masks) = masks {
                moved &= !load(simd, masks.of(shift.back), line * LINE);
            }
            reached |= moved & load(simd, &shift.mask, 0);
        }
        reached
    }
}
