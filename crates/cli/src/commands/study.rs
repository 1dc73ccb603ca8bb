//! What `analyze` and `survey` share: safes come from inputs, arguments or a generator, and each
//! gives a row, or counts towards a summary.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use ninja_safe_engine::{Cases, Error, Field, Remedy, Study, Summary, Tables};
use ninja_safe_formats::Remedy::GiveInput;

use crate::args::{Global, is_stdin, note_start};
use crate::one_safe::OneSafe;
use crate::output::Report;
use crate::picture::PictureFile;
use crate::series::SeriesArgs;
use crate::terminal::{self, counted};
use crate::{input, progress, tables};

#[derive(clap::Args)]
#[command(mut_group("SeriesArgs", |group| group.requires("generate").conflicts_with_all(["inputs", "Choice"])))]
pub(super) struct Options {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", default_value = "-", conflicts_with = "Choice")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    safe: OneSafe,
    /// Give one row for each lock and number of blockages
    #[arg(long)]
    pub(super) summary: bool,
    /// Draw the summary in an .svg or .png file
    #[arg(long, value_name = "FILE", requires = "summary")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
    /// Make the safes as `generate` does, in place of an input
    #[arg(long, conflicts_with_all = ["inputs", "Choice", "input_format", "walls", "invert", "wrap", "moves"], help_heading = "Generated safes")]
    generate: bool,
    #[command(flatten, next_help_heading = "Generated safes")]
    cases: SeriesArgs,
}

impl Options {
    /// `doing` is what the progress bar says.
    pub(super) fn run(self, study: Study, doing: &str, global: &Global) -> Result<()> {
        let mut summary = self.summary.then(|| Summary::new(study));
        if let Some(lock) = &self.safe.reading.for_engine().lock {
            let study = summary.as_ref().map_or(study, Summary::study);
            study.check(lock).map_err(|error| error.in_field(Field::Lock))?;
        }
        let columns = summary.as_ref().map_or_else(|| study.columns(), Summary::columns);
        let mut output = self.report.output(&columns)?;
        let plot = self.plot.as_deref().map(PictureFile::begin).transpose()?;
        let mut meter = None;
        let outcome = tables::with(global, |tables| {
            let (cases, bar) = self.cases(study, doing, tables)?;
            let mut rows = output.rows();
            meter = Some(cases.meter()).filter(|_| !study.ignores_start());
            let Some(summary) = &mut summary else {
                return study.rows(cases, global, rows, |rows| output.write(rows));
            };
            summary.add(cases, global)?;
            bar.finish_and_clear();
            plot.map_or(Ok(()), |plot| plot.finish(&summary.plot()))?;
            summary.rows(&mut rows);
            output.write(rows)
        });
        output.finish(outcome.map_err(|error| self.with_tip(error)))?;
        if meter.is_some_and(|meter| meter.cases() == 1 && meter.has_blocked_start()) {
            note_start("the start of the safe is blocked");
        }
        if let Some(caveat) = summary.as_ref().and_then(Summary::caveat) {
            terminal::note(format!("{caveat}; `survey --summary` keeps them apart"));
        }
        Ok(())
    }

    /// The safes, and a bar that follows them until it is dropped.
    fn cases(
        &self,
        study: Study,
        doing: &str,
        tables: &mut Tables,
    ) -> Result<(Cases, ProgressBar)> {
        let mut reading = self.safe.reading.for_engine();
        reading.routes = study.ignores_start();
        reading.on_missing_start.take_if(|_| study.ignores_start());
        if self.safe.choice.is_given() {
            let case = self.safe.choice.description(reading)?.load_safe(tables)?;
            return Ok((
                Cases::listed(vec![(case.name, Arc::new(case.safe))]),
                ProgressBar::hidden(),
            ));
        }
        if !self.generate {
            return input::safes(&self.inputs, &reading, tables, doing);
        }
        let series = self.cases.series(&self.safe.reading.shape)?;
        let cases = Cases::generated(series.clone(), 0..series.total()).with_reading(&reading);
        let meter = cases.meter();
        let bar = progress::polling(doing, Some(series.total()), move |bar| {
            bar.set_position(meter.cases());
            bar.set_message(counted(meter.cases(), "safe"));
        });
        Ok((cases, bar))
    }

    /// With no input at all, the user may have meant the bare lock.
    fn with_tip(&self, error: anyhow::Error) -> anyhow::Error {
        let is_empty =
            error.downcast_ref().and_then(Error::remedy) == Some(Remedy::Input(GiveInput));
        if is_empty && self.inputs.iter().all(|input| is_stdin(input)) {
            return anyhow!("{error} (--blocked '' gives the lock with nothing blocked)");
        }
        error
    }
}
