use anyhow::Result;
use clap_complete::Shell;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  source <(ninja-safe completions bash)
  ninja-safe completions fish > ~/.config/fish/completions/ninja-safe.fish";

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell to complete for
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, mut command: clap::Command) -> Result<()> {
        // The generator panics if a write fails, so it must not see a pipe that may be closed.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "ninja-safe", &mut script);
        output::print(&script)
    }
}
