//! The vector kernel for any moves.
//!
//! Within a tile, a turn adds a constant to each position, so it is a shift of the tile's bits. The
//! constant differs where a wheel wraps round. So a direction is several shifts, each with a mask
//! of the codes that it may reach.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::tiling::Tiling;
use crate::lock::wheel::Wheel;
use crate::search::whole::layout::MARGIN;
use crate::search::whole::simd::{LINE, LINE_BITS, Line, load};
use crate::{Lock, Term, bits, memory};

/// For each direction that leads to a predecessor, the pieces that bring that predecessor here.
#[derive(Debug)]
pub(super) struct Shifts(Vec<Vec<Piece>>);

#[derive(Debug)]
struct Piece {
    /// The first line that it reaches, and the bits that it may reach from there on.
    line: usize,
    masks: Vec<[u64; LINE]>,
    source: Source,
}

/// Where the source of a line's first bit lies in a tile's window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub(super) word: u32,
    pub(super) bit: u32,
}

impl Source {
    /// A line that a shift reaches has its source in the tile, give or take a line.
    pub(super) fn of(line: usize, by: i32) -> Self {
        let source = (line as u32 * LINE_BITS + 64 * MARGIN as u32).wrapping_add_signed(-by);
        Self { word: source / 64, bit: source % 64 }
    }
}

impl Shifts {
    pub(super) fn new(lock: &Lock, tiling: &Tiling) -> Self {
        let directions = lock.directions();
        let mut all: Vec<Vec<_>> = directions.all.iter().map(|_| Vec::new()).collect();
        for (_, direction) in directions.allowed() {
            for (by, mask) in masked_shifts(tiling, &direction.terms, |_, _, _| true) {
                let lines = mask.as_chunks::<LINE>().0;
                let is_used = |line: &[u64; LINE]| *line != [0; LINE];
                if let Some((line, last)) =
                    lines.iter().position(is_used).zip(lines.iter().rposition(is_used))
                {
                    let (masks, source) =
                        (memory::copied(&lines[line..=last]), Source::of(line, by));
                    all[direction.reverse].push(Piece { line, masks, source });
                }
            }
        }
        Self(all)
    }

    /// Adds to the tile `into` the codes whose predecessor in `direction` is in `window`'s tile,
    /// but for those in `blocked`.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        direction: usize,
        window: &[u64],
        blocked: Option<&[u64]>,
        into: &mut [u64],
    ) {
        let into = into.as_chunks_mut::<LINE>().0;
        for &Piece { line, ref masks, source } in &self.0[direction] {
            let words = &window[source.word as usize..][..masks.len() * LINE + 1];
            let sources = words.as_chunks::<LINE>().0.iter().zip(words[1..].as_chunks::<LINE>().0);
            let lines = into[line..][..masks.len()].iter_mut().zip(masks).zip(sources);
            for (at, ((into, &mask), (&low, &high))) in lines.enumerate() {
                let [mut mask, mut moved] =
                    [Line::load_array(simd, mask), Line::load_array(simd, low)];
                if source.bit != 0 {
                    moved = moved >> source.bit | Line::load_array(simd, high) << (64 - source.bit);
                }
                if let Some(blocked) = blocked {
                    mask &= !load(simd, blocked, (line + at) * LINE);
                }
                *into = (Line::load_array(simd, *into) | moved & mask).to_array();
            }
        }
    }
}

/// The shifts that a direction makes within a tile, each with the bits that it reaches. Only steps
/// for which `wanted(wheel, from slot, to slot)` holds are taken.
pub(super) fn masked_shifts(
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
    shifts.unwrap_or_else(|| vec![(0, memory::filled(u64::MAX, tiling.words))])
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
