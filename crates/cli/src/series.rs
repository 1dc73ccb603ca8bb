//! The arguments that say which cases to generate.

use std::sync::Arc;

use anyhow::Result;
use ninja_safe_core::{Amount, Code, Kind, Series};

use crate::args::{Shape, one_of, usage};
use crate::remedy;

#[derive(clap::Args)]
pub(crate) struct SeriesArgs {
    /// The kinds of case
    #[arg(long, value_delimiter = ',', default_value = "random", value_parser = one_of(Kind::ALL, Kind::name))]
    kind: Vec<Kind>,
    /// The most blocked codes or turns in a case, as a number or a share such as 12.5%, or several of those
    #[arg(long, value_name = "K", value_delimiter = ',', default_value = "500")]
    blockages: Vec<Amount>,
    /// The number of cases for each kind and K
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The number of the first case, to take a slice of a longer run
    #[arg(long, value_name = "I", default_value_t = 0)]
    first: u64,
}

impl SeriesArgs {
    pub(crate) fn blocks_turns(&self) -> bool {
        self.kind.contains(&Kind::RandomTurns)
    }

    pub(crate) fn series(&self, shape: &Shape) -> Result<Arc<Series>> {
        let lock = shape.for_engine().lock.unwrap_or_default();
        let start = shape.for_engine().start(&lock)?.unwrap_or(Code::ZERO);
        let too_many = || usage("--first and --count ask for case numbers past 2^64");
        let numbers = self.first..self.first.checked_add(self.count).ok_or_else(too_many)?;
        let series = Series::new(&lock, start, &self.kind, &self.blockages, self.seed, numbers);
        series.map(Arc::new).map_err(|error| usage(remedy::worded(&error.into())))
    }
}
