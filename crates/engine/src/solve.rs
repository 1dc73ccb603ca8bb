//! Answers each case of a stream.
//!
//! Most cases are answered as soon as they are read. One that could share a search with later cases
//! waits for them, and so does every case after it, since answers keep the order of the input.

use std::mem;
use std::sync::Arc;

use ninja_safe_core::{CostRule, Progress};
use ninja_safe_formats::{Case, Draft, HugeCase, PlainRows, Purpose, Subject};
use ninja_safe_query::{self as query, Effort, Held, Question};

use crate::batch::{self, Job, Mode, Source};
use crate::cases::{Item, Stream};
use crate::corners::Corners;
use crate::description::no_target;
use crate::routes::{self, Detail, Routers};
use crate::{
    Answer, Cases, Description, Error, Field, Footprint, Goal, Host, HugeAnswer, HugeQuestions,
    Reading, Result, SILENT, huge,
    tables::{self, Tables},
};

/// The bytes of the cases that may wait on one thread.
const WAITING_BYTES: usize = 1 << 22;
/// The cases that may wait if paths are wanted, since all their paths are held at once.
const WAITING_PATHS: usize = 64;
/// The cases that may wait if none needs a search. It is low so that they fit in the processor's cache.
const WAITING_PROBES: usize = 128;

/// A request to answer many cases.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve {
    /// Whether each answer has its path.
    pub wants_path: bool,
    /// Whether a bad case is reported in its place, and does not stop the rest.
    pub keep_going: bool,
    /// The fields of each JSON line or CSV row that go with its answer.
    pub carry: Vec<String>,
    /// What each move costs. If `None`, an input's format may say, and otherwise each costs one.
    pub costs: Option<CostRule>,
    /// The safe of every case. The rows then hold only a target, and perhaps a start.
    pub safe: Option<Description>,
}

/// A run of answers in a front's own form. Worker threads each fill a clone of an empty one.
pub trait Answers: Footprint + Clone {
    /// Whether all of each answer is shown. If not, a name may be left empty, and so may the turns
    /// of an answer that has a cost.
    fn is_in_full(&self) -> bool;

    /// Adds the answer of a case, with the fields of [`Solve::carry`].
    fn answer(&mut self, name: &str, answer: &Answer, carried: &[Option<String>]);

    /// As [`answer`](Self::answer), on a huge lock.
    fn huge_answer(&mut self, name: &str, answer: &HugeAnswer, carried: &[Option<String>]);

    /// Adds a case that has no answer, under [`Solve::keep_going`].
    fn failure(&mut self, name: &str, error: &Error, carried: &[Option<String>]);
}

impl Solve {
    /// Gives `write` the answers of the cases, in order. Each run of them begins as a clone of `empty`.
    ///
    /// # Errors
    ///
    /// The first that a case or `write` has. The answers before it have been written.
    pub fn run<A: Answers, E: From<Error>>(
        self,
        cases: Cases,
        host: &impl Host,
        empty: A,
        write: impl FnMut(A) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut stream, mut tables) = (cases.stream, cases.maker.tables);
        let mut corners = cases.maker.corners;
        let options = &mut stream.options;
        let safe = self.safe.map(|mut safe| {
            // The one safe of all rows gets its blocked turns once, and not for each row.
            safe.reading.no_corner_cutting |= mem::take(&mut corners.forbids_cutting);
            safe.find(Purpose::Blockages, &mut tables)
        });
        let huge = safe.as_ref().and_then(|found| found.as_ref().err()?.huge_case());
        if let Some(HugeCase { safe, .. }) = huge {
            options.huge_lock = Some(safe.rules().clone());
            options.huge_safe = Some(safe.clone());
        }
        let safe = safe.filter(|_| options.huge_safe.is_none()).transpose()?;
        (options.carry, options.keep_going) = (self.carry, self.keep_going);
        options.safe_starts = safe.as_ref().and_then(|case| case.ends.starts.clone());
        options.safe = safe.map(|case| case.safe);
        let held = match &options.safe {
            Some(Subject::Given(safe)) => Some(Held::new(safe.clone())),
            _ => None,
        };
        let asking = Asking {
            held,
            wants_path: self.wants_path,
            costs: self.costs,
            routers: Arc::default(),
            reading: cases.maker.reading,
        };
        let job = Worker {
            tables,
            corners,
            asking,
            keep_going: self.keep_going,
            waiting: Waiting::default(),
        };
        batch::run(host, Questions(stream), job, move || empty.clone(), write)
    }
}

