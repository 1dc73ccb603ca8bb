//! Heat maps and charts of paths.

use ninja_safe_core::{Code, Explanation, Progress};
use ninja_safe_picture::{self as picture, HeatMap, PathChart, Show};
use pyo3::prelude::*;

use crate::codes;
use crate::error::{bad_value, one_of};
use crate::safe::{Held, Safe};
use crate::work::{self, Length, go_on};

/// What can be shown. `None` is the chart of a path.
const VIEWS: &[(&str, Option<Show>)] =
    &[("turns", Some(Show::Turns)), ("detour", Some(Show::Detour)), ("path", None)];

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Picture(std::sync::Arc<picture::Picture>);

#[pymethods]
impl Picture {
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let picture = self.0.clone();
        work::run(py, Length::Long, move |_| picture.svg().map_err(bad_value))
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let picture = self.0.clone();
        work::run(py, Length::Long, move |_| picture.png().map_err(bad_value))
    }
}

#[pyfunction]
pub(crate) fn plot(
    py: Python<'_>,
    safe: &Safe,
    target: Option<&Bound<'_, PyAny>>,
    show: &str,
    name: Option<String>,
) -> PyResult<Picture> {
    let (lock, (_, show)) = (safe.0.lock(), one_of(VIEWS, |view| view.0, show)?);
    let target = target.map(|target| codes::one(lock, target)).transpose()?;
    let limit = if show.is_some() { HeatMap::MAX_SIZE } else { Explanation::MAX_SIZE };
    codes::check_size(lock, limit, "a picture")?;
    safe.run(py, Length::Long, move |held, progress| {
        let name = name.as_deref();
        let picture = match (show, target) {
            (Some(show), _) => heat_map(held, target, progress)?.name(name).show(show).draw(),
            (None, Some(target)) => path_chart(held, target, progress)?.name(name).draw(),
            (None, None) => return Err(bad_value("show=\"path\" needs a target")),
        };
        Ok(Picture(picture.into()))
    })
}

fn heat_map(held: &Held, target: Option<Code>, progress: Progress<'_>) -> PyResult<HeatMap> {
    held.ask(|table| table.search_all(progress))?;
    let distances = held.ask(|table| table.within(0..table.lock().size()))?;
    go_on(progress)?;
    let map = HeatMap::new(held.lock(), held.start(), distances).map_err(bad_value)?;
    let map = map.blocked_turns(held.safe()?.blocked_turn_count());
    let Some(target) = target else { return Ok(map) };
    map.target(target, held.ask(|table| table.path(target))?).map_err(bad_value)
}

fn path_chart(held: &Held, target: Code, progress: Progress<'_>) -> PyResult<PathChart> {
    let search = held.safe()?.search().with_progress(progress);
    let mut why = search.outline(target).map_err(bad_value)?;
    why.culprits = search.culprits(target).map_err(bad_value)?;
    Ok(PathChart::new(why))
}
