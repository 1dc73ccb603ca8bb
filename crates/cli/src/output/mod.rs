//! Rows of results, in any format, to standard output or a file.
//!
//! Workers turn cells into [`Rows`], and the one [`Output`] writes those in order.

mod aligned;
mod cell;
mod copies;
mod csv;
mod file;
mod jsonl;
pub(crate) mod npy;
mod parquet;
mod rows;
#[cfg_attr(windows, path = "stop_windows.rs")]
mod stop;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ninja_safe_engine::{Cell, Column, Footprint, Type};

use self::aligned::Aligned;
pub(crate) use self::copies::Copies;
pub(crate) use self::file::{OutFile, cannot_write, create_folder, replace, write_test};
use self::parquet::Parquet;
use self::rows::Schema;
pub(crate) use self::rows::{Format, Rows};
use crate::args::{one_of, usage};
use crate::progress;

/// The formats of `--out`, by extension.
pub(crate) const FILE_FORMATS: [(&str, Format); 3] =
    [("csv", Format::Csv), ("jsonl", Format::Jsonl), ("parquet", Format::Parquet)];

/// What the extension of `path` stands for.
pub(crate) fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T> {
    let extension = path.extension().unwrap_or_default();
    let found = known.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|found| found.1).ok_or_else(|| {
        let known: Vec<_> = known.iter().map(|(extension, _)| format!(".{extension}")).collect();
        usage(format!("{}: the extension must be one of {}", path.display(), known.join(", ")))
    })
}

/// The format of the rows: that of `--out`, else `--format`, else `default`.
pub(crate) fn choose(
    out: Option<&Path>,
    format: Option<Format>,
    default: Format,
) -> Result<Format> {
    let Some(out) = out else { return Ok(format.unwrap_or(default)) };
    match (by_extension(out, &FILE_FORMATS)?, format) {
        (by_name, Some(given)) if by_name != given => {
            Err(usage(format!("--format {} contradicts --out {}", given.name(), out.display())))
        }
        (by_name, _) => Ok(by_name),
    }
}

/// The arguments of the commands that print a report.
#[derive(clap::Args)]
pub(crate) struct Report {
    /// The format of the rows [default: table]
    #[arg(long, value_parser = one_of(Format::FOR_REPORTS, Format::name))]
    format: Option<Format>,
    /// Write to a .csv, .jsonl or .parquet file
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
}

impl Report {
    /// An output with these columns. Only JSON Lines and Parquet have room for those of lists.
    pub(crate) fn output(&self, columns: &[Column]) -> Result<Output> {
        let format = choose(self.out.as_deref(), self.format, Format::Table)?;
        let has_lists = matches!(format, Format::Jsonl | Format::Parquet);
        let columns = columns
            .iter()
            .map(|column| (column.clone(), has_lists || column.holds != Type::Integers));
        Output::new(format, self.out.as_deref(), columns.collect(), Copies::default())
    }
}

/// Writes to standard output at once, so that a reader at the other end of a pipe need not wait.
pub(crate) fn print(bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    };
    let is_shared = !bytes.is_empty() && progress::is_shown() && io::stdout().is_terminal();
    if is_shared { progress::suspend(write) } else { write() }.context("cannot write the results")
}

pub(crate) struct Output {
    schema: Arc<Schema>,
    sink: Sink,
    /// Held back until the first row, so that a command which fails at once prints nothing.
    header: Vec<u8>,
}

enum Sink {
    Stdout,
    Aligned(Aligned),
    File(OutFile),
    Parquet(Box<Parquet>, PathBuf),
}

impl Output {
    /// The cells of a row are given for all `columns`, and written for those marked `true`. A Parquet
    /// file takes the `copies` straight from the inputs.
    pub(crate) fn new(
        format: Format,
        out: Option<&Path>,
        columns: Vec<(Column, bool)>,
        copies: Copies,
    ) -> Result<Self> {
        let on_terminal = out.is_none() && format == Format::Csv && io::stdout().is_terminal();
        let keys = columns.iter().map(|(column, _)| jsonl::escaped(&column.name)).collect();
        let schema = Arc::new(Schema { format, columns, keys, on_terminal });
        let shown = schema.shown();
        let sink = match (out, format) {
            (Some(path), Format::Parquet) => {
                let parquet = Parquet::new(OutFile::begin(path)?, &shown, copies);
                Sink::Parquet(Box::new(parquet.with_context(|| cannot_write(path))?), path.into())
            }
            (Some(path), _) => Sink::File(OutFile::begin(path)?),
            (None, Format::Table) => Sink::Aligned(Aligned::new(&shown)),
            (None, _) => Sink::Stdout,
        };
        let mut header = Vec::new();
        if format == Format::Csv {
            csv::row(shown.iter().map(|column| Cell::Name(&column.name)), on_terminal, &mut header);
        }
        Ok(Self { schema, sink, header })
    }

    /// Somewhere to put rows for this output.
    pub(crate) fn rows(&self) -> Rows {
        Rows::new(&self.schema)
    }

    pub(crate) fn write(&mut self, rows: Rows) -> Result<()> {
        match &mut self.sink {
            Sink::Aligned(table) => print(&table.push(&rows.frame)),
            Sink::Parquet(parquet, path) => {
                parquet.push(rows.frame).with_context(|| cannot_write(path))
            }
            _ if rows.text.is_empty() => Ok(()),
            _ => self.write_text(&rows.text),
        }
    }

    /// Writes and empties `rows` once they are worth a system call.
    pub(crate) fn write_if_full(&mut self, rows: &mut Rows) -> Result<()> {
        if rows.footprint() < 1 << 16 {
            Ok(())
        } else {
            self.write(std::mem::replace(rows, self.rows()))
        }
    }

    fn write_text(&mut self, text: &[u8]) -> Result<()> {
        let header = std::mem::take(&mut self.header);
        [&header, text].into_iter().try_for_each(|text| match &mut self.sink {
            Sink::File(file) => file.write(text),
            _ => print(text),
        })
    }

    /// Ends the output after the work that had this `outcome`. Even after an error the rows so far
    /// are printed, but no file is changed.
    pub(crate) fn finish(mut self, outcome: Result<()>) -> Result<()> {
        if let Sink::Aligned(table) = &mut self.sink {
            let printed = print(&table.rest(outcome.is_ok()));
            return outcome.and(printed);
        }
        outcome?;
        self.write_text(&[])?;
        match self.sink {
            Sink::File(file) => file.commit(),
            Sink::Parquet(parquet, path) => {
                parquet.finish().with_context(|| cannot_write(&path))?.commit()
            }
            Sink::Stdout | Sink::Aligned(_) => Ok(()),
        }
    }
}
