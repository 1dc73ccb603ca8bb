//! What `analyze` and `survey` share: safes come from inputs, arguments or a generator, and each
//! gives a row, or a sample for a summary.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;
use ninja_safe_core::rows::{self, Value};
use ninja_safe_core::{Error, Lock, Safe, Search};
use ninja_safe_formats::{self as formats, Purpose, Remedy};
use ninja_safe_picture::Curves;

use crate::args::{Global, is_stdin, usage};
use crate::input::Cases;
use crate::one_safe::OneSafe;
use crate::output::{Column, Layout, Output, Report, Rows};
use crate::picture::PictureFile;
use crate::pipeline::{self, Each, Job, Piece, Source};
use crate::progress;
use crate::resolve::Resolver;
use crate::series::{self, SeriesArgs};
use crate::terminal::{self, counted};

/// The steps of the bar that follows the work on one large safe.
const STEPS: u64 = 1000;

/// What a command finds out about each safe.
pub(super) trait Study: Copy + Send + 'static {
    type Found;
    type Sample: Send + 'static;
    type Summary: Default;

    /// What the progress bar says.
    const DOING: &str;
    const SUMMARY_COLUMNS: &[rows::Column];

    fn columns(self) -> Vec<rows::Column>;

    /// Refuses a lock that cannot be studied.
    fn check(self, _lock: &Lock) -> Result<()> {
        Ok(())
    }

    /// Whether the work on one safe uses all the threads.
    fn is_large(self, lock: &Lock) -> bool;

    fn find(self, search: Search<'_>) -> Result<Self::Found, Error>;

    fn row<'a>(found: &'a Self::Found, name: Option<&'a str>, safe: &'a Safe) -> Vec<Value<'a>>;

    fn sample(safe: &Safe, found: &Self::Found) -> Self::Sample;

    fn add(summary: &mut Self::Summary, sample: Self::Sample);

    fn summary_rows(summary: &Self::Summary) -> impl Iterator<Item = Vec<Value<'_>>>;

    fn curves(summary: &Self::Summary) -> Curves;

    /// What the summary's reader would not guess from its rows.
    fn caveat(_summary: &Self::Summary) -> Option<&'static str> {
        None
    }
}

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
    #[arg(long, conflicts_with_all = ["inputs", "Choice", "input_format"], help_heading = "Generated safes")]
    generate: bool,
    #[command(flatten, next_help_heading = "Generated safes")]
    cases: SeriesArgs,
}

impl Options {
    pub(super) fn run<S: Study>(self, study: S, global: &Global) -> Result<()> {
        if let Some(lock) = &self.safe.reading().shape.lock {
            study.check(lock).map_err(usage)?;
        }
        let columns = if self.summary { S::SUMMARY_COLUMNS.to_vec() } else { study.columns() };
        let output = self.report.output(&Vec::from_iter(columns.into_iter().map(Column::from)))?;
        let plot = self.plot.as_deref().map(PictureFile::begin).transpose()?;
        let examiner = Examiner { study, layout: output.layout.clone(), summary: self.summary };
        let mut results = Results { examiner, output, summary: S::Summary::default(), count: 0 };
        let outcome = self.examine_all(&mut results, global);

        let Results { mut output, summary, .. } = results;
        let outcome = outcome.and_then(|()| {
            plot.map_or(Ok(()), |plot| plot.finish(&S::curves(&summary).draw()))?;
            let mut rows = output.rows();
            S::summary_rows(&summary).for_each(|row| rows.push_values(row));
            output.write(rows)
        });
        output.finish(outcome)?;
        if let Some(caveat) = S::caveat(&summary) {
            terminal::note(caveat);
        }
        Ok(())
    }

