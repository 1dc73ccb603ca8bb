use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ninja_safe_formats::{Case, Purpose, Subject};
use ninja_safe_query::{Effort, Question};

use super::answers::{self, Answers};
use crate::args::{Global, Inputs};
use crate::input::{Cases, Item};
use crate::output::{Layout, Rows};
use crate::pipeline::{self, Job, Piece};
use crate::resolve::{Resolver, subject};

const EXAMPLES: &str = r#"Examples:
  ninja-safe solve data/sample.txt
  ninja-safe solve cases.jsonl --path --out answers.csv
  echo 'deadends = ["8888"], target = "0009"' | ninja-safe solve"#;

/// The bytes of the cases that a worker puts off, to answer them safe by safe.
const WAITING_BYTES: usize = 1 << 22;
/// With `--path` there are fewer, since all their paths are held at once.
const WAITING_PATHS: usize = 64;
/// So there are if none needs a search, since they should stay in the nearest caches.
const WAITING_PROBES: usize = 128;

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
        let cases = Cases::new(inputs, reading.options(Purpose::Cases))?;
        let mut job = Solve {
            resolver: Resolver::new(global, &reading.shape)?,
            layout: output.layout.clone(),
            path: self.answers.path,
            waiting: Waiting::default(),
        };
        let outcome = pipeline::run(global.threads(), cases, job.clone(), |piece| match piece {
            Piece::Done(rows) => output.write(rows),
            Piece::Large(cases) => {
                global.start_threads()?;
                let mut rows = output.rows();
                let outcome = job.answer_all(&cases, &mut rows);
                output.write(rows).and(outcome)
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
    waiting: Waiting,
}

/// The cases since the first that gains from being answered with others.
#[derive(Clone, Default)]
struct Waiting {
    cases: Vec<Case>,
    bytes: usize,
    /// The greatest among them.
    effort: Effort,
}

impl Solve {
    fn question<'a>(&self, case: &'a Case) -> Result<Question<'a>> {
        let target = case.target.context("the case has no target")?;
        Ok(Question::new(subject(case), target).with_path(self.path))
    }

    fn answer_all(&mut self, cases: &[Case], rows: &mut Rows) -> Result<()> {
        let questions = cases.iter().map(|case| self.question(case)).collect::<Result<Vec<_>>>()?;
        let all = self.resolver.ask(|answerer| Ok(answerer.answer_all(&questions)))?;
        for ((case, question), answer) in cases.iter().zip(&questions).zip(all) {
            let answer = answer.map_err(|error| self.resolver.tables.explain(error))?;
            answers::push(rows, &case.name, question.target, &answer);
        }
        Ok(())
    }
}

impl Job<Item> for Solve {
    type Done = Rows;
    type Large = Vec<Case>;

    fn begin(&self) -> Rows {
        Rows::new(&self.layout)
    }

    fn weigh(rows: &Rows) -> usize {
        rows.footprint()
    }

    fn work(&mut self, item: Item, rows: &mut Rows) -> Result<Option<(Vec<Case>, usize)>> {
        let Item::Text(draft) = item else { bail!("a table file has no targets") };
        let case = self.resolver.parse(draft)?;
        let question = self.question(&case)?;
        let effort = self.resolver.ask(|answerer| answerer.effort(question.subject))?;
        if effort == Effort::Light && self.waiting.cases.is_empty() {
            let answer = self.resolver.ask(|answerer| answerer.answer(question))?;
            answers::push(rows, &case.name, question.target, &answer);
            return Ok(None);
        }
        let Waiting { cases, bytes, effort: greatest } = &mut self.waiting;
        *greatest = effort.max(*greatest);
        *bytes += size_of::<Case>() + case.name.len();
        *bytes += match &case.subject {
            Subject::Given(safe) => safe.footprint(),
            Subject::Stored { set, .. } => set.len(),
        };
        cases.push(case);
        let is_full = *bytes >= WAITING_BYTES
            || (self.path && cases.len() >= WAITING_PATHS)
            || (*greatest < Effort::Shared && cases.len() >= WAITING_PROBES);
        if is_full { self.close_batch(rows) } else { Ok(None) }
    }

    fn close_batch(&mut self, rows: &mut Rows) -> Result<Option<(Vec<Case>, usize)>> {
        let Waiting { cases, bytes, effort } = std::mem::take(&mut self.waiting);
        if effort == Effort::Large {
            return Ok(Some((cases, bytes)));
        }
        self.answer_all(&cases, rows).map(|()| None)
    }
}
