//! Cases that are read from a file, or generated.

use std::path::PathBuf;
use std::sync::Arc;

use ninja_safe_core::{self as core, Amount, Kind};
use ninja_safe_engine::{Cases, Input, Reading, Tables};
use ninja_safe_formats::Format;
use pyo3::prelude::*;

use crate::codes::{self, Lock};
use crate::error::{Result, bad_value, one_of};
use crate::safe::Safe;
use crate::tables::Oracle;
use crate::work::{self, Length};

/// Starts, targets and costs.
type Ends = (Vec<String>, Vec<String>, Option<String>);
/// A name, a safe, a target, and its ends if it has several or has costs.
type Case = (String, Safe, Option<String>, Option<Ends>);

/// Walls, invert, wrap and moves.
type Grid = (Option<String>, bool, Option<String>, Option<String>);

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    lock: Option<&Lock>,
    start: Option<String>,
    format: Option<&str>,
    targets: bool,
    tables: Option<&Oracle>,
    grid: Grid,
    map: Option<PathBuf>,
    no_corner_cutting: bool,
) -> Result<Vec<Case>> {
    let mut reading = Reading::default();
    reading.format = format.map(|name| one_of(Format::ALL, Format::name, name)).transpose()?;
    (reading.lock, reading.start) = (lock.map(|lock| lock.0.clone()), start);
    (reading.routes, reading.map) = (true, map.map(Input::file));
    reading.no_corner_cutting = no_corner_cutting;
    (reading.grid.walls, reading.grid.invert, reading.grid.wrap, reading.grid.moves) = grid;
    let read = if targets { Cases::with_targets } else { Cases::of_safes };
    load(
        py,
        read(vec![Input::file(path)], &reading, tables.map_or_else(Tables::none, Oracle::tables)),
    )
}

fn load(py: Python<'_>, cases: Cases) -> Result<Vec<Case>> {
    work::run(py, Length::Long, move |progress| {
        let cases = cases.load_all(&progress)?.into_iter().map(|case| {
            let lock = case.safe.lock();
            let ends = (!case.ends.is_plain()).then(|| {
                let starts = case.ends.starts.clone().unwrap_or(case.safe.starts());
                let targets = case.goal().map_or(Vec::new(), |goal| goal.targets().spell(lock));
                (starts.spell(lock), targets, case.ends.costs.as_ref().map(ToString::to_string))
            });
            let target = case.target.map(|target| lock.spell(target));
            (case.name.unwrap_or_default(), case.safe.into(), target, ends)
        });
        Ok(cases.collect())
    })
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
    ) -> Result<Self> {
        let (start, lock) = (codes::start(&lock.0, start)?, lock.0.clone());
        let kinds = kinds.iter().map(|name| one_of(Kind::ALL, Kind::name, name));
        let kinds = kinds.collect::<PyResult<Vec<_>>>()?;
        let amounts = amounts.iter().map(|amount| amount.parse().map_err(bad_value));
        let amounts = amounts.collect::<PyResult<Vec<Amount>>>()?;
        work::run(py, Length::Long, move |_| {
            let series =
                core::Series::new(&lock, start, &kinds, &amounts, seed, numbers.0..numbers.1);
            Ok(Self(Arc::new(series?)))
        })
    }

    #[getter]
    fn total(&self) -> u64 {
        self.0.total()
    }

    fn cases(&self, py: Python<'_>, places: Vec<u64>) -> Result<Vec<Case>> {
        load(py, Cases::generated(self.0.clone(), places.into_iter()))
    }
}
