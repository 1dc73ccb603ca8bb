//! Where the codes lie on the page's map.

use ninja_safe_core::{Code, Lock};
use ninja_safe_picture::{Grid, GridAxis};
use serde::Serialize;

use crate::limits::MAP;
use crate::refusal::Result;

/// The layout that `plot` uses, without its pixels, and with each circular wheel turned so that the
/// start and the target are both clear of its edges.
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
    pub fn new(lock: &str, start: &[u16], target: &[u16]) -> Result<Self> {
        let lock: Lock = lock.parse()?;
        MAP.check(&lock)?;
        let grid = Grid::new(&lock);
        let axis = |axis: &GridAxis| Axis {
            wheels: axis.wheels.clone(),
            edges: axis.edges.clone(),
            cell: axis.cell,
            length: axis.length,
        };
        let wheels = lock.slots().zip(lock.sliders()).zip(start.iter().zip(target));
        let shifts = Vec::from_iter(wheels.map(|((slots, is_slider), (&from, &to))| {
            (if is_slider { 0 } else { first_slot(slots, from, to) }, slots)
        }));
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

/// The slot at the map's edge, if the middle is a third of the short way from one slot to another.
fn first_slot(slots: u32, from: u16, to: u16) -> u32 {
    let (slots, from) = (slots.cast_signed(), i32::from(from));
    let before_middle = (slots - 1) / 2;
    let way = (i32::from(to) - from + before_middle).rem_euclid(slots) - before_middle;
    (from + way / 3 - before_middle).rem_euclid(slots).cast_unsigned()
}
