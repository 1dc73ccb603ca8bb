//! Solutions for `10^4` that each make one known mistake. A program that answers like one of them
//! across the suite probably makes the same mistake.

use std::collections::VecDeque;

use ninja_safe_core::Code;

use crate::{Case, Mistake};

type Solve = fn(&Case) -> i64;

/// Of two that fit equally well, the earlier is named.
pub(crate) const KNOWN_WRONG: &[(Mistake, Solve)] = &[
    (Mistake::BlockedStart, |case| blocking(case, |_, code| code != 0)),
    (Mistake::TargetIsStart, |case| if case.answer() == 0 { -1 } else { case.answer() }),
    (Mistake::TargetIsStart, |case| if case.answer() == 0 { 1 } else { case.answer() }),
    (Mistake::TargetIsStart, |case| if case.answer() == 0 { 2 } else { case.answer() }),
    (Mistake::IgnoresBlockages, |case| blocking(case, |_, _| false)),
    (Mistake::IgnoresBlockages, |case| blocking(case, |_, code| code == 0)),
    (Mistake::LosesBlockage, |case| blocking(case, |place, _| place > 0)),
    (Mistake::LosesBlockage, |case| blocking(case, |place, _| place + 1 < case.blocked().len())),
    (Mistake::LeadingZeros, |case| blocking(case, |_, code| code >= 1000)),
    (Mistake::LeadingZeros, |case| blocking(case, |_, code| code >= 1000 || code == 0)),
    (Mistake::LeadingZeros, |case| if target(case) < 1000 { -1 } else { case.answer() }),
    (Mistake::NoWrap, |case| turning(case, |turn| (turn.to - turn.from).abs() == turn.stride)),
    (Mistake::NoWrap, |case| turning(case, |turn| turn.by < 0 || turn.to > turn.from)),
    (Mistake::NoWrap, |case| turning(case, |turn| turn.by > 0 || turn.to < turn.from)),
    (Mistake::OneDirection, |case| turning(case, |turn| turn.by > 0)),
    (Mistake::OneDirection, |case| turning(case, |turn| turn.by < 0)),
    (Mistake::StuckWheel(1), |case| turning(case, |turn| turn.stride != 1000)),
    (Mistake::StuckWheel(2), |case| turning(case, |turn| turn.stride != 100)),
    (Mistake::StuckWheel(3), |case| turning(case, |turn| turn.stride != 10)),
    (Mistake::StuckWheel(4), |case| turning(case, |turn| turn.stride != 1)),
    (Mistake::Carries, |case| search(case, |_, _| true, |turn| Some(turn.carried()))),
    (Mistake::Carries, |case| {
        search(case, |_, _| true, |turn| Some(turn.carried().rem_euclid(10_000)))
    }),
    (Mistake::HighestCode, |case| turning(case, |turn| turn.to != 9999)),
    (Mistake::OffBy(1), |case| case.turns().map_or(-1, |turns| i64::from(turns) + 1)),
    (Mistake::OffBy(-1), |case| case.turns().map_or(-1, |turns| i64::from(turns) - 1)),
    (Mistake::Overflow, |case| (case.answer() as i8).into()),
    (Mistake::NeverTurnsAway, |case| {
        let free = case.lock().free_turns(Code::ZERO, case.target());
        if case.turns() == Some(free) { free.into() } else { -1 }
    }),
];

/// One wheel moved `by` 1 or -1, between the numbers that two codes spell.
#[derive(Clone, Copy)]
struct Turn {
    from: i32,
    to: i32,
    stride: i32,
    by: i32,
}

impl Turn {
    fn carried(self) -> i32 {
        self.from + self.by * self.stride
    }
}

fn target(case: &Case) -> i32 {
    case.target().index() as i32
}

/// The answer with only the blockages that `counts` accepts, by their place and code.
fn blocking(case: &Case, counts: impl Fn(usize, u32) -> bool) -> i64 {
    search(case, counts, |turn| Some(turn.to))
}

/// The answer with only some turns.
fn turning(case: &Case, is_made: impl Fn(Turn) -> bool) -> i64 {
    search(case, |_, _| true, |turn| is_made(turn).then_some(turn.to))
}

fn search(
    case: &Case,
    counts: impl Fn(usize, u32) -> bool,
    leads_to: impl Fn(Turn) -> Option<i32>,
) -> i64 {
    let mut seen = vec![false; 10_000];
    for (place, code) in case.blocked().iter().enumerate() {
        seen[code.index() as usize] |= counts(place, code.index());
    }
    let mut is_new =
        |code: i32| seen.get_mut(code as usize).is_some_and(|seen| !std::mem::replace(seen, true));
    let mut queue = VecDeque::from_iter(is_new(0).then_some((0, 0)));
    while let Some((from, turns)) = queue.pop_front() {
        if from == target(case) {
            return turns;
        }
        for stride in [1, 10, 100, 1000] {
            let slot = from / stride % 10;
            for by in [1, -1] {
                let to = from + ((slot + by + 10) % 10 - slot) * stride;
                let next = leads_to(Turn { from, to, stride, by }).filter(|&code| is_new(code));
                queue.extend(next.map(|code| (code, turns + 1)));
            }
        }
    }
    -1
}
