//! Patterns: codes in which some wheels may show anything.

use std::ops::Range;

use crate::lock::wheel::{self, Wheel};
use crate::{Code, Lock, bits};

/// The most codes for which a pattern is worked out once and then stamped along the lock.
const STAMP: u32 = Lock::MAX_SLOTS;

/// All the codes that agree on some wheels, written `1??3` or `12-?-35`.
///
/// Like a code, it does not know its lock: [`Lock::pattern`] makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// Its lowest code.
    pub(super) first: Code,
    /// A bit for each wheel that may show anything, from the left.
    pub(super) wild: u32,
}

impl Lock {
    /// The pattern with these slots, and `None` for `?`, if there is one for each wheel and it fits.
    pub fn pattern(&self, slots: impl IntoIterator<Item = Option<u32>>) -> Option<Pattern> {
        let mut wild = 0;
        let first = self.code_at(slots.into_iter().enumerate().map(|(wheel, slot)| {
            wild |= u32::from(slot.is_none()) << wheel;
            slot.unwrap_or(0)
        }))?;
        Some(Pattern { first, wild })
    }
}

impl Pattern {
    /// The slot of each wheel, or `None` for `?`.
    pub fn slots(self, lock: &Lock) -> impl ExactSizeIterator<Item = Option<u32>> {
        let slots = lock.slots_at(self.first).enumerate();
        slots.map(move |(wheel, slot)| (self.wild >> wheel & 1 == 0).then_some(slot))
    }

    /// Whether it covers a code.
    #[inline]
    pub fn matches(self, lock: &Lock, code: Code) -> bool {
        let mut slots = wheel::pairs(lock.wheels(), lock.inside(self.first), lock.inside(code));
        let mut wild = (0..).map(|wheel| self.wild >> wheel & 1 != 0);
        slots.all(|(_, due, slot)| wild.next() == Some(true) || slot == due)
    }

    /// Visits in order the runs of consecutive indices that it covers within a range.
    pub fn each_run(self, lock: &Lock, indices: Range<u32>, mut visit: impl FnMut(Range<u32>)) {
        let indices = indices.start..indices.end.min(lock.size());
        if !indices.is_empty() {
            runs(lock.wheels(), lock.inside(self.first), self.wild, 0, &indices, &mut visit);
        }
    }

    /// Sets its codes in a bitset of the lock, at no more cost than a pass over the words.
    pub(super) fn fill(self, lock: &Lock, words: &mut [u64]) {
        let outer = lock.wheels().iter().take_while(|wheel| wheel.span() > STAMP).count();
        let (inner, wild) = (&lock.wheels()[outer..], self.wild >> outer);
        let (span, last_fixed) =
            (inner[0].span(), (0..inner.len()).rfind(|at| wild >> at & 1 == 0));
        let before = (0..last_fixed.unwrap_or(0)).filter(|at| wild >> at & 1 != 0);
        if before.map(|at| inner[at].slots).product::<u32>() <= span / 64 {
            return self.each_run(lock, 0..lock.size(), |run| bits::fill(words, run));
        }
        let (mut stamp, within) = (vec![0; span.div_ceil(64) as usize], self.first.0 % span);
        runs(inner, within, wild, 0, &(0..span), &mut |run| bits::fill(&mut stamp, run));
        let places = Self { first: Code(self.first.0 - within), wild: self.wild | !0 << outer };
        places.each_run(lock, 0..lock.size(), |run| {
            run.step_by(span as usize).for_each(|offset| bits::merge(words, offset, &stamp));
        });
    }
}

/// The runs of the pattern on `wheels`, from `base` on. They must overlap `indices`.
fn runs(
    wheels: &[Wheel],
    mut first: u32,
    wild: u32,
    base: u32,
    indices: &Range<u32>,
    visit: &mut impl FnMut(Range<u32>),
) {
    if wild.trailing_ones() as usize >= wheels.len() {
        let end = base + wheels.first().map_or(1, Wheel::span);
        return visit(base.max(indices.start)..end.min(indices.end));
    }
    let (wheel, due) = (&wheels[0], wheels[0].take_slot(&mut first));
    let slots = if wild & 1 == 0 { due..due + 1 } else { 0..wheel.slots };
    let lowest = indices.start.saturating_sub(base) / wheel.stride;
    for slot in slots.start.max(lowest)..slots.end.min((indices.end - base).div_ceil(wheel.stride))
    {
        runs(&wheels[1..], first, wild >> 1, base + slot * wheel.stride, indices, visit);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bits::Ones;
    use crate::samples::{self, config};

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn every_form_has_the_matching_codes(
            lock in samples::locks(200_000),
            (code, wild, a, b) in any::<(u32, u32, u32, u32)>(),
        ) {
            let slots = lock.slots_at(Code(code)).enumerate();
            let slots: Vec<_> = slots.map(|(at, slot)| (wild >> at & 1 == 0).then_some(slot)).collect();
            let pattern = lock.pattern(slots.iter().copied()).unwrap();
            let fits = |code| lock.slots_at(code).zip(&slots).all(|(a, b)| b.is_none_or(|b| a == b));
            let expected: Vec<_> = lock.codes().filter(|&code| fits(code)).map(Code::index).collect();
            prop_assert!(lock.codes().all(|code| pattern.matches(&lock, code) == fits(code)));

            let mut words = vec![0; lock.size().div_ceil(64) as usize];
            pattern.fill(&lock, &mut words);
            prop_assert!(Ones::all(&words).eq(expected.iter().copied()));

            let (range, mut found) = (a % lock.size()..b % (lock.size() + 9), Vec::new());
            pattern.each_run(&lock, range.clone(), |run| found.extend(run));
            prop_assert!(found.into_iter().eq(expected.into_iter().filter(|at| range.contains(at))));
        }
    }
}
