//! Builds a table file, streaming the tables and keeping only the index in memory.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::Path;

use ninja_safe_core::{Distances, Progress, Safe};
use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::encode::Encoder;
use super::lookup;
use super::writer::Writer;
use crate::format::header::Header;
use crate::format::{self, BLOCK_CODES, Head, Name, Version, block_count, index};
use crate::{Depth, Error, Prepared, Preparer, Replacement, Store, TableFile};

/// The codes whose tables are held in memory at once, at up to four bytes each.
const BATCH_CODES: u32 = 1 << 25;
const BATCH_SAFES: usize = 4096;

/// Writes a table file, to disk or [to memory](Self::in_memory).
///
/// A destination on disk changes only in [`finish`](Self::finish), and then atomically: readers
/// that have it open keep the old file. Builders of one destination wait for each other, so a
/// thread must not hold two. The same safes in the same order give the same bytes on any number of
/// threads.
#[derive(Debug)]
pub struct Builder<S = Replacement> {
    writer: Writer<S>,
    catalogue: Catalogue,
    preparer: Option<Preparer>,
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
        Replacement::begin(path.as_ref()).map(Self::new)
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
        let file = Replacement::begin(path.as_ref())?;
        if path.as_ref().try_exists()? {
            Self::edit(file, &open(path)?)
        } else {
            Ok(Self::new(file))
        }
    }

    /// Writes the index, syncs the file and puts it in place.
    ///
    /// # Errors
    ///
    /// If writing fails. The destination is then as it was.
    pub fn finish(self) -> Result<Totals, Error> {
        let (file, totals) = self.into_store()?;
        file.commit()?;
        Ok(totals)
    }
}

impl Builder<Cursor<Vec<u8>>> {
    /// Begins a file in memory.
    pub fn in_memory() -> Self {
        Self::new(Cursor::default())
    }

    /// Writes the index, and returns the whole file.
    ///
    /// # Errors
    ///
    /// If a limit of the format is passed.
    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        Ok(self.into_store()?.0.into_inner())
    }
}

impl<S: Store> Builder<S> {
    /// Begins a file with no tables.
    pub fn new(store: S) -> Self {
        Self { writer: Writer::new(store), catalogue: Catalogue::default(), preparer: None }
    }

    /// Begins with a copy of the tables and names of `old`.
    ///
    /// # Errors
    ///
    /// If `old` is damaged anywhere, or writing fails.
    pub fn edit(store: S, old: &TableFile) -> Result<Self, Error> {
        old.verify(Depth::Bytes)?;
        let (mut builder, records) = (Self::new(store), &old.records);
        for record in 0..records.header().blocks {
            builder.writer.push_sealed(&records.bytes()[records.extent(record)?])?;
        }
        for record in records.header().heads() {
            builder.catalogue.push(records.head(record)?);
        }
        for record in records.header().names() {
            let Name { name, table } = records.name(record)?;
            builder.catalogue.bind(name, table, true);
        }
        Ok(builder)
    }

    /// Whether a name is from the old file, and has been neither added nor removed since.
    pub fn is_inherited(&self, name: &str) -> bool {
        self.catalogue.is_inherited(name)
    }

    /// With `true`, adding a safe under an [inherited](Self::is_inherited) name gives that name
    /// the new safe. Adding two safes under one name is still a clash.
    #[must_use]
    pub fn replacing(mut self, replaces: bool) -> Self {
        self.catalogue.replaces = replaces;
        self
    }

