use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ninja_safe_table::Depth;

use crate::args::Global;
use crate::terminal::{self, counted};
use crate::{progress, tables};

const EXAMPLES: &str = "\
Examples:
  ninja-safe verify data/tables.nst
  ninja-safe verify --deep";

/// Check every byte of a table file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The table file [default: as for --tables]
    file: Option<PathBuf>,
    /// Also prove each distance against its neighbours
    #[arg(long)]
    deep: bool,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let path = tables::required(self.file, global)?;
        let (file, name) = (tables::map(&path)?, path.display().to_string());
        let (depth, found) = if self.deep {
            (Depth::Distances, "whole, and every distance is proved")
        } else {
            (Depth::Bytes, "whole")
        };
        let bar = progress::bar("verifying", Some(file.table_count().into()));
        let outcome = file.verify_cancellable(depth, &|_| {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        outcome.context(name.clone())?;
        let (names, tables) =
            (counted(file.name_count(), "name"), counted(file.table_count(), "table"));
        Ok(terminal::say(format!("{name} is {found}: {names}, {tables}"))?)
    }
}
