//! Cases whose answer is as large as the number of blockages allows.
//!
//! A corridor grows from the start, and each step walls off the turns not taken. It is steered along
//! walls that already stand, so that it needs few new ones. The target is the farthest code.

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
        let mut choices = Vec::new();
        each_successor(lock, head, |near| choices.extend((!taken.contains(&near)).then_some(near)));
        let fits = walls + choices.len() <= draw.budget as usize + 1 && steps.len() < longest;
        if !choices.is_empty() && fits {
            walls += choices.len() - 1;
            taken.extend(&choices);
            choices.sort_by_cached_key(|&next| (price(draw, &taken, next), draw.below(u32::MAX)));
            head = choices[0];
            steps.push((choices, 0));
            continue;
        }
        if steps.len() > best.open.len() {
            // Copying is paid for from the patience, or a long corridor would take quadratic time.
            patience = patience.saturating_sub(steps.len() / 64);
            best = sketch(&steps, head);
        }
        // With choices left it is the budget that ran out, and no other choice would gain much.
        if !choices.is_empty() || patience == 0 {
            return best;
        }
        patience -= 1;
        while let Some((choices, _)) =
            steps.pop_if(|(choices, chosen)| *chosen + 1 == choices.len())
        {
            walls -= choices.len() - 1;
            choices.iter().for_each(|next| _ = taken.remove(next));
        }
        let Some((choices, chosen)) = steps.last_mut() else { return best };
        *chosen += 1;
        head = choices[*chosen];
    }
}

#[inline(always)]
fn each_successor(lock: &Lock, code: u32, mut visit: impl FnMut(u32)) {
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
fn price(draw: &Draw<'_>, taken: &FxHashSet<u32>, next: u32) -> u32 {
    const DEAD_END: u32 = 1000;
    let (mut exits, mut cheapest) = (0, DEAD_END);
    each_successor(draw.lock, next, |exit| {
        if !taken.contains(&exit) {
            let mut onward = 0;
            each_successor(draw.lock, exit, |near| {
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
    for (choices, chosen) in steps {
        sketch.open.push(choices[*chosen]);
        sketch.walls.extend(choices.iter().filter(|&next| next != &choices[*chosen]));
    }
    sketch
}
