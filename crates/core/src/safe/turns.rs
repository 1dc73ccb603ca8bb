//! The turns of a safe: those that are blocked, and those that are open.

use std::ops::Range;

use super::code_set::CodeSet;
use crate::{Code, Safe, memory};

/// The codes whose blocked turns are sorted at a time.
const STRETCH: u32 = 1 << 16;

/// Which way a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// To a code's successors.
    Forward,
    /// To its predecessors.
    Backward,
}

impl Heading {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

impl Safe {
    /// Whether any turn is blocked.
    #[inline]
    pub fn has_blocked_turns(&self) -> bool {
        !self.blockages.turns.is_empty()
    }

    /// The number of different blocked turns.
    pub fn blocked_turn_count(&self) -> u64 {
        self.blockages.turns.iter().map(|set| u64::from(set.count())).sum::<u64>() / 2
    }

    /// The blocked turns in order, each with its lower code first.
    pub fn blocked_turns(&self) -> impl Iterator<Item = (Code, Code)> + Clone {
        let end = if self.has_blocked_turns() { self.lock.size() } else { 0 };
        (0..end)
            .step_by(STRETCH as usize)
            .flat_map(|at| self.blocked_turns_within(at..at + STRETCH))
    }

    /// As [`blocked_turns`](Self::blocked_turns), where the lower code's index is in a range.
    pub fn blocked_turns_within(&self, indices: Range<u32>) -> Vec<(Code, Code)> {
        let mut turns = Vec::new();
        for (direction, set) in self.blockages.turns.iter().enumerate() {
            for from in set.within(indices.start..indices.end.min(self.lock.size())) {
                if let Some(to) = self.lock.stepper().step(from, direction).filter(|&to| to > from)
                {
                    memory::push(&mut turns, (Code(from), Code(to)));
                }
            }
        }
        turns.sort_unstable();
        turns
    }

    /// Whether there is a blocked turn between two codes.
    pub fn is_turn_blocked(&self, a: Code, b: Code) -> bool {
        a.max(b).0 < self.lock.size() && self.blocks_turn(a.0, b.0)
    }

    /// As [`is_turn_blocked`](Self::is_turn_blocked), for codes of the lock.
    #[inline(always)]
    pub(crate) fn blocks_turn(&self, a: u32, b: u32) -> bool {
        self.has_blocked_turns() && self.has_turn(a, b)
    }

    fn has_turn(&self, a: u32, b: u32) -> bool {
        let direction = self.lock.direction_between(a, b);
        direction.is_some_and(|direction| self.blocks_direction(a, direction))
    }

    /// For each direction, the codes from which it is blocked. Empty if no turn is.
    pub(crate) fn turn_sets(&self) -> &[CodeSet] {
        &self.blockages.turns
    }

    /// Whether the turn from `code` in a direction is blocked.
    #[inline(always)]
    pub(crate) fn blocks_direction(&self, code: u32, direction: usize) -> bool {
        self.blockages.turns.get(direction).is_some_and(|set| set.contains(code))
    }

    /// Visits each open code that an open turn joins to `code`, with the direction in which that
    /// turn is made. `code` itself may be blocked.
    #[inline(always)]
    pub(crate) fn each_open_turn(
        &self,
        code: u32,
        heading: Heading,
        mut visit: impl FnMut(usize, u32),
    ) {
        let (directions, is_forward) = (self.lock.directions(), heading == Heading::Forward);
        let wanted = if is_forward { directions.forward } else { directions.backward };
        self.lock.stepper().each(code, wanted, |direction, near| {
            if !self.blocks(near) && !self.blocks_direction(code, direction) {
                visit(if is_forward { direction } else { directions.all[direction].reverse }, near);
            }
        });
    }
}
