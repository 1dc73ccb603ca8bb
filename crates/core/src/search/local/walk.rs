//! The direct walk: a depth-first search that only takes turns which lower the free distance.

use rustc_hash::FxHashSet;

use crate::lock::wheel::{self, MAX_WHEELS, Wheel};
use crate::safe::code_set::CodeSet;
use crate::{Code, Safe, bits};

/// A path from `target` back to the start that wastes no turn, which proves the free distance.
/// Trying the lowest code first makes it the canonical one.
///
/// `None` if there is no such path, or `dead_ends` dead ends were met. Both ends must be open.
#[inline]
pub(crate) fn walk(safe: &Safe, target: Code, dead_ends: usize) -> Option<Vec<Code>> {
    match safe.blockages() {
        CodeSet::Bits(words) => walk_past(|code| bits::get(words, code), safe, target, dead_ends),
        list => walk_past(|code| list.contains(code), safe, target, dead_ends),
    }
}

/// The turns that lead nearer home, as bits in the order of the codes that they lead to: first
/// those that lower the code, from the left wheel, then those that raise it, from the right. Even
/// bits are turns up, and odd bits turns down.
#[derive(Clone, Copy, Default)]
struct Ways([u64; 2]);

impl Ways {
    /// Sets the turns of one wheel.
    #[inline(always)]
    fn aim(&mut self, number: usize, wheel: &Wheel, slot: u32, home: u32) {
        let ahead = home + if home < slot { wheel.slots } else { 0 } - slot;
        let up = (ahead != 0) & (2 * ahead <= wheel.slots);
        let ways = u64::from(up) | u64::from(2 * ahead >= wheel.slots) << 1;
        let lowering = u64::from(slot + 1 == wheel.slots) | u64::from(slot != 0) << 1;
        let [lower, raise] = &mut self.0;
        let (low, high) = (2 * number, 62 - 2 * number);
        *lower = *lower & !(3 << low) | (ways & lowering) << low;
        *raise = *raise & !(3 << high) | (ways & !lowering) << high;
    }

    /// Takes the first turn: its wheel, and 0 for up or 1 for down.
    #[inline(always)]
    fn take(&mut self) -> Option<(usize, usize)> {
        let [lower, raise] = &mut self.0;
        let (ways, flip) = if *lower != 0 { (lower, 0) } else { (raise, 31) };
        let bit = (*ways != 0).then(|| ways.trailing_zeros() as usize)?;
        *ways &= *ways - 1;
        Some(((bit / 2) ^ flip, bit % 2))
    }
}

#[inline(always)]
fn walk_past(
    is_blocked: impl Fn(u32) -> bool,
    safe: &Safe,
    target: Code,
    dead_ends: usize,
) -> Option<Vec<Code>> {
    let (wheels, start) = (safe.lock().wheels(), safe.start().0);
    let (mut path, mut dead) = (Vec::with_capacity(32), FxHashSet::default());
    let (mut here, mut slots) = (target.0, [(0, 0); MAX_WHEELS]);
    loop {
        let mut ways = Ways::default();
        for (number, (wheel, slot, home)) in wheel::pairs(wheels, here, start).enumerate() {
            slots[number] = (slot, home);
            ways.aim(number, wheel, slot, home);
        }
        let mut untried = ways;
        while let Some((number, way)) = untried.take() {
            let (wheel, (slot, home)) = (&wheels[number], slots[number]);
            let turned = wheel.beside(slot)[way];
            let near = wheel.moved(here, slot, turned);
            if !is_blocked(near) && (dead.is_empty() || !dead.contains(&near)) {
                path.push(Code(std::mem::replace(&mut here, near)));
                slots[number].0 = turned;
                ways.aim(number, wheel, turned, home);
                untried = ways;
            }
        }
        if here == start {
            path.push(Code(here));
            return Some(path);
        }
        let back = path.pop().filter(|_| dead.len() < dead_ends)?;
        dead.insert(std::mem::replace(&mut here, back.0));
    }
}
