//! `analyze` and `survey`, of one safe or of many.

use std::ffi::CString;

use ninja_safe_core::Extras;
use ninja_safe_engine::{Frame, Study, Summary};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Result, bad_value};
use crate::rows;
use crate::safe::{self, Safe};
use crate::work::{self, Length};

/// `pairs`, `weak_points`, `spanning` and `weak_turns` of a survey.
type Wanted = (bool, bool, bool, bool);

fn study_of(survey: Option<Wanted>) -> Study {
    survey.map_or(Study::FromStart, |(pairs, weak_points, spanning, weak_turns)| {
        let extras = Extras::default().with_pairs(pairs).with_weak_points(weak_points);
        Study::Whole(extras.with_spanning(spanning).with_weak_turns(weak_turns))
    })
}

/// A survey, or with `None` an analysis from the start.
#[pyfunction]
pub(crate) fn study<'py>(
    py: Python<'py>,
    safe: &Safe,
    survey: Option<Wanted>,
) -> Result<Bound<'py, PyDict>> {
    let (study, has_pairs) = (study_of(survey), survey.is_some_and(|wanted| wanted.0));
    let row =
        safe.run(py, if has_pairs { Length::Long } else { safe.whole() }, move |safe, progress| {
            let mut row = Frame::new(&study.columns());
            Ok(study.row(safe, progress, &mut row).map(|()| row)?)
        });
    Ok(rows::first_row(py, row?)?)
}

/// As [`study`], for batches of names and safes.
#[pyfunction]
pub(crate) fn study_all<'py>(
    batches: &Bound<'py, PyAny>,
    survey: Option<Wanted>,
    summary: bool,
) -> Result<Bound<'py, PyDict>> {
    let (py, study) = (batches.py(), study_of(survey));
    let (mut all, mut summary) =
        (Frame::new(&study.columns()), summary.then(|| Summary::new(study)));
    for batch in batches.try_iter()? {
        let cases = safe::cases(&batch?)?;
        (all, summary) = work::run(py, Length::Long, move |progress| {
            match &mut summary {
                Some(summary) => summary.add(cases, &progress)?,
                None => study.rows(cases, &progress, Frame::new(&study.columns()), |rows| {
                    all.append(rows);
                    Result::<()>::Ok(())
                })?,
            }
            Ok((all, summary))
        })?;
    }
    if let Some(summary) = summary {
        all = Frame::new(&summary.columns());
        summary.rows(&mut all);
        if let Some(caveat) = summary.caveat() {
            let warning = CString::new(format!("{caveat}; survey(summary=True) keeps them apart"));
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &warning.map_err(bad_value)?, 2)?;
        }
    }
    Ok(rows::columns(py, all)?)
}
