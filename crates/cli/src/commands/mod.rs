//! One file for each subcommand: its arguments, and `run`.

pub(crate) mod analyze;
mod answers;
pub(crate) mod build;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod judge;
pub(crate) mod list;
pub(crate) mod plot;
pub(crate) mod query;
pub(crate) mod remove;
pub(crate) mod solve;
mod study;
pub(crate) mod survey;
pub(crate) mod verify;
