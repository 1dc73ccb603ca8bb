//! Bidirectional BFS: from both ends until they meet. It needs no lower bound, so it serves any
//! moves, and it tells when either end is shut in a pocket.

use std::collections::hash_map::Entry;
use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::{Effort, Found};
use crate::safe::Heading;
use crate::{Code, Safe, trace_path_past};

/// The codes within `radius` turns of one end. The `rim` is the farthest of them.
struct Ball {
    heading: Heading,
    radius: u32,
    turns: FxHashMap<u32, u32>,
    rim: Vec<u32>,
}

impl Ball {
    fn new(end: Code, heading: Heading) -> Self {
        Self { heading, radius: 0, turns: FxHashMap::from_iter([(end.0, 0)]), rim: vec![end.0] }
    }

    /// Adds the next level, or as much of it as `wanted` takes.
    fn grow(&mut self, safe: &Safe, wanted: impl Fn(u32) -> bool) {
        self.radius += 1;
        for code in std::mem::take(&mut self.rim) {
            safe.each_open_turn(code, self.heading, |_, near| {
                if wanted(near)
                    && let Entry::Vacant(entry) = self.turns.entry(near)
                {
                    entry.insert(self.radius);
                    self.rim.push(near);
                }
            });
        }
    }
}

pub(in crate::search) fn meet(safe: &Safe, target: Code, effort: &mut Effort) -> Option<Found> {
    let degree = safe.lock().directions().forward.count_ones() as usize;
    let mut ahead = Ball::new(safe.start(), Heading::Forward);
    let mut back = Ball::new(target, Heading::Backward);
    let mut have_met = safe.start() == target;
    while !have_met {
        // Going by the rims alone, a corridor at one end would hide a pocket at the other.
        let is_ahead = ahead.turns.len() + ahead.rim.len() <= back.turns.len() + back.rim.len();
        let (ball, other) = if is_ahead { (&mut ahead, &back) } else { (&mut back, &ahead) };
        if ball.rim.is_empty() {
            return Some(Found::NoWay);
        }
        effort.spend(ball.rim.len() * (2 * degree + 2))?;
        ball.grow(safe, |_| true);
        have_met = ball.rim.iter().any(|code| other.turns.contains_key(code));
    }

    // Going on through the other ball, along shortest paths only, gives all that tracing needs.
    ahead.rim.retain(|code| back.turns.contains_key(code));
    for left in (0..back.radius).rev() {
        ahead.grow(safe, |code| back.turns.get(&code) == Some(&left));
    }
    let turns_of = |code: Code| Ok::<_, Infallible>(ahead.turns.get(&code.0).copied());
    let is_blocked = |a: Code, b: Code| Ok(safe.blocks_turn(a.0, b.0));
    let Ok(path) = trace_path_past(safe.lock(), target, ahead.radius, turns_of, is_blocked);
    Some(Found::Path(path?.into_iter().rev().collect()))
}
