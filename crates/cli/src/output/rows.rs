//! A run of rows on its way to an output.

use std::sync::Arc;

use super::cell::{Cell, Column, Value};
use super::{csv, jsonl};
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
pub(crate) struct Layout {
    pub(super) format: Format,
    pub(super) columns: Vec<(Column, bool)>,
    /// The name of each column, as JSON has it between quotes.
    pub(super) keys: Vec<String>,
    pub(super) on_terminal: bool,
}

impl Layout {
    pub(super) fn shown(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().filter(|column| column.1).map(|column| column.0)
    }
}

pub(crate) struct Rows {
    layout: Arc<Layout>,
    /// The rows, in a format that is written a row at a time.
    pub(super) text: Vec<u8>,
    /// Their cells one after another, in any other.
    pub(super) values: Vec<Value>,
    value_bytes: usize,
}

impl Rows {
    pub(crate) fn new(layout: &Arc<Layout>) -> Self {
        Self { layout: layout.clone(), text: Vec::new(), values: Vec::new(), value_bytes: 0 }
    }

    pub(crate) fn format(&self) -> Format {
        self.layout.format
    }

    /// Adds a row, with a cell for each of the output's columns.
    pub(crate) fn push(&mut self, cells: &[Cell<'_>]) {
        debug_assert_eq!(cells.len(), self.layout.columns.len());
        let cells = self.layout.columns.iter().zip(&self.layout.keys).zip(cells);
        let cells = cells.filter(|(((_, shown), _), _)| *shown);
        let cells = cells.map(|((_, key), &cell)| (key.as_str(), cell));
        match self.layout.format {
            Format::Plain => {
                let cells = cells.filter(|(_, cell)| !matches!(cell, Cell::Codes(_, [])));
                for (at, (_, cell)) in cells.enumerate() {
                    self.text.extend((at > 0).then_some(b' '));
                    match cell {
                        Cell::Name(name) => self.text.extend(terminal::escaped(name).as_bytes()),
                        cell => cell.write(b" ", &mut self.text),
                    }
                }
                self.text.push(b'\n');
            }
            Format::Csv => {
                csv::row(cells.map(|cell| cell.1), self.layout.on_terminal, &mut self.text)
            }
            Format::Jsonl => jsonl::row(cells, &mut self.text),
            Format::Table | Format::Parquet => {
                let values = cells.map(|(_, cell)| Value::from(cell));
                self.values.extend(values.inspect(|value| self.value_bytes += value.footprint()));
            }
        }
    }

    /// As [`push`](Self::push), for a row that the core defines.
    pub(crate) fn push_values(&mut self, row: Vec<ninja_safe_core::rows::Value<'_>>) {
        self.push(&Vec::from_iter(row.into_iter().map(Cell::from)));
    }

    /// Roughly the bytes that the rows hold.
    pub(crate) fn footprint(&self) -> usize {
        self.text.len() + self.value_bytes
    }
}
