use anyhow::Result;
use ninja_safe_core::Extras;
use ninja_safe_engine::Study;

use super::study::Options;
use crate::args::Global;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe survey rock.npy --spanning
  ninja-safe survey data/sets --weak-points --weak-turns
  ninja-safe survey --lock 16^3 --blocked '1??,000/001' --pairs
  ninja-safe survey --lock 16^3 --blocked '' --pairs
  ninja-safe survey --generate --lock 128^2 --kind random-turns --blockages 40%,50%,60% --count 100 \\
    --spanning --summary --plot bonds.svg";

/// Find the connected parts (clusters), what they span, the diameter and weak points
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Add the diameter and the distances between all pairs, on locks of up to 2^18 codes
    #[arg(long)]
    pairs: bool,
    /// Add the codes whose blocking would split their part (articulation points)
    #[arg(long)]
    weak_points: bool,
    /// Add the wheels that some part spans: from end to end, or by wrapping round
    #[arg(long)]
    spanning: bool,
    /// Add the turns whose blocking would split their part (bridges)
    #[arg(long)]
    weak_turns: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let extras = Extras::default().with_pairs(self.pairs).with_weak_points(self.weak_points);
        let extras = extras.with_spanning(self.spanning).with_weak_turns(self.weak_turns);
        for (flag, is_given) in [
            ("--pairs", self.pairs),
            ("--weak-points", self.weak_points),
            ("--weak-turns", self.weak_turns),
        ] {
            if is_given && self.options.summary {
                terminal::note(format!("{flag} is ignored, as --summary has no columns for it"));
            }
        }
        self.options.run(Study::Whole(extras), "surveying", global)
    }
}
