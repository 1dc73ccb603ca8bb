//! What is worked out from searches: statistics, explanations and surveys.

pub(crate) mod explain;
mod pairs;
mod parts;
pub mod rows;
pub(crate) mod statistics;
mod summary;
mod survey;
#[cfg(test)]
mod tests;
mod weak;

pub use explain::{Cause, Explanation, Maze, Names, Run, Step, Walkthrough};
pub use statistics::Statistics;
pub use summary::{Group, Sample, Summary, SurveyGroup, SurveySample, SurveySummary, Tally};
pub use survey::{Extras, Pairs, Survey};
