//! One target: the cheap searches first.

use std::ops::ControlFlow;

use super::distances::Distances;
use crate::search::local::astar::astar;
use crate::search::local::walk::walk;
use crate::search::plan::Plan;
use crate::search::tiled::bfs::bfs;
use crate::search::tiled::spread::spread;
use crate::{Code, Distance, Error, Safe};

/// The dead ends that a walk may meet before A* takes over.
const QUICK_WALK: usize = 8;

impl Safe {
    /// The fewest turns from the start to `target`, or `None` if there is no way.
    ///
    /// Most targets take a few steps for each turn, whatever the size of the lock. The worst take
    /// as long as [`distances`](Self::distances).
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        let target = self.lock().check(target)?;
        Ok(nearby(self, target).unwrap_or_else(|| far(&Plan::of(self), self, target)).turns())
    }

    /// The codes on a shortest path from the start to `target`, both included.
    ///
    /// Of several, it is always the same one: going back from the target, each step is to the
    /// lowest code that is one turn nearer the start.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        match nearby_path(self, self.lock().check(target)?) {
            Some(path) => Ok(path),
            None => Distances::search(Plan::of(self), self, Some(target), &|_| ()).path(target),
        }
    }
}

/// The codes that a local search may visit: a fraction of the cost of searching the whole lock,
/// and a few megabytes at most.
fn effort_limit(safe: &Safe) -> usize {
    safe.lock().size() as usize / 4096
}

/// The distance of `target`, if a search near its ends can tell.
#[inline]
pub(crate) fn nearby(safe: &Safe, target: Code) -> Option<Distance> {
    if safe.is_blocked(target) {
        return Some(Distance::BLOCKED);
    }
    if safe.is_blocked(safe.start()) {
        return Some(Distance::CUT_OFF);
    }
    match walk(safe, target, QUICK_WALK) {
        Some(path) => Some(Distance::new(path.len() as u32 - 1)),
        None => from_both_ends(safe, target),
    }
}

/// An obstacle is cheap to get round from the end that it is near, and dear from the other.
fn from_both_ends(safe: &Safe, target: Code) -> Option<Distance> {
    let start = safe.start();
    let mut effort = safe.lock().free_turns(start, target) as usize + 24;
    loop {
        let found =
            astar(safe, target, start, effort).or_else(|| astar(safe, start, target, effort));
        effort *= 4;
        if found.is_some() || effort > effort_limit(safe) {
            return found;
        }
    }
}

/// The canonical path or the lack of one, if a search near the ends can tell.
pub(crate) fn nearby_path(safe: &Safe, target: Code) -> Option<Option<Vec<Code>>> {
    if safe.is_blocked(target) || safe.is_blocked(safe.start()) {
        return Some(None);
    }
    match walk(safe, target, QUICK_WALK + effort_limit(safe)) {
        Some(mut path) => {
            path.reverse();
            Some(Some(path))
        }
        None => (from_both_ends(safe, target)? == Distance::CUT_OFF).then_some(None),
    }
}

/// The distance of `target` by a search of the whole lock. Both ends must be open.
pub(crate) fn far(plan: &Plan, safe: &Safe, target: Code) -> Distance {
    if let Some(exceptions) = spread(plan, safe) {
        return Distances::among(&exceptions, plan, target);
    }
    let (position, mut turns) = (plan.tiling.position(target.0), None);
    bfs(plan, safe, &mut |reached| {
        turns = reached.find(&plan.tiling, position);
        if turns.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    turns.map_or(Distance::CUT_OFF, Distance::new)
}
