//! Cases that fool searches which are nearly right, such as an A* that never reopens a code.
//!
//! Walls are scattered thickly round the direct ways to a near target. A case is kept if each of
//! several such searches, the [`PANEL`], finds too long a way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::draw::{Draw, Sketch};
use crate::{Code, FreeTurns, Lock, Safe};

/// The most codes that walls are scattered among.
const REGION: usize = 800;
/// The codes after which a search of the panel is taken to have found nothing.
const PATIENCE: usize = 8 * REGION;
/// The scatterings of each region, and the regions that are tried for one sketch.
const SCATTERINGS: usize = 32;
const REGIONS: usize = 100;

/// Up to this size, a search of the whole lock costs no more than one of the panel.
const SMALL_LOCK: u32 = 1 << 16;

/// The most codes of a linked lock, since the panel's estimates take a search for each target.
pub(super) const MOST_LINKED: u32 = 1 << 20;

/// A target, and the free distance to it from every code.
struct Goal {
    code: u32,
    turns: FreeTurns,
}

impl Goal {
    fn new(lock: &Lock, code: u32) -> Self {
        Self { code, turns: FreeTurns::new(&lock.reversed(), Code(code)) }
    }
}

/// A code in a search's queue.
struct Entry {
    code: i64,
    turns: i64,
    /// The free distance to the target.
    left: i64,
    /// The number of codes that were queued before it.
    age: i64,
}

/// What a search sorts its queue by, least first.
type Rank = fn(&Entry) -> [i64; 3];

/// A* with the usual ways to break ties, hardest to fool first, and then greedy search. Ties to the
/// fewest turns are missing: where every wheel has an even number of slots, that A* is right.
const PANEL: [Rank; 7] = [
    |entry| [entry.turns + entry.left, entry.age, 0],
    |entry| [entry.turns + entry.left, -entry.age, 0],
    |entry| [entry.turns + entry.left, entry.left, entry.code],
    |entry| [entry.turns + entry.left, entry.left, entry.age],
    |entry| [entry.turns + entry.left, entry.code, 0],
    |entry| [entry.left, entry.turns, entry.code],
    |entry| [entry.left, entry.age, 0],
];

/// A sketch within the budget or, failing that, the smallest that was found.
pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    let mut best = attempt(draw)?;
    for _ in 0..4 {
        if best.walls.len() <= draw.budget as usize {
            break;
        }
        best = attempt(draw).filter(|other| other.walls.len() < best.walls.len()).unwrap_or(best);
    }
    Some(best)
}

pub(super) fn case(draw: &mut Draw<'_>, smallest: &Sketch) -> (Safe, Code) {
    let budget = draw.budget as usize;
    let own = (0..4).map_while(|_| attempt(draw)).find(|sketch| sketch.walls.len() <= budget);
    let sketch = own.as_ref().unwrap_or(smallest);
    // Further blockages make the cases differ, but may spoil the trap, so fewer are tried until it works.
    let (mut total, goal) = (draw.budget, Goal::new(draw.lock, sketch.target));
    loop {
        let safe = draw.fill(sketch, total);
        if is_trap(&safe, &goal) {
            return (safe, Code(sketch.target));
        }
        total = total / 4 * 3;
    }
}

/// A trap with as few walls as the budget asks for, if it can spare so many.
fn attempt(draw: &mut Draw<'_>) -> Option<Sketch> {
    let origin = FreeTurns::new(draw.lock, Code(draw.start));
    let (mut walls, goal) = (0..REGIONS).find_map(|_| scatter(draw, &origin))?;
    let mut run = walls.len();
    while run > 1 && walls.len() > draw.budget as usize {
        run = run.div_ceil(2);
        // The last walls are the farthest from the direct ways, and so matter least.
        for at in (0..walls.len()).step_by(run).rev() {
            let fewer = [&walls[..at], &walls[walls.len().min(at + run)..]].concat();
            if walls.len() > draw.budget as usize
                && is_trap(&draw.safe(fewer.iter().copied()), &goal)
            {
                walls = fewer;
            }
        }
    }
    Some(Sketch { walls, open: Vec::new(), target: goal.code })
}

