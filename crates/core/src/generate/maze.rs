//! Cases with as large an answer as the blockages can buy.
//!
//! A corridor grows from the start, and each step walls off the ways not taken. Steering it along
//! walls that already stand makes each step cheap. The target is the code farthest from its mouth.

use rustc_hash::FxHashSet;

use super::draw::{Draw, Sketch};
use crate::lock::wheel;
use crate::{Code, Lock, Safe};

/// Above this size, the farthest code is estimated, since finding it takes a whole search.
const SEARCHED: u32 = 1 << 22;
/// Some moves make a corridor of the whole lock with no walls. So many such steps are enough.
const FREE_STEPS: usize = 1 << 16;

/// One step of corridor.
pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    Some(Sketch { walls: draw.lock.neighbours(draw.start).get(1..)?.to_vec(), ..Sketch::default() })
}

pub(super) fn case(draw: &mut Draw<'_>) -> (Safe, Code) {
    let tries = (24_000 / draw.budget.max(1)).clamp(2, 48);
    let corridors = (0..tries).map(|_| corridor(draw));
    let mut best = corridors.max_by_key(|sketch| sketch.open.len()).unwrap_or_default();
    let safe = draw.safe(best.walls.iter().copied());
    let mouth = Code(best.target);
    let target = if draw.lock.size() <= SEARCHED {
        safe.statistics().hardest.unwrap_or(mouth)
    } else if !draw.lock.is_grid() {
        mouth
    } else {
        let far = Code(draw.farthest(mouth.0));
        let from_mouth = safe.clone().with_start(mouth).and_then(|safe| safe.turns(far));
        if matches!(from_mouth, Ok(Some(_))) && !best.open.contains(&far.0) { far } else { mouth }
    };
    // A few blockages cannot make many different corridors, so those left over are scattered.
    best.target = target.0;
    let scattered = draw.fill(&best, draw.budget.min(best.walls.len() as u32 + 8));
    if draw.lock.size() > SEARCHED || matches!(scattered.turns(target), Ok(Some(_))) {
        return (scattered, target);
    }
    (safe, target)
}

/// A depth-first search for a long corridor, which backs out of dead ends for a bounded time.
fn corridor(draw: &mut Draw<'_>) -> Sketch {
    let (lock, longest) = (draw.lock, FREE_STEPS + 4 * draw.budget as usize);
    let mut taken = FxHashSet::from_iter([draw.start]);
    // For each step, the ways on from the code before it, best first, and which one is in use.
    let mut steps: Vec<(Vec<u32>, usize)> = Vec::new();
    let (mut head, mut walls) = (draw.start, 0);
    let mut best = Sketch { target: head, ..Sketch::default() };
    let mut patience = 64 + draw.budget as usize;
    loop {
        let mut ways = Vec::new();
        each_way(lock, head, |near| ways.extend((!taken.contains(&near)).then_some(near)));
        let fits = walls + ways.len() <= draw.budget as usize + 1 && steps.len() < longest;
        if !ways.is_empty() && fits {
            walls += ways.len() - 1;
            taken.extend(&ways);
            ways.sort_by_cached_key(|&way| (price(draw, &taken, way), draw.below(u32::MAX)));
            head = ways[0];
            steps.push((ways, 0));
            continue;
        }
        if steps.len() > best.open.len() {
            // Copying is paid for from the patience, or a long corridor would take quadratic time.
            patience = patience.saturating_sub(steps.len() / 64);
            best = sketch(&steps, head);
        }
        // With ways left it is the budget that ran out, and no other choice would gain much.
        if !ways.is_empty() || patience == 0 {
            return best;
        }
        patience -= 1;
        while let Some((ways, _)) = steps.pop_if(|(ways, chosen)| *chosen + 1 == ways.len()) {
            walls -= ways.len() - 1;
            ways.iter().for_each(|way| _ = taken.remove(way));
        }
        let Some((ways, chosen)) = steps.last_mut() else { return best };
        *chosen += 1;
        head = ways[*chosen];
    }
}

#[inline(always)]
fn each_way(lock: &Lock, code: u32, mut visit: impl FnMut(u32)) {
    if lock.is_grid() {
        wheel::each_neighbour(lock.wheels(), code, |near| {
            if near != code {
                visit(near);
            }
        });
    } else {
        lock.stepper().each(code, lock.directions().forward, |_, near| visit(near));
    }
}

/// The new walls that the next two steps would need at best, with dead ends priced out.
fn price(draw: &Draw<'_>, taken: &FxHashSet<u32>, way: u32) -> u32 {
    const DEAD_END: u32 = 1000;
    let (mut exits, mut cheapest) = (0, DEAD_END);
    each_way(draw.lock, way, |exit| {
        if !taken.contains(&exit) {
            let mut onward = 0;
            each_way(draw.lock, exit, |near| {
                onward += u32::from(!taken.contains(&near));
            });
            exits += 1;
            cheapest = cheapest.min(if onward == 0 { DEAD_END } else { onward });
        }
    });
    exits + cheapest
}

fn sketch(steps: &[(Vec<u32>, usize)], head: u32) -> Sketch {
    let mut sketch = Sketch { target: head, ..Sketch::default() };
    for (ways, chosen) in steps {
        sketch.open.push(ways[*chosen]);
        sketch.walls.extend(ways.iter().filter(|&way| way != &ways[*chosen]));
    }
    sketch
}
