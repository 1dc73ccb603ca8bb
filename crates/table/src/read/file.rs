//! A whole file, and the lookups in it.

use ninja_safe_core::{Code, Lock, Safe};

use super::records::Records;
use crate::format::header::MAGIC;
use crate::format::{self, Head, index};
use crate::{Error, Handle, StoredTable};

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
    /// The number of its blocked codes, with patterns filled in.
    pub blocked_count: u32,
    /// The size of its table's records, which all names of one safe share.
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
        Records::new(Box::new(bytes)).map(|records| Self { records })
    }

    /// The number of names.
    pub fn name_count(&self) -> u32 {
        self.records.header().names
    }

    /// The number of different safes.
    pub fn table_count(&self) -> u32 {
        self.records.header().tables
    }

    /// Every name, in the order in which they were added.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> + use<> {
        let file = self.clone();
        self.records.header().names().map(move |record| {
            let (name, _, head) = file.records.named_head(record)?;
            let blocks = head.records().map(|block| Ok(file.records.extent(block)?.len() as u64));
            let bytes = blocks.sum::<Result<_, Error>>()?;
            let Head { lock, start, blocked_count, .. } = head;
            Ok(Entry { name: name.into(), lock, start, blocked_count, bytes })
        })
    }

    /// Every name with its table, in order. That costs far less for each than looking it up.
    pub fn named_handles(&self) -> impl Iterator<Item = Result<(&str, Handle), Error>> {
        self.records.header().names().map(|record| {
            let (name, table, head) = self.records.named_head(record)?;
            Ok((name, Handle::new(&self.records, table, head)))
        })
    }

    /// Every table once, whatever its names, in the order of their [numbers](Handle::number).
    pub fn handles(&self) -> impl Iterator<Item = Result<Handle, Error>> + use<> {
        let records = self.records.clone();
        let heads = self.records.header().heads().zip(0..);
        heads.map(move |(record, table)| Ok(Handle::new(&records, table, records.head(record)?)))
    }

    /// The table stored under a name. Its blocks are checked as probes touch them.
    ///
    /// # Errors
    ///
    /// If there is none, or the way to it is damaged.
    pub fn named(&self, name: &str) -> Result<StoredTable, Error> {
        self.handle(name).map(|handle| handle.table())
    }

    /// As [`named`](Self::named), for a table that may be asked only a few questions.
    ///
    /// # Errors
    ///
    /// As `named`.
    pub fn handle(&self, name: &str) -> Result<Handle, Error> {
        let names = self.records.header().names();
        for record in self.records.candidates(index::name_key(name), names)? {
            let (found, table, head) = self.records.named_head(record)?;
            if found == name {
                return Ok(Handle::new(&self.records, table, head));
            }
        }
        Err(Error::UnknownName(name.into()))
    }

    /// The table of a safe, if there is one. The stored lock, start and blockages are compared
    /// with the safe's, so every block has been checked. Patterns are compared as they are written,
    /// so an equal safe with other [`patterns`](Safe::patterns) is not found.
    ///
    /// # Errors
    ///
    /// If the table or the way to it is damaged.
    pub fn find(&self, safe: &Safe) -> Result<Option<StoredTable>, Error> {
        let fingerprint = format::fingerprint(safe);
        for record in self.records.candidates(fingerprint, self.records.header().heads())? {
            let head = self.records.head(record)?;
            if head.suits(safe, fingerprint) {
                let table = StoredTable::new(&self.records, record, head);
                if table.has_blockages_of(safe)? {
                    return Ok(Some(table));
                }
            }
        }
        Ok(None)
    }
}
