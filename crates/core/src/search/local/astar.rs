//! A* on a grid from both ends, ordered by the turns wasted so far (Hadlock's algorithm).
//!
//! A turn *wastes* nothing if it goes towards the goal, 2 if it goes away (itself, and the turn back),
//! and otherwise 1. So three stacks replace the heap.
//!
//! A search that begins beside an obstacle soon gets round it, while one that meets it last first
//! tries every direct path. So one search runs from each end, and the one that has met fewer open
//! codes goes next. An end in a corridor or a sealed pocket then gets nearly all of the effort.

use rustc_hash::FxHashSet;

use super::{Effort, Found};
use crate::lock::wheel::{self, Slots, each_turn};
use crate::{Code, Safe, Search, bits};

/// Finds the distance, but not the path.
pub(in crate::search) fn astar(
    search: &Search<'_>,
    target: Code,
    effort: &mut Effort,
) -> Option<Found> {
    let Search { safe, tuning, .. } = *search;
    let free = safe.lock().free_turns(safe.start(), target);
    effort
        .allow(tuning.codes_a_turn * u64::from(free) * (2 * safe.lock().wheel_count() as u64 + 2));
    match safe.only_bits().filter(|_| safe.lock().size() <= tuning.marks_in_bits) {
        Some(blocked) => race(safe, target, free, effort, || blocked.to_vec()),
        None => race(safe, target, free, effort, || Sparse(safe, FxHashSet::default())),
    }
}

fn race<M: Marks>(
    safe: &Safe,
    target: Code,
    free: u32,
    effort: &mut Effort,
    marks: impl Fn() -> M,
) -> Option<Found> {
    let (wheels, start) = (safe.lock().wheels(), safe.start().0);
    let mut ends = [(target.0, start), (start, target.0)].map(|(from, to)| {
        let mut stacks = [(); 3].map(|()| Vec::with_capacity(128));
        stacks[0].push(from);
        End { to, goal: wheel::slots_of(wheels, to), marks: marks(), stacks, wasted: 0, met: 0 }
    });
    loop {
        let end = &mut ends[usize::from(ends[1].met < ends[0].met)];
        let Some(here) = end.next() else { return Some(Found::NoWay) };
        if here == end.to {
            return Some(Found::Turns(free + end.wasted));
        }
        let mut met = 0;
        each_turn(wheels, here, &end.goal, |near, waste| {
            if end.marks.may_go(here, near) {
                end.stacks[waste as usize].push(near);
                met += 1;
            }
        });
        end.met += met;
        effort.spend(2 + met)?;
    }
}

struct End<M> {
    to: u32,
    goal: Slots,
    marks: M,
    /// The codes met, by what they waste beyond `wasted`.
    stacks: [Vec<u32>; 3],
    wasted: u32,
    met: usize,
}

impl<M: Marks> End<M> {
    /// Closes a code that wastes least.
    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        loop {
            match self.stacks[0].pop() {
                Some(code) if self.marks.close(code) => return Some(code),
                Some(_) => {}
                None if self.stacks.iter().all(Vec::is_empty) => return None,
                None => {
                    self.stacks.swap(0, 1);
                    self.stacks.swap(1, 2);
                    self.wasted += 1;
                }
            }
        }
    }
}

trait Marks {
    /// `false` if the code or the turn is blocked, and perhaps if the code is closed.
    fn may_go(&self, from: u32, to: u32) -> bool;

    /// Closes a code, and tells whether it was still open.
    fn close(&mut self, code: u32) -> bool;
}

/// The codes that are blocked or closed.
impl Marks for Vec<u64> {
    #[inline(always)]
    fn may_go(&self, _: u32, to: u32) -> bool {
        !bits::get(self, to)
    }

    #[inline(always)]
    fn close(&mut self, code: u32) -> bool {
        let was_open = !bits::get(self, code);
        bits::set(self, code);
        was_open
    }
}

struct Sparse<'a>(&'a Safe, FxHashSet<u32>);

impl Marks for Sparse<'_> {
    #[inline(always)]
    fn may_go(&self, from: u32, to: u32) -> bool {
        !self.0.blocks(to) && !self.0.blocks_turn(from, to)
    }

    #[inline(always)]
    fn close(&mut self, code: u32) -> bool {
        self.1.insert(code)
    }
}
