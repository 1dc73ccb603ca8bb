//! The table file: the distances of many safes, a few hundred bytes each, found through an index
//! that is read in place.
//!
//! [`Builder`] writes a file and [`TableFile`] reads one from bytes. To map a file and fall back
//! to live search, use `ninja-safe-query`.
//!
//! ```
//! use ninja_safe_core::{Lock, Safe};
//! use ninja_safe_table::{Builder, TableFile};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("tables.nst");
//! let lock = Lock::default();
//! let mut builder = Builder::create(&path)?;
//! builder.add("example", &Safe::parse(&lock, ["0201", "0101", "0102", "1212", "2002"])?)?;
//! builder.finish()?;
//!
//! let file = TableFile::from_bytes(std::fs::read(&path)?)?;
//! assert_eq!(file.named("example")?.get(lock.code("0202")?)?.turns(), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod format;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use error::Error;
pub use read::file::{Entry, TableFile};
pub use read::stored::StoredTable;
pub use read::verify::Depth;
pub use write::builder::{Builder, Totals};
pub use write::encode::Prepared;
#[doc(hidden)]
pub use write::replacement::Replacement;
