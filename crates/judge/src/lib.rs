//! Tests somebody's solution, and turns a failure into a small input and a likely mistake.
//!
//! ```no_run
//! use ninja_safe_judge::{Judge, Program, suite};
//!
//! let judge = Judge::new(Program::new("python3", ["solution.py"]));
//! if let Some(failure) = judge.test(&suite())? {
//!     println!("It fails on\n{}", failure.small.input.text());
//!     failure.mistake.inspect(|mistake| println!("{mistake}"));
//! }
//! # Ok::<(), ninja_safe_judge::Error>(())
//! ```
//!
//! The program reads the Ninja's Safe format on standard input, and prints one answer a line. It
//! runs with the caller's rights: this is no sandbox.

mod diagnose;
mod error;
mod input;
mod judge;
mod known_wrong;
mod mistake;
mod process_tree;
mod program;
mod runner;
mod shrink;
mod suite;
#[cfg(test)]
mod tests;
mod trial;

pub use error::Error;
pub use input::{Case, Input};
pub use judge::{Failure, Judge};
pub use mistake::Mistake;
pub use program::Program;
pub use runner::Progress;
pub use suite::suite;
pub use trial::{Fault, Trial};
