//! `analyze` and `survey`, of one safe or of many.

use ninja_safe_core::{
    Error, Extras, Lock, Sample, Search, Statistics, Summary, Survey, SurveySample, SurveySummary,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::bad_value;
use crate::rows::{self, Frame};
use crate::safe::{self, Safe};
use crate::work::{self, Length};

type Dict<'py> = PyResult<Bound<'py, PyDict>>;

#[pyfunction]
pub(crate) fn analyze<'py>(py: Python<'py>, safe: &Safe) -> Dict<'py> {
    let found = safe.run(py, safe.whole(), |held, progress| {
        held.safe()?.search().with_progress(progress).statistics().map_err(bad_value)
    })?;
    rows::dict(py, Statistics::COLUMNS, found.row(None, safe.0.safe()?))
}

#[pyfunction]
pub(crate) fn survey<'py>(
    py: Python<'py>,
    safe: &Safe,
    pairs: bool,
    weak_points: bool,
) -> Dict<'py> {
    let extras = Extras::default().with_pairs(pairs).with_weak_points(weak_points);
    extras.check(safe.0.lock()).map_err(bad_value)?;
    let length = if pairs { Length::Long } else { safe.whole() };
    let found = safe.run(py, length, move |held, progress| {
        held.safe()?.search().with_progress(progress).survey(extras).map_err(bad_value)
    })?;
    rows::dict(py, &Survey::columns(extras), found.row(None, safe.0.safe()?))
}

#[pyfunction]
pub(crate) fn analyze_all<'py>(batches: &Bound<'py, PyAny>, summary: bool) -> Dict<'py> {
    let columns = if summary { Summary::COLUMNS } else { Statistics::COLUMNS };
    let (mut frame, mut groups) = (Frame::new(batches.py(), columns), Summary::default());
    let (check, find) =
        (|lock: &Lock| Ok(lock.is_large()), |search: Search<'_>| search.statistics());
    each(batches, check, find, |name, safe, found| {
        if !summary {
            return frame.push(found.row(name, safe));
        }
        groups.add(Sample::new(safe.lock(), &found));
        Ok(())
    })?;
    groups.rows().try_for_each(|row| frame.push(row))?;
    frame.finish(batches.py())
}

#[pyfunction]
pub(crate) fn survey_all<'py>(
    batches: &Bound<'py, PyAny>,
    pairs: bool,
    weak_points: bool,
    summary: bool,
) -> Dict<'py> {
    let extras = Extras::default().with_pairs(pairs).with_weak_points(weak_points);
    let columns = if summary { SurveySummary::COLUMNS.to_vec() } else { Survey::columns(extras) };
    let (mut frame, mut groups) = (Frame::new(batches.py(), &columns), SurveySummary::default());
    let check = |lock: &Lock| extras.check(lock).map(|()| extras.is_large(lock));
    each(
        batches,
        check,
        move |search| search.survey(extras),
        |name, safe, found| {
            if !summary {
                return frame.push(found.row(name, safe));
            }
            groups.add(SurveySample::new(safe.lock(), &found));
            Ok(())
        },
    )?;
    groups.rows().try_for_each(|row| frame.push(row))?;
    frame.finish(batches.py())
}

/// Finds something for each safe, and hands it to `take` in order. `check` refuses a lock before
/// any work on its batch, or says whether one such safe uses all the threads.
fn each<T: Send + 'static>(
    batches: &Bound<'_, PyAny>,
    check: impl Fn(&Lock) -> Result<bool, Error>,
    find: impl Fn(Search<'_>) -> Result<T, Error> + Copy + Send + Sync + 'static,
    mut take: impl FnMut(Option<&str>, &ninja_safe_core::Safe, T) -> PyResult<()>,
) -> PyResult<()> {
    for batch in batches.try_iter()? {
        let batch = safe::named::<Option<String>>(&batch?)?;
        let jobs = batch.iter().map(|(name, held)| match (check(held.lock()), name) {
            (Ok(is_large), _) => Ok((held.clone(), is_large)),
            (Err(error), Some(name)) => Err(bad_value(format!("the safe {name:?}: {error}"))),
            (Err(error), None) => Err(bad_value(error)),
        });
        let jobs = jobs.collect::<PyResult<Vec<_>>>()?;
        let found = work::run(batches.py(), Length::Long, move |progress| {
            work::map_all(
                &jobs,
                |job| job.1,
                progress,
                |(held, _)| find(held.safe()?.search().with_progress(progress)).map_err(bad_value),
            )
        })?;
        for ((name, held), found) in batch.iter().zip(found) {
            take(name.as_deref(), held.safe()?, found)?;
        }
    }
    Ok(())
}
