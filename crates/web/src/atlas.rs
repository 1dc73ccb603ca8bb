//! Where the codes lie on the page's map.

use ninja_safe_core::{Code, Lock};
use ninja_safe_picture::{Grid, GridAxis};
use serde::Serialize;

use crate::Refusal;
use crate::limits::check_map;

/// The layout that `plot` uses, without its pixels.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Atlas {
    across: Axis,
    down: Axis,
    sliced: Option<usize>,
    #[serde(skip)]
    grid: Grid,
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
    pub fn new(lock: &str) -> Result<Self, Refusal> {
        let lock: Lock = lock.parse()?;
        check_map(&lock)?;
        let grid = Grid::new(&lock);
        let axis = |axis: &GridAxis| Axis {
            wheels: axis.wheels.clone(),
            edges: axis.edges.clone(),
            cell: axis.cell,
            length: axis.length,
        };
        Ok(Self { across: axis(&grid.across), down: axis(&grid.down), sliced: grid.sliced, grid })
    }

    /// The code in each cell, row by row, or `u32::MAX` where there is none.
    pub fn codes(&self) -> Vec<u32> {
        self.grid.codes().map(|code| code.map_or(u32::MAX, Code::index)).collect()
    }
}
