//! One safe that is ready for questions, whether a stored table or a search answers them.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{
    Code, CostRule, Distance, Extras, Lock, Progress, Router, Safe, Search, Selection, memory,
};
use ninja_safe_picture::HeatMap;
use ninja_safe_query::{self as query, Oracle, Source, Table};
use once_cell::race::OnceBox;

use crate::batch::go_on;
use crate::routes::{self, Detail, Routers};
use crate::{Answer, Goal, Result, guarded, tables};

/// The most codes that a lock may have for some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The work, as a message names it.
    pub work: &'static str,
    /// The most codes.
    pub codes: u32,
}

impl Limit {
    /// That of [`LoadedSafe::plot`].
    pub const PICTURE: Self = Self { work: "a picture", codes: HeatMap::MAX_SIZE };

    /// Refuses a lock that is too large.
    ///
    /// # Errors
    ///
    /// [`TooLarge`](ninja_safe_core::Error::TooLarge), with the work, the limit and the size.
    pub fn check(self, lock: &Lock) -> Result<()> {
        Ok(lock.check_size(self.work, self.codes)?)
    }
}

/// A safe, and what has been found out about it so far. Threads may share it.
///
/// Its methods fail on a code outside the lock, on damage in its part of a table file, when their
/// `progress` cancels them, and when memory runs out.
#[derive(Debug)]
pub struct LoadedSafe {
    table: Arc<Table>,
    /// The table's lock, perhaps set to write its codes with dashes.
    lock: Lock,
    /// The table file, for messages.
    path: Option<Arc<Path>>,
    /// The blockages of a stored table are read only when they are needed.
    safe: OnceBox<Safe>,
    routers: Arc<Routers>,
    /// The starts and the router that take the table's place, if there are several starts or costs.
    routes: Option<(Selection, Arc<Router>)>,
    /// Whether it was read from a maze, a map, a picture or an array.
    pub(crate) is_grid: bool,
}

impl From<Safe> for LoadedSafe {
    fn from(safe: Safe) -> Self {
        Self::new(Arc::new(Oracle::live().table(&safe)), None)
    }
}

impl LoadedSafe {
    pub(crate) fn new(table: Arc<Table>, path: Option<Arc<Path>>) -> Self {
        Self {
            lock: table.lock().clone(),
            table,
            path,
            safe: OnceBox::new(),
            routers: Arc::default(),
            routes: None,
            is_grid: false,
        }
    }

    /// The safe of a maze, a map, a picture or an array, which is spelled, drawn and explained as one.
    pub fn of_grid(safe: Safe) -> Self {
        Self { is_grid: true, ..safe.dashed().into() }
    }

    /// The same safe, whose ways begin at the nearest of `starts` and have `costs`. Either may be
    /// left out. Blocked starts do not count, and all its answers are then searched for.
    pub fn with_routes(&self, starts: Option<Selection>, costs: Option<&CostRule>) -> Result<Self> {
        let starts = starts.unwrap_or_else(|| self.starts());
        starts.check(self.lock())?;
        let mut routed = Self::new(self.table.clone(), self.path.clone());
        (routed.lock, routed.routers) = (self.lock.clone(), self.routers.clone());
        routed.is_grid = self.is_grid;
        if costs.is_some() || starts.single() != Some(self.start()) {
            routed.routes = Some((starts, self.routers.get(self.safe()?, costs)?));
        }
        Ok(routed)
    }

    /// The same safe without its routes, which writes its codes as numbers joined by dashes.
    pub(crate) fn dashed(self) -> Self {
        Self { lock: self.lock.dashed(), is_grid: self.is_grid, ..Self::new(self.table, self.path) }
    }

    /// Whether it has [other starts or costs](Self::with_routes).
    pub(crate) fn is_routed(&self) -> bool {
        self.routes.is_some()
    }

    /// Whether its moves have costs.
    pub fn has_costs(&self) -> bool {
        self.routes.as_ref().is_some_and(|(_, router)| router.costs().is_some())
    }

    /// Every start, even those that are blocked.
    pub fn starts(&self) -> Selection {
        self.routes.as_ref().map_or(self.start().into(), |(starts, _)| starts.clone())
    }

    pub(crate) fn router(&self) -> Result<Arc<Router>> {
        match &self.routes {
            Some((_, router)) => Ok(router.clone()),
            None => self.routers.get(self.safe()?, None),
        }
    }

