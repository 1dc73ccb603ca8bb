//! Moves as they are written, and the turns that they make between codes.

use std::fmt;

use crate::{Code, Lock, Rules};

/// What one press does to the wheels. It is written as its terms, such as `B-A+2E`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Vec<Term>);

/// One wheel's part in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Term {
    /// Which wheel, from 0 on the left.
    pub wheel: usize,
    /// The slots that it goes up, or down if negative.
    pub step: i32,
}

impl Move {
    pub(super) fn of_wheel(wheel: usize) -> Self {
        Self(vec![Term { wheel, step: 1 }])
    }

    /// Its terms, in the order written. No two name the same wheel.
    pub fn terms(&self) -> &[Term] {
        &self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, &Term { wheel, step }) in self.0.iter().enumerate() {
            f.write_str(if step < 0 { "-" } else { ["", "+"][usize::from(at > 0)] })?;
            if step.unsigned_abs() != 1 {
                write!(f, "{}", step.unsigned_abs())?;
            }
            f.write_str(&Lock::letter(wheel))?;
        }
        Ok(())
    }
}

impl Lock {
    /// The name of a wheel, counted from 0 on the left: `A` to `Z`, then `AA` and so on.
    pub fn letter(wheel: usize) -> String {
        let before = (wheel / 26).checked_sub(1).map(Self::letter).unwrap_or_default();
        format!("{before}{}", char::from(b'A' + (wheel % 26) as u8))
    }

    /// The codes to which one turn leads from `code`, in order.
    pub fn successors(&self, code: Code) -> Vec<Code> {
        self.in_order(code, self.directions().forward)
    }

    /// The codes from which one turn leads to `code`, in order.
    pub fn predecessors(&self, code: Code) -> Vec<Code> {
        self.in_order(code, self.directions().backward)
    }

    fn in_order(&self, code: Code, directions: u128) -> Vec<Code> {
        let mut codes = Vec::new();
        self.stepper().each(self.inside(code), directions, |_, near| codes.push(Code(near)));
        codes.sort_unstable();
        codes
    }

    /// The code to which the move at `index` in [`moves`](Self::moves) leads from `code`, unless
    /// that takes a slider past its end or runs a one-way lock backwards.
    pub fn moved(&self, code: Code, index: usize, is_backwards: bool) -> Option<Code> {
        let moved = self.rules().moved(&self.slot_list(code), index, is_backwards)?;
        self.code_at(moved.into_iter().map(u32::from))
    }

    /// A code as [`Rules`] takes it.
    pub fn slot_list(&self, code: Code) -> Vec<u16> {
        self.slots_at(code).map(|slot| slot as u16).collect()
    }

    /// The first move that leads from one code to the other, and whether it runs backwards.
    pub fn move_between(&self, from: Code, to: Code) -> Option<(&Move, bool)> {
        let (index, is_backwards) = self.move_index_between(from, to)?;
        Some((&self.moves()[index], is_backwards))
    }

    /// As [`move_between`](Self::move_between), with the move's place in [`moves`](Self::moves).
    pub(crate) fn move_index_between(&self, from: Code, to: Code) -> Option<(usize, bool)> {
        self.directions().all[self.direction_between(self.inside(from), self.inside(to))?].made_by
    }

    /// A lock whose turns are this one's, run backwards.
    pub(crate) fn reversed(&self) -> Self {
        if !self.is_one_way() {
            return self.clone();
        }
        let undone = |term: &Term| Term { step: -term.step, ..*term };
        let moves = self.moves().iter().map(|by| Move(by.0.iter().map(undone).collect()));
        Self::of(Rules { listed: moves.collect(), ..self.rules().clone() })
    }

    /// As [`successors`](Self::successors), in the order of the moves.
    pub(crate) fn neighbours(&self, code: u32) -> Vec<u32> {
        let mut neighbours = Vec::with_capacity(2 * self.wheel_count());
        self.stepper().each(code, self.directions().forward, |_, near| neighbours.push(near));
        neighbours
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_made_one_by_one_give_the_successors() {
        for lock in ["4x3s", "5sx4x2:A-3B,C-2A,B", "6sx3:2A+B,-A:one-way"] {
            let lock: Lock = lock.parse().unwrap();
            for code in lock.codes() {
                let mut moved: Vec<_> =
                    (0..8).filter_map(|at| lock.moved(code, at / 2, at % 2 == 1)).collect();
                moved.sort_unstable();
                moved.dedup();
                assert_eq!(moved, lock.successors(code));
            }
        }
    }

    #[test]
    fn a_lift_goes_only_as_written() {
        let lift: Lock = "10s:2A,-A:one-way".parse().unwrap();
        assert_eq!(lift.successors(Code(8)), [Code(7)]);
        assert_eq!(lift.predecessors(Code(8)), [Code(6), Code(9)]);
        assert_eq!(lift.move_between(Code(6), Code(8)), Some((&lift.moves()[0], false)));
        assert_eq!(lift.move_between(Code(8), Code(6)), None);
    }
}
