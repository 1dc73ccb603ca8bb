//! What is worked out from searches: statistics and explanations.

mod explain;
pub(crate) mod statistics;
mod summary;

pub use explain::Explanation;
pub use statistics::Statistics;
pub use summary::{Group, Sample, Summary, Tally};
