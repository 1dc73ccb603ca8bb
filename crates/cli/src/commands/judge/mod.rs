mod cases;
pub(super) mod limits;
pub(super) mod report;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ninja_safe_engine::Host;
use ninja_safe_judge::{Judge, Language, Program, Progress, Source, suite};

pub(super) use self::cases::Cases;
use self::limits::Limits;
use crate::args::{Global, usage};
use crate::output::{self, OutFile};
use crate::overwrite::{self, Role};
use crate::progress;
use crate::terminal::{self, counted};

const USAGE: &str = "\
ninja-safe judge [OPTIONS] SOURCE
       ninja-safe judge [OPTIONS] [INPUT] -- COMMAND...
       ninja-safe judge --write-suite DIR";

const EXAMPLES: &str = "\
Examples:
  ninja-safe judge solution.py
  ninja-safe judge Solution.java --cases tests/ --memory 256MiB
  ninja-safe judge --save small.txt --timeout 2 -- ./solution
  ninja-safe judge small.txt -- ruby solution.rb

SOURCE is a LeetCode solution as it is submitted, or a whole program, in Python, C++, Java,
JavaScript, Go or Rust. This is not a sandbox: the solution runs with all your rights.

A whole program reads the number of cases, then for each a line with the number of blocked codes, a
line with those codes, and a line with the target. It gets up to five cases at a time, prints one
answer a line, and exits with 0. Standard error is free for debugging. A run is stopped after 64 KiB
of answers, or 64 MiB of debugging in one call. No shell reads COMMAND, and only --memory limits its
memory.

The exit status is 0 if every case passes, 3 if one fails or SOURCE does not compile, and 1 if its
compiler or COMMAND cannot be started.";

pub(crate) const TIP: &str = "the program goes after '--', as in 'judge -- python3 solution.py'";

/// The solution failed, and the report has said how. It exits with status 3.
#[derive(Debug, thiserror::Error)]
#[error("the solution is wrong")]
pub(crate) struct Rejected;

/// Test a solution, and show a small input that it fails
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The solution's source file. Before -- COMMAND it is the INPUT, as for --cases
    #[arg(value_name = "SOURCE", required_unless_present_any = ["command", "write_suite"])]
    file: Option<PathBuf>,
    /// Write the small failing input to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    cases: Cases,
    /// Only write the built-in suite, as .in and .ans files for another judging system
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "command", "cases", "save", "lock", "start"])]
    write_suite: Option<PathBuf>,
    /// A solution in any language, which reads the ninja format and prints one answer a line
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        if let Some(folder) = &self.write_suite {
            return write_suite(folder);
        }
        let source = self.source()?;
        let inputs = self.cases.read()?;
        let file = self.save.as_deref().map(OutFile::begin).transpose()?;
        let program = match source {
            Some(source) => compiled(&source)?,
            None => Program::new(&self.command[0], &self.command[1..]),
        };
        let program = self.limits.memory.into_iter().fold(program, Program::memory);
        let is_function = program.is_function();

        let judge = Judge::new(program).timeout(self.limits.timeout()).threads(global.threads());
        let bar = progress::bar("judging", Some(inputs.len() as u64));
        let failure = judge.test_with_progress(&inputs, &|progress| {
            match progress {
                Progress::Testing(done) => bar.set_position(done as u64),
                Progress::Shrinking(left) => {
                    bar.set_message(format!("failed; shrinking, {}", counted(left, "blockage")))
                }
                _ => bar.set_message("failed; looking for the mistake"),
            }
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();

        let Some(failure) = failure.map_err(|error| with_remedy(error, &self.command))? else {
            let count = inputs.iter().map(|input| input.cases().len()).sum();
            return Ok(terminal::say(report::passed(count))?);
        };
        // A closed pipe must not turn a failure into a success.
        let _ =
            report::failed(&failure, is_function, &self.limits).iter().try_for_each(terminal::say);
        if let Some((file, path)) = file.zip(self.save) {
            file.finish_with(failure.small.input.text().as_bytes())?;
            let _ = terminal::say(format!("The input is saved in {}.", path.display()));
        }
        Err(Rejected.into())
    }

    /// The source file, unless there is a command. Then the file, if any, holds the cases.
    fn source(&mut self) -> Result<Option<Source>> {
        // `--save` must not replace the solution.
        let mut files = self.command.iter().map(Path::new).filter(|word| word.is_file());
        files.try_for_each(|file| overwrite::reads(file, Role::Data))?;
        let Some(path) = self.file.take() else { return Ok(None) };
        if !self.command.is_empty() {
            return match self.cases.cases.replace(path) {
                Some(_) => Err(usage("before -- COMMAND, give either an INPUT or --cases")),
                None => Ok(None),
            };
        }
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(usage(format!(
                "{name} is a folder; `ninja-safe grade` judges all its files"
            )));
        } else if Language::of(&path).is_none() {
            return Err(usage(format!(
                "{name} is not a source file ({}); for any other, {TIP}",
                extensions()
            )));
        }
        overwrite::reads(&path, Role::Data)?;
        Ok(Some(Source::read(&path, &name)?))
    }
}

/// The usual extension of each language.
pub(super) fn extensions() -> String {
    let usual = Language::ALL.iter().map(|language| format!(".{}", language.extensions()[0]));
    Vec::from_iter(usual).join(", ")
}

fn compiled(source: &Source) -> Result<Program> {
    let bar = progress::bar("compiling", None);
    let compiled = source.compile();
    bar.finish_and_clear();
    compiled?.map_err(|error| {
        let _ = report::not_compiled(&error).iter().try_for_each(terminal::say);
        Rejected.into()
    })
}

fn write_suite(folder: &Path) -> Result<()> {
    output::create_folder(folder)?;
    (1..).zip(suite()).try_for_each(|(number, input)| {
        let name = format!("{number:02}-{}", input.cases()[0].name());
        output::write_test(folder, &name, input.text().as_bytes(), &input.answers())
    })
}

fn with_remedy(error: ninja_safe_judge::Error, command: &[OsString]) -> anyhow::Error {
    let is_start = matches!(error, ninja_safe_judge::Error::Start { .. });
    let remedy = match command.first().filter(|_| is_start) {
        Some(program) if Path::new(program).is_file() => {
            "write ./ before a compiled program, or an interpreter such as python3 before a script"
        }
        Some(program) if program.to_string_lossy().contains(' ') => {
            "no shell reads the command, so give its words without quotes round them"
        }
        _ => return error.into(),
    };
    anyhow::anyhow!("{:#}; {remedy}", anyhow::Error::from(error))
}
