//! A header, then one case a row, between commas, semicolons or tabs.

use std::sync::Arc;

use csv_core::{ReadRecordResult, ReaderBuilder};
use ninja_safe_core::SafeBuilder;

use crate::case::Parsed;
use crate::codes::Codes;
use crate::context::{Context, block};
use crate::error::{Fault, Result};
use crate::fields::{self, Field, Sets, Value};
use crate::locks;
use crate::text::{Text, is_line_end, is_space};
use crate::write::unguarded;

/// The lines in which the header is looked for.
const TITLE_LINES: usize = 100;
/// As many columns as a spreadsheet has.
const MAX_CELLS: usize = 1 << 14;

/// The cells of one row, end to end.
#[derive(Default, PartialEq, Eq)]
struct Cells {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Cells {
    fn get(&self, column: usize) -> Option<&[u8]> {
        let start = column.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
        Some(&self.bytes[*start..*self.ends.get(column)?])
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ends.len()).filter_map(|column| self.get(column))
    }

    /// The field of a column name, which may have a space before its quotes.
    fn fields(&self) -> impl Iterator<Item = Option<Field>> {
        self.iter().map(|cell| Field::named(unquoted(cell)))
    }

    fn is_blank(&self) -> bool {
        !self.bytes.iter().any(u8::is_ascii_graphic)
            && String::from_utf8_lossy(&self.bytes).chars().all(is_space)
    }

    fn is_header(&self) -> bool {
        // The arguments of a call or an assignment have the same names between commas.
        let is_program = |cell: &[u8]| {
            cell.contains(&b'(') && !cell.contains(&b')') || cell.windows(3).any(|w| w == b" = ")
        };
        self.fields().flatten().count() >= 2 && !self.iter().any(is_program)
    }

    fn gives_a_safe(&self) -> bool {
        self.fields().any(|field| matches!(field, Some(Field::Blocked | Field::Set)))
    }

    /// Reads a row. `None` at the end of the input.
    fn read(parser: &mut csv_core::Reader, text: &mut Text, line: u64) -> Result<Option<Self>> {
        let mut cells = Self { bytes: vec![0; 256], ends: vec![0; 16] };
        let (mut len, mut count) = (0, 0);
        loop {
            // The parser takes the end of the input as closing a quote, which would hide every row
            // inside it. A line end does not, so the input is given one and never an end.
            let rest = text.want(1)?;
            let (input, at_end) = if rest.is_empty() { (&b"\n"[..], true) } else { (rest, false) };
            let (result, read, written, ended) =
                parser.read_record(input, &mut cells.bytes[len..], &mut cells.ends[count..]);
            text.advance(if at_end { 0 } else { read });
            (len, count) = (len + written, count + ended);
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::OutputFull => cells.bytes.resize(len + (3 * len).min(1 << 20), 0),
                ReadRecordResult::OutputEndsFull if count < MAX_CELLS => {
                    cells.ends.resize(2 * count, 0)
                }
                ReadRecordResult::OutputEndsFull => {
                    return Err(Fault::new(line, "found a row past the limit of 16,384 cells"));
                }
                _ if at_end && len == 0 => return Ok(None),
                _ if at_end => return Err(Fault::new(line, "found a quote that is never closed")),
                _ => {}
            }
        }
        cells.bytes.truncate(len);
        cells.ends.truncate(count);
        Ok(Some(cells))
    }
}

fn unquoted(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        // The last two are how a spreadsheet is told to keep a number's zeros.
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ ..] => inner,
        cell => cell,
    }
}

fn parser(delimiter: u8) -> csv_core::Reader {
    ReaderBuilder::new().delimiter(delimiter).build()
}

/// Where the header begins among the first lines, and its delimiter. A title block may name other
/// fields too, so a line with a column for the safe comes first.
pub(crate) fn find_header(head: &[u8]) -> Option<(usize, u8)> {
    let (mut offset, mut first) = (0, None);
    for line in head.split_inclusive(|&byte| is_line_end(byte.into())).take(2 * TITLE_LINES) {
        let words = line.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| word.len() > 2);
        // Building a parser costs far more than this first look.
        let is_likely = !line.starts_with(b"# ") && words.filter_map(Field::named).nth(1).is_some();
        for delimiter in [b',', b';', b'\t'].into_iter().filter(|_| is_likely) {
            let row = Cells::read(&mut parser(delimiter), &mut Text::from_bytes(line.into(), 1), 1);
            match row.ok().flatten().filter(Cells::is_header) {
                Some(row) if row.gives_a_safe() => return Some((offset, delimiter)),
                Some(_) => first = first.or(Some((offset, delimiter))),
                None => {}
            }
        }
        offset += line.len();
    }
    first
}

struct Header {
    cells: Cells,
    columns: [Option<usize>; Field::COUNT],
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
        Ok(Self { cells, columns })
    }
}

