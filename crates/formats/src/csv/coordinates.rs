//! Finds and reads a CSV of coordinates.

use super::cells::{Cells, unquoted};
use super::{TITLE_LINES, WRAPPED_BYTES, first_row, names_fields, parser};
use crate::case::Parsed;
use crate::characters::{is_fence, is_line_end};
use crate::context::Context;
use crate::coordinates::Axes;
use crate::error::{Fault, Result};
use crate::fields::Field;
use crate::text::Text;

/// A header of coordinates.
pub(crate) struct Header {
    /// Where its line ends.
    end: usize,
    delimiter: u8,
    names: Vec<String>,
    axes: Axes,
}

/// The header among the first lines. Only a title may come before it, and a row of numbers or
/// nothing after it, so that `x, y` in a program is not taken for one.
pub(crate) fn find_header(head: &[u8], context: &Context) -> Option<Header> {
    let (lock, mut end) = (&context.lock, 0);
    for line in head.split_inclusive(|&byte| is_line_end(byte.into())).take(TITLE_LINES) {
        end += line.len();
        // `numpy.savetxt` puts `# ` before its header.
        let (is_comment, line) = line.strip_prefix(b"#").map_or((false, line), |rest| (true, rest));
        if line.len() > WRAPPED_BYTES {
            return None;
        }
        let first = line.iter().find(|byte| byte.is_ascii_graphic());
        if !is_comment && first.is_some_and(|first| first.is_ascii_digit() || b"[{".contains(first))
        {
            return None;
        }
        // A header of cases must be seen too, since codes such as `x1 y1` below it look like axes.
        let is_likely = names_first_axis(line) || names_fields(line, 2);
        for delimiter in [b',', b';', b'\t', b' '].into_iter().filter(|_| is_likely) {
            let may_be = line.contains(&delimiter) || lock.wheel_count() == 1;
            let Some(cells) =
                may_be.then(|| first_row(line.trim_ascii_start(), delimiter)).flatten()
            else {
                continue;
            };
            let names = values(&cells, delimiter).map(|name| String::from_utf8_lossy(name).into());
            let names: Vec<_> = names.collect();
            let holds_cases =
                [Field::Blocked, Field::Set, Field::Target].map(|field| cells.names(field));
            if !is_comment && cells.is_header() && holds_cases.contains(&true) {
                return None;
            }
            let Some(axes) = Axes::among(&names, lock) else { continue };
            let are_codes =
                |row: &Cells| row.iter().all(|cell| lock.try_blockage(unquoted(cell)).is_some());
            let below = head[end..head.len().min(end + WRAPPED_BYTES)].trim_ascii_start();
            let lines = below.split(|&byte| is_line_end(byte.into()));
            let lines = lines.filter(|line| !line.is_empty() && !is_remark(line));
            let rows: Vec<_> = lines.take(2).map_while(|line| first_row(line, delimiter)).collect();
            // Codes under a comment that happens to name the axes are still codes.
            let is_list = are_codes(&cells) || is_comment && rows.first().is_some_and(are_codes);
            let has_numbers = |row: &Cells| {
                row.is_blank() || axes.finds_numbers(|column| values(row, delimiter).nth(column))
            };
            // With a row of units first it is still a header, and that row is refused.
            let is_over_numbers = rows.iter().take(if is_comment { 1 } else { 2 }).any(has_numbers);
            if !is_list && (is_over_numbers || rows.is_empty() && !is_comment) {
                return Some(Header { end, delimiter, names, axes });
            }
        }
    }
    None
}

fn names_first_axis(line: &[u8]) -> bool {
    let mut words = line.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| [&b"x"[..], b"a", b"row"].iter().any(|axis| axis.eq_ignore_ascii_case(word)))
}

/// The values of a row. Between spaces there are no empty cells, since columns are aligned so.
fn values(row: &Cells, delimiter: u8) -> impl Iterator<Item = &[u8]> {
    row.iter().filter(move |cell| delimiter != b' ' || !cell.is_empty()).map(unquoted)
}

/// Whether a line is a comment, or a Markdown fence. `#N/A` is a spreadsheet's cell.
fn is_remark(line: &[u8]) -> bool {
    line.starts_with(b"# ") || is_fence(line)
}

pub(crate) fn read(text: &mut Text, context: &Context) -> Result<Parsed> {
    let Some(Header { end, delimiter, names, axes }) = find_header(text.rest(), context) else {
        let (word, line) = text.spaced_word()?;
        return Err(Fault::found(
            line,
            word,
            "a header such as x,y,z or row,col, and then numbers",
        ));
    };
    text.advance(text.rest()[..end].trim_ascii_end().len());
    let (mut coordinates, mut parser) =
        (axes.begin(&names, text.line(), context)?, parser(delimiter));
    while text.skip(|next| is_line_end(next) || next == '\u{feff}')?.is_some() {
        if is_remark(text.want(3)?) {
            text.skip(|next| !is_line_end(next))?;
            continue;
        }
        let line = text.line();
        let cells = match Cells::short(text, delimiter) {
            Some(cells) => cells,
            None => match Cells::read(&mut parser, text, line)? {
                Some(cells) => cells,
                None => break,
            },
        };
        let row: Vec<_> = values(&cells, delimiter).collect();
        // Files that were joined each bring their header.
        if cells.is_blank() || row.iter().copied().eq(names.iter().map(String::as_bytes)) {
            continue;
        }
        // R and pandas number their rows in a first column that has no name, which would shift the
        // rest. So would an empty cell between spaces.
        let is_short = delimiter == b' ' && row.len() < names.len();
        if is_short || row.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            let expected = format!("a cell for each of the header's {} names", names.len());
            return Err(Fault::found(line, &row.join(&delimiter), expected));
        }
        coordinates.add(|column| row.get(column).copied().unwrap_or_default(), line)?;
        text.progress();
    }
    coordinates.finish(context)
}
