//! All targets of one safe.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use once_cell::race::OnceBox;

use super::ring_scan::RingScan;
use super::trace_path_past;
use super::whole::Record;
use super::whole::spread::Exceptions;
use crate::safe::code_set::CodeSet;
use crate::{Code, Distance, Error, FreeTurns, Safe, bits};

/// The distance from a safe's start to every code.
#[derive(Debug)]
pub struct Distances {
    safe: Safe,
    form: Form,
    free: OnceBox<FreeTurns>,
}

#[derive(Debug)]
pub(super) enum Form {
    Exceptions(Exceptions),
    Record(Record),
    RingScan(RingScan),
}

impl Distances {
    pub(super) fn new(safe: &Safe, form: Form) -> Self {
        Self { safe: safe.clone(), form, free: OnceBox::new() }
    }

    pub(crate) fn of_record(safe: &Safe, record: Record) -> Self {
        Self::new(safe, Form::Record(record))
    }

    /// The safe.
    pub fn safe(&self) -> &Safe {
        &self.safe
    }

    /// Roughly the bytes of memory that this holds, apart from the safe.
    pub fn footprint(&self) -> usize {
        match &self.form {
            Form::Exceptions(Exceptions { origin, all }) => {
                origin.footprint() + size_of_val(&**all)
            }
            Form::Record(record) => record.footprint(),
            Form::RingScan(_) => 0,
        }
    }

    /// The distance of one code.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    #[inline]
    pub fn get(&self, code: Code) -> Result<Distance, Error> {
        if self.safe.blocks(self.safe.lock().check(code)?.0) {
            return Ok(Distance::BLOCKED);
        }
        Ok(match &self.form {
            Form::Exceptions(exceptions) => exceptions.get(code),
            Form::Record(record) => record.get(code),
            Form::RingScan(scan) => scan.get(code),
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
        let is_blocked = |a: Code, b: Code| Ok(self.safe.blocks_turn(a.0, b.0));
        trace_path_past(self.safe.lock(), target, turns, |code| self.turns(code), is_blocked)
    }

    /// The distances of the codes whose indices are in a range, as far as the lock goes.
    pub fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let size = self.safe.lock().size();
        let indices = indices.start.min(size)..indices.end.min(size);
        let offset = |code: Code| (code.0 - indices.start) as usize;
        let mut distances = match &self.form {
            Form::Exceptions(exceptions) => exceptions.origin.free.within(indices.clone()),
            Form::Record(record) => record.within(indices.clone()),
            Form::RingScan(scan) => scan.within(indices.clone()),
        };
        for &(code, distance) in self.exceptions(indices.clone()).unwrap_or_default() {
            distances[offset(code)] = distance;
        }
        match self.safe.blocked_set() {
            CodeSet::Bits(words) => mark_blocked(words, indices.start, &mut distances),
            _ => self
                .safe
                .blocked_within(indices.clone())
                .for_each(|code| distances[offset(code)] = Distance::BLOCKED),
        }
        distances
    }

    /// The open codes in a range that are not direct, in order, if the search happened to list
    /// them. That spares a caller who wants only those a pass over the range.
    pub fn exceptions(&self, indices: Range<u32>) -> Option<&[(Code, Distance)]> {
        let Form::Exceptions(Exceptions { all, .. }) = &self.form else { return None };
        let rest = &all[all.partition_point(|(code, _)| code.0 < indices.start)..];
        Some(&rest[..rest.partition_point(|(code, _)| code.0 < indices.end)])
    }

    /// A quick test, which is `false` only if no code in a range can be reached.
    pub fn may_reach(&self, indices: Range<u32>) -> bool {
        let indices = indices.start..indices.end.min(self.safe.lock().size());
        match &self.form {
            Form::Record(record) => !indices.is_empty() && record.touches(indices),
            Form::Exceptions(_) | Form::RingScan(_) => true,
        }
    }

    /// The [lower bound](FreeTurns::lower_bound) of the distances, which is their free distances
    /// unless the wheels are linked.
    pub fn free(&self) -> &FreeTurns {
        match &self.form {
            Form::Exceptions(exceptions) => &exceptions.origin.free,
            _ => self
                .free
                .get_or_init(|| FreeTurns::lower_bound(self.safe.lock(), self.safe.start()).into()),
        }
    }
}

/// Marks the blocked codes from `first` on. Vectors beat a loop over the bits, which mispredicts at
/// every word.
fn mark_blocked(blocked: &[u64], first: u32, distances: &mut [Distance]) {
    let (whole, rest) = distances.as_chunks_mut::<32>();
    let bits_of = |run: usize| bits::word(blocked, first + 32 * run as u32) as u32;
    dispatch!(Level::new(), _ => for (run, distances) in whole.iter_mut().enumerate() {
        mark(distances, bits_of(run));
    });
    if !rest.is_empty() {
        mark(rest, bits_of(whole.len()));
    }
}

#[inline(always)]
fn mark(distances: &mut [Distance], bits: u32) {
    for (bit, distance) in distances.iter_mut().enumerate() {
        *distance = if bits & 1 << bit != 0 { Distance::BLOCKED } else { *distance };
    }
}
