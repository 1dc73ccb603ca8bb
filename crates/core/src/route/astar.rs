//! A* from a few starts to the nearest of a few targets. It gives up when its effort is spent.
//!
//! Codes are taken in the order of their *estimate*: the weight so far plus a lower bound on what
//! is left. Of equal estimates the newest goes first, so on open ground the search goes straight to
//! the target and leaves the other cheapest ways alone.

use fearless_simd::{Simd, dispatch};
use rustc_hash::FxHashMap;

use super::bound::{Bound, Ends};
use super::jumps::{Jumps, Step};
use super::labels::{Label, Labels, Reusable, START, UNSEEN, is_reached, total};
use super::landmarks::Chosen;
use super::path::Answer;
use super::queue::Queue;
use super::relax::Relaxer;
use super::weights::BEYOND;
use crate::safe::Heading;
use crate::tuning::{ENDS_A_VISIT, VISITS_A_JUMP, VISITS_A_REPORT};
use crate::{Code, Costs, Error, Nearest, Search, Selection, memory};

/// The label of a code that has turned out to be on no cheapest way.
const RULED_OUT: Label = UNSEEN + 1;

/// What one search leaves for the next search of the same safe.
pub(super) struct Scratch {
    /// Without this, each search has a hash table.
    labels: Option<Reusable>,
    queue: Queue<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    estimate: u64,
    code: u32,
    /// A hash of the code's label, which tells whether that has fallen since. If it fails to, the
    /// code is only relaxed once more.
    check: u16,
    /// The last move of the jump that reached the code.
    came: Step,
}

pub(super) struct AStar<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) costs: &'a Costs,
    pub(super) starts: &'a Selection,
    pub(super) targets: &'a Selection,
    pub(super) landmarks: Chosen<'a>,
    /// Only for one target, and no path.
    pub(super) jumps: Option<&'a Jumps>,
    pub(super) with_path: bool,
    /// The visits that it may make. To visit a code is to work out its bound.
    pub(super) effort: u64,
}

/// Why there is no answer.
enum Stop {
    GaveUp,
    Failed(Error),
}

struct Run<'a, L> {
    asked: &'a AStar<'a>,
    relaxer: &'a Relaxer,
    bound: &'a Bound,
    ends: Ends,
    labels: &'a mut L,
    spent: &'a mut u64,
    /// The effort at which to report progress or give up.
    next_pause: u64,
}

impl Scratch {
    pub(super) fn new(array_of: Option<u32>) -> Self {
        Self { labels: array_of.map(Reusable::new), queue: Queue::new() }
    }

    pub(super) fn footprint(&self) -> usize {
        self.labels.as_ref().map_or(0, Reusable::footprint) + self.queue.footprint()
    }
}

impl AStar<'_> {
    /// The answer, or `None` if it gives up. Sets `spent` to the visits that it made.
    pub(super) fn run(
        &self,
        Scratch { labels, queue }: &mut Scratch,
        spent: &mut u64,
    ) -> Result<Option<Option<Answer>>, Error> {
        queue.clear();
        let outcome = match labels {
            Some(labels) => {
                labels.clear();
                self.run_with(labels, queue, spent)
            }
            None => self.run_with(&mut FxHashMap::default(), queue, spent),
        };
        match outcome {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::GaveUp) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn run_with(
        &self,
        labels: &mut impl Labels,
        queue: &mut Queue<Entry>,
        spent: &mut u64,
    ) -> Result<Option<Answer>, Stop> {
        let (relaxer, bound, ends) =
            (self.costs.relaxer(), self.costs.bound(), self.ends(self.targets)?);
        let mut run = Run { asked: self, relaxer, bound, ends, labels, spent, next_pause: 0 };
        let Some(target) = dispatch!(self.search.tuning.simd(), simd => run.nearest(simd, queue))?
        else {
            return Ok(None);
        };
        let cost = relaxer.weights().cost(run.labels.label(target));
        let path = if self.with_path { run.usual_path(target)? } else { Vec::new() };
        Ok(Some(Answer { nearest: Nearest { target: Code(target), cost }, path }))
    }

    /// Each visit looks at every end, so with too many of them few visits would be made.
    fn ends(&self, selection: &Selection) -> Result<Ends, Stop> {
        Ends::new(self.search.lock(), selection, self.effort.isqrt() as usize).ok_or(Stop::GaveUp)
    }
}

