//! Searches of the whole lock, on bitsets that are cut into tiles.

pub(crate) mod bfs;
pub(crate) mod board;
pub(crate) mod frontier;
pub(crate) mod record;
pub(crate) mod simd;
pub(crate) mod spread;
pub(crate) mod stencil;
pub(crate) mod sweep;
pub(crate) mod tiling;
