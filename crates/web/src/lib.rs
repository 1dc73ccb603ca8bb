//! What the playground's page asks of the engine.
//!
//! ```
//! use ninja_safe_web::{Edit, Fields, Puzzle};
//!
//! let fields = Fields { lock: "10^4".into(), target: "0002".into(), ..Fields::default() };
//! let puzzle = Puzzle::Lock(fields).edit(&Edit::Toggle(vec![0, 0, 0, 1]))?.puzzle;
//! assert_eq!(puzzle.solve(None)?.headline, "0002 takes 4 turns.");
//! # Ok::<(), ninja_safe_web::Refusal>(())
//! ```
//!
//! A code crosses to the page as its list of slots, so a lock may be of any size. tsify declares the
//! types here for TypeScript, and only `exports.rs` needs WebAssembly, so the rest is tested natively.

mod atlas;
mod command;
mod describe;
mod edit;
#[cfg(target_family = "wasm")]
pub mod exports;
mod fields;
mod limits;
mod link;
mod maze;
mod open;
mod play;
mod puzzle;
mod reasons;
mod refusal;
mod solve;
#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use command::Command;
pub use describe::{Board, Description};
pub use edit::{Drawing, Edit, Edited, End, Reshape};
pub use fields::Fields;
pub use link::{Editor, Link};
pub use maze::Maze;
pub use open::{Opened, Opening};
pub use puzzle::{Puzzle, Slots};
pub use reasons::Reasons;
pub use refusal::Refusal;
pub use solve::Way;
