//! A lock as the page's controls see it.

use ninja_safe_core::Lock;
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A lock's wheels and moves, without notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    wheels: Vec<Wheel>,
    moves: Vec<Vec<Term>>,
    is_one_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wheel {
    slots: u32,
    is_slider: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Term {
    wheel: usize,
    step: i32,
}

impl Shape {
    pub(crate) fn of(lock: &Lock) -> Self {
        let wheels = lock.slots().zip(lock.sliders());
        let moves = lock.moves().iter().map(|made| {
            made.terms().iter().map(|term| Term { wheel: term.wheel, step: term.step }).collect()
        });
        Self {
            wheels: wheels.map(|(slots, is_slider)| Wheel { slots, is_slider }).collect(),
            moves: moves.collect(),
            is_one_way: lock.is_one_way(),
        }
    }

    /// The lock, by way of its notation, so that the library checks every limit.
    pub(crate) fn lock(&self) -> Result<Lock, Refusal> {
        let wheel =
            |wheel: &Wheel| format!("{}{}", wheel.slots, ["", "s"][usize::from(wheel.is_slider)]);
        let mut text = self.wheels.iter().map(wheel).collect::<Vec<_>>().join("x");
        let alone = (0..self.wheels.len()).map(|wheel| vec![Term { wheel, step: 1 }]);
        if !alone.eq(self.moves.iter().cloned()) {
            let term = |term: &Term| format!("{:+}{}", term.step, Lock::letter(term.wheel));
            let moves = self.moves.iter().map(|terms| terms.iter().map(term).collect::<String>());
            text += &format!(":{}", moves.collect::<Vec<_>>().join(","));
        }
        Ok((text + if self.is_one_way { ":one-way" } else { "" }).parse()?)
    }
}
