//! The cases that `judge` and `grade` run.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ninja_safe_formats::{Format, Purpose, Reader, Subject};
use ninja_safe_judge::{Case, Input, suite};

use crate::args::{Reading, usage};
use crate::input;

#[derive(clap::Args)]
pub(crate) struct Cases {
    /// The cases: a file, a folder, or - for standard input [default: the built-in suite]
    #[arg(long, value_name = "INPUT")]
    pub(super) cases: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Cases {
    pub(crate) fn read(&self) -> Result<Vec<Input>> {
        match &self.cases {
            _ if self.reading.no_corner_cutting => {
                Err(usage("--no-corner-cutting blocks turns, and a solution is given only codes"))
            }
            Some(path) => read(path, &self.reading),
            None if self.reading.shape.lock.is_some() || self.reading.shape.start.is_some() => {
                Err(usage("--lock and --start need an INPUT of cases: the suite is for 10^4"))
            }
            None if self.reading.for_engine().grid.is_set() => {
                Err(usage("the flags for mazes need an INPUT of cases: the suite is for 10^4"))
            }
            None => Ok(suite()),
        }
    }
}

fn read(path: &Path, reading: &Reading) -> Result<Vec<Input>> {
    let (mut cases, mut blocked) = (Vec::new(), 0);
    for file in files(path)? {
        cases.extend(read_file(&file, reading, &mut blocked)?);
    }
    ensure!(!cases.is_empty(), "{} has no cases", input::name(path));
    Ok(Input::pack(&cases)?)
}

/// A folder stands for its files, or just its `.in` files if it has any: the rest are answers.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = input::files(path)?;
    let is_input = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "in");
    if files.iter().any(is_input) {
        files.retain(is_input);
    }
    Ok(files)
}

fn read_file(path: &Path, reading: &Reading, blocked: &mut usize) -> Result<Vec<Case>> {
    let (name, options, mut bytes) =
        (input::name(path), reading.for_engine().options(Purpose::Cases), Vec::new());
    input::open(path)?.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    // A saved failure may hang on the order of its blockages, which a safe does not keep.
    if options.start.is_none() && options.format.is_none_or(|format| format == Format::Ninja) {
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let lock = options.lock.clone().unwrap_or_default();
        let text = str::from_utf8(&bytes).unwrap_or_default();
        if let Some(input) = Input::from_text(&stem, &lock, text) {
            return Ok(input.cases().to_vec());
        }
    }
    let mut case = |case: ninja_safe_formats::Case| match (&case.subject, case.target) {
        (Subject::Given(safe), Some(target)) => {
            let case = Case::new(&case.name, safe, target)?;
            *blocked += case.blocked().len();
            ensure!(
                *blocked <= 1 << 26,
                "the cases block more than the limit of 2^26 codes in all"
            );
            Ok(case)
        }
        _ => bail!("{name}, line {}: a case to judge must list its blockages", case.line),
    };
    Reader::new(&name, Cursor::new(bytes), &options)?.map(|draft| case(draft?.parse()?)).collect()
}
