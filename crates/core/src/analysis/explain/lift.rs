//! The fewest blockages whose removal makes a way: those on a path that crosses the fewest.
//!
//! It is a BFS in rounds, where each round pays for one more blockage. Codes are met in the order
//! of what it costs to get to them, so the first way found to each is a cheapest.

use std::collections::VecDeque;
use std::mem::take;

use super::reporter::Reporter;
use crate::{Code, Error, Safe, Search, memory};

const UNSEEN: u8 = 0;

struct Rounds<'a> {
    safe: &'a Safe,
    /// One more than the direction in which each code was entered.
    entered: Vec<u8>,
    open: VecDeque<u32>,
    /// For the next round: the blocked codes that were met, and the codes with blocked turns.
    blocked: VecDeque<u32>,
    with_blocked_turns: Vec<u32>,
}

impl Rounds<'_> {
    /// Makes either the open or the blocked turns from a code.
    #[inline(always)]
    fn go_on(&mut self, code: u32, by_blocked_turns: bool) {
        let (safe, lock, mut has_others) = (self.safe, self.safe.lock(), false);
        lock.stepper().each(code, lock.directions().forward, |direction, near| {
            if self.entered[near as usize] != UNSEEN {
                return;
            }
            if safe.blocks_direction(code, direction) == by_blocked_turns {
                self.entered[near as usize] = direction as u8 + 1;
                let queue = if safe.blocks(near) { &mut self.blocked } else { &mut self.open };
                queue.try_reserve(1).unwrap_or_else(|_| memory::exhausted::<u32>(queue.len()));
                queue.push_back(near);
            } else {
                has_others = true;
            }
        });
        if has_others && !by_blocked_turns {
            memory::push(&mut self.with_blocked_turns, code);
        }
    }
}

/// Codes, and turns with the lower code first.
type Lift = (Vec<Code>, Vec<(Code, Code)>);

/// The blockages from the start on. There are none if the moves never lead to `target`.
pub(super) fn lift(search: &Search<'_>, target: Code) -> Result<Lift, Error> {
    let (safe, lock, start) = (search.safe, search.lock(), search.safe.start());
    let (entered, open) = (memory::zeroed(lock.size() as usize), VecDeque::from([start.0]));
    let mut rounds =
        Rounds { safe, entered, open, blocked: VecDeque::new(), with_blocked_turns: Vec::new() };
    rounds.entered[start.0 as usize] = u8::MAX;
    let mut reporter = Reporter::new(search);
    while rounds.entered[target.0 as usize] == UNSEEN {
        if let Some(code) = rounds.open.pop_front() {
            reporter.tick()?;
            rounds.go_on(code, false);
        } else if rounds.blocked.is_empty() && rounds.with_blocked_turns.is_empty() {
            return Ok(Lift::default());
        } else {
            std::mem::swap(&mut rounds.open, &mut rounds.blocked);
            take(&mut rounds.with_blocked_turns)
                .into_iter()
                .for_each(|code| rounds.go_on(code, true));
        }
    }

    let ((mut codes, mut turns), mut code) = (Lift::default(), target);
    loop {
        codes.extend(safe.blocks(code.0).then_some(code));
        if code == start {
            break;
        }
        let back = lock.directions().all[usize::from(rounds.entered[code.0 as usize] - 1)].reverse;
        let before = Code(lock.stepper().step(code.0, back).expect("a turn can be undone"));
        turns.extend(
            safe.blocks_turn(before.0, code.0).then_some((before.min(code), before.max(code))),
        );
        code = before;
    }
    codes.reverse();
    turns.reverse();
    Ok((codes, turns))
}
