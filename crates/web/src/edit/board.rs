//! Changes the size or the kind of a board of Lights Out.

use ninja_safe_core::{Lock, Rules};

use crate::refusal::Result;
use crate::{Board, Slots};

impl Board {
    pub(super) fn rules(self) -> Result<Rules> {
        let Self { rows, columns, states, wraps } = self;
        // A single column has the rules of a single row, and would be drawn as one.
        if rows < 1 || columns < 2 {
            return Err("A board has at least 1 row and 2 columns.".into());
        } else if rows.saturating_mul(columns) > Rules::MAX_WHEELS {
            return Err(format!("A board has up to {} lights.", Rules::MAX_WHEELS).into());
        } else if !(2..=Lock::MAX_SLOTS).contains(&states) {
            return Err(format!("A light has from 2 to {} states.", Lock::MAX_SLOTS).into());
        }
        let wrap = if wraps { ":wrap" } else { "" };
        Ok(format!("lights:{rows}x{columns}:{states}{wrap}").parse()?)
    }

    /// The `lights` of another board, each in its row and column of this one if it fits.
    pub(super) fn carried(self, old: &Rules, lights: &[u16], lost: &mut Vec<String>) -> Slots {
        let width = old.board().map_or(self.columns, |board| board.width);
        let (mut kept, mut dropped) = (vec![0; self.rows * self.columns], 0);
        for (at, &state) in lights.iter().enumerate().filter(|&(_, &state)| state > 0) {
            let (row, column) = (at / width, at % width);
            match row < self.rows && column < self.columns && u32::from(state) < self.states {
                true => kept[row * self.columns + column] = state,
                false => dropped += 1,
            }
        }
        if dropped > 0 {
            lost.push(format!(
                "The new board has no place for {dropped} of the lights that were on."
            ));
        }
        kept
    }
}
