//! The names that one thread has been asked about. It needs no lock, and a name that it has seen
//! costs one lookup in a hash table.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use ninja_safe_core::Lock;
use ninja_safe_table::{Error, Handle, StoredTable};

use crate::Table;

#[derive(Debug, Default)]
pub(super) struct Names {
    /// Places in `entries`.
    index: HashTable<u32>,
    hasher: RandomState,
    entries: Vec<Entry>,
    /// The entries' names, end to end.
    text: String,
    /// The entry that was found last. A reader asks for a name's lock just before its answer.
    last: usize,
    locks: HashSet<Lock, RandomState>,
    /// The bytes that all of the above hold.
    bytes: usize,
    /// The whole tables of the names that are asked often, each with its entry and its bytes.
    tables: Vec<(Arc<Table>, usize, usize)>,
    table_bytes: usize,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) handle: Handle,
    /// One copy for all equal locks, since each builds tables for reading codes.
    pub(super) lock: Lock,
    name: Range<u32>,
    /// A place in `tables`.
    table: Option<u32>,
}

impl Entry {
    #[inline]
    fn name<'a>(&self, text: &'a str) -> &'a [u8] {
        &text.as_bytes()[self.name.start as usize..self.name.end as usize]
    }
}

impl Names {
    /// Finds a name that has been added, and makes it the current one.
    #[inline]
    pub(super) fn select(&mut self, name: &str) -> bool {
        let is_it = |entry: &Entry| entry.name(&self.text) == name.as_bytes();
        if self.entries.get(self.last).is_some_and(is_it) {
            return true;
        }
        let hash = self.hasher.hash_one(name.as_bytes());
        let found = self.index.find(hash, |&at| is_it(&self.entries[at as usize]));
        found.map(|&at| self.last = at as usize).is_some()
    }

    /// Adds a name and makes it the current one. Past `limit` bytes all the others are forgotten,
    /// since finding one again takes only a microsecond.
    pub(super) fn add(&mut self, name: &str, handle: Handle, limit: usize) {
        const WHEEL_BYTES: usize = 2048;
        if self.bytes > limit.min(1 << 31) {
            *self = Self::default();
        }
        let lock = self.locks.get(handle.lock()).cloned().unwrap_or_else(|| {
            self.bytes += WHEEL_BYTES * handle.lock().wheel_count();
            self.locks.insert(handle.lock().clone());
            handle.lock().clone()
        });
        let Self { index, hasher, entries, text, .. } = self;
        let from = text.len() as u32;
        text.push_str(name);
        entries.push(Entry { handle, lock, name: from..text.len() as u32, table: None });
        let hash = |&at: &u32| hasher.hash_one(entries[at as usize].name(text));
        let at = entries.len() as u32 - 1;
        index.insert_unique(hash(&at), at, hash);
        self.last = at as usize;
        self.bytes += size_of::<Entry>() + 2 * size_of::<u32>() + name.len();
    }

    #[inline]
    pub(super) fn current(&mut self) -> &mut Entry {
        &mut self.entries[self.last]
    }

    /// Whether the current name has a whole table, which it gets once its probes have paid for one.
    #[inline]
    pub(super) fn has_table(&mut self) -> bool {
        if self.current().table.is_none()
            && let Some(table) = self.current().handle.table_if_worthwhile()
        {
            self.adopt(table);
        }
        self.current().table.is_some()
    }

    /// Uses the current name's whole table. If that makes the tables pass `limit` bytes, they are
    /// all dropped, and each must earn its place again.
    #[inline]
    pub(super) fn with_table<T>(
        &mut self,
        limit: impl FnOnce() -> usize,
        ask: impl FnOnce(&Arc<Table>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let at = self.current().table.unwrap_or_else(|| {
            let table = self.current().handle.table();
            self.adopt(table)
        });
        let (table, _, weighed) = &mut self.tables[at as usize];
        let (outcome, bytes) = (ask(table), table.footprint());
        if bytes > *weighed {
            self.table_bytes += bytes - std::mem::replace(weighed, bytes);
            if self.table_bytes > limit() {
                self.tables.drain(..).for_each(|(_, entry, _)| self.entries[entry].table = None);
                self.table_bytes = 0;
            }
        }
        outcome
    }

    fn adopt(&mut self, table: StoredTable) -> u32 {
        let at = self.tables.len() as u32;
        self.tables.push((Arc::new(Table::stored(table)), self.last, 0));
        *self.current().table.insert(at)
    }
}
