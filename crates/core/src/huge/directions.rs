//! The different things that one turn of a huge lock can do.

use crate::safe::Heading;
use crate::{Rules, Run, Term};

/// A move run forwards or backwards. Moves that do the same share a direction.
pub(super) struct Direction {
    /// In the order of the wheels. The steps of circular wheels are all upwards.
    pub(super) terms: Vec<Term>,
    /// The first move that goes this way, made once.
    pub(super) run: Run,
    /// A direction and its reverse share an *axis*, on which they count as 1 and -1.
    pub(super) axis: usize,
    pub(super) sign: i64,
}

/// Every direction that the lock allows, in the order of its moves.
pub(super) fn directions(rules: &Rules) -> Vec<Direction> {
    let (mut all, mut axes) = (Vec::<Direction>::new(), 0);
    for (index, written) in rules.moves().iter().enumerate() {
        let run_by = |times: i32| {
            let mut terms = written.terms().to_vec();
            for Term { wheel, step } in &mut terms {
                let (slots, is_slider) = rules.kinds[*wheel];
                *step = if is_slider {
                    times * *step
                } else {
                    (times * *step).rem_euclid(slots as i32)
                };
            }
            terms.sort_unstable_by_key(|term| term.wheel);
            terms
        };
        for times in [1, -1].into_iter().take(if rules.is_one_way() { 1 } else { 2 }) {
            let (terms, reverse) = (run_by(times), run_by(-times));
            if all.iter().all(|known| known.terms != terms) {
                let reverse = all.iter().find(|known| known.terms == reverse);
                let (axis, sign) = reverse.map_or((axes, 1), |reverse| (reverse.axis, -1));
                axes = axes.max(axis + 1);
                all.push(Direction { terms, run: Run { index, times }, axis, sign });
            }
        }
    }
    all
}

impl Direction {
    /// Makes the turn, or undoes it if the heading is backward. If that would take a slider past
    /// its end, returns false and leaves `code` half changed.
    #[inline]
    pub(super) fn turn(&self, rules: &Rules, code: &mut [u16], heading: Heading) -> bool {
        self.terms.iter().all(|&Term { wheel, step }| {
            let step = if heading == Heading::Forward { step } else { -step };
            rules.turned(wheel, code[wheel], step).map(|slot| code[wheel] = slot).is_some()
        })
    }
}
