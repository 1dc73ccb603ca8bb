//! Bit-parallel BFS.
//!
//! A thick frontier is a bitset, and a level costs a few vector operations for each line of the
//! tiles near it. A thin one is a queue, and a level costs a few operations a code. So the whole
//! search is never much worse than a plain queue, even in a maze.

use std::mem;
use std::ops::ControlFlow;

use super::board::Board;
use super::frontier::Frontier;
use super::tiling::Tiling;
use crate::lock::wheel::{Wheel, each_neighbour};
use crate::search::plan::Plan;
use crate::{Safe, bits};

/// From this many codes a level, which neighbours are new is too irregular to predict.
const CROWD: usize = 16;
/// About the codes that smaller levels gather before they are reported together.
const GATHERED: usize = 128;

/// A position and its distance.
pub(crate) type Entry = (u32, u32);

/// Codes that the search has newly reached.
pub(crate) enum Reached<'a> {
    /// One or more whole levels, in order.
    Thin(&'a [Entry]),
    /// One level.
    Thick { tiles: &'a Frontier, turns: u32, count: u32 },
}

impl Reached<'_> {
    pub(crate) fn count(&self) -> u32 {
        match *self {
            Self::Thin(entries) => entries.len() as u32,
            Self::Thick { count, .. } => count,
        }
    }

    /// The distance of a position, if it is among these.
    pub(crate) fn find(&self, tiling: &Tiling, position: u32) -> Option<u32> {
        match *self {
            Self::Thin(entries) => {
                entries.iter().find(|entry| entry.0 == position).map(|entry| entry.1)
            }
            Self::Thick { tiles, turns, .. } => tiles.contains(tiling, position).then_some(turns),
        }
    }
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Reached<'_>) -> ControlFlow<()>;

/// Shows `visit` every code that can be reached from an open start, until it breaks. If it never
/// does, returns the lowest position of the last level.
pub(crate) fn bfs(plan: &Plan, safe: &Safe, visit: Visit<'_>) -> Option<u32> {
    let mut seen = Board::of(safe.blockages(), &plan.tiling, |_| ());
    let start = plan.tiling.position(safe.start().0);
    bits::set(seen.bits_mut(), start);
    visit(Reached::Thin(&[(start, 0)])).continue_value()?;
    let (mut wave, mut tiles) = (Bfs { plan, seen, queue: vec![(start, 0)], visit }, None);
    loop {
        if let ControlFlow::Break(lowest) = wave.by_code() {
            return lowest;
        }
        let new = || (Frontier::new(&plan.tiling), Frontier::new(&plan.tiling));
        let (frontier, spare) = tiles.get_or_insert_with(new);
        if let ControlFlow::Break(lowest) = wave.in_tiles(frontier, spare) {
            return lowest;
        }
    }
}

struct Bfs<'a> {
    plan: &'a Plan,
    /// The positions that are blocked or already reached.
    seen: Board,
    /// Between the methods, the frontier. Each goes on from it until the other would be cheaper.
    queue: Vec<Entry>,
    visit: Visit<'a>,
}

impl Bfs<'_> {
    fn by_code(&mut self) -> ControlFlow<Option<u32>> {
        let (wheels, seen) = (&self.plan.tiling.wheels[..], self.seen.bits_mut());
        let (mut count, queue) = (self.queue.len(), &mut self.queue);
        let crowd = CROWD.min(self.plan.thick_from);
        while count < self.plan.thick_from {
            let (last, end) = if count < crowd {
                run_narrow(wheels, seen, queue, count, crowd)
            } else {
                (count, step_crowd(wheels, seen, queue, count))
            };
            (self.visit)(Reached::Thin(&queue[count..end])).map_break(|()| None)?;
            if last == end {
                let turns = queue[end - 1].1;
                let level = queue[..end].iter().rev().take_while(|entry| entry.1 == turns);
                return ControlFlow::Break(level.map(|entry| entry.0).min());
            }
            queue.copy_within(last..end, 0);
            count = end - last;
        }
        queue.truncate(count);
        ControlFlow::Continue(())
    }

    fn in_tiles(
        &mut self,
        frontier: &mut Frontier,
        spare: &mut Frontier,
    ) -> ControlFlow<Option<u32>> {
        let (plan, mut turns) = (self.plan, self.queue[0].1);
        frontier.assign(&plan.tiling, self.queue.drain(..).map(|entry| entry.0));
        loop {
            let count = frontier.step(plan, self.seen.bits_mut(), spare);
            if count == 0 {
                return ControlFlow::Break(frontier.positions(&plan.tiling).next());
            }
            mem::swap(frontier, spare);
            turns += 1;
            let reached = Reached::Thick { tiles: frontier, turns, count: count as u32 };
            (self.visit)(reached).map_break(|()| None)?;
            // The gap between the thresholds keeps a wavering frontier from changing form often.
            if count < plan.thick_from - plan.thick_from / 3 {
                self.queue
                    .extend(frontier.positions(&plan.tiling).map(|position| (position, turns)));
                return ControlFlow::Continue(());
            }
        }
    }
}

/// Lengthens the queue until the neighbours of `codes` codes fit after `tail`, and returns it.
fn with_room<'a>(
    queue: &'a mut Vec<Entry>,
    tail: usize,
    codes: usize,
    wheels: &[Wheel],
) -> &'a mut [Entry] {
    queue.resize(queue.len().max(tail + codes * 2 * wheels.len() + 1), (0, 0));
    queue
}

/// Adds levels after the `count` entries in `queue`, while they are smaller than `crowd` and few
/// have gathered. Returns where the last level added begins and ends.
///
/// In a corridor, the branch on each neighbour is predicted and lets the processor run ahead.
#[inline(never)]
fn run_narrow(
    wheels: &[Wheel],
    seen: &mut [u64],
    queue: &mut Vec<Entry>,
    count: usize,
    crowd: usize,
) -> (usize, usize) {
    let queue = with_room(queue, GATHERED, crowd, wheels);
    let (mut head, mut level_end, mut tail) = (0, count, count);
    loop {
        let (position, turns) = queue[head];
        each_neighbour(wheels, position, |near| {
            if !bits::get(seen, near) {
                bits::set(seen, near);
                queue[tail] = (near, turns + 1);
                tail += 1;
            }
        });
        head += 1;
        if head == level_end {
            if head == tail || tail - head >= crowd || tail >= GATHERED {
                return (head, tail);
            }
            level_end = tail;
        }
    }
}

/// Adds the next level after the `count` entries in `queue`, and returns where it ends.
///
/// In a crowd that branch is not predicted, so every neighbour is written and only new ones stay.
#[inline(never)]
fn step_crowd(wheels: &[Wheel], seen: &mut [u64], queue: &mut Vec<Entry>, count: usize) -> usize {
    const STRETCH: usize = 64;
    let mut tail = count;
    for first in (0..count).step_by(STRETCH) {
        let queue = with_room(queue, tail, STRETCH.min(count), wheels);
        for head in first..count.min(first + STRETCH) {
            let (position, turns) = queue[head];
            each_neighbour(wheels, position, |near| {
                queue[tail] = (near, turns + 1);
                tail += usize::from(!bits::get(seen, near));
                bits::set(seen, near);
            });
        }
    }
    tail
}
