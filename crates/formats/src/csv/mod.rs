//! A header, then one case a row, between commas, semicolons or tabs.

mod cells;
mod plain;
mod row;

use std::sync::Arc;

use csv_core::ReaderBuilder;
use ninja_safe_core::excerpt;

use self::cells::{Cells, never_closed, stray_quote, unquoted};
pub(crate) use self::plain::Run;
pub(crate) use self::row::Row;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::fields::{self, Field, is_same_name};
use crate::text::{Text, is_line_end};

/// The lines in which the header is looked for.
const TITLE_LINES: usize = 100;

fn parser(delimiter: u8) -> csv_core::Reader {
    ReaderBuilder::new().delimiter(delimiter).build()
}

/// Where the header begins among the first lines, and its delimiter. A title block may name other
/// fields too, so a line with a column for the safe comes first. If the safe is given, one for the
/// target does, and needs no other.
pub(crate) fn find_header(head: &[u8], context: &Context) -> Option<(usize, u8)> {
    let is_given = context.options.safe.is_some();
    let (mut offset, mut first, mut lone) = (0, None, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte.into())).take(2 * TITLE_LINES) {
        let words = line.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 2);
        // Building a parser costs far more than this first look.
        let is_likely = !line.starts_with(b"# ")
            && words.filter_map(Field::named).nth(usize::from(!is_given)).is_some();
        for delimiter in [b',', b';', b'\t'].into_iter().filter(|_| is_likely) {
            let row = Cells::read(&mut parser(delimiter), &mut Text::from_bytes(line.into(), 1), 1);
            let (Ok(Some(row)), found) = (row, Some((offset, delimiter))) else { continue };
            let asks = is_given && (row.names(Field::Target) || row.names(Field::Result));
            match row.is_header() {
                true if asks || row.names(Field::Blocked) || row.names(Field::Set) => return found,
                true => first = first.or(found),
                false if asks => lone = lone.or(found),
                false => {}
            }
        }
        offset += line.len();
    }
    lone.or(first)
}

struct Header {
    cells: Cells,
    line: u64,
    columns: [Option<usize>; Field::COUNT],
    /// The columns up to the last that has a name.
    width: usize,
    /// The column of each field that is carried.
    carried: Vec<usize>,
}

impl Header {
    fn new(cells: Cells, line: u64) -> Result<Self> {
        let mut columns = [None; Field::COUNT];
        for (column, field) in cells.fields().enumerate() {
            if let Some(first) = field.and_then(|field| columns[field as usize].replace(column)) {
                let name = |column| cells.get(column).unwrap_or_default();
                return Err(fields::repeated(line, name(first), name(column)));
            }
        }
        let named = cells.iter().enumerate().filter(|(_, name)| !name.trim_ascii().is_empty());
        let width = named.last().map_or(0, |(last, _)| last + 1);
        Ok(Self { cells, line, columns, width, carried: Vec::new() })
    }

    /// The column with this name, or else the one that has it in another letter case.
    fn column(&self, name: &str) -> Result<usize> {
        let names = || self.cells.iter().map(unquoted).enumerate();
        let is_exact = names().any(|(_, cell)| cell == name.as_bytes());
        let mut found = names().filter(|(_, cell)| match is_exact {
            true => *cell == name.as_bytes(),
            false => is_same_name(name, &String::from_utf8_lossy(cell)),
        });
        match (found.next(), found.next()) {
            (Some((column, _)), None) => Ok(column),
            (Some((_, first)), Some((_, second))) => {
                Err(fields::repeated(self.line, first, second))
            }
            (None, _) => {
                let header = self.cells.iter().collect::<Vec<_>>().join(&b',');
                let expected = format!("a header with the column {} to carry", excerpt(name));
                Err(Fault::found(self.line, &header, expected))
            }
        }
    }
}

pub(crate) struct Rows {
    parser: Box<csv_core::Reader>,
    delimiter: u8,
    header: Option<Arc<Header>>,
    any_case: bool,
}

impl Rows {
    /// Passes any title.
    pub(crate) fn new(text: &mut Text, context: &Context) -> Result<Self> {
        let Some((offset, delimiter)) = find_header(text.rest(), context) else {
            let first =
                text.rest().trim_ascii_start().split(|&byte| is_line_end(byte.into())).next();
            let expected = match context.options.safe {
                Some(_) => "a header with target, and perhaps start",
                None => "a header with two or more of blocked, set, target, name, lock and start",
            };
            return Err(Fault::found(1, first.unwrap_or_default(), expected));
        };
        text.advance(offset);
        Ok(Self { parser: Box::new(parser(delimiter)), delimiter, header: None, any_case: false })
    }

    /// The next row and its line. The inner error is that of a line which could be passed over.
    #[inline]
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Result<Row>, u64)>> {
        text.begin_record();
        while text.skip(is_line_end)?.is_some() {
            let line = text.line();
            let cells = if let Some(cells) = Cells::short(text, self.delimiter) {
                cells
            } else if context.options.keep_going
                && self.header.is_some()
                && let Some(len) = stray_quote(text, self.delimiter)?
            {
                self.settle_header(context)?;
                text.advance(len);
                return Ok(Some((Err(never_closed(line)), line)));
            } else {
                let Some(cells) = Cells::read(&mut self.parser, text, line)? else { break };
                cells
            };
            match &self.header {
                _ if cells.is_blank() => {}
                // Files that were joined repeat their header.
                Some(header) if header.cells.iter().eq(cells.iter()) => {}
                // A title that lists the columns passes for the header until the real one comes.
                Some(_) if self.any_case || !cells.is_header() => {
                    self.settle_header(context)?;
                    return Ok(self.header.clone().map(|header| (Ok(Row { header, cells }), line)));
                }
                _ => self.header = Some(Arc::new(Header::new(cells, line)?)),
            }
        }
        self.settle_header(context).map(|()| None)
    }

    /// Takes the header so far as the real one.
    #[inline]
    fn settle_header(&mut self, context: &Context) -> Result<()> {
        if !std::mem::replace(&mut self.any_case, true)
            && let Some(header) = self.header.as_mut().and_then(Arc::get_mut)
        {
            let columns = context.options.carry.iter().map(|name| header.column(name));
            header.carried = columns.collect::<Result<_>>()?;
        }
        Ok(())
    }
}
