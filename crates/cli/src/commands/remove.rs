use std::collections::HashSet;

use anyhow::{Context, Result};
use ninja_safe_table::Builder;

use crate::args::Global;
use crate::output::{self, cannot_write};
use crate::{progress, tables};

const EXAMPLES: &str = "\
Examples:
  ninja-safe remove maze wall --tables data/tables.nst";

/// Remove names from the table file, and the tables that are left with none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The names to remove
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        let path = tables::required(None, global)?;
        // The file is read only now, when no other writer can change it.
        let (file, _watch) = output::replace(&path)?;
        let old = tables::map(&path)?;
        let mut seen = HashSet::new();
        self.names.retain(|name| seen.insert(name.clone()));
        // An unknown name is refused before a large file is checked and copied.
        for name in &self.names {
            old.handle(name).map_err(|error| tables::in_file(&path, error))?;
        }
        let bar = progress::bar("removing", None);
        let totals = Builder::edit(file, &old).and_then(|mut builder| {
            drop(old);
            self.names.iter().try_for_each(|name| builder.remove(name))?;
            builder.finish()
        });
        bar.finish_and_clear();
        tables::report(&path, totals.with_context(|| cannot_write(&path))?)
    }
}
