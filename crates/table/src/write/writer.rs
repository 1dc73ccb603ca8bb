//! Writes numbered records, then the directory and the header.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use ninja_safe_core::memory;
use serde::Serialize;

use crate::Error;
use crate::format::header::{HEADER_LEN, Header};
use crate::format::record::{self, MAX_RECORD};
use crate::read::records::ReadRecord;

/// The bytes that are written or moved at a time.
const PIECE: usize = 1 << 18;

/// Where a [`Builder`](crate::Builder) writes: a file, or memory.
pub trait Store: Read + Write + Seek {
    /// Cuts off all but the first `len` bytes.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    fn truncate(&mut self, len: u64) -> io::Result<()>;

    /// Hears that it is about to grow by `more` bytes. Only a store in memory needs to.
    fn reserve(&mut self, more: usize) {
        let _ = more;
    }
}

impl Store for Cursor<Vec<u8>> {
    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.get_mut().truncate(len as usize);
        Ok(())
    }

    fn reserve(&mut self, more: usize) {
        memory::reserve(self.get_mut(), more);
    }
}

#[derive(Debug)]
pub(super) struct Writer<S> {
    store: S,
    /// The last bytes of the file, which the store does not have yet.
    pending: Vec<u8>,
    /// The bytes that the store has.
    stored: u64,
    /// Where each record ends.
    ends: Vec<u64>,
    /// Set while I/O is under way, so a failure leaves it set and the file is never committed.
    torn: bool,
}

impl<S: Store> ReadRecord for Writer<S> {
    fn parse<T>(
        &mut self,
        record: u64,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Error> {
        let offset = self.offset(record);
        let mut bytes = vec![0; (self.offset(record + 1) - offset) as usize];
        self.flush()?;
        self.io(offset, |store| store.read_exact(&mut bytes))?;
        parse(&bytes).map_err(|cause| Error::damaged(offset, "a block just written", cause))
    }
}

impl<S: Store> Writer<S> {
    pub(super) fn new(store: S) -> Self {
        Self { store, pending: vec![0; HEADER_LEN], stored: 0, ends: Vec::new(), torn: false }
    }

    /// The number that the next record will have.
    pub(super) fn count(&self) -> u64 {
        self.ends.len() as u64
    }

    fn offset(&self, record: u64) -> u64 {
        record.checked_sub(1).map_or(HEADER_LEN as u64, |before| self.ends[before as usize])
    }

    fn io(&mut self, at: u64, act: impl FnOnce(&mut S) -> io::Result<()>) -> io::Result<()> {
        if std::mem::replace(&mut self.torn, true) {
            return Err(io::Error::other("an earlier write to the file failed"));
        }
        self.store.seek(SeekFrom::Start(at))?;
        act(&mut self.store)?;
        self.torn = false;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut pending = std::mem::take(&mut self.pending);
        self.io(self.stored, |store| {
            store.reserve(pending.len());
            store.write_all(&pending)
        })?;
        self.stored += pending.len() as u64;
        pending.clear();
        self.pending = pending;
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= PIECE || self.torn { self.flush() } else { Ok(()) }
    }

    /// Adds a record that already ends in its checksum.
    pub(super) fn push_sealed(&mut self, record: &[u8]) -> Result<(), Error> {
        if record.len() > MAX_RECORD {
            return Err(Error::Limit("a record would be over 1 MiB"));
        }
        memory::reserve(&mut self.ends, 1);
        self.write(record)?;
        self.ends.push(self.offset(self.count()) + record.len() as u64);
        Ok(())
    }

    /// Adds a name or a bucket.
    pub(super) fn push(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.push_sealed(&record::sealed(self.count(), value))
    }

    /// Drops all records but those in `runs`, which must ascend, and moves these together. Only
    /// blocks may move, since their checksums do not depend on their place in the file.
    pub(super) fn keep(&mut self, runs: impl Iterator<Item = Range<u64>>) -> Result<(), Error> {
        let mut joined: Vec<Range<u64>> = Vec::new();
        for run in runs {
            match joined.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => memory::push(&mut joined, run),
            }
        }
        self.flush()?;
        let (mut ends, mut to) = (memory::with_capacity(self.ends.len()), HEADER_LEN as u64);
        let mut buffer = Vec::new();
        for run in joined {
            let bytes = self.offset(run.start)..self.offset(run.end);
            let drop = bytes.start - to;
            ends.extend((run.start..run.end).map(|record| self.offset(record + 1) - drop));
            for from in bytes.clone().step_by(PIECE).take_while(|_| drop > 0) {
                buffer.resize((bytes.end - from).min(PIECE as u64) as usize, 0);
                self.io(from, |store| store.read_exact(&mut buffer))?;
                self.io(from - drop, |store| store.write_all(&buffer))?;
            }
            to = bytes.end - drop;
        }
        (self.ends, self.stored) = (ends, to);
        Ok(self.io(to, |store| store.truncate(to))?)
    }

    /// Completes the file, and returns it with its length.
    pub(super) fn finish(mut self, counts: Header) -> Result<(S, u64), Error> {
        let ends = std::mem::take(&mut self.ends);
        ends.iter().try_for_each(|end| self.write(&end.to_le_bytes()))?;
        self.flush()?;
        let header = Header { length: self.stored, ..counts };
        self.io(0, |store| store.write_all(&header.to_bytes()))?;
        Ok((self.store, header.length))
    }
}