/// The cases of a stream, many at a time where they are plain rows.
struct Questions(Stream);

enum Asked {
    One(Item),
    Plain(PlainRows),
    /// Cases on a large lock, which a worker has handed back.
    Large(Waiting),
}

impl Footprint for Asked {
    #[inline]
    fn footprint(&self) -> usize {
        match self {
            Self::One(item) => item.footprint(),
            Self::Plain(rows) => rows.footprint(),
            Self::Large(waiting) => waiting.bytes,
        }
    }
}

impl Source for Questions {
    type Item = Asked;

    #[inline]
    fn next(&mut self) -> Result<Option<Asked>> {
        match self.0.reader.as_mut().and_then(|reader| reader.plain_rows()) {
            Some(rows) => Ok(Some(Asked::Plain(rows))),
            None => Ok(self.0.next()?.map(Asked::One)),
        }
    }

    fn is_drained(&self) -> bool {
        self.0.is_drained()
    }
}

/// What all the questions have in common.
#[derive(Clone)]
struct Asking {
    /// The safe of every row, if one was given in full.
    held: Option<Held>,
    wants_path: bool,
    costs: Option<CostRule>,
    routers: Arc<Routers>,
    reading: Reading,
}

impl Asking {
    /// Whether a case is from one start to one target with no costs, as the answerer takes them.
    #[inline]
    fn is_plain(&self, case: &Case) -> bool {
        self.costs.is_none() && case.ends.is_plain()
    }

    #[inline]
    fn question<'a>(&'a self, case: &'a Case) -> Result<Question<'a>> {
        let subject = match (&self.held, &case.subject) {
            (Some(held), Subject::Given(safe)) => {
                query::Subject::Held { safe: held, start: safe.start() }
            }
            (_, subject) => tables::asked(subject),
        };
        Ok(Question::new(subject, case.target.ok_or_else(no_target)?).with_path(self.wants_path))
    }
}

#[derive(Clone)]
struct Row {
    case: Result<Case, Arc<Error>>,
    carried: Vec<Option<String>>,
}

/// The first row that gains from being answered with others, and all the rows since.
#[derive(Clone, Default)]
struct Waiting {
    rows: Vec<Row>,
    bytes: usize,
    /// The greatest effort that any of the rows needs.
    effort: Effort,
}

/// Answers cases on one thread.
#[derive(Clone)]
struct Worker {
    tables: Tables,
    corners: Corners,
    asking: Asking,
    keep_going: bool,
    waiting: Waiting,
}

