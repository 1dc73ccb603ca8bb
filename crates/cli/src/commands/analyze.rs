use anyhow::Result;
use ninja_safe_core::rows::{Column, Value};
use ninja_safe_core::{Error, Lock, Safe, Sample, Search, Statistics, Summary};
use ninja_safe_picture::Curves;

use super::study::{Options, Study};
use crate::args::Global;

const EXAMPLES: &str = "\
Examples:
  ninja-safe analyze data/sets
  ninja-safe analyze data/tables.nst --out statistics.parquet
  ninja-safe analyze --lock 16^3 --blocked 001,010,100
  ninja-safe analyze --generate --blockages 60%,70%,80%,90% --count 1000 --summary --plot collapse.svg";

/// Give the statistics of safes, each seen from its start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        self.options.run(FromStart, global)
    }
}

#[derive(Clone, Copy)]
struct FromStart;

impl Study for FromStart {
    type Found = Statistics;
    type Sample = Sample;
    type Summary = Summary;

    const DOING: &str = "analyzing";
    const SUMMARY_COLUMNS: &[Column] = Summary::COLUMNS;

    fn columns(self) -> Vec<Column> {
        Statistics::COLUMNS.to_vec()
    }

    fn is_large(self, lock: &Lock) -> bool {
        lock.is_large()
    }

    fn find(self, search: Search<'_>) -> Result<Statistics, Error> {
        search.statistics()
    }

    fn row<'a>(found: &'a Statistics, name: Option<&'a str>, safe: &'a Safe) -> Vec<Value<'a>> {
        found.row(name, safe)
    }

    fn sample(lock: &Lock, found: &Statistics) -> Sample {
        Sample::new(lock, found)
    }

    fn add(summary: &mut Summary, sample: Sample) {
        summary.add(sample);
    }

    fn summary_rows(summary: &Summary) -> impl Iterator<Item = Vec<Value<'_>>> {
        summary.rows()
    }

    fn curves(summary: &Summary) -> Curves {
        Curves::reachability(summary)
    }
}
