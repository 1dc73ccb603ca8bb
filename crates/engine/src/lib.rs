//! What ninja-safe can do, in its user's terms: read this input, answer these questions, study
//! these safes, draw this. The command, the Python package and the web page are all built on it.
//! They are called its *fronts*.
//!
//! A [`Description`] gives one safe (a lock, its start and what is blocked) as a user would:
//!
//! ```
//! use ninja_safe_engine::{Description, SILENT, Tables};
//!
//! let mut description = Description::default();
//! description.blocked = "0201, 0101, 0102, 1212, 2002".into();
//! description.target = Some("0202".into());
//! let (case, target) = description.load_with_target(&mut Tables::none())?;
//! assert_eq!(case.safe.answer(target, false, SILENT)?.turns, Some(6));
//! # Ok::<(), ninja_safe_engine::Error>(())
//! ```
//!
//! [`Cases`] is a stream of many, which is worked through on all cores:
//!
//! ```
//! use ninja_safe_engine::{Cases, Error, Frame, Input, Reading, SILENT, Study, Tables};
//!
//! let input = Input::bytes("two.csv", *b"blocked,target\n0001,0002\n0000,0002\n");
//! let cases = Cases::of_safes(vec![input], &Reading::default(), Tables::none());
//! let mut all = Frame::new(&Study::FromStart.columns());
//! Study::FromStart.rows(cases, &SILENT, all.clone(), |rows| Ok::<_, Error>(all.append(rows)))?;
//! let reachable = all.columns.iter().find(|values| values.column.name == "reachable");
//! assert_eq!(reachable.map(|values| &values.integers[..]), Some(&[9999, 0][..]));
//! # Ok::<(), Error>(())
//! ```
//!
//! The engine prints nothing, and its errors name no flag: each front words their
//! [`Field`] and [`Remedy`] in its own terms.

mod batch;
mod build;
mod cases;
mod corners;
mod description;
mod error;
mod explain;
mod export;
mod frame;
mod generate;
mod huge;
mod input;
mod joined;
mod loaded;
mod pairs;
mod plot;
mod question;
mod routes;
mod rows;
mod solve;
mod study;
mod tables;

pub use batch::{Footprint, Host, SILENT};
pub use cases::{Case, Cases, Chosen};
pub use description::{Description, Reading};
pub use error::{Cause, Error, Field, Remedy, Result, guarded};
pub use explain::Explained;
pub use frame::{Frame, Values};
pub use generate::TestCase;
pub use huge::{AnySafe, HugeAnswer, HugeQuestions};
pub use input::{Input, Meter};
pub use loaded::{Limit, LoadedSafe};
pub use plot::{Plot, View};
pub use question::{Answer, Goal};
pub use rows::{Cell, Column, Rows, Type};
pub use solve::{Answers, Solve};
pub use study::{Study, Summary};
pub use tables::Tables;
