//! What the clones of an answerer have in common: the table file, and caches of safes and searches.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;
use ninja_safe_core::{Code, Lock, Safe};
use ninja_safe_table::{Error, Handle, TableFile};

use super::Policy;
use crate::{Miss, Oracle, Source, Table};

/// Roughly the nanoseconds of reading one table's head.
const HEAD_COST: u64 = 300;

/// A safe that may need a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Key {
    /// By its table's number, which all its names share.
    Stored { table: u32, start: Code },
    /// By the identity of a [`Held`](crate::Held).
    Held { id: u64, start: Code },
    /// By its [quick hash](Safe::given_hash). Two safes with one key only take turns in the cache.
    Given(u64),
}

/// Drops what was used longest ago once it holds too many bytes. The newest entry always stays.
#[derive(Debug)]
struct Cache<K: Hash + Eq, V> {
    entries: LruCache<K, (V, usize)>,
    bytes: usize,
    limit: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn new(limit: usize) -> Self {
        Self { entries: LruCache::unbounded(), bytes: 0, limit }
    }

    fn get(&self, key: K) -> Option<V> {
        self.entries.peek(&key).map(|entry| entry.0.clone())
    }

    /// Makes this the newest entry, with the bytes that it holds now.
    fn keep(&mut self, key: K, value: V, bytes: usize) {
        self.bytes += bytes;
        self.bytes -= self.entries.put(key, (value, bytes)).map_or(0, |replaced| replaced.1);
        while self.bytes > self.limit && self.entries.len() > 1 {
            self.bytes -= self.entries.pop_lru().map_or(0, |(_, oldest)| oldest.1);
        }
    }
}

/// Tables, each with the safe that it was looked up for.
type Tables = Mutex<Cache<Key, (Safe, Arc<Table>)>>;

#[derive(Debug)]
pub(super) struct Shared {
    pub(super) oracle: Result<Oracle, Error>,
    pub(super) policy: Policy,
    /// The first trouble with the file that a search made up for.
    pub(super) fault: OnceLock<Error>,
    /// Held also by each clone that keeps names, to count those.
    pub(super) name_holders: Arc<()>,
    /// The blockages of stored safes, by table.
    safes: Mutex<Cache<u32, Safe>>,
    /// The tables of stored and held safes from other starts.
    other_starts: Tables,
    /// Most given safes never come again, so they have a small cache of their own.
    given: Tables,
    /// The lock of the first stored or held safe that was kept.
    first_lock: OnceLock<Lock>,
    /// Roughly the nanoseconds that looking for safes in the file has taken.
    looked: AtomicU64,
    /// The size of lock and the start of every table, unless one is damaged.
    starts: OnceLock<Option<HashSet<(u32, Code)>>>,
}

impl Shared {
    pub(super) fn new(oracle: Result<Oracle, Error>, policy: Policy) -> Self {
        let (fault, name_holders, first_lock, looked, starts) = Default::default();
        // The other five sixteenths are for the names and their whole tables.
        let safes = Mutex::new(Cache::new(policy.cache_bytes / 8 * 3));
        let [other_starts, given] =
            [4, 16].map(|part| Mutex::new(Cache::new(policy.cache_bytes / part)));
        Self {
            oracle,
            policy,
            fault,
            name_holders,
            safes,
            other_starts,
            given,
            first_lock,
            looked,
            starts,
        }
    }

    /// One clone's share of a part of the cache.
    pub(super) fn share(&self, part: usize) -> usize {
        self.policy.cache_bytes / part / (Arc::strong_count(&self.name_holders) - 1).max(1)
    }

