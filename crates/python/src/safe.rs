//! One safe, stored or live, and the questions about it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use ninja_safe_core::{self as core, Code, Progress, SafeBuilder, memory};
use ninja_safe_engine::{Cases, Description, LoadedSafe, Tables};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::codes::{self, Lock};
use crate::error::Result;
use crate::huge::{self, GivenNames};
use crate::work::{self, Length, go_on};

/// How many forks lie between the process that loaded this module and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// Python calls this in the child after each fork.
#[pyfunction]
pub(crate) fn forked() {
    FORKS.fetch_add(1, Ordering::Relaxed);
}

#[pyclass(frozen, module = "ninja_safe._native")]
pub(crate) struct Safe {
    pub(crate) lock: core::Lock,
    /// The safe, which work on other threads shares, and [`FORKS`] when it was last handed out.
    /// This is locked only with the GIL held, so never during a fork.
    loaded: Mutex<(Arc<LoadedSafe>, u32)>,
}

/// Reads a list of safes, each with its name or None.
pub(crate) fn cases(batch: &Bound<'_, PyAny>) -> PyResult<Cases> {
    let pairs: Vec<(Option<String>, Bound<'_, Safe>)> = batch.extract()?;
    Ok(Cases::listed(pairs.into_iter().map(|(name, safe)| (name, safe.get().loaded())).collect()))
}

impl From<LoadedSafe> for Safe {
    fn from(loaded: LoadedSafe) -> Self {
        let lock = loaded.lock().clone();
        Self { lock, loaded: Mutex::new((Arc::new(loaded), FORKS.load(Ordering::Relaxed))) }
    }
}

impl From<core::Safe> for Safe {
    fn from(safe: core::Safe) -> Self {
        // Only a safe that was read from a grid, or made from such a safe, has dashed codes here.
        if safe.lock().is_dashed() { LoadedSafe::of_grid(safe) } else { safe.into() }.into()
    }
}

impl Safe {
    /// A search that was under way at a fork never ends in the child, which must not wait for it.
    fn loaded(&self) -> Arc<LoadedSafe> {
        let (loaded, forks) = &mut *self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let has_forked = std::mem::replace(forks, FORKS.load(Ordering::Relaxed)) != *forks;
        if has_forked && Arc::strong_count(loaded) > 1 {
            *loaded = Arc::new(loaded.afresh());
        }
        loaded.clone()
    }

    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        length: Length,
        work: impl FnOnce(&LoadedSafe, Progress<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let loaded = self.loaded();
        work::run(py, length, move |progress| work(&loaded, progress))
    }

    /// The length of a pass over the lock.
    pub(crate) fn whole(&self) -> Length {
        Length::of_search(&self.lock)
    }

    /// A search of the whole lock that gives a number for each code.
    pub(crate) fn for_each_code<'py, T: numpy::Element + Send + 'static>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&LoadedSafe, Progress<'_>) -> Result<Vec<T>> + Send + 'static,
    ) -> Result<Bound<'py, PyArray1<T>>> {
        Ok(self.run(py, self.whole(), work)?.into_pyarray(py))
    }
}

#[pymethods]
impl Safe {
    #[new]
    fn new(
        lock: &Lock,
        start: Option<&Bound<'_, PyAny>>,
        chunks: &Bound<'_, PyAny>,
    ) -> Result<Self> {
        let (start, mut builder) = (codes::start(&lock.0, start)?, SafeBuilder::new(&lock.0));
        for chunk in chunks.try_iter()? {
            let mut blockages = codes::many(&lock.0, &chunk?)?.into_iter();
            work::here(chunks.py(), || Ok(blockages.try_for_each(|one| builder.add(one))?))?;
            chunks.py().check_signals()?;
        }
        work::here(chunks.py(), || Ok(builder.finish(start)?.into()))
    }

    /// From a list as the command takes it, between commas or spaces.
    #[staticmethod]
    fn parse(
        py: Python<'_>,
        lock: &Lock,
        start: Option<&Bound<'_, PyAny>>,
        text: String,
    ) -> Result<Self> {
        let mut description = Description::default();
        description.reading.start = start.map(|start| lock.spell(start)).transpose()?;
        (description.reading.lock, description.blocked) = (Some(lock.0.clone()), text);
        work::here(py, || Ok(description.load_safe(&mut Tables::none())?.safe.into()))
    }

    #[getter]
    fn lock(&self) -> Lock {
        Lock(self.lock.clone())
    }

    #[getter]
    fn start(&self) -> String {
        self.lock.spell(self.loaded().start())
    }

