//! A small BFS round the end that a [descent](super::descent) aims for (Dillenburg and Nelson's
//! perimeter search). The descent then aims for the last level of that BFS, so it allows for an
//! obstacle near that end long before it gets there.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Effort;
use crate::Safe;
use crate::lock::bound::{Bound, Gap};
use crate::safe::Heading;

/// The first levels of a BFS from one end, kept to codes that could lie on a path of some length.
pub(super) struct Perimeter {
    pub(super) radius: u32,
    /// Their turns from that end.
    pub(super) within: FxHashMap<u32, u32>,
    /// The gaps between the last level and the other end. With none, there is no such path.
    pub(super) gaps: Vec<Gap>,
}

impl Perimeter {
    /// Grows from `end` for a path of `turns`, until it has about `size` codes. `gaps` lie between
    /// the two ends.
    pub(super) fn new(
        (safe, bound): (&Safe, &Bound),
        (end, heading): (u32, Heading),
        gaps: &[Gap],
        turns: u32,
        size: usize,
        effort: &mut Effort,
    ) -> Option<Self> {
        let (mut within, mut radius) = (FxHashMap::from_iter([(end, 0)]), 0);
        let fitting = gaps.iter().filter(|gap| gap.turns <= turns.into()).cloned();
        let mut rim = vec![(end, fitting.collect::<Vec<_>>())];
        while within.len() < size && radius < turns && !rim.is_empty() {
            radius += 1;
            let left = u64::from(turns - radius);
            for (code, gaps) in std::mem::take(&mut rim) {
                let before = rim.len();
                safe.each_open_turn(code, heading, |direction, near| {
                    let mut fitting =
                        gaps.iter().filter(|gap| bound.after(gap, direction) <= left).peekable();
                    if fitting.peek().is_some()
                        && let Entry::Vacant(entry) = within.entry(near)
                    {
                        entry.insert(radius);
                        let mut gaps: Vec<_> = fitting.cloned().collect();
                        gaps.iter_mut().for_each(|gap| bound.close(gap, direction, 1));
                        rim.push((near, gaps));
                    }
                });
                effort.spend((8 + 8 * (rim.len() - before)) * gaps.len())?;
            }
        }
        Some(Self { radius, within, gaps: rim.into_iter().flat_map(|(_, gaps)| gaps).collect() })
    }
}
