//! The table file that names are looked up in, and that answers for the safes that it holds.

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Lock, Safe};
use ninja_safe_formats::{self as formats, Draft, Subject};
use ninja_safe_query::{self as query, Answerer, Oracle, Policy, TableFile};

use crate::{Error, LoadedSafe, Remedy, Result, guarded};

/// A table file, or none, with the one policy for answering from it or by a search.
///
/// Give each thread a clone: clones share their searches.
#[derive(Clone, Debug)]
pub struct Tables {
    answerer: Answerer,
    path: Option<Arc<Path>>,
}

impl Tables {
    /// No file, so that every answer is searched for.
    pub fn none() -> Self {
        Self { answerer: Answerer::new(Oracle::live(), Policy::default()), path: None }
    }

    /// The file at `path`. If it cannot be opened, a question by name fails with the reason, and
    /// any other is searched for and makes the reason a [`fault`](Self::fault).
    pub fn open(path: &Path, policy: Policy) -> Self {
        Self { answerer: Answerer::open(path, policy), path: Some(path.into()) }
    }

    /// A file that is already open.
    pub fn of(file: TableFile, path: Arc<Path>) -> Self {
        Self { answerer: Answerer::new(file.into(), Policy::default()), path: Some(path) }
    }

    /// The first trouble with the file that made this, or a clone, search instead.
    pub fn fault(&self) -> Option<Error> {
        self.answerer.fault().map(|fault| self.placed(fault.clone()))
    }

    /// Makes a safe ready for questions.
    ///
    /// # Errors
    ///
    /// If it is given by a name that the file lacks, or its part of the file is damaged.
    pub fn load(&mut self, subject: &Subject) -> Result<LoadedSafe> {
        let table = guarded(|| self.ask(|answerer| answerer.table(asked(subject))))?;
        let loaded = LoadedSafe::new(table, self.path.clone());
        let is_dashed = matches!(subject, Subject::Given(safe) if safe.lock().is_dashed());
        Ok(if is_dashed { loaded.dashed() } else { loaded })
    }

    /// A safe in full, even if it was given by its name.
    pub(crate) fn safe(&mut self, subject: Subject) -> Result<Safe> {
        match subject {
            Subject::Given(safe) => Ok(safe),
            stored => self.ask(|answerer| answerer.safe(asked(&stored))),
        }
    }

    /// The lock of a stored safe, which reads its codes.
    ///
    /// # Errors
    ///
    /// If the file lacks the name, or is damaged.
    pub fn lock_of(&mut self, name: &str) -> Result<Lock> {
        self.ask(|answerer| answerer.lock_of(name).cloned())
    }

    /// Reads a case, whose codes may be those of a stored safe's lock.
    #[inline]
    pub(crate) fn parse(&mut self, draft: Draft) -> Result<formats::Case> {
        let mut remedy = None;
        let case = draft.parse_with(|name| {
            self.lock_of(name)
                .inspect_err(|error| remedy = error.remedy())
                .map_err(|e| e.to_string())
        });
        case.map_err(|error| match remedy {
            Some(remedy) => Error::from(error).with(remedy),
            None => error.into(),
        })
    }

    #[inline]
    pub(crate) fn ask<T>(
        &mut self,
        ask: impl FnOnce(&mut Answerer) -> Result<T, query::Error>,
    ) -> Result<T> {
        ask(&mut self.answerer).map_err(|error| self.placed(error))
    }

    pub(crate) fn placed(&self, error: query::Error) -> Error {
        placed(error, self.path.as_deref())
    }
}

/// An error of a table, with the name of its file if the file is at fault.
#[cold]
pub(crate) fn placed(error: query::Error, path: Option<&Path>) -> Error {
    match (error, path) {
        (query::Error::UnknownName(name), None) => {
            let reason = format!("there is no table file to find {name:?} in");
            Error::request(reason).with(Remedy::GiveTables)
        }
        (error @ (query::Error::Code(_) | query::Error::Cancelled), _) | (error, None) => {
            error.into()
        }
        (error, Some(path)) => Error::from(error).in_file(path),
    }
}

/// A case's safe, as the answerer is asked about it.
#[inline]
pub(crate) fn asked(subject: &Subject) -> query::Subject<'_> {
    match subject {
        Subject::Given(safe) => safe.into(),
        Subject::Stored { set, start } => query::Subject::Named { name: set, start: *start },
    }
}
