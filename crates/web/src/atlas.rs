//! Where the codes lie on the page's map.

use ninja_safe_core::{Code, Lock};
use ninja_safe_picture::{Grid, GridAxis};
use serde::Serialize;

use crate::limits::MAP;
use crate::refusal::Result;

/// The layout that `plot` uses, without its pixels, and with each circular wheel turned so that one
/// code is in the middle. A short way from that code then crosses no edge of the map.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Atlas {
    across: Axis,
    down: Axis,
    sliced: Option<usize>,
    #[serde(skip)]
    codes: Vec<u32>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct Axis {
    wheels: Vec<usize>,
    edges: Vec<u32>,
    cell: u32,
    length: u32,
}

impl Atlas {
    /// Lays out a lock's codes.
    ///
    /// # Errors
    ///
    /// If the lock is malformed, or too large for a map.
    pub fn new(lock: &str, middle: &[u16]) -> Result<Self> {
        let lock: Lock = lock.parse()?;
        MAP.check(&lock)?;
        let grid = Grid::new(&lock);
        let axis = |axis: &GridAxis| Axis {
            wheels: axis.wheels.clone(),
            edges: axis.edges.clone(),
            cell: axis.cell,
            length: axis.length,
        };
        let shifts =
            lock.slots().zip(lock.sliders()).zip(middle).map(|((slots, is_slider), &at)| {
                if is_slider { 0 } else { u32::from(at) + slots - (slots - 1) / 2 }
            });
        let shifts = Vec::from_iter(shifts.zip(lock.slots()));
        let turned = |code| {
            let slots = lock.slots_at(code).zip(&shifts);
            lock.code_at(slots.map(|(slot, (shift, slots))| (slot + shift) % slots))
        };
        let codes = grid.codes().map(|code| code.and_then(turned).map_or(u32::MAX, Code::index));
        let (across, down) = (axis(&grid.across), axis(&grid.down));
        Ok(Self { across, down, sliced: grid.sliced, codes: codes.collect() })
    }

    /// The code in each cell, row by row, or `u32::MAX` where there is none.
    pub fn codes(&self) -> Vec<u32> {
        self.codes.clone()
    }
}
