//! Reads and writes cases in the text formats that people have them in.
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

mod binary;
mod case;
mod codes;
mod compat;
mod context;
mod csv;
mod detect;
mod ends;
mod error;
mod fields;
mod format;
mod huge;
mod jsonl;
mod judge;
mod locks;
mod maze;
mod ninja;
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
pub use ends::{Ends, parse_selection};
pub use error::{Error, ErrorKind, Remedy};
pub use format::Format;
pub use huge::{HugeCase, parse_huge_blockages, parse_huge_codes};
pub use locks::Locks;
pub use reader::{Draft, Reader};
pub use write::CaseWriter;
