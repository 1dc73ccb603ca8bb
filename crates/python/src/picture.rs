//! Heat maps and charts of paths.

use ninja_safe_engine::{Plot, View};
use ninja_safe_picture as picture;
use pyo3::prelude::*;

use crate::error::{Result, bad_value, one_of};
use crate::routes::{Routes, Selection};
use crate::safe::Safe;
use crate::work::{self, Length};

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Picture(std::sync::Arc<picture::Picture>);

#[pymethods]
impl Picture {
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    fn svg(&self, py: Python<'_>) -> Result<String> {
        let picture = self.0.clone();
        work::run(py, Length::Long, move |_| Ok(picture.svg().map_err(bad_value)?))
    }

    fn png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let picture = self.0.clone();
        work::run(py, Length::Long, move |_| Ok(picture.png().map_err(bad_value)?))
    }
}

#[pyfunction]
pub(crate) fn plot(
    py: Python<'_>,
    safe: &Safe,
    ends: (Option<PyRef<'_, Selection>>, Option<PyRef<'_, Selection>>),
    costs: Option<&str>,
    show: Option<&str>,
    name: Option<String>,
    slice: Option<String>,
) -> Result<Picture> {
    let (starts, targets) = ends;
    let (routes, mut plot) = (Routes::new(starts.as_deref(), costs)?, Plot::default());
    plot.view = show.map(|show| one_of(View::ALL, View::name, show)).transpose()?;
    (plot.goal, plot.name, plot.slice) = (targets.map(|all| all.0.clone().into()), name, slice);
    safe.run(py, Length::Long, move |safe, progress| {
        Ok(Picture(routes.on(safe)?.plot(&plot, progress)?.into()))
    })
}
