use anyhow::{Context, Result};
use ninja_safe_engine::{Host, Limit};

use crate::args::Global;
use crate::one_safe::{OneSafe, Target};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  ninja-safe explain 0202 --blocked 0201,0101,0102,1212,2002
  ninja-safe explain --blocked-file failing-case.txt
  ninja-safe explain 333 --lock 7s^3:A-B,B+C,C --start 150
  ninja-safe explain 5555 --set wall --format json";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Plain,
    Json,
}

/// Show the steps to a target, and why the answer is what it is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The code to reach [default: the target in --blocked-file]
    #[arg(required_unless_present_any = ["blocked_file", "target_flag"])]
    target: Option<String>,
    /// The same as TARGET
    #[arg(long = "target", value_name = "CODE", conflicts_with = "target")]
    target_flag: Option<String>,
    #[command(flatten)]
    safe: OneSafe,
    /// The format of the explanation
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let target = match self.target_flag.as_deref() {
            None => Target { name: "TARGET", given: self.target.as_deref() },
            given => Target { name: "--target", given },
        };
        let (case, target) = self.safe.load_with_target(Limit::EXPLANATION, target, global)?;
        let target = target.code().filter(|_| !case.safe.is_routed());
        let target = target.context("explain takes one start and one target")?;
        let explanation = global.alone(|progress| case.safe.explain(target, progress))?;
        let text = match self.format {
            Format::Plain => explanation.to_string(),
            Format::Json => explanation.to_json() + "\n",
        };
        output::print(text.as_bytes())
    }
}
