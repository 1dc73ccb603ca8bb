mod cases;
mod report;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use ninja_safe_engine::Host;
use ninja_safe_judge::{Judge, Program, Progress, suite};

use crate::args::{Global, Reading, usage};
use crate::output::OutFile;
use crate::overwrite::{self, Role};
use crate::progress;
use crate::terminal::{self, counted};

const EXAMPLES: &str = "\
Examples:
  ninja-safe judge -- python3 solution.py
  ninja-safe judge --save small.txt --timeout 2 -- ./solution
  ninja-safe judge small.txt -- java Main

The exit status is 0 if every case passes, 3 if one fails, and 1 if COMMAND cannot be started.";

/// The solution failed, and the report has said how. It exits with status 3.
#[derive(Debug)]
pub(crate) struct Rejected;

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the solution is wrong")
    }
}

impl std::error::Error for Rejected {}

/// Test a solution, and show a small input that it fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The cases: a file, a folder, or - for standard input [default: the built-in suite]
    input: Option<PathBuf>,
    /// Write the small failing input to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The time for one input of up to five cases [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    reading: Reading,
    /// The solution, which reads the ninja format and prints one answer a line
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let save = self.save.as_deref();
        // `--save` must not replace the solution.
        let mut files = self.command.iter().map(Path::new).filter(|word| word.is_file());
        files.try_for_each(|file| overwrite::reads(file, Role::Data))?;
        let inputs = match &self.input {
            Some(input) => cases::read(input, &self.reading)?,
            None if self.reading.shape.lock.is_some() || self.reading.shape.start.is_some() => {
                return Err(usage("--lock and --start need an INPUT: the suite is for 10^4"));
            }
            None => suite(),
        };
        let file = save.map(OutFile::begin).transpose()?;

        let timeout = self.timeout.unwrap_or(Judge::TIMEOUT);
        let program = Program::new(&self.command[0], &self.command[1..]);
        let judge = Judge::new(program).timeout(timeout).threads(global.threads());
        let bar = progress::bar("judging", Some(inputs.len() as u64));
        let failure = judge.test_with_progress(&inputs, &|progress| {
            match progress {
                Progress::Testing(done) => bar.set_position(done as u64),
                Progress::Shrinking(left) => bar.set_message(format!(
                    "failed; shrinking, {}",
                    counted(left as u64, "blockage")
                )),
                _ => bar.set_message("failed; looking for the mistake"),
            }
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();

        let Some(failure) = failure.map_err(|error| with_remedy(error, &self.command[0]))? else {
            let count: usize = inputs.iter().map(|input| input.cases().len()).sum();
            return Ok(terminal::say(format!("Passes {}.", counted(count as u64, "case")))?);
        };
        // A closed pipe must not turn a failure into a success.
        let _ = report::lines(&failure, timeout).iter().try_for_each(terminal::say);
        if let Some((mut file, path)) = file.zip(save) {
            file.write(failure.small.input.text().as_bytes())?;
            file.commit()?;
            let _ = terminal::say(format!("The input is saved in {}.", path.display()));
        }
        Err(Rejected.into())
    }
}

fn with_remedy(error: ninja_safe_judge::Error, program: &OsString) -> anyhow::Error {
    let is_start = matches!(error, ninja_safe_judge::Error::Start { .. });
    let remedy = if is_start && Path::new(program).is_file() {
        "write ./ before a compiled program, or an interpreter such as python3 before a script"
    } else if is_start && program.to_string_lossy().contains(' ') {
        "no shell reads the command, so give its words without quotes round them"
    } else {
        return error.into();
    };
    anyhow::anyhow!("{:#}; {remedy}", anyhow::Error::from(error))
}
