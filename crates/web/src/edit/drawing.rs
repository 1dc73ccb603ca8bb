//! Changes the cells of a maze.

use serde::Deserialize;

use crate::maze::{FLOOR, START, TARGET, WALL};
use crate::refusal::Result;
use crate::{End, Maze};

/// One use of a maze's tools. A cell is its row and its column.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Drawing {
    /// Draws a wall through these cells in turn. It leaves starts and targets as they are.
    Wall(Vec<(u16, u16)>),
    /// Clears a line through these cells in turn.
    Erase(Vec<(u16, u16)>),
    /// Makes this cell the only start or target.
    Place(End, (u16, u16)),
    /// Makes this cell one more start or target, or clears it if it is one.
    Add(End, (u16, u16)),
    /// Sets the rows and the columns.
    Resize(usize, usize),
    /// Swaps walls and floor.
    Invert,
    /// Takes out every wall.
    Clear,
}

impl Maze {
    pub(super) fn drawn(&self, drawing: &Drawing, lost: &mut Vec<String>) -> Result<Self> {
        let mut cells = self.cells.clone().into_bytes();
        let mark = |end| if end == End::Start { START } else { TARGET };
        let mut replace = |from: u8, to: u8| {
            cells.iter_mut().filter(|cell| **cell == from).for_each(|cell| *cell = to);
        };
        match *drawing {
            Drawing::Wall(ref corners) => {
                for cell in line(corners) {
                    let cell = &mut cells[self.index(cell)?];
                    *cell = if *cell == FLOOR { WALL } else { *cell };
                }
            }
            Drawing::Erase(ref corners) => {
                for cell in line(corners) {
                    cells[self.index(cell)?] = FLOOR;
                }
            }
            Drawing::Place(end, cell) => {
                replace(mark(end), FLOOR);
                cells[self.index(cell)?] = mark(end);
            }
            Drawing::Add(end, cell) => {
                let cell = &mut cells[self.index(cell)?];
                *cell = if *cell == mark(end) { FLOOR } else { mark(end) };
            }
            Drawing::Resize(rows, columns) => return self.resized(rows, columns, lost),
            Drawing::Invert => {
                for cell in cells.iter_mut().filter(|cell| [WALL, FLOOR].contains(cell)) {
                    *cell = if *cell == WALL { FLOOR } else { WALL };
                }
            }
            Drawing::Clear => replace(WALL, FLOOR),
        }
        Ok(Self { cells: String::from_utf8(cells)?, ..*self })
    }

    fn index(&self, (row, column): (u16, u16)) -> Result<usize> {
        let (row, column) = (usize::from(row), usize::from(column));
        let is_inside = row < self.rows && column < self.columns;
        Ok(is_inside.then_some(row * self.columns + column).ok_or("That is outside the maze.")?)
    }

    fn resized(&self, rows: usize, columns: usize, lost: &mut Vec<String>) -> Result<Self> {
        Self::check_size(rows, columns)?;
        let (mut cells, shared) = (vec![FLOOR; rows * columns], columns.min(self.columns));
        for (new, old) in cells.chunks_mut(columns).zip(self.cells.as_bytes().chunks(self.columns))
        {
            new[..shared].copy_from_slice(&old[..shared]);
        }
        let drawn = |cells: &[u8]| cells.iter().filter(|&&cell| cell != FLOOR).count();
        let dropped = drawn(self.cells.as_bytes()) - drawn(&cells);
        if dropped > 0 {
            lost.push(format!("That cuts off {dropped} of the drawn cells."));
        }
        Ok(Self { rows, columns, cells: String::from_utf8(cells)?, ..*self })
    }
}

/// The cells of straight lines from corner to corner. Each shares a side with the one before it, so
/// that no diagonal step slips through a wall.
fn line(corners: &[(u16, u16)]) -> Vec<(u16, u16)> {
    let mut cells = Vec::from_iter(corners.first().copied());
    for pair in corners.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let towards = |from: u16, to: u16, by: u16| if to > from { from + by } else { from - by };
        let length = u64::from(down) + u64::from(across);
        for made in 1..=length {
            let rows = (made * u64::from(down) + length / 2) / length;
            let columns = (made - rows) as u16;
            cells.push((towards(from.0, to.0, rows as u16), towards(from.1, to.1, columns)));
        }
    }
    cells
}
