//! An aligned table that streams: the first rows set the widths, and later ones only widen them.

use ninja_safe_engine::{Column, Frame, Type, Values};
use unicode_width::UnicodeWidthStr;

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
    pub(super) fn new(shown: &[Column]) -> Self {
        let is_number = |column: &Column| !matches!(column.holds, Type::Text | Type::Texts);
        let columns = shown.iter().map(|column| (column.name.len(), is_number(column)));
        let header = shown.iter().map(|column| column.name.to_string()).collect();
        Self { columns: columns.collect(), held: Some(vec![header]) }
    }

    /// Takes rows, and returns whatever can now be printed.
    pub(super) fn push(&mut self, frame: &Frame) -> Vec<u8> {
        let (mut text, mut columns) = (Vec::new(), Vec::from_iter(frame.columns.iter().map(cells)));
        while let Some(row) = columns.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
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

/// The text of a column in each row.
fn cells(values: &Values) -> impl Iterator<Item = String> {
    let integers = values.integers.iter().map(i64::to_string);
    let reals = values.reals.iter().map(|number| format!("{number:.3}"));
    let texts = values.texts.iter().map(|text| terminal::escaped(text).into());
    let mut items = integers.chain(reals).chain(texts);
    values.counts.iter().map(move |&count| match count {
        0 => "-".into(),
        _ => Vec::from_iter(items.by_ref().take(count)).join(" "),
    })
}
