//! Why the answer is what it is. That can take much longer to find than the answer.

use ninja_safe_core::{Blockage, Explanation};
use ninja_safe_engine::{Explained, Tables};
use serde::Serialize;

use crate::Puzzle;
use crate::refusal::Result;
use crate::solve::UNWATCHED;

/// The reasons in words, and the blockages that they name.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Reasons {
    pub(crate) words: String,
    pub(crate) culprits: Option<Marks>,
    pub(crate) seal: Option<Marks>,
    pub(crate) lift: Marks,
}

/// Blockages to point out on the map, by their codes' indices.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Marks {
    pub(crate) codes: Vec<u32>,
    pub(crate) turns: Vec<(u32, u32)>,
}

impl FromIterator<Blockage> for Marks {
    fn from_iter<I: IntoIterator<Item = Blockage>>(blockages: I) -> Self {
        let mut marks = Self::default();
        for blockage in blockages {
            match blockage {
                Blockage::Code(code) => marks.codes.push(code.index()),
                Blockage::Turn(a, b) => marks.turns.push((a.index(), b.index())),
                // An explanation names a pattern's codes one by one.
                _ => {}
            }
        }
        marks
    }
}

impl Puzzle {
    /// Searches for the reasons that `explain` gives.
    ///
    /// # Errors
    ///
    /// If the puzzle has a fault.
    pub fn reasons(&self) -> Result<Reasons> {
        let none = |words: &str| Ok(Reasons { words: words.into(), ..Reasons::default() });
        if !self.rules()?.lock().is_ok_and(|lock| lock.size() <= Explanation::MAX_SIZE) {
            return none("The way is exact, but reasons are given only up to 2^24 codes.");
        }
        let explained = self.question(None)?.explain(&mut Tables::none(), UNWATCHED)?;
        let Some(why) = explained.reasons() else {
            return none("Reasons are given for one start and one target, without lengths.");
        };
        Ok(Reasons {
            words: match &explained {
                Explained::Maze(maze) => maze.0.reasons(why).to_string(),
                _ => why.reasons().to_string(),
            },
            culprits: why.culprits.as_ref().map(|all| all.iter().copied().collect()),
            seal: why.seal.as_ref().map(|all| all.iter().copied().map(Blockage::Code).collect()),
            lift: why.lifted().collect(),
        })
    }
}
