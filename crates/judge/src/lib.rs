//! Tests somebody's solution, and turns a failure into a small input and a likely mistake.
//!
//! ```no_run
//! use ninja_safe_judge::{Judge, Source, suite};
//!
//! match Source::read("solution.py".as_ref(), "solution.py")?.compile()? {
//!     Err(error) => println!("{}", error.messages),
//!     Ok(program) => {
//!         if let Some(failure) = Judge::new(program).test(&suite())? {
//!             println!("It fails on\n{}", failure.small.input.test_box());
//!             failure.mistake.inspect(|mistake| println!("{mistake}"));
//!         }
//!     }
//! }
//! # Ok::<(), ninja_safe_judge::Error>(())
//! ```
//!
//! A [`Source`] file holds a LeetCode solution or a whole program. [`Program::new`] takes any command
//! that reads the Ninja's Safe format on standard input and prints one answer a line. A [`Grader`]
//! gives partial credit to a whole [`Folder`]. Solutions run with the caller's rights: this is not a
//! sandbox.

mod calls;
mod class;
mod diagnose;
mod error;
mod grade;
mod input;
mod judge;
mod known_wrong;
mod languages;
mod mistake;
mod process;
mod process_tree;
mod program;
mod runner;
mod shrink;
mod source;
mod suite;
#[cfg(test)]
mod tests;
mod trial;

pub use class::{Folder, Grader, Submission};
pub use error::Error;
pub use grade::{Grade, Outcome};
pub use input::{Case, Input};
pub use judge::{Failure, Judge};
pub use languages::Language;
pub use mistake::Mistake;
pub use program::Program;
pub use runner::Progress;
pub use source::{CompileError, Source};
pub use suite::suite;
pub use trial::{Fault, Trial};
