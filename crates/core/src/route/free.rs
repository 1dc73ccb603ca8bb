//! What the ways from some starts would be with nothing blocked, and so each code's state.

use std::ops::Range;

use super::dijkstra::dijkstra;
use super::map::collected;
use super::turns::distances;
use crate::safe::Heading;
use crate::tuning::VISITS_A_REPORT;
use crate::{
    Code, Costs, Distance, Distances, Error, RouteMap, Search, Selection, State, bits, memory,
};

/// The free distances from the open starts, as [`Router::free_map`](crate::Router::free_map) finds
/// them.
#[derive(Debug)]
pub struct FreeMap {
    turns: Distances,
    /// With costs, a bit for each code that costs no more than with nothing blocked.
    direct: Option<Vec<u64>>,
}

impl FreeMap {
    pub(super) fn new(
        search: &Search<'_>,
        costs: Option<&Costs>,
        starts: &Selection,
    ) -> Result<Self, Error> {
        let (lock, blank) = (search.lock(), search.lock().blank(Code::ZERO));
        let open =
            Selection::new(lock, starts.codes().filter(|code| !search.safe.blocks(code.0)), [])?;
        let middle = if costs.is_some() { 0.9 } else { 0.0 };
        let direct = |costs| search.during(0.0..middle, |search| direct(search, costs, &open));
        let direct = costs.map(direct).transpose()?;
        let turns = search.during(middle..1.0, |search| distances(&search.of(&blank), &open))?;
        Ok(Self { turns, direct })
    }

    /// The fewest turns with nothing blocked, whatever the costs, for a range of indices as far as
    /// the lock goes. They are [`Distance::CUT_OFF`] where there is no way even then.
    pub fn turns_within(&self, indices: Range<u32>) -> Vec<Distance> {
        self.turns.within(indices)
    }

    /// Roughly the bytes of memory that this holds.
    pub fn footprint(&self) -> usize {
        self.turns.footprint() + self.direct.as_deref().map_or(0, size_of_val)
    }
}

impl RouteMap {
    /// The state of each code, where `free` is of the same router and starts. With costs, a code is
    /// direct if it costs as much as with nothing blocked.
    pub fn states_within(&self, free: &FreeMap, indices: Range<u32>) -> Vec<State> {
        let indices = self.clip(indices.start..indices.end.min(free.turns.safe().lock().size()));
        let Some(direct) = &free.direct else {
            let both =
                self.turns_within(indices.clone()).into_iter().zip(free.turns_within(indices));
            return collected(
                both.map(|(found, free)| found.state(free.turns().unwrap_or(u32::MAX))),
            );
        };
        collected(indices.map(|code| match () {
            () if self.safe().blocks(code) => State::Blocked,
            () if !self.reaches(Code(code)) => State::CutOff,
            () if bits::get(direct, code) => State::Direct,
            () => State::Detoured,
        }))
    }
}

/// The codes to which some cheapest way of the blank lock is open. Finding them so takes the labels
/// of one search at a time, where comparing two searches would take those of both.
fn direct(search: &Search<'_>, costs: &Costs, open: &Selection) -> Result<Vec<u64>, Error> {
    let (size, blank, weights) =
        (search.lock().size(), search.lock().blank(Code::ZERO), costs.weights());
    let flood =
        |search: &Search<'_>| dijkstra(&search.of(&blank), costs.relaxer(), open.codes(), None);
    let free = search.during(0.0..0.5, flood)?.labels;

    let (mut direct, mut stack) = (memory::zeroed(size.div_ceil(64) as usize), Vec::new());
    let mut count = 0u32;
    for Code(start) in open.codes() {
        bits::set(&mut direct, start);
        stack.push(start);
        while let Some(code) = stack.pop() {
            search.safe.each_open_turn(code, Heading::Forward, |direction, near| {
                let there = weights.plus(free[code as usize], weights.of_directions[direction]);
                if there == free[near as usize] && !bits::get(&direct, near) {
                    bits::set(&mut direct, near);
                    memory::push(&mut stack, near);
                }
            });
            count += 1;
            if u64::from(count).is_multiple_of(VISITS_A_REPORT) {
                search.report(0.5 + 0.5 * f64::from(count) / f64::from(size))?;
            }
        }
    }
    Ok(direct)
}
