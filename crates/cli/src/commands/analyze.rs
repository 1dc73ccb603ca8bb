use anyhow::Result;
use ninja_safe_engine::Study;

use super::study::Options;
use crate::args::Global;

const EXAMPLES: &str = "\
Examples:
  ninja-safe analyze data/sets
  ninja-safe analyze data/tables.nst --out statistics.parquet
  ninja-safe analyze --lock 16^3 --blocked 001,010,100
  ninja-safe analyze --generate --blockages 60%,70%,80%,90% --count 1000 --summary --plot collapse.svg";

/// Say how much can be reached from the start, and how far it is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        self.options.run(Study::FromStart, "analyzing", global)
    }
}
