//! Which wheels some part spans: a slider from end to end, or a circular wheel by wrapping round.
//!
//! A circular wheel has a *seam* between its last slot and its first. With the seam cut it is a
//! slider, and no part of that lock wraps. Those parts are then joined across the seam in a
//! union-find that keeps each one's *winding*: how many times round the wheel it lies from its root.
//! A turn that joins a set to itself at another winding closes a walk that wraps (Newman and Ziff,
//! 2001). Each wheel is cut by itself, so that a winding is one number however many wheels there are.

use std::ops::Range;

use super::{Forest, root};
use crate::lock::wheel::Wheel;
use crate::safe::code_set::no_bits;
use crate::tuning::WORK_A_REPORT;
use crate::{Error, Lock, Search, bits, memory};

impl Forest {
    /// Whether one part has codes at both ends of a slider.
    pub(in crate::analysis) fn spans_slider(&mut self, lock: &Lock, number: usize) -> bool {
        let (wheel, mut at_first) = (&lock.wheels()[number], no_bits(self.runs.count()));
        let mut part = |code| Some(root(&mut self.parents, self.runs.of_code(code)?));
        let first = codes_at(lock, wheel, 0..1).filter_map(&mut part);
        first.for_each(|part| bits::set(&mut at_first, part));
        let mut last = codes_at(lock, wheel, wheel.slots - 1..wheel.slots).filter_map(part);
        last.any(|part| bits::get(&at_first, part))
    }
}

/// Whether one part has a closed walk whose steps on a circular wheel do not add up to zero.
pub(in crate::analysis) fn wraps_round(search: &Search<'_>, number: usize) -> Result<bool, Error> {
    let (safe, lock) = (search.safe, search.lock());
    let wheel = &lock.wheels()[number];
    let mut cut = lock.rules().clone();
    (cut.kinds[number].1, cut.is_one_way) = (true, false);
    let cut = Lock::of(cut);
    let Forest { runs, parents } = search.during(0.0..0.9, |search| Forest::on(search, &cut))?;
    let mut sets = Windings { windings: memory::zeroed(parents.len()), parents };

    // Moves, not directions: `A` and `-3A` lead to the same code of `4`, but wind differently.
    for (index, made) in lock.moves().iter().enumerate() {
        let Some(term) = made.terms().iter().find(|term| term.wheel == number) else { continue };
        let direction = lock.directions().of_terms(lock.wheels(), made.terms());
        let direction = direction.expect("every move has a direction");
        let size = term.step.unsigned_abs();
        let crossing = if term.step > 0 { wheel.slots - size..wheel.slots } else { 0..size };
        for (count, from) in codes_at(lock, wheel, crossing).enumerate() {
            if count % WORK_A_REPORT == 0 {
                search.report(0.9 + 0.1 * index as f64 / lock.moves().len() as f64)?;
            }
            if let Some(here) = runs.of_code(from)
                && let Some(to) = lock.stepper().step(from, direction)
                && let Some(there) = runs.of_code(to)
                && !safe.blocks_direction(from, direction)
                && !sets.join(here, there, term.step.signum())
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The codes at which a wheel shows one of `slots`.
fn codes_at(lock: &Lock, wheel: &Wheel, slots: Range<u32>) -> impl Iterator<Item = u32> + use<> {
    let (first, end) = (slots.start * wheel.stride, slots.end * wheel.stride);
    (0..lock.size()).step_by(wheel.span() as usize).flat_map(move |at| at + first..at + end)
}

/// Sets of runs, where each run knows its winding from its parent.
struct Windings {
    parents: Vec<u32>,
    windings: Vec<i32>,
}

impl Windings {
    /// Notes that `to` lies `winding` times round from `from`. `false` if that contradicts what is known.
    fn join(&mut self, from: u32, to: u32, winding: i32) -> bool {
        let ((first, before), (second, after)) = (self.root(from), self.root(to));
        let between_roots = before + winding - after;
        if first == second {
            return between_roots == 0;
        }
        let later = first.max(second) as usize;
        self.parents[later] = first.min(second);
        self.windings[later] = if second > first { between_roots } else { -between_roots };
        true
    }

    /// A run's root, and its winding from there. The path is halved on the way.
    fn root(&mut self, run: u32) -> (u32, i32) {
        let (mut at, mut winding) = (run as usize, 0);
        while self.parents[at] as usize != at {
            let parent = self.parents[at] as usize;
            self.windings[at] += self.windings[parent];
            self.parents[at] = self.parents[parent];
            winding += self.windings[at];
            at = self.parents[at] as usize;
        }
        (at as u32, winding)
    }
}
