//! How one wheel is cut into bricks and stacks.

use crate::lock::wheel::Wheel;
use crate::search::whole::simd::LINE;

/// How one wheel lies across the bricks. In each pair, index 0 is for a turn up and 1 for a turn down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// The lock's wheel, and the same with a slot for each stack along it.
    pub(super) wheel: Wheel,
    pub(super) coarse: Wheel,
    /// A brick has `1 << slots_log` of its slots, `step` bits apart.
    pub(super) slots_log: u32,
    pub(super) step: u32,
    /// A stack has `1 << bricks_log` bricks along it: eight along one wheel, and one along the others.
    pub(super) bricks_log: u32,
    /// The bits of a brick's lowest slot.
    pub(super) low: u64,
    /// Where a [packed](super::Bricking::pack) code has its slot, and a mask as wide as that.
    pub(super) field: (u32, u32),
    pub(super) is_allowed: [bool; 2],
    /// The lock's numbers for the two turns. They mean nothing if neither is allowed.
    pub(super) directions: [usize; 2],
}

impl Axis {
    /// The slots that a stack has along it.
    #[inline(always)]
    pub(super) fn stack_slots(&self) -> u32 {
        1 << (self.slots_log + self.bricks_log)
    }

    /// What a slot adds to the number of a brick, and of a bit.
    #[inline(always)]
    pub(super) fn place(&self, slot: u32) -> (u32, u32) {
        let (stack, layer) = (slot / self.stack_slots(), self.layer(slot >> self.slots_log));
        let bit = (slot & ((1 << self.slots_log) - 1)) * self.step;
        (LINE as u32 * stack * self.coarse.stride + layer, bit)
    }

    /// The bits at which the wheel shows `slot`, in the stacks that hold it.
    pub(super) fn face(&self, slot: u32) -> [u64; LINE] {
        let (brick, bit) = self.place(slot);
        let is_its_layer = |at: usize| self.layer(at as u32) == self.layer(brick);
        std::array::from_fn(|at| if is_its_layer(at) { self.low << bit } else { 0 })
    }

    /// What a slot adds to a position.
    #[inline(always)]
    pub(super) fn offset(&self, slot: u32) -> u32 {
        let (brick, bit) = self.place(slot);
        64 * brick + bit
    }

    /// What a slot adds to a packed code.
    #[inline(always)]
    pub(super) fn pack(&self, slot: u32) -> u64 {
        u64::from(slot) << self.field.0 | u64::from(self.offset(slot))
    }

    #[inline(always)]
    pub(super) fn slot_of(&self, packed: u64) -> usize {
        ((packed >> self.field.0) as u32 & self.field.1) as usize
    }

    /// Which of its stack's eight a brick is, if they are stacked along this wheel, or else zero.
    #[inline(always)]
    pub(super) fn layer(&self, brick: u32) -> u32 {
        brick & ((1 << self.bricks_log) - 1)
    }

    /// How far the bits of a brick's highest slot are above those of its lowest.
    #[inline(always)]
    pub(super) fn height(&self) -> u32 {
        ((1 << self.slots_log) - 1) * self.step
    }
}
