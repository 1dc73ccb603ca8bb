//! Routes: several starts, the nearest of several targets, and moves that have costs.
//!
//! [`Router`] chooses the search for each question. Without costs those are the searches of
//! [`search`](crate::search). With costs they are [`astar`], which aims at the targets, and
//! [`dijkstra`], which does not. Both add up the [`weights`] of the moves, and give the same sums.

mod astar;
mod bound;
mod costs;
mod dijkstra;
mod free;
mod jumps;
mod kept;
mod labels;
mod landmarks;
mod map;
mod path;
mod queue;
mod relax;
mod router;
mod selection;
#[cfg(test)]
mod tests;
mod turns;
mod weights;

pub use self::costs::{CostRule, Costs};
pub use self::free::FreeMap;
pub use self::map::RouteMap;
pub use self::path::{Nearest, Route};
pub use self::router::Router;
pub use self::selection::Selection;
