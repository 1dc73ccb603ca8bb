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
use crate::{Answer, Effort, Oracle, Question, Source, Subject, Table};

/// A given safe of up to this many codes costs less to search again than to keep.
const SMALL_LOCK: u32 = 1 << 16;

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
/// | a given safe | its table if the file has one, else a search | on all but small locks, its search |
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
}

impl Route<'_> {
    fn key(&self) -> Option<Key> {
        match *self {
            Self::Stored | Self::Afresh(_) => None,
            Self::Kept(safe) => Some(Key::given(safe)),
            Self::Moved { table, start } => Some(Key::Stored { table, start }),
        }
    }
}

impl Answerer {
    /// Answers from this oracle's file, if it has one.
    pub fn new(oracle: Oracle, policy: Policy) -> Self {
        Self { shared: Arc::new(Shared::new(Ok(oracle), policy)), names: Names::default() }
    }

    /// Answers from the file at `path`. If that cannot be opened, a question by name fails with the
    /// reason, and any other is answered live and makes the reason a [`fault`](Self::fault).
    pub fn open(path: impl AsRef<Path>, policy: Policy) -> Self {
        Self { shared: Arc::new(Shared::new(Oracle::open(path), policy)), names: Names::default() }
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
        Ok(&self.names.current().lock)
    }

    /// A subject in full.
    pub fn safe(&mut self, subject: Subject<'_>) -> Result<Safe, Error> {
        match subject {
            Subject::Given(safe) => Ok(safe.clone()),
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
            Route::Stored | Route::Afresh(_) => return Ok(Effort::Light),
            Route::Kept(safe) => safe.lock(),
            Route::Moved { .. } => &self.names.current().lock,
        };
        Ok(if lock.is_large() { Effort::Large } else { Effort::Shared })
    }

    /// Answers one question. It also fails on a code outside the lock.
    #[inline]
    pub fn answer(&mut self, question: Question<'_>) -> Result<Answer, Error> {
        let Question { subject, target, wants_path } = question;
        match self.route(subject)? {
            Route::Stored if !wants_path && !self.names.has_table() => {
                let named = self.names.current();
                let (turns, lock) = (named.handle.get(target)?.turns(), named.lock.clone());
                Ok(Answer { turns, path: Vec::new(), source: Source::Table, lock })
            }
            Route::Afresh(safe) => self.shared.look_up(safe).answer(target, wants_path),
            route => self.with_table(route, |table| table.answer(target, wants_path)),
        }
    }

    /// The answers to many questions, in their order. Those that may need a search are taken safe
    /// by safe, so no safe is read or searched twice for them, however little can be kept.
    pub fn answer_all(&mut self, questions: &[Question<'_>]) -> Vec<Result<Answer, Error>> {
        let key = |question: &Question<'_>| self.route(question.subject).ok()?.key();
        let mut order: Vec<_> = questions.iter().map(key).zip(0..).collect();
        order.sort_unstable();
        let mut answers = Vec::with_capacity(questions.len());
        for group in order.chunk_by(|a, b| matches!(a.0, Some(Key::Stored { .. })) && a.0 == b.0) {
            let ask = |table: &Arc<Table>| {
                let answer =
                    |at: usize| table.answer(questions[at].target, questions[at].wants_path);
                answers.extend(group.iter().map(|&(_, at)| (at, answer(at))));
                Ok(())
            };
            let first = questions[group[0].1];
            match self.route(first.subject) {
                Ok(route @ Route::Moved { .. }) => {
                    if let Err(error) = self.with_table(route, ask) {
                        answers.extend(group.iter().map(|&(_, at)| (at, Err(error.clone()))));
                    }
                }
                _ => answers.push((group[0].1, self.answer(first))),
            }
        }
        answers.sort_unstable_by_key(|answer| answer.0);
        answers.into_iter().map(|answer| answer.1).collect()
    }

    #[inline]
    fn route<'a>(&mut self, subject: Subject<'a>) -> Result<Route<'a>, Error> {
        let (name, start) = match subject {
            Subject::Given(safe) if safe.lock().size() <= SMALL_LOCK => {
                return Ok(Route::Afresh(safe));
            }
            Subject::Given(safe) => return Ok(Route::Kept(safe)),
            Subject::Named { name, start } => (name, start),
        };
        self.select(name)?;
        let stored = &self.names.current().handle;
        let start = start.unwrap_or(stored.start());
        Ok(if start == stored.start() && !self.shared.policy.live_only {
            Route::Stored
        } else {
            Route::Moved { table: stored.number(), start }
        })
    }

    #[inline]
    fn with_table<T>(
        &mut self,
        route: Route<'_>,
        ask: impl FnOnce(&Arc<Table>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match route {
            Route::Stored => self.names.with_table(|| own_share(&self.shared, 16), ask),
            Route::Afresh(safe) => ask(&Arc::new(self.shared.look_up(safe))),
            Route::Kept(safe) => self.shared.with_table(Key::given(safe), safe, ask),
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
        let handle = file.ok_or_else(|| Error::UnknownName(name.into()))?.handle(name)?;
        self.names.add(name, handle, own_share(&self.shared, 8));
        Ok(())
    }

    fn current_safe(&mut self, start: Option<Code>) -> Result<Safe, Error> {
        let stored = &self.names.current().handle;
        Ok(self.shared.safe(stored)?.with_start(start.unwrap_or(stored.start()))?)
    }
}

/// One clone's share of a part of the cache.
fn own_share(shared: &Arc<Shared>, part: usize) -> usize {
    shared.policy.cache_bytes / part / Arc::strong_count(shared)
}

impl Clone for Answerer {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), names: Names::default() }
    }
}
