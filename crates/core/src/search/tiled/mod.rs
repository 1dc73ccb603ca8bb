//! Searches of the whole lock, on bitsets that are cut into tiles.
//!
//! What they work out beforehand has three lifetimes: a [`Layout`] follows from the lock, an
//! [`Origin`] from the start too, and [`Bars`](bars::Bars) from one safe.

mod bars;
pub(crate) mod bfs;
mod board;
mod bricks;
mod by_code;
mod frontier;
mod layout;
mod origin;
mod record;
mod shifts;
pub(crate) mod simd;
pub(crate) mod spread;
mod stencil;
pub(crate) mod sweep;
mod tiling;

pub(crate) use self::bricks::Bricking;
pub(crate) use self::layout::Layout;
pub(crate) use self::origin::Origin;
pub(crate) use self::record::Record;
