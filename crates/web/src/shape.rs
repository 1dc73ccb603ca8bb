//! A lock as the page's controls see it.

use ninja_safe_core::{Lock, LockBuilder};
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A lock's wheels and moves, without notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    wheels: Vec<Wheel>,
    moves: Vec<Vec<Term>>,
    is_one_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
struct Wheel {
    slots: u32,
    is_slider: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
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

    pub(crate) fn lock(&self) -> Result<Lock, Refusal> {
        let mut lock = LockBuilder::new().one_way(self.is_one_way);
        for &Wheel { slots, is_slider } in &self.wheels {
            lock = if is_slider { lock.slider(slots) } else { lock.wheel(slots) };
        }
        for terms in &self.moves {
            lock = lock.add_move(terms.iter().map(|term| (term.wheel, term.step)));
        }
        Ok(lock.build()?)
    }
}
