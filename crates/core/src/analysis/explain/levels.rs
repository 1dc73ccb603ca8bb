//! One pass over the codes that lie on shortest paths, from the target back to the start.
//!
//! It goes a level at a time, where a level is the codes at one distance from the start. Counting the
//! paths and choosing the steps both work out a value for each code from the level after it. They
//! share the pass, since finding the codes on shortest paths is most of the work.

use num_bigint::BigUint;

use super::reporter::Reporter;
use super::steps::{Best, Runs};
use super::{Explanation, Step};
use crate::safe::Heading;
use crate::{Code, Distance, Distances, Error, Search, memory};

/// Marks a code that is in the level being made. The other bits are its place there.
const MET: u32 = 1 << 30;
/// A number of more bits has too many digits, since a digit takes under 10/3 bits.
const MOST_BITS: u64 = Explanation::MAX_COUNT_DIGITS as u64 * 10 / 3;

/// The steps to a `target` at `turns`, the number of shortest paths in decimal, and the choke points.
/// The number is empty if it is past the limit, or `counts` is false.
pub(super) fn shortest_paths(
    search: &Search<'_>,
    distances: &Distances,
    (target, turns): (Code, u32),
    mut counts: bool,
) -> Result<(Vec<Step>, String, Vec<Code>), Error> {
    // A code's place overwrites its distance, so that one read from memory finds either.
    let mut marks = distances.within(0..search.lock().size());
    // Each code of a level has its number of paths on to the target, and its fewest runs.
    let (mut level, mut next) = (vec![(target.0, BigUint::from(1u8), Best::AT_TARGET)], Vec::new());
    let (mut runs, mut choke_points) = (Runs::new(search.lock()), Vec::new());
    let mut reporter = Reporter::new(search);
    for nearer in (0..turns).rev() {
        for (code, paths, best) in &level {
            reporter.tick_at(|| 1.0 - f64::from(nearer) / f64::from(turns))?;
            // The start has no fewer paths than this code, so past the limit counting stops.
            counts &= paths.bits() <= MOST_BITS;
            search.safe.each_open_turn(*code, Heading::Backward, |direction, near| {
                if marks[near as usize] == Distance::new(nearer) {
                    marks[near as usize] = Distance::new(MET | next.len() as u32);
                    memory::push(&mut next, (near, BigUint::ZERO, Best::NONE));
                }
                if let Some(mark @ MET..) = marks[near as usize].turns() {
                    let (_, near_paths, near_best) = &mut next[(mark - MET) as usize];
                    near_best.add_way(direction, best);
                    if counts {
                        *near_paths += paths;
                    }
                }
            });
        }
        for (code, _, best) in &next {
            marks[*code as usize] = Distance::CUT_OFF;
            runs.note(*code, best);
        }
        if let ([(only, ..)], 1..) = (&next[..], nearer) {
            memory::push(&mut choke_points, Code(*only));
        }
        level.clear();
        std::mem::swap(&mut level, &mut next);
    }
    choke_points.reverse();
    let count = counts.then(|| level[0].1.to_string());
    let count = count.filter(|digits| digits.len() <= Explanation::MAX_COUNT_DIGITS);
    let steps = runs.finish(search.lock(), search.safe.start(), target);
    Ok((steps, count.unwrap_or_default(), choke_points))
}
