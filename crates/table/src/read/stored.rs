//! One table of a file.

use std::ops::Range;
use std::sync::OnceLock;

use ninja_safe_core::{Code, Distance, Lock, Safe, SafeBuilder, trace_path};

use crate::Error;
use crate::format::cells;
use crate::format::wire::{self, BLOCK_CODES, Head};
use crate::read::block::{self, Block, Frame};
use crate::read::records::Records;

/// A table's head, checked against the limits and the file.
#[derive(Clone, Debug)]
pub(crate) struct CheckedHead {
    pub(crate) record: u64,
    pub(crate) wire: Head,
    pub(crate) lock: Lock,
    pub(crate) start: Code,
}

impl CheckedHead {
    pub(crate) fn read(records: &Records, record: u64) -> Result<Self, Error> {
        let wire: Head = records.read(record)?;
        let slots: Vec<u32> = wire.slots.iter().map(|&slots| slots.into()).collect();
        let lock = Lock::new(&slots).map_err(|error| records.damaged(record, error))?;
        let blocks_end = wire.first_block.saturating_add(block::count(&lock).into());
        if wire.start >= lock.size()
            || wire.blocked_count > lock.size()
            || blocks_end > records.header.blocks
        {
            return Err(records.damaged(record, "it does not fit its lock or the file"));
        }
        Ok(Self { record, start: Code::from_index(wire.start), wire, lock })
    }

    /// The record numbers of the table's blocks.
    pub(crate) fn blocks(&self) -> Range<u64> {
        self.wire.first_block..self.wire.first_block + u64::from(block::count(&self.lock))
    }
}

/// The distances of one stored safe.
///
/// It shares the file's bytes and has its own cache: a block is checked and decoded when a probe
/// first touches it. So any method may meet [`Error::Damaged`].
#[derive(Debug)]
pub struct StoredTable {
    records: Records,
    head: CheckedHead,
    frame: Frame,
    blocks: Box<[OnceLock<Box<Block>>]>,
}

impl StoredTable {
    pub(crate) fn new(records: &Records, head: CheckedHead) -> Self {
        let frame = Frame::new(&head.lock, head.start, head.wire.fingerprint());
        let blocks = head.blocks().map(|_| OnceLock::new()).collect();
        Self { records: records.clone(), head, frame, blocks }
    }

    /// The lock.
    pub fn lock(&self) -> &Lock {
        &self.head.lock
    }

    /// The start.
    pub fn start(&self) -> Code {
        self.head.start
    }

    /// The distance of one code.
    ///
    /// # Errors
    ///
    /// If the code is outside the lock, or its block is damaged.
    #[inline(always)]
    pub fn get(&self, code: Code) -> Result<Distance, Error> {
        self.get_from_cells(code).map_or_else(|| self.get_from_block(code), Ok)
    }

    /// The way of nearly all of many probes. A code outside the lock has no cell.
    #[inline(always)]
    fn get_from_cells(&self, code: Code) -> Option<Distance> {
        let block = self.blocks.get((code.index() / BLOCK_CODES) as usize)?.get()?;
        let (cells, width) = block.cells(|| self.records.bytes())?;
        cells::get(cells, width, (code.index() % BLOCK_CODES) as usize)
    }

    #[inline(never)]
    fn get_from_block(&self, code: Code) -> Result<Distance, Error> {
        let block = self.cached(self.lock().check(code)?.index() / BLOCK_CODES)?;
        Ok(block.get(&self.frame, self.records.bytes(), code))
    }

    /// The same path as [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or a block on the way is damaged.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        let Some(turns) = self.get(target)?.turns() else { return Ok(None) };
        let path = trace_path(self.lock(), target, turns, |c| self.get(c).map(Distance::turns))?;
        let broken = || self.damaged(target, "its distances lead nowhere near the start");
        path.ok_or_else(broken).map(Some)
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    ///
    /// # Errors
    ///
    /// If one of their blocks is damaged.
    pub fn within(&self, indices: Range<u32>) -> Result<Vec<Distance>, Error> {
        let (mut first, end) = (indices.start, indices.end.min(self.lock().size()));
        let mut distances = Vec::with_capacity((first..end).len());
        while first < end {
            let block =
                self.open(first / BLOCK_CODES)?.distances(&self.frame, self.records.bytes());
            let rest = &block[(first % BLOCK_CODES) as usize..];
            distances.extend_from_slice(&rest[..rest.len().min((end - first) as usize)]);
            first += rest.len() as u32;
        }
        Ok(distances)
    }

    /// The safe itself, which takes reading every block.
    ///
    /// # Errors
    ///
    /// If a block is damaged.
    pub fn safe(&self) -> Result<Safe, Error> {
        let mut builder = SafeBuilder::new(self.lock());
        for number in 0..block::count(self.lock()) {
            let blocked = self.open(number)?.blocked(self.records.bytes());
            blocked.into_iter().try_for_each(|code| builder.block(code))?;
        }
        let safe = builder.finish(self.start())?;
        if safe.blocked_count() != self.head.wire.blocked_count
            || wire::fingerprint(&safe) != self.frame.fingerprint
        {
            return Err(self.records.damaged(self.head.record, "its blocks hold another safe"));
        }
        Ok(safe)
    }

    /// Compares the blockages in every block with those of a safe of the same lock.
    pub(crate) fn has_blockages_of(&self, safe: &Safe) -> Result<bool, Error> {
        for number in 0..block::count(self.lock()) {
            if !self.cached(number)?.agrees_with(safe, self.records.bytes()) {
                // Equal fingerprints of different safes are far less likely than a false table.
                return self.safe().map(|_| false);
            }
        }
        Ok(true)
    }

    /// Damage in the block that holds `code`.
    pub(crate) fn damaged(&self, code: Code, cause: impl ToString) -> Error {
        let record = self.head.wire.first_block + u64::from(code.index() / BLOCK_CODES);
        self.records.damaged(record, cause)
    }

    fn cached(&self, number: u32) -> Result<&Block, Error> {
        if let Some(block) = self.blocks[number as usize].get() {
            return Ok(block);
        }
        let block = Box::new(self.open(number)?);
        Ok(self.blocks[number as usize].get_or_init(|| block))
    }

    fn open(&self, number: u32) -> Result<Block, Error> {
        let record = self.head.wire.first_block + u64::from(number);
        Block::open(&self.frame, number, self.records.bytes(), self.records.extent(record)?)
            .map_err(|cause| self.records.damaged(record, cause))
    }
}
