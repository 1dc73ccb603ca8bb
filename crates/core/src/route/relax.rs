//! The step that Dijkstra's algorithm and A* share: to *relax* a code is to lower the labels of
//! its neighbours where the way through it is cheaper.

use std::ops::Range;

use fearless_simd::i64x4;
use fearless_simd::prelude::*;

use super::labels::{BLOCKED, Label, Labels};
use super::weights::Weights;
use crate::lock::wheel::Wheel;
use crate::safe::Heading;
use crate::{Lock, Safe};

/// The labels that one vector compares.
const WIDTH: usize = 4;

pub(super) struct Relaxer {
    weights: Weights,
    /// The directions to go in, one bit each, and what each direction weighs at this heading.
    directions: u128,
    of_directions: Vec<u64>,
    /// Each wheel, with the slots from which no move passes one of its ends.
    middles: Vec<(Wheel, Range<u32>)>,
    /// The neighbours of a code whose wheels are all in their middles. Empty if there is no such
    /// code, or the weights are not whole numbers.
    rows: Vec<Row>,
    /// How far past a code the last of those reads.
    reach: usize,
}

/// Up to [`WIDTH`] neighbours whose labels lie side by side. A voxel's 26 are in nine rows.
struct Row {
    /// What leads to the first, modulo 2^32.
    add: u32,
    directions: [u8; WIDTH],
    weights: [i64; WIDTH],
    /// All ones for each place that holds a neighbour.
    used: [i64; WIDTH],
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
        let mut neighbours = Vec::new();
        for direction in (0..all.len()).filter(|direction| directions >> direction & 1 != 0) {
            let mut add = 0;
            for term in &all[direction].terms {
                let (wheel, middle) = &mut middles[term.wheel];
                let step = wheel.shorter_way(term.step);
                middle.start = middle.start.max(step.min(0).unsigned_abs());
                middle.end = middle.end.min(wheel.slots - step.max(0).unsigned_abs());
                add += wheel.stride.cast_signed() * step;
            }
            neighbours.push((add, direction));
        }
        if !weights.are_whole() || middles.iter().any(|(_, middle)| middle.is_empty()) {
            neighbours.clear();
        }
        neighbours.sort_unstable();
        let mut rows = Vec::<Row>::new();
        for &(add, direction) in &neighbours {
            let place = |row: &Row| add.cast_unsigned().wrapping_sub(row.add) as usize;
            if rows.last().is_none_or(|row| place(row) >= WIDTH) {
                let (directions, weights, used) = Default::default();
                rows.push(Row { add: add.cast_unsigned(), directions, weights, used });
            }
            let (last, weight) = (rows.len() - 1, of_directions[direction].cast_signed());
            let (at, row) = (place(&rows[last]), &mut rows[last]);
            (row.directions[at], row.weights[at], row.used[at]) = (direction as u8, weight, -1);
        }
        let reach = neighbours.last().map_or(0, |&(add, _)| add.max(0) as usize) + WIDTH;
        Self { weights, directions, of_directions, middles, rows, reach }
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
    pub(super) fn relax<S: Simd, L: Labels + ?Sized>(
        &self,
        (simd, safe): (S, &Safe),
        labels: &mut L,
        (code, here): (u32, Label),
        mut lowered: impl FnMut(u32, Label, Label),
    ) {
        let blocked_turns = safe.turn_sets();
        if code as usize + self.reach <= labels.array().len() && self.is_in_middle(code) {
            for rows in self.rows.chunks(u64::BITS as usize / WIDTH) {
                // Which turns gain is too irregular to predict, so no branch depends on one of them.
                let (mut gains, array) = (0, labels.array());
                for row in rows.iter().rev() {
                    let first = code.wrapping_add(row.add) as usize;
                    let old = i64x4::from_slice(simd, &array[first..first + WIDTH]);
                    let new = i64x4::load_array(simd, row.weights) + here;
                    // Zero is the highest label that a search sets, so an unused place never gains.
                    let new = new & i64x4::load_array(simd, row.used);
                    gains = gains << WIDTH | new.simd_lt(old).to_bitmask();
                }
                while gains != 0 {
                    let bit = gains.trailing_zeros() as usize;
                    gains &= gains - 1;
                    let (row, at) = (&rows[bit / WIDTH], bit % WIDTH);
                    let near = code.wrapping_add(row.add).wrapping_add(at as u32);
                    let turns = blocked_turns.get(usize::from(row.directions[at]));
                    if safe.blocks(near) {
                        labels.set(near, BLOCKED);
                    } else if !turns.is_some_and(|set| set.contains(code)) {
                        let (old, new) = (labels.label(near), here + row.weights[at]);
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
        !self.rows.is_empty()
            && middles.all(|(wheel, middle)| middle.contains(&wheel.take_slot(&mut code)))
    }
}
