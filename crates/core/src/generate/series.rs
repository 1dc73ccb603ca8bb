//! The cases of several generators, one after another.

use std::ops::Range;

use super::{Amount, Generator, Kind};
use crate::{Code, Error, Lock, Safe};

/// For each kind, and then for each amount of blockages, the cases with some range of numbers.
///
/// ```
/// use ninja_safe_core::{Code, Kind, Lock, Series};
///
/// let (kinds, amounts) = ([Kind::Random, Kind::Maze], [9.into(), "1%".parse()?]);
/// let series = Series::new(&Lock::default(), Code::ZERO, &kinds, &amounts, 0, 10..13)?;
/// assert_eq!(series.total(), 12);
/// assert_eq!(series.case(4).map(|(name, ..)| name).as_deref(), Some("random-100-11"));
/// assert!(series.case(12).is_none());
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    lock: Lock,
    start: Code,
    generators: Vec<Generator>,
    first: u64,
    each: u64,
}

impl Series {
    /// Makes no case yet.
    ///
    /// # Errors
    ///
    /// If [`Generator::new`] refuses a kind with an amount, or there are 2^64 cases or more.
    pub fn new(
        lock: &Lock,
        start: Code,
        kinds: &[Kind],
        amounts: &[Amount],
        seed: u64,
        numbers: Range<u64>,
    ) -> Result<Self, Error> {
        let (mut generators, each) = (Vec::new(), numbers.end.saturating_sub(numbers.start));
        for &kind in kinds {
            for amount in amounts {
                generators.push(Generator::new(lock, start, kind, amount.on(lock, kind)?, seed)?);
                if each.checked_mul(generators.len() as u64).is_none() {
                    let reason = "a series has fewer than 2^64 in all".into();
                    return Err(Error::Generate {
                        kind: kind.name(),
                        reason,
                        is_about_amount: false,
                    });
                }
            }
        }
        Ok(Self { lock: lock.clone(), start, generators, first: numbers.start, each })
    }

    /// The lock of every case.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The start of every case.
    pub fn start(&self) -> Code {
        self.start
    }

    /// The number of cases.
    pub fn total(&self) -> u64 {
        self.each * self.generators.len() as u64
    }

    /// The name, the safe and the target of the case at a place below [`total`](Self::total).
    pub fn case(&self, place: u64) -> Option<(String, Safe, Code)> {
        let generator =
            self.generators.get(usize::try_from(place.checked_div(self.each)?).ok()?)?;
        let number = self.first + place % self.each;
        let (safe, target) = generator.case(number);
        Some((generator.name(number), safe, target))
    }
}
