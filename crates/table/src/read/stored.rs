//! One table of a file.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use ninja_safe_core::{Code, Distance, Lock, Safe, memory, trace_path_past};
use once_cell::race::OnceBox;

use super::block::Block;
use super::blockages;
use super::records::Records;
use super::turns::BlockedTurns;
use crate::Error;
use crate::format::bounds::Bounds;
use crate::format::{self, BLOCK_CODES, Head, block_count, block_indices, cells};

const ANOTHER_SAFE: &str = "its blocks hold another safe";

/// The distances of one stored safe.
///
/// It shares the file's bytes and has its own cache: a block is checked when a probe first touches
/// it, so any method may meet [`Error::Damaged`], and unpacked once it has had many.
#[derive(Debug)]
pub struct StoredTable {
    records: Records,
    /// The number of the head's record.
    record: u64,
    head: Head,
    bounds: Bounds,
    blocks: Box<[OnceBox<Cached>]>,
    /// Only paths need it, and only if some turn is blocked.
    turns: OnceBox<BlockedTurns>,
    /// The bytes that the entries of `blocks` point to.
    cached_bytes: AtomicUsize,
}

#[derive(Debug)]
struct Cached {
    block: Block,
    /// Roughly the nanoseconds that its probes have taken.
    spent: AtomicU32,
    /// Cells and their width, made once the probes have cost as much as making them would.
    unpacked: OnceBox<(Box<[u8]>, usize)>,
}

impl StoredTable {
    pub(super) fn new(records: &Records, record: u64, head: Head) -> Self {
        let blocks = (0..block_count(&head.lock)).map(|_| OnceBox::new()).collect();
        let (bounds, turns, cached_bytes) = Default::default();
        Self { records: records.clone(), record, head, bounds, blocks, turns, cached_bytes }
    }

    /// Roughly the bytes of memory that this holds, apart from the file. Probes make it grow.
    #[inline]
    pub fn footprint(&self) -> usize {
        const FREE_TURNS: usize = 2048;
        let cache = size_of_val(&*self.blocks) + self.cached_bytes.load(Ordering::Relaxed);
        let turns = self.turns.get().map_or(0, |turns| turns.footprint());
        size_of::<Self>() + FREE_TURNS.max(4 * self.lock().widest() as usize) + cache + turns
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

    /// The fast path, once a block is checked and has cells. A code outside the lock has no cell.
    #[inline(always)]
    fn get_from_cells(&self, code: Code) -> Option<Distance> {
        let cached = self.blocks.get((code.index() / BLOCK_CODES) as usize)?.get()?;
        let unpacked = cached.unpacked.get().map(|(cells, width)| (&**cells, *width));
        let (cells, width) = unpacked.or_else(|| cached.block.cells(|| self.records.bytes()))?;
        cells::get(cells, width, (code.index() % BLOCK_CODES) as usize).map(Distance::new)
    }

    #[inline(never)]
    fn get_from_block(&self, code: Code) -> Result<Distance, Error> {
        let number = self.lock().check(code)?.index() / BLOCK_CODES;
        let Cached { block, spent, unpacked } = self.cached(number)?;
        // Unpacking takes about a nanosecond a code.
        let indices = block_indices(self.lock(), number);
        if spent.fetch_add(block.probe_cost(), Ordering::Relaxed) >= indices.len() as u32 {
            let distances = self.within(indices)?;
            let width = cells::width(&distances);
            if unpacked.set(Box::new((cells::pack(&distances, width).into(), width))).is_ok() {
                self.cached_bytes.fetch_add(width * distances.len(), Ordering::Relaxed);
            }
        }
        Ok(block.get(&self.head, &self.bounds, self.records.bytes(), code))
    }

    /// The same path as [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or a block on the way is damaged.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        let Some(turns) = self.get(target)?.turns() else { return Ok(None) };
        let turns_of = |code| self.get(code).map(Distance::turns);
        let path = trace_path_past(self.lock(), target, turns, turns_of, |a, b| self.blocks(a, b))?;
        let broken = || self.damaged(target, "its distances lead nowhere near the start");
        path.ok_or_else(broken).map(Some)
    }

    /// Whether the turn between two codes is blocked.
    fn blocks(&self, a: Code, b: Code) -> Result<bool, Error> {
        if self.head.turn_records().is_empty() {
            return Ok(false);
        }
        let turns = self.turns.get_or_init(|| Box::new(BlockedTurns::new(&self.head)));
        turns.has(&self.head, &self.records, a, b)
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    ///
    /// # Errors
    ///
    /// If one of their blocks is damaged.
    pub fn within(&self, indices: Range<u32>) -> Result<Vec<Distance>, Error> {
        let (mut first, end) = (indices.start, indices.end.min(self.lock().size()));
        let (mut distances, mut block) = (memory::with_capacity((first..end).len()), Vec::new());
        while first < end {
            self.decode(first / BLOCK_CODES, &mut block)?;
            let rest = &block[(first % BLOCK_CODES) as usize..];
            distances.extend(rest.iter().take((end - first) as usize).copied().map(Distance::new));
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
        let safe = blockages::safe(&self.head, &mut &self.records)?;
        if format::fingerprint(&safe) != self.head.fingerprint {
            return Err(self.records.damaged(self.record, ANOTHER_SAFE));
        }
        // Counting would fill the patterns in, which a search near the ends does without.
        if self.head.pattern_records().is_empty() {
            self.check_count(&safe)?;
        }
        Ok(safe)
    }

    /// Compares the head's count of blocked codes with that of the table's own safe.
    pub(super) fn check_count(&self, safe: &Safe) -> Result<(), Error> {
        let agrees = safe.blocked_count() == self.head.blocked_count;
        if agrees { Ok(()) } else { Err(self.records.damaged(self.record, ANOTHER_SAFE)) }
    }

    /// Compares all the blockages with those of a safe of the same lock.
    pub(crate) fn has_blockages_of(&self, safe: &Safe) -> Result<bool, Error> {
        let agrees = blockages::are_those_of(&self.head, &mut &self.records, safe)?;
        // Equal fingerprints of different safes are far less likely than a false table.
        if agrees { Ok(true) } else { self.safe().map(|_| false) }
    }

    /// Damage in the block that holds `code`.
    pub(super) fn damaged(&self, code: Code, cause: impl ToString) -> Error {
        let record = self.head.first_block + u64::from(code.index() / BLOCK_CODES);
        self.records.damaged(record, cause)
    }

    /// Checks a block and [decodes](Block::decode) it.
    pub(super) fn decode(&self, number: u32, into: &mut Vec<u32>) -> Result<(), Error> {
        self.open(number)?.decode(&self.head, &self.bounds, self.records.bytes(), into);
        Ok(())
    }

    fn cached(&self, number: u32) -> Result<&Cached, Error> {
        self.blocks[number as usize].get_or_try_init(|| {
            let block = self.open(number)?;
            self.cached_bytes.fetch_add(size_of::<Cached>(), Ordering::Relaxed);
            Ok(Box::new(Cached { block, spent: AtomicU32::new(0), unpacked: OnceBox::new() }))
        })
    }

    fn open(&self, number: u32) -> Result<Block, Error> {
        Block::read(&self.records, &self.head, &self.bounds, number)
    }
}
