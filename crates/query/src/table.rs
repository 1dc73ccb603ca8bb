//! The answers for one safe, which are the same whether they are stored or searched for (*live*).

use std::ops::Range;

use ninja_safe_core::{Code, Distance, Distances, Lock, Progress, Safe, Solver, memory};
use ninja_safe_table::{Error, StoredTable};

use crate::Answer;

/// Where a table's answers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The table file.
    Table,
    /// A search.
    Live,
}

/// Why a table is live.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Miss {
    /// The oracle has no file.
    NoFile,
    /// The file has no table for the safe.
    NotStored,
    /// Looking for the table met damage.
    Damaged(Error),
}

/// The answers for one safe, stored or live.
///
/// It outlives its oracle, holds its own cache, and may be shared among threads. Its methods fail
/// on a code outside the lock, and on damage in a block that a table found by name first touches.
#[derive(Debug)]
pub struct Table(Inner);

#[derive(Debug)]
enum Inner {
    Stored(StoredTable),
    Live(Box<Solver>, Miss),
}

impl Table {
    pub(crate) fn stored(table: StoredTable) -> Self {
        Self(Inner::Stored(table))
    }

    pub(crate) fn live(safe: &Safe, miss: Miss) -> Self {
        Self(Inner::Live(Box::new(Solver::new(safe.unshared())), miss))
    }

    /// Roughly the bytes of memory that this holds, apart from the file and the lock. Answers make
    /// it grow.
    #[inline]
    pub fn footprint(&self) -> usize {
        match &self.0 {
            Inner::Stored(table) => table.footprint(),
            Inner::Live(solver, _) => {
                let searched = solver.searched().map_or(0, Distances::footprint);
                size_of::<(Self, Solver)>() + solver.safe().footprint() + searched
            }
        }
    }

    /// Where the answers come from.
    #[inline]
    pub fn source(&self) -> Source {
        if self.miss().is_some() { Source::Live } else { Source::Table }
    }

    /// Why the answers are live, if they are.
    #[inline]
    pub fn miss(&self) -> Option<&Miss> {
        match &self.0 {
            Inner::Stored(_) => None,
            Inner::Live(_, miss) => Some(miss),
        }
    }

    /// The lock, which reads and spells this table's codes.
    #[inline]
    pub fn lock(&self) -> &Lock {
        match &self.0 {
            Inner::Stored(table) => table.lock(),
            Inner::Live(solver, _) => solver.safe().lock(),
        }
    }

    /// The start.
    pub fn start(&self) -> Code {
        match &self.0 {
            Inner::Stored(table) => table.start(),
            Inner::Live(solver, _) => solver.safe().start(),
        }
    }

    /// The safe. For a stored table this reads every block.
    pub fn safe(&self) -> Result<Safe, Error> {
        match &self.0 {
            Inner::Stored(table) => table.safe(),
            Inner::Live(solver, _) => Ok(solver.safe().clone()),
        }
    }

    /// The fewest turns to `target`, or `None` if there is no way.
    #[inline(always)]
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        match &self.0 {
            Inner::Stored(table) => table.get(target).map(Distance::turns),
            Inner::Live(solver, _) => Ok(solver.turns(target)?),
        }
    }

    /// The fewest turns to each of many targets, in their order.
    pub fn turns_many(
        &self,
        targets: impl IntoIterator<Item = Code>,
    ) -> Result<Vec<Option<u32>>, Error> {
        let mut all = Vec::new();
        for target in targets {
            memory::push(&mut all, self.turns(target)?);
        }
        Ok(all)
    }

    /// The codes from the start to `target` on the canonical shortest path of [`Safe::path`].
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        match &self.0 {
            Inner::Stored(table) => table.path(target),
            Inner::Live(solver, _) => Ok(solver.path(target)?),
        }
    }

    /// The turns to `target` and, if it is wanted, the path.
    #[inline]
    pub fn answer(&self, target: Code, wants_path: bool) -> Result<Answer, Error> {
        Ok(if wants_path {
            self.with_path(self.path(target)?)
        } else {
            self.with_turns(self.turns(target)?)
        })
    }

    /// As [`answer`](Self::answer), reporting on any search of the whole lock. It fails with
    /// [`Error::Cancelled`] once `progress` breaks.
    pub fn answer_with_progress(
        &self,
        target: Code,
        wants_path: bool,
        progress: Progress<'_>,
    ) -> Result<Answer, Error> {
        let Inner::Live(solver, _) = &self.0 else { return self.answer(target, wants_path) };
        Ok(if wants_path {
            self.with_path(solver.path_with_progress(target, progress)?)
        } else {
            self.with_turns(solver.turns_with_progress(target, progress)?)
        })
    }

    /// Has a live table run its search for all targets now, where `progress` can follow or cancel
    /// it. After that, no method has more to do than a stored table's.
    pub fn search_all(&self, progress: Progress<'_>) -> Result<(), Error> {
        if let Inner::Live(solver, _) = &self.0 {
            solver.distances_with_progress(progress)?;
        }
        Ok(())
    }

    #[inline]
    fn with_turns(&self, turns: Option<u32>) -> Answer {
        Answer { turns, path: Vec::new(), source: self.source(), lock: self.lock().clone() }
    }

    fn with_path(&self, path: Option<Vec<Code>>) -> Answer {
        let path = path.unwrap_or_default();
        let turns = (path.len() as u32).checked_sub(1);
        Answer { path, ..self.with_turns(turns) }
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    pub fn within(&self, indices: Range<u32>) -> Result<Vec<Distance>, Error> {
        match &self.0 {
            Inner::Stored(table) => table.within(indices),
            Inner::Live(solver, _) => Ok(solver.distances().within(indices)),
        }
    }
}
