//! The fewest turns that open a combination lock when some codes jam it.
//!
//! ```
//! let blockages = ["0201", "0101", "0102", "1212", "2002"];
//! assert_eq!(ninja_safe_core::min_turns(blockages, "0202")?, Some(6));
//! # Ok::<(), ninja_safe_core::Error>(())
//! ```
//!
//! A [`Safe`] is any [`Lock`] with a start and blockages. Ask it about one target, or get its
//! [`Distances`] to all of them:
//!
//! ```
//! use ninja_safe_core::{Lock, Safe};
//!
//! let lock: Lock = "16x16x8".parse()?;
//! let safe = Safe::parse(&lock, ["001", "010"])?;
//! assert_eq!(safe.turns(lock.code("011")?)?, Some(4));
//! assert_eq!(safe.distances().turns(lock.code("001")?)?, None);
//! assert_eq!(safe.statistics().reachable, 2046);
//! # Ok::<(), ninja_safe_core::Error>(())
//! ```
//!
//! This crate does no I/O. Searches of a [large](Lock::is_large) lock use rayon's current pool.

mod aligned;
mod analysis;
mod bits;
mod compat;
mod distance;
mod error;
mod generate;
mod huge;
mod lock;
pub mod memory;
mod route;
mod safe;
#[cfg(test)]
mod samples;
mod search;
mod tuning;
pub mod wording;

pub use analysis::{Cause, Explanation, Group, Sample, Statistics, Step, Summary, Tally};
pub use analysis::{Extras, Pairs, Survey, SurveyGroup, SurveySample, SurveySummary, rows};
pub use analysis::{Maze, Names, Run, Walkthrough};
pub use compat::Turn;
pub use distance::{Distance, State};
pub use error::{Error, excerpt};
pub use generate::{Amount, Generator, Kind, Series};
pub use huge::{Budget, HugeSafe, Resource};
pub use lock::{Board, Code, Lock, LockBuilder, Move, Rules, Term};
pub use route::{CostRule, Costs, FreeMap, Nearest, Route, RouteMap, Router, Selection};
pub use safe::{Blockage, Pattern, Safe, SafeBuilder};
pub use search::{
    Distances, FreeTurns, Progress, Search, Solver, simd_level, textbook, trace_path,
    trace_path_past,
};

/// The fewest turns from `0000` to `target` on four wheels of ten, or `None` if there is no way.
///
/// # Errors
///
/// If a code is not four digits.
pub fn min_turns(
    blockages: impl IntoIterator<Item = impl AsRef<str>>,
    target: &str,
) -> Result<Option<u32>, Error> {
    let lock = Lock::default();
    Safe::parse(&lock, blockages)?.turns(lock.code(target)?)
}
