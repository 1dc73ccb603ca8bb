//! Runs work without the GIL, so that Ctrl-C stops it.
//!
//! Python handles signals only on its main thread, and a search may report from any other. So long
//! work goes to a pool, while the caller waits for it and looks for signals.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process};

use ninja_safe_core::{Error, Lock, Progress};
use ninja_safe_engine::{SILENT, guarded};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

/// How often a waiting caller looks for signals.
const PULSE: Duration = Duration::from_millis(20);
/// How long cancelled work gets to tidy up. After that it ends alone, and its result is dropped.
const GRACE: Duration = Duration::from_millis(300);
/// The most codes times moves of a lock whose worst search takes a few pulses.
const BRIEF_TURNS: u64 = 1 << 22;

/// A pool that no call is using, and the process that has its threads. Rayon's global pool would
/// hang in a child that `multiprocessing` forks. This is locked only with the GIL held, so never
/// during a fork.
static IDLE: Mutex<Option<(u32, ThreadPool)>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub(crate) enum Length {
    /// Not worth waking a thread for. Such work must not use rayon.
    Brief,
    Long,
}

impl Length {
    /// The length of work that grows as a search of the whole lock does.
    pub(crate) fn of_search(lock: &Lock) -> Self {
        let turns = u64::from(lock.size()) * lock.moves().len().max(lock.wheel_count()) as u64;
        if turns <= BRIEF_TURNS { Self::Brief } else { Self::Long }
    }
}

/// Fails if the work is to stop. Nobody sees the error, since the signal's own is raised.
pub(crate) fn go_on(progress: Progress<'_>) -> Result<()> {
    if progress(0.0).is_break() { Err(Error::Cancelled.into()) } else { Ok(()) }
}

/// Does brief work on this thread.
pub(crate) fn here<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    py.detach(|| guarded(work))
}

pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    length: Length,
    work: impl FnOnce(Progress<'_>) -> Result<T> + Send + 'static,
) -> Result<T> {
    if let Length::Brief = length {
        return here(py, || work(SILENT));
    }
    let (pool, (sender, receiver)) = (take_pool()?, mpsc::channel());
    let stop = Arc::new(AtomicBool::new(false));
    let is_stopped = stop.clone();
    pool.spawn(move || {
        let progress = |_| match is_stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        _ = sender.send(guarded(|| work(&progress)));
    });
    let mut receiver = receiver;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(PULSE) {
            Ok(outcome) => {
                *IDLE.lock().unwrap_or_else(PoisonError::into_inner) = Some((process::id(), pool));
                py.check_signals()?;
                return outcome;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("a bug in ninja-safe stopped the work").into());
            }
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            _ = wait(GRACE);
            return Err(signal.into());
        }
    }
}

/// Each call has a pool to itself, so none waits for another's work.
fn take_pool() -> PyResult<ThreadPool> {
    match IDLE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some((owner, pool)) if owner == process::id() => return Ok(pool),
        // Dropping it would signal threads that were left in the parent.
        inherited => mem::forget(inherited),
    }
    // With no handler, a panic in the pool would abort the interpreter.
    let pool = ThreadPoolBuilder::new().panic_handler(drop).build();
    pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))
}
