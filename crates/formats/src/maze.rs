//! Tells a text maze from comments. With a wall round it, each of its rows begins with `#` too.

/// Whether text that has nothing but `#` lines is a drawing: all of it, or three lines in a row,
/// have no word.
pub(crate) fn is_drawn_in_comments(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(|l| !l.is_empty()).collect();
    let has_floor = |row: &&str| !row.trim_matches('#').is_empty();
    let is_drawing = |rows: &[&str]| rows.iter().all(|row| row.len() > 1 && !has_word(row));
    match lines[..] {
        _ if !lines.iter().all(|line| line.starts_with('#')) => false,
        [] => false,
        [row] => is_drawing(&lines) && row.ends_with('#') && (has_floor(&row) || row.len() > 999),
        _ => {
            is_drawing(&lines)
                || lines.windows(3).any(|rows| is_drawing(rows) && rows.iter().any(has_floor))
        }
    }
}

/// Whether two letters or digits stand together that are no marks of a maze.
fn has_word(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphanumeric());
    words.any(|word| word.chars().count() > 1 && word.contains(|letter| !"SEGTX".contains(letter)))
}
