//! What the page's controls do to a puzzle. A refusal is in the words of the control.

mod board;
mod drawing;
mod shape;
mod toggle;

use ninja_safe_core::Rules;
use serde::{Deserialize, Serialize};

pub use self::drawing::Drawing;
pub use self::shape::Reshape;
pub(crate) use self::shape::Shape;
use crate::fields::notation;
use crate::refusal::Result;
use crate::{Board, Fields, Puzzle, Slots};

/// Where a way begins or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it ends.
    Target,
}

/// One use of a control.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Blocks a code that is open, or frees one that is blocked.
    Toggle(Slots),
    /// Sets the start or the target.
    Code(End, Slots),
    /// Sets a slot of the start or the target.
    Slot {
        /// Which of the two.
        end: End,
        /// The wheel, or else all of them.
        wheel: Option<usize>,
        /// The slot.
        slot: u32,
    },
    /// Changes the wheels or the moves.
    Reshape(Reshape),
    /// Changes the board, and keeps the lights that fit.
    Board(Board),
    /// Changes a maze.
    Draw(Drawing),
}

/// The outcome of an [`Edit`].
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Edited {
    /// The puzzle afterwards.
    pub puzzle: Puzzle,
    /// What the edit lost, if anything.
    pub notice: Option<String>,
}

impl Puzzle {
    /// Rewrites only the parts that the edit bears on.
    ///
    /// # Errors
    ///
    /// If a part that it needs has a fault, or the outcome is past a limit.
    pub fn edit(&self, edit: &Edit) -> Result<Edited> {
        let (rules, mut lost) = (self.rules()?, Vec::new());
        let puzzle = match (self, edit) {
            (Self::Lock(fields), _) => Self::Lock(fields.edited(&rules, edit, &mut lost)?),
            (Self::Maze(maze), Edit::Draw(drawing)) => Self::Maze(maze.drawn(drawing, &mut lost)?),
            (Self::Maze(_), _) => return Err("That is no edit of a maze.".into()),
        };
        let notice = (!lost.is_empty()).then(|| lost.join(" ") + " Undo brings it all back.");
        Ok(Edited { puzzle, notice })
    }
}

impl Fields {
    fn edited(&self, rules: &Rules, edit: &Edit, lost: &mut Vec<String>) -> Result<Self> {
        Ok(match *edit {
            Edit::Toggle(ref code) => Self { blocked: self.toggled(rules, code)?, ..self.clone() },
            Edit::Code(end, ref code) => self.with_code(rules, end, code),
            Edit::Slot { end, wheel, slot } => {
                let code = self.code(rules, end).unwrap_or_else(|| vec![0; rules.wheel_count()]);
                self.with_code(rules, end, &shape::with_slot(rules, code, wheel, slot)?)
            }
            Edit::Reshape(ref change) => {
                let new = Shape::of(rules).changed(change)?.rules()?;
                let mut carried =
                    |end| self.code(rules, end).map(|code| shape::carried(&code, &new, end, lost));
                let (start, target) = (carried(End::Start), carried(End::Target));
                self.on_new_lock(rules, &new, [start, target], lost)
            }
            Edit::Board(board) => {
                let new = board.rules()?;
                let start = self.code(rules, End::Start).map(|on| board.carried(rules, &on, lost));
                self.on_new_lock(rules, &new, [start, Some(vec![0; new.wheel_count()])], lost)
            }
            Edit::Draw(_) => return Err("Only a maze is drawn.".into()),
        })
    }

    fn code(&self, rules: &Rules, end: End) -> Option<Slots> {
        match end {
            End::Start => self.read_start(rules).ok(),
            End::Target => self.read_target(rules).ok().flatten(),
        }
    }

    fn with_code(&self, rules: &Rules, end: End, code: &[u16]) -> Self {
        match end {
            End::Start => Self { start: rules.spell(code), ..self.clone() },
            End::Target => Self { target: rules.spell(code), ..self.clone() },
        }
    }

    /// Blockages stay only while the wheels do. A start or a target that has a fault stays as typed.
    fn on_new_lock(
        &self,
        old: &Rules,
        new: &Rules,
        [start, target]: [Option<Slots>; 2],
        lost: &mut Vec<String>,
    ) -> Self {
        let keeps_blockages = old.slots().eq(new.slots()) && self.read_blocked(new).is_ok();
        if !keeps_blockages && !self.blocked.trim().is_empty() {
            lost.push("The new lock has nothing blocked.".into());
        }
        let spelled = |code: Option<Slots>, typed: &String| {
            code.map_or_else(|| typed.clone(), |code| new.spell(&code))
        };
        Self {
            lock: notation(new),
            start: spelled(start, &self.start),
            target: spelled(target, &self.target),
            blocked: if keeps_blockages { self.blocked.clone() } else { String::new() },
        }
    }
}
