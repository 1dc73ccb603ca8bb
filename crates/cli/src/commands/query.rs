use std::mem;
use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::{Lock, Selection};
use ninja_safe_engine::{Answers as _, Error, Footprint, Goal, LoadedSafe, SILENT};
use ninja_safe_formats::{Targets, parse_targets};

use super::answers::{Answers, Sheet};
use crate::args::{Global, is_stdin, usage};
use crate::input;
use crate::one_safe::{OneSafe, file_for_code};
use crate::overwrite::{self, Role};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  ninja-safe query --blocked 0201,0101,0102,1212,2002 0202 --path
  ninja-safe query --set maze 5555 1234
  ninja-safe query --lock 16x16x8 --blocked-file jams.txt --targets -
  ninja-safe query --lock 50s^2:diagonal --costs length --start 0-? --nearest 49-0 49-49";

/// The answers that are worth a system call.
const WRITE_BYTES: usize = 1 << 16;

/// Answer one or more targets of one safe
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The codes to reach; a pattern such as 9??9 stands for its nearest code
    #[arg(value_name = "TARGET", required_unless_present = "targets")]
    given: Vec<String>,
    /// Read targets from a file, or with - answer each line as it arrives
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
    /// Give one answer, for the nearest of all the targets
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    safe: OneSafe,
    #[command(flatten)]
    answers: Answers,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        if let Some(targets) = &self.targets {
            overwrite::reads(targets, Role::Data)?;
            if is_stdin(targets) && self.safe.choice.reads_stdin() {
                return Err(usage("--targets and --blocked-file cannot both read standard input"));
            }
        }
        if self.safe.choice.ends_in_comma() && !self.given.is_empty() {
            terminal::note(
                "--blocked ends in a comma, and the codes after it are read as targets; \
                 to block them, leave out the spaces or quote the list",
            );
        }
        let costs = self.answers.costs.costs.as_ref();
        let mut sheet = self.answers.open(false, costs.is_some(), &[])?;
        let safe = self.safe.load(costs, global)?.safe;
        let given = parse_targets(&self.given.join("\n"), safe.lock());
        let given = given.map_err(|error| {
            let flags = "--blocked-file reads a safe, and --targets a list of targets";
            let file = self.given.iter().find_map(|text| file_for_code("TARGET", text, flags));
            file.unwrap_or_else(|| usage(crate::remedy::in_argument("TARGET", &error)))
        })?;
        if given.is_empty() && self.targets.is_none() {
            return Err(usage("give a TARGET or --targets"));
        }
        let outcome = self.answer_all(&safe, given, &mut sheet);
        sheet.finish(outcome)
    }

    fn answer_all(
        &self,
        safe: &LoadedSafe,
        given: Vec<Selection>,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let mut answered = sheet.empty();
        let mut add = |goal: Result<Goal, Error>, at_once: bool| {
            let outcome = goal.and_then(|goal| {
                answered.answer("", &safe.answer(goal, self.answers.path, SILENT)?, &[]);
                Ok(())
            });
            let outcome = match outcome {
                Err(error) if self.answers.keep_going => Ok(answered.failure("", &error, &[])),
                outcome => outcome,
            };
            if at_once || outcome.is_err() || answered.footprint() >= WRITE_BYTES {
                sheet.write(mem::replace(&mut answered, sheet.empty()))?;
            }
            anyhow::Ok(outcome?)
        };
        if self.nearest {
            return add(Ok(Goal::Nearest(self.all_targets(given, safe.lock())?)), true);
        }
        let mut given = given.into_iter();
        while let Some(target) = given.next() {
            add(Ok(target.into()), given.len() == 0)?;
        }
        let Some(mut targets) = self.listed(safe.lock())? else { return Ok(()) };
        let end = loop {
            match targets.next_selection() {
                Ok(Some(target)) => {
                    add(target.map(Goal::from).map_err(Error::from), targets.is_drained())?
                }
                end => break end,
            }
        };
        sheet.write(answered)?;
        Ok(end.map(drop)?)
    }

    /// The targets of `--targets`.
    fn listed(&self, lock: &Lock) -> Result<Option<Targets>> {
        let open = |path: &PathBuf| Ok(Targets::new(&input::name(path), input::open(path)?, lock)?);
        self.targets.as_ref().map(open).transpose()
    }

    fn all_targets(&self, mut given: Vec<Selection>, lock: &Lock) -> Result<Selection> {
        if let Some(mut targets) = self.listed(lock)? {
            while let Some(target) = targets.next_selection()? {
                given.push(target?);
            }
        }
        Ok(Selection::union(lock, given)?)
    }
}
