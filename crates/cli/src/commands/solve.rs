use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ninja_safe_formats::{Case, Purpose, Subject};

use super::answers::{Answers, answer};
use crate::args::{Global, Inputs};
use crate::input::{Cases, Item};
use crate::output::{Layout, Rows};
use crate::pipeline::{self, Job, Piece};
use crate::resolve::Resolver;

const EXAMPLES: &str = r#"Examples:
  ninja-safe solve data/sample.txt
  ninja-safe solve cases.jsonl --path --out answers.csv
  echo 'deadends = ["8888"], target = "0009"' | ninja-safe solve"#;

/// Answer each case in the inputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    answers: Answers,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let Inputs { inputs, reading } = &self.inputs;
        let mut output = self.answers.output(true)?;
        let cases =
            Cases::new(inputs, reading.options(Purpose::Cases), self.answers.out.as_deref())?;
        let resolver = Resolver::new(global, &reading.shape);
        let mut job = Solve { resolver, layout: output.layout.clone(), path: self.answers.path };
        let outcome = pipeline::run(global.threads(), cases, job.clone(), |piece| match piece {
            Piece::Done(rows) => output.write(rows),
            Piece::Large(case) => {
                let mut rows = output.rows();
                job.solve(&case, &mut rows)?;
                output.write(rows)
            }
        });
        output.finish(outcome)
    }
}

#[derive(Clone)]
struct Solve {
    resolver: Resolver,
    layout: Arc<Layout>,
    path: bool,
}

impl Solve {
    fn solve(&mut self, case: &Case, rows: &mut Rows) -> Result<()> {
        let target = case.target.context("the case has no target")?;
        let (given, stored);
        let table = match &case.subject {
            Subject::Given(safe) => {
                given = self.resolver.tables.table(safe);
                &given
            }
            Subject::Stored { set, start } => {
                stored = self.resolver.table(set, *start)?;
                &stored
            }
        };
        answer(&case.name, table, target, self.path, rows)
            .with_context(|| self.resolver.tables.name())
    }
}

impl Job<Item> for Solve {
    type Done = Rows;
    type Large = Case;

    fn begin(&self) -> Rows {
        Rows::new(&self.layout)
    }

    fn weigh(rows: &Rows) -> usize {
        rows.footprint()
    }

    fn work(&mut self, item: Item, rows: &mut Rows) -> Result<Option<(Case, usize)>> {
        let Item::Text(draft) = item else { bail!("a table file has no targets") };
        let case = self.resolver.parse(draft)?;
        let (is_large, bytes) = match &case.subject {
            Subject::Given(safe) => (safe.lock().is_large(), safe.footprint()),
            Subject::Stored { set, .. } => (self.resolver.stored(set)?.lock().is_large(), 0),
        };
        if is_large {
            return Ok(Some((case, bytes + size_of::<Case>())));
        }
        self.solve(&case, rows).map(|()| None)
    }
}
