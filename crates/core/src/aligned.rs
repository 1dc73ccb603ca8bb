//! An array that begins on a cache line, so that no vector of it straddles two.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::memory;

const CACHE_LINE: usize = 64;

/// A `Vec` of an aligned type would be zeroed by hand. Here the pages that are never written stay
/// unallocated.
#[derive(Debug)]
pub(crate) struct Aligned<T> {
    items: Vec<T>,
    first: usize,
}

impl<T: Pod> Aligned<T> {
    #[inline]
    pub(crate) fn zeroed(len: usize) -> Self {
        let mut items = memory::zeroed::<T>(len + CACHE_LINE / size_of::<T>());
        let first = items.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        items.truncate(first + len);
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
