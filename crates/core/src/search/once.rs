//! A result that takes too long, or too much memory, for several threads each to work it out.

use std::sync::{Mutex, PoisonError};

use once_cell::race::OnceBox;

/// Like a `OnceLock`, but safe across a fork. The child has lost every other thread, so it must not
/// wait for one that was at work. Only the process that began the work waits.
#[derive(Debug)]
pub(crate) struct Once<T> {
    value: OnceBox<T>,
    /// That process's id, and what its threads queue for.
    gate: OnceBox<(u32, Mutex<()>)>,
}

impl<T> Once<T> {
    pub(crate) const fn new() -> Self {
        Self { value: OnceBox::new(), gate: OnceBox::new() }
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// The value, which `work` makes if there is none. After an error the next call tries again.
    #[inline]
    pub(crate) fn get_or_try<E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        // Only Unix forks, and WebAssembly has no process ids.
        let process = if cfg!(unix) { std::process::id() } else { 0 };
        let (first, gate) = self.gate.get_or_init(|| Box::new((process, Mutex::new(()))));
        let _alone =
            (*first == process).then(|| gate.lock().unwrap_or_else(PoisonError::into_inner));
        self.value.get_or_try_init(|| work().map(Box::new))
    }

    pub(crate) fn get_or_init(&self, work: impl FnOnce() -> T) -> &T {
        let Ok(value) = self.get_or_try(|| Ok::<_, std::convert::Infallible>(work()));
        value
    }
}

#[test]
fn a_gate_that_another_process_left_locked_is_passed() {
    let once = Once::new();
    let (_, gate) = once.gate.get_or_init(|| Box::new((u32::MAX, Mutex::new(()))));
    let _held_at_the_fork = gate.lock().unwrap();
    assert_eq!(once.get_or_try(|| Err("cancelled")), Err("cancelled"));
    assert_eq!([7, 8].map(|value| *once.get_or_init(|| value)), [7, 7]);
}