    fn examine_all<S: Study>(&self, results: &mut Results<S>, global: &Global) -> Result<()> {
        let (reading, study) = (self.safe.reading(), results.examiner.study);
        if self.safe.is_given() {
            let chosen = self.safe.resolve(global)?;
            study.check(chosen.table.lock())?;
            return results.examine(chosen.name.as_deref(), &chosen.read(|table| table.safe())?);
        }
        if self.generate {
            let series = self.cases.series(&reading.shape)?;
            let bar = progress::bar(S::DOING, Some(series.total()));
            let (cases, made) = (series.clone(), bar.clone());
            let make = move |place| {
                made.inc(1);
                cases
                    .case(place)
                    .map(|(name, safe, _)| (name, safe))
                    .context("there is no such case")
            };
            return results.stream(
                series::threads(&series, global.threads()),
                Each(0..series.total()),
                make,
                &bar,
            );
        }
        let mut cases = Cases::new(&self.inputs, reading.options(Purpose::Safes))?;
        let bar = cases.show_progress(S::DOING);
        let mut resolver = Resolver::new(global, &reading.shape)?;
        let read = move |item| {
            let named = resolver.safe(item)?;
            study.check(named.safe.lock()).with_context(|| match &named.place {
                (input, Some(line)) => format!("{input}:{line}"),
                (input, None) => format!("{input}: the safe {:?}", named.name),
            })?;
            Ok((named.name, named.safe))
        };
        results.stream(global.threads(), cases, read, &bar).map_err(|error| {
            let remedy = error.downcast_ref().and_then(formats::Error::remedy);
            if remedy == Some(Remedy::GiveInput) && self.inputs.iter().all(|input| is_stdin(input))
            {
                return anyhow!("{error:#} (--blocked '' gives the lock with nothing blocked)");
            }
            error
        })
    }
}

/// Where the results of the safes go, in order.
struct Results<S: Study> {
    examiner: Examiner<S>,
    output: Output,
    summary: S::Summary,
    count: u64,
}

impl<S: Study> Results<S> {
    fn stream<I: Source>(
        &mut self,
        threads: usize,
        items: I,
        safe_of: impl FnMut(I::Item) -> Result<(String, Safe)> + Clone + Send + 'static,
        bar: &ProgressBar,
    ) -> Result<()> {
        let job = Work { safe_of, examiner: self.examiner.clone() };
        let outcome = pipeline::run(threads, items, job, |piece| {
            match piece {
                Piece::Done(done) => self.take(done)?,
                Piece::Large((name, safe)) => self.examine(Some(&name), &safe)?,
            }
            if !bar.is_hidden() {
                bar.set_message(counted(self.count, "safe"));
            }
            Ok(())
        });
        bar.finish_and_clear();
        outcome
    }

    /// Examines one safe on this thread and the global pool, with a bar of its own.
    fn examine(&mut self, name: Option<&str>, safe: &Safe) -> Result<()> {
        let (mut done, bar) = (self.examiner.begin(), progress::bar("one safe", Some(STEPS)));
        let show = |share: f64| {
            bar.set_position((share * STEPS as f64) as u64);
            ControlFlow::Continue(())
        };
        self.examiner.examine(name, safe, safe.search().with_progress(&show), &mut done)?;
        bar.finish_and_clear();
        self.take(done)
    }

    fn take(&mut self, done: Examined<S>) -> Result<()> {
        self.count += done.count;
        done.samples.into_iter().for_each(|sample| S::add(&mut self.summary, sample));
        self.output.write(done.rows)
    }
}

#[derive(Clone)]
struct Examiner<S> {
    study: S,
    layout: Arc<Layout>,
    summary: bool,
}

struct Examined<S: Study> {
    rows: Rows,
    samples: Vec<S::Sample>,
    count: u64,
}

impl<S: Study> Examiner<S> {
    fn begin(&self) -> Examined<S> {
        Examined { rows: Rows::new(&self.layout), samples: Vec::new(), count: 0 }
    }

    fn examine(
        &self,
        name: Option<&str>,
        safe: &Safe,
        search: Search<'_>,
        done: &mut Examined<S>,
    ) -> Result<()> {
        let found = self.study.find(search)?;
        done.count += 1;
        if self.summary {
            done.samples.push(S::sample(safe, &found));
        } else {
            done.rows.push_values(S::row(&found, name, safe));
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Work<S, F> {
    safe_of: F,
    examiner: Examiner<S>,
}

impl<S: Study, Item, F> Job<Item> for Work<S, F>
where
    F: FnMut(Item) -> Result<(String, Safe)> + Clone + Send + 'static,
{
    type Done = Examined<S>;
    type Large = (String, Safe);

    fn begin(&self) -> Examined<S> {
        self.examiner.begin()
    }

    fn weigh(done: &Examined<S>) -> usize {
        // A sample may be the last owner of its lock, and of that lock's tables.
        done.rows.footprint() + 1024 * done.samples.len()
    }

    fn work(&mut self, item: Item, done: &mut Examined<S>) -> Result<Option<(Self::Large, usize)>> {
        let (name, safe) = (self.safe_of)(item)?;
        if self.examiner.study.is_large(safe.lock()) {
            let bytes = 1024 + name.len() + safe.footprint();
            return Ok(Some(((name, safe), bytes)));
        }
        self.examiner.examine(Some(&name), &safe, safe.search(), done).map(|()| None)
    }
}
