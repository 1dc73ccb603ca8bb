//! The codes and the turns whose blocking would split their part: articulation points and bridges.
//!
//! Hopcroft and Tarjan's depth-first search finds both, with a few looks at each turn. It keeps four
//! bytes a code, and five more for each code on its stack, which may hold them all.

use crate::bits::{self, Ones};
use crate::safe::Heading;
use crate::safe::code_set::no_bits;
use crate::tuning::WORK_A_REPORT;
use crate::{Code, Error, Extras, Search, memory};

/// Both lists are in order, and empty unless they were asked for.
#[derive(Default)]
pub(super) struct Weak {
    pub(super) points: Vec<Code>,
    pub(super) turns: Vec<(Code, Code)>,
}

pub(super) fn find(search: &Search<'_>, extras: Extras) -> Result<Weak, Error> {
    let (safe, lock) = (search.safe, search.lock());
    let (open, mut entered) = (lock.size() - safe.blocked_count(), 0);
    // A code's depth counts from 1, and is 0 until the code is entered.
    let mut depths = memory::zeroed::<u32>(lock.size() as usize);
    let (mut points, mut weak) = (no_bits(lock.size()), Weak::default());
    // For each code on the path before the last: the direction on, and the least depth that is one
    // turn from it or from a code that was entered through it, other than by a turn of the path.
    let (mut directions, mut lows) = (Vec::<u8>::new(), Vec::<u32>::new());
    for root in 0..lock.size() {
        if depths[root as usize] != 0 || safe.blocks(root) {
            continue;
        }
        let (mut code, mut low, mut branches) = (root, u32::MAX, 0);
        depths[root as usize] = 1;
        loop {
            let (mut onward, before) = (None, directions.len() as u32);
            safe.each_open_turn(code, Heading::Forward, |by, near| match depths[near as usize] {
                0 => onward = Some((by, near)),
                // Two codes have at most one turn between them, so this is the turn that led here.
                depth if depth == before => {}
                depth => low = low.min(depth),
            });
            if let Some((by, near)) = onward {
                if (entered as usize).is_multiple_of(WORK_A_REPORT) {
                    search.report(f64::from(entered) / f64::from(open))?;
                }
                memory::push(&mut directions, by as u8);
                memory::push(&mut lows, low);
                (code, low, entered) = (near, u32::MAX, entered + 1);
                depths[code as usize] = directions.len() as u32 + 1;
                continue;
            }
            let Some((by, own_low)) = directions.pop().zip(lows.pop()) else { break };
            let back = lock.directions().all[usize::from(by)].reverse;
            let left = code;
            code = lock.stepper().step(left, back).expect("the path came this way");
            branches += u32::from(code == root);
            if low >= depths[code as usize] && (code != root || branches > 1) {
                bits::set(&mut points, code);
            }
            if extras.weak_turns && low > depths[code as usize] {
                memory::push(&mut weak.turns, (Code(code.min(left)), Code(code.max(left))));
            }
            low = low.min(own_low);
        }
    }
    if extras.weak_points {
        Ones::all(&points).for_each(|code| memory::push(&mut weak.points, Code(code)));
    }
    weak.turns.sort_unstable();
    Ok(weak)
}
