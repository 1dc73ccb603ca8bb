//! Arithmetic on a code's index, and the turns of a [grid](super::Class::Grid).
//!
//! An index is a number whose digits are the wheels' slots, each wheel with a base of its own. A
//! wheel's *stride* is what one of its slots adds: 100, 10 and 1 on `10^3`. The searches also lay
//! codes out with other strides, to leave padding between rows, so here the sum is called a *place*.
//!
//! In this module a turn past a slider's end leads back to the same place. A search has already
//! seen that place, so it needs no branch for sliders.

/// Wheels have at least two slots and a lock at most 2^30 codes.
pub(crate) const MAX_WHEELS: usize = 30;

/// One slot for each wheel of a row.
pub(crate) type Slots = [u16; MAX_WHEELS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wheel {
    pub(crate) slots: u32,
    pub(crate) stride: u32,
    /// The turns that go once round. For a slider, so many that going round is never shorter.
    pub(crate) round: u32,
    /// The places that a turn past the end goes back.
    wrap: u32,
    /// Just under `2^64 / stride`. The top half of `(n + 1) * reciprocal` is `n / stride` for any `u32`.
    reciprocal: u64,
    pub(crate) is_slider: bool,
}

impl Wheel {
    pub(crate) fn new(slots: u32, is_slider: bool, stride: u32) -> Self {
        // On a grid, two slots are next to each other whether or not they wrap.
        let (round, wrap) = match slots {
            3.. if is_slider => (2 * slots - 1, 0),
            _ => (slots, slots.saturating_sub(1) * stride),
        };
        Self { slots, stride, round, wrap, reciprocal: u64::MAX / u64::from(stride), is_slider }
    }

    /// A wheel that only serves to divide by `stride`.
    pub(crate) fn divider(stride: u32) -> Self {
        Self::new(0, false, stride)
    }

    /// A row of `(slots, is_slider)`, whose last wheel has the stride `unit`.
    pub(crate) fn row(kinds: impl DoubleEndedIterator<Item = (u32, bool)>, unit: u32) -> Vec<Self> {
        let mut stride = unit;
        let wheels = kinds.rev().map(|(slots, is_slider)| {
            let wheel = Self::new(slots, is_slider, stride);
            stride *= slots;
            wheel
        });
        let mut row: Vec<_> = wheels.collect();
        row.reverse();
        row
    }

    /// Its slots, and whether it is a slider.
    pub(crate) fn kind(&self) -> (u32, bool) {
        (self.slots, self.is_slider)
    }

    /// The places that this wheel and those after it span.
    pub(crate) fn span(&self) -> u32 {
        self.slots * self.stride
    }

    /// How many slots are nearest to `origin` by turning down, and how many by turning up.
    pub(crate) fn slots_each_way(&self, origin: u32) -> [u32; 2] {
        let down = if self.round == self.slots { (self.slots - 1) / 2 } else { origin };
        [down, self.slots - 1 - down]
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
        let up = if slot + 1 == self.slots { self.round - self.slots } else { slot + 1 };
        let down = if slot == 0 { 2 * self.slots - self.round } else { slot } - 1;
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

    /// The same step, but the other way round a circular wheel if that is shorter.
    pub(crate) fn shorter_way(&self, step: i32) -> i32 {
        let goes_round = !self.is_slider && 2 * step.unsigned_abs() > self.slots;
        if goes_round { step - step.signum() * self.slots.cast_signed() } else { step }
    }

    /// The fewest turns between two slots.
    #[inline(always)]
    pub(crate) fn gap(&self, a: u32, b: u32) -> u32 {
        let across = a.abs_diff(b);
        across.min(self.round - across)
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

/// A turn that lowers the free distance to the goal wastes nothing.
pub(crate) const NEARER: u32 = 0;
/// A turn that raises it wastes itself and the turn that undoes it.
pub(crate) const FARTHER: u32 = 2;

/// Visits each place one turn away with the turns that going there wastes on the way to `goal`:
/// [`NEARER`], [`FARTHER`], or 1 across the far side of an odd wheel or at a slider's end.
#[inline(always)]
pub(crate) fn each_turn(
    wheels: &[Wheel],
    place: u32,
    goal: &[u16],
    mut visit: impl FnMut(u32, u32),
) {
    let mut rest = place;
    for (wheel, &goal) in wheels.iter().zip(goal) {
        let (slot, goal) = (wheel.take_slot(&mut rest), u32::from(goal));
        let gap = wheel.gap(slot, goal);
        let [up, down] = wheel.beside(slot);
        visit(wheel.moved(place, slot, up), wheel.gap(up, goal) + 1 - gap);
        if wheel.slots > 2 {
            visit(wheel.moved(place, slot, down), wheel.gap(down, goal) + 1 - gap);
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
                let slot = Wheel::divider(stride).take_slot(&mut rest);
                assert_eq!((slot, rest), (place / stride, place % stride));
            }
        }
    }
}
