//! The oracle: answers from a memory-mapped table file, and by live search when that has no table.
//!
//! ```
//! use ninja_safe_query::{Builder, Lock, Oracle, Safe, Source};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("tables.nst");
//! let lock = Lock::default();
//! let mut builder = Builder::create(&path)?;
//! builder.add("example", &Safe::parse(&lock, ["0201", "0101", "0102", "1212", "2002"])?)?;
//! builder.finish()?;
//!
//! let oracle = Oracle::open(&path)?;
//! let stored = oracle.named("example")?;
//! assert_eq!(stored.turns(lock.code("0202")?)?, Some(6));
//!
//! let other = oracle.table(&Safe::parse(&lock, ["8888"])?);
//! assert_eq!((other.turns(lock.code("0009")?)?, other.source()), (Some(1), Source::Live));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For questions about many safes, an [`Answerer`] chooses the tables and what to keep of them.
//! Only [`map`] and the two `open`s need files, and nothing needs threads.

mod answerer;
mod map;
mod oracle;
mod question;
mod table;

pub use answerer::{Answerer, Policy};
pub use map::map;
pub use ninja_safe_core::{Code, Distance, Lock, Progress, Safe};
pub use ninja_safe_table::{Builder, Error, TableFile};
pub use oracle::Oracle;
pub use question::{Answer, Effort, Held, Question, Subject};
pub use table::{Miss, Source, Table};
