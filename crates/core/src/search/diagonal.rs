//! Free distances (those with nothing blocked) on a lock with every diagonal move. All its wheels
//! can turn at once, so a code's distance is the largest of the wheels' gaps: Chebyshev's distance.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::lock::wheel::{self, Wheel};
use crate::{Code, Distance, Lock, memory};

#[derive(Debug)]
pub(super) struct LargestGap {
    lock: Lock,
    start: Code,
}

impl LargestGap {
    pub(super) fn new(lock: &Lock, start: Code) -> Self {
        Self { lock: lock.clone(), start }
    }

    pub(super) fn get(&self, code: Code) -> Distance {
        match self.lock.check(code) {
            Ok(code) => Distance::new(largest_gap(self.lock.wheels(), self.start.0, code.0)),
            Err(_) => Distance::CUT_OFF,
        }
    }

    /// The distances of a range of indices, as far as the lock goes.
    pub(super) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let (last, leading) = self.lock.wheels().split_last().expect("a lock has a wheel");
        let (mut first, end) = (indices.start, indices.end.min(self.lock.size()));
        let (mut distances, origin) =
            (memory::with_capacity((first..end).len()), self.start.0 % last.slots);
        dispatch!(Level::new(), _ => while first < end {
            let (least, slot) = (largest_gap(leading, self.start.0, first), first % last.slots);
            let row = slot..last.slots.min(slot + end - first);
            first += row.len() as u32;
            distances.extend(row.map(|slot| Distance::new(least.max(last.gap(slot, origin)))));
        });
        distances
    }
}

#[inline(always)]
pub(super) fn largest_gap(wheels: &[Wheel], from: u32, to: u32) -> u32 {
    wheel::pairs(wheels, from, to).map(|(wheel, from, to)| wheel.gap(from, to)).fold(0, u32::max)
}
