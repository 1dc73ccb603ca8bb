//! Steps: a shortest way in the fewest runs, where a run is one move made several times in a row.
//!
//! Going back from the target, each code gets the fewest runs from there on, and the directions in
//! which so few can begin. No other direction matters: going on in it takes at least one run more,
//! which is also what a change to a best direction costs.

use super::Run;
use crate::{Code, Lock, memory};

/// One move, made several times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move's place in [`Lock::moves`].
    pub index: usize,
    /// How often it is made; negative if backwards.
    pub times: i32,
    /// The code that the lock shows afterwards.
    pub to: Code,
}

impl Step {
    /// The step without its code, as [`Names`](crate::Names) words it.
    pub fn run(&self) -> Run {
        Run::new(self.index, self.times)
    }
}

impl Lock {
    /// A path as runs of one move. They end early if two of its codes are not a turn apart.
    pub fn steps_along(&self, path: &[Code]) -> Vec<Step> {
        let turns = path.windows(2).map_while(|turn| {
            let (index, is_backwards) = self.move_index_between(turn[0], turn[1])?;
            Some(Step { index, times: if is_backwards { -1 } else { 1 }, to: turn[1] })
        });
        let mut steps: Vec<Step> = Vec::new();
        for turn in turns {
            match steps.last_mut() {
                Some(run) if run.index == turn.index && run.times.signum() == turn.times => {
                    *run = Step { times: run.times + turn.times, ..turn };
                }
                _ => memory::push(&mut steps, turn),
            }
        }
        steps
    }
}

/// The codes that `steps` pass, from `start` on.
pub(super) fn codes_along(lock: &Lock, start: Code, steps: &[Step]) -> Vec<Code> {
    let mut codes = vec![start];
    for step in steps {
        let turn = |&code: &Code| lock.moved(code, step.index, step.times < 0);
        let run = std::iter::successors(turn(&codes[codes.len() - 1]), turn);
        run.take(step.times.unsigned_abs() as usize)
            .for_each(|code| memory::push(&mut codes, code));
    }
    codes
}

/// The fewest runs from a code to the target.
pub(super) struct Best {
    runs: u32,
    /// The directions in which they can begin. A `u128` would pad every value to its alignment.
    firsts: [u32; 4],
}

impl Best {
    pub(super) const AT_TARGET: Self = Self { runs: 0, firsts: [0; 4] };
    /// Of a code that has no way on yet.
    pub(super) const NONE: Self = Self { runs: u32::MAX, firsts: [0; 4] };

    /// Adds a way on, by `direction` to a code that has `after`.
    #[inline(always)]
    pub(super) fn add_way(&mut self, direction: usize, after: &Self) {
        let (word, bit) = (direction / 32 % 4, direction % 32);
        let runs = after.runs + 1 - (after.firsts[word] >> bit & 1);
        if runs < self.runs {
            *self = Self { runs, firsts: [0; 4] };
        }
        self.firsts[word] |= u32::from(runs == self.runs) << bit;
    }
}

/// For each code, a best direction to go on in, and in the lowest bit whether its runs are odd.
/// Along a run their number stays the same or falls by one, so that bit shows where to change.
pub(super) struct Runs(Vec<u8>);

impl Runs {
    pub(super) fn new(lock: &Lock) -> Self {
        Self(memory::zeroed(lock.size() as usize))
    }

    #[inline(always)]
    pub(super) fn note(&mut self, code: u32, best: &Best) {
        let word = best.firsts.iter().position(|&word| word != 0);
        let direction = word.map_or(0, |at| 32 * at as u32 + best.firsts[at].trailing_zeros());
        self.0[code as usize] = (direction << 1 | best.runs & 1) as u8;
    }

    pub(super) fn finish(self, lock: &Lock, start: Code, target: Code) -> Vec<Step> {
        let (mut steps, mut code) = (Vec::new(), start.0);
        while code != target.0 {
            let (note, mut times) = (self.0[code as usize], 0);
            let direction = usize::from(note >> 1);
            while (self.0[code as usize] ^ note) & 1 == 0 {
                code = lock.stepper().step(code, direction).expect("the run is on a path");
                times += 1;
            }
            let made_by = lock.directions().all[direction].made_by;
            let (index, is_backwards) = made_by.expect("a path makes only allowed turns");
            let times = if is_backwards { -times } else { times };
            memory::push(&mut steps, Step { index, times, to: Code(code) });
        }
        steps
    }
}
