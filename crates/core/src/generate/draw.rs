//! The random choices that all kinds of case share.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashSet;

use crate::lock::wheel::{self, NEARER, each_turn};
use crate::{Code, Lock, Safe, bits};

/// The blockages that a sketch tries to leave for random ones, which make its cases differ.
pub(super) const SPARE: usize = 3;

/// The part of a case that makes it its kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    /// The codes that must be blocked, without repeats.
    pub(super) walls: Vec<u32>,
    /// The codes that must stay open, besides the two ends.
    pub(super) open: Vec<u32>,
    pub(super) target: u32,
}

/// The choices of one case. Changing what `new`, `below`, `fill` or `open_code` draw would change
/// the `random` cases, which are promised to stay.
pub(super) struct Draw<'a> {
    pub(super) lock: &'a Lock,
    pub(super) start: u32,
    /// The most blockages that the case may have.
    pub(super) budget: u32,
    random: Pcg64,
}

impl<'a> Draw<'a> {
    pub(super) fn new(blank: &'a Safe, budget: u32, key: &[u64]) -> Self {
        let (lock, start) = (blank.lock(), blank.start().0);
        let mut random = Pcg64::new(0, 0);
        for word in lock.slots().chain([start]).map(u64::from).chain(key.iter().copied()) {
            let state = u128::from(random.next_u64()) << 64 | u128::from(random.next_u64() ^ word);
            random = Pcg64::new(state, 0);
        }
        Self { lock, start, budget, random }
    }

    /// A number below `bound`, uniform to within 2^-32.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.random.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    pub(super) fn code(&mut self) -> u32 {
        self.below(self.lock.size())
    }

    pub(super) fn pick(&mut self, codes: &[u32]) -> Option<u32> {
        codes.get(self.below(codes.len() as u32) as usize).copied()
    }

    /// The end to build walls round, and the other. Walls round the start vary little, so
    /// they are only chosen when there are blockages to spare.
    pub(super) fn ends(&mut self, target: u32) -> (u32, u32) {
        let has_spare = 4 * self.lock.wheel_count() + 2 * SPARE <= self.budget as usize;
        if has_spare && self.below(2) == 0 { (self.start, target) } else { (target, self.start) }
    }

    /// Any code that is not blocked. There must be one.
    pub(super) fn open_code(&mut self, safe: &Safe) -> Code {
        loop {
            let code = Code(self.code());
            if !safe.is_blocked(code) {
                return code;
            }
        }
    }

    /// A code as far from `code` as any.
    pub(super) fn antipode(&self, code: u32) -> u32 {
        let slots = self.lock.wheels().iter().zip(self.lock.slots_at(Code(code)));
        slots.map(|(wheel, slot)| (slot + wheel.slots / 2) % wheel.slots * wheel.stride).sum()
    }

    /// A random path that wastes no turn, with both ends.
    pub(super) fn direct_path(&mut self, from: u32, to: u32) -> Vec<u32> {
        let home = wheel::slots_of(self.lock.wheels(), to);
        let step = |&code: &u32| {
            let mut nearer = Vec::new();
            each_turn(self.lock.wheels(), code, &home, |near, waste| {
                nearer.extend((waste == NEARER).then_some(near));
            });
            self.pick(&nearer)
        };
        std::iter::successors(Some(from), step).collect()
    }

    pub(super) fn safe(&self, blocked: impl IntoIterator<Item = u32>) -> Safe {
        let blocked = blocked.into_iter().map(Code);
        Safe::new(self.lock, Code(self.start), blocked).expect("drawn codes are within the lock")
    }

    /// The sketch's safe, with uniform blockages added to make `total` as far as there is room.
    pub(super) fn fill(&mut self, sketch: &Sketch, total: u32) -> Safe {
        let mut settled = [&sketch.walls[..], &sketch.open, &[self.start, sketch.target]].concat();
        settled.sort_unstable();
        settled.dedup();
        let room = self.lock.size() - settled.len() as u32;
        let count = total.saturating_sub(sketch.walls.len() as u32).min(room);
        // The code of each rank among the others is past every settled code whose entry here is
        // no greater than that rank.
        let skips: Vec<_> = settled.iter().zip(0..).map(|(code, before)| code - before).collect();
        let code_of = |rank| rank + skips.partition_point(|&skip| skip <= rank) as u32;

        let (mut dense, mut sparse) = (Vec::new(), FxHashSet::default());
        if count > room / 1024 {
            dense = vec![0; room.div_ceil(64) as usize];
        }
        let mut is_new = |rank| {
            if dense.is_empty() {
                return sparse.insert(rank);
            }
            let was = bits::get(&dense, rank);
            bits::set(&mut dense, rank);
            !was
        };
        // Floyd's sampling: one draw for each code, however full the lock gets.
        let (lock, start) = (self.lock, Code(self.start));
        let ranks = (room - count..room).map(|top| {
            let rank = self.below(top + 1);
            if is_new(rank) {
                return rank;
            }
            is_new(top);
            top
        });
        let blocked = ranks.map(code_of).chain(sketch.walls.iter().copied()).map(Code);
        Safe::new(lock, start, blocked).expect("drawn codes are within the lock")
    }

    /// The sketch as a case, with as many blockages as the budget allows.
    pub(super) fn finish(&mut self, sketch: &Sketch) -> (Safe, Code) {
        (self.fill(sketch, self.budget), Code(sketch.target))
    }
}
