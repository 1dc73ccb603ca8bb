use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use ninja_safe_formats::Purpose;
use ninja_safe_table::{Builder, Error, Prepared};

use crate::args::{Global, Inputs, usage};
use crate::input::{Cases, Item};
use crate::output::{self, cannot_write};
use crate::pipeline::{self, Job, Piece};
use crate::progress;
use crate::resolve::{Named, Resolver};
use crate::terminal::{self, counted};

const EXAMPLES: &str = "\
Examples:
  ninja-safe build data/sets --out data/tables.nst
  ninja-safe build failed-nodes.txt --lock 10^8 --out data/tables.nst --append";

/// Build a table file with the distances of every safe in the inputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The table file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Keep the safes that the file already has
    #[arg(long)]
    append: bool,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let (Inputs { inputs, reading }, out) = (&self.inputs, self.out.as_path());
        if output::by_extension(out, &output::FILE_FORMATS).is_ok() {
            return Err(usage(
                "`build` writes a table file, such as tables.nst; `export` writes rows",
            ));
        }
        let mut cases = Cases::new(inputs, reading.options(Purpose::Safes), Some(out))?;
        let bar = cases.show_progress("building");
        let builder = if self.append {
            Builder::append(out, ninja_safe_query::map)
        } else {
            Builder::create(out)
        };
        let mut builder = builder.with_context(|| cannot_write(out))?;
        let explain = |error: Error, named: &Named| match (&error, &named.place) {
            (Error::Io(_), _) => anyhow::Error::new(error).context(cannot_write(out)),
            (_, (input, Some(line))) => anyhow::anyhow!("{input}, line {line}: {error}"),
            (_, (input, None)) => anyhow::anyhow!("{input}: {error}"),
        };

        let job = Prepare(Resolver::new(global, &reading.shape));
        let outcome = pipeline::run(global.threads(), cases, job, |piece| match piece {
            Piece::Done((tables, _)) => tables.iter().try_for_each(|(named, table)| {
                builder.add_prepared(&named.name, table).map_err(|error| explain(error, named))
            }),
            Piece::Large(named) => {
                let bar = progress::bar(&format!("lock {}", named.safe.lock()), Some(1000));
                let progress = |share: f64| bar.set_position((share * 1000.0) as u64);
                let added = builder.add_with_progress(&named.name, &named.safe, &progress);
                added.map_err(|error| explain(error, &named))
            }
        });
        let totals = outcome.and_then(|()| builder.finish().with_context(|| cannot_write(out)));
        bar.finish_and_clear();
        let totals = totals?;
        let (names, tables) = (counted(totals.names, "name"), counted(totals.tables, "table"));
        Ok(terminal::say(format!(
            "{}: {names}, {tables}, {}",
            out.display(),
            HumanBytes(totals.bytes)
        ))?)
    }
}

#[derive(Clone)]
struct Prepare(Resolver);

impl Job<Item> for Prepare {
    /// The tables, and their bytes.
    type Done = (Vec<(Named, Prepared)>, usize);
    type Large = Named;

    fn begin(&self) -> Self::Done {
        (Vec::new(), 0)
    }

    fn weigh(done: &Self::Done) -> usize {
        done.1
    }

    fn work(
        &mut self,
        item: Item,
        (tables, bytes): &mut Self::Done,
    ) -> Result<Option<(Named, usize)>> {
        let named = self.0.safe(item)?;
        if named.safe.lock().is_large() {
            return Ok(Some(named.weighed()));
        }
        let table = Prepared::new(named.safe.clone());
        *bytes += table.footprint() + named.name.len();
        tables.push((named, table));
        Ok(None)
    }
}
