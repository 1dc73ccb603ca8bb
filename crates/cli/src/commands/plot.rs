use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_picture::HeatMap;

use crate::args::{self, Global};
use crate::picture::PictureFile;
use crate::resolve::OneSafe;

const EXAMPLES: &str = "\
Examples:
  ninja-safe plot --set maze --out maze.svg
  ninja-safe plot --blocked 0201,0101,0102 --show detour --target 0202 --out detour.png";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The turns from the start
    Turns,
    /// The turns beyond those with nothing blocked
    Detour,
}

/// Draw a heat map of one safe
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    safe: OneSafe,
    /// The .svg or .png file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What the colours stand for
    #[arg(long, value_enum, default_value_t = Show::Turns)]
    show: Show,
    /// Mark the path to this code
    #[arg(long, value_name = "CODE")]
    target: Option<String>,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let file = PictureFile::begin(&self.out)?;
        let chosen = self.safe.resolve_up_to(HeatMap::MAX_SIZE, global)?;
        let lock = chosen.table.lock();
        let target = self.target.map(|target| args::code(lock, "--target", &target)).transpose()?;
        let distances = chosen.read(|table| table.within(0..lock.size()))?;
        let mut map = HeatMap::new(lock, chosen.table.start(), distances)?;
        if let Some(target) = target {
            map = map.target(target, chosen.read(|table| table.path(target))?)?;
        }
        let show = match self.show {
            Show::Turns => ninja_safe_picture::Show::Turns,
            Show::Detour => ninja_safe_picture::Show::Detour,
        };
        file.finish(&map.name(chosen.name.as_deref()).show(show).draw())
    }
}
