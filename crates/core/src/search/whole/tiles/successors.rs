//! The turns of single codes in tiles.

use super::tiling::Tiling;
use crate::bits;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::{Wheel, each_neighbour};
use crate::search::whole::layout::BitLayout;
use crate::search::whole::queue::Successors;
use crate::search::whole::turn_masks::TurnMasks;

/// The wheels of a grid on which no turn is blocked.
impl Successors for Vec<Wheel> {
    fn degree(&self) -> usize {
        2 * self.len()
    }

    #[inline(always)]
    fn each(&self, position: u64, mut visit: impl FnMut(u64)) {
        each_neighbour(self, position as u32, |near| visit(near.into()));
    }
}

pub(super) struct AnyRules<'a> {
    pub(super) tiling: &'a Tiling,
    pub(super) stepper: &'a Stepper,
    pub(super) forward: u128,
    pub(super) masks: Option<&'a TurnMasks>,
}

impl Successors for AnyRules<'_> {
    fn degree(&self) -> usize {
        self.forward.count_ones() as usize
    }

    #[inline(always)]
    fn each(&self, position: u64, mut visit: impl FnMut(u64)) {
        let Self { tiling, stepper, forward, masks } = *self;
        let Some(masks) = masks else {
            return stepper.each(
                position as u32,
                forward,
                #[inline(always)]
                |_, near| visit(near.into()),
            );
        };
        let (tile, bit) = tiling.split(position as u32);
        let masks = masks.on(tile);
        stepper.each(position as u32, forward, |direction, near| {
            visit(if bits::get(masks.of(direction), bit) { position } else { near.into() });
        });
    }
}
