//! Heat maps and charts of paths.

use ninja_safe_engine::View;
use ninja_safe_picture as picture;
use pyo3::prelude::*;

use crate::codes;
use crate::error::{Result, bad_value, one_of};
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
    target: Option<&Bound<'_, PyAny>>,
    show: &str,
    name: Option<String>,
) -> Result<Picture> {
    let view = one_of(View::ALL, View::name, show)?;
    let target = target.map(|target| codes::one(&safe.lock, target)).transpose()?;
    safe.run(py, Length::Long, move |safe, progress| {
        Ok(Picture(safe.plot(view, target, name.as_deref(), progress)?.into()))
    })
}
