//! The direct walk: a depth-first search that only takes turns which lower the free distance.

use rustc_hash::FxHashSet;

use crate::wheel::{self, NEARER, each_turn};
use crate::{Code, Safe};

/// A path from `target` back to the start that wastes no turn, which proves the free distance.
/// Trying the lowest code first makes it the canonical one.
///
/// `None` if there is no such path, or `dead_ends` dead ends were met. Both ends must be open.
#[inline]
pub(super) fn walk(safe: &Safe, target: Code, dead_ends: usize) -> Option<Vec<Code>> {
    let (wheels, blockages) = (safe.lock().wheels(), safe.blockages());
    let home = wheel::slots_of(wheels, safe.start().0);
    let mut path = Vec::with_capacity(wheel::free_turns(wheels, target.0, &home) as usize + 1);
    let mut dead = FxHashSet::default();
    let mut here = target;
    while here != safe.start() {
        let mut lowest = u32::MAX;
        each_turn(wheels, here.0, &home, |near, waste| {
            if waste == NEARER
                && near < lowest
                && !blockages.contains(near)
                && !dead.contains(&near)
            {
                lowest = near;
            }
        });
        if lowest != u32::MAX {
            path.push(std::mem::replace(&mut here, Code(lowest)));
        } else {
            let back = path.pop().filter(|_| dead.len() < dead_ends)?;
            dead.insert(std::mem::replace(&mut here, back).0);
        }
    }
    path.push(here);
    Some(path)
}
