//! A file's bytes as numbered, checksummed records.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use crate::Error;
use crate::format::header::{HEADER_LEN, Header};
use crate::format::wire;

#[derive(Clone)]
pub(crate) struct Records {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(crate) header: Header,
}

impl Records {
    pub(crate) fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, Error> {
        Ok(Self { header: Header::read((*bytes).as_ref())?, bytes })
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    /// Where the directory has the end of a record.
    fn entry(&self, record: u64) -> u64 {
        self.header.directory() + 8 * record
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
        let inside = HEADER_LEN as u64 <= start && start <= end && end <= self.header.directory();
        if !inside || end - start > wire::MAX_RECORD as u64 {
            let part = format!("the directory entry of {}", self.header.describe(record));
            return Err(Error::damaged(self.entry(record), part, "it points at no record"));
        }
        Ok(start as usize..end as usize)
    }

    /// Checks and decodes any record but a block, whose checksum has another seed.
    pub(crate) fn read<'a, T: Deserialize<'a>>(&'a self, record: u64) -> Result<T, Error> {
        let bytes = &self.bytes()[self.extent(record)?];
        wire::open(record, bytes).map_err(|cause| self.damaged(record, cause))
    }

    pub(crate) fn damaged(&self, record: u64, cause: impl ToString) -> Error {
        let (start, end) = (self.offset(record), self.offset(record + 1));
        let part = format!(
            "{}, up to byte {end} by its directory entry at byte {}",
            self.header.describe(record),
            self.entry(record)
        );
        Error::damaged(start, part, cause)
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.header.fmt(f)
    }
}
