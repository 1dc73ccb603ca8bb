//! Finds a safe's stored table in a file, or else gives one that searches.

use std::path::Path;

use ninja_safe_core::Safe;
use ninja_safe_table::{Error, TableFile};

use crate::{Miss, Table, map};

/// Hands out a [`Table`] for any safe: the stored one if it is there and whole, else a live one.
///
/// It keeps seeing its file as it was when opened. Clones share the map, and any number of
/// threads may use one at once.
#[derive(Clone, Debug)]
pub struct Oracle {
    file: Option<TableFile>,
}

impl Oracle {
    /// Maps a table file, at a cost that does not grow with it. See [`map`] for the contract.
    ///
    /// # Errors
    ///
    /// If it cannot be opened, or is not a table file that this release can read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        map(path).map(Self::from)
    }

    /// Reads a table file that is already in memory, such as one from `include_bytes!`.
    ///
    /// # Errors
    ///
    /// If the bytes are not a table file that this release can read.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        TableFile::from_bytes(bytes).map(Self::from)
    }

    /// An oracle with no file, which searches for every answer.
    ///
    /// ```
    /// use ninja_safe_query::{Lock, Miss, Oracle, Safe};
    ///
    /// let lock = Lock::default();
    /// let table = Oracle::live().table(&Safe::parse(&lock, ["0001"])?);
    /// assert_eq!(table.turns_many([lock.code("0001")?, lock.code("0002")?])?, [None, Some(4)]);
    /// assert!(matches!(table.miss(), Some(Miss::NoFile)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn live() -> Self {
        Self { file: None }
    }

    /// The file, for listing or verifying it.
    pub fn file(&self) -> Option<&TableFile> {
        self.file.as_ref()
    }

    /// The table of a safe. The answers are the same stored or live; [`Table::miss`] says why it
    /// is live.
    pub fn table(&self, safe: &Safe) -> Table {
        let miss = match self.file.as_ref().map(|file| file.find(safe)) {
            Some(Ok(Some(stored))) => return Table::stored(stored),
            Some(Ok(None)) => Miss::NotStored,
            Some(Err(error)) => Miss::Damaged(error),
            None => Miss::NoFile,
        };
        Table::live(safe, miss)
    }

    /// The table stored under a name. Only the blocks that its answers need are read.
    ///
    /// # Errors
    ///
    /// If there is no such name, or the way to it is damaged: there is then nothing to search.
    pub fn named(&self, name: &str) -> Result<Table, Error> {
        let file = self.file.as_ref().ok_or_else(|| Error::UnknownName(name.into()))?;
        file.named(name).map(Table::stored)
    }
}

impl From<TableFile> for Oracle {
    fn from(file: TableFile) -> Self {
        Self { file: Some(file) }
    }
}
