//! Making the moves by hand.

use ninja_safe_core::{Lock, Rules};
use ninja_safe_engine::{AnySafe, Tables};

use crate::puzzle::code_of;
use crate::refusal::Result;
use crate::{Puzzle, Slots};

impl Puzzle {
    /// The code that the lock shows after one of its moves is made at `from`.
    ///
    /// # Errors
    ///
    /// If the rules or a blockage forbid that turn.
    pub fn turn(&self, from: &[u16], index: usize, is_backwards: bool) -> Result<Slots> {
        let (rules, is_maze) = (self.rules()?, matches!(self, Self::Maze(_)));
        let Some(to) = rules.moved(from, index, is_backwards) else {
            return Err(match is_maze {
                true => "That is off the edge of the maze.".into(),
                false => why_stuck(&rules, from, index, is_backwards).into(),
            });
        };
        let is_blocked = match self.question(None)?.load_any(&mut Tables::none())? {
            AnySafe::Huge(huge) => {
                let safe = huge.safe;
                [safe.is_blocked(from), safe.is_blocked(&to), safe.is_turn_blocked(from, &to)]
            }
            AnySafe::Indexed(case) => {
                let safe = case.safe.safe()?;
                let (from, to) = (code_of(safe.lock(), from)?, code_of(safe.lock(), &to)?);
                [safe.is_blocked(from), safe.is_blocked(to), safe.is_turn_blocked(from, to)]
            }
        };
        let (here, there) = (rules.spell(from), rules.spell(&to));
        match is_blocked {
            [false, false, false] => Ok(to),
            _ if is_maze => Err("A wall is in the way.".into()),
            [true, _, _] => Err(format!("{here} is blocked.").into()),
            [_, true, _] => Err(format!("{there} is blocked.").into()),
            _ => Err(format!("The turn from {here} to {there} is blocked.").into()),
        }
    }
}

/// Names the slider that stops a move.
fn why_stuck(rules: &Rules, from: &[u16], index: usize, is_backwards: bool) -> String {
    if is_backwards && rules.is_one_way() {
        return "This lock's moves run only one way.".into();
    }
    let wheels = Vec::from_iter(rules.slots().zip(rules.sliders()));
    let mut terms = rules.moves().get(index).into_iter().flat_map(|made| made.terms());
    let stuck = terms.find_map(|term| {
        let ((slots, is_slider), slot) = (wheels[term.wheel], *from.get(term.wheel)?);
        let to = i32::from(slot) + if is_backwards { -term.step } else { term.step };
        let (letter, end) = (Lock::letter(term.wheel), if to < 0 { "left" } else { "right" });
        (is_slider && !(0..slots.cast_signed()).contains(&to))
            .then(|| format!("{letter} would pass its {end} end."))
    });
    stuck.unwrap_or_else(|| "The lock has no such move.".into())
}
