//! BFS on a few long wheels that each go a slot at a time, in *bricks*: boxes of codes,
//! such as 8 x 8, that fill a word.
//!
//! There a frontier is a thin shell, which crosses a row-shaped tile at a code or two. It crosses a
//! brick at several, and only the bricks that it is in are listed and visited.

mod bricking;
mod step;

use fearless_simd::dispatch;

pub(crate) use self::bricking::Bricking;
use self::bricking::Side;
pub(crate) use self::step::Patch;
use self::step::{Crowd, Grid};
use super::bfs::{Reached, Visit};
use crate::{Safe, Search};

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

    let ways =
        std::array::from_fn(|wheel| [1, -1].map(|step| safe.lock().direction_of(wheel, step)));
    let grid = Grid::new(
        sides,
        ways.map(|both| both.map(|way| way.is_some())),
        bars(safe, bricking, ways),
    );
    let (mut count, mut crowd) = (1, Crowd::default());
    loop {
        let (last, end) = if count < tuning.crowd_of_bricks {
            let limits = (tuning.crowd_of_bricks, tuning.gathered);
            dispatch!(tuning.simd(), _ => grid.run_narrow(&mut seen, &mut queue, count, limits))
        } else {
            (
                count,
                dispatch!(tuning.simd(), _ => grid.step_crowd(&mut seen, &mut crowd, &mut queue, count)),
            )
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
fn bars<const N: usize>(
    safe: &Safe,
    bricking: &Bricking,
    ways: [[Option<usize>; 2]; N],
) -> Option<[[Vec<u64>; 2]; N]> {
    let barred = |way: Option<usize>| match way {
        Some(direction) => bricking.words_of(&safe.turn_sets()[direction]),
        None => vec![0; bricking.bricks],
    };
    safe.has_blocked_turns().then(|| ways.map(|both| both.map(barred)))
}
