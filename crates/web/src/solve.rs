//! The answer, in the order in which the page can show it.

use ninja_safe_core::{Blockage, Code, Distance, Explanation, FreeTurns, Lock, Safe};
use serde::Serialize;

use crate::limits::{check_map, check_search};
use crate::{Puzzle, Refusal};

/// A searched puzzle.
#[derive(Debug)]
pub struct Solution {
    safe: Safe,
    why: Explanation,
}

/// The fewest turns, and how to make them.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// `None` if there is no way.
    pub turns: Option<u32>,
    /// The same with nothing blocked.
    pub free_turns: Option<u32>,
    /// The answer in one sentence, with the cause if there is no way.
    pub headline: String,
    steps: Vec<Step>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct Step {
    instruction: String,
    /// The move's place among the lock's, and how often it is made; negative if backwards.
    index: usize,
    times: i32,
    /// The turns made by the end of this step, and the code that shows then.
    until: u32,
    to: String,
}

/// Why the answer is what it is. It can take much longer to find than the answer.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Reasons {
    pub(crate) words: String,
    pub(crate) culprits: Option<Marks>,
    pub(crate) seal: Option<Marks>,
    pub(crate) lift: Marks,
}

/// Blockages to point out on the map.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Marks {
    pub(crate) codes: Vec<u32>,
    pub(crate) turns: Vec<[u32; 2]>,
}

impl FromIterator<Blockage> for Marks {
    fn from_iter<I: IntoIterator<Item = Blockage>>(blockages: I) -> Self {
        let mut marks = Self::default();
        for blockage in blockages {
            match blockage {
                Blockage::Code(code) => marks.codes.push(code.index()),
                Blockage::Turn(a, b) => marks.turns.push([a.index(), b.index()]),
                // An explanation names a pattern's codes one by one.
                _ => {}
            }
        }
        marks
    }
}

impl Solution {
    /// Finds the answer and its steps.
    ///
    /// # Errors
    ///
    /// If a field has a fault, or the lock is too large.
    pub fn search(puzzle: &Puzzle) -> Result<Self, Refusal> {
        check_search(&puzzle.read_lock()?)?;
        let (safe, target) = puzzle.read()?;
        Ok(Self { why: safe.search().outline(target)?, safe })
    }

    fn lock(&self) -> &Lock {
        self.safe.lock()
    }

    /// The answer and its steps.
    pub fn answer(&self) -> Answer {
        let mut until = 0;
        let steps = self.why.steps.iter().map(|step| {
            until += step.times.unsigned_abs();
            Step {
                instruction: step.instruction(self.lock()),
                index: step.index,
                times: step.times,
                until,
                to: self.lock().spell(step.to),
            }
        });
        Answer {
            turns: self.why.turns,
            free_turns: Some(self.why.free_turns).filter(|&turns| turns != u32::MAX),
            headline: self.why.headline(),
            steps: steps.collect(),
        }
    }

    /// The start, and the code after each turn of the steps.
    pub fn way(&self) -> Vec<u32> {
        let way = self.why.path_of_steps();
        way.into_iter()
            .chain(self.why.turns.is_none().then_some(self.safe.start()))
            .map(Code::index)
            .collect()
    }

    /// Each code's turns, then each code's free turns, then the two ends of each blocked turn.
    /// `u32::MAX` is blocked and one less is cut off. Empty if the lock is too large for a map.
    pub fn map(&self) -> Vec<u32> {
        let (lock, all) = (self.lock(), 0..self.lock().size());
        if check_map(lock).is_err() {
            return Vec::new();
        }
        let number = |distance: Distance| {
            distance.turns().unwrap_or(u32::MAX - u32::from(distance != Distance::BLOCKED))
        };
        let turns = self.safe.distances().within(all.clone());
        let free = FreeTurns::new(lock, self.safe.start()).within(all);
        let barred = self.safe.blocked_turns().flat_map(|(a, b)| [a.index(), b.index()]);
        turns.into_iter().chain(free).map(number).chain(barred).collect()
    }

    /// Searches for the culprits and the seal.
    ///
    /// # Errors
    ///
    /// If one of those searches fails.
    pub fn reasons(&mut self) -> Result<Reasons, Refusal> {
        let (search, why) = (self.safe.search(), &mut self.why);
        (why.culprits, why.seal) = (search.culprits(why.target)?, search.seal(why.target)?);
        Ok(Reasons {
            words: why.reasons().to_string(),
            culprits: why.culprits.as_ref().map(|all| all.iter().copied().collect()),
            seal: why.seal.as_ref().map(|all| all.iter().copied().map(Blockage::Code).collect()),
            lift: why.lifted().collect(),
        })
    }
}
