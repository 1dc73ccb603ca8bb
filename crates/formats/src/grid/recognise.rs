//! Recognises the text formats of grids from their first lines.

use ninja_safe_core::Lock;

use crate::Format;
use crate::characters::{is_fence, is_line_end, is_space};
use crate::codes::ends_word;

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
        _ => is_maze(&text, lock).then_some(Format::Grid),
    }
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
    let shown = || lines(text).flat_map(str::chars).filter(|&character| !is_space(character));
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
    let lines = text.split(is_line_end).map(|line| line.trim_matches(is_space));
    lines.filter(|line| !line.is_empty() && !is_fence(line.as_bytes()))
}

/// Whether two letters or digits stand together that are no marks of a maze.
fn has_word(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphanumeric());
    words.any(|word| word.chars().count() > 1 && word.contains(|letter| !"SEGTX".contains(letter)))
}
