//! The table file: the distances of many safes, a few hundred bytes each, found through an index
//! that is read in place.
//!
//! [`Builder`] writes one to disk or to memory, and [`TableFile`] reads one from bytes. To map a
//! file and fall back to live search, use `ninja-safe-query`.
//!
//! ```
//! use ninja_safe_core::{Lock, Safe};
//! use ninja_safe_table::{Builder, TableFile};
//!
//! let lock = Lock::default();
//! let mut builder = Builder::in_memory();
//! builder.add("example", &Safe::parse(&lock, ["0201", "0101", "0102", "1212", "2002"])?)?;
//!
//! let file = TableFile::from_bytes(builder.into_bytes()?)?;
//! assert_eq!(file.named("example")?.get(lock.code("0202")?)?.turns(), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compat;
mod error;
mod format;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use error::Error;
pub use read::{Depth, Entry, Handle, StoredTable, TableFile};
pub use write::{Builder, Prepared, Preparer, Replacement, Store, Totals};
