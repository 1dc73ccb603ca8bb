//! Searches of the whole lock, on bitsets.
//!
//! [`bfs()`] serves any lock. It keeps its bits in [`tiles`] or in [`bricks`], and a lock's [`Plan`]
//! says which. On a grid where few codes are detoured, [`spread`] does without a BFS.

mod bfs;
mod bricks;
mod kernels;
mod layout;
mod origin;
mod plan;
mod queue;
mod record;
pub(crate) mod simd;
pub(crate) mod spread;
pub(crate) mod sweep;
mod tiles;
mod turn_masks;

pub(crate) use self::bfs::bfs;
pub(crate) use self::origin::Origin;
pub(crate) use self::plan::Plan;
pub(crate) use self::record::Record;
