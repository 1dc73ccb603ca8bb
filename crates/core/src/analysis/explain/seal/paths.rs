//! Paths from the start to the target that share no code between the ends.

use crate::safe::Heading;
use crate::{Safe, memory};

/// A direction's number plus one. Zero means none, since zeroed memory is free until it is used.
pub(super) type Link = u8;
pub(super) const NO_LINK: Link = 0;
/// In place of a turn, a code is taken off its path.
pub(super) const RELEASE: Link = u8::MAX;

pub(super) fn link(direction: usize) -> Link {
    direction as u8 + 1
}

pub(super) struct DisjointPaths<'a> {
    pub(super) safe: &'a Safe,
    pub(super) target: u32,
    /// The turns by which a path enters each code and leaves it. The ends have none.
    links: Vec<[Link; 2]>,
    /// Every code that has been on a path, perhaps twice.
    taken: Vec<u32>,
}

impl<'a> DisjointPaths<'a> {
    pub(super) fn new(safe: &'a Safe, target: u32) -> Self {
        let links = memory::zeroed(safe.lock().size() as usize);
        Self { safe, target, links, taken: Vec::new() }
    }

    #[inline]
    pub(super) fn has(&self, code: u32) -> bool {
        self.links[code as usize][0] != NO_LINK
    }

    /// The codes on the paths. Some may repeat.
    pub(super) fn codes(&self) -> impl Iterator<Item = u32> {
        self.taken.iter().copied().filter(|&code| self.has(code))
    }

    /// Where a search goes on from once it has turned to `code`. If a path has that code, the new
    /// path takes over the rest of the old, which must then go on anew from the code before.
    #[inline]
    pub(super) fn beyond(&self, code: u32, heading: Heading) -> u32 {
        let ([into, out_of], all) = (self.links[code as usize], &self.safe.lock().directions().all);
        match heading {
            _ if into == NO_LINK => code,
            Heading::Forward => self.step(code, link(all[usize::from(into - 1)].reverse)),
            Heading::Backward => self.step(code, out_of),
        }
    }

    fn step(&self, code: u32, by: Link) -> u32 {
        let near = self.safe.lock().stepper().step(code, usize::from(by - 1));
        near.expect("a search made this turn")
    }

    /// Adds a path that leaves the start by `first`. For each code that it turns to, `trail` has
    /// how to go on from [beyond](Self::beyond) that code.
    pub(super) fn add(&mut self, first: Link, trail: &[Link]) {
        let start = self.safe.start().0;
        let (mut from, mut by) = (start, first);
        loop {
            let to = if by == RELEASE { from } else { self.step(from, by) };
            let (beyond, new) =
                (self.beyond(to, Heading::Forward), if by == RELEASE { NO_LINK } else { by });
            if from != start {
                self.links[from as usize][1] = new;
            }
            if to == self.target {
                return;
            }
            if !self.has(to) {
                memory::push(&mut self.taken, to);
            }
            self.links[to as usize][0] = new;
            (from, by) = (beyond, trail[to as usize]);
        }
    }
}
