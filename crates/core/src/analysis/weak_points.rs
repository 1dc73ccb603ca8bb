//! The codes whose blocking would split their part, by Hopcroft and Tarjan's depth-first search.
//!
//! It looks at each turn a few times. It keeps four bytes a code, and five for each on its path,
//! which is on the heap because it may hold every code.

use crate::bits::{self, Ones};
use crate::safe::Heading;
use crate::{Code, Error, Search};

/// The codes that are entered between two reports.
const REPORTED: u32 = 1 << 18;

/// The weak points, in order.
pub(super) fn find(search: &Search<'_>) -> Result<Vec<Code>, Error> {
    let (safe, lock) = (search.safe, search.lock());
    let (open, mut entered) = (lock.size() - safe.blocked_count(), 0);
    // A code's depth counts from 1, and is 0 until the code is entered.
    let mut depths = vec![0; lock.size() as usize];
    let mut weak = vec![0; lock.size().div_ceil(64) as usize];
    // For each code on the path before the last: the direction on, and the least depth that is one
    // turn from it or from a code that was entered through it.
    let (mut ways, mut lows) = (Vec::<u8>::new(), Vec::<u32>::new());
    for root in 0..lock.size() {
        if depths[root as usize] != 0 || safe.blocks(root) {
            continue;
        }
        let (mut code, mut low, mut branches) = (root, u32::MAX, 0);
        depths[root as usize] = 1;
        loop {
            let mut onward = None;
            safe.each_open_turn(code, Heading::Forward, |way, near| match depths[near as usize] {
                0 => onward = Some((way, near)),
                depth => low = low.min(depth),
            });
            if let Some((way, near)) = onward {
                if entered % REPORTED == 0 {
                    search.report(f64::from(entered) / f64::from(open))?;
                }
                ways.push(way as u8);
                lows.push(low);
                (code, low, entered) = (near, u32::MAX, entered + 1);
                depths[code as usize] = ways.len() as u32 + 1;
                continue;
            }
            let Some((way, own_low)) = ways.pop().zip(lows.pop()) else { break };
            let back = lock.directions().all[usize::from(way)].reverse;
            code = lock.stepper().step(code, back).expect("the path came this way");
            branches += u32::from(code == root);
            if low >= depths[code as usize] && (code != root || branches > 1) {
                bits::set(&mut weak, code);
            }
            low = low.min(own_low);
        }
    }
    Ok(Ones::all(&weak).map(Code).collect())
}
