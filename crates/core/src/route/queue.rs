//! A priority queue for keys that never fall below the last one taken: a radix heap in base 64.
//!
//! Its lowest level is a ring of buckets, one for each key near the current one. Each level above
//! has buckets that are 64 times as wide, and one is dealt out to the levels below when its turn
//! comes. So similar costs hardly leave the ring, and very different ones need no long, empty ring.

use std::mem;

use crate::memory;
use crate::tuning::BUCKET_ROOM;

const DIGIT: u32 = 6;
const BASE: usize = 1 << DIGIT;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT) as usize;

/// The entries need not hold their keys, which a function gives. If an entry's key falls, the
/// caller pushes it again, and the old entry is dropped when its bucket is dealt out.
pub(super) struct Queue<T> {
    /// [`BASE`] for each level that has been used.
    buckets: Vec<Vec<T>>,
    /// For each level, a bit for each bucket that may hold an entry.
    filled: [u64; LEVELS],
    current: u64,
}

impl<T: Copy> Queue<T> {
    pub(super) fn new() -> Self {
        Self { buckets: Vec::new(), filled: [0; LEVELS], current: 0 }
    }

    /// The key of the bucket that [`lowest`](Self::lowest) gave last.
    #[inline(always)]
    pub(super) fn current(&self) -> u64 {
        self.current
    }

    /// The bucket of a key: the highest digit in which it differs from the current one.
    #[inline(always)]
    pub(super) fn place(&self, key: u64) -> usize {
        let level = ((key ^ self.current) | 1).ilog2() / DIGIT;
        level as usize * BASE + (key >> (level * DIGIT)) as usize % BASE
    }

    #[inline(always)]
    pub(super) fn push(&mut self, place: usize, entry: T) {
        if place >= self.buckets.len() {
            self.add_level(place);
        }
        self.filled[place / BASE] |= 1 << (place % BASE);
        memory::push(&mut self.buckets[place], entry);
    }

    #[cold]
    fn add_level(&mut self, place: usize) {
        self.buckets.resize_with((place + 1).next_multiple_of(BASE), Vec::new);
    }

    /// The entries with the lowest key, for the caller to remove. The keys of some may have fallen.
    #[inline(always)]
    pub(super) fn lowest(&mut self, key_of: impl Fn(T) -> u64) -> Option<&mut Vec<T>> {
        loop {
            let level = self.filled.iter().position(|&buckets| buckets != 0)?;
            let digit = self.filled[level].trailing_zeros() as usize;
            if level == 0 && !self.buckets[digit].is_empty() {
                self.current = self.current & !(BASE as u64 - 1) | digit as u64;
                return Some(&mut self.buckets[digit]);
            }
            self.filled[level] &= !(1 << digit);
            if level > 0 {
                self.deal(level * BASE + digit, &key_of);
            }
        }
    }

    #[inline(always)]
    fn deal(&mut self, place: usize, key_of: impl Fn(T) -> u64) {
        let mut entries = mem::take(&mut self.buckets[place]);
        // All earlier buckets are done, so a key that has fallen out of this one has had its turn.
        let done = self.current;
        let keys = entries.iter().map(|&entry| key_of(entry));
        self.current = keys.filter(|&key| key > done).min().unwrap_or(done);
        for &entry in &entries {
            let key = key_of(entry);
            if key > done {
                self.push(self.place(key), entry);
            }
        }
        recycle(&mut entries);
        self.buckets[place] = entries;
    }

    /// The entries, with those whose keys have fallen.
    pub(super) fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    /// Drops the entries whose keys have fallen to another bucket.
    pub(super) fn tidy(&mut self, key_of: impl Fn(T) -> u64) {
        for place in 0..self.buckets.len() {
            let mut entries = mem::take(&mut self.buckets[place]);
            entries.retain(|&entry| {
                let key = key_of(entry);
                key >= self.current && self.place(key) == place
            });
            entries.shrink_to_fit();
            self.buckets[place] = entries;
        }
    }

    pub(super) fn clear(&mut self) {
        for (level, filled) in self.filled.iter_mut().enumerate() {
            while *filled != 0 {
                recycle(&mut self.buckets[level * BASE + filled.trailing_zeros() as usize]);
                *filled &= *filled - 1;
            }
        }
        self.current = 0;
    }

    pub(super) fn footprint(&self) -> usize {
        let entries: usize = self.buckets.iter().map(Vec::capacity).sum();
        size_of_val(&self.buckets[..]) + entries * size_of::<T>()
    }
}

/// Empties a bucket, and frees it if it is large.
pub(super) fn recycle<T>(bucket: &mut Vec<T>) {
    if bucket.capacity() > BUCKET_ROOM { *bucket = Vec::new() } else { bucket.clear() }
}
