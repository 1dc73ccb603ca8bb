//! The engine's rows as a dict of values, or as a dict of columns.

use ninja_safe_engine::{Frame, Type, Values};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The values of a frame's first row.
pub(crate) fn first_row(py: Python<'_>, frame: Frame) -> PyResult<Bound<'_, PyDict>> {
    let dict = PyDict::new(py);
    for values in frame.columns {
        dict.set_item(values.column.name.clone(), objects(py, values)?.first())?;
    }
    Ok(dict)
}

/// Numbers come as arrays, with -1 or NaN where there is none, and the rest as lists.
pub(crate) fn columns(py: Python<'_>, frame: Frame) -> PyResult<Bound<'_, PyDict>> {
    fn filled<T: Copy>(counts: &[usize], mut items: impl Iterator<Item = T>, none: T) -> Vec<T> {
        counts.iter().map(|&count| items.by_ref().take(count).last().unwrap_or(none)).collect()
    }
    let dict = PyDict::new(py);
    for values in frame.columns {
        let (name, counts) = (values.column.name.clone(), &values.counts);
        let (integers, reals) =
            (values.integers.iter().copied(), values.reals.iter().map(as_printed));
        match values.column.holds {
            Type::Integer => dict.set_item(name, filled(counts, integers, -1).into_pyarray(py)),
            Type::Real => dict.set_item(name, filled(counts, reals, f64::NAN).into_pyarray(py)),
            _ => dict.set_item(name, objects(py, values)?),
        }?;
    }
    Ok(dict)
}

/// For each row a value, None or a list.
fn objects(py: Python<'_>, values: Values) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let integers = values.integers.iter().map(|number| number.into_bound_py_any(py));
    let reals = values.reals.iter().map(|number| as_printed(number).into_bound_py_any(py));
    let mut items =
        integers.chain(reals).chain(values.texts.iter().map(|text| text.into_bound_py_any(py)));
    let object = |&count| {
        let mut row = items.by_ref().take(count);
        match values.column.holds {
            Type::Integers | Type::Texts => {
                row.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            _ => row.next().transpose()?.into_bound_py_any(py),
        }
    };
    values.counts.iter().map(object).collect()
}

/// The number that the command's six decimals stand for, so that both give equal results.
fn as_printed(number: &f64) -> f64 {
    format!("{number:.6}").parse().unwrap_or(*number)
}
