//! Free distances (those with nothing blocked) on a lock whose wheels are not linked. There a
//! code's distance is the sum of the turns that each wheel takes.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::lock::Class;
use crate::lock::bound::turns_on_wheel;
use crate::lock::wheel::Wheel;
use crate::tuning::SUM_RUN;
use crate::{Code, Distance, Lock, memory};

/// What a slot that cannot be reached adds. It is more than any true sum.
const NO_WAY: u32 = u16::MAX as u32;

/// A short table for the last wheels, and one for each of the others.
#[derive(Debug)]
pub(crate) struct Sum {
    leading: Vec<(Wheel, Vec<u16>)>,
    run: Vec<u16>,
}

impl Sum {
    /// On a lock with linked wheels, every sum is zero.
    pub(crate) fn new(lock: &Lock, start: Code) -> Self {
        let wheels = lock.wheels().iter().zip(lock.slots_at(start)).enumerate();
        let tables = wheels.map(|(at, (&wheel, origin))| {
            let turns = match lock.class() {
                Class::Grid => {
                    (0..wheel.slots).map(|slot| wheel.gap(slot, origin) as u16).collect()
                }
                Class::Separate => {
                    let turns =
                        turns_on_wheel(wheel.slots, wheel.is_slider, &lock.steps_of(at), origin);
                    turns.into_iter().map(|turns| turns.min(NO_WAY) as u16).collect()
                }
                Class::Linked => vec![0; wheel.slots as usize],
            };
            (wheel, turns)
        });
        let (mut leading, mut run) = (tables.collect::<Vec<(_, Vec<_>)>>(), vec![0u16]);
        while run.len() < SUM_RUN.start
            && let Some((_, turns)) = leading.pop_if(|last| last.1.len() * run.len() <= SUM_RUN.end)
        {
            let mut longer = Vec::with_capacity(run.len() * turns.len());
            for own in turns {
                longer.extend(run.iter().map(|rest| rest.saturating_add(own)));
            }
            run = longer;
        }
        Self { leading, run }
    }

    #[inline]
    pub(crate) fn get(&self, code: Code) -> Distance {
        let (base, rest) = self.split(code.0);
        distance(base, self.run[rest])
    }

    pub(crate) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let mut distances = memory::with_capacity(indices.len());
        dispatch!(Level::new(), _ => {
            for (_, base, extra) in self.runs(indices) {
                distances.extend(extra.iter().map(|&extra| distance(base, extra)));
            }
        });
        distances
    }

    #[inline(always)]
    fn split(&self, mut rest: u32) -> (u32, usize) {
        let own = |(wheel, turns): &(Wheel, Vec<u16>)| {
            turns.get(wheel.take_slot(&mut rest) as usize).map_or(NO_WAY, |&turns| turns.into())
        };
        (self.leading.iter().map(own).sum(), rest as usize)
    }

    #[inline]
    pub(crate) fn runs(&self, mut indices: Range<u32>) -> impl Iterator<Item = (u32, u32, &[u16])> {
        std::iter::from_fn(move || {
            let first = indices.clone().next()?;
            let (base, rest) = self.split(first);
            let extra = &self.run[rest..self.run.len().min(rest + indices.len())];
            indices.start += extra.len() as u32;
            Some((first, base, extra))
        })
    }
}

#[inline(always)]
fn distance(base: u32, extra: u16) -> Distance {
    let turns = base + u32::from(extra);
    if turns < NO_WAY { Distance::new(turns) } else { Distance::CUT_OFF }
}

/// How many codes of a grid lie at each free distance from `origin`.
pub(crate) fn histogram(wheels: &[Wheel], origin: &[u16]) -> Vec<u32> {
    let mut counts = vec![1];
    for (wheel, &origin) in wheels.iter().zip(origin) {
        let [down, up] = wheel.slots_each_way(origin.into()).map(|slots| slots as usize);
        // Each count is spread both ways along the wheel, by marking where it begins and ends.
        let mut changes = vec![0u32; counts.len() + down.max(up) + 1];
        for (at, &count) in counts.iter().enumerate() {
            for (from, to) in [(at, at + up + 1), (at + 1, at + down + 1)] {
                changes[from] = changes[from].wrapping_add(count);
                changes[to] = changes[to].wrapping_sub(count);
            }
        }
        changes.pop();
        let mut sum = 0u32;
        for change in &mut changes {
            sum = sum.wrapping_add(*change);
            *change = sum;
        }
        counts = changes;
    }
    counts
}

/// The lowest code of a grid at free distance `turns` from `origin` that `accept` takes.
pub(crate) fn lowest_at(
    wheels: &[Wheel],
    origin: &[u16],
    turns: u32,
    prefix: u32,
    accept: &impl Fn(u32) -> bool,
) -> Option<u32> {
    let Some((wheel, rest)) = wheels.split_first() else { return accept(prefix).then_some(prefix) };
    let each_way =
        rest.iter().zip(&origin[1..]).map(|(wheel, &origin)| wheel.slots_each_way(origin.into()));
    let reach: u32 = each_way.map(|[down, up]| down.max(up)).sum();
    (0..wheel.slots).find_map(|slot| {
        let left = turns.checked_sub(wheel.gap(slot, origin[0].into())).filter(|&t| t <= reach)?;
        lowest_at(rest, &origin[1..], left, prefix + slot * wheel.stride, accept)
    })
}
