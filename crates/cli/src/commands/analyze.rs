use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ninja_safe_core::{Sample, Summary};
use ninja_safe_formats::Purpose;
use ninja_safe_picture::Curves;

use super::summary;
use crate::args::{Global, Inputs};
use crate::input::{Cases, Item};
use crate::output::{Cell, Column, Layout, Report, Rows, Type};
use crate::picture::PictureFile;
use crate::pipeline::{self, Job, Piece};
use crate::resolve::{Named, Resolver};
use crate::terminal::counted;

const EXAMPLES: &str = "\
Examples:
  ninja-safe analyze data/sets
  ninja-safe analyze data/tables.nst --out statistics.parquet
  ninja-safe generate --blockages 6000,7000,8000,9000 --count 1000 |
    ninja-safe analyze --summary --plot collapse.svg";

const COLUMNS: [Column; 11] = [
    Column("name", Type::Text),
    Column("lock", Type::Text),
    Column("start", Type::Text),
    Column("blocked_count", Type::Integer),
    Column("reachable", Type::Integer),
    Column("cut_off", Type::Integer),
    Column("detoured", Type::Integer),
    Column("max_turns", Type::Integer),
    Column("mean_turns", Type::Real),
    Column("hardest", Type::Text),
    Column("histogram", Type::Integers),
];

/// Give the statistics of each safe in the inputs, which may be table files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Give one row for each lock and number of blockages
    #[arg(long)]
    summary: bool,
    /// Draw the summary in an .svg or .png file
    #[arg(long, value_name = "FILE", requires = "summary")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let Inputs { inputs, reading } = &self.inputs;
        let mut output =
            self.report.output(if self.summary { &summary::COLUMNS } else { &COLUMNS })?;
        let plot = self.plot.as_deref().map(PictureFile::begin).transpose()?;
        let mut cases = Cases::new(inputs, reading.options(Purpose::Safes))?;
        let bar = cases.show_progress("analyzing");
        let resolver = Resolver::new(global, &reading.shape)?;
        let job = Analyze { resolver, layout: output.layout.clone(), summary: self.summary };

        let (mut summary, mut count) = (Summary::default(), 0);
        let outcome = pipeline::run(global.threads(), cases, job.clone(), |piece| {
            let done = match piece {
                Piece::Done(done) => done,
                Piece::Large(named) => {
                    let mut done = job.begin();
                    job.analyze(&named, &mut done);
                    done
                }
            };
            count += done.count;
            if !bar.is_hidden() {
                bar.set_message(counted(count, "safe"));
            }
            done.samples.into_iter().for_each(|sample| summary.add(sample));
            output.write(done.rows)
        });
        bar.finish_and_clear();
        let outcome = outcome.and_then(|()| {
            plot.map_or(Ok(()), |plot| plot.finish(&Curves::reachability(&summary).draw()))?;
            output.write(summary::rows(&summary, output.rows()))
        });
        output.finish(outcome)
    }
}

#[derive(Clone)]
struct Analyze {
    resolver: Resolver,
    layout: Arc<Layout>,
    summary: bool,
}

struct Analyzed {
    rows: Rows,
    samples: Vec<Sample>,
    count: u64,
}

impl Analyze {
    fn analyze(&self, Named { name, safe, .. }: &Named, done: &mut Analyzed) {
        let (lock, statistics) = (safe.lock(), safe.statistics());
        done.count += 1;
        if self.summary {
            return done.samples.push(Sample::new(lock, &statistics));
        }
        done.rows.push(&[
            Cell::Name(name),
            Cell::Lock(lock),
            Cell::Code(lock, safe.start()),
            Cell::count(statistics.blocked_count),
            Cell::count(statistics.reachable),
            Cell::count(statistics.cut_off),
            Cell::count(statistics.detoured),
            Cell::turns(statistics.max_turns()),
            statistics.mean_turns().map_or(Cell::Missing, Cell::Real),
            statistics.hardest.map_or(Cell::Missing, |code| Cell::Code(lock, code)),
            Cell::Counts(&statistics.histogram),
        ]);
    }
}

impl Job<Item> for Analyze {
    type Done = Analyzed;
    type Large = Named;

    fn begin(&self) -> Analyzed {
        Analyzed { rows: Rows::new(&self.layout), samples: Vec::new(), count: 0 }
    }

    fn weigh(done: &Analyzed) -> usize {
        // A sample may be the last owner of its lock, and of that lock's tables.
        done.rows.footprint() + 1024 * done.samples.len()
    }

    fn work(&mut self, item: Item, done: &mut Analyzed) -> Result<Option<(Named, usize)>> {
        let named = self.resolver.safe(item)?;
        if named.safe.lock().is_large() {
            return Ok(Some(named.weighed()));
        }
        self.analyze(&named, done);
        Ok(None)
    }
}
