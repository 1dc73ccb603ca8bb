//! The searches, and the order in which they are tried.
//!
//! One target: the direct [`walk`], then a bounded [`astar`] from each end, then as for all.
//! All targets: detour [`spread`]ing while few codes are not direct, else the BFS in [`wave`].

mod astar;
mod board;
mod distances;
mod plan;
mod record;
mod simd;
mod solver;
mod spread;
mod statistics;
mod stencil;
mod sweep;
mod target;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;
mod walk;
mod wave;

pub use distances::{Distances, trace_path};
pub use simd::simd_level;
pub use solver::Solver;
pub use statistics::Statistics;
