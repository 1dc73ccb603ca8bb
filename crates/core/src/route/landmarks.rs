//! A lower bound that knows the blockages, from the distances of a few far-apart codes.
//!
//! If the way from a landmark to the target weighs 100, and that to some code 30, then from that
//! code to the target at least 70 is left (Goldberg and Harrelson, 2005).

use std::cmp::Reverse;
use std::iter;

use super::dijkstra::dijkstra;
use super::labels::{Label, is_reached};
use super::relax::Relaxer;
use crate::safe::Heading;
use crate::{Code, Costs, Error, Search};

pub(super) struct Landmarks(Vec<Landmark>);

struct Landmark {
    labels: Vec<Label>,
    /// Whether the labels are those of the ways from the landmark, and of the ways to it.
    is_from: bool,
    is_to: bool,
}

/// The landmarks that serve one target best, each with its label there.
#[derive(Default)]
pub(super) struct Chosen<'a>(Vec<(&'a Landmark, Label)>);

impl Landmarks {
    /// Places each landmark as far as it can from those before, among the codes that `seed` leads
    /// to. On a one-way lock every other one holds the ways to it.
    pub(super) fn new(
        search: &Search<'_>,
        costs: &Costs,
        seed: Code,
        count: usize,
    ) -> Result<Self, Error> {
        let (lock, mut landmarks) = (search.lock(), Vec::<Landmark>::new());
        let backward = Relaxer::new(lock, costs.weights().clone(), Heading::Backward);
        let flood = |number: usize, relaxer, code| {
            let share = |number| number as f64 / (count + 1) as f64;
            let flood = |search: &Search<'_>| dijkstra(search, relaxer, iter::once(code), None);
            search.during(share(number)..share(number + 1), flood).map(|outcome| outcome.labels)
        };
        // For each code that the seed leads to, its label from the nearest landmark.
        let mut nearest = flood(0, costs.relaxer(), seed)?;
        for number in 0..count {
            let reached = (0..).zip(&nearest).filter(|&(_, &label)| is_reached(label));
            let Some((farthest, _)) = reached.max_by_key(|&(_, &label)| label) else { break };
            let is_from = !lock.is_one_way() || number % 2 == 1;
            let relaxer = if is_from { costs.relaxer() } else { &backward };
            let labels = flood(number + 1, relaxer, Code(farthest))?;
            for (nearest, &label) in nearest.iter_mut().zip(&labels) {
                // The seed is no landmark, so the first one replaces it.
                let nearer = if number == 0 { label } else { label.min(*nearest) };
                *nearest =
                    if is_reached(*nearest) && is_reached(label) { nearer } else { *nearest };
            }
            landmarks.push(Landmark { labels, is_from, is_to: !lock.is_one_way() || !is_from });
        }
        Ok(Self(landmarks))
    }

    /// The `count` that give the best bounds from an open start to an open target.
    pub(super) fn choose(&self, start: Code, target: Code, count: usize) -> Chosen<'_> {
        let all = self.0.iter().map(|landmark| (landmark, landmark.labels[target.0 as usize]));
        let mut all: Vec<_> = all.filter(|&(_, there)| is_reached(there)).collect();
        all.sort_by_key(|&(landmark, there)| Reverse(landmark.bound(start.0, there)));
        all.truncate(count);
        Chosen(all)
    }

    pub(super) fn footprint(&self) -> usize {
        self.0.iter().map(|landmark| size_of_val(&landmark.labels[..])).sum()
    }
}

impl Landmark {
    /// The bound from an open code to one whose label is `there`.
    #[inline(always)]
    fn bound(&self, code: u32, there: Label) -> i64 {
        let rise = there - self.labels[code as usize];
        (if self.is_from { rise } else { 0 }).max(if self.is_to { -rise } else { 0 })
    }
}

impl Chosen<'_> {
    /// The bound from an open code to the target. If the target leads to a landmark and the code
    /// does not, there is no way, and this is at least [`BEYOND`](super::weights::BEYOND).
    #[inline(always)]
    pub(super) fn bound(&self, code: u32) -> u64 {
        let bounds = self.0.iter().map(|&(landmark, there)| landmark.bound(code, there));
        bounds.fold(0, i64::max).cast_unsigned()
    }
}
