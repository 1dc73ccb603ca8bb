//! Routes: several starts, the nearest of several targets, and moves that have costs.

mod selection;

pub use self::selection::Selection;
