//! The *descent* is IDA*: a depth-first search that takes only turns after which the lock's lower
//! [`Bound`] still allows a path of a given length. That length grows until there is such a path.
//!
//! One try is usually enough: with linked moves the bound is nearly always exact, and on a grid A*
//! has already found the length. Going back from the target, lowest code first, gives the path of
//! [`Safe::path`].

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::perimeter::Perimeter;
use super::{Effort, Found};
use crate::lock::bound::Bound;
use crate::safe::Heading;
use crate::tuning::FIRST_DIVE_ROOM;
use crate::{Code, Safe, Search};

/// The outcome of one depth-first try.
enum Dive {
    /// From where it began.
    Path(Vec<Code>),
    NoneSoShort,
    /// It met more codes than it was to visit, so there may be an obstacle at the far end.
    Lost,
}

/// `known` is the distance, if an earlier search found it.
pub(in crate::search) fn descend(
    search: &Search<'_>,
    target: Code,
    known: Option<u32>,
    with_path: bool,
    effort: &mut Effort,
) -> Option<Found> {
    let Search { safe, tuning, .. } = *search;
    let (lock, start) = (safe.lock(), safe.start().0);
    let bound = lock.bound()?;
    let gaps = bound.gaps(lock, start, target.0);
    let least = gaps.iter().map(|gap| gap.turns).min().filter(|&turns| turns < lock.size().into());
    let Some(least) = least else { return Some(Found::NoWay) };
    let mut turns = known.unwrap_or(least as u32);
    effort.allow(tuning.path_effort(lock.size(), turns, degree(safe)));
    // A path that would use up the effort even with no wrong turn is not begun.
    effort.affords(u64::from(turns) * visit_steps(safe, 1) as u64)?;

    let mut heading = if with_path { Heading::Backward } else { Heading::Forward };
    let (mut slack, mut around) = (tuning.first_slack, 1);
    loop {
        let (from, far) = match heading {
            Heading::Forward => (start, (target.0, Heading::Backward)),
            Heading::Backward => (target.0, (start, Heading::Forward)),
        };
        let perimeter = Perimeter::new((safe, bound), far, &gaps, turns, around, effort)?;
        let visits = u64::from(turns) + slack;
        match dive((safe, bound), (from, heading), perimeter, turns, visits, effort)? {
            Dive::Path(path) if heading == Heading::Backward => return Some(Found::Path(path)),
            Dive::Path(_) => return Some(Found::Turns(turns)),
            Dive::NoneSoShort => {
                // A dive has a cost even if it ends at the first code.
                effort.spend(room(turns))?;
                turns += 1;
            }
            Dive::Lost if heading == Heading::Forward => heading = Heading::Backward,
            Dive::Lost => {
                (slack, around) = (4 * slack + 1, 4 * around.max(4));
                heading = if with_path { Heading::Backward } else { Heading::Forward };
            }
        }
    }
}

fn degree(safe: &Safe) -> usize {
    safe.lock().directions().forward.count_ones() as usize
}

/// What it costs to look at the turns from one code, against so many gaps.
fn visit_steps(safe: &Safe, gaps: usize) -> usize {
    degree(safe) + gaps * degree(safe) / 4
}

/// The codes that a dive first makes room for. Beyond those, its memory grows with its work.
fn room(turns: u32) -> usize {
    (turns as usize + 1).min(FIRST_DIVE_ROOM)
}

/// Looks for a path of `turns`, which must be no more than the distance.
fn dive(
    (safe, bound): (&Safe, &Bound),
    (mut here, heading): (u32, Heading),
    Perimeter { radius, within, mut gaps }: Perimeter,
    turns: u32,
    visits: u64,
    effort: &mut Effort,
) -> Option<Dive> {
    let room = room(turns);
    // The codes before `here`, each with the direction of its turn to the next.
    let mut path: Vec<(u32, usize)> = Vec::with_capacity(room);
    // The turns that are yet to be tried: from which code, to which, how, and with how many left.
    let mut untried = Vec::with_capacity(2 * room);
    // The most turns that were left on coming to each code. Coming with no more is of no use.
    let mut tried = FxHashMap::with_capacity_and_hasher(2 * room, Default::default());
    let (mut left, steps) = (turns, visit_steps(safe, gaps.len()));
    for _ in 0..=visits {
        let Some(rest) = left.checked_sub(1) else {
            let codes = path.into_iter().map(|(code, _)| code).chain([here]);
            let is_there = within.get(&here) == Some(&0);
            return Some(if is_there {
                Dive::Path(codes.map(Code).collect())
            } else {
                Dive::NoneSoShort
            });
        };
        effort.spend(steps)?;
        let first = untried.len();
        safe.each_open_turn(here, heading, |direction, near| {
            let fits = match rest.checked_sub(radius) {
                Some(apart @ 1..) => {
                    gaps.iter().any(|gap| bound.after(gap, direction) <= apart.into())
                }
                _ => within.get(&near) == Some(&rest),
            };
            if fits {
                untried.push((here, near, direction, rest));
            }
        });
        untried[first..].sort_unstable_by_key(|&(_, near, ..)| Reverse(near));

        let (from, direction) = loop {
            let Some((from, near, direction, rest)) = untried.pop() else {
                return Some(Dive::NoneSoShort);
            };
            let most = tried.entry(near).or_insert(0);
            if *most <= rest {
                (*most, here, left) = (rest + 1, near, rest);
                break (from, direction);
            }
        };
        for (_, direction) in path.drain((turns - left - 1) as usize..).rev() {
            gaps.iter_mut().for_each(|gap| bound.close(gap, direction, -1));
        }
        gaps.iter_mut().for_each(|gap| bound.close(gap, direction, 1));
        path.push((from, direction));
    }
    Some(Dive::Lost)
}