    /// Removes a name. A table that ends up with none is left out of the file.
    ///
    /// # Errors
    ///
    /// If there is no such name.
    pub fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.catalogue.remove(name)
    }

    /// Stores a safe's table under a name. A safe that is already stored only gains the name.
    ///
    /// # Errors
    ///
    /// If the name is over 1 KiB or belongs to another safe, which leaves the builder usable; or
    /// if writing fails, which does not.
    pub fn add(&mut self, name: &str, safe: &Safe) -> Result<(), Error> {
        self.add_cancellable(name, safe, &|_| ControlFlow::Continue(()))
    }

    /// As [`add`](Self::add), with a `progress` that may stop it.
    ///
    /// # Errors
    ///
    /// As `add`, or [`Error::Cancelled`], which adds nothing and leaves the builder usable.
    pub fn add_cancellable(
        &mut self,
        name: &str,
        safe: &Safe,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let search = || {
            Ok(safe
                .unshared()
                .search()
                .with_progress(&|share| progress(share / 2.0))
                .distances()?)
        };
        self.search_and_add(name, safe, search, progress)
    }

    /// Something to prepare this builder's tables with, on other threads.
    pub fn preparer(&mut self) -> Preparer {
        let stored = self.catalogue.heads.iter().map(|head| head.fingerprint);
        self.preparer.get_or_insert_with(|| Preparer::new(stored)).clone()
    }

    /// As [`add`](Self::add), for a table that is already worked out.
    ///
    /// # Errors
    ///
    /// As `add`.
    pub fn add_prepared(&mut self, name: &str, table: &Prepared) -> Result<(), Error> {
        self.insert(name, &table.0.safe, table.0.fingerprint, |writer| {
            let (records, head) = table.blocks();
            records.iter().try_for_each(|record| writer.push_sealed(record)).map(|()| head.clone())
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
        let (mut safes, preparer) = (safes.into_iter().peekable(), self.preparer());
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
            let tables: Vec<_> = batch.into_par_iter().map(|safe| preparer.prepare(safe)).collect();
            for (name, table) in names.iter().zip(&tables) {
                self.add_prepared(name.as_ref(), table)?;
            }
        }
        Ok(())
    }

    /// Writes the index, and returns the store with the whole file in it.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn into_store(self) -> Result<(S, Totals), Error> {
        let Self { mut writer, catalogue, preparer } = self;
        drop(preparer);
        let (mut heads, names) = catalogue.finish();
        writer.keep(heads.iter().map(Head::records))?;
        let version = heads.iter().map(Head::version).max().unwrap_or(Version::One);
        let (tables, blocks) = (heads.len() as u32, writer.count());
        let header = Header { version, length: 0, blocks, tables, names: names.len() as u32 };
        let mut next_block = 0;
        for head in &mut heads {
            head.first_block = next_block;
            next_block = head.records().end;
            writer.push_sealed(&head.sealed(version, writer.count()))?;
        }
        names.iter().try_for_each(|(name, table)| writer.push(&Name { name, table: *table }))?;
        let keys = heads.iter().map(|head| head.fingerprint);
        let keys = keys.chain(names.iter().map(|(name, _)| index::name_key(name)));
        index::buckets(header, keys).try_for_each(|(_, bucket)| writer.push(&bucket))?;
        let (store, bytes) = writer.finish(header)?;
        Ok((store, Totals { names: header.names, tables, bytes }))
    }

    /// `search` is the first half of the work, and `progress` hears of the second.
    pub(crate) fn search_and_add(
        &mut self,
        name: &str,
        safe: &Safe,
        search: impl FnOnce() -> Result<Distances, Error>,
        progress: &dyn Fn(f64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let fingerprint = format::fingerprint(safe);
        self.insert(name, safe, fingerprint, |writer| {
            let (distances, count) = (search()?, block_count(safe.lock()));
            let (encoder, batch) =
                (Encoder::new(&distances, fingerprint), BATCH_CODES / BLOCK_CODES);
            for first in (0..count).step_by(batch as usize) {
                Error::unless_cancelled(progress(0.5 + f64::from(first) / f64::from(count) / 2.0))?;
                let numbers = (first..count.min(first + batch)).into_par_iter();
                let blocks: Vec<_> = numbers.map(|number| encoder.block(number)).collect();
                blocks.iter().try_for_each(|block| writer.push_sealed(block))?;
            }
            encoder.finish(|record| writer.push_sealed(&record))
        })
    }

    fn insert(
        &mut self,
        name: &str,
        safe: &Safe,
        fingerprint: u64,
        write_records: impl FnOnce(&mut Writer<S>) -> Result<Head, Error>,
    ) -> Result<(), Error> {
        let stored = lookup::table_for(&self.catalogue, &mut self.writer, name, safe, fingerprint)?;
        let table = match stored {
            Some(table) => table,
            None => {
                // Blocks that a failure leaves without a head are dropped at the end.
                let first_block = self.writer.count();
                let head = write_records(&mut self.writer)?;
                self.preparer.iter().for_each(|preparer| preparer.stored(fingerprint));
                self.catalogue.push(Head { first_block, ..head })
            }
        };
        self.catalogue.bind(name, table, false);
        Ok(())
    }
}
