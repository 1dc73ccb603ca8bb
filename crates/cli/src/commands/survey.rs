use anyhow::{Result, anyhow};
use ninja_safe_core::rows::{Column, Value};
use ninja_safe_core::{Error, Extras, Lock, Safe, Search, Survey, SurveySample, SurveySummary};
use ninja_safe_picture::Curves;

use super::study::{Options, Study};
use crate::args::Global;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe survey data/sets --weak-points
  ninja-safe survey --lock 16^3 --blocked '1??,000/001' --pairs
  ninja-safe survey --lock 16^3 --blocked '' --pairs
  ninja-safe survey --generate --lock 128^2 --kind random-turns --blockages 40%,50%,60% --count 100 \\
    --summary --plot bonds.svg";

/// Describe whole safes: their parts, all distances and weak points
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Add the diameter and the distances between all pairs, on locks of up to 2^18 codes
    #[arg(long)]
    pairs: bool,
    /// Add the codes whose blocking would split their part
    #[arg(long)]
    weak_points: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let extras = Extras::default().with_pairs(self.pairs).with_weak_points(self.weak_points);
        if !self.options.summary {
            return self.options.run(extras, global);
        }
        for (flag, is_given) in [("--pairs", self.pairs), ("--weak-points", self.weak_points)] {
            if is_given {
                terminal::note(format!("{flag} is ignored, as --summary has no columns for it"));
            }
        }
        self.options.run(Extras::default(), global)
    }
}

impl Study for Extras {
    type Found = Survey;
    type Sample = SurveySample;
    type Summary = SurveySummary;

    const DOING: &str = "surveying";
    const SUMMARY_COLUMNS: &[Column] = SurveySummary::COLUMNS;

    fn columns(self) -> Vec<Column> {
        Survey::columns(self)
    }

    fn check(self, lock: &Lock) -> Result<()> {
        Extras::check(self, lock).map_err(|error| match error {
            Error::TooLarge { size, limit, .. } => anyhow!(
                "the lock {lock} has {size} codes, and --pairs takes up to 2^{} ({limit})",
                limit.ilog2()
            ),
            error => anyhow!("{error}; `analyze` describes it from a start"),
        })
    }

    fn is_large(self, lock: &Lock) -> bool {
        Extras::is_large(self, lock)
    }

    fn find(self, search: Search<'_>) -> Result<Survey, Error> {
        search.survey(self)
    }

    fn row<'a>(found: &'a Survey, name: Option<&'a str>, safe: &'a Safe) -> Vec<Value<'a>> {
        found.row(name, safe)
    }

    fn sample(safe: &Safe, found: &Survey) -> SurveySample {
        SurveySample::new(safe.lock(), found)
    }

    fn add(summary: &mut SurveySummary, sample: SurveySample) {
        summary.add(sample);
    }

    fn summary_rows(summary: &SurveySummary) -> impl Iterator<Item = Vec<Value<'_>>> {
        summary.rows()
    }

    fn curves(summary: &SurveySummary) -> Curves {
        Curves::wholeness(summary)
    }
}
