use std::ops::Range;

use ninja_safe_core::{Code, Distance, Lock, Safe, Solver};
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
    Live(Solver, Miss),
}

impl Table {
    pub(crate) fn stored(table: StoredTable) -> Self {
        Self(Inner::Stored(table))
    }

    pub(crate) fn live(safe: Safe, miss: Miss) -> Self {
        Self(Inner::Live(Solver::new(safe), miss))
    }

    pub(crate) fn live_safe(&self) -> Option<&Safe> {
        if let Inner::Live(solver, _) = &self.0 { Some(solver.safe()) } else { None }
    }

    /// Roughly the bytes of memory that this holds, apart from the file. Answers make it grow.
    #[inline]
    pub fn footprint(&self) -> usize {
        match &self.0 {
            Inner::Stored(table) => table.footprint(),
            Inner::Live(solver, _) => {
                4096 + solver.safe().footprint() + solver.safe().lock().size() as usize
            }
        }
    }

    /// Where the answers come from.
    pub fn source(&self) -> Source {
        if self.miss().is_some() { Source::Live } else { Source::Table }
    }

    /// Why the answers are live, if they are.
    pub fn miss(&self) -> Option<&Miss> {
        match &self.0 {
            Inner::Stored(_) => None,
            Inner::Live(_, miss) => Some(miss),
        }
    }

    /// The lock, which reads and spells this table's codes.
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
        targets.into_iter().map(|target| self.turns(target)).collect()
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
        let (turns, path) = if wants_path {
            let path = self.path(target)?.unwrap_or_default();
            ((path.len() as u32).checked_sub(1), path)
        } else {
            (self.turns(target)?, Vec::new())
        };
        Ok(Answer { turns, path, source: self.source(), lock: self.lock().clone() })
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    pub fn within(&self, indices: Range<u32>) -> Result<Vec<Distance>, Error> {
        match &self.0 {
            Inner::Stored(table) => table.within(indices),
            Inner::Live(solver, _) => Ok(solver.distances().within(indices)),
        }
    }
}
