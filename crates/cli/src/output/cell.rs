//! The columns and cells of results, and their plain text.

use std::io::Write;

pub(crate) use ninja_safe_core::rows::Type;
use ninja_safe_core::{Code, Lock, rows};

#[derive(Clone, Copy)]
pub(crate) struct Column(pub(crate) &'static str, pub(crate) Type);

impl From<rows::Column> for Column {
    fn from(column: rows::Column) -> Self {
        Self(column.name, column.holds)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Missing,
    Integer(i64),
    Real(f64),
    /// The user's own text, which each format must keep harmless.
    Name(&'a str),
    /// A word of ours, which needs no escaping.
    Word(&'a str),
    Lock(&'a Lock),
    Code(&'a Lock, Code),
    Codes(&'a Lock, &'a [Code]),
    Counts(&'a [u32]),
    WideCounts(&'a [u64]),
}

impl<'a> From<rows::Value<'a>> for Cell<'a> {
    fn from(value: rows::Value<'a>) -> Self {
        match value {
            rows::Value::Missing => Self::Missing,
            rows::Value::Integer(number) => Self::Integer(number),
            rows::Value::Real(number) => Self::Real(number),
            rows::Value::Name(name) => Self::Name(name),
            rows::Value::Lock(lock) => Self::Lock(lock),
            rows::Value::Code(lock, code) => Self::Code(lock, code),
            rows::Value::Codes(lock, codes) => Self::Codes(lock, codes),
            rows::Value::Counts(counts) => Self::Counts(counts),
            rows::Value::WideCounts(counts) => Self::WideCounts(counts),
        }
    }
}

impl Cell<'_> {
    pub(crate) fn count(count: u32) -> Self {
        Self::Integer(count.into())
    }

    /// A number of turns, or -1.
    pub(crate) fn turns(turns: Option<u32>) -> Self {
        Self::Integer(turns.map_or(-1, i64::from))
    }

    /// Appends the cell with no quotes or escapes, and a list with `between` its items.
    #[inline]
    pub(super) fn write(self, between: &[u8], text: &mut Vec<u8>) {
        const INFALLIBLE: &str = "a Vec takes any write";
        let mut digits = itoa::Buffer::new();
        match self {
            Self::Missing => {}
            Self::Integer(number) => text.extend(digits.format(number).as_bytes()),
            Self::Real(number) => write!(text, "{number:.6}").expect(INFALLIBLE),
            Self::Name(word) | Self::Word(word) => text.extend(word.as_bytes()),
            Self::Lock(lock) => write!(text, "{lock}").expect(INFALLIBLE),
            Self::Code(lock, code) => lock.spell_into(code, text),
            Self::Codes(lock, codes) => {
                join(codes, between, text, |code, text| lock.spell_into(code, text))
            }
            Self::WideCounts(counts) => {
                join(counts, between, text, |count, text| {
                    text.extend(digits.format(count).as_bytes())
                });
            }
            Self::Counts(counts) => {
                join(counts, between, text, |count, text| {
                    text.extend(digits.format(count).as_bytes())
                });
            }
        }
    }
}

fn join<T: Copy>(
    items: &[T],
    between: &[u8],
    text: &mut Vec<u8>,
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    for (at, &item) in items.iter().enumerate() {
        text.extend(if at > 0 { between } else { &[] });
        write(item, text);
    }
}

/// A cell that is kept for a format which cannot be written a row at a time.
pub(crate) enum Value {
    Missing,
    Integer(i64),
    Real(f64),
    Text(String),
    List(Vec<Value>),
}

impl From<Cell<'_>> for Value {
    fn from(cell: Cell<'_>) -> Self {
        match cell {
            Cell::Missing => Self::Missing,
            Cell::Integer(number) => Self::Integer(number),
            Cell::Real(number) => Self::Real(number),
            Cell::Name(text) | Cell::Word(text) => Self::Text(text.into()),
            Cell::Lock(lock) => Self::Text(lock.to_string()),
            Cell::Code(lock, code) => Self::Text(lock.spell(code)),
            Cell::Codes(lock, codes) => {
                Self::List(codes.iter().map(|&code| Self::Text(lock.spell(code))).collect())
            }
            Cell::WideCounts(counts) => {
                Self::List(counts.iter().map(|&count| Self::Integer(count as i64)).collect())
            }
            Cell::Counts(counts) => {
                Self::List(counts.iter().map(|&count| Self::Integer(count.into())).collect())
            }
        }
    }
}

impl Value {
    /// Roughly the bytes that this holds.
    pub(super) fn footprint(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len() + 16,
                Self::List(items) => items.iter().map(Self::footprint).sum(),
                _ => 0,
            }
    }
}
