//! A cache that is bounded by bytes, and drops what was used longest ago.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// The entry in use stays even if it alone is over the limit, until the next one comes.
#[derive(Debug)]
pub(super) struct Recent<K, V> {
    entries: HashMap<K, Entry<V>>,
    /// The keys by the time of their last use.
    order: BTreeMap<u64, K>,
    clock: u64,
    bytes: usize,
    limit: usize,
}

#[derive(Debug)]
struct Entry<V> {
    value: V,
    bytes: usize,
    used: u64,
}

impl<K: Copy + Eq + Hash, V: Clone> Recent<K, V> {
    pub(super) fn new(limit: usize) -> Self {
        Self { entries: HashMap::new(), order: BTreeMap::new(), clock: 0, bytes: 0, limit }
    }

    pub(super) fn get(&self, key: K) -> Option<V> {
        self.entries.get(&key).map(|entry| entry.value.clone())
    }

    /// Makes this the newest entry, with the bytes that it holds now.
    pub(super) fn keep(&mut self, key: K, value: V, bytes: usize) {
        self.remove(key);
        self.bytes += bytes;
        while self.bytes > self.limit
            && let Some((_, &oldest)) = self.order.first_key_value()
        {
            self.remove(oldest);
        }
        self.clock += 1;
        self.order.insert(self.clock, key);
        self.entries.insert(key, Entry { value, bytes, used: self.clock });
    }

    fn remove(&mut self, key: K) {
        if let Some(entry) = self.entries.remove(&key) {
            self.order.remove(&entry.used);
            self.bytes -= entry.bytes;
        }
    }
}

#[test]
fn the_oldest_go_first_and_the_newest_stays() {
    let mut cache = Recent::new(10);
    let mut keep = |key: u8, bytes| {
        cache.keep(key, key, bytes);
        (0..9).filter_map(|key| cache.get(key)).collect::<Vec<_>>()
    };
    assert_eq!([keep(1, 4), keep(2, 4), keep(1, 5)].concat(), [1, 1, 2, 1, 2]);
    assert_eq!(keep(3, 2), [1, 3]);
    assert_eq!(keep(3, 99), [3]);
    assert_eq!(keep(4, 1), [4]);
}
