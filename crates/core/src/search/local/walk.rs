//! The *walk*: a depth-first search that takes only turns which lead nearer its goal. With few
//! blockages it gets there, and then no path can be shorter.

use super::{Effort, Found};
use crate::lock::wheel::{self, MAX_WHEELS, Wheel};
use crate::{Code, Safe, Search, bits};

/// Finds a path on a grid that wastes no turn, which proves the free distance. Going back from the
/// target and trying the lowest code first makes it the canonical one.
#[inline]
pub(in crate::search) fn walk(
    search: &Search<'_>,
    target: Code,
    effort: &mut Effort,
) -> Option<Found> {
    let (safe, dead_ends) = (search.safe, search.tuning.dead_ends);
    let path = match safe.only_bits() {
        Some(words) => walk_past(|_, to| bits::get(words, to), safe, target, dead_ends),
        None => walk_past(
            |from, to| safe.blocks(to) || safe.blocks_turn(from, to),
            safe,
            target,
            dead_ends,
        ),
    };
    // The walk never stops for lack of effort. It is counted so that a `Solver` knows when to search the whole lock.
    effort.spend(2 * path.as_ref().map_or(4 * dead_ends, Vec::len) + 8);
    path.map(Found::Path)
}

/// The turns that lead nearer the start, as bits in the order of the codes that they lead to: first
/// those that lower the code, from the left wheel, then those that raise it, from the right. Even
/// bits are turns up, and odd bits turns down.
#[derive(Clone, Copy, Default)]
struct NearerTurns([u64; 2]);

impl NearerTurns {
    /// Sets the turns of one wheel.
    #[inline(always)]
    fn aim(&mut self, number: usize, wheel: &Wheel, slot: u32, origin: u32) {
        let ahead = origin + if origin < slot { wheel.round } else { 0 } - slot;
        let up = (ahead != 0) & (2 * ahead <= wheel.round);
        let nearer = u64::from(up) | u64::from(2 * ahead >= wheel.round) << 1;
        let lowering = u64::from(slot + 1 == wheel.slots) | u64::from(slot != 0) << 1;
        let [lower, raise] = &mut self.0;
        let (low, high) = (2 * number, 62 - 2 * number);
        *lower = *lower & !(3 << low) | (nearer & lowering) << low;
        *raise = *raise & !(3 << high) | (nearer & !lowering) << high;
    }

    /// Takes the first turn: its wheel, and 0 for up or 1 for down.
    #[inline(always)]
    fn take(&mut self) -> Option<(usize, usize)> {
        let [lower, raise] = &mut self.0;
        let (turns, flip) = if *lower != 0 { (lower, 0) } else { (raise, 31) };
        let bit = (*turns != 0).then(|| turns.trailing_zeros() as usize)?;
        *turns &= *turns - 1;
        Some(((bit / 2) ^ flip, bit % 2))
    }
}

#[inline(always)]
fn walk_past(
    is_blocked: impl Fn(u32, u32) -> bool,
    safe: &Safe,
    target: Code,
    dead_ends: usize,
) -> Option<Vec<Code>> {
    let (wheels, start) = (safe.lock().wheels(), safe.start().0);
    let (mut path, mut dead) = (Vec::with_capacity(32), Vec::new());
    let (mut here, mut slots) = (target.0, [(0, 0); MAX_WHEELS]);
    // Turns are tried in the order of their codes, so back from a dead end the lower ones are done.
    let mut lowest = 0;
    loop {
        let mut nearer = NearerTurns::default();
        for (number, (wheel, slot, origin)) in wheel::pairs(wheels, here, start).enumerate() {
            slots[number] = (slot, origin);
            nearer.aim(number, wheel, slot, origin);
        }
        let mut untried = nearer;
        while let Some((number, down)) = untried.take() {
            let (wheel, (slot, origin)) = (&wheels[number], slots[number]);
            let turned = wheel.beside(slot)[down];
            let near = wheel.moved(here, slot, turned);
            if near >= lowest && !dead.contains(&near) && !is_blocked(here, near) {
                path.push(Code(std::mem::replace(&mut here, near)));
                slots[number].0 = turned;
                nearer.aim(number, wheel, turned, origin);
                (untried, lowest) = (nearer, 0);
            }
        }
        if here == start {
            path.push(Code(here));
            return Some(path);
        }
        let back = path.pop().filter(|_| dead.len() < dead_ends)?;
        dead.reserve(16);
        lowest = here + 1;
        dead.push(std::mem::replace(&mut here, back.0));
    }
}
