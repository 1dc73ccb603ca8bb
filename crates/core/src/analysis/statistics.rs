//! The statistics of a safe, without a distance for each code.

use std::ops::ControlFlow;

use crate::safe::code_set::CodeSet;
use crate::search::free;
use crate::search::plan::Plan;
use crate::search::tiled::bfs::{Reached, bfs};
use crate::search::tiled::spread::spread;
use crate::search::tiled::sweep::sweep;
use crate::{Code, Distance, Safe};

/// How a safe's codes lie, seen from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of blockages.
    pub blocked_count: u32,
    /// The codes that can be reached, the start included.
    pub reachable: u32,
    /// The open codes that cannot be reached.
    pub cut_off: u32,
    /// The reachable codes that take more turns than with nothing blocked.
    pub detoured: u32,
    /// The lowest of the codes that take the most turns. `None` if the start is blocked.
    pub hardest: Option<Code>,
    /// The number of codes at 0, 1, 2... turns.
    pub histogram: Vec<u32>,
}

impl Statistics {
    /// The most turns that a reachable code takes. `None` if the start is blocked.
    pub fn max_turns(&self) -> Option<u32> {
        (self.histogram.len() as u32).checked_sub(1)
    }

    /// The mean turns of the reachable codes. `None` if the start is blocked.
    pub fn mean_turns(&self) -> Option<f64> {
        let total: u64 = self.histogram.iter().zip(0..).map(|(&n, t)| u64::from(n) * t).sum();
        (self.reachable > 0).then(|| total as f64 / f64::from(self.reachable))
    }
}

impl Safe {
    /// The safe's statistics. This is faster than [`distances`](Self::distances), and keeps only
    /// a few bits a code.
    pub fn statistics(&self) -> Statistics {
        measure(&Plan::of(self), self)
    }
}

#[derive(Default)]
struct Levels {
    histogram: Vec<u32>,
    hardest: Option<Code>,
    /// The open codes that are detoured or cut off.
    not_direct: u32,
}

pub(crate) fn measure(plan: &Plan, safe: &Safe) -> Statistics {
    let blocked_count = safe.blocked_count();
    let open = safe.lock().size() - blocked_count;
    let Levels { histogram, hardest, not_direct } = if safe.is_blocked(safe.start()) {
        Levels { not_direct: open, ..Levels::default() }
    } else if let Some(exceptions) = spread(plan, safe) {
        from_exceptions(plan, safe, &exceptions)
    } else {
        from_bfs(plan, safe)
    };
    let reachable = histogram.iter().sum();
    let cut_off = open - reachable;
    let detoured = not_direct - cut_off;
    Statistics { blocked_count, reachable, cut_off, detoured, hardest, histogram }
}

/// Corrects the histogram of the empty lock for each blockage and exception.
fn from_exceptions(plan: &Plan, safe: &Safe, exceptions: &[(Code, Distance)]) -> Levels {
    let mut histogram = plan.free_histogram.clone();
    if let CodeSet::Bits(_) = safe.blockages() {
        let mut blocked = Vec::new();
        for (first, base, extra) in plan.free.runs(0..safe.lock().size()) {
            let counts = &mut histogram[base as usize..];
            for code in safe.list_blocked(first..first + extra.len() as u32, &mut blocked) {
                counts[usize::from(extra[(code.0 - first) as usize])] -= 1;
            }
        }
    } else {
        safe.blocked().for_each(|code| histogram[plan.free.get(code) as usize] -= 1);
    }
    for &(code, distance) in exceptions {
        histogram[plan.free.get(code) as usize] -= 1;
        if let Some(turns) = distance.turns() {
            histogram.resize(histogram.len().max(turns as usize + 1), 0);
            histogram[turns as usize] += 1;
        }
    }
    while histogram.pop_if(|count| *count == 0).is_some() {}

    let most = histogram.len() as u32 - 1;
    let is_direct = |code| {
        let listed = exceptions.binary_search_by_key(&Code(code), |&(code, _)| code);
        listed.is_err() && !safe.is_blocked(Code(code))
    };
    let direct = free::lowest_at(safe.lock().wheels(), &plan.home, most, 0, &is_direct).map(Code);
    let detoured = exceptions.iter().find(|(_, distance)| distance.turns() == Some(most));
    let hardest = direct.into_iter().chain(detoured.map(|&(code, _)| code)).min();
    Levels { histogram, hardest, not_direct: exceptions.len() as u32 }
}

fn from_bfs(plan: &Plan, safe: &Safe) -> Levels {
    let mut not_direct = 0;
    sweep(plan, safe, &mut |_, _, count| {
        not_direct += count as u32;
        ControlFlow::Continue(())
    });
    let mut histogram = Vec::new();
    let lowest = bfs(plan, safe, &mut |reached| {
        match reached {
            Reached::Thin(entries) => {
                histogram
                    .extend(entries.chunk_by(|a, b| a.1 == b.1).map(|level| level.len() as u32));
            }
            Reached::Thick { count, .. } => histogram.push(count),
        }
        ControlFlow::Continue(())
    });
    let hardest = lowest.map(|position| Code(plan.tiling.code(position)));
    Levels { histogram, hardest, not_direct }
}