    /// The stored table of a safe if there is one and the policy allows it, else a live one.
    pub(super) fn look_up(&self, safe: &Safe) -> Table {
        let live = |miss| Table::live(safe, miss);
        let table = match &self.oracle {
            _ if self.policy.live_only => live(Miss::NoFile),
            Ok(oracle) if oracle.file().is_none_or(|file| self.may_hold(file, safe)) => {
                oracle.table(safe)
            }
            Ok(_) => live(Miss::NotStored),
            Err(error) => live(Miss::Damaged(error.clone())),
        };
        if let Some(Miss::Damaged(error)) = table.miss() {
            self.fault.get_or_init(|| error.clone());
        }
        table
    }

    /// Looking for a safe hashes all its blockages. Once that has cost as much as reading every
    /// head, the starts that the file has are listed, and no other is looked for.
    fn may_hold(&self, file: &TableFile, safe: &Safe) -> bool {
        let starts = self.starts.get().or_else(|| {
            let cost = 100 + safe.footprint() as u64;
            let looked = self.looked.fetch_add(cost, Ordering::Relaxed) + cost;
            let start = |table: Handle| (table.lock().size(), table.start());
            let list = || file.handles().map(|table| table.ok().map(start)).collect();
            let is_due = looked > HEAD_COST * u64::from(file.table_count());
            is_due.then(|| self.starts.get_or_init(list))
        });
        let Some(Some(starts)) = starts else { return true };
        starts.contains(&(safe.lock().size(), safe.start()))
    }

    /// A stored safe in full.
    pub(super) fn safe(&self, stored: &Handle) -> Result<Safe, Error> {
        let kept = locked(&self.safes).get(stored.number());
        let safe = kept.map_or_else(|| stored.table().safe(), Ok)?;
        let bytes = 256 + safe.footprint() + self.lock_bytes(safe.lock());
        locked(&self.safes).keep(stored.number(), safe.clone(), bytes);
        Ok(safe)
    }

    /// What a stored or held safe's lock adds to a cache. Mostly they all share one, which is free.
    fn lock_bytes(&self, lock: &Lock) -> usize {
        if self.first_lock.get_or_init(|| lock.clone()) == lock { 0 } else { lock.footprint() }
    }

    /// Uses the one table that all threads have for a safe.
    pub(super) fn with_table<T>(
        &self,
        key: Key,
        safe: &Safe,
        ask: impl FnOnce(&Arc<Table>) -> T,
    ) -> T {
        let is_given = matches!(key, Key::Given(_));
        let (cache, lock_bytes) = match is_given {
            true => (&self.given, safe.lock().footprint()),
            false => (&self.other_starts, self.lock_bytes(safe.lock())),
        };
        let suits = |(kept, _): &(Safe, Arc<Table>)| !is_given || kept.is_given_as(safe);
        let bytes = |(safe, table): &(Safe, Arc<Table>)| {
            // A live table counts its safe.
            let safe_bytes = if table.source() == Source::Table { safe.footprint() } else { 0 };
            table.footprint() + safe_bytes + lock_bytes
        };
        let kept = locked(cache).get(key);
        let entry = kept.filter(suits).unwrap_or_else(|| {
            let fresh = (safe.unshared(), Arc::new(self.look_up(safe)));
            // Keeping it before its search makes room, and lets another thread share that search.
            let mut cache = locked(cache);
            let entry = cache.get(key).filter(suits).unwrap_or(fresh);
            cache.keep(key, entry.clone(), bytes(&entry));
            entry
        });
        let (outcome, bytes) = (ask(&entry.1), bytes(&entry));
        locked(cache).keep(key, entry, bytes);
        outcome
    }
}

fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn the_oldest_go_first_and_the_newest_stays() {
    let mut cache = Cache::new(10);
    let mut keep = |key: u8, bytes| {
        cache.keep(key, key, bytes);
        (0..9).filter_map(|key| cache.get(key)).collect::<Vec<_>>()
    };
    assert_eq!([keep(1, 4), keep(2, 4), keep(1, 5)].concat(), [1, 1, 2, 1, 2]);
    assert_eq!(keep(3, 2), [1, 3]);
    assert_eq!(keep(3, 99), [3]);
    assert_eq!(keep(4, 1), [4]);
}
