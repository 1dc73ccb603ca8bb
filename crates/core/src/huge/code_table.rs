//! A hash set of codes that numbers them in the order of their arrival.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::memory;

/// The codes lie end to end in one buffer, so none needs an allocation of its own.
#[derive(Clone, Debug)]
pub(super) struct CodeTable {
    width: usize,
    slots: Vec<u16>,
    numbers: HashTable<usize>,
}

impl CodeTable {
    /// For codes of `width` slots.
    pub(super) fn new(width: usize) -> Self {
        Self { width, slots: Vec::new(), numbers: HashTable::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Roughly the bytes that one more code takes, with a few that its owner keeps beside it.
    pub(super) fn bytes_a_code(&self) -> usize {
        2 * self.width + 32
    }

    pub(super) fn footprint(&self) -> usize {
        self.len() * self.bytes_a_code()
    }

    /// Roughly the work of a lookup. In a large table that is mostly waiting for memory.
    #[inline]
    pub(super) fn work_a_lookup(&self) -> usize {
        self.width / 8 + if self.len() < 1 << 14 { 6 } else { 24 }
    }

    #[inline]
    pub(super) fn code(&self, number: usize) -> &[u16] {
        &self.slots[number * self.width..][..self.width]
    }

    pub(super) fn codes(&self) -> impl Iterator<Item = &[u16]> {
        (0..self.len()).map(|number| self.code(number))
    }

    #[inline]
    pub(super) fn find(&self, code: &[u16]) -> Option<usize> {
        self.numbers
            .find(FxBuildHasher.hash_one(code), |&number| self.code(number) == code)
            .copied()
    }

    /// The code's number, and whether it is new.
    pub(super) fn insert(&mut self, code: &[u16]) -> (usize, bool) {
        if let Some(number) = self.find(code) {
            return (number, false);
        }
        let (number, Self { width, slots, numbers }) = (self.len(), self);
        memory::reserve(slots, *width);
        slots.extend_from_slice(code);
        let hash = |&number: &usize| FxBuildHasher.hash_one(&slots[number * *width..][..*width]);
        numbers.try_reserve(1, hash).unwrap_or_else(|_| memory::exhausted::<usize>(2 * number));
        numbers.insert_unique(hash(&number), number, hash);
        (number, true)
    }
}
