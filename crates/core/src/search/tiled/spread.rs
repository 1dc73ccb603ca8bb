//! Detour spreading: all targets, when few codes are not direct.
//!
//! The [sweep](super::sweep) finds those codes. Each is seeded from its direct neighbours, and a
//! shortest-path search among them alone does the rest, after Ramalingam and Reps' method for
//! deletions. Beyond the sweep, the cost follows their number and not the size of the lock.

use std::ops::ControlFlow;

use super::board::Board;
use super::sweep::sweep;
use crate::bits::{self, Ones};
use crate::lock::wheel::{each_neighbour, each_turn};
use crate::search::plan::Plan;
use crate::{Code, Distance, Safe};

/// The open codes that are not direct, in order, with their distances. `None` if there are more
/// than the plan allows. The start must be open.
pub(crate) fn spread(plan: &Plan, safe: &Safe) -> Option<Vec<(Code, Distance)>> {
    // With the start walled in, the sweep would cost more than the BFS that has to follow it.
    let mut has_way_out = false;
    each_neighbour(safe.lock().wheels(), safe.start().0, |near| {
        has_way_out |= !safe.is_blocked(Code(near))
    });
    if plan.spread_limit == 0 || !has_way_out {
        return None;
    }
    let mut lost = Vec::new();
    let shade = sweep(plan, safe, &mut |tile, bits, count| {
        if lost.len() + count > plan.spread_limit {
            return ControlFlow::Break(());
        }
        lost.extend(Ones::all(bits).map(|bit| tile as u32 * plan.tiling.bits() + bit));
        ControlFlow::Continue(())
    })?;
    Some(if lost.is_empty() { Vec::new() } else { settle(plan, &shade, &lost) })
}

fn settle(plan: &Plan, shade: &Board, lost: &[u32]) -> Vec<(Code, Distance)> {
    let tiling = &plan.tiling;
    let mut pending = Board::new(tiling.tiles, tiling.words);
    let pending = pending.bits_mut();
    let mut seeds = Vec::with_capacity(lost.len());
    for &position in lost {
        bits::set(pending, position);
        let mut least = u32::MAX;
        each_turn(&tiling.wheels, position, &plan.home, |near, waste| {
            least = least.min(if bits::get(shade.bits(), near) { u32::MAX } else { waste });
        });
        if least != u32::MAX {
            seeds.push((plan.free.get(Code(tiling.code(position))) + least, position));
        }
    }
    seeds.sort_unstable_by_key(|&(turns, _)| turns);

    // A BFS that takes in each seed when it gets to the seed's level. `settled` is its queue.
    let mut settled = Vec::with_capacity(lost.len());
    let (mut seeds, mut next, mut level) = (seeds.into_iter().peekable(), 0, 0);
    loop {
        if next == settled.len() {
            let Some(&(turns, _)) = seeds.peek() else { break };
            level = turns;
        }
        while let Some((_, position)) = seeds.next_if(|&(turns, _)| turns == level) {
            if bits::take(pending, position) {
                settled.push((Code(position), Distance::new(level)));
            }
        }
        level += 1;
        for at in std::mem::replace(&mut next, settled.len())..next {
            each_neighbour(&tiling.wheels, settled[at].0.0, |near| {
                if bits::take(pending, near) {
                    settled.push((Code(near), Distance::new(level)));
                }
            });
        }
    }
    let cut_off = lost.iter().filter(|&&position| bits::get(pending, position));
    settled.extend(cut_off.map(|&position| (Code(position), Distance::CUT_OFF)));
    settled.iter_mut().for_each(|(place, _)| *place = Code(tiling.code(place.0)));
    settled.sort_unstable_by_key(|&(code, _)| code);
    settled
}
