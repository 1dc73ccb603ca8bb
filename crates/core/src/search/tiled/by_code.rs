//! A thin frontier as a queue, and the step from it to the next.

use super::Layout;
use super::bars::Bars;
use super::board::JUNK;
use crate::bits;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::{Wheel, each_neighbour};

/// A position and its distance.
pub(super) type Entry = (u32, u32);

/// The positions of the last level among some entries.
pub(super) fn last_level(entries: &[Entry]) -> impl Iterator<Item = u32> {
    let level = entries.chunk_by(|a, b| a.1 == b.1).next_back().unwrap_or_default();
    level.iter().map(|entry| entry.0)
}

pub(super) trait Successors {
    /// The most that a position has.
    fn degree(&self) -> usize;

    /// Visits those of a position, and perhaps the position itself.
    fn each(&self, position: u32, visit: impl FnMut(u32));
}

/// The wheels of a grid on which no turn is blocked.
impl<Row: AsRef<[Wheel]>> Successors for Row {
    fn degree(&self) -> usize {
        2 * self.as_ref().len()
    }

    #[inline(always)]
    fn each(&self, position: u32, visit: impl FnMut(u32)) {
        each_neighbour(self.as_ref(), position, visit);
    }
}

pub(super) struct AnyRules<'a> {
    layout: &'a Layout,
    stepper: &'a Stepper,
    forward: u128,
    bars: Option<&'a Bars>,
}

impl<'a> AnyRules<'a> {
    pub(super) fn new(layout: &'a Layout, bars: Option<&'a Bars>) -> Self {
        let forward = layout.lock.directions().forward;
        Self { layout, stepper: layout.by_position(), forward, bars }
    }
}

impl Successors for AnyRules<'_> {
    fn degree(&self) -> usize {
        self.forward.count_ones() as usize
    }

    #[inline(always)]
    fn each(&self, position: u32, mut visit: impl FnMut(u32)) {
        let barred = self.bars.and_then(|bars| {
            let (tile, bit) = self.layout.tiling.split(position);
            Some((bars.on(tile)?, bit))
        });
        match barred {
            None => self.stepper.each(
                position,
                self.forward,
                #[inline(always)]
                |_, near| visit(near),
            ),
            Some((barred, bit)) => self.stepper.each(position, self.forward, |direction, near| {
                visit(if bits::get(barred.mask(direction), bit) { position } else { near });
            }),
        }
    }
}

/// Lengthens the queue until `more` entries fit after `tail`, and returns it.
fn with_room(queue: &mut Vec<Entry>, tail: usize, more: usize) -> &mut [Entry] {
    queue.resize(queue.len().max(tail + more + 1), (JUNK as u32, JUNK as u32));
    queue
}

/// Adds levels after the `count` entries in `queue`, while they are smaller than `crowd` and fewer
/// than `gathered` are there. Returns where the last level added begins and ends.
///
/// In a corridor, the branch on each neighbour is predicted and lets the processor run ahead.
#[inline(never)]
pub(super) fn run_narrow(
    successors: &impl Successors,
    seen: &mut [u64],
    queue: &mut Vec<Entry>,
    count: usize,
    (crowd, gathered): (usize, usize),
) -> (usize, usize) {
    let queue = with_room(queue, gathered.max(count), crowd * successors.degree());
    let (mut head, mut level_end, mut tail) = (0, count, count);
    loop {
        let (position, turns) = queue[head];
        successors.each(
            position,
            #[inline(always)]
            |near| {
                if !bits::get(seen, near) {
                    bits::set(seen, near);
                    queue[tail] = (near, turns + 1);
                    tail += 1;
                }
            },
        );
        head += 1;
        if head == level_end {
            if head == tail || tail - head >= crowd || tail >= gathered {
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
pub(super) fn step_crowd(
    successors: &impl Successors,
    seen: &mut [u64],
    queue: &mut Vec<Entry>,
    count: usize,
) -> usize {
    const STRETCH: usize = 64;
    let mut tail = count;
    for first in (0..count).step_by(STRETCH) {
        let queue = with_room(queue, tail, STRETCH.min(count) * successors.degree());
        for head in first..count.min(first + STRETCH) {
            let (position, turns) = queue[head];
            successors.each(
                position,
                #[inline(always)]
                |near| {
                    queue[tail] = (near, turns + 1);
                    tail += usize::from(!bits::get(seen, near));
                    bits::set(seen, near);
                },
            );
        }
    }
    tail
}
