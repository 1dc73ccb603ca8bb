use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ninja_safe_formats::{self as formats, Case, Draft, ErrorKind, PlainRows, Purpose, Subject};
use ninja_safe_query::{self as query, Effort, Held, Question};

use super::answers::{Answered, Answers};
use crate::args::{Global, Inputs};
use crate::input::{Cases, Item};
use crate::one_safe::Choice;
use crate::output::Layout;
use crate::pipeline::{self, Job, Piece, Source};
use crate::resolve::{Resolver, subject};

const EXAMPLES: &str = r#"Examples:
  ninja-safe solve data/sample.txt
  ninja-safe solve cases.jsonl --path --out answers.csv
  ninja-safe solve pairs.csv --set maze --carry id,start --keep-going --out answers.parquet
  echo 'deadends = ["8888"], target = "0009"' | ninja-safe solve

With --blocked, --blocked-file or --set, the rows hold only a target and perhaps a start."#;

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
    safe: Choice,
    /// Copy these fields of each JSON line or CSV row to its answer
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    carry: Vec<String>,
    #[command(flatten)]
    answers: Answers,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let Inputs { inputs, reading } = &self.inputs;
        let mut options = reading.options(Purpose::Cases);
        options.carry = self.carry.iter().map(|name| name.trim().into()).collect();
        options.keep_going = self.answers.keep_going;
        let mut sheet = self.answers.open(true, &options.carry)?;
        let mut resolver = Resolver::new(global, &reading.shape)?;
        options.safe = self.safe.for_rows(&self.inputs, &mut resolver)?;
        let held = match &options.safe {
            Some(Subject::Given(safe)) => Some(Held::new(safe.clone())),
            _ => None,
        };
        let mut job = Solve {
            resolver,
            asking: Asking { held, path: self.answers.path },
            layout: sheet.layout().clone(),
            keep_going: options.keep_going,
            waiting: Waiting::default(),
        };
        let cases = InRuns(Cases::new(inputs, options)?);
        let outcome = pipeline::run(global.threads(), cases, job.clone(), |piece| match piece {
            Piece::Done(mut answered) => sheet.write(&mut answered),
            Piece::Large(rows) => {
                global.start_threads()?;
                let mut answered = job.begin();
                let outcome = job.answer_all(&rows, &mut answered);
                sheet.write(&mut answered).and(outcome)
            }
        });
        sheet.finish(outcome)
    }
}

/// The cases, many at a time where they are plain rows.
struct InRuns(Cases);

enum Asked {
    One(Item),
    Run(PlainRows),
}

impl Source for InRuns {
    type Item = Asked;

    fn next(&mut self) -> Result<Option<(Asked, usize)>> {
        if let Some(rows) = self.0.plain_rows() {
            let bytes = rows.footprint();
            return Ok(Some((Asked::Run(rows), bytes)));
        }
        Ok(self.0.next()?.map(|(item, bytes)| (Asked::One(item), bytes)))
    }

    fn is_drained(&self) -> bool {
        self.0.is_drained()
    }
}

#[derive(Clone)]
struct Solve {
    resolver: Resolver,
    asking: Asking,
    layout: Arc<Layout>,
    keep_going: bool,
    waiting: Waiting,
}

/// What all the questions have in common.
#[derive(Clone)]
struct Asking {
    /// The safe of every row, if one was given in full.
    held: Option<Held>,
    path: bool,
}

impl Asking {
    #[inline]
    fn question<'a>(&'a self, case: &'a Case) -> Result<Question<'a>> {
        let subject = match (&self.held, &case.subject) {
            (Some(held), Subject::Given(safe)) => {
                query::Subject::Held { safe: held, start: safe.start() }
            }
            _ => subject(case),
        };
        let target = case.target.context("the case has no target")?;
        Ok(Question::new(subject, target).with_path(self.path))
    }
}

#[derive(Clone)]
struct Row {
    case: Result<Case, Arc<anyhow::Error>>,
    carried: Vec<Option<String>>,
}

/// The rows since the first that gains from being answered with others.
#[derive(Clone, Default)]
struct Waiting {
    rows: Vec<Row>,
    bytes: usize,
    /// The greatest among them.
    effort: Effort,
}

impl Solve {
    /// Answers a run straight from its tables. `None`, with nothing answered, if any row is wrong
    /// or needs more than that.
    fn probe(&mut self, rows: &PlainRows, answered: &mut Answered) -> Option<()> {
        if !self.waiting.rows.is_empty() || self.asking.path {
            return None;
        }
        let mut questions = Vec::with_capacity(rows.questions().len());
        let answers = self.resolver.ask(|answerer| {
            for (set, target) in rows.questions() {
                match answerer.lock_of(set)?.try_code(target.as_bytes()) {
                    Some(target) if answerer.effort(set.into())? < Effort::Shared => {
                        questions.push(Question::new(set, target));
                    }
                    _ => return Ok(None),
                }
            }
            Ok(Some(answerer.answer_all(&questions)))
        });
        let answers = answers.ok()?.filter(|answers| answers.iter().all(Result::is_ok))?;
        for (row, (question, answer)) in questions.iter().zip(answers.iter().flatten()).enumerate()
        {
            let name = if answered.shows_names() { rows.name(row) } else { String::new() };
            answered.push(&name, question.target, answer, &[]);
        }
        Some(())
    }

