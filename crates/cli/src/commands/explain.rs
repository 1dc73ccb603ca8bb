use anyhow::Result;
use ninja_safe_core::{Names, Rules};
use ninja_safe_engine::{Description, Host};

use crate::args::{BudgetFlags, Global, of_any_size, usage};
use crate::one_safe::{OneSafe, Target};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  ninja-safe explain 0202 --blocked 0201,0101,0102,1212,2002
  ninja-safe explain maze.txt
  ninja-safe explain 333 --lock 7s^3:A-B,B+C,C --start 150 --wheel-names top,middle,low
  ninja-safe explain --lock lights:3x3 --start 100010001
  ninja-safe explain 5555 --set wall --format json";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Plain,
    Json,
}

/// Show the steps to a target, and why the answer is what it is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("lock", of_any_size))]
pub(crate) struct Args {
    /// The code to reach, or a file with a maze or a case [default: the target in --blocked-file, or all lights off]
    target: Option<String>,
    /// The code to reach, after a file
    #[arg(value_name = "CODE", conflicts_with = "target_flag")]
    after_file: Option<String>,
    /// The code to reach
    #[arg(long = "target", value_name = "CODE")]
    target_flag: Option<String>,
    #[command(flatten)]
    safe: OneSafe,
    /// The format of the explanation
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    /// What the steps call the wheels, from the left, such as red,green,blue [default: A, B, C...]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    wheel_names: Vec<String>,
    /// What they call the moves, in the lock's order [default: after their first wheels]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    move_names: Vec<String>,
    /// What they call the ways to lower and to higher slots [default: left,right for a slider, else down,up]
    #[arg(long, value_name = "LOWER,HIGHER", value_delimiter = ',')]
    directions: Vec<String>,
    #[command(flatten)]
    budget: BudgetFlags,
}

impl Args {
    pub(crate) fn run(mut self, global: &Global) -> Result<()> {
        let file = self.target.take_if(|text| self.safe.takes_as_file(text));
        let target = match self.target_flag.as_deref() {
            _ if self.after_file.is_some() && file.is_none() => {
                return Err(usage(
                    "give one TARGET, or a file and then one; join several with commas",
                ));
            }
            _ if self.after_file.is_some() => {
                Target { name: "CODE", given: self.after_file.as_deref() }
            }
            None if file.is_none() => Target { name: "TARGET", given: self.target.as_deref() },
            _ if self.target.is_some() => return Err(usage("give TARGET or --target, not both")),
            given => Target { name: "--target", given },
        };
        let budget = self.budget.budget();
        let mut description = self.safe.routed(None)?;
        description.reading.budget = budget;
        let explain = |description: &Description, tables: &mut _| {
            global.alone(|progress| description.explain(tables, progress))
        };
        let explained = OneSafe::load_by(explain, description, target, global)?;
        let names = self.names(explained.rules())?;
        let text = match self.format {
            Format::Plain => explained.to_text(&names),
            Format::Json => explained.to_json(&names, budget)? + "\n",
        };
        output::print(text.as_bytes())
    }

    fn names(&self, rules: &Rules) -> Result<Names> {
        let mut names = Names::new(rules);
        let blame = |flag: &'static str| move |error| usage(format!("{flag}: {error}"));
        if !self.wheel_names.is_empty() {
            names = names.with_wheels(&self.wheel_names).map_err(blame("--wheel-names"))?;
        }
        if !self.move_names.is_empty() {
            names = names.with_moves(&self.move_names).map_err(blame("--move-names"))?;
        }
        if !self.directions.is_empty() {
            names = names.with_directions(&self.directions).map_err(blame("--directions"))?;
        }
        Ok(names)
    }
}
