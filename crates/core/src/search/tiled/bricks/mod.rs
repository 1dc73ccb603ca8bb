//! BFS on a grid of a few long wheels, in *bricks*: boxes of codes, such as 8 x 8, that fill a word.
//!
//! There a frontier is a thin shell, which crosses a row-shaped tile at a code or two. It crosses a
//! brick at several, and only the bricks that it is in are listed and visited.

mod bricking;

pub(crate) use self::bricking::Bricking;
use self::bricking::Side;
use super::bfs::{Reached, Visit};
use super::board::JUNK;
use crate::lock::direction::upwards;
use crate::{Safe, Search, Term};

/// Some codes of one brick, and their distance.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) brick: u32,
    pub(crate) turns: u32,
    pub(crate) bits: u64,
}

const BLANK: Patch = Patch { brick: JUNK as u32, turns: JUNK as u32, bits: JUNK };

/// As [`bfs`](super::bfs::bfs), from an open start.
pub(super) fn bfs(search: &Search<'_>, bricking: &Bricking, visit: Visit<'_>) -> Option<u32> {
    match bricking.sides[..] {
        [a] => run(search, bricking, [a], visit),
        [a, b] => run(search, bricking, [a, b], visit),
        [a, b, c] => run(search, bricking, [a, b, c], visit),
        [a, b, c, d] => run(search, bricking, [a, b, c, d], visit),
        _ => unreachable!("a bricking has one to four sides"),
    }
}

fn run<const N: usize>(
    search: &Search<'_>,
    bricking: &Bricking,
    sides: [Side; N],
    visit: Visit<'_>,
) -> Option<u32> {
    let Search { safe, tuning, .. } = *search;
    let mut seen = bricking.words_of(safe.blocked_set());
    bricking.fill_padding(&mut seen);
    let start = bricking.position(safe.start().0);
    let mut queue = vec![Patch { brick: start / 64, turns: 0, bits: 1 << (start % 64) }];
    seen[start as usize / 64] |= queue[0].bits;
    visit(Reached::Bricks(&queue)).continue_value()?;

    let highs = sides.map(|side| side.low << side.heights[0]);
    let faces = sides
        .iter()
        .zip(highs)
        .fold(0, |faces, (side, high)| faces | side.low | high | side.low << side.heights[1]);
    let grid = Grid { sides, highs, faces, bars: bars(safe, bricking) };
    let (mut count, mut next, mut listed) = (1, Vec::new(), Vec::new());
    loop {
        let (last, end) = if count < tuning.crowd_of_bricks {
            grid.run_narrow(&mut seen, &mut queue, count, (tuning.crowd_of_bricks, tuning.gathered))
        } else {
            if next.is_empty() {
                next = vec![0; seen.len()];
            }
            (count, grid.step_crowd(&mut seen, (&mut next, &mut listed), &mut queue, count))
        };
        visit(Reached::Bricks(&queue[count..end])).continue_value()?;
        if last == end {
            let level =
                queue[..end].iter().rev().take_while(|patch| patch.turns == queue[end - 1].turns);
            // Within a brick, bits are in the order of their codes.
            return level
                .map(|patch| bricking.code(64 * patch.brick + patch.bits.trailing_zeros()))
                .min();
        }
        queue.copy_within(last..end, 0);
        count = end - last;
    }
}

/// For each wheel, the codes from which a turn up is blocked, and a turn down.
fn bars<const N: usize>(safe: &Safe, bricking: &Bricking) -> Option<[[Vec<u64>; 2]; N]> {
    let (wheels, directions) = (safe.lock().wheels(), &safe.lock().directions().all);
    let barred = |wheel: usize, step| {
        let term = Term { wheel, step: upwards(&wheels[wheel], step) };
        let mut sets = directions.iter().zip(safe.turn_sets());
        sets.find(|(direction, _)| direction.terms == [term]).map(|(_, set)| bricking.words_of(set))
    };
    let both = |wheel| [1, -1].map(|step| barred(wheel, step).unwrap_or_default());
    safe.has_blocked_turns().then(|| std::array::from_fn(both))
}