    /// Answers a case, or puts it with those that wait.
    fn admit(&mut self, draft: Draft, answered: &mut Answered) -> Result<()> {
        let carried = draft.carried();
        let case = match self.resolver.parse(draft) {
            Ok(case) => {
                let question = self.asking.question(&case)?;
                let effort = self.resolver.ask(|answerer| answerer.effort(question.subject))?;
                if effort == Effort::Light && self.waiting.rows.is_empty() {
                    match self.resolver.ask(|answerer| answerer.answer(question)) {
                        Ok(answer) => answered.push(&case.name, question.target, &answer, &carried),
                        Err(error) => {
                            answered.push_failure(&case.name, &self.tolerated(error)?, &carried)
                        }
                    }
                    return Ok(());
                }
                self.waiting.effort = effort.max(self.waiting.effort);
                Ok(case)
            }
            Err(error) => Err(Arc::new(self.tolerated(error)?)),
        };
        let row = Row { case, carried };
        self.waiting.bytes += self.weigh_row(&row);
        self.waiting.rows.push(row);
        Ok(())
    }

    fn answer_all(&mut self, rows: &[Row], answered: &mut Answered) -> Result<()> {
        let mut questions = Vec::with_capacity(rows.len());
        for case in rows.iter().filter_map(|row| row.case.as_ref().ok()) {
            questions.push(self.asking.question(case)?);
        }
        let all = self.resolver.ask(|answerer| Ok(answerer.answer_all(&questions)))?;
        let mut all = questions.iter().zip(all);
        for Row { case, carried } in rows {
            let case = match case {
                Ok(case) => case,
                Err(error) => {
                    let name = error.downcast_ref().and_then(formats::Error::case_name);
                    answered.push_failure(name.unwrap_or_default(), error, carried);
                    continue;
                }
            };
            let (question, answer) = all.next().context("a question has no answer")?;
            match answer.map_err(|error| self.resolver.tables.explain(error)) {
                Ok(answer) => answered.push(&case.name, question.target, &answer, carried),
                Err(error) => answered.push_failure(&case.name, &self.tolerated(error)?, carried),
            }
        }
        Ok(())
    }

    /// An error that belongs in its row. One that must stop the run is returned as such.
    fn tolerated(&self, error: anyhow::Error) -> Result<anyhow::Error> {
        let is_usage = error.downcast_ref().map(formats::Error::kind) == Some(ErrorKind::Start);
        if self.keep_going && !is_usage { Ok(error) } else { Err(error) }
    }

    /// The bytes that a row holds of its own. A run of rows with one lock shares it.
    fn weigh_row(&self, row: &Row) -> usize {
        let lock_before = match self.waiting.rows.last().map(|row| &row.case) {
            Some(Ok(Case { subject: Subject::Given(safe), .. })) => Some(safe.lock()),
            _ => None,
        };
        let text =
            |field: &Option<String>| size_of_val(field) + field.as_ref().map_or(0, String::len);
        let case = row.case.as_ref().map_or(256, |case| match &case.subject {
            Subject::Given(_) if self.asking.held.is_some() => case.name.len(),
            Subject::Given(safe) if Some(safe.lock()) == lock_before => {
                case.name.len() + safe.footprint()
            }
            Subject::Given(safe) => case.name.len() + safe.footprint() + safe.lock().footprint(),
            Subject::Stored { set, .. } => case.name.len() + set.len(),
        });
        size_of::<Row>() + case + row.carried.iter().map(text).sum::<usize>()
    }
}

impl Job<Asked> for Solve {
    type Done = Answered;
    type Large = Vec<Row>;

    fn begin(&self) -> Answered {
        Answered::new(&self.layout)
    }

    fn weigh(answered: &Answered) -> usize {
        answered.footprint()
    }

    fn work(&mut self, asked: Asked, answered: &mut Answered) -> Result<Option<(Vec<Row>, usize)>> {
        match asked {
            Asked::One(Item::Text(draft)) => self.admit(draft, answered)?,
            Asked::One(_) => bail!("a table file has no targets"),
            Asked::Run(rows) if self.probe(&rows, answered).is_some() => {}
            Asked::Run(rows) => rows.drafts().try_for_each(|draft| self.admit(draft, answered))?,
        }
        let Waiting { rows, bytes, effort } = &self.waiting;
        if rows.is_empty() {
            return Ok(None);
        }
        let is_full = *bytes >= WAITING_BYTES
            || *effort == Effort::Light
            || (self.asking.path && rows.len() >= WAITING_PATHS)
            || (*effort < Effort::Shared && rows.len() >= WAITING_PROBES);
        if is_full { self.close_batch(answered) } else { Ok(None) }
    }

    fn close_batch(&mut self, answered: &mut Answered) -> Result<Option<(Vec<Row>, usize)>> {
        let Waiting { mut rows, bytes, effort } = std::mem::take(&mut self.waiting);
        if effort == Effort::Large {
            return Ok(Some((rows, bytes)));
        }
        let outcome = self.answer_all(&rows, answered);
        rows.clear();
        self.waiting.rows = rows;
        outcome.map(|()| None)
    }
}