    /// The same safe with no routes, and with nothing found out yet. A forked process needs this,
    /// since it would wait for ever for a search that its parent had under way.
    #[must_use]
    pub fn afresh(&self) -> Self {
        let fresh = match (!self.is_stored()).then(|| self.table.safe()) {
            Some(Ok(safe)) => safe.into(),
            _ => Self::new(self.table.clone(), self.path.clone()),
        };
        Self { lock: self.lock.clone(), is_grid: self.is_grid, ..fresh }
    }

    /// The lock.
    #[inline]
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The safe's own start.
    pub fn start(&self) -> Code {
        self.table.start()
    }

    /// Whether a stored table answers, so that no target needs a search.
    #[inline]
    pub fn is_stored(&self) -> bool {
        self.table.source() == Source::Table && !self.is_routed()
    }

    /// The safe with all its blockages.
    pub fn safe(&self) -> Result<&Safe> {
        let spelled =
            |safe: Safe| Box::new(if self.lock.is_dashed() { safe.dashed() } else { safe });
        self.safe.get_or_try_init(|| self.ask(Table::safe).map(spelled))
    }

    /// The best way to a code, or to the nearest of several.
    #[inline]
    pub fn answer(
        &self,
        goal: impl Into<Goal>,
        wants_path: bool,
        progress: Progress<'_>,
    ) -> Result<Answer> {
        let answer = match goal.into() {
            Goal::Code(target) if !self.is_routed() => self.ask(|table| {
                Ok(Answer::of(target, table.answer_with_progress(target, wants_path, progress)?))
            }),
            Goal::Nearest(targets) if self.is_stored() => {
                self.nearest_stored(targets, wants_path, progress)
            }
            goal => guarded(|| {
                let (router, detail) = (self.router()?, Detail::of(wants_path));
                routes::answer(&router, &self.starts(), &goal, detail, progress)
            }),
        };
        answer.map(|answer| answer.spelled_by(&self.lock))
    }

    fn nearest_stored(
        &self,
        targets: Selection,
        wants_path: bool,
        progress: Progress<'_>,
    ) -> Result<Answer> {
        targets.check(self.lock())?;
        match targets.nearest_by_ranges(|codes| self.within(codes, progress))? {
            Some((target, _)) => self.answer(target, wants_path, progress),
            None => Ok(Answer::no_way(self.lock(), &Goal::Nearest(targets), Source::Table)),
        }
    }

    /// The distances of the codes in a range, from the safe's own start.
    pub(crate) fn within(
        &self,
        codes: Range<u32>,
        progress: Progress<'_>,
    ) -> Result<Vec<Distance>> {
        go_on(&progress)?;
        self.ask(|table| table.within(codes))
    }

    /// The fewest turns from the safe's own start to each of many targets, or -1.
    pub fn turns(&self, targets: &[Code], progress: Progress<'_>) -> Result<Vec<i32>> {
        self.ask(|table| {
            // With this many targets the whole search pays, and then each is only a probe.
            if self.is_stored() || targets.len() > self.lock().size() as usize / 64 {
                table.search_all(progress)?;
                return targets.iter().map(|&code| table.turns(code).map(signed)).collect();
            }
            let answer = |&code| match progress(0.0).is_break() {
                true => Err(query::Error::Cancelled),
                false => Ok(signed(table.answer_with_progress(code, false, progress)?.turns)),
            };
            targets.iter().map(answer).collect()
        })
    }

    /// The number of each code's part (connected component) from 1 up, or 0 if it is blocked.
    pub fn parts(&self, progress: Progress<'_>) -> Result<Vec<u32>> {
        Extras::default().check(self.lock())?;
        self.search(progress, |search| {
            let mut labels = memory::zeroed(self.lock().size() as usize);
            search.label_parts(&mut labels).map(|_| labels)
        })
    }

    #[inline]
    pub(crate) fn ask<T>(&self, ask: impl FnOnce(&Table) -> Result<T, query::Error>) -> Result<T> {
        guarded(|| ask(&self.table).map_err(|error| tables::placed(error, self.path.as_deref())))
    }

    pub(crate) fn search<T>(
        &self,
        progress: Progress<'_>,
        search: impl FnOnce(Search<'_>) -> Result<T, ninja_safe_core::Error>,
    ) -> Result<T> {
        guarded(|| Ok(search(self.safe()?.search().with_progress(progress))?))
    }
}

/// A number of turns, or -1 for no way.
#[inline]
pub(crate) fn signed(turns: Option<u32>) -> i32 {
    turns.map_or(-1, u32::cast_signed)
}
