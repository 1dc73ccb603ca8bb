//! No corner cutting: a move of several wheels may not pass a blocked code.
//!
//! A move *passes* the codes that making only some of its terms would land on. Trying every subset of
//! the terms for every code would be slow. Instead the whole set of blocked codes is shifted back
//! along one wheel at a time, which takes a few shifts for each term.

use std::ops::Range;

use super::code_set::{CodeSet, no_bits};
use super::{Blockages, Safe};
use crate::lock::wheel::Wheel;
use crate::{Lock, Term, bits};

impl Safe {
    /// The same safe with more blocked turns: a move of several wheels is blocked wherever making
    /// only some of its terms would land on a blocked code.
    ///
    /// ```
    /// use ninja_safe_core::{Lock, Safe};
    ///
    /// let lock: Lock = "2s^2:diagonal".parse()?;
    /// let (safe, corner) = (Safe::parse(&lock, ["01"])?, lock.code("11")?);
    /// assert_eq!(safe.turns(corner)?, Some(1));
    /// assert_eq!(safe.without_corner_cutting().turns(corner)?, Some(2));
    /// # Ok::<(), ninja_safe_core::Error>(())
    /// ```
    #[must_use]
    pub fn without_corner_cutting(&self) -> Self {
        if !self.lock.is_linked() {
            return self.clone();
        }
        let (lock, filled) = (&self.lock, self.unshared());
        let (directions, mut blockages) =
            (&lock.directions().all, Blockages::clone(&self.blockages));
        blockages.turns.resize_with(directions.len(), || CodeSet::new(lock.size()));
        for (turns, direction) in blockages.turns.iter_mut().zip(directions) {
            if direction.terms.len() > 1 {
                turns.unite(&passing(lock, filled.blocked_set(), &direction.terms), lock.size());
            }
        }
        if blockages.turns.iter().all(|turns| turns.within(0..lock.size()).next().is_none()) {
            return self.clone();
        }
        Self::of(lock.clone(), self.start, blockages)
    }

    /// Whether every blocked turn passes a blocked code, and every turn that does so is blocked.
    pub(crate) fn blocks_just_cut_corners(&self) -> bool {
        let Blockages { listed, patterns, turns } = &*self.blockages;
        let codes = Blockages { listed: listed.clone(), patterns: patterns.clone(), turns: vec![] };
        Self::of(self.lock.clone(), self.start, codes).without_corner_cutting().turn_sets() == turns
    }
}

/// The codes from which a move of these `terms` stays on the lock and passes one of `blocked`.
fn passing(lock: &Lock, blocked: &CodeSet, terms: &[Term]) -> CodeSet {
    let both = |mut one: CodeSet, other: &CodeSet| {
        one.unite(other, lock.size());
        one
    };
    let first = Shift::new(lock, terms[0]);
    // The codes that land on a blocked one by making none, some but not all, or all of the terms so far.
    let (mut none, mut some, mut all) =
        (first.before(blocked, false), CodeSet::new(lock.size()), first.before(blocked, true));
    for (done, &term) in (2..).zip(&terms[1..]) {
        let shift = Shift::new(lock, term);
        let by_making = shift.before(&both(some.clone(), &none), true);
        some = both(shift.before(&both(some, &all), false), &by_making);
        if done < terms.len() {
            (none, all) = (shift.before(&none, false), shift.before(&all, true));
        }
    }
    some
}

/// One term of a move, as it acts on whole sets of codes.
struct Shift<'a> {
    lock: &'a Lock,
    wheel: &'a Wheel,
    /// The slots from which the term can be made, and what it adds to a code's index there. The
    /// second stretch wraps round, so it is empty on a slider.
    stretches: [(Range<u32>, i32); 2],
}

impl<'a> Shift<'a> {
    fn new(lock: &'a Lock, Term { wheel, step }: Term) -> Self {
        let wheel = &lock.wheels()[wheel];
        let inside = (-step).max(0) as u32..wheel.slots - step.max(0) as u32;
        let wrapping = inside.end..if wheel.is_slider { inside.end } else { wheel.slots };
        let offset = step * wheel.stride as i32;
        Self {
            lock,
            wheel,
            stretches: [(inside, offset), (wrapping, offset - wheel.span() as i32)],
        }
    }

    /// The codes from which the term can be made, and that are in `set` once it is made or left out.
    fn before(&self, set: &CodeSet, is_made: bool) -> CodeSet {
        let (Wheel { stride, slots, .. }, size) = (*self.wheel, self.lock.size());
        let mut found = CodeSet::new(size);
        for (from, offset) in self.stretches.iter().filter(|(from, _)| !from.is_empty()) {
            let offset = if is_made { *offset } else { 0 };
            let part = match set {
                CodeSet::List(codes) => {
                    let mut part = CodeSet::List(Vec::new());
                    let codes = codes.iter().map(|code| code.wrapping_add_signed(-offset));
                    let codes = codes
                        .filter(|&code| code < size && from.contains(&(code / stride % slots)));
                    codes.for_each(|code| part.insert(code, size));
                    part
                }
                CodeSet::Bits(words) => {
                    let mut part = no_bits(size);
                    bits::fill(&mut part, from.start * stride..from.end * stride);
                    bits::repeat(&mut part, self.wheel.span(), size);
                    for (word, first) in part.iter_mut().zip((offset..).step_by(64)) {
                        // A word with a code in it is shifted to within a word of the lock's ends.
                        *word &= match first {
                            _ if *word == 0 => 0,
                            ..0 => words[0] << -first,
                            _ => bits::word(words, first as u32),
                        };
                    }
                    CodeSet::Bits(part)
                }
            };
            found.unite(&part, size);
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::samples::{self, config};
    use crate::{Blockage, SafeBuilder};

    /// Tries every subset of every move from every code.
    fn plainly(safe: &Safe) -> Safe {
        let (lock, mut builder) = (safe.lock(), SafeBuilder::new(safe.lock()));
        safe.blockages().for_each(|blockage| builder.add(blockage).unwrap());
        for (code, (index, made)) in lock
            .codes()
            .flat_map(|code| lock.moves().iter().enumerate().map(move |made| (code, made)))
        {
            let Some(to) = lock.moved(code, index, false) else { continue };
            let is_passed = |subset: u32| {
                let mut slots: Vec<_> = lock.slots_at(code).collect();
                for (_, term) in
                    made.terms().iter().enumerate().filter(|(at, _)| subset >> at & 1 != 0)
                {
                    slots[term.wheel] = lock.slots_at(to).nth(term.wheel).unwrap();
                }
                safe.is_blocked(lock.code_at(slots).unwrap())
            };
            if (1..(1 << made.terms().len()) - 1).any(is_passed) {
                builder.add(Blockage::Turn(code, to)).unwrap();
            }
        }
        builder.finish(safe.start()).unwrap()
    }

    #[test]
    fn a_few_codes_of_a_large_lock_give_a_few_turns() {
        let lock: Lock = "50x60sx40:diagonal".parse().unwrap();
        let safe = Safe::parse(&lock, ["0-0-0", "49-59-39", "7-8-9", "7-9-9"]).unwrap();
        let strict = safe.without_corner_cutting();
        assert_eq!(strict, plainly(&safe));
        assert!(strict.has_blocked_turns() && strict.footprint() < 2000);
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn the_shifts_block_what_the_subsets_do(safe in samples::any_safes(3000)) {
            let strict = safe.without_corner_cutting();
            prop_assert_eq!(&strict, &plainly(&safe));
            prop_assert_eq!(strict.without_corner_cutting(), strict);
        }
    }
}
