//! Answers, and the usual path: going back, each step is to the lowest code on a best way.

use std::ops::Range;

use super::labels::{Label, is_reached};
use super::weights::Weights;
use crate::safe::Heading;
use crate::tuning::CODES_A_SINGLE_TARGET;
use crate::{Code, Distance, Distances, Error, Safe, Selection, memory};

/// The nearest target of a question, without the way there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The lowest of the targets that are nearest.
    pub target: Code,
    /// The least cost of reaching it. Without costs, that is the fewest turns.
    pub cost: f64,
}

/// A best way from any of the starts to any of the targets.
///
/// Of several it is always the same one. It ends at the lowest of the nearest targets. Going back
/// from there, each step is to the lowest code that is on a best way, until that is a start.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    cost: f64,
    /// Never empty.
    path: Vec<Code>,
}

/// What a search finds. The path is empty unless it was asked for.
pub(super) struct Answer {
    pub(super) nearest: Nearest,
    pub(super) path: Vec<Code>,
}

impl Answer {
    pub(super) fn in_turns(target: Code, turns: u32, path: Vec<Code>) -> Self {
        Self { nearest: Nearest { target, cost: turns.into() }, path }
    }

    pub(super) fn into_route(self) -> Route {
        Route { cost: self.nearest.cost, path: self.path }
    }
}

impl Route {
    /// The turns that it takes. With costs, a dearer way may take fewer.
    pub fn turns(&self) -> u32 {
        self.path.len() as u32 - 1
    }

    /// What it costs. Without costs, that is its turns.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The start that it leaves from.
    pub fn start(&self) -> Code {
        self.path[0]
    }

    /// The target that it reaches.
    pub fn target(&self) -> Code {
        self.path[self.path.len() - 1]
    }

    /// Its codes, from the start to the target.
    pub fn path(&self) -> &[Code] {
        &self.path
    }

    /// As [`path`](Self::path).
    pub fn into_path(self) -> Vec<Code> {
        self.path
    }
}

/// The code before `code` on the usual cheapest way, where all labels below its own are final.
pub(super) fn previous(safe: &Safe, weights: &Weights, labels: &[Label], code: u32) -> Option<u32> {
    let (here, mut lowest) = (labels[code as usize], None);
    if is_reached(here) {
        safe.each_open_turn(code, Heading::Backward, |direction, near| {
            let there = labels[near as usize];
            if is_reached(there) && weights.plus(there, weights.of_directions[direction]) == here {
                lowest = Some(near.min(lowest.unwrap_or(near)));
            }
        });
    }
    lowest
}

/// The answer for a target that the labels reach.
pub(super) fn cheapest(
    safe: &Safe,
    weights: &Weights,
    labels: &[Label],
    target: Code,
    with_path: bool,
) -> Answer {
    let (mut path, mut next) = (Vec::new(), with_path.then_some(target.0));
    while let Some(code) = next {
        memory::push(&mut path, Code(code));
        next = previous(safe, weights, labels, code);
    }
    path.reverse();
    Answer { nearest: Nearest { target, cost: weights.cost(labels[target.0 as usize]) }, path }
}

impl Distances {
    /// The lowest of the targets with the fewest turns, and those turns.
    ///
    /// # Errors
    ///
    /// If the targets are not of this lock.
    pub fn nearest(&self, targets: &Selection) -> Result<Option<(Code, u32)>, Error> {
        targets.check(self.safe().lock())?;
        // Reading a range has a fixed cost, and fills in the safe's patterns.
        if targets.at_most() <= u64::from(self.safe().lock().size() / CODES_A_SINGLE_TARGET) + 1 {
            return targets.nearest(|code| self.turns(code));
        }
        targets.nearest_by_ranges(|indices| Ok(self.within(indices)))
    }

    /// The code before `code` on its [path](Self::path), which is the next hop towards the start.
    /// `None` at a start, and where there is no way.
    ///
    /// # Errors
    ///
    /// If `code` is outside the lock.
    pub fn previous(&self, code: Code) -> Result<Option<Code>, Error> {
        Ok(self.previous_by(code, self.get(code)?, |_| None))
    }

    /// As [`previous`](Self::previous), for a range of indices as far as the lock goes.
    pub fn previous_within(&self, indices: Range<u32>) -> Vec<Option<Code>> {
        let (first, distances) = (indices.start, self.within(indices.clone()));
        let known = |code: Code| distances.get(code.0.wrapping_sub(first) as usize).copied();
        let mut previous = memory::with_capacity(distances.len());
        let codes = indices.map(Code).zip(&distances);
        previous.extend(codes.map(|(code, &distance)| self.previous_by(code, distance, known)));
        previous
    }

    /// `known` gives those distances that the caller has at hand.
    fn previous_by(
        &self,
        code: Code,
        distance: Distance,
        known: impl Fn(Code) -> Option<Distance>,
    ) -> Option<Code> {
        let (nearer, mut lowest) = (Distance::new(distance.turns()?.checked_sub(1)?), None);
        self.safe().each_open_turn(code.0, Heading::Backward, |_, near| {
            if lowest.is_none_or(|lowest| Code(near) < lowest)
                && known(Code(near)).or_else(|| self.get(Code(near)).ok()) == Some(nearer)
            {
                lowest = Some(Code(near));
            }
        });
        lowest
    }
}
