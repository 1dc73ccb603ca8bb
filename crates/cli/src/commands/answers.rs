//! The output of `solve` and `query`: its flags, its columns, and a row for each answer or failure.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ninja_safe_core::excerpt;
use ninja_safe_core::wording::decimal;
use ninja_safe_engine::{
    self as engine, Answer, Cell, Column, Error, Footprint, HugeAnswer, Input, Rows as _, Type,
};
use ninja_safe_query::Source;

use crate::args::{CostsFlag, one_of, usage};
use crate::output::{self, Copies, Format, Output, Rows};
use crate::{remedy, terminal};

#[derive(clap::Args)]
pub(super) struct Answers {
    /// Also give the codes from the start to the target
    #[arg(long)]
    pub(super) path: bool,
    #[command(flatten)]
    pub(super) costs: CostsFlag,
    /// Give a bad row an error in place of an answer, go on, and exit with 1 at the end
    #[arg(long)]
    pub(super) keep_going: bool,
    /// The format of the answers [default: plain]
    #[arg(long, value_parser = one_of(Format::FOR_ANSWERS, Format::name))]
    format: Option<Format>,
    /// Write to a .csv, .jsonl or .parquet file
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

impl Answers {
    pub(super) fn is_plain(&self) -> bool {
        self.out.is_none() && matches!(self.format, None | Some(Format::Plain))
    }

    pub(super) fn open(
        &self,
        with_names: bool,
        has_costs: bool,
        carried: &[String],
        inputs: &[Input],
    ) -> Result<Sheet> {
        let format = output::choose(self.out.as_deref(), self.format, Format::Plain)?;
        let in_full = format != Format::Plain;
        let mut columns = vec![
            (Column::new("name", Type::Text), in_full && with_names),
            (Column::new("target", Type::Text), in_full),
            (Column::new("turns", Type::Integer), true),
            (Column::new("source", Type::Text), in_full),
            (Column::new("path", Type::Texts), self.path),
            (Column::new("cost", Type::Real), in_full && has_costs),
        ];
        self.check_carried(carried, has_costs)?;
        columns.extend(carried.iter().map(|name| (Column::named(name, Type::Text), true)));
        columns.push((Column::new("error", Type::Text), in_full && self.keep_going));
        let copies =
            if format == Format::Parquet { Copies::of(carried, inputs) } else { Copies::default() };
        let output = Output::new(format, self.out.as_deref(), columns, copies)?;
        Ok(Sheet { output, failures: 0, shows_cost_alone: has_costs && !in_full })
    }

    /// The same names are refused in every format, so that a change of format breaks no command.
    fn check_carried(&self, carried: &[String], has_costs: bool) -> Result<()> {
        let mut taken = ["name", "target", "turns", "source"].map(String::from).to_vec();
        taken.extend(self.path.then(|| "path".into()));
        taken.extend(has_costs.then(|| "cost".into()));
        taken.extend(self.keep_going.then(|| "error".into()));
        for name in carried {
            if name.is_empty() {
                return Err(usage("--carry: found an empty name, expected names such as id,start"));
            }
            if taken.contains(&name.to_lowercase()) {
                let name = excerpt(name);
                return Err(usage(format!("--carry: the answers already have a column {name}")));
            }
            taken.push(name.to_lowercase());
        }
        Ok(())
    }
}

/// Where the answers go.
pub(super) struct Sheet {
    output: Output,
    failures: u64,
    shows_cost_alone: bool,
}

impl Sheet {
    /// Somewhere to put answers for this sheet.
    pub(super) fn empty(&self) -> Answered {
        Answered {
            rows: self.output.rows(),
            shows_cost_alone: self.shows_cost_alone,
            failures: 0,
            messages: Vec::new(),
            message_bytes: 0,
        }
    }

    pub(super) fn write(
        &mut self,
        Answered { rows, failures, messages, .. }: Answered,
    ) -> Result<()> {
        self.failures += failures;
        self.output.write(rows)?;
        messages.into_iter().for_each(terminal::error);
        Ok(())
    }

    /// As [`Output::finish`]. Bad rows fail the command only once its file is written.
    pub(super) fn finish(self, outcome: Result<()>) -> Result<()> {
        self.output.finish(outcome)?;
        if self.failures > 0 {
            bail!("{} could not be answered", terminal::counted(self.failures, "row"));
        }
        Ok(())
    }
}

/// A run of answers.
#[derive(Clone)]
pub(super) struct Answered {
    rows: Rows,
    /// Whether the cost stands in place of the turns.
    shows_cost_alone: bool,
    failures: u64,
    /// The failures' messages, for standard error, if the rows have no column for them.
    messages: Vec<String>,
    message_bytes: usize,
}

impl Footprint for Answered {
    fn footprint(&self) -> usize {
        self.rows.footprint() + self.message_bytes
    }
}

impl engine::Answers for Answered {
    fn is_in_full(&self) -> bool {
        self.rows.format() != Format::Plain
    }

    #[inline]
    fn answer(&mut self, name: &str, answer: &Answer, carried: &[Option<String>]) {
        let cost = self.shows_cost_alone.then(|| answer.cost.map_or("-1".into(), decimal));
        let cells = [
            Cell::Name(name),
            Cell::code(&answer.lock, answer.target),
            cost.as_deref().map_or(Cell::turns(answer.turns), Cell::Word),
            Cell::Word(if answer.source == Source::Table { "table" } else { "live" }),
            Cell::Codes(&answer.lock, &answer.path),
            Cell::cost(answer.cost),
            Cell::Missing,
        ];
        self.push_cells(&cells, carried);
    }

    fn huge_answer(&mut self, name: &str, answer: &HugeAnswer, carried: &[Option<String>]) {
        let cells = [
            Cell::Name(name),
            Cell::Word(&answer.target),
            Cell::turns(answer.turns),
            Cell::Word("live"),
            Cell::Words(&answer.path),
            Cell::Missing,
            Cell::Missing,
        ];
        self.push_cells(&cells, carried);
    }

    fn failure(&mut self, name: &str, error: &Error, carried: &[Option<String>]) {
        let (message, is_plain) = (remedy::worded(error), self.rows.format() == Format::Plain);
        let [turns, path] =
            if is_plain { [Cell::Word("error"), Cell::Words(&[])] } else { [Cell::Missing; 2] };
        let cells = [
            Cell::Name(name),
            Cell::Missing,
            turns,
            Cell::Missing,
            path,
            Cell::Missing,
            Cell::Name(&message),
        ];
        self.push_cells(&cells, carried);
        self.failures += 1;
        if is_plain {
            self.message_bytes += message.len();
            self.messages.push(message);
        }
    }
}

impl Answered {
    /// The carried fields go before the last cell, which is the error.
    #[inline]
    fn push_cells(&mut self, cells: &[Cell<'_>; 7], carried: &[Option<String>]) {
        if carried.is_empty() {
            return self.rows.push(cells);
        }
        let [own @ .., error] = *cells;
        let carried = carried.iter().map(|field| field.as_deref().map_or(Cell::Missing, as_typed));
        self.rows.push(&own.into_iter().chain(carried).chain([error]).collect::<Vec<_>>());
    }
}

/// A number with a sign is no formula, so it is spared the guard that would change it.
fn as_typed(text: &str) -> Cell<'_> {
    let is_number = text.starts_with(['-', '+'])
        && text.ends_with(|last: char| last.is_ascii_digit())
        && text.parse::<f64>().is_ok();
    if is_number { Cell::Word(text) } else { Cell::Name(text) }
}
