//! The rows that `solve` and `query` share.

use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::Code;
use ninja_safe_query::{Answer, Source};

use crate::args::one_of;
use crate::output::{self, Cell, Column, Format, Output, Rows, Type};

#[derive(clap::Args)]
pub(super) struct Answers {
    /// Also give the codes from the start to the target
    #[arg(long)]
    pub(super) path: bool,
    /// The format of the answers [default: plain]
    #[arg(long, value_parser = one_of(Format::FOR_ANSWERS, Format::name))]
    format: Option<Format>,
    /// Write to a .csv, .jsonl or .parquet file
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

impl Answers {
    pub(super) fn output(&self, with_names: bool) -> Result<Output> {
        let format = output::choose(self.out.as_deref(), self.format, Format::Plain)?;
        let in_full = format != Format::Plain;
        let columns = vec![
            (Column("name", Type::Text), in_full && with_names),
            (Column("target", Type::Text), in_full),
            (Column("turns", Type::Integer), true),
            (Column("source", Type::Text), in_full),
            (Column("path", Type::Texts), self.path),
        ];
        Output::new(format, self.out.as_deref(), columns)
    }
}

#[inline]
pub(super) fn push(rows: &mut Rows, name: &str, target: Code, answer: &Answer) {
    rows.push(&[
        Cell::Name(name),
        Cell::Code(&answer.lock, target),
        Cell::turns(answer.turns),
        Cell::Word(if answer.source == Source::Table { "table" } else { "live" }),
        Cell::Codes(&answer.lock, &answer.path),
    ]);
}
