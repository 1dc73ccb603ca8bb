//! Table files, read and written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ninja_safe_core::{Lock, Progress};
use ninja_safe_query::{Builder, Error, TableFile};
use pyo3::prelude::*;

use crate::error::{bad_value, of_table};
use crate::safe::{self, Held, Safe};
use crate::work::{self, Length, go_on};

#[pyclass(frozen, module = "ninja_safe._native")]
#[derive(Clone)]
pub(crate) struct Oracle {
    file: TableFile,
    path: Arc<Path>,
}

impl Oracle {
    pub(crate) fn lock_of(&self, name: &str) -> Result<Lock, Error> {
        Ok(self.file.handle(name)?.lock().clone())
    }
}

#[pymethods]
impl Oracle {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let file = py.detach(|| ninja_safe_query::map(&path));
        Ok(Self { file: file.map_err(|error| of_table(error, &path))?, path: path.into() })
    }

    fn __len__(&self) -> usize {
        self.file.name_count() as usize
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let Self { file, path } = self.clone();
        work::run(py, Length::Long, move |progress| {
            let names = file.named_handles().map(|named| {
                go_on(progress)?;
                Ok(named.map_err(|error| of_table(error, &path))?.0.to_owned())
            });
            names.collect()
        })
    }

    pub(crate) fn named(&self, name: &str) -> PyResult<Safe> {
        let table = ninja_safe_query::Oracle::from(self.file.clone()).named(name);
        Ok(Safe::stored(table.map_err(|error| of_table(error, &self.path))?, self.path.clone()))
    }
}

/// The builder goes to the pool and back for each step. If one is interrupted it never comes back,
/// so the file is not replaced.
#[pyfunction]
pub(crate) fn build(
    path: PathBuf,
    batches: &Bound<'_, PyAny>,
    append: bool,
    replace: bool,
) -> PyResult<()> {
    let (py, file) = (batches.py(), path.clone());
    // This waits for any other builder of the file.
    let mut builder = work::run(py, Length::Long, move |_| {
        let begun = match append {
            true => Builder::append(&file, ninja_safe_query::map),
            false => Builder::create(&file),
        };
        Ok(begun.map_err(|error| of_table(error, &file))?.replacing(replace))
    })?;
    for batch in batches.try_iter()? {
        let (batch, file) = (safe::named(&batch?)?, path.clone());
        builder = work::run(py, Length::Long, move |progress| {
            add(&mut builder, &batch, &file, progress).map(|()| builder)
        })?;
    }
    py.detach(|| builder.finish()).map(drop).map_err(|error| of_table(error, &path))
}

fn add(
    builder: &mut Builder,
    batch: &[(String, Arc<Held>)],
    file: &Path,
    progress: Progress<'_>,
) -> PyResult<()> {
    let is_large = |(_, held): &(String, Arc<Held>)| held.lock().is_large();
    for run in batch.chunk_by(|a, b| !is_large(a) && !is_large(b)) {
        let safes = work::map_all(run, is_large, progress, |(_, held)| held.safe().cloned())?;
        let added = if let ([(name, _)], [safe]) = (run, &safes[..]) {
            builder.add_cancellable(name, safe, progress)
        } else {
            let named = run.iter().map(|(name, _)| name).zip(safes);
            builder.add_all(named.take_while(|_| progress(0.0).is_continue()))
        };
        added.map_err(|error| match &error {
            Error::NameClash(name) if builder.is_inherited(name) => {
                bad_value(format!("{}: {error}; replace=True gives it this one", file.display()))
            }
            _ => of_table(error, file),
        })?;
    }
    go_on(progress)
}
