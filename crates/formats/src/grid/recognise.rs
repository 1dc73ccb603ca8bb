//! Recognises the text formats of grids from their first lines.

use ninja_safe_core::Lock;

use super::drawing::{self, WALLS, after_title, split_first};
use crate::Format;
use crate::characters::{is_comma, is_line_end, is_space};
use crate::codes::ends_word;
use crate::fields::Field;

/// What mazes are usually drawn with, be it read without options or not.
const STROKES: &str = "#@X█.SEGT+-|_*";

/// The format, if the text is a maze, a map or a scenario.
pub(crate) fn format(head: &[u8], lock: &Lock) -> Option<Format> {
    let first = head.split(|&byte| is_line_end(byte.into())).map(<[u8]>::trim_ascii);
    let first = first.into_iter().find(|line| !line.is_empty())?;
    // Most inputs begin with a number or a bracket, and need no closer look.
    if first[0].is_ascii_digit() || b"[{".contains(&first[0]) {
        return None;
    }
    let text = String::from_utf8_lossy(head);
    let mut words = text.split(is_space).filter(|word| !word.is_empty());
    match [(); 3].map(|()| words.next().unwrap_or_default()) {
        ["type", _, "height" | "width"] => Some(Format::Map),
        ["version", "1" | "1.0", _] if first.len() < 16 => Some(Format::Scenario),
        _ => (is_maze(&text, lock) || is_titled_maze(&text, lock)).then_some(Format::Grid),
    }
}

/// Whether three lines or more each hold as many lone digits 0 and 1 as the others, and at least three.
pub(crate) fn is_matrix<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let width = |line: &str| {
        let mut cells = line.split(|c| is_space(c) || ",;".contains(c)).filter(|c| !c.is_empty());
        cells.try_fold(0, |width, cell| matches!(cell, "0" | "1").then_some(width + 1))
    };
    let mut widths = lines.map(width);
    let Some(first @ Some(3..)) = widths.next() else { return false };
    widths.try_fold(1, |rows, width| (width == first).then_some(rows + 1)) >= Some(3)
}

/// The title must hold nothing that another format could read.
fn is_titled_maze(text: &str, lock: &Lock) -> bool {
    let is_data = |word: &[u8]| {
        lock.try_blockage(word).is_some()
            || Field::named(word).is_some_and(|field| field != Field::Start)
    };
    split_first(text).is_some_and(|(title, below)| {
        is_maze(below, lock)
            && !title.starts_with('#')
            && !title.contains(['[', '{', '='])
            && !title.split(ends_word).map(str::as_bytes).any(is_data)
            && after_title(text, WALLS).is_some()
    })
}

/// A maze with a slip in it counts too, so that its reader can say where the slip is.
fn is_maze(text: &str, lock: &Lock) -> bool {
    let uncommented = || lines(text).map(|line| line.split('#').next().unwrap_or_default());
    if uncommented()
        .any(|line| line.contains(|next: char| next.is_ascii_digit() || "[{(".contains(next)))
    {
        return false;
    }
    let mut words = uncommented().flat_map(|line| line.split(ends_word));
    let Some(first) = words.find(|word| !word.is_empty()) else {
        return is_drawn_in_comments(text);
    };
    let shown =
        || lines(text).flat_map(str::chars).filter(|&sign| !is_space(sign) && !is_comma(sign));
    let is_drawn = 2 * shown().filter(|&mark| STROKES.contains(mark)).count() > shown().count();
    let widths: Vec<_> = lines(text).map(|line| line.chars().count()).collect();
    let is_block = widths.len() >= 3 && widths.iter().all(|&width| width == widths[0]);
    let rows = || uncommented().filter(|line| !line.is_empty());
    let is_wordless = 2 * rows().filter(|row| has_word(row)).count() < rows().count();
    (is_drawn || is_block) && is_wordless && lock.try_blockage(first.as_bytes()).is_none()
}

/// With a wall round it, each row of a maze begins with `#`, as a comment does. Such lines are a
/// drawing if all of them, or three in a row, have no word. So is a box with dots but no spaces in it.
pub(crate) fn is_drawn_in_comments(text: &str) -> bool {
    if !lines(text).all(|line| line.starts_with('#')) {
        return false;
    }
    let lines: Vec<_> = lines(text).collect();
    let has_floor = |row: &&str| !row.trim_matches('#').is_empty();
    let is_drawing = |rows: &[&str]| rows.iter().all(|row| row.len() > 1 && !has_word(row));
    match lines[..] {
        [] => false,
        // A very long row may be all that has been read.
        [row] => is_drawing(&lines) && (row.ends_with('#') && has_floor(&row) || row.len() > 999),
        _ => {
            let is_side = |row: &&str| row.len() == lines[0].len() && row.ends_with('#');
            let is_box = lines.iter().all(is_side) && !lines.iter().any(|row| row.contains(' '));
            is_drawing(&lines)
                || is_box && text.contains('.')
                || lines.windows(3).any(|rows| is_drawing(rows) && rows.iter().any(has_floor))
        }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    drawing::lines(text).map(|line| line.trim_matches(is_space))
}

/// Whether two letters or digits stand together that are no marks of a maze.
fn has_word(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphanumeric());
    words.any(|word| word.chars().count() > 1 && word.contains(|letter| !"SEGTX".contains(letter)))
}
