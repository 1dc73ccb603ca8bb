//! One thread's cache of the names that it has been asked about, with where each one's table is.
//!
//! It needs no mutex, and a name that it has seen costs one lookup in a hash table. Lookups make a
//! name the *current* one, which the other methods are about.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::RandomState;
use ninja_safe_core::{Code, Lock};
use ninja_safe_table::{Error, Handle, StoredTable, TableFile};

use crate::Table;

/// From this many names on, what a question needs is seldom in the processor's caches.
const SCATTERED: usize = 1 << 12;
/// What a name takes, apart from its text. The hash table may be half empty.
const NAME_BYTES: usize = size_of::<Entry>() + 2 * size_of::<(Box<str>, Slot)>() + 16;

#[derive(Debug, Default)]
pub(super) struct Names {
    slots: HashMap<Box<str>, Slot, RandomState>,
    current: Slot,
    entries: Vec<Entry>,
    /// One copy of all equal locks, since each builds tables for reading codes and for paths.
    locks: Vec<Lock>,
    lock_places: HashMap<Lock, u32, RandomState>,
    /// Whether reading all the names of the file has been tried, or is known not to fit.
    has_read_all: bool,
    /// The bytes that all of the above hold.
    bytes: usize,
    /// The whole tables of the names that are asked often, each with its entry and its bytes.
    tables: Vec<(Arc<Table>, u32, usize)>,
    table_bytes: usize,
}

/// A name's places in `entries` and in `locks`. Telling its lock then does not wait for its entry.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    entry: u32,
    lock: u32,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) handle: Handle,
    /// A place in `tables`.
    table: Option<u32>,
}

impl Names {
    /// Finds a name that has been added, and makes it the current one.
    #[inline]
    pub(super) fn select(&mut self, name: &str) -> bool {
        self.slots.get(name).map(|&slot| self.current = slot).is_some()
    }

    /// Adds a name of the file, and makes it the current one. Past `limit` bytes all the others are
    /// forgotten, since finding one again takes only a microsecond or two.
    pub(super) fn find(&mut self, file: &TableFile, name: &str, limit: usize) -> Result<(), Error> {
        let (handle, count) = (file.handle(name)?, file.name_count() as usize);
        if self.bytes > limit {
            *self = Self { has_read_all: true, ..Self::default() };
        }
        // Reading the names in order costs about a fifth of looking each one up.
        let is_due = self.are_scattered() && self.entries.len() > count / 8;
        if is_due && !self.has_read_all && count <= limit / (NAME_BYTES + 16) {
            self.read_all(file, limit);
        }
        if !self.select(name) {
            self.add(name, handle);
        }
        Ok(())
    }

    /// A damaged name is left for a question about it to find.
    fn read_all(&mut self, file: &TableFile, limit: usize) {
        self.has_read_all = true;
        let more = (file.name_count() as usize).saturating_sub(self.entries.len());
        self.entries.reserve_exact(more);
        self.slots.reserve(more);
        for (name, handle) in file.named_handles().map_while(Result::ok) {
            if self.bytes > limit {
                break;
            }
            if !self.select(name) {
                self.add(name, handle);
            }
        }
    }

    fn add(&mut self, name: &str, mut handle: Handle) {
        let lock = *self.lock_places.entry(handle.lock().clone()).or_insert_with(|| {
            self.bytes += handle.lock().footprint();
            self.locks.push(handle.lock().clone());
            self.locks.len() as u32 - 1
        });
        handle.share_lock(&self.locks[lock as usize]);
        self.current = Slot { entry: self.entries.len() as u32, lock };
        self.entries.push(Entry { handle, table: None });
        self.slots.insert(name.into(), self.current);
        self.bytes += NAME_BYTES + name.len();
    }

    #[inline]
    pub(super) fn current(&mut self) -> &mut Entry {
        &mut self.entries[self.current.entry as usize]
    }

    #[inline]
    pub(super) fn current_lock(&self) -> &Lock {
        &self.locks[self.current.lock as usize]
    }

    #[inline]
    pub(super) fn are_scattered(&self) -> bool {
        self.entries.len() >= SCATTERED
    }

    /// Draws what these probes will read into the processor's caches. Each loop is short and its
    /// rounds are independent, so their cache misses overlap.
    pub(super) fn warm<'a>(&mut self, probes: impl Iterator<Item = (&'a str, Code)>) {
        let mut found = Vec::with_capacity(probes.size_hint().1.unwrap_or(0));
        for (name, code) in probes {
            found.extend(self.select(name).then_some((self.current.entry as usize, code)));
        }
        for &(entry, _) in &found {
            let Entry { handle, table } = &self.entries[entry];
            std::hint::black_box((handle.start(), *table));
        }
        found.iter().for_each(|&(entry, code)| self.entries[entry].handle.warm(code));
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
                for (_, entry, _) in self.tables.drain(..) {
                    self.entries[entry as usize].table = None;
                }
                self.table_bytes = 0;
            }
        }
        outcome
    }

    fn adopt(&mut self, table: StoredTable) -> u32 {
        let at = self.tables.len() as u32;
        self.tables.push((Arc::new(Table::stored(table)), self.current.entry, 0));
        *self.current().table.insert(at)
    }
}
