//! The search from one end for one more disjoint path, which may reroute those that there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::paths::{DisjointPaths, Link, NO_LINK, RELEASE, link};
use crate::safe::Heading;
use crate::{Code, memory};

pub(super) enum Outcome {
    Going,
    /// It has got to the other end, by this turn.
    Arrived(Link),
    Stuck,
}

pub(super) struct Augmenter<'a, Known, Rank> {
    paths: &'a DisjointPaths<'a>,
    heading: Heading,
    goal: u32,
    /// For each code that the search can go on from, the turn that led there.
    trail: Vec<Link>,
    /// Codes that count as visited. All their open turns lead to each other or onto a path.
    is_known: Known,
    /// The code with the lowest is visited first.
    rank: Rank,
    queue: BinaryHeap<Reverse<u64>>,
}

impl<'a, Known: Fn(u32) -> bool, Rank: Fn(u32) -> u32> Augmenter<'a, Known, Rank> {
    pub(super) fn new(
        paths: &'a DisjointPaths<'a>,
        heading: Heading,
        is_known: Known,
        rank: Rank,
    ) -> Self {
        let ends = (paths.safe.start().0, paths.target);
        let (end, goal) = if heading == Heading::Forward { ends } else { (ends.1, ends.0) };
        let trail = memory::zeroed(paths.safe.lock().size() as usize);
        let mut search = Self { paths, heading, goal, trail, is_known, rank, queue: [].into() };
        if (search.is_known)(end) {
            for code in paths.codes() {
                if search.borders(code) {
                    search.turn_to(code, RELEASE);
                }
            }
        } else {
            search.turn_to(end, RELEASE);
        }
        search
    }

    /// Visits one code.
    pub(super) fn advance(&mut self) -> Outcome {
        let Some(Reverse(entry)) = self.queue.pop() else { return Outcome::Stuck };
        let (code, paths, mut outcome) = (entry as u32, self.paths, Outcome::Going);
        paths.safe.each_open_turn(code, self.heading, |direction, near| {
            if near == self.goal {
                outcome = Outcome::Arrived(link(direction));
            } else {
                self.turn_to(near, link(direction));
            }
        });
        if paths.has(code) {
            self.turn_to(code, RELEASE);
        }
        outcome
    }

    #[inline]
    fn turn_to(&mut self, code: u32, by: Link) {
        let code = self.paths.beyond(code, self.heading);
        if !self.has_seen(code) {
            self.trail[code as usize] = by;
            let len = self.queue.len();
            self.queue.try_reserve(1).unwrap_or_else(|_| memory::exhausted::<u64>(len));
            self.queue.push(Reverse(u64::from((self.rank)(code)) << 32 | u64::from(code)));
        }
    }

    #[inline]
    fn has_seen(&self, code: u32) -> bool {
        self.trail[code as usize] != NO_LINK || (self.is_known)(code)
    }

    /// Whether the search can turn to `code` from one that it has seen.
    fn borders(&self, code: u32) -> bool {
        let (back, mut found) = (self.heading.opposite(), false);
        self.paths.safe.each_open_turn(code, back, |_, near| found = found || self.has_seen(near));
        found
    }

    /// Once it is stuck: the codes that it can turn to but not get past, one on each path.
    pub(super) fn cut(&self) -> Vec<Code> {
        let codes = self.paths.codes().filter(|&code| !self.has_seen(code) && self.borders(code));
        codes.map(Code).collect()
    }

    pub(super) fn into_trail(self) -> Vec<Link> {
        self.trail
    }
}
