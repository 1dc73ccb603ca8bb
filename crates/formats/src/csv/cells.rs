//! Splits a row into its cells.

use csv_core::ReadRecordResult;

use crate::characters::{is_line_end, is_space};
use crate::error::{Fault, Result};
use crate::fields::Field;
use crate::text::Text;

/// As many columns as a spreadsheet has.
const MAX_CELLS: usize = 1 << 14;
/// The bytes and the cells of a row that is held without an allocation.
const SHORT_BYTES: usize = 80;
const SHORT_CELLS: usize = 14;
/// How far the end of a quote is looked for, before it is taken for a slip.
const MAX_QUOTED: usize = 16 << 20;

pub(super) enum Cells {
    /// A row without quotes, as it stands.
    Short { bytes: [u8; SHORT_BYTES], ends: [u8; SHORT_CELLS], count: u8 },
    /// The cells end to end.
    Long { bytes: Vec<u8>, ends: Vec<usize> },
}

impl Cells {
    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Short { count, .. } => usize::from(*count),
            Self::Long { ends, .. } => ends.len(),
        }
    }

    #[inline]
    pub(super) fn get(&self, column: usize) -> Option<&[u8]> {
        let before = (column < self.len()).then(|| column.checked_sub(1))?;
        Some(match self {
            Self::Short { bytes, ends, .. } => {
                &bytes[before.map_or(0, |at| usize::from(ends[at]) + 1)..ends[column].into()]
            }
            Self::Long { bytes, ends } => &bytes[before.map_or(0, |at| ends[at])..ends[column]],
        })
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).filter_map(|column| self.get(column))
    }

    /// The row, for a message.
    pub(super) fn joined(&self) -> Vec<u8> {
        self.iter().map(<[u8]>::trim_ascii).collect::<Vec<_>>().join(&b',')
    }

    /// The column of a quote that is closed in a later cell. After a space, a quote protects nothing.
    #[inline]
    pub(super) fn split_quote(&self) -> Option<usize> {
        let Self::Long { .. } = self else { return None };
        let is_odd = |cell: &[u8]| memchr::memchr_iter(b'"', cell).count() % 2 == 1;
        let opens = |cell: &[u8]| {
            cell.starts_with(b" ") && cell.trim_ascii().starts_with(b"\"") && is_odd(cell)
        };
        let mut cells = self.iter();
        let column = cells.position(opens)?;
        cells.any(|cell| cell.trim_ascii().ends_with(b"\"") && is_odd(cell)).then_some(column)
    }

    /// The bytes that this holds beyond its own size.
    pub(super) fn footprint(&self) -> usize {
        if let Self::Long { bytes, .. } = self { bytes.capacity() } else { 0 }
    }

    /// The fast path: reads a short row without quotes, and stops at its line end.
    #[inline]
    pub(super) fn short(text: &mut Text, delimiter: u8) -> Option<Self> {
        let bytes = text.rest().first_chunk::<SHORT_BYTES>()?;
        let (mut ends, mut count) = ([0; SHORT_CELLS], 0);
        for (at, &byte) in bytes.iter().enumerate() {
            if byte > b'"' && byte != delimiter {
                continue;
            }
            if byte == delimiter || is_line_end(byte.into()) {
                *ends.get_mut(usize::from(count))? = at as u8;
                count += 1;
                if byte != delimiter {
                    let cells = Self::Short { bytes: *bytes, ends, count };
                    text.advance(at);
                    return Some(cells);
                }
            } else if byte == b'"' {
                break;
            }
        }
        None
    }

    /// The field of a column name, which may have a space before its quotes.
    pub(super) fn fields(&self) -> impl Iterator<Item = Option<Field>> {
        self.iter().map(|cell| Field::named(unquoted(cell)))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.iter().all(|cell| {
            !cell.iter().any(u8::is_ascii_graphic)
                && String::from_utf8_lossy(cell).chars().all(is_space)
        })
    }

    pub(super) fn is_header(&self) -> bool {
        // The arguments of a call or an assignment have the same names between commas.
        let is_program = |cell: &[u8]| {
            cell.contains(&b'(') && !cell.contains(&b')') || cell.windows(3).any(|w| w == b" = ")
        };
        self.fields().flatten().count() >= 2 && !self.iter().any(is_program)
    }

    pub(super) fn names(&self, field: Field) -> bool {
        self.fields().any(|named| named == Some(field))
    }

    /// Reads a row. `None` at the end of the input.
    pub(super) fn read(
        parser: &mut csv_core::Reader,
        text: &mut Text,
        line: u64,
    ) -> Result<Option<Self>> {
        let (mut bytes, mut ends) = (vec![0; 256], vec![0; 16]);
        let (mut len, mut count) = (0, 0);
        loop {
            // The parser takes the end of the input as closing a quote, which would hide every row
            // inside it. A line end does not, so the input is given one and never an end.
            let rest = text.want(1)?;
            let (input, at_end) = if rest.is_empty() { (&b"\n"[..], true) } else { (rest, false) };
            let (result, read, written, ended) =
                parser.read_record(input, &mut bytes[len..], &mut ends[count..]);
            text.advance(if at_end { 0 } else { read });
            (len, count) = (len + written, count + ended);
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::OutputFull => bytes.resize(len + (3 * len).min(1 << 20), 0),
                ReadRecordResult::OutputEndsFull if count < MAX_CELLS => ends.resize(2 * count, 0),
                ReadRecordResult::OutputEndsFull => {
                    return Err(Fault::new(line, "found a row past the limit of 16,384 cells"));
                }
                _ if at_end && len == 0 => return Ok(None),
                _ if at_end => return Err(never_closed(line)),
                _ => {}
            }
        }
        bytes.truncate(len);
        ends.truncate(count);
        Ok(Some(Self::Long { bytes, ends }))
    }
}

pub(super) fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        // The last two are how a spreadsheet is told to keep a number's zeros.
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ ..] => inner,
        cell => cell,
    }
}

/// If the next row opens a quote that takes in later lines and is not closed as a cell is, the
/// length of its first line.
pub(super) fn stray_quote(text: &mut Text, delimiter: u8) -> Result<Option<usize>> {
    let ends_cell = |byte: u8| byte == delimiter || is_line_end(byte.into());
    let (mut at, mut begins_cell, mut is_quoted, mut first_line) = (0, true, false, None);
    while let Some(&byte) = text.want(at + 1)?.get(at) {
        at += 1;
        match byte {
            b'"' if is_quoted => match text.want(at + 1)?.get(at) {
                Some(b'"') => at += 1,
                Some(&next) if !ends_cell(next) && first_line.is_some() => return Ok(first_line),
                _ => is_quoted = false,
            },
            b'"' => is_quoted = begins_cell,
            b'\n' | b'\r' if !is_quoted => return Ok(None),
            b'\n' | b'\r' => first_line = first_line.or(Some(at - 1)),
            _ if is_quoted && at > MAX_QUOTED && first_line.is_some() => return Ok(first_line),
            _ => {}
        }
        begins_cell = byte == delimiter;
    }
    Ok(is_quoted.then(|| first_line.unwrap_or(at)))
}

pub(super) fn never_closed(line: u64) -> Fault {
    Fault::new(line, "found a quote that is never closed")
}