pub(crate) struct Rows {
    parser: Box<csv_core::Reader>,
    header: Option<Arc<Header>>,
    any_case: bool,
}

pub(crate) struct Row {
    header: Arc<Header>,
    cells: Cells,
}

impl Rows {
    /// Passes any title.
    pub(crate) fn new(text: &mut Text) -> Result<Self> {
        let Some((offset, delimiter)) = find_header(text.rest()) else {
            let first =
                text.rest().trim_ascii_start().split(|&byte| is_line_end(byte.into())).next();
            let expected =
                "a header with two or more of blocked, set, target, name, lock and start";
            return Err(Fault::found(1, first.unwrap_or_default(), expected));
        };
        text.advance(offset);
        Ok(Self { parser: Box::new(parser(delimiter)), header: None, any_case: false })
    }

    pub(crate) fn next(&mut self, text: &mut Text) -> Result<Option<(Row, u64)>> {
        text.begin_record();
        while text.skip(is_line_end)?.is_some() {
            let line = text.line();
            let Some(cells) = Cells::read(&mut self.parser, text, line)? else { break };
            match &self.header {
                _ if cells.is_blank() => {}
                // Files that were joined repeat their header.
                Some(header) if header.cells == cells => {}
                // A title that lists the columns passes for the header until the real one comes.
                Some(header) if self.any_case || !cells.is_header() => {
                    self.any_case = true;
                    return Ok(Some((Row { header: header.clone(), cells }, line)));
                }
                _ => self.header = Some(Arc::new(Header::new(cells, line)?)),
            }
        }
        Ok(None)
    }
}

impl Row {
    pub(crate) fn weight(&self) -> usize {
        self.cells.bytes.capacity()
    }

    fn cell(&self, field: Field) -> Option<&[u8]> {
        self.cells.get(self.header.columns[field as usize]?)
    }

    /// R writes `NA` for an empty cell. But it can be a name, and a code where wheels have letters.
    fn is_na_missing(&self, field: Field, context: &Context) -> bool {
        match field {
            Field::Name => false,
            Field::Lock => true,
            Field::Set => {
                self.cell(Field::Blocked).is_some_and(|cell| !cell.trim_ascii().is_empty())
            }
            _ => {
                let own = self.cell(Field::Lock).and_then(|cell| str::from_utf8(cell).ok());
                let own = own.and_then(|own| locks::parse(own).ok());
                own.as_ref().unwrap_or(&context.lock).try_code(b"NA").is_none()
            }
        }
    }

    pub(crate) fn parse(&self, line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
        let named = self.header.cells.iter().map(|name| !name.trim_ascii().is_empty());
        let width = named.enumerate().filter(|column| column.1).last().map_or(0, |last| last.0 + 1);
        if let Some(extra) =
            self.cells.iter().skip(width).find(|cell| !cell.trim_ascii().is_empty())
        {
            let expected = format!(
                "only the header's {width} cells; put a list in quotes, and a lock that has commas"
            );
            return Err(Fault::found(line, extra, expected));
        }
        let cell = |field: Field| match self.cell(field)? {
            cell if cell.trim_ascii() == b"NA" && self.is_na_missing(field, context) => {
                Some(&b""[..])
            }
            cell => Some(cell),
        };
        let value = |field| {
            let Some(cell) = cell(field) else { return Ok(None) };
            let is_name = matches!(field, Field::Name | Field::Set);
            let cell = if is_name { cell.trim_ascii() } else { unquoted(cell) };
            let text = str::from_utf8(cell).map_err(|_| fields::not_utf8(line, cell))?;
            let text = if is_name { unguarded(text) } else { text };
            Ok(Some(Value { text: text.into(), may_pad: true, line }))
        };
        let is_filled = |cell: &[u8]| !cell.trim_ascii().is_empty();
        let list = cell(Field::Blocked)
            .filter(|list| is_filled(list) || !cell(Field::Set).is_some_and(is_filled));
        let list = list.map(|list| {
            move |blockages: &mut SafeBuilder| match value(Field::Blocked)? {
                Some(one) if is_number(&one.text) => {
                    block(blockages, one.code(blockages.lock())?, line)
                }
                _ => Codes::in_one_value().block_all(
                    &mut Text::from_bytes(without_constructor(list).into(), line),
                    blockages,
                ),
            }
        });
        fields::assemble(context, line, sets, value, list)
    }
}

/// R and Python name a list's kind before its bracket: `c("0201")`, `set()`.
fn without_constructor(list: &[u8]) -> &[u8] {
    match list.split_at(list.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()) {
        (b"character", b"(0)") => b"",
        (b"c" | b"set" | b"list" | b"frozenset", rest @ [b'(', ..]) => rest,
        _ => list,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
