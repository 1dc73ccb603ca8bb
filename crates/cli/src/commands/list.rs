use std::path::PathBuf;

use anyhow::{Context, Result};
use ninja_safe_engine::{Cell, Column, Rows, Type};

use crate::args::Global;
use crate::output::Report;
use crate::tables;

const EXAMPLES: &str = "\
Examples:
  ninja-safe list data/tables.nst
  ninja-safe list --format jsonl";

const COLUMNS: &[Column] = &[
    Column::new("name", Type::Text),
    Column::new("lock", Type::Text),
    Column::new("start", Type::Text),
    Column::new("blocked_count", Type::Integer),
    Column::new("bytes", Type::Integer),
    Column::new("blocked_turns", Type::Integer),
];

/// List what a table file holds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The table file [default: as for --tables]
    file: Option<PathBuf>,
    /// Add the number of blocked turns, which takes reading each safe
    #[arg(long)]
    blocked_turns: bool,
    #[command(flatten)]
    report: Report,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let shown = COLUMNS.len() - usize::from(!self.blocked_turns);
        let mut output = self.report.output(&COLUMNS[..shown])?;
        let path = tables::required(self.file, global)?;
        let file = tables::map(&path)?;
        let mut rows = output.rows();
        let outcome = file.entries().try_for_each(|entry| {
            let entry = entry.with_context(|| path.display().to_string())?;
            let safe = self.blocked_turns.then(|| file.named(&entry.name)?.safe());
            let safe = safe.transpose().with_context(|| path.display().to_string())?;
            let cells = [
                Cell::Name(&entry.name),
                Cell::Lock(&entry.lock),
                Cell::Code(&entry.lock, entry.start),
                Cell::Integer(entry.blocked_count.into()),
                Cell::Integer(entry.bytes as i64),
                safe.map_or(Cell::Missing, |safe| Cell::Integer(safe.blocked_turn_count() as i64)),
            ];
            rows.push(&cells[..shown]);
            output.write_if_full(&mut rows)
        });
        let written = output.write(rows);
        output.finish(written.and(outcome))
    }
}
