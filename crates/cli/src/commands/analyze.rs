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

/// A summary, whose rows know nothing of blocked turns, and whether its safes differ in those.
#[derive(Default)]
struct Summarised {
    summary: Summary,
    first_turn_count: Option<u64>,
    turn_counts_differ: bool,
}

impl Study for FromStart {
    type Found = Statistics;
    type Sample = (Sample, u64);
    type Summary = Summarised;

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

    fn sample(safe: &Safe, found: &Statistics) -> (Sample, u64) {
        (Sample::new(safe.lock(), found), safe.blocked_turn_count())
    }

    fn add(all: &mut Summarised, (sample, turn_count): (Sample, u64)) {
        all.summary.add(sample);
        all.turn_counts_differ |= *all.first_turn_count.get_or_insert(turn_count) != turn_count;
    }

    fn summary_rows(all: &Summarised) -> impl Iterator<Item = Vec<Value<'_>>> {
        all.summary.rows()
    }

    fn curves(all: &Summarised) -> Curves {
        Curves::reachability(&all.summary)
    }

    fn caveat(all: &Summarised) -> Option<&'static str> {
        all.turn_counts_differ.then_some(
            "safes that differ only in their number of blocked turns share a row here; \
             `survey --summary` keeps them apart",
        )
    }
}
