use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_engine::{Description, Host, Limit, Plot, View};

use crate::args::{CostsFlag, Global};
use crate::one_safe::{OneSafe, Target};
use crate::picture::PictureFile;

const EXAMPLES: &str = "\
Examples:
  ninja-safe plot maze.txt --out maze.png
  ninja-safe plot --blocked 0201,0101,0102 --show detour --target 0202 --out detour.png
  ninja-safe plot --blocked-file failing-case.txt --show path --out path.svg
  ninja-safe plot --lock 500s^3:diagonal --start '0-?-?' --costs length --slice B=250 --out plane.png";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The turns from the start, or with --costs the cost
    Turns,
    /// The turns beyond those with nothing blocked
    Detour,
    /// The way to the target and the blockages that force it: code by code, or past 256 codes move by move
    Path,
    /// The walls, with the path between them
    Maze,
}

/// Draw a maze with its path, a heat map of distances, or a chart of the steps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A maze, an array or any input that holds one safe; the same as --blocked-file
    #[arg(conflicts_with = "set")]
    file: Option<PathBuf>,
    #[command(flatten)]
    safe: OneSafe,
    /// The .svg or .png file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to draw [default: maze for a maze or a map, else turns]
    #[arg(long, value_enum)]
    show: Option<Show>,
    /// Mark the path to this code, or to the nearest of several [default: the target in --blocked-file, if any]
    #[arg(long, value_name = "CODES")]
    target: Vec<String>,
    /// As `query` takes it. A picture has one path, so here several targets always mean the nearest
    #[arg(long, hide = true)]
    nearest: bool,
    /// Draw only the codes at which these wheels have these slots, such as A=12; the lock may then have 2^30 codes
    #[arg(long, value_name = "WHEEL=SLOT")]
    slice: Option<String>,
    #[command(flatten)]
    costs: CostsFlag,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        self.safe.add_file(self.file.take());
        let (file, mut plot) = (PictureFile::begin(&self.out)?, Plot::default());
        plot.view = self.show.map(|show| match show {
            Show::Turns => View::Turns,
            Show::Detour => View::Detour,
            Show::Path => View::Path,
            Show::Maze => View::Maze,
        });
        let targets = (!self.target.is_empty()).then(|| self.target.join(","));
        let target = Target { name: "--target", given: targets.as_deref() };
        let mut description = self.safe.routed(self.costs.costs.as_ref())?;
        description.limit = self.slice.is_none().then_some(Limit::PICTURE);
        let load = |description: &Description, tables: &mut _| match plot.view {
            Some(View::Path) => description.load_with_target(tables).map(|(case, _)| case),
            _ => description.load(tables).map_err(Plot::with_remedy),
        };
        let case = OneSafe::load_by(load, description, target, global)?;
        (plot.goal, plot.name, plot.slice) = (case.goal(), case.name, self.slice);
        file.finish(&global.alone(|progress| case.safe.plot(&plot, progress))?)
    }
}
