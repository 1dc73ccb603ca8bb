//! All targets of one safe.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use crate::lock::wheel::each_neighbour;
use crate::search::plan::Plan;
use crate::search::tiled::bfs::bfs;
use crate::search::tiled::record::Record;
use crate::search::tiled::spread::spread;
use crate::{Code, Distance, Error, FreeTurns, Lock, Safe};

/// The distance from a safe's start to every code.
#[derive(Debug)]
pub struct Distances {
    safe: Safe,
    plan: Arc<Plan>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    /// Every open code is direct but these, which are in order.
    Spread(Vec<(Code, Distance)>),
    Levels(Record),
}

impl Safe {
    /// Searches for every code at once.
    ///
    /// When few codes are not direct, this takes one pass over a bitset of the lock. Otherwise it
    /// is a bit-parallel BFS, which keeps one to four bytes a code.
    pub fn distances(&self) -> Distances {
        self.distances_with_progress(&|_| ())
    }

    /// As [`distances`](Self::distances). A long search calls `progress` now and then with the
    /// number of codes reached so far.
    pub fn distances_with_progress(&self, progress: &dyn Fn(u32)) -> Distances {
        Distances::search(Plan::of(self), self, None, progress)
    }

    /// As [`distances`](Self::distances), by the BFS alone, for the benchmarks.
    #[doc(hidden)]
    pub fn distances_by_bfs(&self) -> Distances {
        Distances::bfs(Plan::of(self), self, None, &|_| ())
    }
}

impl Distances {
    /// With a target, codes farther than it may be left as cut off.
    pub(crate) fn search(
        plan: Arc<Plan>,
        safe: &Safe,
        target: Option<Code>,
        progress: &dyn Fn(u32),
    ) -> Self {
        match (!safe.is_blocked(safe.start())).then(|| spread(&plan, safe)).flatten() {
            Some(exceptions) => Self { safe: safe.clone(), plan, form: Form::Spread(exceptions) },
            None => Self::bfs(plan, safe, target, progress),
        }
    }

    fn bfs(plan: Arc<Plan>, safe: &Safe, target: Option<Code>, progress: &dyn Fn(u32)) -> Self {
        let mut record = Record::new(&plan.tiling);
        if !safe.is_blocked(safe.start()) {
            let target = target.map(|target| plan.tiling.position(target.0));
            let (mut count, mut reported) = (0, 0);
            bfs(&plan, safe, &mut |reached| {
                record.note(&plan, &reached);
                count += reached.count();
                if count - reported > 1 << 20 {
                    reported = count;
                    progress(count);
                }
                let is_done =
                    target.and_then(|target| reached.find(&plan.tiling, target)).is_some();
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        Self { safe: safe.clone(), plan, form: Form::Levels(record) }
    }

    /// The distance of an open code, given the exceptions from spreading.
    #[inline]
    pub(crate) fn among(exceptions: &[(Code, Distance)], plan: &Plan, code: Code) -> Distance {
        match exceptions.binary_search_by_key(&code, |&(code, _)| code) {
            Ok(at) => exceptions[at].1,
            Err(_) => Distance::new(plan.free.get(code)),
        }
    }

    /// The safe.
    pub fn safe(&self) -> &Safe {
        &self.safe
    }

    /// The distance of one code.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    #[inline]
    pub fn get(&self, code: Code) -> Result<Distance, Error> {
        if self.safe.is_blocked(self.safe.lock().check(code)?) {
            return Ok(Distance::BLOCKED);
        }
        Ok(match &self.form {
            Form::Spread(exceptions) => Self::among(exceptions, &self.plan, code),
            Form::Levels(record) => record.get(self.plan.tiling.position(code.0)),
        })
    }

    /// The fewest turns to `target`, or `None` if there is no way.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    #[inline]
    pub fn turns(&self, target: Code) -> Result<Option<u32>, Error> {
        self.get(target).map(Distance::turns)
    }

    /// The same path as [`Safe::path`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock.
    pub fn path(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        let Some(turns) = self.turns(target)? else { return Ok(None) };
        trace_path(self.safe.lock(), target, turns, |code| self.turns(code))
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    pub fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let indices = indices.start..indices.end.min(self.safe.lock().size());
        let offset = |code: Code| (code.0 - indices.start) as usize;
        let mut distances;
        match &self.form {
            Form::Spread(_) => {
                distances = self.plan.free.within(indices.clone());
                for &(code, distance) in self.exceptions(indices.clone()).unwrap_or_default() {
                    distances[offset(code)] = distance;
                }
            }
            Form::Levels(record) => {
                distances = vec![Distance::CUT_OFF; indices.len()];
                let (tiling, mut first) = (&self.plan.tiling, indices.start);
                while first < indices.end {
                    let end = (first + 1).next_multiple_of(tiling.codes).min(indices.end);
                    let run = &mut distances[offset(Code(first))..offset(Code(end))];
                    record.read(tiling.position(first), run);
                    first = end;
                }
            }
        }
        let blocked = self.safe.blocked_within(indices.clone());
        blocked.for_each(|code| distances[offset(code)] = Distance::BLOCKED);
        distances
    }

    /// The open codes in a range that are not direct, if the search listed them.
    #[doc(hidden)]
    pub fn exceptions(&self, indices: Range<u32>) -> Option<&[(Code, Distance)]> {
        let Form::Spread(all) = &self.form else { return None };
        let rest = &all[all.partition_point(|(code, _)| code.0 < indices.start)..];
        Some(&rest[..rest.partition_point(|(code, _)| code.0 < indices.end)])
    }

    /// `false` only if the search reached no code in a non-empty range of the lock.
    #[doc(hidden)]
    pub fn may_reach(&self, indices: Range<u32>) -> bool {
        let (Form::Levels(record), tiling) = (&self.form, &self.plan.tiling) else { return true };
        record.touches(tiling.position(indices.start)..tiling.position(indices.end - 1) + 1)
    }

    /// The free distances from the start.
    #[doc(hidden)]
    pub fn free(&self) -> &FreeTurns {
        &self.plan.free
    }
}

/// The canonical path to a `target` at `turns`, from any source of distances. `None` if some code
/// on the way has no neighbour one turn nearer, which true distances rule out.
pub fn trace_path<E>(
    lock: &Lock,
    target: Code,
    turns: u32,
    mut turns_of: impl FnMut(Code) -> Result<Option<u32>, E>,
) -> Result<Option<Vec<Code>>, E> {
    let (mut path, mut neighbours) = (vec![target], Vec::new());
    'steps: for nearer in (0..turns).rev() {
        neighbours.clear();
        each_neighbour(lock.wheels(), path[path.len() - 1].0, |near| neighbours.push(Code(near)));
        neighbours.sort_unstable();
        for &near in &neighbours {
            if turns_of(near)? == Some(nearer) {
                path.push(near);
                continue 'steps;
            }
        }
        return Ok(None);
    }
    path.reverse();
    Ok(Some(path))
}
