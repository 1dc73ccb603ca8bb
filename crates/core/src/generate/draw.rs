//! The random choices that all kinds of case share.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashSet;

use super::nearby::Nearby;
use crate::lock::wheel::{self, NEARER, each_turn};
use crate::safe::code_set::no_bits;
use crate::{Code, Lock, Safe, SafeBuilder, bits, memory};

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

/// Different numbers below some bound.
pub(super) enum Sample {
    Bits(Vec<u64>),
    /// In order.
    List(Vec<u64>),
}

/// The choices of one case. Changing what `new`, `below`, `sample`, `fill` or `open_code` draw would
/// change the `random` cases, which are promised to stay.
pub(super) struct Draw<'a> {
    pub(super) lock: &'a Lock,
    pub(super) start: u32,
    /// The most blockages that the case may have.
    pub(super) budget: u32,
    /// `None` on a grid, where any code will do for a target, and for the kinds that need none.
    pub(super) nearby: Option<&'a Nearby>,
    random: Pcg64,
}

impl<'a> Draw<'a> {
    pub(super) fn new(
        blank: &'a Safe,
        nearby: Option<&'a Nearby>,
        budget: u32,
        key: &[u64],
    ) -> Self {
        let (lock, start) = (blank.lock(), blank.start().0);
        let mut random = Pcg64::new(0, 0);
        for word in lock.slots().chain([start]).map(u64::from).chain(key.iter().copied()) {
            let state = u128::from(random.next_u64()) << 64 | u128::from(random.next_u64() ^ word);
            random = Pcg64::new(state, 0);
        }
        Self { lock, start, budget, nearby, random }
    }

    /// A number below `bound`, uniform to within 2^-32.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.wide_below(bound.into()) as u32
    }

    #[inline(always)]
    fn wide_below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.random.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Floyd's sampling of `count` numbers below `room`: one draw for each, however full it gets.
    pub(super) fn sample(&mut self, count: u32, room: u64) -> Sample {
        let tops = room - u64::from(count)..room;
        if u64::from(count) <= room / 256 {
            let (mut drawn, count) = (FxHashSet::default(), count as usize);
            drawn.try_reserve(count).unwrap_or_else(|_| memory::exhausted::<u64>(count));
            for top in tops {
                _ = drawn.insert(self.wide_below(top + 1)) || drawn.insert(top);
            }
            let mut ranks = memory::with_capacity(count);
            ranks.extend(drawn);
            ranks.sort_unstable();
            return Sample::List(ranks);
        }
        let mut words = memory::zeroed::<u64>(room.div_ceil(64) as usize);
        for top in tops {
            // Whether the rank is new is a toss-up, so no branch depends on it.
            let rank = self.wide_below(top + 1);
            let was_drawn = words[(rank / 64) as usize] >> (rank % 64) & 1 != 0;
            let new = std::hint::select_unpredictable(was_drawn, top, rank);
            words[(new / 64) as usize] |= 1 << (new % 64);
        }
        Sample::Bits(words)
    }

    pub(super) fn code(&mut self) -> u32 {
        self.below(self.lock.size())
    }

    /// A code that can be reached with nothing blocked.
    pub(super) fn target(&mut self) -> u32 {
        match self.nearby {
            Some(nearby) => nearby.codes[self.below(nearby.codes.len() as u32) as usize],
            None => self.code(),
        }
    }

    /// The free distance of a code that [`target`](Self::target) may draw. Others count as farther.
    pub(super) fn free_turns(&self, code: u32) -> u32 {
        match self.nearby {
            Some(nearby) => nearby.turns(code),
            None => self.lock.free_turns(Code(self.start), Code(code)),
        }
    }

    /// The codes to which one turn leads from `code` if `onward`, else from which one leads to it.
    pub(super) fn adjacent(&self, code: u32, onward: bool) -> Vec<u32> {
        if onward || !self.lock.is_one_way() {
            return self.lock.neighbours(code);
        }
        self.lock.predecessors(Code(code)).into_iter().map(Code::index).collect()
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

    /// On a grid, a code as far from `code` as any.
    pub(super) fn farthest(&self, code: u32) -> u32 {
        let slots = self.lock.wheels().iter().zip(self.lock.slots_at(Code(code)));
        let far = slots.map(|(wheel, slot)| match wheel.is_slider {
            true => u32::from(slot < wheel.slots / 2) * (wheel.slots - 1) * wheel.stride,
            false => (slot + wheel.slots / 2) % wheel.slots * wheel.stride,
        });
        far.sum()
    }

    /// A random path that wastes no turn, from the start to a code that
    /// [`target`](Self::target) may draw, with both ends.
    pub(super) fn direct_path(&mut self, to: u32) -> Vec<u32> {
        if let Some(nearby) = self.nearby {
            let back = |&code: &u32| {
                let mut nearer = self.adjacent(code, false);
                nearer.retain(|&near| nearby.turns(near) < nearby.turns(code));
                self.pick(&nearer)
            };
            let mut path: Vec<_> = std::iter::successors(Some(to), back).collect();
            path.reverse();
            return path;
        }
        let from = self.start;
        let goal = wheel::slots_of(self.lock.wheels(), to);
        let step = |&code: &u32| {
            let mut nearer = Vec::new();
            each_turn(self.lock.wheels(), code, &goal, |near, waste| {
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
        // A sample is of ranks among the codes that are not settled. The code of a rank is past
        // every settled code whose entry here is no greater than that rank.
        let skips: Vec<_> = settled.iter().zip(0..).map(|(code, before)| code - before).collect();
        let walls = sketch.walls.iter().copied();
        let ranks = match self.sample(count, room.into()) {
            Sample::Bits(ranks) => ranks,
            Sample::List(ranks) => {
                let code_of = |rank| rank + skips.partition_point(|&skip| skip <= rank) as u32;
                return self.safe(ranks.into_iter().map(|rank| code_of(rank as u32)).chain(walls));
            }
        };
        let (mut words, mut first) = (no_bits(self.lock.size()), 0);
        for (end, skipped) in skips.into_iter().chain([room]).zip(0..) {
            for at in (first..end).step_by(64) {
                let mut word = [0];
                bits::copy(&ranks, at..end.min(at + 64), &mut word);
                bits::merge(&mut words, at + skipped, &word);
            }
            first = end;
        }
        walls.for_each(|wall| bits::set(&mut words, wall));
        let safe = SafeBuilder::from_bits(self.lock, words).finish(Code(self.start));
        safe.expect("the start is within the lock")
    }

    /// The sketch as a case, with as many blockages as the budget allows.
    pub(super) fn finish(&mut self, sketch: &Sketch) -> (Safe, Code) {
        (self.fill(sketch, self.budget), Code(sketch.target))
    }
}
