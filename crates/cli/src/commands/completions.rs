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
        if self.shell != Shell::Bash {
            clap_complete::generate(self.shell, &mut command, "ninja-safe", &mut script);
            return output::print(&script);
        }
        // Its bash script spells a hyphen in the command's name in two ways that never match. So
        // it is given none, and the lines that register the script get the real name back.
        clap_complete::generate(self.shell, &mut command, "ninja_safe", &mut script);
        let script = String::from_utf8(script)?.replace(" ninja_safe\n", " ninja-safe\n");
        output::print(script.as_bytes())
    }
}
