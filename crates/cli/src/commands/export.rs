use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ninja_safe_core::{Code, FreeTurns};

use crate::args::Global;
use crate::one_safe::{Chosen, OneSafe};
use crate::output::{self, Cell, Column, Layout, OutFile, Output, Rows, Type, npy};
use crate::pipeline::{self, Each, Job, Piece};
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  ninja-safe export --set maze --out maze.csv
  ninja-safe export --lock 100^3 --blocked-file jams.txt --out turns.npy";

const COLUMNS: [Column; 3] =
    [Column("code", Type::Text), Column("turns", Type::Integer), Column("state", Type::Text)];

/// The codes that are read at a time: a block of a stored table.
const STRETCH: u32 = 1 << 16;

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
        let chosen = self.safe.resolve(global)?;
        let (lock, size) = (chosen.table.lock().clone(), chosen.table.lock().size());
        let mut stretches =
            (0..size).step_by(STRETCH as usize).map(move |at| at..size.min(at + STRETCH));
        let bar = progress::bar("exporting", Some(size.div_ceil(STRETCH).into()));

        let Some(format) = format else {
            let mut file = OutFile::begin(&self.out)?;
            file.write(&npy::header(&lock))?;
            stretches.try_for_each(|stretch| {
                bar.inc(1);
                file.write(&npy::cells(&chosen.read(|table| table.within(stretch))?))
            })?;
            return file.commit();
        };
        let mut output =
            Output::new(format, Some(&self.out), COLUMNS.map(|column| (column, true)).into())?;
        // Searched on a worker, a large lock would not have the other threads.
        chosen.read(|table| table.search_all(&|_| ControlFlow::Continue(())))?;
        let free = FreeTurns::new(&lock, chosen.table.start());
        let job = Export { subject: Arc::new((chosen, free)), layout: output.layout.clone() };
        let outcome =
            pipeline::run(global.threads(), Each(bar.wrap_iter(stretches)), job, |piece| {
                let Piece::Done(rows) = piece;
                output.write(rows)
            });
        bar.finish_and_clear();
        output.finish(outcome)
    }
}

#[derive(Clone)]
struct Export {
    subject: Arc<(Chosen, FreeTurns)>,
    layout: Arc<Layout>,
}

impl Job<Range<u32>> for Export {
    type Done = Rows;
    type Large = Infallible;

    fn begin(&self) -> Rows {
        Rows::new(&self.layout)
    }

    fn weigh(rows: &Rows) -> usize {
        rows.footprint()
    }

    fn work(
        &mut self,
        stretch: Range<u32>,
        rows: &mut Rows,
    ) -> Result<Option<(Infallible, usize)>> {
        let (chosen, free) = &*self.subject;
        let distances = chosen.read(|table| table.within(stretch.clone()))?;
        for (code, distance) in stretch.map(Code::from_index).zip(distances) {
            rows.push(&[
                Cell::Code(chosen.table.lock(), code),
                Cell::turns(distance.turns()),
                Cell::Word(distance.state(free.get(code)).name()),
            ]);
        }
        Ok(None)
    }
}
