//! Patterns: codes in which some wheels may show anything.

use std::ops::Range;

use super::code_set::no_bits;
use crate::lock::spelling::ANY_SLOT;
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

    /// The pattern as [`Rules`](crate::Rules) spells it.
    pub(crate) fn slot_list(self, lock: &Lock) -> Vec<u16> {
        self.slots(lock).map(|slot| slot.map_or(ANY_SLOT, |slot| slot as u16)).collect()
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
    pub(crate) fn fill(self, lock: &Lock, words: &mut [u64]) {
        let wheels = lock.wheels();
        let outer = wheels.iter().take_while(|wheel| wheel.span() > STAMP).count();
        // The stamp has what the last wheels' `?` can add to an index.
        let inner =
            (outer..wheels.len()).filter(|at| self.wild >> at & 1 != 0).map(|at| &wheels[at]);
        let mut stamp = no_bits(inner.clone().next().map_or(1, Wheel::span));
        stamp[0] = 1;
        inner.rev().for_each(|wheel| bits::repeat(&mut stamp, wheel.stride, wheel.span()));
        let (span, wild) = (wheels[outer].span(), self.wild | !0 << outer);
        Self { wild, ..self }.each_run(lock, 0..lock.size(), |run| {
            let offsets = (run.start + self.first.0 % span..run.end).step_by(span as usize);
            offsets.for_each(|offset| bits::merge(words, offset, &stamp));
        });
    }
}

/// The number of codes that are among `codes`, which differ, or that a pattern covers.
///
/// A wheel that is `?` in every pattern only multiplies their count. So they are filled in on the
/// lock of the other wheels, which is mostly far smaller.
pub(super) fn count(lock: &Lock, patterns: &[Pattern], codes: &[u32]) -> u32 {
    let named = patterns.iter().fold(0, |named, pattern| named | !pattern.wild);
    let kept = || (0..lock.wheel_count()).map(|wheel| named >> wheel & 1 != 0);
    let slots = lock.slots().zip(kept()).filter_map(|(slots, is_kept)| is_kept.then_some(slots));
    let Ok(smaller) = Lock::new(&slots.collect::<Vec<_>>()) else { return lock.size() };
    let mut words = no_bits(smaller.size());
    for pattern in patterns {
        let slots =
            pattern.slots(lock).zip(kept()).filter_map(|(slot, is_kept)| is_kept.then_some(slot));
        smaller.pattern(slots).expect("its slots fit").fill(&smaller, &mut words);
    }
    let is_apart = |&&code: &&u32| !patterns.iter().any(|one| one.matches(lock, Code(code)));
    words.iter().map(|word| word.count_ones()).sum::<u32>() * (lock.size() / smaller.size())
        + codes.iter().filter(is_apart).count() as u32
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

            let other = lock.slots_at(Code(a)).enumerate();
            let other = lock.pattern(other.map(|(at, slot)| ((wild | b) >> at & 2 == 0).then_some(slot))).unwrap();
            let in_any = |&code: &Code| code.0 < 2 || fits(code) || other.matches(&lock, code);
            prop_assert_eq!(count(&lock, &[pattern, other], &[0, 1]) as usize, lock.codes().filter(in_any).count());

            let (range, mut found) = (a % lock.size()..b % (lock.size() + 9), Vec::new());
            pattern.each_run(&lock, range.clone(), |run| found.extend(run));
            prop_assert!(found.into_iter().eq(expected.into_iter().filter(|at| range.contains(at))));
        }
    }
}