struct Grid<const N: usize> {
    sides: [Side; N],
    /// For each wheel, the bits of a full brick's highest slot.
    highs: [u64; N],
    /// Every bit from which a turn may leave a brick.
    faces: u64,
    bars: Option<[[Vec<u64>; 2]; N]>,
}

impl<const N: usize> Grid<N> {
    /// Visits the codes one turn from a patch, by bricks. Its own is first, and if `lazy` the others
    /// only when it touches a face.
    #[inline(always)]
    fn each(&self, Patch { brick, bits, .. }: Patch, lazy: bool, mut visit: impl FnMut(u32, u64)) {
        let mut moving = [[bits; 2]; N];
        for (moving, barred) in moving.iter_mut().zip(self.bars.iter().flatten()) {
            *moving = [bits & !barred[0][brick as usize], bits & !barred[1][brick as usize]];
        }
        let mut own = 0;
        for ((side, high), [up, down]) in self.sides.iter().zip(self.highs).zip(moving) {
            own |=
                (up & !high).wrapping_shl(side.step) | (down & !side.low).wrapping_shr(side.step);
        }
        visit(brick, own);
        if lazy && bits & self.faces == 0 {
            return;
        }
        let mut rest = brick;
        for (&Side { coarse, low, heights, .. }, [up, down]) in self.sides.iter().zip(moving) {
            let (slot, wrap) = (coarse.take_slot(&mut rest), coarse.span() - coarse.stride);
            let (is_first, is_last) = (slot == 0, slot + 1 == coarse.slots);
            let face = |is_end: bool| if is_end && coarse.is_slider { 0 } else { low };
            let above = if is_last { brick - wrap } else { brick + coarse.stride };
            let below = if is_first { brick + wrap } else { brick - coarse.stride };
            visit(above, up >> heights[usize::from(is_last)] & face(is_last));
            visit(below, (down & face(is_first)) << heights[usize::from(is_first)]);
        }
    }

    /// As the [queue's](super::by_code::run_narrow). A brick may be in a level twice.
    #[inline(never)]
    fn run_narrow(
        &self,
        seen: &mut [u64],
        queue: &mut Vec<Patch>,
        count: usize,
        (crowd, gathered): (usize, usize),
    ) -> (usize, usize) {
        queue.resize(queue.len().max(gathered.max(count) + crowd * (2 * N + 1)), BLANK);
        let (queue, mut head, mut level_end, mut tail) = (&mut queue[..], 0, count, count);
        loop {
            let patch = queue[head];
            self.each(patch, true, |brick, bits| {
                let bits = bits & !seen[brick as usize];
                if bits != 0 {
                    seen[brick as usize] |= bits;
                    queue[tail] = Patch { brick, turns: patch.turns + 1, bits };
                    tail += 1;
                }
            });
            head += 1;
            if head == level_end {
                if head == tail || tail - head >= crowd || tail >= gathered {
                    return (head, tail);
                }
                level_end = tail;
            }
        }
    }

    /// As the [queue's](super::by_code::step_crowd). Each brick's new codes gather in `next`, which
    /// is left empty again.
    #[inline(never)]
    fn step_crowd(
        &self,
        seen: &mut [u64],
        (next, listed): (&mut [u64], &mut Vec<u32>),
        queue: &mut Vec<Patch>,
        count: usize,
    ) -> usize {
        listed.resize(listed.len().max(seen.len().min(count * (2 * N + 1)) + 1), JUNK as u32);
        let (next, listed, mut found) = (&mut next[..seen.len()], &mut listed[..], 0);
        for &patch in &queue[..count] {
            self.each(patch, false, |brick, bits| {
                let (bits, earlier) = (bits & !seen[brick as usize], next[brick as usize]);
                next[brick as usize] = earlier | bits;
                listed[found] = brick;
                found += usize::from((earlier == 0) & (bits != 0));
            });
        }
        let turns = queue[0].turns + 1;
        queue.truncate(count);
        queue.extend(listed[..found].iter().map(|&brick| {
            let bits = std::mem::take(&mut next[brick as usize]);
            seen[brick as usize] |= bits;
            Patch { brick, turns, bits }
        }));
        queue.len()
    }
}
