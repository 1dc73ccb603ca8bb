//! Results as rows of named values, so that every front shows the same columns in the same order.
//!
//! ```
//! use ninja_safe_core::rows::Value;
//! use ninja_safe_core::{Extras, Safe, Survey};
//!
//! let (safe, extras) = (Safe::parse(&"16^3".parse()?, ["1??", "9??"])?, Extras::default());
//! let survey = safe.survey(extras)?;
//! let mut row = Survey::columns(extras).into_iter().zip(survey.row(None, &safe));
//! assert!(row.any(|(column, value)| (column.name, value) == ("parts", Value::Integer(2))));
//! # Ok::<(), ninja_safe_core::Error>(())
//! ```

use self::Type::{Integer, Integers, Real, Text, Texts};
use crate::{Code, Extras, Lock, Safe, Statistics, Summary, Survey, SurveySummary};

/// What a column holds. Any but a list may also be [missing](Value::Missing).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A name, a lock or a code.
    Text,
    /// A whole number.
    Integer,
    /// A mean or a share. The command prints six decimals.
    Real,
    /// A list of codes.
    Texts,
    /// A list of counts.
    Integers,
}

/// The name and the type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub holds: Type,
}

/// One value of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// There is none.
    Missing,
    /// A whole number.
    Integer(i64),
    /// A mean or a share.
    Real(f64),
    /// A safe's name, which is the user's own text.
    Name(&'a str),
    /// A lock, shown as it is written.
    Lock(&'a Lock),
    /// A code, shown as the lock [spells](Lock::spell) it.
    Code(&'a Lock, Code),
    /// A list of codes.
    Codes(&'a Lock, &'a [Code]),
    /// A list of counts of codes or parts.
    Counts(&'a [u32]),
    /// A list of counts of pairs.
    WideCounts(&'a [u64]),
}

const fn column(name: &'static str, holds: Type) -> Column {
    Column { name, holds }
}

fn count(count: u32) -> Value<'static> {
    Value::Integer(count.into())
}

/// A number of turns, or -1.
fn turns(turns: Option<u32>) -> Value<'static> {
    Value::Integer(turns.map_or(-1, i64::from))
}

impl Statistics {
    /// The columns of a [`row`](Self::row).
    pub const COLUMNS: &[Column] = &[
        column("name", Text),
        column("lock", Text),
        column("start", Text),
        column("blocked_count", Integer),
        column("reachable", Integer),
        column("cut_off", Integer),
        column("detoured", Integer),
        column("max_turns", Integer),
        column("mean_turns", Real),
        column("hardest", Text),
        column("histogram", Integers),
    ];

    /// The row of the safe that has these statistics.
    pub fn row<'a>(&'a self, name: Option<&'a str>, safe: &'a Safe) -> Vec<Value<'a>> {
        let lock = safe.lock();
        vec![
            name.map_or(Value::Missing, Value::Name),
            Value::Lock(lock),
            Value::Code(lock, safe.start()),
            count(self.blocked_count),
            count(self.reachable),
            count(self.cut_off),
            count(self.detoured),
            turns(self.max_turns()),
            self.mean_turns().map_or(Value::Missing, Value::Real),
            self.hardest.map_or(Value::Missing, |code| Value::Code(lock, code)),
            Value::Counts(&self.histogram),
        ]
    }
}

impl Survey {
    /// The columns of the [`row`](Self::row) of a survey with these extras. No [`Value`] can hold
    /// its [`spans`](Self::spans) or [`weak_turns`](Self::weak_turns), which the engine's rows add.
    pub fn columns(extras: Extras) -> Vec<Column> {
        let mut columns = vec![
            column("name", Text),
            column("lock", Text),
            column("blocked_count", Integer),
            column("blocked_turns", Integer),
            column("open", Integer),
            column("parts", Integer),
            column("largest", Integer),
            column("sizes", Integers),
            column("size_counts", Integers),
        ];
        if extras.pairs {
            columns.extend([
                column("diameter", Integer),
                column("mean_turns", Real),
                column("histogram", Integers),
            ]);
        }
        columns.extend(extras.weak_points.then_some(column("weak_points", Texts)));
        columns
    }

    /// The row of the safe that was surveyed.
    pub fn row<'a>(&'a self, name: Option<&'a str>, safe: &'a Safe) -> Vec<Value<'a>> {
        let mut row = vec![
            name.map_or(Value::Missing, Value::Name),
            Value::Lock(safe.lock()),
            count(self.blocked_count),
            Value::Integer(self.blocked_turns as i64),
            count(self.open),
            count(self.parts()),
            count(self.largest()),
            Value::Counts(&self.sizes),
            Value::Counts(&self.size_counts),
        ];
        if let Some(pairs) = &self.pairs {
            row.extend([
                turns(pairs.diameter()),
                pairs.mean_turns().map_or(Value::Missing, Value::Real),
                Value::WideCounts(&pairs.histogram),
            ]);
        }
        row.extend(self.weak_points.as_ref().map(|codes| Value::Codes(safe.lock(), codes)));
        row
    }
}

impl Summary {
    /// The columns of the [`rows`](Self::rows).
    pub const COLUMNS: &[Column] = &[
        column("lock", Text),
        column("blocked_count", Integer),
        column("safes", Integer),
        column("mean_reachable", Real),
        column("min_reachable", Integer),
        column("max_reachable", Integer),
        column("mean_max_turns", Real),
        column("max_turns", Integer),
    ];

    /// A row for each group.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Value<'_>>> {
        self.locks().flat_map(|(lock, groups)| {
            groups.map(|group| {
                vec![
                    Value::Lock(lock),
                    count(group.blocked_count),
                    Value::Integer(group.reachable.count() as i64),
                    Value::Real(group.reachable.mean()),
                    Value::Integer(group.reachable.least()),
                    Value::Integer(group.reachable.most()),
                    Value::Real(group.max_turns.mean()),
                    Value::Integer(group.max_turns.most()),
                ]
            })
        })
    }
}

impl SurveySummary {
    /// The columns of the [`rows`](Self::rows).
    pub const COLUMNS: &[Column] = &[
        column("lock", Text),
        column("blocked_count", Integer),
        column("blocked_turns", Integer),
        column("safes", Integer),
        column("whole_share", Real),
        column("mean_parts", Real),
        column("mean_largest", Real),
    ];

    /// A row for each group.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Value<'_>>> {
        self.locks().flat_map(|(lock, groups)| {
            groups.map(|group| {
                vec![
                    Value::Lock(lock),
                    count(group.blocked_count),
                    Value::Integer(group.blocked_turns as i64),
                    Value::Integer(group.parts.count() as i64),
                    Value::Real(group.whole_share()),
                    Value::Real(group.parts.mean()),
                    Value::Real(group.largest.mean()),
                ]
            })
        })
    }
}
