//! The *bound* of a code: a number of turns that its distance cannot be below.
//!
//! Blocks store the turns beyond the bound, which are mostly zero. So the bound is part of the
//! format, and both the writer and the reader take it from here, whatever bounds the searches use.
//! It is the free distance (the turns with nothing blocked), or zero if some move turns several
//! wheels, since free distances would then take a search.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use ninja_safe_core::{Code, Distance, FreeTurns};
use once_cell::race::OnceBox;

use super::Head;

/// The bounds of one table. Most single probes need no array of them, so that is made on first use.
#[derive(Debug, Default)]
pub(crate) struct Bounds(OnceBox<FreeTurns>);

impl Bounds {
    /// Only for a lock whose wheels are not linked.
    pub(crate) fn free_turns(&self, head: &Head) -> &FreeTurns {
        self.0.get_or_init(|| Box::new(FreeTurns::new(&head.lock, head.start)))
    }

    /// Whether [`free_turns`](Self::free_turns) has been worked out.
    #[inline]
    pub(crate) fn is_tabulated(&self) -> bool {
        self.0.get().is_some()
    }

    /// `None` if there is no way to the code even with nothing blocked.
    #[inline]
    pub(crate) fn get(&self, head: &Head, code: Code) -> Option<u32> {
        match &head.lock {
            lock if lock.is_linked() => Some(0),
            lock if lock.is_grid() => Some(lock.free_turns(head.start, code)),
            _ => Some(self.free_turns(head).get(code)).filter(|&turns| turns != u32::MAX),
        }
    }

    /// Replaces the value of each code in a range by what `apply` makes of it and the code's bound.
    #[inline]
    pub(crate) fn apply<T: Copy>(
        &self,
        head: &Head,
        indices: Range<u32>,
        values: &mut [T],
        apply: impl Fn(T, Option<u32>) -> T,
    ) {
        if head.lock.is_linked() {
            return values.iter_mut().for_each(|value| *value = apply(*value, Some(0)));
        }
        dispatch!(Level::new(), _ => {
            for (first, base, extra) in self.free_turns(head).runs(indices.clone()) {
                for (value, &extra) in values[(first - indices.start) as usize..].iter_mut().zip(extra) {
                    let bound = base + u32::from(extra);
                    *value = apply(*value, (bound < u16::MAX.into()).then_some(bound));
                }
            }
        });
    }

    /// The bounds of a range of codes, with [`Distance::CUT_OFF`] where there is none.
    pub(crate) fn within(&self, head: &Head, indices: Range<u32>) -> Vec<Distance> {
        match head.lock.is_linked() {
            true => vec![Distance::new(0); indices.len()],
            false => self.free_turns(head).within(indices),
        }
    }
}
