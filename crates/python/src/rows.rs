//! The libraries' rows as a dict of values, or as a dict of columns.

use ninja_safe_core::rows::{Column, Type, Value};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::codes::spell_all;

/// The number that the command's six decimals stand for, so that both give equal results.
fn as_printed(number: f64) -> f64 {
    format!("{number:.6}").parse().unwrap_or(number)
}

fn object<'py>(py: Python<'py>, value: Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Missing => Ok(py.None().into_bound(py)),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Real(number) => as_printed(number).into_bound_py_any(py),
        Value::Name(name) => name.into_bound_py_any(py),
        Value::Lock(lock) => lock.to_string().into_bound_py_any(py),
        Value::Code(lock, code) => lock.spell(code).into_bound_py_any(py),
        Value::Codes(lock, codes) => spell_all(lock, codes).into_bound_py_any(py),
        Value::Counts(counts) => counts.into_bound_py_any(py),
        Value::WideCounts(counts) => counts.into_bound_py_any(py),
    }
}

pub(crate) fn dict<'py>(
    py: Python<'py>,
    columns: &[Column],
    row: Vec<Value<'_>>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (column, value) in columns.iter().zip(row) {
        dict.set_item(column.name, object(py, value)?)?;
    }
    Ok(dict)
}

/// Columns that grow a row at a time.
pub(crate) struct Frame<'py>(Vec<(&'static str, Cells<'py>)>);

enum Cells<'py> {
    Integers(Vec<i64>),
    /// NaN where there is none.
    Reals(Vec<f64>),
    Objects(Bound<'py, PyList>),
}

impl<'py> Frame<'py> {
    pub(crate) fn new(py: Python<'py>, columns: &[Column]) -> Self {
        let cells = |column: &Column| match column.holds {
            Type::Integer => Cells::Integers(Vec::new()),
            Type::Real => Cells::Reals(Vec::new()),
            _ => Cells::Objects(PyList::empty(py)),
        };
        Self(columns.iter().map(|column| (column.name, cells(column))).collect())
    }

    pub(crate) fn push(&mut self, row: Vec<Value<'_>>) -> PyResult<()> {
        for ((_, cells), value) in self.0.iter_mut().zip(row) {
            match (cells, value) {
                (Cells::Integers(cells), Value::Integer(number)) => cells.push(number),
                (Cells::Integers(cells), _) => cells.push(-1),
                (Cells::Reals(cells), Value::Real(number)) => cells.push(as_printed(number)),
                (Cells::Reals(cells), _) => cells.push(f64::NAN),
                (Cells::Objects(cells), value) => cells.append(object(cells.py(), value)?)?,
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for (name, cells) in self.0 {
            match cells {
                Cells::Integers(cells) => dict.set_item(name, cells.into_pyarray(py))?,
                Cells::Reals(cells) => dict.set_item(name, cells.into_pyarray(py))?,
                Cells::Objects(cells) => dict.set_item(name, cells)?,
            }
        }
        Ok(dict)
    }
}
