//! Builds a table file, streaming the tables and keeping only the index in memory.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;
use ninja_safe_core::Safe;
use rayon::prelude::*;

use crate::format::header::Header;
use crate::format::index;
use crate::format::wire::{self, Head, Name};
use crate::read::block::{self, Block, Frame};
use crate::read::stored::CheckedHead;
use crate::write::encode;
use crate::write::writer::Writer;
use crate::{Depth, Error, Prepared, Replacement, TableFile};

/// The codes whose tables are held in memory at once, at up to four bytes each.
const BATCH_CODES: u32 = 1 << 25;
const BATCH_SAFES: usize = 4096;

/// Writes a table file.
///
/// The destination changes only in [`finish`](Self::finish), and then atomically: readers that
/// have it open keep the old file. Builders of one destination wait for each other, so a thread
/// must not hold two. The same safes in the same order give the same bytes on any number of
/// threads.
#[derive(Debug)]
pub struct Builder {
    writer: Writer,
    heads: Vec<Head>,
    /// The tables with each fingerprint. There is one, short of a collision.
    tables: HashMap<(u64, u32), u32>,
    names: IndexMap<Box<str>, u32>,
}

/// What a finished file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of names.
    pub names: u32,
    /// The number of different safes.
    pub tables: u32,
    /// The file's length.
    pub bytes: u64,
}

