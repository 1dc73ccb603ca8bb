//! Searches near the two ends, whose cost does not follow the size of the lock.

pub(crate) mod astar;
pub(crate) mod walk;
