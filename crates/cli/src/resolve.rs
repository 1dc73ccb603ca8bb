//! Finds the safe that a case stands for.

use std::sync::Arc;

use anyhow::{Context, Result};
use ninja_safe_core::{Code, Safe};
use ninja_safe_formats::{Case, Draft, Subject};
use ninja_safe_query::{self as query, Answerer};

use crate::args::{Global, Shape};
use crate::input::Item;
use crate::tables::Tables;

/// A safe from an input.
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) safe: Safe,
    /// Present only if the input is read for its targets.
    pub(crate) target: Option<Code>,
    /// Its input and, in a text, its line.
    pub(crate) place: (Arc<str>, Option<u64>),
}

impl Named {
    /// This, with the bytes that it holds.
    pub(crate) fn weighed(self) -> (Self, usize) {
        let bytes = size_of::<Self>() + self.name.len() + self.safe.footprint();
        (self, bytes)
    }
}

/// What a case asks the answerer about.
pub(crate) fn subject(case: &Case) -> query::Subject<'_> {
    match &case.subject {
        Subject::Given(safe) => safe.into(),
        Subject::Stored { set, start } => query::Subject::Named { name: set, start: *start },
    }
}

/// Each thread needs its own clone.
#[derive(Clone)]
pub(crate) struct Resolver {
    answerer: Answerer,
    pub(crate) tables: Arc<Tables>,
    shape: Shape,
}

impl Resolver {
    pub(crate) fn new(global: &Global, shape: &Shape) -> Result<Self> {
        let (tables, answerer) = Tables::open(global)?;
        Ok(Self { answerer, tables: Arc::new(tables), shape: shape.clone() })
    }

    /// Asks the answerer, with the command's wording of any error or warning.
    #[inline]
    pub(crate) fn ask<T>(
        &mut self,
        ask: impl FnOnce(&mut Answerer) -> Result<T, query::Error>,
    ) -> Result<T> {
        let outcome = ask(&mut self.answerer);
        self.tables.warn_of_faults(&self.answerer);
        outcome.map_err(|error| self.tables.explain(error))
    }

    #[inline]
    pub(crate) fn parse(&mut self, draft: Draft) -> Result<Case> {
        let lock_of = |set: &str| {
            self.ask(|answerer| answerer.lock_of(set).cloned()).map_err(|error| error.to_string())
        };
        Ok(draft.parse_with(lock_of)?)
    }

    /// The start that was given for a stored safe, whose lock must agree with the arguments.
    pub(crate) fn start_of(&mut self, name: &str) -> Result<Option<Code>> {
        let lock = self.ask(|answerer| answerer.lock_of(name).cloned())?;
        self.shape.check(name, &lock)?;
        self.shape.start(&lock)
    }

    /// The safe of an item, in full.
    pub(crate) fn safe(&mut self, item: Item) -> Result<Named> {
        match item {
            Item::Text(draft) => {
                let case = self.parse(draft)?;
                let safe = self.ask(|answerer| answerer.safe(subject(&case)))?;
                Ok(Named {
                    name: case.name,
                    safe,
                    target: case.target,
                    place: (case.input, Some(case.line)),
                })
            }
            Item::Stored(tables, name, file) => {
                let safe = tables.named(&name).and_then(|table| table.safe());
                let safe = safe.with_context(|| file.clone())?;
                self.shape.check(&name, safe.lock()).with_context(|| file.clone())?;
                let start = self.shape.start(safe.lock())?.unwrap_or(safe.start());
                Ok(Named {
                    name,
                    safe: safe.with_start(start)?,
                    target: None,
                    place: (file.into(), None),
                })
            }
        }
    }
}
