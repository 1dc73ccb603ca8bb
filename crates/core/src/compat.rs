//! What a release made public and new code should not need: internals, and superseded signatures.
//!
//! Programs that use these keep working.

use std::ops::ControlFlow;

use crate::search::uncancelled;
use crate::{Code, Distances, Lock, Safe, Search, Term};

/// One wheel moved by one slot. [`Move`](crate::Move) describes the turns of any lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Which wheel, from 0 on the left.
    pub wheel: usize,
    /// Whether it goes to the next higher slot, or from the highest round to zero.
    pub up: bool,
}

/// # Superseded
impl Lock {
    /// The turn that leads from one code to the other, if one does and it moves one wheel by one
    /// slot. [`move_between`](Self::move_between) serves any lock.
    pub fn turn(&self, from: Code, to: Code) -> Option<Turn> {
        let (found, is_backwards) = self.move_between(from, to)?;
        let &[Term { wheel, step: step @ (1 | -1) }] = found.terms() else { return None };
        Some(Turn { wheel, up: (step > 0) != is_backwards })
    }
}

/// # Superseded
impl Safe {
    /// As [`distances`](Self::distances). A long search calls `progress` now and then with the
    /// number of codes reached so far. Use [`Search::with_progress`] instead, which can also cancel.
    pub fn distances_with_progress(&self, progress: &dyn Fn(u32)) -> Distances {
        let in_codes = |share: f64| {
            progress((share * f64::from(self.lock().size())).round() as u32);
            ControlFlow::Continue(())
        };
        uncancelled(Search { progress: Some(&in_codes), ..self.search() }.distances())
    }
}

/// # Internals
///
/// These tune the caches of the other ninja-safe crates. A program has no need of them.
impl Lock {
    /// An equal lock that shares no memory with this one. Threads that clone one lock millions of
    /// times slow each other down on its reference count.
    pub fn unshared(&self) -> Self {
        Self::of(self.wheels().to_vec(), self.listed_moves().to_vec(), self.is_one_way())
    }

    /// Roughly the bytes of memory that this and its clones hold together, once they have read
    /// codes and been searched. An [`unshared`](Self::unshared) lock begins with hardly any.
    pub fn footprint(&self) -> usize {
        const A_SLOT: usize = 24;
        const A_MOVE: usize = 512;
        let worths = if self.uses_characters() { size_of::<[u64; 256]>() } else { 0 };
        let wheels = self.slots().map(|slots| worths + A_SLOT * slots as usize).sum::<usize>();
        wheels + A_MOVE * (1 + self.listed_moves().len().max(self.wheel_count()))
    }
}

#[test]
fn turns_wrap_round() {
    let turn = |from, to| Lock::default().turn(Code(from), Code(to));
    assert_eq!(turn(900, 0), Some(Turn { wheel: 1, up: true }));
    assert_eq!(turn(0, 9), Some(Turn { wheel: 3, up: false }));
    assert_eq!((turn(0, 0), turn(0, 2), turn(9, 10)), (None, None, None));
}
