//! The engine's fast path through a CSV of questions. It is public only because a release made it so:
//! other programs have no need of it.

use std::sync::Arc;

use crate::context::Context;
use crate::reader::{Body, State};
use crate::{Draft, Options, Reader, csv};

/// Consecutive CSV rows that each hold just the name of a stored safe and a target.
///
/// Answering these takes far less than making a [`Case`](crate::Case) of each. If anything about one is amiss,
/// [`drafts`](Self::drafts) gives them all as usual.
pub struct PlainRows {
    context: Arc<Context>,
    /// Those of the first row.
    number: u64,
    line: u64,
    run: csv::Run,
}

impl PlainRows {
    /// Each row's set, and its target as it is written.
    #[inline]
    pub fn questions(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.run.questions()
    }

    /// The name of the case in a row, counted from 0.
    pub fn name(&self, row: usize) -> String {
        self.context.numbered(self.number + row as u64)
    }

    /// The rows as the [`Reader`] would have given them one by one.
    pub fn drafts(&self) -> impl Iterator<Item = Draft> {
        self.run.rows().zip(0..).map(|(row, at)| Draft {
            context: self.context.clone(),
            number: self.number + at,
            line: self.line + at,
            body: Body::Csv(row),
        })
    }

    /// Roughly the bytes of memory that this holds.
    pub fn footprint(&self) -> usize {
        size_of::<Self>() + self.run.footprint()
    }
}

/// # Internals
impl Reader {
    /// Takes the next cases at once if they are [`PlainRows`], and no option bears on them.
    pub fn plain_rows(&mut self) -> Option<PlainRows> {
        let (
            State::Csv(rows),
            Options { lock: None, huge_lock: None, start: None, safe: None, carry, .. },
        ) = (&self.state, &self.context.options)
        else {
            return None;
        };
        let (number, line) = (self.count + 1, self.text.line() + 1);
        let run = carry.is_empty().then(|| rows.run(&mut self.text))??;
        self.count += run.questions().len() as u64;
        Some(PlainRows { context: self.context.clone(), number, line, run })
    }
}
