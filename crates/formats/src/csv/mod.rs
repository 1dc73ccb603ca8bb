//! A header, then one case a row, between commas, semicolons or tabs.

mod cells;
pub(crate) mod coordinates;
mod guard;
mod plain;
mod row;

use std::sync::Arc;

use csv_core::ReaderBuilder;
use ninja_safe_core::excerpt;

use self::cells::{Cells, never_closed, stray_quote, unquoted};
pub use self::guard::defuse;
pub(crate) use self::plain::Run;
pub(crate) use self::row::{Row, without_constructor};
use crate::characters::is_line_end;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::fields::{self, Field, is_same_name};
use crate::text::Text;

/// The lines in which the header is looked for.
const TITLE_LINES: usize = 100;
/// How far past its first line a header is followed.
const WRAPPED_BYTES: usize = 4096;

fn parser(delimiter: u8) -> csv_core::Reader {
    ReaderBuilder::new().delimiter(delimiter).build()
}

/// The row that some text begins with, unless it has a stray quote.
fn first_row(text: &[u8], delimiter: u8) -> Option<Cells> {
    let mut text = Text::from_bytes(text.into(), 1);
    let Ok(None) = stray_quote(&mut text, delimiter) else { return None };
    Cells::read(&mut parser(delimiter), &mut text, 1).ok()?
}

/// Whether so many words of some text name fields. This first look costs far less than a parser.
fn names_fields(text: &[u8], count: usize) -> bool {
    let words = text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 2);
    words.filter_map(Field::named).take(count).count() == count
}

/// Where the header begins among the first lines, and its delimiter. A title block may name other
/// fields too, so a line with a column for the safe comes first. If the safe is given, one for the
/// target does, and needs no other.
pub(crate) fn find_header(head: &[u8], context: &Context) -> Option<(usize, u8)> {
    let is_given = context.has_one_safe();
    let (mut offset, mut first, mut lone) = (0, None, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte.into())).take(2 * TITLE_LINES) {
        // A quoted column name may go on over several lines.
        let is_open = memchr::memchr_iter(b'"', line).count() % 2 == 1;
        let len = if is_open { line.len() + WRAPPED_BYTES } else { line.len() };
        let line_on = &head[offset..head.len().min(offset + len)];
        let is_likely =
            !line.starts_with(b"# ") && names_fields(line_on, if is_given { 1 } else { 2 });
        for delimiter in [b',', b';', b'\t'].into_iter().filter(|_| is_likely) {
            let Some(row) = first_row(line_on, delimiter) else { continue };
            let found = Some((offset, delimiter));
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

    /// Whether a row has a number where a code belongs, as no header does.
    #[inline]
    fn finds_code(&self, cells: &Cells) -> bool {
        let is_number = |cell: &[u8]| {
            cell.iter().find(|byte| byte.is_ascii_alphanumeric()).is_some_and(u8::is_ascii_digit)
        };
        [Field::Target, Field::Result, Field::Blocked, Field::Start].iter().any(|&field| {
            self.columns[field as usize].and_then(|at| cells.get(at)).is_some_and(is_number)
        })
    }

    /// Whether a row has the same names in the same order.
    fn is_repeated(&self, cells: &Cells) -> bool {
        let is_same = |(own, other)| {
            let [own, other] = [own, other].map(String::from_utf8_lossy);
            is_same_name(&own, &other)
        };
        self.cells.len() == cells.len() && self.cells.iter().zip(cells.iter()).all(is_same)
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
                let expected = format!("a header with the column {} to carry", excerpt(name));
                Err(Fault::found(self.line, &self.cells.joined(), expected))
            }
        }
    }
}

pub(crate) struct Rows {
    parser: Box<csv_core::Reader>,
    delimiter: u8,
    header: Option<Arc<Header>>,
    /// Whether a case has come, after which the header cannot change.
    is_settled: bool,
}

impl Rows {
    /// Passes any title.
    pub(crate) fn new(text: &mut Text, context: &Context) -> Result<Self> {
        let Some((offset, delimiter)) = find_header(text.rest(), context) else {
            let first =
                text.rest().trim_ascii_start().split(|&byte| is_line_end(byte.into())).next();
            let expected = match context.has_one_safe() {
                true => "a header with target, and perhaps start",
                false => "a header with two or more of blocked, set, target, name, lock and start",
            };
            return Err(Fault::found(1, first.unwrap_or_default(), expected));
        };
        text.advance(offset);
        Ok(Self { parser: Box::new(parser(delimiter)), delimiter, header: None, is_settled: false })
    }

    /// The next row and its line. The inner error is that of a line which could be passed over.
    #[inline]
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Result<Row>, u64)>> {
        text.begin_record();
        // Files that were joined each bring their byte-order mark and their header.
        while text.skip(|next| is_line_end(next) || next == '\u{feff}')?.is_some() {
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
                Some(header) if header.finds_code(&cells) => return self.row(cells, line, context),
                Some(header) if header.is_repeated(&cells) => {}
                Some(_) if !cells.is_header() => return self.row(cells, line, context),
                // To go on would be to read the rows below by the wrong columns.
                Some(header) if self.is_settled => {
                    let expected = format!("a case, or the header of line {} again", header.line);
                    return Err(Fault::found(line, &cells.joined(), expected));
                }
                // A title that lists the columns passes for the header until the real one comes.
                _ => self.header = Some(Arc::new(Header::new(cells, line)?)),
            }
        }
        self.settle_header(context).map(|()| None)
    }

    #[inline]
    fn row(
        &mut self,
        cells: Cells,
        line: u64,
        context: &Context,
    ) -> Result<Option<(Result<Row>, u64)>> {
        self.settle_header(context)?;
        Ok(self.header.clone().map(|header| (Ok(Row { header, cells }), line)))
    }

    /// Takes the header so far as the real one.
    #[inline]
    fn settle_header(&mut self, context: &Context) -> Result<()> {
        if !std::mem::replace(&mut self.is_settled, true)
            && let Some(header) = self.header.as_mut().and_then(Arc::get_mut)
        {
            let columns = context.options.carry.iter().map(|name| header.column(name));
            header.carried = columns.collect::<Result<_>>()?;
        }
        Ok(())
    }
}
