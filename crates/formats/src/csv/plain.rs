//! The fast path for questions about stored safes: runs of rows that are just a set and a target.

use std::ops::Range;
use std::sync::Arc;

use super::cells::Cells;
use super::{Header, Row, Rows};
use crate::fields::Field;
use crate::text::Text;

/// Enough rows to share the cost of a run, and few enough to stay in the nearest cache.
const MOST_ROWS: usize = 128;
const MOST_BYTES: usize = 1 << 14;

pub(crate) struct Run {
    header: Arc<Header>,
    delimiter: u8,
    text: String,
    /// Each row's whole text, its set and its target.
    rows: Vec<[Range<u16>; 3]>,
}

impl Rows {
    /// The rows on the lines after this one, as far as they have arrived and every cell is one word
    /// that means only itself.
    pub(crate) fn run(&self, text: &mut Text) -> Option<Run> {
        let header = self.header.as_ref().filter(|_| self.is_settled)?;
        let [set, target] = [Field::Set, Field::Target].map(|field| header.columns[field as usize]);
        let (set, target) =
            set.zip(target).filter(|_| header.columns.iter().flatten().count() == 2)?;
        let rest = &text.rest()[..text.rest().len().min(MOST_BYTES)];
        let is_word = |&&byte: &&u8| {
            byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'') && byte != self.delimiter
        };
        let row_after = |end: usize| {
            let first = end + usize::from(rest.get(end) == Some(&b'\r'));
            let (mut at, mut before, mut row) = (first, b'\n', [0..0, 0..0, 0..0]);
            for column in 0..header.width {
                let after = rest.get(at..)?.strip_prefix(&[before])?;
                let cell = &after[..after.iter().take_while(is_word).count()];
                if cell.is_empty() || cell == b"NA" {
                    return None;
                }
                let place = usize::from(column == set) + 2 * usize::from(column == target);
                row[place] = at as u16 + 1..(at + 1 + cell.len()) as u16;
                (at, before) = (at + 1 + cell.len(), self.delimiter);
            }
            row[0] = first as u16 + 1..at as u16;
            let mut cells = rest[first + 1..at].split(|&byte| byte == self.delimiter);
            let may_be_header = !rest[usize::from(row[2].start)].is_ascii_digit()
                && cells.any(|cell| Field::named(cell).is_some());
            (matches!(rest.get(at), Some(b'\n' | b'\r')) && !may_be_header).then_some(row)
        };
        let mut rows = Vec::with_capacity(MOST_ROWS);
        rows.extend(
            std::iter::successors(row_after(0), |row| row_after(row[0].end.into())).take(MOST_ROWS),
        );
        let len = rows.last()?[0].end.into();
        let run = Run {
            header: header.clone(),
            delimiter: self.delimiter,
            text: String::from_utf8(rest[..len].into()).ok()?,
            rows,
        };
        text.advance(len);
        Some(run)
    }
}

impl Run {
    #[inline]
    fn part(&self, bytes: &Range<u16>) -> &str {
        &self.text[bytes.start.into()..bytes.end.into()]
    }

    #[inline]
    pub(crate) fn questions(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.rows.iter().map(|[_, set, target]| (self.part(set), self.part(target)))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().map(|[whole, ..]| {
            let (mut bytes, mut ends) = (Vec::new(), Vec::new());
            for cell in self.part(whole).split(char::from(self.delimiter)) {
                bytes.extend(cell.bytes());
                ends.push(bytes.len());
            }
            Row { header: self.header.clone(), cells: Cells::Long { bytes, ends } }
        })
    }

    pub(crate) fn footprint(&self) -> usize {
        self.text.len() + size_of_val(&self.rows[..])
    }
}
