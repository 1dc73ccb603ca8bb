//! Decides whether a stored table or a live search answers a question, and what is kept for the next.

mod names;
mod shared;

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Safe, memory};
use ninja_safe_table::Error;

use self::names::Names;
use self::shared::{Key, Shared};
use crate::{Answer, Effort, Held, Oracle, Question, Source, Subject, Table};

/// A given safe of up to this many codes costs less to search again than to keep.
const MAX_UNCACHED: u32 = 1 << 16;
/// The questions whose bytes are fetched together. They fit in the nearest cache.
const PREFETCHED: usize = 64;

/// How an [`Answerer`] may answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Whether to search for every answer, and read the file only for the blockages of a name.
    pub live_only: bool,
    /// The most memory that an answerer and its clones keep between questions, beyond the safe
    /// last asked about. By default 512 MiB.
    pub cache_bytes: usize,
}

impl Default for Policy {
    fn default() -> Self {
        Self { live_only: false, cache_bytes: 512 << 20 }
    }
}

/// Answers any number of questions about any number of safes, in bounded memory.
///
/// | subject | answered by | kept |
/// |---|---|---|
/// | a name | the file's bytes | where its table is; once it is asked often, its cells |
/// | a name with another start | as a given safe | its blockages, and its search |
/// | a [held](Held) safe | as a given safe | its search from each start |
/// | a given safe | its table if the file has one, else a search | on all but small locks, that table or search |
///
/// What is kept changes only the speed. Give each thread a clone: clones share their searches.
/// They wait for each other to do so, so a forked process must make a new answerer. It may keep
/// the [`Oracle`].
///
/// ```
/// use ninja_safe_query::{Answerer, Builder, Lock, Oracle, Policy, Question, Safe, Source, Subject};
///
/// let lock = Lock::default();
/// let mut builder = Builder::in_memory();
/// builder.add("door", &Safe::parse(&lock, ["0001"])?)?;
/// let mut answerer = Answerer::new(Oracle::from_bytes(builder.into_bytes()?)?, Policy::default());
///
/// let target = lock.code("0002")?;
/// let stored = answerer.answer(Question::new("door", target))?;
/// assert_eq!((stored.turns, stored.source), (Some(4), Source::Table));
///
/// let moved = Subject::Named { name: "door", start: Some(lock.code("0003")?) };
/// let live = answerer.answer(Question::new(moved, target))?;
/// assert_eq!((live.turns, live.source), (Some(1), Source::Live));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Answerer {
    shared: Arc<Shared>,
    names: Names,
    name_holder: Option<Arc<()>>,
}

