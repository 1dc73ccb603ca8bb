//! The records of format 2, which holds any lock, patterns and blocked turns.
//!
//! A safe that format 1 can hold has that format's blocks and fingerprint here too, so a file
//! changes its version without a search.

pub(crate) mod block;
pub(crate) mod patterns;
pub(crate) mod set;
pub(crate) mod turns;
