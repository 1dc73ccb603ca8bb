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

mod block;
mod builder;
mod cells;
mod encode;
mod error;
mod file;
mod header;
mod index;
mod proof;
mod records;
mod replacement;
mod stored;
#[cfg(test)]
mod tests;
mod verify;
mod wire;
mod writer;

pub use builder::{Builder, Totals};
pub use encode::Prepared;
pub use error::Error;
pub use file::{Entry, TableFile};
#[doc(hidden)]
pub use replacement::Replacement;
pub use stored::StoredTable;
pub use verify::Depth;
