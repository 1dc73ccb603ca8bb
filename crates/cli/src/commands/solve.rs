use anyhow::Result;
use ninja_safe_engine::{Cases, Solve};

use super::answers::Answers;
use crate::args::{BudgetFlags, Global, Inputs, is_stdin, of_any_size, usage};
use crate::one_safe::Choice;
use crate::{input, tables};

const EXAMPLES: &str = r#"Examples:
  ninja-safe solve data/sample.txt
  ninja-safe solve cases.jsonl --path --out answers.csv
  ninja-safe solve pairs.csv --set maze --carry id,start --keep-going --out answers.parquet
  echo 'deadends = ["8888"], target = "0009"' | ninja-safe solve

With --blocked, --blocked-file or --set, the rows hold only a target and perhaps a start.
In JSON and CSV, a start or a target may be a list or a pattern; the nearest counts."#;

/// Answer each case in the inputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("lock", of_any_size))]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    safe: Choice,
    /// Copy these fields of each JSON line or CSV row to its answer
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    carry: Vec<String>,
    #[command(flatten)]
    answers: Answers,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let Inputs { inputs, reading } = &self.inputs;
        if self.safe.reads_stdin() && inputs.iter().any(|input| is_stdin(input)) {
            return Err(usage("INPUT and --blocked-file cannot both read standard input"));
        }
        let mut solve = Solve::default();
        (solve.wants_path, solve.keep_going) = (self.answers.path, self.answers.keep_going);
        solve.carry = self.carry.iter().map(|name| name.trim().into()).collect();
        solve.costs = self.answers.costs.costs.clone();
        let mut sheet = self.answers.open(true, solve.costs.is_some(), &solve.carry)?;
        if self.safe.is_given() {
            // A format that is named is that of the rows, and not of the safe.
            solve.safe.insert(self.safe.description(reading.shape.for_engine())?).reading.routes =
                true;
        }
        let outcome = tables::with(global, |tables| {
            let mut reading = reading.for_engine();
            (reading.routes, reading.budget) = (true, self.budget.budget());
            let cases = Cases::with_targets(input::all(inputs)?, &reading, tables.clone());
            solve.run(cases, global, sheet.empty(), |answered| {
                tables::warn_of_faults(tables);
                sheet.write(answered)
            })
        });
        sheet.finish(outcome)
    }
}
