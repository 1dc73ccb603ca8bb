//! Which search runs when.

use super::distances::{Distances, Form};
use super::local::{Effort, Found, astar, descend, meet, walk};
use super::ring_scan::RingScan;
use super::whole::spread::{Exceptions, spread};
use super::whole::{Plan, Record, bfs};
use crate::lock::Class;
use crate::safe::code_set::CodeSet;
use crate::{Code, Error, Lock, Search};

/// A search for one target, which gives up when it has spent its effort.
#[derive(Clone, Copy)]
enum Local {
    Walk,
    AStar,
    Descent,
    Meet,
}

/// How a whole lock is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whole {
    RingScan,
    /// By detour spreading, unless too many codes turn out not to be direct.
    SpreadThenBfs,
    Bfs,
}

/// The searches to try in turn for one target, and those for all targets or when they all give up.
#[inline]
fn choose(lock: &Lock) -> (&'static [Local], Whole) {
    use Local::*;
    match lock.class() {
        _ if lock.wheel_count() == 1 && lock.goes_by_ones() => (&[], Whole::RingScan),
        // Here working out the descent's bound is itself a search of the whole lock.
        _ if lock.wheel_count() == 1 => (&[Meet], Whole::Bfs),
        Class::Grid => (&[Walk, AStar, Descent], Whole::SpreadThenBfs),
        Class::Separate | Class::Linked => (&[Descent, Meet], Whole::Bfs),
    }
}

impl Search<'_> {
    /// What the searches near the ends can tell of a target. Adds their steps to `spent`.
    #[inline]
    pub(crate) fn nearby(&self, target: Code, with_path: bool, spent: &mut u64) -> Option<Found> {
        if self.safe.blocks(target.0) || self.safe.blocks(self.safe.start().0) {
            return Some(Found::NoWay);
        }
        let mut known = None;
        for method in choose(self.lock()).0 {
            let effort = &mut Effort::new(self.tuning.local_effort(self.lock().size()));
            let found = match method {
                Local::Walk => walk(self, target, effort),
                Local::AStar => astar(self, target, effort),
                Local::Descent => descend(self, target, known, with_path, effort),
                Local::Meet => meet(self.safe, target, effort),
            };
            *spent += effort.spent();
            match found {
                Some(Found::Turns(turns)) if with_path => known = Some(turns),
                Some(found) => return Some(found),
                None => {}
            }
        }
        None
    }

    /// The turns to a target, if there is a way and the searches near the ends find it.
    pub(crate) fn turns_if_near(&self, target: Code) -> Option<u32> {
        self.nearby(target, false, &mut 0)?.turns()
    }

    pub(crate) fn whole_method(&self) -> Whole {
        choose(self.lock()).1
    }

    /// The open codes that are not direct, if spreading applies and finds few enough.
    pub(crate) fn spread(&self) -> Option<Exceptions> {
        (self.whole_method() == Whole::SpreadThenBfs).then(|| spread(self)).flatten()
    }

    /// All distances, if they can be had without a BFS.
    pub(super) fn without_bfs(&self) -> Option<Distances> {
        let form = match self.whole_method() {
            Whole::RingScan => Form::RingScan(RingScan::new(self.safe)),
            Whole::SpreadThenBfs if self.tuning.sweeps(&Plan::of(self).costs) => {
                Form::Exceptions(spread(self)?)
            }
            _ => return None,
        };
        Some(Distances::new(self.safe, form))
    }

    /// All distances. With a target, codes farther than it may be left as cut off.
    pub(super) fn whole(&self, target: Option<Code>) -> Result<Distances, Error> {
        if let Some(distances) = self.without_bfs() {
            return Ok(distances);
        }
        let targets = target.map(|target| CodeSet::List(vec![target.0]));
        let (record, _) = Record::search(self, &self.starts(), targets.as_ref())?;
        Ok(Distances::of_record(self.safe, record))
    }

    /// The turns to one target by a search of the whole lock, which records nothing.
    pub(super) fn far(&self, target: Code) -> Result<Option<u32>, Error> {
        if let Some(distances) = self.without_bfs() {
            return distances.turns(target);
        }
        let targets = CodeSet::List(vec![target.0]);
        let found = bfs(self, &Plan::of(self), &self.starts(), Some(&targets), &mut |_| ())?;
        Ok(found.map(|(_, turns)| turns))
    }
}
