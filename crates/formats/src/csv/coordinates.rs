//! Finds and reads a CSV of coordinates.

use super::cells::{Cells, unquoted};
use super::{TITLE_LINES, WRAPPED_BYTES, first_row, parser};
use crate::case::Parsed;
use crate::context::Context;
use crate::coordinates::Axes;
use crate::error::{Fault, Result};
use crate::fields::Field;
use crate::text::{Text, is_line_end};

/// A header of coordinates.
pub(crate) struct Header {
    /// Where its line ends.
    end: usize,
    delimiter: u8,
    cells: Cells,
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
        // Building a parser costs far more than this first look.
        let mut words = line.split(|byte| !byte.is_ascii_alphabetic());
        let is_likely = words.any(|word| {
            [&b"x"[..], b"a", b"row"].iter().any(|axis| axis.eq_ignore_ascii_case(word))
        });
        for delimiter in [b',', b';', b'\t', b' '].into_iter().filter(|_| is_likely) {
            let may_be = line.contains(&delimiter) || lock.wheel_count() == 1;
            let Some(cells) =
                may_be.then(|| first_row(line.trim_ascii_start(), delimiter)).flatten()
            else {
                continue;
            };
            let names: Vec<_> =
                cells.iter().map(|name| String::from_utf8_lossy(unquoted(name)).into()).collect();
            let holds_cases =
                [Field::Blocked, Field::Set, Field::Target].map(|field| cells.names(field));
            if !is_comment && cells.is_header() && holds_cases.contains(&true) {
                return None;
            }
            let Some(axes) = Axes::among(&names, lock) else { continue };
            let are_codes =
                |row: &Cells| row.iter().all(|cell| lock.try_blockage(unquoted(cell)).is_some());
            let next = first_row(
                head[end..head.len().min(end + WRAPPED_BYTES)].trim_ascii_start(),
                delimiter,
            );
            // Codes under a comment that happens to name the axes are still codes.
            let is_list = are_codes(&cells) || is_comment && next.as_ref().is_some_and(are_codes);
            let has_numbers = next.map_or(!is_comment, |next| {
                next.is_blank() || axes.finds_numbers(|column| next.get(column).map(unquoted))
            });
            if has_numbers && !is_list {
                return Some(Header { end, delimiter, cells, axes });
            }
        }
    }
    None
}

pub(crate) fn read(text: &mut Text, context: &Context) -> Result<Parsed> {
    let Some(Header { end, delimiter, cells: header, axes }) = find_header(text.rest(), context)
    else {
        let (word, line) = text.spaced_word()?;
        return Err(Fault::found(
            line,
            word,
            "a header such as x,y,z or row,col, and then numbers",
        ));
    };
    text.advance(text.rest()[..end].trim_ascii_end().len());
    let (mut coordinates, mut parser) = (axes.begin(text.line(), context)?, parser(delimiter));
    while text.skip(|next| is_line_end(next) || next == '\u{feff}')?.is_some() {
        let line = text.line();
        let cells = match Cells::short(text, delimiter) {
            Some(cells) => cells,
            None => match Cells::read(&mut parser, text, line)? {
                Some(cells) => cells,
                None => break,
            },
        };
        // Files that were joined each bring their header.
        if !cells.is_blank() && !cells.iter().map(unquoted).eq(header.iter().map(unquoted)) {
            coordinates.add(|column| cells.get(column).map(unquoted).unwrap_or_default(), line)?;
            text.progress();
        }
    }
    coordinates.finish(context)
}
