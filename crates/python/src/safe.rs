//! One safe, stored or live, and the questions about it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use ninja_safe_core::{self as core, Code, Extras, Progress, SafeBuilder};
use ninja_safe_query::{Error, Oracle, Source, Table};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::codes::{self, Lock};
use crate::error::{self, bad_value, zeros};
use crate::work::{self, Length, go_on};

/// The distances that are unpacked at a time. They stay in the cache, and are one block of a stored
/// table, which is checked and unpacked whole for any part of it.
const STRETCH: usize = 1 << 16;

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Safe(pub(crate) Arc<Held>);

/// What a safe holds. Work that outlives an interrupted call shares it.
pub(crate) struct Held {
    table: Table,
    /// The file of a stored table, for messages.
    file: Option<Arc<Path>>,
    safe: OnceLock<core::Safe>,
}

impl Held {
    pub(crate) fn lock(&self) -> &core::Lock {
        self.table.lock()
    }

    pub(crate) fn start(&self) -> Code {
        self.table.start()
    }

    pub(crate) fn ask<T>(&self, ask: impl FnOnce(&Table) -> Result<T, Error>) -> PyResult<T> {
        ask(&self.table).map_err(|error| match &self.file {
            Some(file) => error::of_table(error, file),
            None => bad_value(error),
        })
    }

    /// The blockages of a stored table are read on first use.
    pub(crate) fn safe(&self) -> PyResult<&core::Safe> {
        if let Some(safe) = self.safe.get() {
            return Ok(safe);
        }
        let safe = self.ask(Table::safe)?;
        Ok(self.safe.get_or_init(|| safe))
    }

    pub(crate) fn with_start(&self, start: Code) -> PyResult<Safe> {
        self.safe()?.clone().with_start(start).map(Safe::from).map_err(bad_value)
    }

    fn distances(&self, progress: Progress<'_>) -> PyResult<Vec<i32>> {
        let mut all = zeros(self.lock().size() as usize)?;
        self.ask(|table| table.search_all(progress))?;
        let fill = |(number, turns): (usize, &mut [i32])| {
            let first = (number * STRETCH) as u32;
            let found = self.ask(|table| table.within(first..first + STRETCH as u32))?;
            turns.iter_mut().zip(found).for_each(|(turns, found)| *turns = signed(found.turns()));
            go_on(progress)
        };
        if self.lock().is_large() {
            all.par_chunks_mut(STRETCH).enumerate().try_for_each(fill)?;
        } else {
            all.chunks_mut(STRETCH).enumerate().try_for_each(fill)?;
        }
        Ok(all)
    }
}

fn signed(turns: Option<u32>) -> i32 {
    turns.map_or(-1, |turns| turns as i32)
}

