//! BFS on a few long wheels that each go a slot at a time, in *bricks*: boxes of codes, such as
//! 4 x 16, that fill a word. A *stack* of eight bricks fills a line.
//!
//! There a frontier is a thin shell, which crosses a row-shaped tile at a code or two. It crosses a
//! stack at many, and only the stacks that it is in are listed and visited.

mod bricking;
mod joints;
mod narrow;
mod rows;
mod wide;

use fearless_simd::dispatch;

pub(crate) use self::bricking::Bricking;
use self::bricking::Side;
use self::joints::Joints;
use self::narrow::Queue;
use self::wide::Wide;
use super::bfs::{Reached, Visit};
use super::by_code::last_level;
use crate::aligned::Aligned;
use crate::{Safe, Search, bits};

/// As [`bfs`](super::bfs::bfs), from an open start.
pub(super) fn bfs(search: &Search<'_>, bricking: &Bricking, visit: Visit<'_>) -> Option<u32> {
    match bricking.sides.len() {
        1 => run::<1>(search, bricking, visit),
        2 => run::<2>(search, bricking, visit),
        3 => run::<3>(search, bricking, visit),
        _ => run::<4>(search, bricking, visit),
    }
}

fn run<const N: usize>(search: &Search<'_>, bricking: &Bricking, visit: Visit<'_>) -> Option<u32> {
    let Search { safe, tuning, .. } = *search;
    let seen = &mut *bricking.words_of(safe.blocked_set());
    bricking.fill_padding(seen);
    let start = bricking.position(safe.start().0);
    bits::set(seen, start);
    visit(Reached::Thin(&[(start, 0)])).continue_value()?;

    let (grid, mut queue, mut wide) = (Grid::<N>::new(safe, bricking), Queue::default(), None);
    queue.entries.reserve(tuning.gathered + 2);
    queue.entries.push((start, 0));
    queue.spots.reserve(queue.entries.capacity());
    queue.spots.push(bricking.spot(start));
    // An open lock soon has a wide frontier, so the first look at that comes early.
    let (mut count, mut gathered) = (1, tuning.gathered / 12);
    loop {
        let limits = (count, gathered);
        gathered = tuning.gathered;
        let (last, end) = dispatch!(tuning.simd(), _ => match &grid.bars {
            None => grid.run_narrow(None, seen, &mut queue, limits),
            Some(bars) => grid.run_narrow(Some(bars), seen, &mut queue, limits),
        });
        visit(Reached::Thin(&queue.entries[count..end])).continue_value()?;
        if last == end {
            return last_level(&queue.entries[..end]).map(|position| bricking.code(position)).min();
        }
        queue.keep(last, end);
        count = end - last;
        if count < 2 * tuning.codes_a_stack {
            continue;
        }
        let wide = wide.get_or_insert_with(|| Wide::new(&grid, bricking.stacks));
        if count >= tuning.codes_a_stack * wide.stacks_of(&queue.entries[..count]) {
            let Queue { entries, spots } = &mut queue;
            entries.truncate(count);
            dispatch!(tuning.simd(), simd => wide.run(simd, tuning, seen, entries, visit))
                .continue_value()?;
            *spots = entries.iter().map(|entry| bricking.spot(entry.0)).collect();
            count = entries.len();
        }
    }
}

/// For each wheel, the codes from which a turn up is blocked, and a turn down.
type Bars<const N: usize> = [[Aligned<u64>; 2]; N];

/// A safe in bricks, for a known number of wheels.
struct Grid<'a, const N: usize> {
    sides: [Side; N],
    joints: [&'a Joints; N],
    bars: Option<Bars<N>>,
}

impl<'a, const N: usize> Grid<'a, N> {
    fn new(safe: &Safe, bricking: &'a Bricking) -> Self {
        let sides: [_; N] = std::array::from_fn(|wheel| bricking.sides[wheel]);
        let barred = |Side { ways, .. }: Side, way: usize| {
            let undoing = |other: usize| safe.lock().directions().all[other].reverse;
            match ways[way].or(ways[1 - way].map(undoing)) {
                Some(direction) => bricking.words_of(&safe.turn_sets()[direction]),
                None => Aligned::new(0, bricking.positions() / 64),
            }
        };
        let bars = || sides.map(|side| [0, 1].map(|way| barred(side, way)));
        let joints = std::array::from_fn(|wheel| &bricking.joints()[wheel]);
        Self { sides, joints, bars: safe.has_blocked_turns().then(bars) }
    }
}
