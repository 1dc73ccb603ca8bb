use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::Explanation;
use ninja_safe_picture::{HeatMap, PathChart, Picture};
use ninja_safe_query::Table;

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
        file.finish(&match self.show {
            Show::Turns => self.heat_map(ninja_safe_picture::Show::Turns, global)?,
            Show::Detour => self.heat_map(ninja_safe_picture::Show::Detour, global)?,
            Show::Path => self.path_chart(global)?,
        })
    }

    fn target(&self) -> Target<'_> {
        Target { name: "--target", given: self.target.as_deref() }
    }

    fn heat_map(&self, show: ninja_safe_picture::Show, global: &Global) -> Result<Picture> {
        let (chosen, target) = self.safe.resolve_up_to(HeatMap::MAX_SIZE, self.target(), global)?;
        let lock = chosen.table.lock();
        let distances = chosen.read(|table| table.within(0..lock.size()))?;
        let turns = chosen.read(Table::safe)?.blocked_turn_count();
        let mut map = HeatMap::new(lock, chosen.table.start(), distances)?.blocked_turns(turns);
        if let Some(target) = target {
            map = map.target(target, chosen.read(|table| table.path(target))?)?;
        }
        Ok(map.name(chosen.name.as_deref()).show(show).draw())
    }

    fn path_chart(&self, global: &Global) -> Result<Picture> {
        let (chosen, target) =
            self.safe.resolve_case(Explanation::MAX_SIZE, self.target(), global)?;
        let chart = PathChart::search(&chosen.read(Table::safe)?, target)?;
        Ok(chart.name(chosen.name.as_deref()).draw())
    }
}
