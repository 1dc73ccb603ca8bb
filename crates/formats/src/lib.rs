//! Reads and writes cases in the formats that people have them in: lists, tables, mazes, pictures
//! and arrays. Reading Parquet needs the feature `parquet`.
//!
//! ```
//! use ninja_safe_formats::{Options, Purpose, Reader, Subject};
//!
//! let pasted = r#"Input: deadends = ["0201","0101","0102","1212","2002"], target = "0202""#;
//! for draft in Reader::new("example.txt", pasted.as_bytes(), &Options::new(Purpose::Cases))? {
//!     let case = draft?.parse()?;
//!     let (Subject::Given(safe), Some(target)) = (case.subject, case.target) else { continue };
//!     assert_eq!((case.name.as_str(), safe.turns(target)?), ("example-1", Some(6)));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] streams, and where it can it only finds the end of each case. The rest of the work
//! is in [`Draft::parse`], which any thread may do.

mod begin;
mod binary;
mod case;
mod characters;
mod codes;
mod compat;
mod context;
mod coordinates;
mod csv;
mod detect;
mod ends;
mod error;
mod fields;
mod format;
mod grid;
mod huge;
mod jsonl;
mod judge;
mod locks;
mod ninja;
#[cfg(feature = "parquet")]
mod parquet;
mod paste;
mod reader;
mod text;
mod uva;
mod word;
mod write;

pub use binary::Binary;
pub use case::{Case, Subject};
pub use codes::{Targets, parse_blockages, parse_codes, parse_targets};
pub use compat::PlainRows;
pub use context::{Options, Purpose};
pub use csv::defuse;
pub use detect::grid_format;
pub use ends::{Ends, parse_selection};
pub use error::{Error, ErrorKind, Remedy};
pub use format::Format;
pub use grid::GridOptions;
pub use grid::scenario::Maps;
pub use huge::{HugeCase, parse_huge_blockages, parse_huge_codes};
pub use locks::Locks;
#[cfg(feature = "parquet")]
pub use parquet::ParquetFile;
pub use reader::{Draft, Reader};
pub use write::CaseWriter;
