//! Free distances from one start, in bulk.

use std::ops::Range;

use crate::lock::wheel::{self, Slots, Wheel};
use crate::{Code, Distance, Lock};

/// The last wheels are tabulated until they span this many codes.
const RUN: u32 = 200;

/// The free distance from a start to every code, as a short table for the last wheels and a sum
/// over the others. Codes must be within the lock.
#[derive(Debug)]
pub struct FreeTurns {
    leading: Vec<Wheel>,
    home: Slots,
    run: Vec<u16>,
}

impl FreeTurns {
    /// Tabulates the distances from `start`.
    pub fn new(lock: &Lock, start: Code) -> Self {
        let home = wheel::slots_of(lock.wheels(), start.0);
        let (leading, last) = lock
            .wheels()
            .split_at(lock.wheels().iter().take_while(|wheel| wheel.stride >= RUN).count());
        let mut run = vec![0];
        for (wheel, &home) in last.iter().zip(&home[leading.len()..]).rev() {
            let mut longer = Vec::with_capacity(run.len() * wheel.slots as usize);
            for slot in 0..wheel.slots {
                let gap = wheel.gap(slot, home.into()) as u16;
                longer.extend(run.iter().map(|rest| rest + gap));
            }
            run = longer;
        }
        Self { leading: leading.to_vec(), home, run }
    }

    /// The free distance of one code.
    #[inline]
    pub fn get(&self, code: Code) -> u32 {
        let (base, rest) = self.split(code.0);
        base + u32::from(self.run[rest])
    }

    /// The free distances of a range of indices.
    pub fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let mut distances = Vec::with_capacity(indices.len());
        for (_, base, extra) in self.runs(indices) {
            distances.extend(extra.iter().map(|&extra| Distance::new(base + u32::from(extra))));
        }
        distances
    }

    #[inline(always)]
    fn split(&self, mut rest: u32) -> (u32, usize) {
        let gaps = self.leading.iter().zip(&self.home);
        let base = gaps.map(|(wheel, &home)| wheel.gap(wheel.take_slot(&mut rest), home.into()));
        (base.sum(), rest as usize)
    }

    /// Cuts a range of indices into runs `(first, base, extra)`: the code `first + i` has the
    /// free distance `base + extra[i]`.
    #[inline]
    pub fn runs(&self, mut indices: Range<u32>) -> impl Iterator<Item = (u32, u32, &[u16])> {
        std::iter::from_fn(move || {
            let first = indices.clone().next()?;
            let (base, rest) = self.split(first);
            let extra = &self.run[rest..self.run.len().min(rest + indices.len())];
            indices.start += extra.len() as u32;
            Some((first, base, extra))
        })
    }
}

/// How many codes of a lock lie at each free distance. It is the same from every start.
pub(crate) fn histogram(wheels: &[Wheel]) -> Vec<u32> {
    let mut counts = vec![1];
    for wheel in wheels {
        let mut wider = vec![0; counts.len() + wheel.slots as usize / 2];
        for slot in 0..wheel.slots {
            let shifted = &mut wider[wheel.gap(slot, 0) as usize..];
            shifted.iter_mut().zip(&counts).for_each(|(sum, count)| *sum += count);
        }
        counts = wider;
    }
    counts
}

/// The lowest code at free distance `turns` from `home` that `accept` takes.
pub(crate) fn lowest_at(
    wheels: &[Wheel],
    home: &[u16],
    turns: u32,
    prefix: u32,
    accept: &impl Fn(u32) -> bool,
) -> Option<u32> {
    let Some((wheel, rest)) = wheels.split_first() else { return accept(prefix).then_some(prefix) };
    let reach: u32 = rest.iter().map(|wheel| wheel.slots / 2).sum();
    (0..wheel.slots).find_map(|slot| {
        let left = turns.checked_sub(wheel.gap(slot, home[0].into())).filter(|&t| t <= reach)?;
        lowest_at(rest, &home[1..], left, prefix + slot * wheel.stride, accept)
    })
}
