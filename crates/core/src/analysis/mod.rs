//! What is worked out from searches: statistics and explanations.

mod explain;
pub(crate) mod statistics;

pub use explain::Explanation;
pub use statistics::Statistics;
