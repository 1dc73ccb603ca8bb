//! Detour spreading: all distances on a grid, when the blockages change few of them.
//!
//! A code is *direct* if it is as near as with nothing blocked, so that its distance is a sum over
//! the wheels. The [sweep](super::sweep) finds the other codes. Each gets a first distance from its
//! direct neighbours, and a shortest-path search among them alone does the rest (Ramalingam and Reps'
//! method for deletions). Beyond the sweep, the cost follows their number, not the size of the lock.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::layout::{BitLayout, Board};
use super::sweep::sweep;
use super::{Origin, Plan};
use crate::bits::{self, Ones};
use crate::lock::wheel::{each_neighbour, each_turn};
use crate::{Code, Distance, Safe, Search, memory};

/// The distances of a safe in which every open code is direct but a few.
#[derive(Debug)]
pub(crate) struct Exceptions {
    pub(crate) origin: Arc<Origin>,
    /// Those few, in order.
    pub(crate) all: Vec<(Code, Distance)>,
}

impl Exceptions {
    /// The distance of an open code.
    #[inline]
    pub(crate) fn get(&self, code: Code) -> Distance {
        match self.all.binary_search_by_key(&code, |&(code, _)| code) {
            Ok(at) => self.all[at].1,
            Err(_) => Distance::new(self.origin.free.get(code)),
        }
    }
}

/// The exceptions of a safe on a grid. `None` if there are more than pay, or the start is blocked.
pub(crate) fn spread(search: &Search<'_>) -> Option<Exceptions> {
    let (safe, plan) = (search.safe, Plan::of(search));
    let limit = search.tuning.spread_limit(&plan.costs);
    if safe.is_blocked(safe.start()) {
        return None;
    }
    // Words are kept whole until it is known that their codes are few enough.
    let (origin, mut words, mut total) = (Origin::of(&plan, safe.start()), Vec::new(), 0);
    let shade = sweep(search, &origin, &mut |tile, bits, count| {
        total += count;
        if total > limit {
            return ControlFlow::Break(());
        }
        let firsts = (tile as u32 * plan.tiles.tiling.bits()..).step_by(64);
        memory::reserve(&mut words, count.min(bits.len()));
        words.extend(bits.iter().copied().zip(firsts).filter(|&(word, _)| word != 0));
        ControlFlow::Continue(())
    })?;
    let mut lost = memory::with_capacity(total);
    for (word, first) in words {
        lost.extend(Ones::all(&[word]).map(|bit| first + bit));
    }
    let all = if lost.is_empty() { Vec::new() } else { settle(safe, &origin, &shade, &lost) };
    Some(Exceptions { origin, all })
}

/// The distances of the `lost` positions: those that are open but not direct.
fn settle(safe: &Safe, origin: &Origin, shade: &Board, lost: &[u32]) -> Vec<(Code, Distance)> {
    let (tiling, any_blocked) = (&origin.plan.tiles.tiling, safe.has_blocked_turns());
    let is_blocked = |a, b| any_blocked && safe.blocks_turn(tiling.code(a), tiling.code(b));
    let mut pending = Board::new(tiling.tiles, tiling.words);
    let pending = pending.bits_mut();
    let mut seeds = memory::with_capacity(lost.len());
    for &position in lost {
        bits::set(pending, position);
        let mut least = u32::MAX;
        each_turn(&tiling.wheels, position, &origin.slots, |near, waste| {
            let is_closed = bits::get(shade.bits(), near) | is_blocked(position, near);
            least = least.min(if is_closed { u32::MAX } else { waste });
        });
        if least != u32::MAX {
            seeds.push((origin.free.get(Code(tiling.code(position))) + least, position));
        }
    }
    seeds.sort_unstable_by_key(|&(turns, _)| turns);

    // A BFS that takes in each seed when it gets to the seed's level. `settled` is its queue.
    let mut settled = memory::with_capacity(lost.len());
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
            let position = settled[at].0.0;
            each_neighbour(&tiling.wheels, position, |near| {
                if bits::get(pending, near) && !is_blocked(position, near) {
                    bits::take(pending, near);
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
