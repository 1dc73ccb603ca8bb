//! The searches.

mod distances;
pub(crate) mod free;
pub(crate) mod local;
pub(crate) mod plan;
mod solver;
mod target;
#[cfg(test)]
mod tests;
pub mod textbook;
pub(crate) mod tiled;

pub use distances::{Distances, trace_path};
pub use solver::Solver;
pub use tiled::simd::simd_level;
