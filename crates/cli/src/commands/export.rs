use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ninja_safe_engine::LoadedSafe;

use crate::args::Global;
use crate::one_safe::OneSafe;
use crate::output::{self, OutFile, Output, npy};
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  ninja-safe export --set maze --out maze.csv
  ninja-safe export --lock 100^3 --blocked-file jams.txt --out turns.npy";

/// Write every distance of one safe, in code order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    safe: OneSafe,
    /// The .csv, .jsonl, .parquet or .npy file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let of_rows = output::FILE_FORMATS.map(|(extension, format)| (extension, Some(format)));
        let format = output::by_extension(&self.out, &[&of_rows[..], &[("npy", None)]].concat())?;
        let safe = Arc::new(self.safe.load(global)?.safe);
        let bar = progress::bar("exporting", Some(safe.lock().size().into()));
        let Some(format) = format else {
            let mut file = OutFile::begin(&self.out)?;
            file.write(&npy::header(safe.lock()))?;
            safe.export_bytes(global, |bytes| {
                bar.inc(bytes.len() as u64 / 4);
                file.write(&bytes)
            })?;
            return file.commit();
        };
        let columns = LoadedSafe::EXPORT_COLUMNS.iter().map(|column| (column.clone(), true));
        let mut output = Output::new(format, Some(&self.out), columns.collect())?;
        let outcome = safe.export(global, output.rows(), |rows| {
            bar.inc(rows.count());
            output.write(rows)
        });
        bar.finish_and_clear();
        output.finish(outcome)
    }
}
