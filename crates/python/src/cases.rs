//! Cases that are read from a file, or generated.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use ninja_safe_core::{self as core, Amount, Kind};
use ninja_safe_formats::{Draft, Format, Options, Purpose, Reader, Subject};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::codes::{self, Lock};
use crate::error::{bad_value, of_input, of_io, one_of};
use crate::safe::Safe;
use crate::tables::Oracle;
use crate::work::{self, Length, go_on};

/// The bytes of drafts that are cut from a file before all threads parse them.
const BATCH_BYTES: usize = 4 << 20;

/// A name, a safe and a target.
type Case = (String, Safe, Option<String>);

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    lock: Option<&Lock>,
    start: Option<String>,
    format: Option<&str>,
    targets: bool,
    tables: Option<&Oracle>,
) -> PyResult<Vec<Case>> {
    let mut options = Options::new(if targets { Purpose::Cases } else { Purpose::Safes });
    options.format = format.map(|name| one_of(Format::ALL, Format::name, name)).transpose()?;
    (options.lock, options.start) = (lock.map(|lock| lock.0.clone()), start);
    let tables = tables.cloned();
    work::run(py, Length::Long, move |progress| {
        let file = File::open(&path).map_err(|error| of_io(&error, &path))?;
        let mut reader = Reader::new(&path.to_string_lossy(), file, &options).map_err(of_input)?;
        let mut cases = Vec::new();
        loop {
            let (mut drafts, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(draft) = reader.next()
            {
                go_on(progress)?;
                bytes += draft.as_ref().map_or(0, Draft::footprint);
                drafts.push(draft);
            }
            if drafts.is_empty() {
                return Ok(cases);
            }
            let parse = |draft: Result<Draft, _>| parse(draft.map_err(of_input)?, tables.as_ref());
            for case in drafts.into_par_iter().map(parse).collect::<Vec<_>>() {
                cases.push(case?);
            }
        }
    })
}

fn parse(draft: Draft, tables: Option<&Oracle>) -> PyResult<Case> {
    let lock_of = |name: &str| match tables {
        Some(tables) => tables.lock_of(name).map_err(|error| error.to_string()),
        None => Err("found the name of a stored safe (tables= gives its file)".into()),
    };
    let case = draft.parse_with(lock_of).map_err(of_input)?;
    let safe = match case.subject {
        Subject::Given(safe) => Safe::from(safe),
        Subject::Stored { set, start } => {
            let stored = tables.ok_or_else(|| bad_value("there is no table file"))?.named(&set)?;
            match start {
                Some(start) => stored.0.with_start(start)?,
                None => stored,
            }
        }
    };
    let target = case.target.map(|target| safe.0.lock().spell(target));
    Ok((case.name, safe, target))
}

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Series(Arc<core::Series>);

#[pymethods]
impl Series {
    #[new]
    fn new(
        py: Python<'_>,
        lock: &Lock,
        start: Option<&Bound<'_, PyAny>>,
        kinds: Vec<String>,
        amounts: Vec<String>,
        seed: u64,
        numbers: (u64, u64),
    ) -> PyResult<Self> {
        let (start, lock) = (codes::start(&lock.0, start)?, lock.0.clone());
        let kinds = kinds.iter().map(|name| one_of(Kind::ALL, Kind::name, name));
        let kinds = kinds.collect::<PyResult<Vec<_>>>()?;
        let amounts = amounts.iter().map(|amount| amount.parse().map_err(bad_value));
        let amounts = amounts.collect::<PyResult<Vec<Amount>>>()?;
        work::run(py, Length::Long, move |_| {
            let series =
                core::Series::new(&lock, start, &kinds, &amounts, seed, numbers.0..numbers.1);
            Ok(Self(Arc::new(series.map_err(bad_value)?)))
        })
    }

    #[getter]
    fn total(&self) -> u64 {
        self.0.total()
    }

    fn cases(&self, py: Python<'_>, places: Vec<u64>) -> PyResult<Vec<Case>> {
        let series = self.0.clone();
        work::run(py, Length::Long, move |progress| {
            work::map_all(
                &places,
                |_| series.lock().is_large(),
                progress,
                |&place| {
                    let (name, safe, target) =
                        series.case(place).ok_or_else(|| bad_value("no such case"))?;
                    Ok((name, Safe::from(safe), Some(series.lock().spell(target))))
                },
            )
        })
    }
}
