//! Results as rows of cells, so that the command and Python show the same columns in the same order.

use std::borrow::Cow;

pub use ninja_safe_core::rows::Type;
use ninja_safe_core::{Code, Lock, rows};

use crate::Footprint;

/// The name and the type of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name.
    pub name: Cow<'static, str>,
    /// What it holds.
    pub holds: Type,
}

impl Column {
    /// A column with a fixed name.
    pub const fn new(name: &'static str, holds: Type) -> Self {
        Self { name: Cow::Borrowed(name), holds }
    }

    /// A column that the user has named.
    pub fn named(name: &str, holds: Type) -> Self {
        Self { name: name.to_owned().into(), holds }
    }
}

impl From<rows::Column> for Column {
    fn from(column: rows::Column) -> Self {
        Self::new(column.name, column.holds)
    }
}

/// One value of a row. It borrows what it shows, so a row costs nothing until it is written.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// There is none.
    Missing,
    /// A whole number.
    Integer(i64),
    /// A mean or a share.
    Real(f64),
    /// The cost of a way, which is written with all its digits.
    Cost(f64),
    /// The user's own text, which each format must keep harmless.
    Name(&'a str),
    /// A word of ours, which needs no escaping.
    Word(&'a str),
    /// A list of such words.
    Words(&'a [String]),
    /// A lock, as it is written.
    Lock(&'a Lock),
    /// A code, as its lock spells it.
    Code(&'a Lock, Code),
    /// A list of codes.
    Codes(&'a Lock, &'a [Code]),
    /// A list of turns, each written as its two codes with `/` between them.
    Turns(&'a Lock, &'a [(Code, Code)]),
    /// A list of counts of codes or parts.
    Counts(&'a [u32]),
    /// A list of counts of pairs.
    WideCounts(&'a [u64]),
}

impl<'a> Cell<'a> {
    /// A code, if there is one.
    #[inline]
    pub fn code(lock: &'a Lock, code: Option<Code>) -> Self {
        code.map_or(Self::Missing, |code| Self::Code(lock, code))
    }

    /// A number of turns, or -1.
    #[inline]
    pub fn turns(turns: Option<u32>) -> Self {
        Self::Integer(turns.map_or(-1, i64::from))
    }

    /// A cost, if there is a way.
    #[inline]
    pub fn cost(cost: Option<f64>) -> Self {
        cost.filter(|cost| cost.is_finite()).map_or(Self::Missing, Self::Cost)
    }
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

/// A run of rows in a front's own form, such as the text of a CSV file. Worker threads each fill a
/// clone of an empty one, so that they share the cost of formatting.
pub trait Rows: Footprint + Clone {
    /// Adds a row, with a cell for each column.
    fn push(&mut self, cells: &[Cell<'_>]);
}
