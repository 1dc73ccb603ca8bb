//! Mixed-radix arithmetic on a row of wheels.
//!
//! A *place* is a sum of `slot * stride` over the row. With a lock's own strides it is a code's
//! index; with other strides the same functions serve tiles and padded bit positions.

/// Wheels have at least two slots and a lock at most 2^30 codes.
pub(crate) const MAX_WHEELS: usize = 30;

/// One slot for each wheel of a row.
pub(crate) type Slots = [u16; MAX_WHEELS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wheel {
    pub(crate) slots: u32,
    pub(crate) stride: u32,
    /// The places between the first slot and the last.
    wrap: u32,
    /// Just under `2^64 / stride`. The top half of `(n + 1) * reciprocal` is `n / stride` for any `u32`.
    reciprocal: u64,
}

impl Wheel {
    pub(crate) fn new(slots: u32, stride: u32) -> Self {
        let wrap = slots.saturating_sub(1) * stride;
        Self { slots, stride, wrap, reciprocal: u64::MAX / u64::from(stride) }
    }

    /// A row with these slot counts, whose last wheel has the stride `unit`.
    pub(crate) fn row(slots: impl DoubleEndedIterator<Item = u32>, unit: u32) -> Vec<Self> {
        let mut stride = unit;
        let mut row = Vec::new();
        for slots in slots.rev() {
            row.push(Self::new(slots, stride));
            stride *= slots;
        }
        row.reverse();
        row
    }

    /// Takes this wheel's slot off the front of `rest`.
    #[inline(always)]
    pub(crate) fn take_slot(&self, rest: &mut u32) -> u32 {
        let slot = ((u128::from(u64::from(*rest) + 1) * u128::from(self.reciprocal)) >> 64) as u32;
        *rest -= slot * self.stride;
        slot
    }

    /// The slots one turn up and one turn down. They are the same on a wheel of two.
    #[inline(always)]
    pub(crate) fn beside(&self, slot: u32) -> [u32; 2] {
        let up = if slot + 1 == self.slots { 0 } else { slot + 1 };
        let down = if slot == 0 { self.slots } else { slot } - 1;
        [up, down]
    }

    /// What one turn up and one turn down add to a place, modulo 2^32.
    #[inline(always)]
    fn moves(&self, slot: u32) -> [u32; 2] {
        let up = if slot + 1 == self.slots { self.wrap.wrapping_neg() } else { self.stride };
        let down = if slot == 0 { self.wrap } else { self.stride.wrapping_neg() };
        [up, down]
    }

    /// `place` with this wheel moved between two slots.
    #[inline(always)]
    pub(crate) fn moved(&self, place: u32, from: u32, to: u32) -> u32 {
        place - from * self.stride + to * self.stride
    }

    /// The fewest turns between two slots.
    #[inline(always)]
    pub(crate) fn gap(&self, a: u32, b: u32) -> u32 {
        let across = a.abs_diff(b);
        across.min(self.slots - across)
    }
}

#[inline]
pub(crate) fn slots_of(wheels: &[Wheel], mut place: u32) -> Slots {
    let mut slots = [0; MAX_WHEELS];
    for (wheel, slot) in wheels.iter().zip(&mut slots) {
        *slot = wheel.take_slot(&mut place) as u16;
    }
    slots
}

/// Each wheel, with its slots at two places.
#[inline(always)]
pub(crate) fn pairs(
    wheels: &[Wheel],
    mut a: u32,
    mut b: u32,
) -> impl Iterator<Item = (&Wheel, u32, u32)> {
    wheels.iter().map(move |wheel| (wheel, wheel.take_slot(&mut a), wheel.take_slot(&mut b)))
}

/// The free distance from `place` to `home`.
#[inline]
pub(crate) fn free_turns(wheels: &[Wheel], mut place: u32, home: &[u16]) -> u32 {
    let gaps = wheels.iter().zip(home);
    gaps.map(|(wheel, &home)| wheel.gap(wheel.take_slot(&mut place), home.into())).sum()
}

/// Visits each place one turn away, once.
#[inline(always)]
pub(crate) fn each_neighbour(wheels: &[Wheel], place: u32, mut visit: impl FnMut(u32)) {
    let mut rest = place;
    for wheel in wheels {
        let slot = wheel.take_slot(&mut rest);
        if wheel.slots == 2 {
            // Half of these turns wrap round, so a branch on that would often be mispredicted.
            visit(wheel.moved(place, slot, slot ^ 1));
        } else {
            let [up, down] = wheel.moves(slot);
            visit(place.wrapping_add(up));
            visit(place.wrapping_add(down));
        }
    }
}

/// A turn that lowers the free distance to home wastes nothing.
pub(crate) const NEARER: u32 = 0;
/// A turn that raises it wastes itself and the turn that undoes it.
pub(crate) const FARTHER: u32 = 2;

/// Visits each place one turn away with the turns that going there wastes on the way to `home`:
/// [`NEARER`], [`FARTHER`], or 1 across the far side of an odd wheel.
#[inline(always)]
pub(crate) fn each_turn(
    wheels: &[Wheel],
    place: u32,
    home: &[u16],
    mut visit: impl FnMut(u32, u32),
) {
    let mut rest = place;
    for (wheel, &home) in wheels.iter().zip(home) {
        let (slot, home) = (wheel.take_slot(&mut rest), u32::from(home));
        let gap = wheel.gap(slot, home);
        let [up, down] = wheel.beside(slot);
        visit(wheel.moved(place, slot, up), wheel.gap(up, home) + 1 - gap);
        if wheel.slots > 2 {
            visit(wheel.moved(place, slot, down), wheel.gap(down, home) + 1 - gap);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_is_exact_at_the_extremes() {
        for stride in [1, 2, 3, 7, 1000, 1024, 999_999_937, (1 << 31) - 1, 1 << 31] {
            let last = u32::MAX / stride * stride;
            for place in [0, stride - 1, stride, last - 1, last, u32::MAX] {
                let mut rest = place;
                let slot = Wheel::new(2, stride).take_slot(&mut rest);
                assert_eq!((slot, rest), (place / stride, place % stride));
            }
        }
    }
}
