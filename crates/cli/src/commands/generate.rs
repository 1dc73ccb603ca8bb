use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ninja_safe_core::{Code, Lock, Series};
use ninja_safe_formats::{CaseWriter, Format};

use crate::args::{Global, Shape, one_of, usage};
use crate::output::{self, OutFile};
use crate::pipeline::{self, Each, Job, Piece};
use crate::series::{self, SeriesArgs};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe generate --kind detour,sealed,maze,edge --count 8 --format ninja > cases.txt
  ninja-safe generate --kind edge,trap,maze --count 6 --split tests
  ninja-safe generate --lock 32^3 --blockages 60%,70% --count 500 --first 500
  ninja-safe generate --lock 16^3 --kind random-turns --blockages 5%";

const FORMATS: &[Format] =
    &[Format::Jsonl, Format::Ninja, Format::LeetCode, Format::Uva, Format::Csv];

/// Write test cases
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
        let mut write = |text: &[u8]| {
            file.as_mut().map_or_else(|| output::print(text), |file| file.write(text))
        };
        if let Some(folder) = &self.split {
            fs::create_dir_all(folder).with_context(|| output::cannot_write(folder))?;
        } else {
            let mut header = Vec::new();
            writer.header(series.total(), &mut header)?;
            write(&header)?;
        }

        let job = Generate { series: series.clone(), writer, split: self.split };
        pipeline::run(
            series::threads(&series, global.threads()),
            Each(0..series.total()),
            job,
            |piece| {
                let Piece::Done(text) = piece;
                write(&text)
            },
        )?;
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

#[derive(Clone)]
struct Generate {
    series: Arc<Series>,
    writer: CaseWriter,
    /// The folder that gets two files for each case, in place of one stream of them all.
    split: Option<PathBuf>,
}

impl Job<u64> for Generate {
    type Done = Vec<u8>;
    type Large = Infallible;

    fn begin(&self) -> Vec<u8> {
        Vec::new()
    }

    fn weigh(text: &Vec<u8>) -> usize {
        text.len()
    }

    fn work(&mut self, place: u64, text: &mut Vec<u8>) -> Result<Option<(Infallible, usize)>> {
        let (name, safe, target) = self.series.case(place).context("there is no such case")?;
        let Some(folder) = &self.split else {
            self.writer.case(&name, &safe, target, text)?;
            return Ok(None);
        };
        let mut input = Vec::new();
        self.writer.header(1, &mut input)?;
        self.writer.case(&name, &safe, target, &mut input)?;
        let answer = format!("{}\n", safe.turns(target)?.map_or(-1, i64::from));
        for (extension, bytes) in [("ans", answer.as_bytes()), ("in", &input)] {
            let mut file = OutFile::begin(&folder.join(format!("{name}.{extension}")))?;
            file.write(bytes)?;
            file.commit()?;
        }
        Ok(None)
    }
}
