use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ninja_safe_core::{Code, Lock};
use ninja_safe_engine::Cases;
use ninja_safe_formats::{CaseWriter, Format};

use crate::args::{Global, Shape, one_of, usage};
use crate::output::{self, OutFile};
use crate::series::SeriesArgs;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe generate --kind detour,sealed,maze,edge --count 8 --format ninja > cases.txt
  ninja-safe generate --kind edge,trap,maze --count 6 --split tests
  ninja-safe generate --lock 32^3 --blockages 60%,70% --count 500 --first 500
  ninja-safe generate --lock 16^3 --kind random-turns --blockages 5%

A case is named KIND-K-NUMBER, and its target is never blocked. Only the random kinds have exactly K
blockages. A K that is too small or too large is refused, with the number that would do. Traps need
room to go round: 10^8 has none, and linked wheels may have 2^20 codes. Only jsonl and csv can hold
blocked turns, sliders and listed moves.";

const FORMATS: &[Format] =
    &[Format::Jsonl, Format::Ninja, Format::LeetCode, Format::Uva, Format::Csv];

/// Write test cases, or random lattices
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    cases: SeriesArgs,
    /// The format of the cases [default: jsonl]
    #[arg(long, value_parser = one_of(FORMATS, Format::name))]
    format: Option<Format>,
    /// Write to a file: .jsonl, .csv, or any other with --format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write NAME.in, in the ninja format, and NAME.ans for each case into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    split: Option<PathBuf>,
    #[command(flatten)]
    shape: Shape,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let format = match (&self.split, self.format) {
            (None, given) => choose(self.out.as_deref(), given)?,
            (Some(_), None | Some(Format::Ninja)) => Format::Ninja,
            (Some(_), Some(_)) => return Err(usage("--split writes only the ninja format")),
        };
        let writer = CaseWriter::new(format).context("the format cannot hold cases")?;
        if self.cases.blocks_turns() {
            writer.check_turns().map_err(usage)?;
        }
        let series = self.cases.series(&self.shape)?;
        writer.check_lock(series.lock()).map_err(usage)?;

        let mut file = self.out.as_deref().map(OutFile::begin).transpose()?;
        warn_of_losses(format, series.lock(), series.start());
        let cases = Cases::generated(series.clone(), 0..series.total());
        if let Some(folder) = &self.split {
            output::create_folder(folder)?;
            return cases.write_tests(writer, global, |test| {
                output::write_test(folder, &test.name, &test.input, &test.answer)
            });
        }
        let mut write = |text: Vec<u8>| {
            file.as_mut().map_or_else(|| output::print(&text), |file| file.write(&text))
        };
        let mut header = Vec::new();
        writer.header(series.total(), &mut header)?;
        write(header)?;
        cases.write(writer, global, write)?;
        file.map_or(Ok(()), OutFile::commit)
    }
}

/// The format that was given, else that of the file's extension. The two must not disagree.
fn choose(out: Option<&Path>, given: Option<Format>) -> Result<Format> {
    let Some(out) = out else { return Ok(given.unwrap_or(Format::Jsonl)) };
    let by_name = output::by_extension(out, &[("jsonl", Format::Jsonl), ("csv", Format::Csv)]);
    let Some(given) = given else {
        return by_name
            .map_err(|error| usage(format!("{error}, unless --format names the format")));
    };
    let names_a_format = output::by_extension(out, &output::FILE_FORMATS).is_ok();
    if names_a_format && by_name.ok() != Some(given) {
        let (given, out) = (given.name(), out.display());
        return Err(usage(format!("--format {given} contradicts --out {out}")));
    }
    Ok(given)
}

fn warn_of_losses(format: Format, lock: &Lock, start: Code) {
    let mut flags = Vec::new();
    if !format.records_lock() && *lock != Lock::default() {
        flags.push(format!("--lock {lock}"));
        if lock.wheel_count() == 1 {
            flags.push(format!("--input-format {}", format.name()));
        }
    }
    if !format.records_start() && start != Code::ZERO {
        flags.push(format!("--start {}", lock.spell(start)));
    }
    if !flags.is_empty() {
        let (format, flags) = (format.name(), flags.join(" "));
        terminal::warn(format!(
            "the {format} format cannot record all of these cases; read them back with {flags}"
        ));
    }
}
