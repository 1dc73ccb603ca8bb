//! What work on many safes needs from the program that asks for it (the command, the Python package
//! or the page): how many threads to use, where to show progress, and whether to stop.

use std::ops::ControlFlow;

use ninja_safe_core::Progress;

use crate::Result;

/// A [`Progress`] that shows nothing and never cancels.
pub const SILENT: Progress<'static> = &|_| ControlFlow::Continue(());

/// What a front lends to work on many safes: its threads, and its way to show or stop the work.
///
/// A [`Progress`] is the simplest host. It uses as many threads as rayon's current pool has.
pub trait Host {
    /// The most threads that may work side by side. With 1, none is started.
    fn threads(&self) -> usize;

    /// Runs the work on one large lock, which uses rayon's current pool and reports its progress.
    ///
    /// # Errors
    ///
    /// Those of the work, or of starting that pool.
    fn alone<T>(&self, work: impl FnOnce(Progress<'_>) -> Result<T>) -> Result<T>;

    /// Whether the work should stop. This is asked between items.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Host for Progress<'_> {
    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn alone<T>(&self, work: impl FnOnce(Progress<'_>) -> Result<T>) -> Result<T> {
        work(*self)
    }

    fn is_cancelled(&self) -> bool {
        self(0.0).is_break()
    }
}

/// Fails if the work should stop.
#[inline]
pub(crate) fn go_on(host: &impl Host) -> Result<()> {
    if host.is_cancelled() { Err(ninja_safe_core::Error::Cancelled.into()) } else { Ok(()) }
}