/// Reads a list of names, each with its safe.
pub(crate) fn named<'py, N: FromPyObjectOwned<'py>>(
    batch: &Bound<'py, PyAny>,
) -> PyResult<Vec<(N, Arc<Held>)>> {
    let pairs: Vec<(N, Bound<'py, Safe>)> = batch.extract()?;
    Ok(pairs.into_iter().map(|(name, safe)| (name, safe.get().0.clone())).collect())
}

impl From<core::Safe> for Safe {
    fn from(safe: core::Safe) -> Self {
        Self(Arc::new(Held { table: Oracle::live().table(&safe), file: None, safe: safe.into() }))
    }
}

impl Safe {
    pub(crate) fn stored(table: Table, file: Arc<Path>) -> Self {
        Self(Arc::new(Held { table, file: Some(file), safe: OnceLock::new() }))
    }

    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        length: Length,
        work: impl FnOnce(&Held, Progress<'_>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let held = self.0.clone();
        work::run(py, length, move |progress| work(&held, progress))
    }

    /// The length of a pass over the lock.
    pub(crate) fn whole(&self) -> Length {
        Length::of_search(self.0.lock())
    }
}

#[pymethods]
impl Safe {
    #[new]
    fn new(
        lock: &Lock,
        start: Option<&Bound<'_, PyAny>>,
        chunks: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (start, mut builder) = (codes::start(&lock.0, start)?, SafeBuilder::new(&lock.0));
        for chunk in chunks.try_iter()? {
            let blockages = codes::many(&lock.0, &chunk?)?;
            let add = || blockages.into_iter().try_for_each(|blockage| builder.add(blockage));
            chunks.py().detach(add).map_err(bad_value)?;
        }
        chunks.py().detach(|| builder.finish(start)).map(Self::from).map_err(bad_value)
    }

    /// From a list as the command takes it, between commas or spaces.
    #[staticmethod]
    fn parse(
        py: Python<'_>,
        lock: &Lock,
        start: Option<&Bound<'_, PyAny>>,
        text: &str,
    ) -> PyResult<Self> {
        let (start, mut builder) = (codes::start(&lock.0, start)?, SafeBuilder::new(&lock.0));
        py.detach(|| {
            let all = ninja_safe_formats::parse_blockages(text, &lock.0);
            for blockage in all.map_err(|error| bad_value(error.message()))? {
                builder.add(blockage).map_err(bad_value)?;
            }
            builder.finish(start).map(Self::from).map_err(bad_value)
        })
    }

    #[getter]
    fn lock(&self) -> Lock {
        Lock(self.0.lock().clone())
    }

    #[getter]
    fn start(&self) -> String {
        self.0.lock().spell(self.0.start())
    }

    fn with_start(&self, start: &Bound<'_, PyAny>) -> PyResult<Self> {
        let code = codes::one(self.0.lock(), start)?;
        self.run(start.py(), self.whole(), move |held, _| held.with_start(code))
    }

    /// The numbers of blocked codes and of blocked turns.
    fn counts(&self, py: Python<'_>) -> PyResult<(u32, u64)> {
        self.run(py, self.whole(), |held, _| {
            held.safe().map(|safe| (safe.blocked_count(), safe.blocked_turn_count()))
        })
    }

    /// The first `most` blockages, as text.
    fn blockages(&self, py: Python<'_>, most: usize) -> PyResult<Vec<String>> {
        self.run(py, self.whole(), move |held, progress| {
            let spell = |one| go_on(progress).map(|()| held.lock().spell_blockage(one));
            held.safe()?.blockages().take(most).map(spell).collect()
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let mask = self.run(py, self.whole(), |held, _| {
            let mut mask = zeros(held.lock().size() as usize)?;
            held.safe()?.blocked().for_each(|code| mask[code.index() as usize] = true);
            Ok(mask)
        });
        Ok(mask?.into_pyarray(py))
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.0.clone();
        self.run(py, self.whole(), move |held, _| {
            Ok(held.lock() == other.lock() && held.safe()? == other.safe()?)
        })
    }

    fn turns(&self, target: &Bound<'_, PyAny>) -> PyResult<i32> {
        let code = codes::one(self.0.lock(), target)?;
        let is_stored = self.0.table.source() == Source::Table;
        let length = if is_stored { Length::Brief } else { self.whole() };
        self.run(target.py(), length, move |held, progress| {
            Ok(signed(held.ask(|table| table.answer_with_progress(code, false, progress))?.turns))
        })
    }

    fn turns_many<'py>(&self, chunk: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let targets: Vec<Code> = codes::many(self.0.lock(), chunk)?;
        let turns = self.run(chunk.py(), self.whole(), move |held, progress| {
            held.ask(|table| {
                // With this many targets the whole search pays, and then each is only a probe.
                if table.source() == Source::Table
                    || targets.len() > held.lock().size() as usize / 64
                {
                    table.search_all(progress)?;
                    return targets.iter().map(|&code| table.turns(code).map(signed)).collect();
                }
                let answer = |&code| match progress(0.0).is_break() {
                    true => Err(Error::Cancelled),
                    false => Ok(signed(table.answer_with_progress(code, false, progress)?.turns)),
                };
                targets.iter().map(answer).collect::<Result<Vec<_>, _>>()
            })
        });
        Ok(turns?.into_pyarray(chunk.py()))
    }

    fn path(&self, target: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        let code = codes::one(self.0.lock(), target)?;
        self.run(target.py(), self.whole(), move |held, progress| {
            let answer = held.ask(|table| table.answer_with_progress(code, true, progress))?;
            Ok(codes::spell_all(held.lock(), &answer.path))
        })
    }

    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(self.run(py, self.whole(), Held::distances)?.into_pyarray(py))
    }

    fn parts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Extras::default().check(self.0.lock()).map_err(bad_value)?;
        let labels = self.run(py, self.whole(), |held, progress| {
            let mut labels = zeros::<i32>(held.lock().size() as usize)?;
            let search = held.safe()?.search().with_progress(progress);
            search.label_parts(bytemuck::cast_slice_mut(&mut labels)).map_err(bad_value)?;
            Ok(labels)
        });
        Ok(labels?.into_pyarray(py))
    }

    /// The explanation as JSON.
    fn explain(&self, target: &Bound<'_, PyAny>) -> PyResult<String> {
        let code = codes::one(self.0.lock(), target)?;
        codes::check_size(self.0.lock(), core::Explanation::MAX_SIZE, "an explanation")?;
        self.run(target.py(), Length::Long, move |held, progress| {
            let why = held.safe()?.search().with_progress(progress).explain(code);
            Ok(why.map_err(bad_value)?.to_json())
        })
    }
}
