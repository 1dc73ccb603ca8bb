use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::args::{CostsFlag, Global, usage};
use crate::one_safe::OneSafe;
use crate::output::{self, Copies, OutFile, Output, npy};
use crate::{progress, tables};

const EXAMPLES: &str = "\
Examples:
  ninja-safe export --set maze --out maze.csv
  ninja-safe export --lock 100^3 --blocked-file jams.txt --out turns.npy
  ninja-safe export --lock 8^3 --blocked-file failed.txt --start 000,444 --previous --out hops.csv";

/// Write the distance to every cell, node or code
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A maze, an array or any input that holds one safe; the same as --blocked-file
    #[arg(conflicts_with = "set")]
    file: Option<PathBuf>,
    #[command(flatten)]
    safe: OneSafe,
    /// The .csv, .jsonl, .parquet or .npy file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also give the code before each one on its path, which is the next hop towards the start
    #[arg(long)]
    previous: bool,
    #[command(flatten)]
    costs: CostsFlag,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        self.safe.add_file(self.file.take());
        let of_rows = output::FILE_FORMATS.map(|(extension, format)| (extension, Some(format)));
        let format = output::by_extension(&self.out, &[&of_rows[..], &[("npy", None)]].concat())?;
        if self.previous && format.is_none() {
            return Err(usage("--previous needs a .csv, .jsonl or .parquet file"));
        }
        let description = self.safe.routed(self.costs.costs.as_ref())?;
        let safe =
            Arc::new(tables::with(global, |tables| Ok(description.load_safe(tables)?))?.safe);
        let bar = progress::bar("exporting", Some(safe.lock().size().into()));
        let Some(format) = format else {
            let mut file = OutFile::begin(&self.out)?;
            file.write(&npy::header(safe.lock(), safe.has_costs()))?;
            let width = if safe.has_costs() { 8 } else { 4 };
            safe.export_bytes(global, |bytes| {
                bar.inc(bytes.len() as u64 / width);
                file.write(&bytes)
            })?;
            return file.commit();
        };
        let columns = safe.export_columns(self.previous);
        let mut output = Output::new(format, Some(&self.out), columns, Copies::default())?;
        let outcome = safe.export(self.previous, global, output.rows(), |rows| {
            bar.inc(rows.count());
            output.write(rows)
        });
        bar.finish_and_clear();
        output.finish(outcome)
    }
}
