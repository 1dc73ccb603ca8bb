//! Directions: what the moves do when they are run forwards or backwards.
//!
//! The lock `10^2` has four: A up, A down, B up and B down. Moves that do the same share a
//! direction, as `A` and `-A` do on a wheel of two, so the directions from a code lead to different
//! codes. The searches and the sets of blocked turns go by a direction's number.

use super::wheel::{self, Wheel};
use super::{Lock, Move, Term};

/// Each move has at most two, so a set of them fits in a `u128`.
pub(crate) const MAX_DIRECTIONS: usize = 128;

#[derive(Debug)]
pub(crate) struct Direction {
    /// The steps of circular wheels are all upwards.
    pub(crate) terms: Vec<Term>,
    /// The direction that undoes this one. It may be this one.
    pub(crate) reverse: usize,
    /// The first move that goes this way, and whether backwards. `None` if the lock is one-way
    /// and only the reverse is allowed.
    pub(crate) made_by: Option<(usize, bool)>,
}

#[derive(Debug)]
pub(crate) struct Directions {
    /// With the reverse of each.
    pub(crate) all: Vec<Direction>,
    /// Those that lead to a code's successors, and to its predecessors, one bit each.
    pub(crate) forward: u128,
    pub(crate) backward: u128,
    keys: Vec<i64>,
}

impl Directions {
    pub(super) fn new(wheels: &[Wheel], moves: &[Move], is_one_way: bool) -> Self {
        let room = 2 * moves.len();
        let (all, keys) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut directions = Self { all, forward: 0, backward: 0, keys };
        for (number, written) in moves.iter().enumerate() {
            let [ahead, back] = [1, -1].map(|sign| directions.add(wheels, written, sign));
            for (one, other, is_backwards) in [(ahead, back, false), (back, ahead, true)] {
                directions.all[one].reverse = other;
                if !(is_backwards && is_one_way) {
                    directions.all[one].made_by.get_or_insert((number, is_backwards));
                    directions.forward |= 1 << one;
                    directions.backward |= 1 << other;
                }
            }
        }
        directions
    }

    fn add(&mut self, wheels: &[Wheel], written: &Move, sign: i32) -> usize {
        let term =
            |&Term { wheel, step }| Term { wheel, step: upwards(&wheels[wheel], sign * step) };
        let terms: Vec<_> = written.terms().iter().map(term).collect();
        let key = terms.iter().map(|term| i64::from(term.step) * worth(wheels, term.wheel)).sum();
        self.find(key).unwrap_or_else(|| {
            self.keys.push(key);
            self.all.push(Direction { terms, reverse: 0, made_by: None });
            self.all.len() - 1
        })
    }

    #[inline]
    fn find(&self, key: i64) -> Option<usize> {
        self.keys.iter().position(|&known| known == key)
    }

    /// The direction from one code to another, whether or not it is allowed.
    #[inline]
    pub(crate) fn between(&self, wheels: &[Wheel], from: u32, to: u32) -> Option<usize> {
        let steps = wheel::pairs(wheels, from, to).enumerate().map(|(at, (wheel, from, to))| {
            i64::from(upwards(wheel, to as i32 - from as i32)) * worth(wheels, at)
        });
        self.find(steps.sum())
    }

    /// The direction that moves the wheels by these steps, whether or not it is allowed.
    pub(crate) fn of_terms(&self, wheels: &[Wheel], terms: &[Term]) -> Option<usize> {
        let key =
            |&Term { wheel, step }| i64::from(upwards(&wheels[wheel], step)) * worth(wheels, wheel);
        self.find(terms.iter().map(key).sum())
    }

    /// The directions in which a turn is allowed, with their numbers.
    pub(crate) fn allowed(&self) -> impl Iterator<Item = (usize, &Direction)> + Clone {
        self.all.iter().enumerate().filter(|(_, direction)| direction.made_by.is_some())
    }
}

impl Lock {
    /// As [`Directions::between`].
    #[inline]
    pub(crate) fn direction_between(&self, from: u32, to: u32) -> Option<usize> {
        self.directions().between(self.wheels(), from, to)
    }

    /// Whether any of several wheels may turn at once, each by one slot either way, and there is no
    /// other move.
    pub(crate) fn is_diagonal(&self) -> bool {
        let (wheels, directions) = (self.wheels(), self.directions());
        // Each wheel may also stay, and a circular one of two slots has only one turn.
        let choices = wheels.iter().map(|wheel| if wheel.kind() == (2, false) { 2 } else { 3u64 });
        let is_by_one = |term: &Term| [1, upwards(&wheels[term.wheel], -1)].contains(&term.step);
        wheels.len() > 1
            && u64::from(directions.forward.count_ones()) + 1 == choices.product::<u64>()
            && directions.all.iter().all(|direction| direction.terms.iter().all(is_by_one))
    }

    /// The direction that moves one wheel alone by `step`, if that is allowed.
    pub(crate) fn direction_of(&self, wheel: usize, step: i32) -> Option<usize> {
        let term = Term { wheel, step: upwards(&self.wheels()[wheel], step) };
        self.directions()
            .allowed()
            .find(|(_, direction)| direction.terms == [term])
            .map(|found| found.0)
    }
}

/// The same step, made upwards if the wheel is circular.
#[inline]
pub(super) fn upwards(wheel: &Wheel, step: i32) -> i32 {
    if step < 0 && !wheel.is_slider { step + wheel.slots as i32 } else { step }
}

/// A step has fewer than twice as many values as its wheel has slots, so with these worths no two
/// directions have the same sum.
#[inline]
fn worth(wheels: &[Wheel], wheel: usize) -> i64 {
    i64::from(wheels[wheel].stride) << (wheels.len() - 1 - wheel)
}
