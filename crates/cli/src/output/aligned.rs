//! An aligned table that streams: the first rows set the widths, and later ones only widen them.

use unicode_width::UnicodeWidthStr;

use super::cell::{Type, Value};
use super::rows::Layout;
use crate::terminal;

/// The rows that are held back to set the widths.
const MEASURED: usize = 1000;

pub(super) struct Aligned {
    /// Each column's width, and whether it is of numbers.
    columns: Vec<(usize, bool)>,
    /// The header and the first rows, until they are printed.
    held: Option<Vec<Vec<String>>>,
}

impl Aligned {
    pub(super) fn new(layout: &Layout) -> Self {
        let columns = layout
            .shown()
            .map(|column| (column.0.len(), !matches!(column.1, Type::Text | Type::Texts)));
        let header = layout.shown().map(|column| column.0.to_owned()).collect();
        Self { columns: columns.collect(), held: Some(vec![header]) }
    }

    /// Takes rows, and returns whatever can now be printed.
    pub(super) fn push(&mut self, values: Vec<Value>) -> Vec<u8> {
        let mut text = Vec::new();
        for row in values.chunks(self.columns.len()) {
            let row: Vec<_> = row.iter().map(show).collect();
            for ((width, _), cell) in self.columns.iter_mut().zip(&row) {
                *width = cell.width().max(*width);
            }
            match &mut self.held {
                Some(held) if held.len() < MEASURED => held.push(row),
                _ => {
                    text.extend(self.rest(true));
                    self.line(&row, &mut text);
                }
            }
        }
        text
    }

    /// The rows that are held back, under the header. With none, the header only if `even_empty`.
    pub(super) fn rest(&mut self, even_empty: bool) -> Vec<u8> {
        let (mut text, held) =
            (Vec::new(), self.held.take().filter(|held| even_empty || held.len() > 1));
        held.iter().flatten().for_each(|row| self.line(row, &mut text));
        text
    }

    fn line(&self, row: &[String], text: &mut Vec<u8>) {
        let mut owed = 0;
        for (&(width, is_number), cell) in self.columns.iter().zip(row) {
            let spare = width - cell.width();
            let (before, after) = if is_number { (spare, 0) } else { (0, spare) };
            text.resize(text.len() + owed + before, b' ');
            text.extend(cell.as_bytes());
            owed = after + 2;
        }
        text.push(b'\n');
    }
}

fn show(value: &Value) -> String {
    match value {
        Value::Missing => "-".into(),
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => format!("{number:.3}"),
        Value::Text(text) => terminal::escaped(text).into(),
        Value::List(items) if items.is_empty() => "-".into(),
        Value::List(items) => items.iter().map(show).collect::<Vec<_>>().join(" "),
    }
}
