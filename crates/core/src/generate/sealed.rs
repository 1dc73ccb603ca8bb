//! Cases with no way that cannot be told by looking next to either end: one end lies in a
//! walled pocket of several codes.

use rustc_hash::FxHashSet;

use super::draw::{Draw, SPARE, Sketch};
use crate::{Code, Safe};

/// The most codes in a pocket. More would only slow the generator.
const LARGEST_POCKET: u32 = 4096;

pub(super) fn smallest(draw: &mut Draw<'_>) -> Option<Sketch> {
    (0..100).filter_map(|_| attempt(draw, 0)).min_by_key(|sketch| sketch.walls.len())
}

pub(super) fn case(draw: &mut Draw<'_>, smallest: &Sketch) -> (Safe, Code) {
    let budget = draw.budget;
    let own = (0..50).find_map(|_| {
        let walls = (budget - draw.below(budget)).saturating_sub(SPARE as u32);
        attempt(draw, walls as usize).filter(|sketch| sketch.walls.len() <= budget as usize)
    });
    draw.finish(own.as_ref().unwrap_or(smallest))
}

/// Grows a pocket of two codes or more, for as long as its wall takes at most `most` codes.
fn attempt(draw: &mut Draw<'_>, most: usize) -> Option<Sketch> {
    let (lock, target) = (draw.lock, draw.target());
    let (end, other) = draw.ends(target);
    let (mut pocket, onward) = (vec![end], end == draw.start);
    let mut walls = draw.adjacent(end, onward);
    let mut taken: FxHashSet<u32> = walls.iter().copied().chain([end]).collect();
    while pocket.len() < (lock.size() / 4).clamp(2, LARGEST_POCKET) as usize && !walls.is_empty() {
        let at = draw.below(walls.len() as u32) as usize;
        let mut beyond = draw.adjacent(walls[at], onward);
        beyond.retain(|code| !taken.contains(code));
        if pocket.len() >= 2 && walls.len() - 1 + beyond.len() > most {
            break;
        }
        pocket.push(walls.swap_remove(at));
        taken.extend(&beyond);
        walls.extend(beyond);
    }
    let beside_other =
        draw.adjacent(other, !onward).into_iter().find(|code| !taken.contains(code))?;
    pocket.push(beside_other);
    (!taken.contains(&other)).then_some(Sketch { walls, open: pocket, target })
}
