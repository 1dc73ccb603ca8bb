//! A file's bytes as numbered, checksummed records.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::format::header::{HEADER_LEN, Header};
use crate::format::index::{self, Bucket};
use crate::format::record::{self, MAX_RECORD};
use crate::format::{Head, MAX_NAME, Name};

/// Where a table's records are read from: a whole file, or one that is being written.
pub(crate) trait ReadRecord {
    /// Hands a record and its checksum to `parse`, whose refusal is damage in that record.
    fn parse<T>(
        &mut self,
        record: u64,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Error>;
}

impl ReadRecord for &Records {
    fn parse<T>(
        &mut self,
        record: u64,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Error> {
        parse(&self.bytes()[self.extent(record)?]).map_err(|cause| self.damaged(record, cause))
    }
}

#[derive(Clone)]
pub(crate) struct Records(Arc<Contents>);

struct Contents {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    header: Header,
}

impl Records {
    pub(crate) fn new(bytes: Box<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, Error> {
        Ok(Self(Arc::new(Contents { header: Header::read((*bytes).as_ref())?, bytes })))
    }

    #[inline]
    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        (*self.0.bytes).as_ref()
    }

    /// Where the directory has the end of a record.
    fn entry(&self, record: u64) -> u64 {
        self.header().directory() + 8 * record
    }

    /// Where a record begins, or the one before it ends, as the unchecked directory has it.
    pub(crate) fn offset(&self, record: u64) -> u64 {
        let Some(before) = record.checked_sub(1) else { return HEADER_LEN as u64 };
        let entry = self.bytes().get(self.entry(before) as usize..).and_then(<[u8]>::first_chunk);
        entry.map_or(u64::MAX, |&entry| u64::from_le_bytes(entry))
    }

    /// The bytes of a record. A wrong entry that passes here fails the record's checksum.
    pub(crate) fn extent(&self, record: u64) -> Result<Range<usize>, Error> {
        let (start, end) = (self.offset(record), self.offset(record + 1));
        let inside = HEADER_LEN as u64 <= start && start <= end && end <= self.header().directory();
        if !inside || end - start > MAX_RECORD as u64 {
            let part = format!("the directory entry of {}", self.header().describe(record));
            return Err(Error::damaged(self.entry(record), part, "it points at no record"));
        }
        Ok(start as usize..end as usize)
    }

    /// Checks and decodes a name or a bucket.
    pub(crate) fn read<'a, T: Deserialize<'a> + Serialize>(
        &'a self,
        record: u64,
    ) -> Result<T, Error> {
        let bytes = &self.bytes()[self.extent(record)?];
        record::open(record, bytes).map_err(|cause| self.damaged(record, cause))
    }

    /// A table's head, checked against the limits and the file.
    pub(crate) fn head(&self, record: u64) -> Result<Head, Error> {
        let head = Head::open(self.header().version, record, &self.bytes()[self.extent(record)?]);
        let head = head.map_err(|cause| self.damaged(record, cause))?;
        if head.start.index() >= head.lock.size()
            || head.blocked_count > head.lock.size()
            || head.records().end > self.header().blocks
        {
            return Err(self.damaged(record, "it does not fit its lock or the file"));
        }
        Ok(head)
    }

    pub(crate) fn name(&self, record: u64) -> Result<Name<'_>, Error> {
        let name: Name<'_> = self.read(record)?;
        if name.table >= self.header().tables || name.name.len() > MAX_NAME {
            return Err(self.damaged(record, "it is too long or names no table"));
        }
        Ok(name)
    }

    /// A name, with the number and the head of its table.
    pub(crate) fn named_head(&self, record: u64) -> Result<(&str, u32, Head), Error> {
        let Name { name, table } = self.name(record)?;
        Ok((name, table, self.head(self.header().heads().start + u64::from(table))?))
    }

    /// The records among `kind` that the index has under this key, or one like it.
    pub(crate) fn candidates(
        &self,
        key: u64,
        kind: Range<u64>,
    ) -> Result<impl Iterator<Item = u64>, Error> {
        let header = self.header();
        let record = header.buckets().start + index::bucket_of(header, key);
        let bucket: Bucket = self.read(record)?;
        if bucket.iter().any(|&(_, number)| number >= header.names().end - header.blocks) {
            return Err(self.damaged(record, "it points at neither a table nor a name"));
        }
        let tagged = bucket.into_iter().filter(move |entry| entry.0 == index::tag(key));
        Ok(tagged.map(|entry| header.blocks + entry.1).filter(move |record| kind.contains(record)))
    }

    pub(crate) fn damaged(&self, record: u64, cause: impl ToString) -> Error {
        let (start, end) = (self.offset(record), self.offset(record + 1));
        let part = format!(
            "{}, up to byte {end} by its directory entry at byte {}",
            self.header().describe(record),
            self.entry(record)
        );
        Error::damaged(start, part, cause)
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.header().fmt(f)
    }
}
