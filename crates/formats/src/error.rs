//! Why an input is refused, and what the caller could do about it.

use std::fmt::{self, Display};
use std::io;

use ninja_safe_core::{Lock, excerpt};

use crate::HugeCase;
use crate::context::Context;

/// Why an input was refused: its name, the line, what was found and what was expected.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    input: String,
    fault: Fault,
    /// Whether its line is a row of a table.
    is_row: bool,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read.
    Io,
    /// Its text is wrong, ambiguous or past a limit.
    #[default]
    Data,
    /// [`Options::start`](crate::Options::start) is not a code of the lock.
    Start,
    /// [`Options::grid`](crate::Options::grid) is wrong, or the input is no grid.
    Grid,
}

/// What the caller could change so that the input is read. Each front words it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Set or correct [`Options::lock`](crate::Options::lock).
    SetLock,
    /// Set or correct [`Options::start`](crate::Options::start).
    SetStart,
    /// Set [`Options::format`](crate::Options::format).
    SetFormat,
    /// The input has no targets: read it for [`Purpose::Blockages`](crate::Purpose::Blockages),
    /// or else set the format.
    ReadAsCodes,
    /// Set [`Options::safe`](crate::Options::safe).
    SetSafe,
    /// The input is empty: give one that is not, or do without it.
    GiveInput,
    /// The input holds a safe but no target: read it for other work, or give one apart.
    GiveTarget,
    /// Set [`GridOptions::walls`](crate::GridOptions::walls).
    SetWalls,
    /// Give a scenario's map as [`Options::safe`](crate::Options::safe).
    GiveMap,
}

impl Remedy {
    /// What may help with text that is no code of `lock`. A grid's lock comes from its shape, so
    /// there only the text can be wrong.
    pub fn for_bad_code(lock: &Lock) -> Option<Self> {
        (!lock.is_dashed()).then_some(Self::SetLock)
    }
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.fault.kind
    }

    /// What the caller could change, if anything but the input.
    pub fn remedy(&self) -> Option<Remedy> {
        self.fault.remedy
    }

    /// The line or a Parquet file's row, counted from 1. It is 0 if the fault is in no one line.
    pub fn line(&self) -> u64 {
        self.fault.line
    }

    /// The name that the case would have had, if this is the error of a [`Draft`](crate::Draft).
    pub fn case_name(&self) -> Option<&str> {
        self.fault.case.as_deref()
    }

    /// The case, if all that is wrong with it is that its lock is huge.
    pub fn huge_case(&self) -> Option<&HugeCase> {
        self.fault.huge.as_deref()
    }

    /// What is wrong, without the input's name and the line.
    pub fn message(&self) -> &str {
        &self.fault.message
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, fault: Fault { line, message, .. }, is_row } = self;
        match *line {
            NO_LINE => write!(f, "{input}: {message}"),
            _ => write!(f, "{input}, {} {line}: {message}", if *is_row { "row" } else { "line" }),
        }
    }
}

/// The line of a fault in a picture, an array or the whole of a text.
pub(crate) const NO_LINE: u64 = 0;

/// An error that does not yet know its input's name.
#[derive(Debug, Default)]
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) line: u64,
    pub(crate) message: String,
    pub(crate) remedy: Option<Remedy>,
    pub(crate) case: Option<Box<str>>,
    pub(crate) huge: Option<Box<HugeCase>>,
}

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

impl Fault {
    #[cold]
    pub(crate) fn new(line: u64, message: impl Display) -> Self {
        Self { line, message: message.to_string(), ..Self::default() }
    }

    #[cold]
    pub(crate) fn io(line: u64, error: &io::Error) -> Self {
        Self { kind: ErrorKind::Io, ..Self::new(line, error) }
    }

    /// Found a word, or the end of the input if it is empty, in place of something else.
    #[cold]
    pub(crate) fn found(line: u64, word: &[u8], expected: impl Display) -> Self {
        let found = if word.is_empty() { "the end of the input".into() } else { excerpt(word) };
        Self::new(line, format!("found {found}, expected {expected}"))
    }

    pub(crate) fn with(self, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    /// Adds to the message.
    pub(crate) fn and(self, more: &str) -> Self {
        Self { message: self.message + more, ..self }
    }

    pub(crate) fn of(self, input: &str) -> Error {
        Error { input: input.into(), fault: self, is_row: false }
    }

    pub(crate) fn within(self, context: &Context) -> Error {
        Error { is_row: context.has_rows, ..self.of(&context.input) }
    }
}
