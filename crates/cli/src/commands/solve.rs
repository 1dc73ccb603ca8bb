use anyhow::Result;
use ninja_safe_engine::{Cases, Input, Solve};
use ninja_safe_formats::Format;

use super::answers::Answers;
use crate::args::{BudgetFlags, Global, Inputs, is_stdin, of_any_size, usage};
use crate::one_safe::Choice;
use crate::{input, tables};

const EXAMPLES: &str = r#"Examples:
  ninja-safe solve data/sample.txt
  ninja-safe solve maze.txt --path
  ninja-safe solve cases.jsonl --path --out answers.csv
  ninja-safe solve pairs.csv --set maze --carry id,start --keep-going --out answers.parquet
  echo 'deadends = ["8888"], target = "0009"' | ninja-safe solve

With --blocked, --blocked-file or --set, the rows hold only a target and perhaps a start.
In JSON and CSV, a start or a target may be a list or a pattern; the nearest counts.
--carry cannot take the name of a column that the answers already have."#;

/// Give the fewest turns for each maze or case in a file, or -1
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
        let (inputs, mut reading) = (input::all(inputs)?, reading.for_engine());
        // To look at a pipe is to wait for it, which would hold up a header or the error of a bad `--out`.
        let may_wait = self.answers.is_plain() || self.safe.has_file();
        let has_costs = solve.costs.is_some() || has_scenario(&inputs, reading.format, may_wait);
        (reading.routes, reading.hides_costs) = (true, !has_costs);
        reading.budget = self.budget.budget();
        let mut sheet = self.answers.open(true, has_costs, &solve.carry, &inputs)?;
        if self.safe.is_given() {
            let safe = &mut solve.safe.insert(self.safe.description(reading.clone())?).reading;
            // A format that is named is that of the rows, unless only a safe can have it.
            let is_of_safe =
                |format: &mut _| matches!(format, Format::Grid | Format::Map | Format::Coordinates);
            safe.format = reading.format.take_if(is_of_safe);
            // Each line of a scenario has its own start, as each row may.
            safe.on_missing_start = None;
        }
        let outcome = tables::with(global, |tables| {
            let cases = Cases::with_targets(inputs, &reading, tables.clone());
            solve.run(cases, global, sheet.empty(), |answered| {
                tables::warn_of_faults(tables);
                sheet.write(answered)
            })
        });
        sheet.finish(outcome)
    }
}

/// Whether any input is a scenario, whose costs need a column before the first row is read.
fn has_scenario(inputs: &[Input], format: Option<Format>, may_wait: bool) -> bool {
    // A later pipe may not be written to until the first has been read.
    let is_ready = |at: usize, input: &Input| !input.is_stdin() || at == 0 && may_wait;
    let ready = inputs.iter().enumerate().filter(|(at, input)| is_ready(*at, input));
    let mut formats = ready.map(|(_, input)| input.grid_format());
    match format {
        Some(Format::Scenario) => true,
        None | Some(Format::Grid | Format::Map) => {
            formats.any(|found| found == Some(Format::Scenario))
        }
        Some(_) => false,
    }
}