/// How the questions about one subject are answered.
enum Plan<'a> {
    /// By the current name's own table.
    Stored,
    /// By a table that is made for the question and dropped.
    Uncached(&'a Safe),
    /// By a table that is kept.
    Cached(&'a Safe),
    /// By a table that is kept, of the current name's blockages and this start.
    OtherStart { table: u32, start: Code },
    /// By a table that is kept, of these blockages and this start.
    Held(&'a Held, Code),
}

impl Plan<'_> {
    fn key(&self) -> Option<Key> {
        match *self {
            Self::Stored | Self::Uncached(_) => None,
            Self::Cached(safe) => Some(Key::Given(safe.given_hash())),
            Self::OtherStart { table, start } => Some(Key::Stored { table, start }),
            Self::Held(held, start) => Some(Key::Held { id: held.id, start }),
        }
    }
}

impl Answerer {
    /// Answers from this oracle's file, if it has one.
    pub fn new(oracle: Oracle, policy: Policy) -> Self {
        Self::sharing(Arc::new(Shared::new(Ok(oracle), policy)))
    }

    /// Answers from the file at `path`. If that cannot be opened, a question by name fails with the
    /// reason, and any other is answered live and makes the reason a [`fault`](Self::fault).
    pub fn open(path: impl AsRef<Path>, policy: Policy) -> Self {
        Self::sharing(Arc::new(Shared::new(Oracle::open(path), policy)))
    }

    fn sharing(shared: Arc<Shared>) -> Self {
        Self { shared, names: Names::default(), name_holder: None }
    }

    /// The first trouble with the file that made this answerer, or a clone, search instead.
    #[inline]
    pub fn fault(&self) -> Option<&Error> {
        self.shared.fault.get()
    }

    /// The lock of a stored safe, which reads its codes.
    ///
    /// # Errors
    ///
    /// As with every method here: if there is no such name, or what it needs of the file is damaged.
    #[inline]
    pub fn lock_of(&mut self, name: &str) -> Result<&Lock, Error> {
        self.select(name)?;
        Ok(self.names.current_lock())
    }

    /// A subject in full.
    pub fn safe(&mut self, subject: Subject<'_>) -> Result<Safe, Error> {
        match subject {
            Subject::Given(safe) => Ok(safe.clone()),
            Subject::Held { safe, start } => Ok(safe.safe.clone().with_start(start)?),
            Subject::Named { name, start } => {
                self.select(name)?;
                self.current_safe(start)
            }
        }
    }

    /// The table that answers for a subject.
    pub fn table(&mut self, subject: Subject<'_>) -> Result<Arc<Table>, Error> {
        let plan = self.plan(subject)?;
        self.with_table(plan, |table| Ok(table.clone()))
    }

    /// What the questions about a subject take.
    #[inline]
    pub fn effort(&mut self, subject: Subject<'_>) -> Result<Effort, Error> {
        let lock = match self.plan(subject)? {
            Plan::Stored if self.names.are_scattered() => return Ok(Effort::Scattered),
            Plan::Stored | Plan::Uncached(_) => return Ok(Effort::Light),
            Plan::Cached(safe) | Plan::Held(Held { safe, .. }, _) => safe.lock(),
            Plan::OtherStart { .. } => self.names.current_lock(),
        };
        Ok(if lock.is_large() { Effort::Large } else { Effort::Shared })
    }

    /// Answers one question. It also fails on a code outside the lock.
    #[inline]
    pub fn answer(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let plan = self.plan(question.subject)?;
        self.answer_by(plan, question)
    }

    /// The answers to many questions, in their order. Those that may need a search are taken safe
    /// by safe, so no safe is read or searched twice for them, however little can be kept.
    pub fn answer_all(&mut self, questions: &[Question<'_>]) -> Vec<Result<Answer, Error>> {
        let (mut answers, mut later) = (memory::with_capacity(questions.len()), Vec::new());
        for run in questions.chunks(PREFETCHED) {
            if self.names.are_scattered() {
                self.names.warm(run.iter().filter_map(|question| match question.subject {
                    Subject::Named { name, .. } => Some((name, question.target)),
                    Subject::Given(_) | Subject::Held { .. } => None,
                }));
            }
            for &question in run {
                let plan = self.plan(question.subject);
                let key = plan.as_ref().ok().and_then(Plan::key);
                key.into_iter().for_each(|key| memory::push(&mut later, (key, answers.len())));
                answers.push(key.is_none().then(|| self.answer_by(plan?, question)));
            }
        }
        later.sort_unstable();
        // Equal keys of given safes only make it likely that they are one safe.
        for group in later.chunk_by(|a, b| !matches!(a.0, Key::Given(_)) && a.0 == b.0) {
            let plan = self.plan(questions[group[0].1].subject);
            let ask = |table: &Arc<Table>| {
                for &(_, at) in group {
                    answers[at] =
                        Some(table.answer(questions[at].target, questions[at].wants_path));
                }
                Ok(())
            };
            if let Err(error) = plan.and_then(|plan| self.with_table(plan, ask)) {
                group.iter().for_each(|&(_, at)| answers[at] = Some(Err(error.clone())));
            }
        }
        answers.into_iter().flatten().collect()
    }

    #[inline]
    fn answer_by(&mut self, plan: Plan<'_>, question: Question<'_>) -> Result<Answer, Error> {
        let Question { target, wants_path, .. } = question;
        match plan {
            Plan::Stored if !wants_path && !self.names.has_table() => {
                let turns = self.names.current().handle.get(target)?.turns();
                let lock = self.names.current_lock().clone();
                Ok(Answer { turns, path: Vec::new(), source: Source::Table, lock })
            }
            Plan::Uncached(safe) => self.shared.look_up(safe).answer(target, wants_path),
            plan => self.with_table(plan, |table| table.answer(target, wants_path)),
        }
    }

    #[inline]
    fn plan<'a>(&mut self, subject: Subject<'a>) -> Result<Plan<'a>, Error> {
        let (name, start) = match subject {
            Subject::Given(safe) if safe.lock().size() <= MAX_UNCACHED => {
                return Ok(Plan::Uncached(safe));
            }
            Subject::Given(safe) => return Ok(Plan::Cached(safe)),
            Subject::Held { safe, start } => return Ok(Plan::Held(safe, start)),
            Subject::Named { name, start } => (name, start),
        };
        self.select(name)?;
        Ok(if start.is_none() && !self.shared.policy.live_only {
            Plan::Stored
        } else {
            self.plan_from(start)
        })
    }

    /// Kept apart so that the common case does not read the handle, and wait for memory.
    #[inline(never)]
    fn plan_from(&mut self, start: Option<Code>) -> Plan<'static> {
        let stored = &self.names.current().handle;
        match start.unwrap_or(stored.start()) {
            start if start == stored.start() && !self.shared.policy.live_only => Plan::Stored,
            start => Plan::OtherStart { table: stored.number(), start },
        }
    }

    #[inline]
    fn with_table<T>(
        &mut self,
        plan: Plan<'_>,
        ask: impl FnOnce(&Arc<Table>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match plan {
            Plan::Stored => self.names.with_table(|| self.shared.share(16), ask),
            Plan::Uncached(safe) => ask(&Arc::new(self.shared.look_up(safe))),
            Plan::Cached(safe) => self.shared.with_table(Key::Given(safe.given_hash()), safe, ask),
            Plan::Held(held, start) => {
                let safe = held.safe.clone().with_start(start)?;
                self.shared.with_table(Key::Held { id: held.id, start }, &safe, ask)
            }
            Plan::OtherStart { table, start } => {
                let safe = self.current_safe(Some(start))?;
                self.shared.with_table(Key::Stored { table, start }, &safe, ask)
            }
        }
    }

    /// Makes a name the current one.
    #[inline]
    fn select(&mut self, name: &str) -> Result<(), Error> {
        if self.names.select(name) { Ok(()) } else { self.find(name) }
    }

    fn find(&mut self, name: &str) -> Result<(), Error> {
        let file = self.shared.oracle.as_ref().map_err(Error::clone)?.file();
        let file = file.ok_or_else(|| Error::UnknownName(name.into()))?;
        self.name_holder.get_or_insert_with(|| self.shared.name_holders.clone());
        self.names.find(file, name, self.shared.share(4))
    }

    fn current_safe(&mut self, start: Option<Code>) -> Result<Safe, Error> {
        let stored = &self.names.current().handle;
        Ok(self.shared.safe(stored)?.with_start(start.unwrap_or(stored.start()))?)
    }
}

impl Clone for Answerer {
    fn clone(&self) -> Self {
        Self::sharing(self.shared.clone())
    }
}
