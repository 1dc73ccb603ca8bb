//! What the page asks about, and the engine's description of it.

use ninja_safe_core::{Code, Lock, Names, Rules};
use ninja_safe_engine::Description;
use serde::{Deserialize, Serialize};

use crate::refusal::Result;
use crate::{Fields, Maze};

/// A code: the slot that each wheel shows. In a maze, a row and a column.
#[cfg_attr(target_family = "wasm", tsify::declare)]
pub type Slots = Vec<u16>;

/// All that an answer depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Puzzle {
    /// A lock in the command's notation.
    Lock(Fields),
    /// A grid of rows and columns.
    Maze(Maze),
}

impl Puzzle {
    pub(crate) fn rules(&self) -> Result<Rules> {
        match self {
            Self::Lock(fields) => fields.rules(),
            Self::Maze(maze) => maze.rules(),
        }
    }

    pub(crate) fn names(&self, rules: &Rules) -> Names {
        match self {
            Self::Lock(_) => Names::new(rules),
            Self::Maze(_) => Names::of_maze(rules),
        }
    }

    /// The question for the engine: from the puzzle's own start, unless another is given.
    pub(crate) fn question(&self, from: Option<&[u16]>) -> Result<Description> {
        let mut question = match self {
            Self::Lock(fields) => fields.question()?,
            Self::Maze(maze) => maze.question(),
        };
        if let Some(from) = from {
            question.reading.start = Some(self.rules()?.spell(from));
        }
        Ok(question)
    }
}

pub(crate) fn code_of(lock: &Lock, slots: &[u16]) -> Result<Code> {
    Ok(lock.code_at(slots.iter().map(|&slot| slot.into())).ok_or("That is outside the lock.")?)
}

pub(crate) fn slots_of(lock: &Lock, code: Code) -> Slots {
    lock.slots_at(code).map(|slot| slot as u16).collect()
}