impl Worker {
    /// Answers rows straight from their stored tables, which is over three times as fast as making
    /// cases of them. `None`, with nothing answered, if any row is wrong or needs more than that.
    fn probe(&mut self, rows: &PlainRows, answers: &mut impl Answers) -> Option<()> {
        if !self.waiting.rows.is_empty()
            || self.asking.reading.dashed
            || self.asking.wants_path
            || self.asking.costs.is_some()
            || self.corners.forbids_cutting
        {
            return None;
        }
        let mut questions = Vec::with_capacity(rows.questions().len());
        let found = self.tables.ask(|answerer| {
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
        let found = found.ok()?.filter(|found| found.iter().all(Result::is_ok))?;
        for (row, (question, answer)) in
            questions.iter().zip(found.into_iter().flatten()).enumerate()
        {
            let name = if answers.is_in_full() { rows.name(row) } else { String::new() };
            answers.answer(&name, &Answer::of(question.target, answer), &[]);
        }
        Some(())
    }

    /// Answers a case, or puts it with those that wait.
    fn admit(&mut self, draft: Draft, answers: &mut impl Answers) -> Result<()> {
        let carried = draft.carried();
        let case = match self.tables.parse(draft) {
            Ok(mut case) => {
                self.corners.apply(&mut case.subject, &mut self.tables)?;
                let effort = self.effort(&case)?;
                if effort == Effort::Light && self.waiting.rows.is_empty() {
                    let answer = self.answer(&case, answers.is_in_full(), SILENT);
                    return self.add(&case, answer, &carried, answers);
                }
                self.waiting.effort = effort.max(self.waiting.effort);
                Ok(case)
            }
            Err(error) if error.huge_case().is_some() => {
                // Each search may take its whole budget of memory, so they run one at a time.
                self.waiting.effort = Effort::Large;
                Err(Arc::new(error))
            }
            Err(error) => Err(Arc::new(self.tolerated(error)?)),
        };
        let row = Row { case, carried };
        self.waiting.bytes += self.weigh(&row);
        self.waiting.rows.push(row);
        Ok(())
    }

    #[inline]
    fn effort(&mut self, case: &Case) -> Result<Effort> {
        if self.asking.is_plain(case) {
            let question = self.asking.question(case)?;
            return self.tables.ask(|answerer| answerer.effort(question.subject));
        }
        // Routers share their work without the cases having to wait for each other.
        let is_large = match &case.subject {
            Subject::Given(safe) => safe.lock().is_large(),
            Subject::Stored { set, .. } => self.tables.lock_of(set)?.is_large(),
        };
        Ok(if is_large { Effort::Large } else { Effort::Light })
    }

    #[inline]
    fn answer(&mut self, case: &Case, is_in_full: bool, progress: Progress<'_>) -> Result<Answer> {
        if !self.asking.is_plain(case) {
            let answer = self.route(case, is_in_full, progress);
            return answer.map_err(|error| match case.line {
                0 => error.at(&case.input),
                line => error.at(format_args!("{}, line {line}", case.input)),
            });
        }
        let question = self.asking.question(case)?;
        Ok(Answer::of(question.target, self.tables.ask(|answerer| answerer.answer(question))?))
    }

    fn route(&mut self, case: &Case, is_in_full: bool, progress: Progress<'_>) -> Result<Answer> {
        let Asking { wants_path, ref costs, ref routers, .. } = self.asking;
        let costs = costs.as_ref().or(case.ends.costs.as_deref());
        let goal = Goal::of(case.target, case.ends.targets.as_ref()).ok_or_else(no_target)?;
        if case.ends.starts.is_none() && costs.is_none() {
            let loaded = self.tables.load(&case.subject)?;
            if loaded.is_stored() {
                return loaded.answer(goal, wants_path, progress);
            }
        }
        let safe = self.tables.safe(case.subject.clone())?;
        let starts = case.ends.starts.clone().unwrap_or(safe.start().into());
        let detail = if wants_path || is_in_full { Detail::of(wants_path) } else { Detail::Cost };
        routes::answer(&*routers.get(&safe, costs)?, &starts, &goal, detail, progress)
    }

    fn answer_huge(&self, case: &HugeCase, progress: Progress<'_>) -> Result<HugeAnswer> {
        let Asking { wants_path, ref costs, ref reading, .. } = self.asking;
        if costs.is_some() {
            return Err(huge::no_costs());
        }
        let target = case.target.as_ref().ok_or_else(no_target)?;
        HugeQuestions::new(case.safe.clone(), reading).answer(target, wants_path, progress)
    }

    fn answer_all(
        &mut self,
        rows: &[Row],
        answers: &mut impl Answers,
        progress: Progress<'_>,
    ) -> Result<()> {
        let cases = rows.iter().filter_map(|row| row.case.as_ref().ok());
        let plain = cases.filter(|case| self.asking.is_plain(case));
        let questions: Vec<_> =
            plain.map(|case| self.asking.question(case)).collect::<Result<_>>()?;
        let mut found =
            self.tables.ask(|answerer| Ok(answerer.answer_all(&questions)))?.into_iter();
        for Row { case, carried } in rows {
            let (case, answer) = match case {
                Ok(case) if self.asking.is_plain(case) => {
                    let (target, answer) = case.target.zip(found.next()).ok_or_else(no_target)?;
                    let answer = answer.map_err(|error| self.tables.placed(error));
                    (case, answer.map(|answer| Answer::of(target, answer)))
                }
                Ok(case) => (case, self.answer(case, answers.is_in_full(), progress)),
                Err(error) => {
                    let name = error.case_name().unwrap_or_default();
                    match error.huge_case().map(|case| self.answer_huge(case, progress)) {
                        Some(Ok(answer)) => answers.huge_answer(name, &answer, carried),
                        Some(Err(failure)) => answers.failure(
                            name,
                            &self.tolerated(failure.at(format_args!("the case {name:?}")))?,
                            carried,
                        ),
                        None => answers.failure(name, error, carried),
                    }
                    continue;
                }
            };
            self.add(case, answer, carried, answers)?;
        }
        Ok(())
    }

    #[inline]
    fn add(
        &self,
        case: &Case,
        answer: Result<Answer>,
        carried: &[Option<String>],
        answers: &mut impl Answers,
    ) -> Result<()> {
        let answer = answer.map(|answer| match &case.subject {
            _ if self.asking.reading.dashed => Answer { lock: answer.lock.dashed(), ..answer },
            Subject::Given(safe) => answer.spelled_by(safe.lock()),
            Subject::Stored { .. } => answer,
        });
        match answer {
            Ok(answer) => answers.answer(&case.name, &answer, carried),
            Err(error) => answers.failure(&case.name, &self.tolerated(error)?, carried),
        }
        Ok(())
    }

    /// `Ok` with an error that belongs in its row, and `Err` with one that must stop the run.
    fn tolerated(&self, error: Error) -> Result<Error> {
        let is_in_request = matches!(error.field(), Some(Field::Start | Field::Costs));
        if self.keep_going && !is_in_request { Ok(error) } else { Err(error) }
    }

    /// The bytes that a row holds of its own. A run of rows with one lock shares it.
    fn weigh(&self, row: &Row) -> usize {
        let lock_before = match self.waiting.rows.last().map(|row| &row.case) {
            Some(Ok(Case { subject: Subject::Given(safe), .. })) => Some(safe.lock()),
            _ => None,
        };
        let subject = |case: &Case| match &case.subject {
            Subject::Given(_) if self.asking.held.is_some() => 0,
            Subject::Given(safe) if Some(safe.lock()) == lock_before => safe.footprint(),
            Subject::Given(safe) => safe.footprint() + safe.lock().footprint(),
            Subject::Stored { set, .. } => set.len(),
        };
        let text =
            |field: &Option<String>| size_of_val(field) + field.as_ref().map_or(0, String::len);
        let case = row.case.as_ref().map_or_else(
            |error| 256 + error.huge_case().map_or(0, |case| case.safe.footprint()),
            |case| case.name.len() + case.ends.footprint() + subject(case),
        );
        size_of::<Row>() + case + row.carried.iter().map(text).sum::<usize>()
    }
}

impl<A: Answers> Job<Asked, A> for Worker {
    #[inline]
    fn work(&mut self, asked: Asked, answers: &mut A, mode: Mode<'_>) -> Result<Option<Asked>> {
        match asked {
            Asked::One(Item::Text(draft)) => self.admit(draft, answers)?,
            Asked::One(_) => return Err(no_target()),
            Asked::Plain(rows) if self.probe(&rows, answers).is_some() => {}
            Asked::Plain(rows) => rows.drafts().try_for_each(|draft| self.admit(draft, answers))?,
            Asked::Large(waiting) => self.answer_all(&waiting.rows, answers, mode.progress())?,
        }
        let Waiting { rows, bytes, effort } = &self.waiting;
        let is_full = *bytes >= WAITING_BYTES
            || *effort == Effort::Light
            || (self.asking.wants_path && rows.len() >= WAITING_PATHS)
            || (*effort < Effort::Shared && rows.len() >= WAITING_PROBES);
        if !rows.is_empty() && is_full { self.close_batch(answers) } else { Ok(None) }
    }

    fn close_batch(&mut self, answers: &mut A) -> Result<Option<Asked>> {
        let mut waiting = mem::take(&mut self.waiting);
        if waiting.effort == Effort::Large {
            return Ok(Some(Asked::Large(waiting)));
        }
        let outcome = self.answer_all(&waiting.rows, answers, SILENT);
        waiting.rows.clear();
        self.waiting.rows = waiting.rows;
        outcome.map(|()| None)
    }
}
