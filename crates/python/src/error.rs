//! The engine's errors as Python's usual exceptions. These can be made without the GIL.

use std::fmt::Display;
use std::io;
use std::path::Path;

use ninja_safe_engine::{Cause, Error, Remedy};
use ninja_safe_formats::{self as formats, ErrorKind};
use ninja_safe_table as table;
use pyo3::exceptions::{
    PyIsADirectoryError, PyKeyError, PyMemoryError, PyOSError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;

/// An exception. Unlike `PyErr`, it lets `?` convert the engine's errors.
pub(crate) struct Raised(PyErr);

pub(crate) type Result<T, E = Raised> = std::result::Result<T, E>;

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

impl From<ninja_safe_core::Error> for Raised {
    fn from(error: ninja_safe_core::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = format!("{error}{}", advice(&error));
        Self(match (error.cause(), error.path()) {
            (Cause::Io(cause), Some(path)) => of_io(cause, path),
            (Cause::Table(table::Error::Io(cause)), Some(path)) => of_io(cause, path),
            (Cause::Table(table::Error::Folder), _) => PyIsADirectoryError::new_err(message),
            (Cause::Table(table::Error::UnknownName(name)), _) => PyKeyError::new_err(name.clone()),
            (Cause::Input(cause), _) if cause.kind() == ErrorKind::Io => {
                PyOSError::new_err(message)
            }
            (Cause::OutOfMemory(_), _) => PyMemoryError::new_err(message),
            _ if error.remedy() == Some(Remedy::RaiseMemory) => PyMemoryError::new_err(message),
            _ if error.remedy() == Some(Remedy::RaiseWork) => PyTimeoutError::new_err(message),
            _ => bad_value(message),
        })
    }
}

/// The argument that would help.
fn advice(error: &Error) -> &'static str {
    use formats::Remedy::*;
    match error.remedy() {
        _ if matches!(error.cause(), Cause::Input(cause) if cause.kind() == ErrorKind::Start) => {
            " (check start=)"
        }
        Some(Remedy::Input(SetLock)) => " (lock= sets the lock)",
        Some(Remedy::Input(SetStart)) => " (start= sets the start)",
        Some(Remedy::Input(SetFormat)) => " (format= names the format)",
        Some(Remedy::Input(ReadAsCodes)) => " (format= names one; targets=False reads bare codes)",
        Some(Remedy::Input(GiveTarget)) => " (targets=False reads it without one)",
        Some(Remedy::Input(SetWalls)) => " (walls= names the walls, and makes all else open)",
        Some(Remedy::Input(GiveMap)) => " (map= gives the map)",
        Some(Remedy::GiveTables) => " (tables= gives its file)",
        Some(Remedy::UseAsTables) => " (Oracle opens it)",
        Some(Remedy::Slice) => " (slice=\"A=0\" draws one slice of it)",
        Some(Remedy::RaiseWork) => " (with_budget(work=) raises it)",
        Some(Remedy::RaiseMemory) => " (with_budget(memory=) raises it)",
        Some(Remedy::Replace) => "; replace=True gives it this one",
        _ => "",
    }
}

pub(crate) fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// As Python's own `open` would raise it, with `errno` and `filename`.
fn of_io(error: &io::Error, path: &Path) -> PyErr {
    let (message, name) = (error.to_string(), path.as_os_str().to_owned());
    match error.raw_os_error() {
        // `OSError` picks its subclass by the number, which on Windows is the fourth argument.
        Some(number) => {
            let message = message.trim_end_matches(&format!(" (os error {number})")).to_owned();
            PyOSError::new_err((number, message, name, cfg!(windows).then_some(number)))
        }
        None if error.kind() == io::ErrorKind::InvalidInput => {
            bad_value(format!("{path:?}: {message}"))
        }
        None => io::Error::new(error.kind(), format!("{}: {message}", path.display())).into(),
    }
}

/// The one of `all` that has this name.
pub(crate) fn one_of<T: Copy>(
    all: &[T],
    name_of: impl Fn(T) -> &'static str,
    name: &str,
) -> PyResult<T> {
    all.iter().copied().find(|&one| name_of(one) == name).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&one| name_of(one)).collect();
        let found = ninja_safe_core::excerpt(name);
        bad_value(format!("found {found}, expected one of {}", names.join(", ")))
    })
}
