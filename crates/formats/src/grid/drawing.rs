//! What stands round the cells of a text maze: a title, a fence, an indent, and gaps between the cells.
//!
//! To take any of them for open cells would give a way through the walls. They are recognised from
//! the first lines, and every row must keep to them.

use std::borrow::Cow;

use crate::characters::{is_fence, is_line_end, is_quote, is_space};

pub(super) const WALLS: &str = "#@X█";
const MARKS: &str = "SEGT";

#[derive(Clone, Copy, Default)]
pub(super) struct Drawing {
    may_be_fenced: bool,
    /// Whether the next line with any text is a title.
    awaits_title: bool,
    /// What stands between each two cells, as in a spreadsheet's file.
    delimiter: Option<char>,
    /// The spaces before each row.
    indent: usize,
    /// The spaces between each two cells.
    gap: usize,
}

impl Drawing {
    /// Works it out from a maze's first lines. Without `walls`, the maze has the usual ones.
    pub(super) fn of(head: &str, walls: Option<&str>) -> Self {
        let is_wall = |cell: char| walls.unwrap_or(WALLS).contains(cell);
        if is_wall(' ') || is_wall('`') {
            return Self::default();
        }
        let below = after_title(head, walls.unwrap_or(WALLS));
        let plain = Self { may_be_fenced: true, awaits_title: below.is_some(), ..Self::default() };
        let written = Vec::from_iter(lines(below.unwrap_or(head)));
        // A table of 0 and 1 has punctuation of its own, which its reader knows.
        if walls.is_none() && written.iter().any(|row| row.contains(['0', '1'])) {
            return plain;
        }
        plain.with_delimiter(&written, walls).with_spaces(&written, is_wall)
    }

    fn with_delimiter(self, written: &[&str], walls: Option<&str>) -> Self {
        // With walls named, commas in rows of one length may be floor, unless they part every two cells.
        let width = |row: &str| row.trim_end_matches(is_space).chars().count();
        let is_even = written.iter().all(|row| width(row) == width(written[0]));
        let may_be_floor = |drawing: &Self| {
            let has_blank = |cells: &str| cells.strip_suffix(' ').unwrap_or(cells).contains(' ');
            let is_full = |row: &&str| drawing.row(row).is_some_and(|cells| !has_blank(&cells));
            let is_printed = drawing.delimiter != Some('\t');
            walls.is_some() && is_even && is_printed && !written.iter().all(is_full)
        };
        let signs = [',', ';', '\t'].into_iter();
        let signs = signs.filter(|&sign| !walls.unwrap_or_default().contains(sign));
        let mut drawings = signs.map(|sign| Self { delimiter: Some(sign), ..self });
        drawings
            .find(|drawing| drawing.suits_most(written) && !may_be_floor(drawing))
            .unwrap_or(self)
    }

    /// Sets the indent and the gap.
    fn with_spaces(self, written: &[&str], is_wall: impl Fn(char) -> bool + Copy) -> Self {
        let cells = self.rows(written);
        let is_floor = |cell| !(is_space(cell) || is_wall(cell) || MARKS.contains(cell));
        let has_floor = cells.iter().any(|row| row.contains(is_floor));
        let indents =
            cells.iter().map(|row| row.chars().take_while(|&cell| is_space(cell)).count());
        let indent = indents.min().unwrap_or(0);
        let walls_touch = cells.iter().any(|row| row.split(|cell| !is_wall(cell)).any(is_several));
        let is_likely = |drawing: &Self| {
            let rows = drawing.rows(written);
            let is_wide = rows.iter().all(|row| row.chars().nth(2).is_some());
            let may_slip = is_wide && !walls_touch && drawing.suits_most(written);
            // Spaces are open cells, unless something else is drawn as open or a wall shuts them out.
            (rows.len() == cells.len() || may_slip)
                && rows.len() > 1
                && (has_floor || is_boxed(&rows, is_wall))
        };
        let gaps = [1, 2, 0].into_iter().filter(|&gap| gap == 0 || self.delimiter.is_none());
        gaps.map(|gap| Self { indent, gap, ..self }).find(is_likely).unwrap_or(self)
    }

    /// One slip must not turn the gaps into corridors, so most rows decide how a maze is drawn.
    fn suits_most(&self, written: &[&str]) -> bool {
        2 * self.rows(written).len() > written.len()
    }