/// Draws a target, and scatters walls round it. Once they fool the first search, a few at a time
/// are drawn again, for as long as no fewer searches are fooled.
fn scatter(draw: &mut Draw<'_>, origin: &FreeTurns) -> Option<(Vec<u32>, Goal)> {
    let far = draw.target();
    let way = draw.direct_path(far);
    let degree = draw.lock.neighbours(far).len() as u32;
    // Near targets need fewer walls, but are harder to find a trap for.
    let turns = if draw.budget < 100 { 4 } else { 6 } + draw.below(5);
    let goal = Goal::new(draw.lock, way[(turns as usize).min(way.len() - 1)]);
    let region = region(draw, origin, &goal);
    // Walls must leave two or three ways on from a code: fewer close the way, more hardly bend it.
    let open = (2200 + draw.below(1000)) / degree.max(4);
    let (mut is_wall, mut best) = (vec![false; region.len()], 0);
    let mut tries = SCATTERINGS;
    while tries > 0 {
        tries -= 1;
        let redrawn = if best == 0 { 1000 } else { 50 };
        let redraw =
            |&was: &bool| if draw.below(1000) < redrawn { draw.below(1000) >= open } else { was };
        let changed: Vec<_> = is_wall.iter().map(redraw).collect();
        let walls = || region.iter().zip(&changed).filter(|pair| *pair.1).map(|pair| *pair.0);
        let fooled = fooled(&draw.safe(walls()), &goal);
        if fooled == PANEL.len() {
            return Some((walls().collect(), goal));
        } else if fooled > best {
            tries = 4 * SCATTERINGS;
        }
        if fooled >= best {
            (is_wall, best) = (changed, fooled);
        }
    }
    None
}

/// The codes that a way to the target wastes the fewest turns to visit, without the two ends.
fn region(draw: &Draw<'_>, origin: &FreeTurns, goal: &Goal) -> Vec<u32> {
    let (lock, start, target) = (draw.lock, draw.start, goal.code);
    let mut queue = BinaryHeap::from([Reverse((0, 0, start))]);
    let (mut seen, mut region) = (FxHashSet::from_iter([start]), Vec::new());
    while let Some(Reverse((.., code))) = queue.pop().filter(|_| region.len() < REGION) {
        region.extend((code != start && code != target).then_some(code));
        for near in lock.neighbours(code).into_iter().filter(|&near| seen.insert(near)) {
            let by_way_of = origin.get(Code(near)).saturating_add(goal.turns.get(Code(near)));
            queue.push(Reverse((by_way_of, shuffled(near), near)));
        }
    }
    region
}

/// Scatters ties, so that a region which is cut short does not lean towards low codes.
fn shuffled(code: u32) -> u32 {
    code.wrapping_mul(0x9e37_79b9)
}

fn is_trap(safe: &Safe, goal: &Goal) -> bool {
    fooled(safe, goal) == PANEL.len()
}

/// How many of the panel find too long a way, up to the first that does not.
fn fooled(safe: &Safe, goal: &Goal) -> usize {
    // A direct way cannot fool the first search.
    let free = goal.turns.get(safe.start());
    // Off a grid, a way that is too long for the panel may take a search of the whole lock to find.
    let is_dear = !safe.lock().is_grid() && safe.lock().size() > SMALL_LOCK;
    if is_dear && hasty_search(safe, goal, PANEL[0]) <= Some(free) {
        return 0;
    }
    let right = safe.turns(Code(goal.code)).ok().flatten();
    let Some(right) = right.filter(|&right| right > free) else { return 0 };
    PANEL.iter().take_while(|&&rank| hasty_search(safe, goal, rank) > Some(right)).count()
}

/// A best-first search that closes a code when it first sees it, and so may miss a shorter way
/// to that code.
fn hasty_search(safe: &Safe, goal: &Goal, rank: Rank) -> Option<u32> {
    let (lock, start) = (safe.lock(), safe.start().0);
    let mut queue = BinaryHeap::from([Reverse(([0; 3], start, 0))]);
    let mut seen = FxHashSet::from_iter([start]);
    while let Some(Reverse((_, code, turns))) = queue.pop().filter(|_| seen.len() < PATIENCE) {
        for near in lock.neighbours(code) {
            if near == goal.code {
                return Some(turns + 1);
            }
            if !safe.is_blocked(Code(near)) && seen.insert(near) {
                let entry = Entry {
                    code: near.into(),
                    turns: (turns + 1).into(),
                    left: goal.turns.get(Code(near)).into(),
                    age: seen.len() as i64,
                };
                queue.push(Reverse((rank(&entry), near, turns + 1)));
            }
        }
    }
    None
}
