//! One pass over the codes that lie on shortest paths, from the target back to the start.
//!
//! It goes a level at a time, where a level is the codes at one distance from the start. Counting the
//! paths and choosing the steps both work out a value for each code from the level after it.

use super::reporter::Reporter;
use crate::safe::Heading;
use crate::{Code, Distance, Distances, Error, Search, memory};

/// Works out a value for each code from those of the codes one turn further on.
pub(super) trait Fold {
    type Value;

    fn at_target(&self) -> Self::Value;
    /// The value of a code whose only way on is by `direction`, to a code that has `after`.
    fn first(&self, direction: usize, after: &Self::Value) -> Self::Value;
    /// Adds another way on.
    fn another(&self, value: &mut Self::Value, direction: usize, after: &Self::Value);
    /// Hears a code's final value. It is `turns` from the start, as are `width` codes in all.
    fn done(&mut self, code: u32, value: &Self::Value, turns: u32, width: usize);
}

impl<A: Fold, B: Fold> Fold for (A, B) {
    type Value = (A::Value, B::Value);

    fn at_target(&self) -> Self::Value {
        (self.0.at_target(), self.1.at_target())
    }

    #[inline(always)]
    fn first(&self, direction: usize, after: &Self::Value) -> Self::Value {
        (self.0.first(direction, &after.0), self.1.first(direction, &after.1))
    }

    #[inline(always)]
    fn another(&self, value: &mut Self::Value, direction: usize, after: &Self::Value) {
        self.0.another(&mut value.0, direction, &after.0);
        self.1.another(&mut value.1, direction, &after.1);
    }

    #[inline(always)]
    fn done(&mut self, code: u32, value: &Self::Value, turns: u32, width: usize) {
        self.0.done(code, &value.0, turns, width);
        self.1.done(code, &value.1, turns, width);
    }
}

/// Marks a code that is in the level being made. The other bits are its place there.
const MET: u32 = 1 << 30;

/// Folds every shortest path to a `target` at `turns`. It holds values for two levels at a time.
pub(super) fn fold<F: Fold>(
    search: &Search<'_>,
    distances: &Distances,
    target: Code,
    turns: u32,
    fold: &mut F,
) -> Result<(), Error> {
    // A code's place overwrites its distance, so that one read from memory finds either.
    let mut marks = distances.within(0..search.lock().size());
    let (mut level, mut next) = (vec![(target.0, fold.at_target())], Vec::new());
    let mut reporter = Reporter::new(search);
    for nearer in (0..turns).rev() {
        for (code, after) in &level {
            reporter.tick_at(|| 1.0 - f64::from(nearer) / f64::from(turns))?;
            fold.done(*code, after, nearer + 1, level.len());
            search.safe.each_open_turn(*code, Heading::Backward, |direction, near| {
                match marks[near as usize].turns() {
                    Some(mark) if mark == nearer => {
                        marks[near as usize] = Distance::new(MET | next.len() as u32);
                        memory::push(&mut next, (near, fold.first(direction, after)));
                    }
                    Some(mark @ MET..) => {
                        fold.another(&mut next[(mark - MET) as usize].1, direction, after);
                    }
                    _ => {}
                }
            });
        }
        next.iter().for_each(|(code, _)| marks[*code as usize] = Distance::CUT_OFF);
        level.clear();
        std::mem::swap(&mut level, &mut next);
    }
    level.iter().for_each(|(start, value)| fold.done(*start, value, 0, 1));
    Ok(())
}
