use std::path::PathBuf;

use anyhow::{Context, Result};
use ninja_safe_table::{Builder, Error, Replacement};

use crate::args::{Global, Inputs, usage};
use crate::output::{self, cannot_write};
use crate::overwrite::{self, Role};
use crate::{input, tables};

const EXAMPLES: &str = "\
Examples:
  ninja-safe build data/sets --out data/tables.nst
  ninja-safe build failed-nodes.txt --lock 10^8 --out data/tables.nst --append
  ninja-safe build maze.txt --out data/tables.nst --append --replace";

/// Precompute every distance of each input into a table file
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
        let (builder, _watch) = tables::with(global, |tables| {
            let (cases, _bar) = input::safes(inputs, &reading.for_engine(), tables, "building")?;
            let (file, watch) = output::replace(out)?;
            let mut builder = self.begin(file).with_context(|| cannot_write(out))?;
            cases.build(&mut builder, out, global)?;
            Ok((builder, watch))
        })?;
        // `out` may be the table file, which Windows may refuse to replace until it is closed.
        tables::report(out, builder.finish().with_context(|| cannot_write(out))?)
    }

    /// The old file is read only now, when no other writer can change it.
    fn begin(&self, file: Replacement) -> Result<Builder, Error> {
        if !(self.append && self.out.try_exists()?) {
            return Ok(Builder::new(file));
        }
        Ok(Builder::edit(file, &ninja_safe_query::map(&self.out)?)?.replacing(self.replace))
    }
}
