//! A map of the Moving AI benchmarks: a header with its size, then a character for each cell.
//! Its moves are diagonal, and may not cut corners.

use super::cells::Cells;
use super::{Grid, lock_of};
use crate::case::Origin;
use crate::characters::is_space;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::text::Text;
use crate::word::count;

pub(crate) fn read(text: &mut Text, context: &Context) -> Result<Grid> {
    let [height, width] = header(text)?;
    let lock = lock_of(&[height, width], Some("diagonal"), context)?;
    let is_wall = |cell: &char| match &context.options.grid.walls {
        Some(walls) => walls.contains(*cell),
        None => !matches!(cell, '.' | 'G' | 'S'),
    };
    let (mut cells, mut rows) = (Cells::default(), 0);
    while let Some((bytes, line)) = text.next_line()? {
        let row: Vec<_> = String::from_utf8_lossy(bytes).trim_matches(is_space).chars().collect();
        let found = match row.len() as u64 {
            0 => continue,
            _ if rows == height => format!("another row, but the header says height {height}"),
            len if len != width => {
                format!("a row of {len} cells, but the header says width {width}")
            }
            _ => {
                cells.extend(&row, is_wall);
                text.progress();
                rows += 1;
                continue;
            }
        };
        return Err(Fault::new(line, format!("found {found}")));
    }
    if rows < height {
        let message = format!("found only {rows} of the map's {height} rows; is the file cut off?");
        return Err(Fault::new(text.line(), message));
    }
    Ok(Grid { origin: Origin::Map, ..Grid::new(lock, cells.words) })
}

/// Passes the header, and gives the height and the width.
fn header(text: &mut Text) -> Result<[u64; 2]> {
    let mut size = [None; 2];
    // Its keys are type, height, width and map.
    for _ in 0..4 {
        let (key, line) = text.spaced_word()?;
        let axis = match (key, size) {
            (b"map", [Some(height), Some(width)]) => return Ok([height, width]),
            (b"type", _) => None,
            (b"height", _) => Some(0),
            (b"width", _) => Some(1),
            _ => return Err(Fault::found(line, key, "type, height and width, and then map")),
        };
        let (value, line) = text.spaced_word()?;
        if let Some(axis) = axis {
            size[axis] = Some(count(value).ok_or_else(|| Fault::found(line, value, "a number"))?);
        }
    }
    Err(Fault::new(text.line(), "expected the word map, after type, height and width"))
}
