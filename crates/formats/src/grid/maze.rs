//! A maze drawn in text, with a character for each cell.
//!
//! Spaces are open cells, but editors also leave them at the ends of lines and on blank lines. So
//! they count there only if the maze has no other floor, they make the rows even, and no solid wall
//! shuts them out.

use std::collections::HashMap;

use ninja_safe_core::{Code, Lock, excerpt, memory};

use super::cells::Cells;
use super::drawing::{Drawing, WALLS};
use super::{Grid, lock_of, past_limit};
use crate::characters::{is_line_end, is_space};
use crate::context::Context;
use crate::error::{Fault, Remedy, Result};
use crate::fields::not_utf8;
use crate::text::{HEAD, Text};

/// What may stand between the cells of a matrix of 0 and 1.
const PUNCTUATION: &str = " \t,;[]";
const LONGEST: usize = Lock::MAX_SLOTS as usize;

#[derive(Default)]
struct Row {
    line: u64,
    cells: Cells,
    /// Its cells up to the last that is not a space.
    drawn: usize,
    /// The columns of its starts and its targets.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

/// What the characters mean.
struct Legend<'a> {
    walls: Option<&'a str>,
    /// Whether the cells are 0 and 1. The first row that is not blank decides.
    is_matrix: Option<bool>,
    /// Whether an open cell has been drawn with something other than a space.
    has_floor: bool,
}

pub(crate) fn read(text: &mut Text, context: &Context) -> Result<Grid> {
    let walls = context.options.grid.walls.as_deref();
    let mut legend = Legend { walls, is_matrix: None, has_floor: false };
    let (mut rows, mut first) = (Vec::<Row>::new(), None);
    let mut drawing = Drawing::of(&String::from_utf8_lossy(whole_lines(text.rest())), walls);
    while let Some((bytes, line)) = text.next_line()? {
        let written = str::from_utf8(bytes).map_err(|_| not_utf8(line, bytes))?;
        let uneven =
            || Fault::found(line, bytes, "a row that is indented and spaced as the others are");
        let row = legend.row(&drawing.next(written).ok_or_else(uneven)?, line)?;
        if row.drawn > 0 {
            if line - *first.get_or_insert(line) >= LONGEST as u64 || row.drawn > LONGEST {
                return Err(past_limit(line, "a maze with this row"));
            }
            text.progress();
        }
        if rows.len() > 3 * LONGEST {
            return Err(past_limit(line, "a maze with this many blank lines"));
        }
        rows.push(row);
    }
    let (rows, width) = legend.even(&rows)?;
    let lock = lock_of(&[rows.len() as u64, width as u64], None, context)?;
    let (mut cells, mut starts, mut targets) = (Cells::default(), Vec::new(), Vec::new());
    for row in rows {
        let code = |column| Code::from_index(cells.len() as u32 + column);
        row.starts.iter().for_each(|&column| memory::push(&mut starts, code(column)));
        row.targets.iter().for_each(|&column| memory::push(&mut targets, code(column)));
        cells.append(&row.cells, width);
    }
    Ok(Grid { starts, targets, ..Grid::new(lock, cells.words) })
}

/// The first lines, without one that may be cut short.
fn whole_lines(text: &[u8]) -> &[u8] {
    let Some(head) = text.get(..HEAD) else { return text };
    &head[..head.iter().rposition(|&byte| is_line_end(byte.into())).unwrap_or(0)]
}

impl Legend<'_> {
    fn row(&mut self, text: &str, line: u64) -> Result<Row> {
        let is_wall_space = self.walls.is_some_and(|walls| walls.contains(' '));
        let text = text.trim_end_matches(|last| is_space(last) && !matches!(last, ' ' | '\u{a0}'));
        let drawn_len = if is_wall_space { text } else { text.trim_end_matches(is_space) }.len();
        if self.is_matrix.is_none() && text.contains(|next| !PUNCTUATION.contains(next)) {
            let is_drawn = text.contains(|next| WALLS.contains(next) || next == '.');
            self.is_matrix = Some(self.walls.is_none() && text.contains(['0', '1']) && !is_drawn);
        }
        let is_matrix = self.is_matrix.unwrap_or(self.walls.is_none() && text.contains('['));
        let mut row = Row { line, ..Row::default() };
        for (at, character) in text.char_indices() {
            let column = row.cells.len() as u32;
            let is_wall = match (character, self.walls) {
                (_, Some(walls)) if walls.contains(character) => true,
                _ if is_matrix && PUNCTUATION.contains(character) => continue,
                (' ' | '\u{a0}', _) => false,
                _ if at >= drawn_len => continue,
                ('S' | 'E' | 'G' | 'T', _) => {
                    let marks = if character == 'S' { &mut row.starts } else { &mut row.targets };
                    memory::push(marks, column);
                    false
                }
                ('0' | '1', None) if is_matrix => character == '1',
                (_, None) if WALLS.contains(character) => true,
                ('.', _) | (_, Some(_)) => {
                    self.has_floor = true;
                    false
                }
                _ => return Err(unknown(character, line, column)),
            };
            row.cells.push(is_wall);
            row.drawn = if at < drawn_len { row.cells.len() } else { row.drawn };
        }
        Ok(row)
    }

    /// The rows without the blank lines round them, and their width.
    fn even<'a>(&self, rows: &'a [Row]) -> Result<(&'a [Row], usize)> {
        let mut first = rows.iter().position(|row| row.drawn > 0).unwrap_or(rows.len());
        let mut end = rows.iter().rposition(|row| row.drawn > 0).map_or(first, |last| last + 1);
        let drawn = &rows[first..end];
        let width = drawn.iter().map(|row| row.drawn).max().unwrap_or(0);
        if drawn.iter().any(|row| row.cells.len() < width) {
            return Err(ragged(drawn));
        }
        let full = drawn.first().map_or(0, |row| row.cells.len());
        let is_full = |row: &&Row| row.cells.len() == full;
        let is_closed = full > width && drawn.iter().all(|row| row.cells.get(width - 1));
        if self.has_floor || is_closed || !drawn.iter().all(|row| is_full(&row)) {
            return Ok((drawn, width));
        }
        first -= rows[..first].iter().rev().take_while(is_full).count();
        end += rows[end..].iter().take_while(is_full).count();
        Ok((&rows[first..end], full))
    }
}

fn unknown(character: char, line: u64, column: u32) -> Fault {
    let (found, place) = (excerpt(character.to_string()), column + 1);
    let expected = "a wall (#, @, X or █), an open cell (. or a space), S, E, G or T";
    Fault::new(
        line,
        format!("found {found} as character {place} of a maze's row, expected {expected}"),
    )
    .with(Remedy::SetWalls)
}

/// Blames the first row that differs from most.
fn ragged(rows: &[Row]) -> Fault {
    let mut counts = HashMap::<usize, usize>::new();
    rows.iter().for_each(|row| *counts.entry(row.cells.len()).or_default() += 1);
    let lengths = rows.iter().map(|row| row.cells.len());
    let usual = lengths.rev().max_by_key(|len| counts[len]).unwrap_or(0);
    let is_odd = |row: &&Row| row.cells.len() < usual || row.drawn > usual;
    let (line, len) = rows.iter().find(is_odd).map_or((1, 0), |row| (row.line, row.cells.len()));
    let remedy = match len {
        0 => "a file holds one maze, with no empty line in it",
        _ => "make all rows equally long, with . for the open cells at their ends",
    };
    Fault::new(line, format!("found a row of {len} cells in a maze that is {usual} wide; {remedy}"))
}
