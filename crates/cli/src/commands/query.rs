use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::Code;
use ninja_safe_formats::{Targets, parse_codes};

use super::answers::{Answered, Answers, Sheet};
use crate::args::{Global, file_for_code, is_stdin, usage};
use crate::input;
use crate::one_safe::{Chosen, OneSafe};
use crate::overwrite::{self, Role};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe query --blocked 0201,0101,0102,1212,2002 0202 --path
  ninja-safe query --set maze 5555 1234
  ninja-safe query --lock 16x16x8 --blocked-file jams.txt --targets -";

/// The answers that are worth a system call.
const WRITE_BYTES: usize = 1 << 16;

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
            if is_stdin(targets) && self.safe.file().is_some_and(is_stdin) {
                return Err(usage("--targets and --blocked-file cannot both read standard input"));
            }
        }
        if self.safe.ends_in_comma() && !self.given.is_empty() {
            terminal::note(
                "--blocked ends in a comma, and the codes after it are read as targets; \
                 to block them, leave out the spaces or quote the list",
            );
        }
        let mut sheet = self.answers.open(false, &[])?;
        let chosen = self.safe.resolve(global)?;
        let given = parse_codes(&self.given.join("\n"), chosen.table.lock());
        let given = given.map_err(|error| {
            let flags = "--blocked-file reads a safe, and --targets a list of targets";
            let file = self.given.iter().find_map(|text| file_for_code("TARGET", text, flags));
            file.unwrap_or_else(|| usage(crate::remedy::in_argument("TARGET", &error)))
        })?;
        if given.is_empty() && self.targets.is_none() {
            return Err(usage("give a TARGET or --targets"));
        }
        let mut answered = Answered::new(sheet.layout());
        let outcome = self.answer_all(&chosen, given, &mut answered, &mut sheet);
        let written = sheet.write(&mut answered);
        sheet.finish(written.and(outcome))
    }

    fn answer_all(
        &self,
        chosen: &Chosen,
        given: Vec<Code>,
        answered: &mut Answered,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let mut add = |target: Result<Code>, at_once: bool| {
            let added = target.and_then(|target| {
                let answer = chosen.read(|table| table.answer(target, self.answers.path))?;
                answered.push("", target, &answer, &[]);
                Ok(())
            });
            match added {
                Err(error) if self.answers.keep_going => answered.push_failure("", &error, &[]),
                added => added?,
            }
            if at_once || answered.footprint() >= WRITE_BYTES {
                sheet.write(answered)
            } else {
                Ok(())
            }
        };
        let mut given = given.into_iter();
        while let Some(target) = given.next() {
            add(Ok(target), given.len() == 0)?;
        }
        let Some(path) = &self.targets else { return Ok(()) };
        let mut targets =
            Targets::new(&input::name(path), input::open(path)?, chosen.table.lock())?;
        while let Some(target) = targets.next_or_bad()? {
            add(target.map_err(Into::into), targets.is_drained())?;
        }
        Ok(())
    }
}
