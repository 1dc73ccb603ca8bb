//! Table files, read and written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ninja_safe_engine::{Error, Tables};
use ninja_safe_formats::Subject;
use ninja_safe_query::{self as query, Builder, TableFile};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::codes;
use crate::error::{Raised, Result};
use crate::safe::{self, Safe};
use crate::work::{self, Length, go_on};

#[pyclass(frozen, module = "ninja_safe._native")]
#[derive(Clone)]
pub(crate) struct Oracle {
    file: TableFile,
    path: Arc<Path>,
}

impl Oracle {
    /// Each call has its own, so that a fork never copies one that is in use.
    pub(crate) fn tables(&self) -> Tables {
        Tables::of(self.file.clone(), self.path.clone())
    }
}

#[pymethods]
impl Oracle {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Result<Self> {
        let file = py.detach(|| query::map(&path));
        Ok(Self { file: file.map_err(|error| in_file(error, &path))?, path: path.into() })
    }

    fn __len__(&self) -> usize {
        self.file.name_count() as usize
    }

    fn names(&self, py: Python<'_>) -> Result<Vec<String>> {
        let Self { file, path } = self.clone();
        work::run(py, Length::Long, move |progress| {
            let names = file.named_handles().map(|named| {
                go_on(progress)?;
                Ok(named.map_err(|error| in_file(error, &path))?.0.to_owned())
            });
            names.collect()
        })
    }

    fn turns<'py>(
        &self,
        py: Python<'py>,
        names: Vec<PyBackedStr>,
        targets: Vec<Bound<'py, PyAny>>,
    ) -> Result<Bound<'py, PyArray1<i32>>> {
        let (mut tables, mut asked) = (self.tables(), Vec::with_capacity(names.len()));
        for (name, target) in names.iter().zip(&targets) {
            asked.push((&**name, codes::one(&tables.lock_of(name)?, target)?));
        }
        Ok(work::here(py, || Ok(tables.turns(asked.into_iter())?))?.into_pyarray(py))
    }

    fn named(&self, set: String) -> Result<Safe> {
        Ok(self.tables().load(&Subject::Stored { set, start: None })?.into())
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
) -> Result<()> {
    let (py, file) = (batches.py(), path.clone());
    // This waits for any other builder of the file.
    let mut builder = work::run(py, Length::Long, move |_| {
        let begun = match append {
            true => Builder::append(&file, query::map),
            false => Builder::create(&file),
        };
        Ok(begun.map_err(|error| in_file(error, &file))?.replacing(replace))
    })?;
    for batch in batches.try_iter()? {
        let (cases, file) = (safe::cases(&batch?)?, path.clone());
        builder = work::run(py, Length::Long, move |progress| {
            Ok(cases.build(&mut builder, &file, &progress).map(|()| builder)?)
        })?;
    }
    py.detach(|| builder.finish()).map(drop).map_err(|error| in_file(error, &path))
}

fn in_file(error: query::Error, path: &Path) -> Raised {
    Error::from(error).in_file(path).into()
}
