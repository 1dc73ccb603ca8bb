//! Buffers as large as a lock, for which the system may have no room.
//!
//! Rust aborts the process when an allocation fails. These functions unwind instead, up to the
//! nearest [`catch`], which returns an error. Unwinding leaves the searches' signatures as they are,
//! and rayon carries it from a worker to the caller. No panic message is printed.
//!
//! ```
//! use ninja_safe_core::memory;
//!
//! assert_eq!(memory::catch(|| memory::zeroed::<u8>(3)), Ok(vec![0; 3]));
//! assert!(memory::catch(|| memory::zeroed::<u64>(usize::MAX / 16)).is_err());
//! ```

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use bytemuck::Zeroable;

/// The system had no room for a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of memory: no room for another {} MiB", bytes.div_ceil(1 << 20))]
#[non_exhaustive]
pub struct OutOfMemory {
    /// The size of the buffer.
    pub bytes: usize,
}

/// Runs `work`, and stops it if one of this module's allocations fails.
///
/// # Errors
///
/// If one does. What `work` was changing through a mutable reference may be left half done.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|cause| *cause.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Unwinds to [`catch`], because `len` items of `T` found no room.
#[cold]
pub fn exhausted<T>(len: usize) -> ! {
    resume_unwind(Box::new(OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }))
}

/// As `vec![0; len]`. The pages that are never written take no memory.
pub fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    bytemuck::try_zeroed_vec(len).unwrap_or_else(|()| exhausted::<T>(len))
}

/// As `vec![value; len]`.
pub fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut items = with_capacity(len);
    items.resize(len, value);
    items
}

/// As `items.to_vec()`.
pub fn copied<T: Clone>(items: &[T]) -> Vec<T> {
    let mut copy = with_capacity(items.len());
    copy.extend_from_slice(items);
    copy
}

/// As [`Vec::with_capacity`].
pub fn with_capacity<T>(len: usize) -> Vec<T> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).unwrap_or_else(|_| exhausted::<T>(len));
    items
}

/// As [`Vec::reserve`].
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) {
    items.try_reserve(more).unwrap_or_else(|_| exhausted::<T>(items.len().saturating_add(more)));
}

/// As [`Vec::push`].
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) {
    reserve(items, 1);
    items.push(item);
}
