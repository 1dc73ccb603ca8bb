//! Weak points: the codes whose blocking would split their part (articulation points).
//!
//! Hopcroft and Tarjan's depth-first search finds them, with a few looks at each turn. It keeps four
//! bytes a code, and five more for each code on its stack, which may hold them all.

use crate::bits::{self, Ones};
use crate::safe::Heading;
use crate::safe::code_set::no_bits;
use crate::{Code, Error, Search, memory};

/// The codes that are entered between two reports.
const REPORTED: u32 = 1 << 18;

/// The weak points, in order.
pub(super) fn find(search: &Search<'_>) -> Result<Vec<Code>, Error> {
    let (safe, lock) = (search.safe, search.lock());
    let (open, mut entered) = (lock.size() - safe.blocked_count(), 0);
    // A code's depth counts from 1, and is 0 until the code is entered.
    let mut depths = memory::zeroed::<u32>(lock.size() as usize);
    let mut weak = no_bits(lock.size());
    // For each code on the path before the last: the direction on, and the least depth that is one
    // turn from it or from a code that was entered through it.
    let (mut directions, mut lows) = (Vec::<u8>::new(), Vec::<u32>::new());
    for root in 0..lock.size() {
        if depths[root as usize] != 0 || safe.blocks(root) {
            continue;
        }
        let (mut code, mut low, mut branches) = (root, u32::MAX, 0);
        depths[root as usize] = 1;
        loop {
            let mut onward = None;
            safe.each_open_turn(code, Heading::Forward, |by, near| match depths[near as usize] {
                0 => onward = Some((by, near)),
                depth => low = low.min(depth),
            });
            if let Some((by, near)) = onward {
                if entered % REPORTED == 0 {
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
            code = lock.stepper().step(code, back).expect("the path came this way");
            branches += u32::from(code == root);
            if low >= depths[code as usize] && (code != root || branches > 1) {
                bits::set(&mut weak, code);
            }
            low = low.min(own_low);
        }
    }
    let mut codes = Vec::new();
    Ones::all(&weak).for_each(|code| memory::push(&mut codes, Code(code)));
    Ok(codes)
}
