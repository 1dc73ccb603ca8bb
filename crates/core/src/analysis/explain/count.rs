//! The number of shortest paths, and the codes that they all pass.

use num_bigint::BigUint;

use super::Explanation;
use super::levels::Fold;
use crate::{Code, memory};

/// A number of more bits has too many digits, since a digit takes under 10/3 bits.
const MOST_BITS: u64 = Explanation::MAX_COUNT_DIGITS as u64 * 10 / 3;

/// Gives each code its number of paths on to the target.
#[derive(Default)]
pub(super) struct Count {
    paths: BigUint,
    /// Whether some code's number is past the limit. The start's is no smaller, so counting stops.
    is_too_many: bool,
    /// The codes that are alone on their level, from the target back, without the start.
    alone: Vec<Code>,
}

impl Count {
    /// The number in decimal, or nothing if it is past the limit, and the choke points.
    pub(super) fn finish(mut self) -> (String, Vec<Code>) {
        let digits = Some(self.paths.to_string());
        let fits = |digits: &String| digits.len() <= Explanation::MAX_COUNT_DIGITS;
        self.alone.reverse();
        self.alone.pop();
        (digits.filter(|digits| !self.is_too_many && fits(digits)).unwrap_or_default(), self.alone)
    }
}

impl Fold for Count {
    type Value = BigUint;

    fn at_target(&self) -> BigUint {
        BigUint::from(1u8)
    }

    #[inline]
    fn first(&self, _: usize, after: &BigUint) -> BigUint {
        if self.is_too_many { BigUint::ZERO } else { after.clone() }
    }

    #[inline]
    fn another(&self, paths: &mut BigUint, _: usize, after: &BigUint) {
        *paths += after;
    }

    #[inline]
    fn done(&mut self, code: u32, paths: &BigUint, turns: u32, width: usize) {
        self.is_too_many |= paths.bits() > MOST_BITS;
        if turns == 0 {
            self.paths = paths.clone();
        } else if width == 1 {
            memory::push(&mut self.alone, Code(code));
        }
    }
}