    #[getter]
    fn start_index(&self) -> u32 {
        self.loaded().start().index()
    }

    fn with_start(&self, start: &Bound<'_, PyAny>) -> Result<Self> {
        let code = codes::one(&self.lock, start)?;
        self.run(start.py(), self.whole(), move |loaded, _| {
            Ok(loaded.safe()?.clone().with_start(code)?.into())
        })
    }

    /// With more blocked turns. Each chunk has the two codes of one turn after another.
    fn with_turns(&self, chunks: &Bound<'_, PyAny>) -> Result<Self> {
        let (py, loaded) = (chunks.py(), self.loaded());
        let mut builder = work::here(py, || Ok(SafeBuilder::from(loaded.safe()?)))?;
        for chunk in chunks.try_iter()? {
            let ends: Vec<Code> = codes::many(&self.lock, &chunk?)?;
            let mut turns = ends.as_chunks().0.iter().map(|&[a, b]| core::Blockage::Turn(a, b));
            work::here(py, || Ok(turns.try_for_each(|turn| builder.add(turn))?))?;
            py.check_signals()?;
        }
        work::here(py, || Ok(builder.finish(loaded.start())?.into()))
    }

    fn without_corner_cutting(&self, py: Python<'_>) -> Result<Self> {
        self.run(py, self.whole(), |loaded, _| Ok(loaded.safe()?.without_corner_cutting().into()))
    }

    /// The numbers of blocked codes and of blocked turns.
    fn counts(&self, py: Python<'_>) -> Result<(u32, u64)> {
        self.run(py, self.whole(), |loaded, _| {
            Ok(loaded.safe().map(|safe| (safe.blocked_count(), safe.blocked_turn_count()))?)
        })
    }

    /// The first `most` blockages, as text.
    fn blockages(&self, py: Python<'_>, most: usize) -> Result<Vec<String>> {
        self.run(py, self.whole(), move |loaded, progress| {
            let spell = |one| go_on(progress).map(|()| loaded.lock().spell_blockage(one));
            loaded.safe()?.blockages().take(most).map(spell).collect()
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        self.for_each_code(py, |loaded, _| {
            let mut mask = memory::zeroed(loaded.lock().size() as usize);
            loaded.safe()?.blocked().for_each(|code| mask[code.index() as usize] = true);
            Ok(mask)
        })
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        let other = other.loaded();
        self.run(py, self.whole(), move |loaded, _| {
            Ok(loaded.lock() == other.lock() && loaded.safe()? == other.safe()?)
        })
    }

    fn turns(&self, target: &Bound<'_, PyAny>) -> Result<i64> {
        let (code, loaded) = (codes::one::<Code>(&self.lock, target)?, self.loaded());
        let length = if loaded.is_stored() { Length::Brief } else { self.whole() };
        work::run(target.py(), length, move |progress| {
            Ok(loaded.answer(code, false, progress)?.turns.map_or(-1, i64::from))
        })
    }

    fn turns_many<'py>(&self, chunk: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray1<i32>>> {
        let targets: Vec<Code> = codes::many(&self.lock, chunk)?;
        let turns = self.run(chunk.py(), self.whole(), move |loaded, progress| {
            Ok(loaded.turns(&targets, progress)?)
        });
        Ok(turns?.into_pyarray(chunk.py()))
    }

    fn path(&self, target: &Bound<'_, PyAny>) -> Result<Vec<String>> {
        let code: Code = codes::one(&self.lock, target)?;
        self.run(target.py(), self.whole(), move |loaded, progress| {
            let path = loaded.answer(code, true, progress)?.path;
            Ok(path.into_iter().map(|code| loaded.lock().spell(code)).collect())
        })
    }

    fn parts<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i32>>> {
        self.for_each_code(py, |loaded, progress| Ok(bytemuck::cast_vec(loaded.parts(progress)?)))
    }

    /// The explanation as JSON.
    fn explain(
        &self,
        py: Python<'_>,
        target: Option<&Bound<'_, PyAny>>,
        given: GivenNames,
    ) -> Result<String> {
        let code = match target {
            Some(target) => codes::one(&self.lock, target)?,
            None => huge::usual_target(self.lock.rules()).map(|_| Code::ZERO)?,
        };
        let names = huge::names(self.lock.rules(), given)?;
        self.run(py, Length::Long, move |loaded, progress| {
            Ok(loaded.explain_any(code.into(), progress)?.to_json(&names, Default::default())?)
        })
    }
}
