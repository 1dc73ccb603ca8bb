//! The libraries' errors as Python's usual exceptions. These can be made without the GIL.

use std::fmt::Display;
use std::io;
use std::path::Path;

use ninja_safe_formats::{ErrorKind, Remedy};
use pyo3::exceptions::{PyIsADirectoryError, PyKeyError, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pub(crate) fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// As Python's own `open` would raise it, with `errno` and `filename`.
pub(crate) fn of_io(error: &io::Error, path: &Path) -> PyErr {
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

pub(crate) fn of_table(error: ninja_safe_table::Error, path: &Path) -> PyErr {
    use ninja_safe_table::Error;
    let message = format!("{}: {error}", path.display());
    match error {
        Error::Io(error) => of_io(&error, path),
        Error::Folder => PyIsADirectoryError::new_err(message),
        Error::UnknownName(name) => PyKeyError::new_err(name),
        Error::Code(error) => bad_value(error),
        _ => bad_value(message),
    }
}

/// Adds the argument of `read` that would help.
pub(crate) fn of_input(error: ninja_safe_formats::Error) -> PyErr {
    let advice = match error.remedy() {
        _ if error.kind() == ErrorKind::Io => return PyOSError::new_err(error.to_string()),
        _ if error.kind() == ErrorKind::Start => " (check start=)",
        Some(Remedy::SetLock) => " (lock= sets the lock)",
        Some(Remedy::SetStart) => " (start= sets the start)",
        Some(Remedy::SetFormat) => " (format= names the format)",
        Some(Remedy::ReadAsCodes) => " (format= names one; targets=False reads bare codes)",
        _ => "",
    };
    bad_value(format!("{error}{advice}"))
}

/// Room for a result that grows with the lock. Where `vec!` would abort, this raises.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> PyResult<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        PyMemoryError::new_err(format!("cannot allocate {len} items of {} bytes", size_of::<T>()))
    })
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
