use std::mem;
use std::path::PathBuf;

use anyhow::Result;
use ninja_safe_core::{Lock, Selection};
use ninja_safe_engine::{
    Answers as _, AnySafe, Case, Error, Footprint, Goal, Host, HugeQuestions, Input, LoadedSafe,
    SILENT,
};
use ninja_safe_formats::{self as formats, Targets, parse_huge_codes, parse_targets};

use super::answers::{Answered, Answers, Sheet};
use crate::args::{BudgetFlags, Global, is_stdin, of_any_size, usage};
use crate::input;
use crate::one_safe::{OneSafe, file_for_code};
use crate::overwrite::{self, Role};
use crate::{tables, terminal};

const EXAMPLES: &str = "\
Examples:
  ninja-safe query --blocked 0201,0101,0102,1212,2002 0202 --path
  ninja-safe query drawing.png --start 1-1 199-199
  ninja-safe query --set wall 5555 1234
  ninja-safe query --lock 16x16x8 --blocked-file jams.txt --targets -
  ninja-safe query --lock 50s^2:diagonal --costs length --start 0-? --nearest 49-0 49-49";

/// The answers that are worth a system call.
const WRITE_BYTES: usize = 1 << 16;

/// Give the fewest turns to each of some targets, or -1
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("lock", of_any_size))]
pub(crate) struct Args {
    /// The codes to reach; a pattern such as 9??9 stands for its nearest code. A file with a maze or a safe may come first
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
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        // A file alone, or a list beside a safe, is more likely targets. The error says how to give them.
        let has_targets = self.given.len() > 1 || self.targets.is_some();
        let is_grid = |text: &str| Input::file(text).grid_format().is_some();
        if let Some(first) = self.given.first().filter(|_| has_targets)
            && (!self.safe.choice.is_given() || is_grid(first))
            && self.safe.takes_as_file(first)
        {
            self.given.remove(0);
        }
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
        let mut sheet = self.answers.open(false, costs.is_some(), &[], &[])?;
        let mut description = self.safe.routed(costs)?;
        description.reading.budget = self.budget.budget();
        let outcome = match tables::with(global, |tables| Ok(description.load_any(tables)?))? {
            AnySafe::Indexed(Case { safe, .. }) => {
                let given = self.given(|text| parse_targets(text, safe.lock()))?;
                if !safe.is_stored() && safe.lock().is_large() {
                    global.start_threads()?;
                }
                self.answer_indexed(&safe, given, &mut sheet)
            }
            AnySafe::Huge(_) if self.nearest => {
                return Err(usage("--nearest needs a lock of up to 2^30 codes"));
            }
            AnySafe::Huge(huge) => {
                let given = self.given(|text| parse_huge_codes(text, huge.safe.rules()))?;
                self.answer_huge(&huge, given, &mut sheet, global)
            }
        };
        sheet.finish(outcome)
    }

    /// The targets that are arguments.
    fn given<T>(&self, parse: impl Fn(&str) -> Result<Vec<T>, formats::Error>) -> Result<Vec<T>> {
        let given = parse(&self.given.join("\n")).map_err(|error| {
            let flags = "--blocked-file reads a safe, and --targets a list of targets";
            let file = self.given.iter().find_map(|text| file_for_code("TARGET", text, flags));
            file.unwrap_or_else(|| usage(crate::remedy::in_argument("TARGET", &error)))
        })?;
        if given.is_empty() && self.targets.is_none() {
            return Err(usage("give a TARGET or --targets"));
        }
        Ok(given)
    }

    fn answer_indexed(
        &self,
        safe: &LoadedSafe,
        given: Vec<Selection>,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let answer = |goal: Goal, answered: &mut Answered| {
            safe.answer(goal, self.answers.path, SILENT)
                .map(|answer| answered.answer("", &answer, &[]))
        };
        if self.nearest {
            let all = vec![Goal::Nearest(self.all_targets(given, safe.lock())?)];
            return self.answer_all(all, || Ok(None), |_| Ok(None), answer, sheet);
        }
        let given = given.into_iter().map(Goal::from).collect();
        let next =
            |targets: &mut Targets| Ok(targets.next_selection()?.map(|next| next.map(Goal::from)));
        self.answer_all(given, || self.listed(safe.lock()), next, answer, sheet)
    }

    fn answer_huge(
        &self,
        huge: &HugeQuestions,
        given: Vec<Vec<u16>>,
        sheet: &mut Sheet,
        global: &Global,
    ) -> Result<()> {
        let answer = |target: Vec<u16>, answered: &mut Answered| {
            let answer = global.alone(|progress| huge.answer(&target, self.answers.path, progress));
            answer.map(|answer| answered.huge_answer("", &answer, &[]))
        };
        let next = |targets: &mut Targets| targets.next_huge(huge.safe.rules());
        self.answer_all(given, || self.listed(&Lock::default()), next, answer, sheet)
    }

    /// Answers the `given` targets, and then each that `next` reads from the list that `open` gives.
    fn answer_all<T>(
        &self,
        given: Vec<T>,
        open: impl FnOnce() -> Result<Option<Targets>>,
        next: impl Fn(&mut Targets) -> Result<Option<Result<T, formats::Error>>, formats::Error>,
        answer: impl Fn(T, &mut Answered) -> Result<(), Error>,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let mut answered = sheet.empty();
        let mut add = |target: Result<T, Error>, at_once: bool| {
            let outcome = match target.and_then(|target| answer(target, &mut answered)) {
                Err(error) if self.answers.keep_going => {
                    answered.failure("", &error, &[]);
                    Ok(())
                }
                outcome => outcome,
            };
            if at_once || outcome.is_err() || answered.footprint() >= WRITE_BYTES {
                sheet.write(mem::replace(&mut answered, sheet.empty()))?;
            }
            anyhow::Ok(outcome?)
        };
        let mut given = given.into_iter();
        while let Some(target) = given.next() {
            add(Ok(target), given.len() == 0)?;
        }
        let Some(mut targets) = open()? else { return Ok(()) };
        let end = loop {
            match next(&mut targets) {
                Ok(Some(target)) => add(target.map_err(Error::from), targets.is_drained())?,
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
