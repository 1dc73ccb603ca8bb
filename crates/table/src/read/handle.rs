//! A light reference to one table of a file, for programs that ask a little about very many safes.

use ninja_safe_core::{Code, Distance, Lock};

use super::block::Block;
use super::records::Records;
use crate::format::bounds::Bounds;
use crate::format::{BLOCK_CODES, Head, block_count};
use crate::{Error, StoredTable};

/// A stored table that answers straight from the file's bytes.
///
/// It holds no memory, and remembers only the block that it last checked, so a program can keep
/// very many. For many questions about one safe, turn it into a [`StoredTable`].
#[derive(Clone, Debug)]
pub struct Handle {
    records: Records,
    head: Head,
    number: u32,
    /// Roughly the nanoseconds that a `StoredTable` might have saved so far.
    spent: u32,
    last: Option<Block>,
}

impl Handle {
    pub(super) fn new(records: &Records, number: u32, head: Head) -> Self {
        Self { records: records.clone(), head, number, spent: 0, last: None }
    }

    /// The table's place in its file, from 0. All names of one safe have the same.
    #[inline]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The lock.
    #[inline]
    pub fn lock(&self) -> &Lock {
        &self.head.lock
    }

    /// Holds `lock` in place of its own if the two are equal. Handles that share one lock pay for
    /// its [footprint](Lock::footprint) once.
    #[inline]
    pub fn share_lock(&mut self, lock: &Lock) {
        if self.head.lock == *lock {
            self.head.lock = lock.clone();
        }
    }

    /// The start.
    #[inline]
    pub fn start(&self) -> Code {
        self.head.start
    }

    /// The number of blocked codes, with patterns filled in.
    pub fn blocked_count(&self) -> u32 {
        self.head.blocked_count
    }

    /// The distance of one code.
    ///
    /// # Errors
    ///
    /// If the code is outside the lock, or its block is damaged.
    pub fn get(&mut self, code: Code) -> Result<Distance, Error> {
        let number = self.lock().check(code)?.index() / BLOCK_CODES;
        let bounds = Bounds::default();
        let block = match &mut self.last {
            Some(block) if block.number == number => block,
            last => {
                let block = Block::read(&self.records, &self.head, &bounds, number)?;
                self.spent = self.spent.saturating_add(last.as_ref().map_or(0, Block::open_cost));
                last.insert(block)
            }
        };
        let distance = block.get(&self.head, &bounds, self.records.bytes(), code);
        let tabulating = if bounds.is_tabulated() { 2048 } else { 0 };
        self.spent = self.spent.saturating_add(block.probe_cost() + tabulating);
        Ok(distance)
    }

    /// Reads a few of the bytes that [`get`](Self::get) will need for `code`, and does nothing with
    /// them. Calls for many handles in a row wait for memory together, and their probes then do not.
    #[inline]
    pub fn warm(&self, code: Code) {
        let number = code.index() / BLOCK_CODES;
        let bytes = match &self.last {
            Some(block) if block.number == number => block.first_read(code),
            _ if number >= block_count(self.lock()) => return,
            _ => self.records.extent(self.head.first_block + u64::from(number)).unwrap_or_default(),
        };
        let (file, last) = (self.records.bytes(), bytes.end.saturating_sub(1));
        for line in 0..5 {
            std::hint::black_box(file[last.min(bytes.start + 64 * line)]);
        }
    }

    /// The whole [`table`](Self::table), if the probes since it was last given have cost about as
    /// much as it would.
    #[inline]
    pub fn table_if_worthwhile(&mut self) -> Option<StoredTable> {
        (self.spent > 4096 + 4 * block_count(self.lock())).then(|| {
            self.spent = 0;
            self.table()
        })
    }

    /// The same table with a cache of its own.
    pub fn table(&self) -> StoredTable {
        let record = self.records.header().heads().start + u64::from(self.number);
        StoredTable::new(&self.records, record, self.head.clone())
    }
}