impl Builder {
    /// Begins a file that will replace whatever is at `path`.
    ///
    /// # Errors
    ///
    /// If no file can be written there.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(Replacement::begin(path.as_ref())?)
    }

    /// Begins with a copy of the tables at `path`, if that file exists.
    ///
    /// `open` reads it once no other builder is at work, so appends that run together lose
    /// nothing. Pass `ninja_safe_query::map`, or anything else that gets its bytes.
    ///
    /// # Errors
    ///
    /// If no file can be written there, or the one there is not a whole table file.
    pub fn append<P: AsRef<Path>>(
        path: P,
        open: impl FnOnce(P) -> Result<TableFile, Error>,
    ) -> Result<Self, Error> {
        let replacement = Replacement::begin(path.as_ref())?;
        if !path.as_ref().try_exists()? {
            return Self::new(replacement);
        }
        let old = open(path)?;
        old.verify(Depth::Bytes)?;
        replacement.keep_permissions()?;
        let (mut builder, records) = (Self::new(replacement)?, &old.records);
        for record in 0..records.header.blocks {
            builder.writer.push_sealed(&records.bytes()[records.extent(record)?])?;
        }
        for record in records.header.heads() {
            builder.push_head(CheckedHead::read(records, record)?.wire);
        }
        for record in records.header.names() {
            let Name { name, table } = old.name(record)?;
            builder.names.insert(name.into(), table);
        }
        Ok(builder)
    }

    fn new(file: Replacement) -> Result<Self, Error> {
        let (heads, tables, names) = Default::default();
        Ok(Self { writer: Writer::new(file)?, heads, tables, names })
    }

    /// Stores a safe's table under a name. A safe that is already stored only gains the name.
    ///
    /// # Errors
    ///
    /// If the name is over 1 KiB or belongs to another safe, which leaves the builder usable; or
    /// if writing fails, which does not.
    pub fn add(&mut self, name: &str, safe: &Safe) -> Result<(), Error> {
        self.add_with_progress(name, safe, &|_| ())
    }

    /// As [`add`](Self::add), calling `progress` now and then with the share done, from 0 to 1.
    ///
    /// # Errors
    ///
    /// As `add`.
    pub fn add_with_progress(
        &mut self,
        name: &str,
        safe: &Safe,
        progress: &dyn Fn(f64),
    ) -> Result<(), Error> {
        let fingerprint = wire::fingerprint(safe);
        self.insert(name, safe, fingerprint, |writer| {
            let (size, count) = (f64::from(safe.lock().size()), block::count(safe.lock()));
            let distances = safe.distances_with_progress(&|n| progress(f64::from(n) / size / 2.0));
            let batch = BATCH_CODES / wire::BLOCK_CODES;
            for first in (0..count).step_by(batch as usize) {
                progress(0.5 + f64::from(first) / f64::from(count) / 2.0);
                let numbers = (first..count.min(first + batch)).into_par_iter();
                let blocks: Vec<_> =
                    numbers.map(|number| encode::record(&distances, fingerprint, number)).collect();
                blocks.iter().try_for_each(|block| writer.push_sealed(block))?;
            }
            Ok(())
        })
    }

    /// As [`add`](Self::add), for a table that is already worked out.
    ///
    /// # Errors
    ///
    /// As `add`.
    pub fn add_prepared(&mut self, name: &str, table: &Prepared) -> Result<(), Error> {
        self.insert(name, &table.safe, table.fingerprint, |writer| {
            table.blocks.iter().try_for_each(|block| writer.push_sealed(block))
        })
    }

    /// Adds many safes, in parallel on rayon's current pool and in batches of bounded memory.
    ///
    /// # Errors
    ///
    /// As [`add`](Self::add). The safes before the one that failed are added.
    pub fn add_all<N: AsRef<str>>(
        &mut self,
        safes: impl IntoIterator<Item = (N, Safe)>,
    ) -> Result<(), Error> {
        let mut safes = safes.into_iter().peekable();
        while let Some((name, safe)) = safes.next() {
            if safe.lock().is_large() {
                self.add(name.as_ref(), &safe)?;
                continue;
            }
            let mut codes = safe.lock().size();
            let (mut names, mut batch) = (vec![name], vec![safe]);
            while codes < BATCH_CODES
                && batch.len() < BATCH_SAFES
                && let Some((name, safe)) = safes.next_if(|(_, safe)| !safe.lock().is_large())
            {
                codes += safe.lock().size();
                names.push(name);
                batch.push(safe);
            }
            let tables: Vec<_> = batch.into_par_iter().map(Prepared::new).collect();
            for (name, table) in names.iter().zip(&tables) {
                self.add_prepared(name.as_ref(), table)?;
            }
        }
        Ok(())
    }

    /// Writes the index, syncs the file and puts it in place.
    ///
    /// # Errors
    ///
    /// If writing fails. The destination is then as it was.
    pub fn finish(self) -> Result<Totals, Error> {
        let Self { mut writer, heads, names, .. } = self;
        let (tables, blocks) = (heads.len() as u32, writer.count());
        let header = Header { length: 0, blocks, tables, names: names.len() as u32 };
        heads.iter().try_for_each(|head| writer.push(head))?;
        names.iter().try_for_each(|(name, &table)| writer.push(&Name { name, table }))?;
        let keys = heads.iter().map(Head::fingerprint);
        let sorted = index::sorted(keys.chain(names.keys().map(|name| index::name_key(name))));
        index::buckets(header, &sorted).try_for_each(|(_, bucket)| writer.push(&bucket))?;
        Ok(Totals { names: header.names, tables, bytes: writer.finish(header)? })
    }

    fn insert(
        &mut self,
        name: &str,
        safe: &Safe,
        fingerprint: u64,
        write_blocks: impl FnOnce(&mut Writer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if name.len() > wire::MAX_NAME {
            return Err(Error::Limit("a name may have at most 1,024 bytes"));
        }
        let stored = self.find(safe, fingerprint)?;
        match self.names.get(name) {
            Some(&table) if Some(table) == stored => return Ok(()),
            Some(_) => return Err(Error::NameClash(name.into())),
            None if self.names.len() >= u32::MAX as usize => {
                return Err(Error::Limit("a file may have at most 4,294,967,295 names"));
            }
            None => {}
        }
        let table = stored.unwrap_or(self.heads.len() as u32);
        if stored.is_none() {
            let first_block = self.writer.count();
            write_blocks(&mut self.writer)?;
            self.push_head(Head {
                slots: safe.lock().slots().map(|slots| slots as u16).collect(),
                start: safe.start().index(),
                blocked_count: safe.blocked_count(),
                first_block,
                fingerprint: fingerprint.to_le_bytes(),
            });
        }
        self.names.insert(name.into(), table);
        Ok(())
    }

    fn push_head(&mut self, head: Head) {
        let mut key = (head.fingerprint(), 0);
        while self.tables.contains_key(&key) {
            key.1 += 1;
        }
        self.tables.insert(key, self.heads.len() as u32);
        self.heads.push(head);
    }

    /// The table already written for a safe. A fingerprint only says where to look.
    fn find(&mut self, safe: &Safe, fingerprint: u64) -> Result<Option<u32>, Error> {
        'tables: for &table in (0..).map_while(|rank| self.tables.get(&(fingerprint, rank))) {
            let head = &self.heads[table as usize];
            if !head.suits(safe, fingerprint) {
                continue;
            }
            let frame = Frame::new(safe.lock(), safe.start(), fingerprint);
            for number in 0..block::count(safe.lock()) {
                let (offset, bytes) =
                    self.writer.read_back(head.first_block + u64::from(number))?;
                let block = Block::open(&frame, number, &bytes, 0..bytes.len())
                    .map_err(|cause| Error::damaged(offset, "a block just written", cause))?;
                if !block.agrees_with(safe, &bytes) {
                    continue 'tables;
                }
            }
            return Ok(Some(table));
        }
        Ok(None)
    }
}
