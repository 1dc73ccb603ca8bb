//! A safe on a lock of over 2^30 codes. Its codes come and go as text.

use ninja_safe_core::{self as core, Names, Rules};
use ninja_safe_engine::{AnySafe, Description, Explained, HugeQuestions, Tables};
use pyo3::prelude::*;

use crate::error::{Result, bad_value};
use crate::work::{self, Length};

/// What the wheels, the moves and the directions are called, where that is given.
pub(crate) type GivenNames = [Option<Vec<String>>; 3];

pub(crate) fn names(rules: &Rules, [wheels, moves, directions]: GivenNames) -> Result<Names> {
    let names = wheels.into_iter().try_fold(Names::new(rules), Names::with_wheels)?;
    let names = moves.into_iter().try_fold(names, Names::with_moves)?;
    Ok(directions.into_iter().try_fold(names, Names::with_directions)?)
}

/// The target that an explanation has if none is given.
pub(crate) fn usual_target(rules: &Rules) -> PyResult<Vec<u16>> {
    rules
        .usual_target()
        .ok_or_else(|| bad_value("give a target; only a board of lights needs none"))
}

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct HugeSafe(HugeQuestions);

#[pymethods]
impl HugeSafe {
    /// `blocked` is a list as the command takes it, between commas or spaces.
    #[new]
    fn new(py: Python<'_>, lock: &str, blocked: String) -> Result<Self> {
        let mut description = Description::default();
        description.reading.set_lock(&lock.parse()?);
        description.blocked = blocked;
        work::here(py, || match description.load_any(&mut Tables::none())? {
            AnySafe::Huge(huge) => Ok(Self(huge)),
            AnySafe::Indexed(_) => Err(bad_value("the lock is not huge").into()),
        })
    }

    #[getter]
    fn lock(&self) -> String {
        self.0.safe.rules().to_string()
    }

    #[getter]
    fn slots(&self) -> Vec<u32> {
        self.0.safe.rules().slots().collect()
    }

    #[getter]
    fn start(&self) -> String {
        self.0.safe.rules().spell(self.0.safe.start())
    }

    /// Its units of work and its bytes.
    #[getter]
    fn budget(&self) -> (u64, u64) {
        (self.0.budget.work, self.0.budget.bytes)
    }

    fn blockages(&self) -> Vec<String> {
        self.0.safe.blockages().collect()
    }

    fn with_blockages(&self, texts: Vec<String>) -> Result<Self> {
        self.changed(|huge| texts.iter().try_for_each(|text| huge.safe.block(text)))
    }

    fn with_start(&self, start: &str) -> Result<Self> {
        self.changed(|huge| huge.safe.set_start(&huge.safe.rules().code(start)?))
    }

    fn with_budget(&self, work: u64, bytes: u64) -> Self {
        let mut huge = self.0.clone();
        (huge.budget.work, huge.budget.bytes) = (work, bytes);
        Self(huge)
    }

    /// The turns or -1, and the path if it is wanted.
    fn answer(&self, py: Python<'_>, target: &str, wants_path: bool) -> Result<(i64, Vec<String>)> {
        let (huge, target) = (self.0.clone(), self.0.safe.rules().code(target)?);
        let answer = work::run(py, Length::Long, move |progress| {
            Ok(huge.answer(&target, wants_path, progress)?)
        })?;
        Ok((answer.turns.map_or(-1, i64::from), answer.path))
    }

    /// The explanation as JSON.
    fn explain(&self, py: Python<'_>, target: Option<&str>, given: GivenNames) -> Result<String> {
        let (huge, rules) = (self.0.clone(), self.0.safe.rules());
        let target = match target {
            Some(target) => rules.code(target)?,
            None => usual_target(rules)?,
        };
        let names = names(rules, given)?;
        work::run(py, Length::Long, move |progress| {
            Ok(Explained::Brief(huge.walkthrough(&target, progress)?)
                .to_json(&names, huge.budget)?)
        })
    }
}

impl HugeSafe {
    fn changed(
        &self,
        change: impl FnOnce(&mut HugeQuestions) -> Result<(), core::Error>,
    ) -> Result<Self> {
        let mut huge = self.0.clone();
        ninja_safe_engine::guarded(|| Ok(change(&mut huge).map(|()| Self(huge))?))
    }
}
