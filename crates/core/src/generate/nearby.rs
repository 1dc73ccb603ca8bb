//! The codes nearest the start, on a lock where a free distance is not a quick sum.
//!
//! Targets are drawn from these, so each can be reached with nothing blocked, and no case needs a
//! search of the whole lock to find how far its target is.

use rustc_hash::FxHashMap;

use crate::Lock;

/// The most turns that are looked at. The nearer a target, the cheaper it is to check a case.
const EFFORT: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct Nearby {
    /// Nearest first.
    pub(super) codes: Vec<u32>,
    turns: FxHashMap<u32, u32>,
}

impl Nearby {
    pub(super) fn of(lock: &Lock, start: u32) -> Self {
        let (mut codes, mut turns) = (vec![start], FxHashMap::from_iter([(start, 0)]));
        let (forward, mut at) = (lock.directions().forward, 0);
        let most = EFFORT / (forward.count_ones() as usize).max(8);
        while let Some(&code) = codes.get(at).filter(|_| codes.len() < most) {
            let next = turns[&code] + 1;
            lock.stepper().each(code, forward, |_, near| {
                turns.entry(near).or_insert_with(|| {
                    codes.push(near);
                    next
                });
            });
            at += 1;
        }
        Self { codes, turns }
    }

    /// A code's free distance, or `u32::MAX` if it is not one of these.
    pub(super) fn turns(&self, code: u32) -> u32 {
        self.turns.get(&code).copied().unwrap_or(u32::MAX)
    }

    /// Those that take at least so many turns.
    pub(super) fn beyond(&self, turns: u32) -> &[u32] {
        &self.codes[self.codes.partition_point(|&code| self.turns(code) < turns)..]
    }
}
