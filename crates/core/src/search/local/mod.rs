//! Searches for one target near its two ends, whose cost does not follow the size of the lock.
//!
//! Each gives `None` when it gives up. They need both ends to be open.

mod astar;
mod descent;
mod meet;
mod perimeter;
mod walk;

pub(super) use self::astar::astar;
pub(super) use self::descent::descend;
pub(super) use self::meet::meet;
pub(super) use self::walk::walk;
use crate::Code;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Found {
    NoWay,
    Turns(u32),
    /// The path of [`Safe::path`](crate::Safe::path), from the target back.
    Path(Vec<Code>),
}

impl Found {
    #[inline]
    pub(crate) fn turns(&self) -> Option<u32> {
        match self {
            Self::NoWay => None,
            Self::Turns(turns) => Some(*turns),
            Self::Path(path) => Some(path.len() as u32 - 1),
        }
    }

    /// The path from the start, of a search that was asked for one.
    pub(crate) fn into_path(self) -> Option<Vec<Code>> {
        let Self::Path(mut path) = self else { return None };
        path.reverse();
        Some(path)
    }
}

/// The [steps](super::tuning) that a search has taken, and may take.
pub(super) struct Effort {
    spent: u64,
    allowed: u64,
}

impl Effort {
    #[inline]
    pub(super) fn new(allowed: u64) -> Self {
        Self { spent: 0, allowed }
    }

    #[inline]
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    fn allow(&mut self, more: u64) {
        self.allowed += more;
    }

    /// `None` unless so many more are left.
    fn affords(&self, steps: u64) -> Option<()> {
        (self.spent + steps <= self.allowed).then_some(())
    }

    /// `None` once there are none left.
    #[inline]
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent += steps as u64;
        (self.spent <= self.allowed).then_some(())
    }
}