impl<L: Labels> Run<'_, L> {
    /// The lowest of the nearest targets.
    #[inline(always)]
    fn nearest<S: Simd>(&mut self, simd: S, queue: &mut Queue<Entry>) -> Result<Option<u32>, Stop> {
        let (AStar { starts, targets, landmarks, .. }, safe) = (self.asked, self.asked.search.safe);
        let price = 1 + (self.ends.len() / ENDS_A_VISIT) as u64;
        if starts.at_most() * price > self.asked.effort / 2 {
            return Err(Stop::GaveUp);
        }
        for Code(start) in starts.codes().filter(|start| !safe.blocks(start.0)) {
            *self.spent += price;
            self.labels.set(start, START);
            enqueue(queue, (start, START, [0, 0]), self.left(start));
        }

        let mut best: Option<(u32, u64)> = None;
        while let Some(entries) = queue.lowest(|entry| entry.estimate) {
            let Some(Entry { estimate, code, check, came }) = entries.pop() else { continue };
            let here = self.labels.label(code);
            if check != hash(here) {
                continue;
            }
            // Once a target is met, only a lower one that is as near matters.
            if let Some((target, least)) = best {
                let lower = self.ends.below(target);
                if estimate > least || lower == 0 {
                    break;
                }
                if self.bound.to(code, &self.ends, lower) > least - total(here) {
                    continue;
                }
            }
            if estimate == total(here) && targets.contains(Code(code)) {
                best = Some((best.map_or(code, |(target, _)| target.min(code)), estimate));
                continue;
            }
            let (bound, ends, spent) = (self.bound, &self.ends, &mut *self.spent);
            if let Some((jumps, Code(target))) = self.asked.jumps.zip(targets.single()) {
                jumps.relax(
                    self.labels,
                    (code, here, came),
                    target,
                    #[inline(always)]
                    |near, new, came| {
                        *spent += VISITS_A_JUMP;
                        enqueue(queue, (near, new, came), left(bound, ends, landmarks, near));
                    },
                );
            } else {
                self.relaxer.relax(
                    (simd, safe),
                    self.labels,
                    (code, here),
                    #[inline(always)]
                    |near, _, new| {
                        *spent += price;
                        enqueue(queue, (near, new, came), left(bound, ends, landmarks, near));
                    },
                );
            }
            self.pause()?;
        }
        Ok(best.map(|(target, _)| target))
    }

    #[inline(always)]
    fn left(&self, code: u32) -> u64 {
        left(self.bound, &self.ends, &self.asked.landmarks, code)
    }

    #[inline(always)]
    fn pause(&mut self) -> Result<(), Stop> {
        let (spent, effort) = (*self.spent, self.asked.effort);
        if spent >= self.next_pause {
            if spent >= effort {
                return Err(Stop::GaveUp);
            }
            if spent >= VISITS_A_REPORT {
                self.asked.search.report(spent as f64 / effort as f64).map_err(Stop::Failed)?;
            }
            self.next_pause = effort.min(spent + VISITS_A_REPORT);
        }
        Ok(())
    }

    /// The path that [`previous`](super::path::previous) would give if every label were known.
    ///
    /// The search has the true label of each code whose estimate is below the target's, but only of
    /// some whose estimate equals it. So this goes back depth first, lowest code first. It assumes
    /// the label that such a code would need, and turns back if no start bears that out.
    fn usual_path(&mut self, target: u32) -> Result<Vec<Code>, Stop> {
        let (safe, weights) = (self.asked.search.safe, self.relaxer.weights());
        let (starts, least) = (self.asked.ends(self.asked.starts)?, self.labels.label(target));
        let price = 1 + ((starts.len() + self.ends.len()) / ENDS_A_VISIT) as u64;
        let (mut path, mut before) = (vec![(target, least)], Vec::new());
        while let Some(&(code, here)) = path.last().filter(|&&(_, here)| here != START) {
            before.clear();
            safe.each_open_turn(code, Heading::Backward, |direction, near| {
                before.push((near, weights.of_directions[direction]));
            });
            before.sort_unstable();
            let step = before.iter().find_map(|&(near, weight)| {
                let known = self.labels.label(near);
                if is_reached(known) && weights.plus(known, weight) == here {
                    return Some((near, known));
                }
                let needed = total(here).checked_sub(weight).filter(|&needed| needed > 0)?;
                let may_be = weights.are_whole()
                    && known != RULED_OUT
                    && needed + self.left(near) == total(least)
                    && self.bound.from(&starts, near) <= needed;
                may_be.then_some((near, START.wrapping_add_unsigned(needed)))
            });
            match step {
                Some(step) => memory::push(&mut path, step),
                None => {
                    self.labels.set(code, RULED_OUT);
                    path.pop();
                }
            }
            *self.spent += price;
            self.pause()?;
        }
        Ok(path.into_iter().rev().map(|(code, _)| Code(code)).collect())
    }
}

/// A lower bound on the weight from an open code to the nearest target.
#[inline(always)]
fn left(bound: &Bound, ends: &Ends, landmarks: &Chosen<'_>, code: u32) -> u64 {
    bound.to(code, ends, ends.len()).max(landmarks.bound(code))
}

#[inline(always)]
fn hash(label: Label) -> u16 {
    (label ^ label >> 16 ^ label >> 32) as u16
}

#[inline(always)]
fn enqueue(queue: &mut Queue<Entry>, (code, label, came): (u32, Label, Step), left: u64) {
    if left < BEYOND {
        let estimate = total(label) + left;
        queue.push(queue.place(estimate), Entry { estimate, code, check: hash(label), came });
    }
}
