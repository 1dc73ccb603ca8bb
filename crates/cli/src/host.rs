//! Gives the engine as many threads as `--threads` allows, and a progress bar for a large safe.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use ninja_safe_core::Progress;
use ninja_safe_engine::{Error, Host, Result};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::args::Global;
use crate::progress;

/// The steps of the bar that follows the work on one large safe.
const STEPS: u64 = 1000;

impl Global {
    /// Starts rayon's global pool, once. The main thread must call this before a library uses the
    /// pool, or rayon would start one of its own size, and panic if it could not.
    pub(crate) fn start_threads(&self) -> Result<()> {
        static STARTED: OnceLock<Result<(), ThreadPoolBuildError>> = OnceLock::new();
        let pool = ThreadPoolBuilder::new().num_threads(self.threads()).use_current_thread();
        STARTED.get_or_init(|| pool.build_global()).as_ref().map_err(Error::no_threads).copied()
    }
}

impl Host for Global {
    /// All the work is for the processor, so threads beyond its cores would only cost time and memory.
    fn threads(&self) -> usize {
        if self.most_threads == Some(1) {
            return 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        self.most_threads.map_or(cores, |most| cores.min(most.into()))
    }

    fn alone<T>(&self, work: impl FnOnce(Progress<'_>) -> Result<T>) -> Result<T> {
        self.start_threads()?;
        // Work that never reports gets no bar.
        let bar = OnceLock::new();
        work(&|share| {
            let bar = bar.get_or_init(|| progress::bar("one safe", Some(STEPS)));
            bar.set_position((share * STEPS as f64) as u64);
            ControlFlow::Continue(())
        })
    }
}
