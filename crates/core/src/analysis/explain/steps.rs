//! A shortest way in the fewest runs of one move.
//!
//! Changing the move costs one run, so only a code's best ways on matter: any other is no better
//! than a change to one of those. That leaves a count and a set of directions for each code.

use super::levels::Fold;
use crate::{Code, Lock};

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

impl Lock {
    /// A path as runs of one move. They end early if two of its codes are not a turn apart.
    pub fn steps_along(&self, path: &[Code]) -> Vec<Step> {
        let directions = self.directions();
        let turns = path.windows(2).map_while(|turn| {
            let [from, to] = [turn[0], turn[1]].map(|code| self.inside(code));
            let direction = directions.between(self.wheels(), from, to)?;
            let (index, is_backwards) = directions.all[direction].made_by?;
            Some(Step { index, times: if is_backwards { -1 } else { 1 }, to: turn[1] })
        });
        let mut steps: Vec<Step> = Vec::new();
        for turn in turns {
            match steps.last_mut() {
                Some(run) if run.index == turn.index && run.times.signum() == turn.times => {
                    *run = Step { times: run.times + turn.times, ..turn };
                }
                _ => steps.push(turn),
            }
        }
        steps
    }
}

/// The fewest runs from a code to the target.
pub(super) struct Best {
    runs: u32,
    /// The directions in which they can begin. A `u128` would pad every value to its alignment.
    firsts: [u32; 4],
}

impl Best {
    #[inline(always)]
    fn runs_by(&self, direction: usize) -> u32 {
        self.runs + 1 - (self.firsts[direction / 32 % 4] >> (direction % 32) & 1)
    }
}

/// For each code, a best direction to go on in, and in the lowest bit whether its runs are odd.
/// Along a run their number stays the same or falls by one, so that bit shows where to change.
pub(super) struct Runs(Vec<u8>);

impl Runs {
    pub(super) fn new(lock: &Lock) -> Self {
        Self(vec![0; lock.size() as usize])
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
            steps.push(Step { index, times, to: Code(code) });
        }
        steps
    }
}

impl Fold for Runs {
    type Value = Best;

    fn at_target(&self) -> Best {
        Best { runs: 0, firsts: [0; 4] }
    }

    #[inline(always)]
    fn first(&self, direction: usize, after: &Best) -> Best {
        let mut firsts = [0; 4];
        firsts[direction / 32 % 4] = 1 << (direction % 32);
        Best { runs: after.runs_by(direction), firsts }
    }

    #[inline(always)]
    fn another(&self, best: &mut Best, direction: usize, after: &Best) {
        let runs = after.runs_by(direction);
        if runs < best.runs {
            *best = Best { runs, firsts: [0; 4] };
        }
        best.firsts[direction / 32 % 4] |= u32::from(runs == best.runs) << (direction % 32);
    }

    #[inline(always)]
    fn done(&mut self, code: u32, best: &Best, _: u32, _: usize) {
        let word = best.firsts.iter().position(|&word| word != 0);
        let direction = word.map_or(0, |at| 32 * at as u32 + best.firsts[at].trailing_zeros());
        self.0[code as usize] = (direction << 1 | best.runs & 1) as u8;
    }
}
