//! Rows that a worker thread has formatted, and that wait their turn to be written.

use std::sync::Arc;

use ninja_safe_engine::{self as engine, Cell, Column, Footprint, Frame};

use super::{cell, csv, jsonl};
use crate::terminal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// Cells between spaces, with no header.
    Plain,
    Table,
    Csv,
    Jsonl,
    Parquet,
}

impl Format {
    /// The choices of the commands that print answers, the default first.
    pub(crate) const FOR_ANSWERS: &[Self] = &[Self::Plain, Self::Csv, Self::Jsonl];
    /// The choices of the commands that print reports, the default first.
    pub(crate) const FOR_REPORTS: &[Self] = &[Self::Table, Self::Csv, Self::Jsonl];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Parquet => "parquet",
        }
    }
}

/// The format and the columns of an output.
pub(super) struct Schema {
    pub(super) format: Format,
    pub(super) columns: Vec<(Column, bool)>,
    /// The name of each column, as JSON has it between quotes.
    pub(super) keys: Vec<String>,
    pub(super) on_terminal: bool,
}

impl Schema {
    pub(super) fn shown(&self) -> Vec<Column> {
        self.columns.iter().filter(|column| column.1).map(|column| column.0.clone()).collect()
    }
}

#[derive(Clone)]
pub(crate) struct Rows {
    schema: Arc<Schema>,
    count: u64,
    /// The rows, in a format that is written a row at a time.
    pub(super) text: Vec<u8>,
    /// The rows, in any other format.
    pub(super) frame: Frame,
}

impl Rows {
    pub(super) fn new(schema: &Arc<Schema>) -> Self {
        let is_by_column = matches!(schema.format, Format::Table | Format::Parquet);
        let frame = if is_by_column { Frame::new(&schema.shown()) } else { Frame::default() };
        Self { schema: schema.clone(), count: 0, text: Vec::new(), frame }
    }

    pub(crate) fn format(&self) -> Format {
        self.schema.format
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }
}

impl Footprint for Rows {
    #[inline]
    fn footprint(&self) -> usize {
        self.text.len() + self.frame.footprint()
    }
}

impl engine::Rows for Rows {
    fn push(&mut self, cells: &[Cell<'_>]) {
        self.count += 1;
        debug_assert_eq!(cells.len(), self.schema.columns.len());
        let cells = self.schema.columns.iter().zip(&self.schema.keys).zip(cells);
        let cells = cells.filter(|(((_, shown), _), _)| *shown);
        let cells = cells.map(|((_, key), &cell)| (key.as_str(), cell));
        match self.schema.format {
            Format::Plain => {
                let cells =
                    cells.filter(|(_, cell)| !matches!(cell, Cell::Codes(_, []) | Cell::Words([])));
                for (at, (_, cell)) in cells.enumerate() {
                    self.text.extend((at > 0).then_some(b' '));
                    match cell {
                        Cell::Name(name) => self.text.extend(terminal::escaped(name).as_bytes()),
                        other => cell::write(other, b" ", &mut self.text),
                    }
                }
                self.text.push(b'\n');
            }
            Format::Csv => {
                csv::row(cells.map(|cell| cell.1), self.schema.on_terminal, &mut self.text)
            }
            Format::Jsonl => jsonl::row(cells, &mut self.text),
            Format::Table | Format::Parquet => self.frame.push_cells(cells.map(|cell| cell.1)),
        }
    }
}
