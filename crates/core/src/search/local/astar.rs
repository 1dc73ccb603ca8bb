//! A bounded A* for one target, ordered by the turns wasted so far (Hadlock's algorithm).
//!
//! A turn wastes 0, 1 or 2, so three stacks replace the heap. It settles a detour or a sealed
//! pocket near `from` at a cost that follows the obstacle and not the lock.

use rustc_hash::FxHashSet;

use crate::lock::wheel::{self, each_turn};
use crate::{Code, Distance, Safe};

/// The distance between two open codes, or `None` if `effort` codes were not enough to tell.
pub(crate) fn astar(safe: &Safe, from: Code, to: Code, effort: usize) -> Option<Distance> {
    let (wheels, blockages) = (safe.lock().wheels(), safe.blockages());
    let home = wheel::slots_of(wheels, to.0);
    let mut visited = FxHashSet::default();
    let mut stacks: [Vec<u32>; 3] = Default::default();
    let (mut here, mut wasted) = (from.0, 0);
    while here != to.0 {
        if visited.len() >= effort {
            return None;
        }
        if visited.insert(here) {
            each_turn(wheels, here, &home, |near, waste| {
                if !blockages.contains(near) {
                    stacks[waste as usize].push(near);
                }
            });
        }
        here = loop {
            match stacks[0].pop() {
                Some(code) => break code,
                None if stacks.iter().all(Vec::is_empty) => return Some(Distance::CUT_OFF),
                None => stacks.rotate_left(1),
            }
            wasted += 1;
        };
    }
    Some(Distance::new(wheel::free_turns(wheels, from.0, &home) + wasted))
}
