//! The step that Dijkstra's algorithm and A* share: to *relax* a code is to lower the labels of
//! its neighbours where the way through it is cheaper.

use std::ops::Range;

use super::labels::{BLOCKED, Label, Labels};
use super::weights::Weights;
use crate::lock::wheel::Wheel;
use crate::safe::Heading;
use crate::{Lock, Safe};

pub(super) struct Relaxer {
    weights: Weights,
    /// The directions to go in, one bit each, and what each direction weighs at this heading.
    directions: u128,
    of_directions: Vec<u64>,
    /// Each wheel, with the slots from which no move passes one of its ends.
    middles: Vec<(Wheel, Range<u32>)>,
    /// What the directions do where every wheel is in its middle. Empty if that is nowhere.
    hops: Vec<Hop>,
}

struct Hop {
    /// What it adds to a code, modulo 2^32.
    add: u32,
    direction: u32,
    weight: u64,
}

impl Relaxer {
    pub(super) fn new(lock: &Lock, weights: Weights, heading: Heading) -> Self {
        let (all, is_forward) = (&lock.directions().all, heading == Heading::Forward);
        let directions =
            if is_forward { lock.directions().forward } else { lock.directions().backward };
        let as_made =
            |direction: usize| if is_forward { direction } else { all[direction].reverse };
        let of_directions: Vec<_> =
            (0..all.len()).map(|direction| weights.of_directions[as_made(direction)]).collect();

        let mut middles: Vec<_> = lock.wheels().iter().map(|&one| (one, 0..one.slots)).collect();
        let mut hops = Vec::new();
        for direction in (0..all.len()).filter(|direction| directions >> direction & 1 != 0) {
            let mut add = 0u32;
            for term in &all[direction].terms {
                let (wheel, middle) = &mut middles[term.wheel];
                let step = shorter_way(wheel, term.step);
                middle.start = middle.start.max(step.min(0).unsigned_abs());
                middle.end = middle.end.min(wheel.slots - step.max(0).unsigned_abs());
                add = add.wrapping_add(wheel.stride.wrapping_mul(step.cast_unsigned()));
            }
            hops.push(Hop { add, direction: direction as u32, weight: of_directions[direction] });
        }
        if middles.iter().any(|(_, middle)| middle.is_empty()) {
            hops.clear();
        }
        Self { weights, directions, of_directions, middles, hops }
    }

    #[inline(always)]
    pub(super) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Relaxes `code`, whose label is `here`. Shows `lowered` each neighbour that gains, with its
    /// old and its new label.
    ///
    /// Blockages are looked up only for a turn that would gain, and a blocked code only once.
    #[inline(always)]
    pub(super) fn relax<L: Labels + ?Sized>(
        &self,
        safe: &Safe,
        labels: &mut L,
        (code, here): (u32, Label),
        mut lowered: impl FnMut(u32, Label, Label),
    ) {
        let blocked_turns = safe.turn_sets();
        let mut gains = Gains::default();
        if self.is_in_middle(code) {
            // Which turns gain is too irregular to predict, so no branch depends on one of them.
            for (word, hops) in gains.0.iter_mut().zip(self.hops.chunks(64)) {
                for hop in hops.iter().rev() {
                    let old = labels.label(code.wrapping_add(hop.add));
                    *word = 2 * *word + u64::from(self.weights.plus(here, hop.weight) < old);
                }
            }
            for (first, mut word) in [(0, gains.0[0]), (64, gains.0[1])] {
                while word != 0 {
                    let hop = &self.hops[first + word.trailing_zeros() as usize];
                    word &= word - 1;
                    let (near, new) =
                        (code.wrapping_add(hop.add), self.weights.plus(here, hop.weight));
                    if safe.blocks(near) {
                        labels.set(near, BLOCKED);
                    } else if !blocked_turns
                        .get(hop.direction as usize)
                        .is_some_and(|set| set.contains(code))
                    {
                        let old = labels.label(near);
                        labels.set(near, new);
                        lowered(near, old, new);
                    }
                }
            }
            return;
        }
        safe.lock().stepper().each(code, self.directions, |direction, near| {
            let (old, new) =
                (labels.label(near), self.weights.plus(here, self.of_directions[direction]));
            if new >= old {
            } else if safe.blocks(near) {
                labels.set(near, BLOCKED);
            } else if !blocked_turns.get(direction).is_some_and(|set| set.contains(code)) {
                labels.set(near, new);
                lowered(near, old, new);
            }
        });
    }

    #[inline(always)]
    fn is_in_middle(&self, mut code: u32) -> bool {
        let mut middles = self.middles.iter();
        !self.hops.is_empty()
            && middles.all(|(wheel, middle)| middle.contains(&wheel.take_slot(&mut code)))
    }
}

#[derive(Default)]
struct Gains([u64; 2]);

/// The same step, but the other way round a circular wheel if that is shorter.
pub(super) fn shorter_way(wheel: &Wheel, step: i32) -> i32 {
    let goes_round = !wheel.is_slider && 2 * step.unsigned_abs() > wheel.slots;
    if goes_round { step - step.signum() * wheel.slots.cast_signed() } else { step }
}
