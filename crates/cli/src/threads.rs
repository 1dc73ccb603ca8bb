//! How many threads there are, and starting rayon's global pool.

use std::num::NonZero;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

/// All the work is for the processor, so threads beyond its cores would only cost time and memory.
pub(crate) fn count(most: Option<u16>) -> usize {
    if most == Some(1) {
        return 1;
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    most.map_or(cores, |most| cores.min(most.into()))
}

/// Starts the global pool, once. The main thread must call this before a library uses the pool,
/// or rayon would start one of its own size, and panic if it could not.
pub(crate) fn start(most: Option<u16>) -> Result<()> {
    static STARTED: OnceLock<Result<(), ThreadPoolBuildError>> = OnceLock::new();
    let start =
        || ThreadPoolBuilder::new().num_threads(count(most)).use_current_thread().build_global();
    STARTED.get_or_init(start).as_ref().map_err(cannot_start).copied()
}

pub(crate) fn cannot_start(error: &ThreadPoolBuildError) -> anyhow::Error {
    anyhow!("cannot start the threads: {error}; --threads 1 needs none")
}
