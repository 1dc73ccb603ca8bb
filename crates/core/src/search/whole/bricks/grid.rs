//! A lock in bricks with a known number of wheels, so that loops over them are unrolled.

use std::array;
use std::hint::select_unpredictable;

use super::adjacency::Adjacency;
use super::axis::Axis;
use super::bricking::Bricking;
use crate::bits;
use crate::search::whole::queue::Successors;
use crate::search::whole::simd::LINE_BITS;
use crate::search::whole::turn_masks::TurnMasks;

#[derive(Clone, Copy)]
pub(super) struct Grid<'a, const N: usize> {
    pub(super) axes: [Axis; N],
    pub(super) adjacency: [&'a Adjacency; N],
}

impl<'a, const N: usize> Grid<'a, N> {
    pub(super) fn new(bricking: &'a Bricking) -> Self {
        let adjacency = array::from_fn(|wheel| &bricking.adjacency()[wheel]);
        Self { axes: array::from_fn(|wheel| bricking.axes[wheel]), adjacency }
    }

    #[inline(always)]
    pub(super) fn turns(&self, masks: Option<&'a TurnMasks>) -> Turns<'a, N> {
        // Cut to the largest slot that a packed code could hold, the tables need no bounds checks.
        let steps = array::from_fn(|at| &self.adjacency[at].steps[..=self.axes[at].slot_of(!0)]);
        Turns { axes: self.axes, steps, masks }
    }
}

/// The turns of single codes, where any of the wheels may turn at once and no turn is blocked.
pub(super) struct DiagonalTurns<'a, const N: usize>(pub(super) Turns<'a, N>);

impl<const N: usize> Successors for DiagonalTurns<'_, N> {
    fn degree(&self) -> usize {
        3usize.pow(N as u32) - 1
    }

    #[inline(always)]
    fn each(&self, packed: u64, mut visit: impl FnMut(u64)) {
        let (mut near, mut count) = ([packed; 3usize.pow(4)], 1);
        for (axis, steps) in self.0.axes.iter().zip(self.0.steps) {
            let [up, down] = steps[axis.slot_of(packed)];
            for at in 0..count {
                near[count + at] = near[at].wrapping_add(up);
                near[2 * count + at] = near[at].wrapping_add(down);
            }
            count *= 3;
        }
        near[1..count].iter().for_each(|&near| visit(near));
    }
}

/// The turns of single codes. One that cannot be made leads back to the same code.
pub(super) struct Turns<'a, const N: usize> {
    axes: [Axis; N],
    steps: [&'a [[u64; 2]]; N],
    masks: Option<&'a TurnMasks>,
}

impl<const N: usize> Successors for Turns<'_, N> {
    fn degree(&self) -> usize {
        2 * N
    }

    #[inline(always)]
    fn each(&self, packed: u64, mut visit: impl FnMut(u64)) {
        let (stack, bit) = (packed as u32 / LINE_BITS, packed as u32 % LINE_BITS);
        let masks = self.masks.map(|masks| masks.on(stack as usize));
        for (axis, steps) in self.axes.iter().zip(self.steps) {
            for (step, direction) in steps[axis.slot_of(packed)].into_iter().zip(axis.directions) {
                let is_blocked = masks.is_some_and(|masks| bits::get(masks.of(direction), bit));
                visit(packed.wrapping_add(select_unpredictable(is_blocked, 0, step)));
            }
        }
    }
}
