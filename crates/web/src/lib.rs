//! What the playground's page asks of the engine.
//!
//! ```
//! use ninja_safe_web::{Edit, Puzzle, Solution};
//!
//! let puzzle = Puzzle { lock: "10^4".into(), target: "0002".into(), ..Puzzle::default() };
//! let edited = puzzle.edit(&Edit::Toggle(1))?.puzzle;
//! assert_eq!(edited.blocked, "0001");
//! assert_eq!(Solution::search(&edited)?.answer().headline, "0002 takes 4 turns.");
//! # Ok::<(), ninja_safe_web::Refusal>(())
//! ```
//!
//! Codes cross to the page as their indices. tsify declares the types here for TypeScript,
//! and only `exports.rs` calls into WebAssembly's bindings, so the rest is tested natively.

mod atlas;
mod command;
mod describe;
mod edit;
#[cfg(target_family = "wasm")]
pub mod exports;
mod limits;
mod open;
mod play;
mod puzzle;
mod shape;
mod solve;
#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use describe::Description;
pub use edit::{Edit, Edited};
pub use open::{Input, Opened};
pub use puzzle::{Puzzle, Refusal};
pub use shape::Shape;
pub use solve::{Answer, Reasons, Solution};
