use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ninja_safe_formats::Purpose;
use ninja_safe_table::{Builder, Error, Prepared, Preparer, Replacement, Totals};

use crate::args::{Global, Inputs, usage};
use crate::input::{Cases, Item};
use crate::output::{self, cannot_write};
use crate::overwrite::{self, Role};
use crate::pipeline::{self, Job, Piece, Share};
use crate::resolve::{Named, Resolver};
use crate::{progress, tables};

const EXAMPLES: &str = "\
Examples:
  ninja-safe build data/sets --out data/tables.nst
  ninja-safe build failed-nodes.txt --lock 10^8 --out data/tables.nst --append
  ninja-safe build maze.txt --out data/tables.nst --append --replace";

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
    /// Give a name that the file already has its new safe
    #[arg(long, requires = "append")]
    replace: bool,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let (Inputs { inputs, reading }, out) = (&self.inputs, self.out.as_path());
        if output::by_extension(out, &output::FILE_FORMATS).is_ok() {
            return Err(usage(
                "`build` writes a table file, such as tables.nst; `export` writes rows",
            ));
        }
        overwrite::writes(out, Role::Tables)?;
        let mut cases = Cases::new(inputs, reading.options(Purpose::Safes))?;
        let (file, _watch) = output::replace(out)?;
        let bar = cases.show_progress("building");
        let outcome = self.build(file, cases, global);
        bar.finish_and_clear();
        tables::report(out, outcome?)
    }

    fn build(&self, file: Replacement, cases: Cases, global: &Global) -> Result<Totals> {
        let out = self.out.as_path();
        let mut builder = self.begin(file).with_context(|| cannot_write(out))?;
        let job = Prepare {
            resolver: Resolver::new(global, &self.inputs.reading.shape)?,
            preparer: builder.preparer(),
            memory: Share::default(),
        };
        pipeline::run(global.threads(), cases, job, |piece| match piece {
            Piece::Done((tables, _)) => tables.iter().try_for_each(|(named, table)| {
                let added = builder.add_prepared(&named.name, table);
                added.map_err(|error| explain(error, named, &builder, out))
            }),
            Piece::Large(named) => {
                let bar = progress::bar(&format!("lock {}", named.safe.lock()), Some(1000));
                let progress = |share: f64| bar.set_position((share * 1000.0) as u64);
                let added = builder.add_with_progress(&named.name, &named.safe, &progress);
                bar.finish_and_clear();
                added.map_err(|error| explain(error, &named, &builder, out))
            }
        })?;
        builder.finish().with_context(|| cannot_write(out))
    }

    /// The old file is read only now, when no other writer can change it.
    fn begin(&self, file: Replacement) -> Result<Builder, Error> {
        if !(self.append && self.out.try_exists()?) {
            return Ok(Builder::new(file));
        }
        Ok(Builder::edit(file, &ninja_safe_query::map(&self.out)?)?.replacing(self.replace))
    }
}

fn explain(error: Error, named: &Named, builder: &Builder, out: &Path) -> anyhow::Error {
    let remedy = match &error {
        Error::Io(_) => return anyhow::Error::new(error).context(cannot_write(out)),
        Error::NameClash(name) if builder.is_inherited(name) => "; --replace gives it this one",
        Error::NameClash(_) => " earlier in the inputs",
        _ => "",
    };
    match &named.place {
        (input, Some(line)) => anyhow!("{input}, line {line}: {error}{remedy}"),
        (input, None) => anyhow!("{input}: {error}{remedy}"),
    }
}

#[derive(Clone)]
struct Prepare {
    resolver: Resolver,
    preparer: Preparer,
    memory: Share,
}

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

    fn open_batch(&mut self, share: Share) {
        self.memory = share;
    }

    fn work(
        &mut self,
        item: Item,
        (tables, bytes): &mut Self::Done,
    ) -> Result<Option<(Named, usize)>> {
        let named = self.resolver.safe(item)?;
        if named.safe.lock().is_large() {
            return Ok(Some(named.weighed()));
        }
        // A search takes one to four bytes a code, and so does its table.
        self.memory.reserve(4 * named.safe.lock().size() as usize);
        let table = self.preparer.prepare(named.safe.clone());
        *bytes += table.footprint() + named.name.len();
        tables.push((named, table));
        Ok(None)
    }
}
