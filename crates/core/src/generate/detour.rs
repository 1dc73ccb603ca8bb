//! Cases whose target takes at least four turns more than with nothing blocked.
//!
//! A short walled tube leads away from one end, so every path must first go the wrong way. A
//! solver that only looks at the target's neighbours sees a detour of two at most.

use super::draw::{Draw, SPARE, Sketch};
use crate::{Code, Safe};

const LEAST_DETOUR: u32 = 4;
/// More codes than the searches near the ends will go through.
const VAST: u32 = 1 << 20;

/// Whether the way round a wall may be too long to search for, as on one ring of a billion codes.
/// Then only near ways count, and there are few attempts.
fn is_vast(draw: &Draw<'_>) -> bool {
    draw.nearby.is_some() && draw.lock.size() > VAST
}

/// Whether the lock has one move, which does not lead back to the start or takes a vast ring to.
/// Every attempt would then search its longest for a way round, and find none.
fn has_no_way_round(draw: &Draw<'_>) -> bool {
    let onward = |&code: &u32| draw.lock.stepper().step(code, 0);
    let mut ring = std::iter::successors(onward(&draw.start), onward).take(VAST as usize);
    draw.lock.directions().all.len() <= 2 && !ring.any(|code| code == draw.start)
}

/// A sketch within the budget or, failing that, the smallest that was found.
pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    if has_no_way_round(draw) {
        return None;
    }
    let mut best: Option<Sketch> = None;
    for number in 0..if is_vast(draw) { 40 } else { 400 } {
        best = best
            .into_iter()
            .chain(attempt(draw, number % 2 == 0))
            .min_by_key(|sketch| sketch.walls.len());
        if best.as_ref().is_some_and(|sketch| sketch.walls.len() <= draw.budget as usize) {
            break;
        }
    }
    best
}

pub(super) fn case(draw: &mut Draw<'_>, smallest: &Sketch) -> (Safe, Code) {
    let budget = draw.budget;
    let own = (0..if is_vast(draw) { 20 } else { 200 }).find_map(|number| {
        attempt(draw, number >= 40 && number % 2 == 0).filter(|s| s.walls.len() <= budget as usize)
    });
    let sketch = own.as_ref().unwrap_or(smallest);
    // More blockages never shorten the way, but they may close it.
    let mut total = budget;
    loop {
        let safe = draw.fill(sketch, total);
        if is_detour(draw, &safe, sketch.target) {
            return (safe, Code(sketch.target));
        }
        total = total / 4 * 3;
    }
}

fn is_detour(draw: &Draw<'_>, safe: &Safe, target: u32) -> bool {
    let least = draw.free_turns(target) + LEAST_DETOUR;
    if is_vast(draw) {
        return safe.search().turns_if_near(Code(target)) >= Some(least);
    }
    safe.turns(Code(target)).is_ok_and(|turns| turns >= Some(least))
}

fn attempt(draw: &mut Draw<'_>, near: bool) -> Option<Sketch> {
    let lock = draw.lock;
    // Near targets need the fewest walls, but there are few of them, so they come second.
    let mut target = draw.target();
    if near {
        let path = draw.direct_path(target);
        target = *path.get(2 + draw.below(2) as usize)?;
    }
    // Off a grid, only distances from the start are at hand, so the tube is at the target.
    let (end, other) = if draw.nearby.is_some() { (target, draw.start) } else { draw.ends(target) };

    let (mut tube, mut walls) = (vec![end], Vec::new());
    for _ in 0..1 + draw.below(5) {
        let head = tube[tube.len() - 1];
        let mut choices = draw.adjacent(head, end == draw.start);
        choices.retain(|code| !tube.contains(code) && !walls.contains(code));
        let from_other = |&code: &u32| match draw.nearby {
            Some(nearby) => nearby.turns(code),
            None => lock.free_turns(Code(other), Code(code)),
        };
        let farthest = choices.iter().map(from_other).max()?;
        let away: Vec<_> = choices.iter().copied().filter(|w| from_other(w) == farthest).collect();
        let next = draw.pick(&away)?;
        walls.extend(choices.into_iter().filter(|&code| code != next));
        tube.push(next);
    }
    if !is_detour(draw, &draw.safe(walls.iter().copied()), target) {
        return None;
    }
    for at in (0..walls.len()).rev() {
        if walls.len() + SPARE <= draw.budget as usize {
            break;
        }
        let wall = walls.swap_remove(at);
        if !is_detour(draw, &draw.safe(walls.iter().copied()), target) {
            walls.push(wall);
        }
    }
    Some(Sketch { walls, open: tube, target })
}