    /// The cells of those rows that are drawn this way.
    fn rows<'a>(&self, written: &[&'a str]) -> Vec<Cow<'a, str>> {
        written.iter().filter_map(|row| self.row(row)).collect()
    }

    /// A character for each cell of the next line, or `None` if it is not drawn as the others are.
    pub(super) fn next<'a>(&mut self, line: &'a str) -> Option<Cow<'a, str>> {
        let is_fence = self.may_be_fenced && is_fence(line.trim_start_matches(is_space).as_bytes());
        if is_fence || is_drawn(line) && std::mem::take(&mut self.awaits_title) {
            return Some(Cow::default());
        }
        self.row(line).or_else(|| line.chars().all(is_space).then(Cow::default))
    }

    fn row<'a>(&self, line: &'a str) -> Option<Cow<'a, str>> {
        let cells = match self.delimiter {
            Some(sign) if !line.contains(sign) => return None,
            Some(sign) => Cow::Owned(line.split(sign).map(lone_character).collect::<Option<_>>()?),
            None => Cow::Borrowed(line),
        };
        if (self.indent, self.gap) == (0, 0) {
            return Some(cells);
        }
        let mut kept = String::new();
        for (at, character) in cells.chars().enumerate() {
            match at.checked_sub(self.indent) {
                Some(at) if at.is_multiple_of(self.gap + 1) => kept.push(character),
                _ if is_space(character) => {}
                _ => return None,
            }
        }
        Some(kept.into())
    }
}

/// The cell that stands between two delimiters, perhaps in quotes or brackets. An empty one is a space.
fn lone_character(text: &str) -> Option<char> {
    let text = text.trim_matches(is_space);
    let is_wrapping = |sign| is_space(sign) || is_quote(sign) || "[]".contains(sign);
    let text = if is_several(text) { text.trim_matches(is_wrapping) } else { text };
    (!is_several(text)).then(|| text.chars().next().unwrap_or(' '))
}

fn is_several(text: &str) -> bool {
    text.chars().nth(1).is_some()
}

/// Whether the top and both sides are walls, each but for one door. The bottom may not have been read.
fn is_boxed(rows: &[Cow<'_, str>], is_wall: impl Fn(char) -> bool) -> bool {
    let top = Vec::from_iter(rows[0].trim_end_matches(is_space).chars());
    let column = |at| Vec::from_iter(rows.iter().map(|row| row.chars().nth(at).unwrap_or(' ')));
    let is_side = |cells: &[char]| {
        let doors = cells.iter().filter(|&&cell| !is_wall(cell) && !MARKS.contains(cell));
        cells.len() >= 3 && is_wall(cells[0]) && doors.count() <= usize::from(cells.len() > 3)
    };
    is_side(&top) && is_side(&column(0)) && is_side(&column(top.len() - 1))
}

/// The lines that have any of a drawing.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_line_end).filter(|line| is_drawn(line))
}

fn is_drawn(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    !line.is_empty() && !is_fence(line.as_bytes())
}

/// The first line that has any text, and all that follows it.
pub(super) fn split_first(text: &str) -> Option<(&str, &str)> {
    let mut rest = text;
    loop {
        let (line, after) = rest.split_once(is_line_end)?;
        if is_drawn(line) {
            return Some((line, rest[line.len()..].strip_prefix("\r\n").unwrap_or(after)));
        }
        rest = after;
    }
}

/// The text below a title such as `Maze 12`. That begins with a word whose letters the maze lacks,
/// and has a second word or else could not be a row.
pub(super) fn after_title<'a>(text: &'a str, walls: &str) -> Option<&'a str> {
    let (first, below) = split_first(text)?;
    let (title, next) = (first.trim_matches(is_space), lines(below).next()?);
    let title = title.strip_prefix("# ").filter(|_| !title.ends_with('#')).unwrap_or(title);
    let (word, rest) =
        title.split_at(title.find(|c: char| !c.is_alphabetic()).unwrap_or(title.len()));
    let letters = Vec::from_iter(word.chars().filter(|&letter| !MARKS.contains(letter)));
    let is_foreign = |letter: &char| !lines(below).any(|line| line.contains(*letter));
    let has_second_word = rest.starts_with([' ', ':']) && rest.contains(char::is_alphanumeric);
    let stands_apart = !title.contains(|cell| walls.contains(cell))
        && (first.chars().count() != next.chars().count() || !below.starts_with(next));
    (letters.len() >= 3 && letters.iter().all(is_foreign) && (has_second_word || stands_apart))
        .then_some(below)
}
