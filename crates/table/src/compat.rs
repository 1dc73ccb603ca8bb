//! Released methods whose callbacks are not a [`Progress`](ninja_safe_core::Progress).

use std::ops::ControlFlow;

use ninja_safe_core::Safe;

use crate::{Builder, Depth, Error, Store, TableFile};

impl TableFile {
    /// As [`verify_cancellable`](Self::verify_cancellable), calling `progress` after each table.
    pub fn verify_with_progress(
        &self,
        depth: Depth,
        progress: &(dyn Fn() + Sync),
    ) -> Result<(), Error> {
        self.verify_cancellable(depth, &|_| {
            progress();
            ControlFlow::Continue(())
        })
    }
}

impl<S: Store> Builder<S> {
    /// As [`add_cancellable`](Self::add_cancellable), with a `progress` that cannot cancel.
    pub fn add_with_progress(
        &mut self,
        name: &str,
        safe: &Safe,
        progress: &dyn Fn(f64),
    ) -> Result<(), Error> {
        // This callback need not be `Sync`, so it cannot be wrapped in a `Progress`.
        let size = f64::from(safe.lock().size());
        let search = || {
            Ok(safe.unshared().distances_with_progress(&|n| progress(f64::from(n) / size / 2.0)))
        };
        self.search_and_add(name, safe, search, &|share| {
            progress(share);
            ControlFlow::Continue(())
        })
    }
}
