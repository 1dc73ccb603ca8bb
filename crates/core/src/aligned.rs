//! An array that begins on a cache line, so that no vector of it straddles two.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// A `Vec` of an aligned type would be zeroed by hand. Here the pages that are never written stay
/// unallocated.
#[derive(Debug)]
pub(crate) struct Aligned<T> {
    items: Vec<T>,
    first: usize,
}

impl<T: Clone> Aligned<T> {
    #[inline]
    pub(crate) fn new(value: T, len: usize) -> Self {
        let room = len + CACHE_LINE / size_of::<T>();
        // Asking for zeroed memory is slow where there are no fresh pages to gain.
        let is_small = room * size_of::<T>() <= 4096;
        let mut items = if is_small { Vec::with_capacity(room) } else { vec![value.clone(); room] };
        let first = items.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        items.resize(first + len, value);
        Self { items, first }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.first..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.first..]
    }
}
