//! Checks a whole file.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use ninja_safe_core::{Progress, memory};
use rayon::prelude::*;

use super::proof;
use crate::format::index::{self, Bucket};
use crate::{Error, StoredTable, TableFile};

/// How much [`TableFile::verify`] checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Every byte against its checksum, and every record against the others.
    Bytes,
    /// Also every distance against those one turn before it, which proves it without any search.
    Distances,
}

impl TableFile {
    /// Checks the whole file, in parallel.
    ///
    /// # Errors
    ///
    /// The first damage found, which is the same on any number of threads.
    pub fn verify(&self, depth: Depth) -> Result<(), Error> {
        self.verify_cancellable(depth, &|_| ControlFlow::Continue(()))
    }

    /// As [`verify`](Self::verify), telling `progress` the share of the tables done after each.
    ///
    /// # Errors
    ///
    /// As `verify`, or [`Error::Cancelled`] once `progress` breaks.
    pub fn verify_cancellable(&self, depth: Depth, progress: Progress<'_>) -> Result<(), Error> {
        let (large, done) = (self.verify_catalogue()?, AtomicU32::new(0));
        let check = |record| {
            let table = StoredTable::new(&self.records, record, self.records.head(record)?);
            let safe = table.safe()?;
            table.check_count(&safe)?;
            if depth == Depth::Distances {
                proof::prove(&table, &safe)?;
            }
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            Error::unless_cancelled(progress(f64::from(done) / f64::from(self.table_count())))
        };
        let small = self.records.header().heads().into_par_iter();
        let small = small.filter(|record| large.binary_search(record).is_err());
        small.find_map_first(|record| check(record).err()).map_or(Ok(()), Err)?;
        large.into_iter().try_for_each(check)
    }

    /// Checks all but the blocks, and returns the heads of the large locks.
    fn verify_catalogue(&self) -> Result<Vec<u64>, Error> {
        let (records, header) = (&self.records, *self.records.header());
        let mut keys = memory::with_capacity(header.tables as usize + header.names as usize);
        let (mut large, mut next_block) = (Vec::new(), 0);
        for record in header.heads() {
            let head = records.head(record)?;
            if head.records().start != next_block {
                return Err(records.damaged(record, "its blocks do not follow the last table's"));
            }
            next_block = head.records().end;
            keys.push(head.fingerprint);
            large.extend(head.lock.is_large().then_some(record));
        }
        if next_block != header.blocks {
            return Err(records.damaged(next_block, "it belongs to no table"));
        }
        let (mut names, count) = (HashSet::new(), header.names as usize);
        names.try_reserve(count).unwrap_or_else(|_| memory::exhausted::<&str>(count));
        for record in header.names() {
            let name = records.name(record)?.name;
            if !names.insert(name) {
                return Err(records.damaged(record, "it repeats an earlier name"));
            }
            keys.push(index::name_key(name));
        }
        for (record, expected) in index::buckets(header, keys.into_iter()) {
            if records.read::<Bucket>(record)? != expected {
                return Err(records.damaged(record, "it does not match the tables and names"));
            }
        }
        let end = records.offset(header.buckets().end);
        if end != header.directory() {
            return Err(Error::damaged(end, "before the directory", "the bytes are in no record"));
        }
        Ok(large)
    }
}
