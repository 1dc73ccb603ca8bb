//! The reader. It takes bytes and knows nothing of files.

use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Safe};

use crate::Error;
use crate::format::header::MAGIC;
use crate::format::index;
use crate::format::wire::{self, Name};
use crate::read::records::Records;
use crate::read::stored::{CheckedHead, StoredTable};

/// The contents of a table file. Cloning is cheap.
///
/// Opening checks only the header, and a lookup only what it reads, so neither costs more in a
/// large file than in a small one. [`verify`](Self::verify) checks everything.
#[derive(Clone, Debug)]
pub struct TableFile {
    pub(crate) records: Records,
}

/// One name in a table file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name.
    pub name: String,
    /// The safe's lock.
    pub lock: Lock,
    /// The safe's start.
    pub start: Code,
    /// The number of its blockages.
    pub blocked_count: u32,
    /// The size of its table's blocks, which all names of one safe share.
    pub bytes: u64,
}

impl TableFile {
    /// The bytes that every table file begins with.
    pub const MAGIC: [u8; 8] = MAGIC;

    /// Opens the bytes of a whole file, such as a `Vec<u8>` or a memory map.
    ///
    /// # Errors
    ///
    /// If they are no table file, are from a newer release, or have a damaged header or length.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Records::new(Arc::new(bytes)).map(|records| Self { records })
    }

    /// The number of names.
    pub fn name_count(&self) -> u32 {
        self.records.header.names
    }

    /// The number of different safes.
    pub fn table_count(&self) -> u32 {
        self.records.header.tables
    }

    /// Every name, in the order in which they were added.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> + use<> {
        let file = self.clone();
        self.records.header.names().map(move |record| {
            let (name, head) = file.named_head(record)?;
            let blocks = head.blocks().map(|block| Ok(file.records.extent(block)?.len() as u64));
            let bytes = blocks.sum::<Result<_, Error>>()?;
            let CheckedHead { lock, start, wire, .. } = head;
            Ok(Entry { name: name.into(), lock, start, blocked_count: wire.blocked_count, bytes })
        })
    }

    /// The table stored under a name. Its blocks are checked as probes touch them.
    ///
    /// # Errors
    ///
    /// If there is none, or the way to it is damaged.
    pub fn named(&self, name: &str) -> Result<StoredTable, Error> {
        let names = self.records.header.names();
        for record in index::candidates(&self.records, index::name_key(name), names)? {
            let (found, head) = self.named_head(record)?;
            if found == name {
                return Ok(StoredTable::new(&self.records, head));
            }
        }
        Err(Error::UnknownName(name.into()))
    }

    /// The table of a safe, if there is one. The stored lock, start and blockages are compared
    /// with the safe's, so every block has been checked.
    ///
    /// # Errors
    ///
    /// If the table or the way to it is damaged.
    pub fn find(&self, safe: &Safe) -> Result<Option<StoredTable>, Error> {
        let fingerprint = wire::fingerprint(safe);
        for record in index::candidates(&self.records, fingerprint, self.records.header.heads())? {
            let head = CheckedHead::read(&self.records, record)?;
            if head.wire.suits(safe, fingerprint) {
                let table = StoredTable::new(&self.records, head);
                if table.has_blockages_of(safe)? {
                    return Ok(Some(table));
                }
            }
        }
        Ok(None)
    }

    pub(crate) fn name(&self, record: u64) -> Result<Name<'_>, Error> {
        let name: Name<'_> = self.records.read(record)?;
        if name.table >= self.table_count() || name.name.len() > wire::MAX_NAME {
            return Err(self.records.damaged(record, "it is too long or names no table"));
        }
        Ok(name)
    }

    fn named_head(&self, record: u64) -> Result<(&str, CheckedHead), Error> {
        let Name { name, table } = self.name(record)?;
        let head = self.records.header.heads().start + u64::from(table);
        Ok((name, CheckedHead::read(&self.records, head)?))
    }
}
