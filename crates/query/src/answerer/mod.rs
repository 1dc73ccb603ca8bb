//! The one policy for "stored or live, and what to keep".

mod names;
mod recent;
mod shared;

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Code, Lock, Safe};
use ninja_safe_table::Error;

use self::names::Names;
use self::shared::{Key, Shared};
use crate::{Answer, Effort, Held, Oracle, Question, Source, Subject, Table};

/// A given safe of up to this many codes costs less to search again than to keep.
const SMALL_LOCK: u32 = 1 << 16;
/// The questions whose bytes are fetched together. They fit in the nearest cache.
const RUN: usize = 64;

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
    keeper: Option<Arc<()>>,
}

/// How the questions about one subject are answered.
enum Route<'a> {
    /// By the current name's own table.
    Stored,
    /// By a table that is made for the question and dropped.
    Afresh(&'a Safe),
    /// By a table that is kept.
    Kept(&'a Safe),
    /// By a table that is kept, of the current name's blockages and this start.
    Moved { table: u32, start: Code },
    /// By a table that is kept, of these blockages and this start.
    Held(&'a Held, Code),
}

impl Route<'_> {
    fn key(&self) -> Option<Key> {
        match *self {
            Self::Stored | Self::Afresh(_) => None,
            Self::Kept(safe) => Some(Key::given(safe)),
            Self::Moved { table, start } => Some(Key::Stored { table, start }),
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
        Self { shared, names: Names::default(), keeper: None }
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
        let route = self.route(subject)?;
        self.with_table(route, |table| Ok(table.clone()))
    }

    /// What the questions about a subject take.
    #[inline]
    pub fn effort(&mut self, subject: Subject<'_>) -> Result<Effort, Error> {
        let lock = match self.route(subject)? {
            Route::Stored if self.names.are_scattered() => return Ok(Effort::Scattered),
            Route::Stored | Route::Afresh(_) => return Ok(Effort::Light),
            Route::Kept(safe) | Route::Held(Held { safe, .. }, _) => safe.lock(),
            Route::Moved { .. } => self.names.current_lock(),
        };
        Ok(if lock.is_large() { Effort::Large } else { Effort::Shared })
    }

    /// Answers one question. It also fails on a code outside the lock.
    #[inline]
    pub fn answer(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let route = self.route(question.subject)?;
        self.answer_by(route, question)
    }

    /// The answers to many questions, in their order. Those that may need a search are taken safe
    /// by safe, so no safe is read or searched twice for them, however little can be kept.
    pub fn answer_all(&mut self, questions: &[Question<'_>]) -> Vec<Result<Answer, Error>> {
        let (mut answers, mut later) = (Vec::with_capacity(questions.len()), Vec::new());
        for run in questions.chunks(RUN) {
            if self.names.are_scattered() {
                self.names.warm(run.iter().filter_map(|question| match question.subject {
                    Subject::Named { name, .. } => Some((name, question.target)),
                    Subject::Given(_) | Subject::Held { .. } => None,
                }));
            }
            for &question in run {
                let route = self.route(question.subject);
                let key = route.as_ref().ok().and_then(Route::key);
                later.extend(key.map(|key| (key, answers.len())));
                answers.push(key.is_none().then(|| self.answer_by(route?, question)));
            }
        }
        later.sort_unstable();
        // Equal keys of given safes only make it likely that they are one safe.
        for group in later.chunk_by(|a, b| !matches!(a.0, Key::Given(_)) && a.0 == b.0) {
            let route = self.route(questions[group[0].1].subject);
            let ask = |table: &Arc<Table>| {
                for &(_, at) in group {
                    answers[at] =
                        Some(table.answer(questions[at].target, questions[at].wants_path));
                }
                Ok(())
            };
            if let Err(error) = route.and_then(|route| self.with_table(route, ask)) {
                group.iter().for_each(|&(_, at)| answers[at] = Some(Err(error.clone())));
            }
        }
        answers.into_iter().flatten().collect()
    }

    #[inline]
    fn answer_by(&mut self, route: Route<'_>, question: Question<'_>) -> Result<Answer, Error> {
        let Question { target, wants_path, .. } = question;
        match route {
            Route::Stored if !wants_path && !self.names.has_table() => {
                let turns = self.names.current().handle.get(target)?.turns();
                let lock = self.names.current_lock().clone();
                Ok(Answer { turns, path: Vec::new(), source: Source::Table, lock })
            }
            Route::Afresh(safe) => self.shared.look_up(safe).answer(target, wants_path),
            route => self.with_table(route, |table| table.answer(target, wants_path)),
        }
    }

    #[inline]
    fn route<'a>(&mut self, subject: Subject<'a>) -> Result<Route<'a>, Error> {
        let (name, start) = match subject {
            Subject::Given(safe) if safe.lock().size() <= SMALL_LOCK => {
                return Ok(Route::Afresh(safe));
            }
            Subject::Given(safe) => return Ok(Route::Kept(safe)),
            Subject::Held { safe, start } => return Ok(Route::Held(safe, start)),
            Subject::Named { name, start } => (name, start),
        };
        self.select(name)?;
        Ok(if start.is_none() && !self.shared.policy.live_only {
            Route::Stored
        } else {
            self.route_from(start)
        })
    }

    /// Kept apart so that the common case does not read the handle, and wait for memory.
    #[inline(never)]
    fn route_from(&mut self, start: Option<Code>) -> Route<'static> {
        let stored = &self.names.current().handle;
        match start.unwrap_or(stored.start()) {
            start if start == stored.start() && !self.shared.policy.live_only => Route::Stored,
            start => Route::Moved { table: stored.number(), start },
        }
    }

    #[inline]
    fn with_table<T>(
        &mut self,
        route: Route<'_>,
        ask: impl FnOnce(&Arc<Table>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match route {
            Route::Stored => self.names.with_table(|| self.shared.share(16), ask),
            Route::Afresh(safe) => ask(&Arc::new(self.shared.look_up(safe))),
            Route::Kept(safe) => self.shared.with_table(Key::given(safe), safe, ask),
            Route::Held(held, start) => {
                let safe = held.safe.clone().with_start(start)?;
                self.shared.with_table(Key::Held { id: held.id, start }, &safe, ask)
            }
            Route::Moved { table, start } => {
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
        self.keeper.get_or_insert_with(|| self.shared.keepers.clone());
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
