use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::Code;
use ninja_safe_formats::{Targets, parse_codes};

use super::answers::{self, Answers};
use crate::args::{Global, usage};
use crate::input;
use crate::output::{Output, Rows};
use crate::overwrite::{self, Role};
use crate::resolve::{Chosen, OneSafe};

const EXAMPLES: &str = "\
Examples:
  ninja-safe query --blocked 0201,0101,0102,1212,2002 0202 --path
  ninja-safe query --set maze 5555 1234
  ninja-safe query --lock 16x16x8 --blocked-file jams.txt --targets -";

/// Answer one or more targets of one safe
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The codes to reach
    #[arg(value_name = "TARGET", required_unless_present = "targets")]
    given: Vec<String>,
    /// Read targets from a file, or with - answer each line as it arrives
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
    #[command(flatten)]
    safe: OneSafe,
    #[command(flatten)]
    answers: Answers,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        if let Some(targets) = &self.targets {
            overwrite::reads(targets, Role::Data)?;
            if input::is_stdin(targets) && self.safe.file().is_some_and(input::is_stdin) {
                return Err(usage("--targets and --blocked-file cannot both read standard input"));
            }
        }
        let mut output = self.answers.output(false)?;
        let chosen = self.safe.resolve(global)?;
        let given = parse_codes(&self.given.join("\n"), chosen.table.lock());
        let given = given.map_err(|error| usage(crate::remedy::in_argument("TARGET", &error)))?;
        if given.is_empty() && self.targets.is_none() {
            return Err(usage("give a TARGET or --targets"));
        }
        let mut rows = output.rows();
        let outcome = self.answer_all(&chosen, given, &mut rows, &mut output);
        let written = output.write(rows);
        output.finish(written.and(outcome))
    }

    fn answer_all(
        &self,
        chosen: &Chosen,
        given: Vec<Code>,
        rows: &mut Rows,
        output: &mut Output,
    ) -> Result<()> {
        let mut add = |target, at_once: bool| {
            let answer = chosen.read(|table| table.answer(target, self.answers.path))?;
            answers::push(rows, "", target, &answer);
            if at_once {
                output.write(std::mem::replace(rows, output.rows()))
            } else {
                output.write_if_full(rows)
            }
        };
        let mut given = given.into_iter();
        while let Some(target) = given.next() {
            add(target, given.len() == 0)?;
        }
        let Some(path) = &self.targets else { return Ok(()) };
        let mut targets =
            Targets::new(&input::name(path), input::open(path)?, chosen.table.lock())?;
        while let Some(target) = targets.next() {
            add(target?, targets.is_drained())?;
        }
        Ok(())
    }
}
