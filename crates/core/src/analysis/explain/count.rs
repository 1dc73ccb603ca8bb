//! The number of shortest paths, and the codes that they all pass.

use num_bigint::BigUint;

use super::levels::Fold;
use crate::Code;

/// Gives each code its number of ways on to the target.
#[derive(Default)]
pub(super) struct Count {
    paths: BigUint,
    /// The codes that are alone on their level, from the target back, without the start.
    alone: Vec<Code>,
}

impl Count {
    /// The number in decimal, and the choke points.
    pub(super) fn finish(self) -> (String, Vec<Code>) {
        (self.paths.to_string(), self.alone.into_iter().skip(1).rev().collect())
    }
}

impl Fold for Count {
    type Value = BigUint;

    fn at_target(&self) -> BigUint {
        BigUint::from(1u8)
    }

    #[inline]
    fn first(&self, _: usize, after: &BigUint) -> BigUint {
        after.clone()
    }

    #[inline]
    fn another(&self, ways: &mut BigUint, _: usize, after: &BigUint) {
        *ways += after;
    }

    #[inline]
    fn done(&mut self, code: u32, ways: &BigUint, turns: u32, width: usize) {
        if turns == 0 {
            self.paths = ways.clone();
        } else if width == 1 {
            self.alone.push(Code(code));
        }
    }
}
