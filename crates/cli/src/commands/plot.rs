use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_engine::{Description, Host, Limit, View};

use crate::args::Global;
use crate::one_safe::{OneSafe, Target};
use crate::picture::PictureFile;

const EXAMPLES: &str = "\
Examples:
  ninja-safe plot --set maze --out maze.svg
  ninja-safe plot --blocked 0201,0101,0102 --show detour --target 0202 --out detour.png
  ninja-safe plot --blocked-file failing-case.txt --show path --out path.svg";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The turns from the start
    Turns,
    /// The turns beyond those with nothing blocked
    Detour,
    /// The way to the target, code by code, and the blockages that force it
    Path,
}

/// Draw a heat map of one safe, or the path to a target
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    safe: OneSafe,
    /// The .svg or .png file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to draw
    #[arg(long, value_enum, default_value_t = Show::Turns)]
    show: Show,
    /// Mark the path to this code [default: the target in --blocked-file, if any]
    #[arg(long, value_name = "CODE")]
    target: Option<String>,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let file = PictureFile::begin(&self.out)?;
        let target = Target { name: "--target", given: self.target.as_deref() };
        let view = match self.show {
            Show::Turns => View::Turns,
            Show::Detour => View::Detour,
            Show::Path => View::Path,
        };
        let case = match view {
            View::Path => self.safe.load_with_target(Limit::PICTURE, target, global)?.0,
            _ => self.safe.load_by(Description::load, Limit::PICTURE, target, global)?,
        };
        let name = case.name.as_deref();
        file.finish(&global.alone(|progress| case.safe.plot(view, case.target, name, progress))?)
    }
}
