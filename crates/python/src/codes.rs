//! Locks, and the forms in which Python gives their codes.

use ninja_safe_core::{self as core, Blockage, Code, LockBuilder, excerpt};
use ninja_safe_formats::Locks;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PySequence, PyString};

use crate::error::bad_value;

/// More slots than any lock has wheels. No more are read of one code, however long it is.
const MOST_SLOTS: usize = 32;

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Lock(pub(crate) core::Lock);

#[pymethods]
impl Lock {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Locks::parse(text).map(Self).map_err(bad_value)
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn slots(&self) -> Vec<u32> {
        self.0.slots().collect()
    }

    #[getter]
    fn size(&self) -> u32 {
        self.0.size()
    }

    /// The number of each code in a chunk.
    fn numbers<'py>(&self, chunk: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let codes = many::<Code>(&self.0, chunk)?.into_iter();
        Ok(Vec::from_iter(codes.map(Code::index)).into_pyarray(chunk.py()))
    }

    /// The same wheels, of which a move turns up to `most_wheels`.
    fn diagonal(&self, most_wheels: usize) -> PyResult<Self> {
        let wheels = self.0.slots().zip(self.0.sliders());
        let builder = wheels.fold(LockBuilder::new(), |builder, (slots, is_slider)| {
            if is_slider { builder.slider(slots) } else { builder.wheel(slots) }
        });
        builder.diagonal(most_wheels).build().map(Self).map_err(|_| {
            let most = core::Lock::MAX_MOVES;
            bad_value(format!("connectivity {most_wheels} on {} gives over {most} moves", self.0))
        })
    }

    pub(crate) fn spell(&self, code: &Bound<'_, PyAny>) -> PyResult<String> {
        one(&self.0, code).map(|code| self.0.spell(code))
    }
}

/// What a list may hold: codes alone, or blockages of any kind.
pub(crate) trait Item: Sized {
    fn of_code(code: Code) -> Self;
    fn read(lock: &core::Lock, text: &[u8]) -> Result<Self, core::Error>;
}

impl Item for Code {
    fn of_code(code: Code) -> Self {
        code
    }

    fn read(lock: &core::Lock, text: &[u8]) -> Result<Self, core::Error> {
        lock.code(text)
    }
}

impl Item for Blockage {
    fn of_code(code: Code) -> Self {
        Self::Code(code)
    }

    fn read(lock: &core::Lock, text: &[u8]) -> Result<Self, core::Error> {
        lock.blockage(text)
    }
}

/// Reads a string or a sequence of slots.
pub(crate) fn one<T: Item>(lock: &core::Lock, given: &Bound<'_, PyAny>) -> PyResult<T> {
    if let Ok(text) = given.cast::<PyString>() {
        return T::read(lock, text.to_str()?.as_bytes()).map_err(bad_value);
    }
    if let Ok(text) = given.cast::<PyBytes>() {
        return T::read(lock, text.as_bytes()).map_err(bad_value);
    }
    // A set or a dict would give its slots in an order of its own.
    let is_ordered = given.cast::<PySequence>().is_ok() || given.hasattr("__array__")?;
    let slots =
        given.try_iter().ok().filter(|_| is_ordered && !given.is_instance_of::<PyByteArray>());
    let Some(slots) = slots else {
        let (found, example) = (given.get_type().name()?, lock.spell(Code::ZERO));
        return Err(PyTypeError::new_err(format!(
            "found {found}, expected a code: a string such as {example:?}, or a tuple of slots"
        )));
    };
    let slots = slots.take(MOST_SLOTS).map(|slot| match slot?.extract() {
        Err::<i64, PyErr>(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            Err(bad_value(format!("found a slot far outside the lock {lock}")))
        }
        slot => slot,
    });
    at_slots(lock, &slots.collect::<PyResult<Vec<_>>>()?).map(T::of_code)
}

pub(crate) fn start(lock: &core::Lock, given: Option<&Bound<'_, PyAny>>) -> PyResult<Code> {
    given.map_or(Ok(Code::ZERO), |start| one(lock, start))
}

/// Reads a chunk: rows of slots as `int64`, rows of characters as `uint32`, or a list.
pub(crate) fn many<T: Item>(lock: &core::Lock, chunk: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    if let Ok(rows) = chunk.cast::<PyArray2<i64>>() {
        return each_row(rows, |slots| at_slots(lock, slots).map(T::of_code));
    }
    if let Ok(rows) = chunk.cast::<PyArray2<u32>>() {
        let mut text = String::new();
        return each_row(rows, |row| {
            text.clear();
            text.extend(row.iter().map(|&point| char::from_u32(point).unwrap_or('\u{fffd}')));
            T::read(lock, text.trim_end_matches('\0').as_bytes()).map_err(bad_value)
        });
    }
    chunk.try_iter()?.map(|item| one(lock, &item?)).collect()
}

fn each_row<E: numpy::Element, T>(
    rows: &Bound<'_, PyArray2<E>>,
    mut read: impl FnMut(&[E]) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let (view, count, width) = (rows.try_readonly()?, rows.shape()[0], rows.shape()[1]);
    let (flat, mut items) = (view.as_slice()?, Vec::with_capacity(count));
    for row in 0..count {
        items.push(read(&flat[row * width..][..width])?);
    }
    Ok(items)
}

#[inline]
fn at_slots(lock: &core::Lock, slots: &[i64]) -> PyResult<Code> {
    let code = lock.code_at(slots.iter().map(|&slot| u32::try_from(slot).unwrap_or(u32::MAX)));
    code.ok_or_else(|| no_code(lock, slots))
}

#[cold]
fn no_code(lock: &core::Lock, slots: &[i64]) -> PyErr {
    let found = excerpt(format!("{slots:?}")).replace('"', "");
    let last: Vec<_> = lock.slots().map(|slots| slots - 1).collect();
    bad_value(format!(
        "found the slots {found}, expected a code of the lock {lock}: from {:?} to {last:?}",
        vec![0; last.len()]
    ))
}
