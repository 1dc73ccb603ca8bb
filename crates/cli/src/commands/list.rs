use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::args::Global;
use crate::output::{Cell, Column, Report, Type};
use crate::tables;

const EXAMPLES: &str = "\
Examples:
  ninja-safe list data/tables.nst
  ninja-safe list --format jsonl";

const COLUMNS: [Column; 5] = [
    Column("name", Type::Text),
    Column("lock", Type::Text),
    Column("start", Type::Text),
    Column("blocked_count", Type::Integer),
    Column("bytes", Type::Integer),
];

/// List the safes in a table file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The table file [default: as for --tables]
    file: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let mut output = self.report.output(&COLUMNS)?;
        let path = tables::required(self.file, global)?;
        let file = tables::map(&path)?;
        let mut rows = output.rows();
        let outcome = file.entries().try_for_each(|entry| {
            let entry = entry.with_context(|| path.display().to_string())?;
            rows.push(&[
                Cell::Name(&entry.name),
                Cell::Lock(&entry.lock),
                Cell::Code(&entry.lock, entry.start),
                Cell::count(entry.blocked_count),
                Cell::Integer(entry.bytes as i64),
            ]);
            output.write_if_full(&mut rows)
        });
        let written = output.write(rows);
        output.finish(written.and(outcome))
    }
}
