//! The statistics of a safe, without a distance for each code.

use std::ops::ControlFlow;

use crate::safe::code_set::CodeSet;
use crate::search::choose::Whole;
use crate::search::ring_scan::RingScan;
use crate::search::whole::spread::Exceptions;
use crate::search::whole::sweep::sweep;
use crate::search::whole::{Origin, Plan, Record, bfs};
use crate::search::{sum, uncancelled};
use crate::{Code, Distance, Error, Safe, Search, memory};

/// The codes whose distances are compared with their free distances at a time.
const STRETCH: u32 = 1 << 12;

/// How a safe's codes lie, seen from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of blocked codes.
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
    /// The safe's statistics. Where each wheel moves alone by one slot either way, or nothing is
    /// blocked, this is faster than [`distances`](Self::distances) and keeps only a few bits a code.
    pub fn statistics(&self) -> Statistics {
        uncancelled(self.search().statistics())
    }
}

struct Levels {
    histogram: Vec<u32>,
    hardest: Option<Code>,
    direct: u32,
}

impl Search<'_> {
    /// As [`Safe::statistics`].
    ///
    /// # Errors
    ///
    /// If the search is cancelled.
    pub fn statistics(&self) -> Result<Statistics, Error> {
        match self.safe.patterns() {
            [] => self.count_levels(),
            _ => self.of(&self.safe.unshared()).count_levels(),
        }
    }

    fn count_levels(&self) -> Result<Statistics, Error> {
        let blocked_count = self.safe.blocked_set().count();
        let open = self.lock().size() - blocked_count;
        let Levels { histogram, hardest, direct } = match self.spread() {
            Some(exceptions) => from_exceptions(self.safe, open, &exceptions),
            None if self.whole_method() == Whole::RingScan => {
                let free = RingScan::new(&self.lock().blank(self.safe.start()));
                let (histogram, hardest, direct) = RingScan::new(self.safe).levels(&free);
                Levels { histogram, hardest, direct }
            }
            None => from_bfs(self, open)?,
        };
        let reachable = histogram.iter().sum();
        let (cut_off, detoured) = (open - reachable, reachable - direct);
        Ok(Statistics { blocked_count, reachable, cut_off, detoured, hardest, histogram })
    }
}

/// Corrects the histogram of the empty lock for each blockage and exception.
fn from_exceptions(safe: &Safe, open: u32, exceptions: &Exceptions) -> Levels {
    let Exceptions { origin, all: exceptions } = exceptions;
    let mut histogram = origin.histogram.clone();
    if let CodeSet::Bits(_) = safe.blocked_set() {
        let mut blocked = Vec::new();
        for (first, base, extra) in origin.free.runs(0..safe.lock().size()) {
            let counts = &mut histogram[base as usize..];
            for code in safe.list_blocked(first..first + extra.len() as u32, &mut blocked) {
                counts[usize::from(extra[(code.0 - first) as usize])] -= 1;
            }
        }
    } else {
        safe.blocked().for_each(|code| histogram[origin.free.get(code) as usize] -= 1);
    }
    for &(code, distance) in exceptions {
        histogram[origin.free.get(code) as usize] -= 1;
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
    let direct = sum::lowest_at(safe.lock().wheels(), &origin.slots, most, 0, &is_direct).map(Code);
    let detoured = exceptions.iter().find(|(_, distance)| distance.turns() == Some(most));
    let hardest = direct.into_iter().chain(detoured.map(|&(code, _)| code)).min();
    Levels { histogram, hardest, direct: open - exceptions.len() as u32 }
}

fn from_bfs(search: &Search<'_>, open: u32) -> Result<Levels, Error> {
    let (plan, is_blank, mut histogram) = (Plan::of(search), search.safe.is_blank(), Vec::new());
    let mut counted = plan.direct_count(search.safe.start());
    // Where neither that nor the sweep can count the direct codes, it takes every distance.
    let is_recorded = search.whole_method() == Whole::Bfs && !is_blank && counted.is_none();
    let mut record = is_recorded.then(|| Record::new(&plan));
    let last = bfs(search, &plan, &search.starts(), None, &mut |reached| {
        record.iter_mut().for_each(|record| record.note(search.tuning, reached));
        counted.iter_mut().for_each(|counted| counted.note(reached));
        reached.each_level(|count| memory::push(&mut histogram, count));
    })?;
    let hardest = last.map(|(code, _)| code);
    let direct = match (record, counted) {
        // A code that is one turn from the start is direct too.
        _ if is_blank || histogram.len() <= 2 => histogram.iter().sum(),
        (_, Some(counted)) => counted.count,
        (Some(record), _) => direct_in(search, &record)?,
        _ => {
            let mut direct = open;
            sweep(search, &Origin::of(&plan, search.safe.start()), &mut |_, _, count| {
                direct -= count as u32;
                ControlFlow::Continue(())
            });
            direct
        }
    };
    Ok(Levels { histogram, hardest, direct })
}

fn direct_in(search: &Search<'_>, record: &Record) -> Result<u32, Error> {
    let (free, size) = (search.free_turns()?, search.lock().size());
    let stretches = (0..size).step_by(STRETCH as usize).map(|at| at..size.min(at + STRETCH));
    let counts = stretches.filter(|stretch| record.touches(stretch.clone())).map(|stretch| {
        let pairs = record.within(stretch.clone()).into_iter().zip(free.within(stretch));
        pairs
            .map(|(found, free)| u32::from((found == free) & (found != Distance::CUT_OFF)))
            .sum::<u32>()
    });
    Ok(counts.sum())
}
