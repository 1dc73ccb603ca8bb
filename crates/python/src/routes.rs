//! Several starts or targets, and the questions that take them or costs.

use ninja_safe_core::{self as core, Code, CostRule, excerpt};
use ninja_safe_engine::{Goal, LoadedSafe};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::codes::{self, Item, Lock};
use crate::error::{Result, bad_value};
use crate::safe::Safe;
use crate::state;
use crate::work::{self, Length};

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Selection(pub(crate) core::Selection);

impl Item for core::Selection {
    fn of_code(code: Code) -> Self {
        code.into()
    }

    fn read(lock: &core::Lock, text: &[u8]) -> Result<Self, core::Error> {
        lock.try_code(text).map_or_else(|| Self::parse_items(lock, [text]), |code| Ok(code.into()))
    }
}

#[pymethods]
impl Selection {
    #[new]
    fn new(lock: &Lock, chunks: &Bound<'_, PyAny>) -> Result<Self> {
        let mut items = Vec::new();
        for chunk in chunks.try_iter()? {
            items.extend(codes::many::<core::Selection>(&lock.0, &chunk?)?);
            chunks.py().check_signals()?;
        }
        work::here(chunks.py(), || Ok(Self(core::Selection::union(&lock.0, items)?)))
    }

    /// From a list as the command takes it, between commas or spaces.
    #[staticmethod]
    fn parse(lock: &Lock, text: &str) -> PyResult<Self> {
        let parsed = ninja_safe_formats::parse_selection(text, &lock.0);
        parsed.map(Self).map_err(|error| bad_value(error.message()))
    }

    /// The codes and the patterns as text.
    fn spell(&self, lock: &Lock) -> Vec<String> {
        self.0.spell(&lock.0)
    }

    #[staticmethod]
    fn from_bits(py: Python<'_>, lock: &Lock, bits: &[u8]) -> Result<Self> {
        work::here(py, || Ok(Self(core::Selection::from_bits(&lock.0, state::words(bits)))))
    }
}

/// The starts and the costs of a question.
pub(crate) struct Routes(Option<core::Selection>, Option<CostRule>);

impl Routes {
    pub(crate) fn new(starts: Option<&Selection>, costs: Option<&str>) -> PyResult<Self> {
        let rule = |text: &str| {
            text.parse().map_err(|error| bad_value(format!("costs={}: {error}", excerpt(text))))
        };
        Ok(Self(starts.map(|starts| starts.0.clone()), costs.map(rule).transpose()?))
    }

    pub(crate) fn on(self, safe: &LoadedSafe) -> Result<LoadedSafe> {
        Ok(safe.with_routes(self.0, self.1.as_ref())?)
    }
}

/// The turns to every code as `int32` or, with costs, the cost as `float64`.
#[pyfunction]
pub(crate) fn distances<'py>(
    py: Python<'py>,
    safe: &Safe,
    starts: Option<&Selection>,
    costs: Option<&str>,
) -> Result<Bound<'py, PyAny>> {
    let routes = Routes::new(starts, costs)?;
    if costs.is_some() {
        let costs =
            safe.for_each_code(py, |safe, progress| Ok(routes.on(safe)?.costs(progress)?));
        return Ok(costs?.into_any());
    }
    Ok(safe
        .for_each_code(py, |safe, progress| Ok(routes.on(safe)?.distances(progress)?))?
        .into_any())
}

/// The turns, the cost and the path of the best way, if there is one.
#[pyfunction]
pub(crate) fn nearest(
    py: Python<'_>,
    safe: &Safe,
    targets: &Selection,
    starts: Option<&Selection>,
    costs: Option<&str>,
) -> Result<Option<(u32, f64, Vec<String>)>> {
    let (goal, routes) = (Goal::from(targets.0.clone()), Routes::new(starts, costs)?);
    safe.run(py, safe.whole(), move |safe, progress| {
        let answer = routes.on(safe)?.answer(goal, true, progress)?;
        let path = answer.path.iter().map(|&code| answer.lock.spell(code)).collect();
        Ok(answer.turns.zip(answer.cost).map(|(turns, cost)| (turns, cost, path)))
    })
}

/// The cost of each pair of code numbers, or infinity.
#[pyfunction]
pub(crate) fn between<'py>(
    safe: &Safe,
    starts: PyReadonlyArray1<'py, u32>,
    targets: PyReadonlyArray1<'py, u32>,
    costs: Option<&str>,
) -> Result<Bound<'py, PyArray1<f64>>> {
    let (py, routes) = (starts.py(), Routes::new(None, costs)?);
    let (starts, targets) = (starts.as_array(), targets.as_array());
    let pairs =
        starts.iter().zip(targets).map(|(&a, &b)| (Code::from_index(a), Code::from_index(b)));
    let pairs: Vec<_> = pairs.collect();
    let costs = safe.run(py, Length::Long, move |safe, progress| {
        Ok(routes.on(safe)?.between(&pairs, progress)?)
    });
    Ok(costs?.into_pyarray(py))
}
