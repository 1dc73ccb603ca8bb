//! The culprits: blockages that alone give the same answer, none of which can be dropped.
//!
//! A BFS goes out from one end and decides each blockage when it first meets it. It keeps the
//! blockage if a way through it, and on to the far end round *all* the other blockages, would be
//! shorter than the answer. Otherwise it drops the blockage, and goes on through it.
//!
//! - No kept blockage can be dropped, since that shorter way crosses no other kept one.
//! - The answer stands. Take any way round the kept blockages, and the last dropped one on it. The
//!   BFS met that blockage as early as any such way can, and the rest of the way goes round all
//!   blockages. So the way is no shorter than the one that the test found to be long enough.

use super::reporter::Reporter;
use crate::safe::Heading;
use crate::{Blockage, Code, Error, Search};

/// As a distance or an answer. A sum that reaches it beats no answer.
const NO_WAY: u32 = u32::MAX;

/// One end, and how a search leaves it.
type End = (u32, Heading);

pub(super) fn culprits(search: &Search<'_>, target: Code) -> Result<Vec<Blockage>, Error> {
    let (safe, start) = (search.safe, search.safe.start());
    if let Some(end) = [start, target].into_iter().find(|end| safe.blocks(end.0)) {
        let matters = search.of(&search.lock().blank(start)).turns(target)?.is_some();
        return Ok(Vec::from_iter(matters.then_some(Blockage::Code(end))));
    }
    let ends = [(start.0, Heading::Forward), (target.0, Heading::Backward)];
    let (from_start, to_target) = (distances(search, ends[0])?, distances(search, ends[1])?);
    let answer = from_start[target.0 as usize];
    let by_start = || decide(search, ends[1], &from_start, answer);
    let by_target = || decide(search, ends[0], &to_target, answer);
    let reached = |turns: &[u32]| {
        (0..).zip(turns).filter(|&(code, &turns)| turns != NO_WAY && !safe.blocks(code)).count()
    };
    // A search keeps blockages near its far end. With no way, those should be the wall that the
    // cause speaks of. Otherwise the fewer are the easier to read.
    let mut culprits = match answer {
        NO_WAY if reached(&from_start) <= reached(&to_target) => by_start()?,
        NO_WAY => by_target()?,
        _ => std::cmp::min_by_key(by_start()?, by_target()?, Vec::len),
    };
    culprits.sort_unstable();
    Ok(culprits)
}

/// Visits the turns from a code or into it, open or not, with whether each is blocked.
fn each_turn(search: &Search<'_>, (code, heading): End, mut visit: impl FnMut(u32, bool)) {
    let directions = search.lock().directions();
    let wanted = if heading == Heading::Forward { directions.forward } else { directions.backward };
    search.lock().stepper().each(code, wanted, |direction, near| {
        visit(near, search.safe.blocks_direction(code, direction));
    });
}

/// The turns between an end and each code. A blocked code has what it would if it alone were open.
fn distances(search: &Search<'_>, (end, heading): End) -> Result<Vec<u32>, Error> {
    let mut turns = vec![NO_WAY; search.lock().size() as usize];
    turns[end as usize] = 0;
    let (mut queue, mut at, mut reporter) = (vec![end], 0, Reporter::new(search));
    while let Some(&code) = queue.get(at) {
        reporter.tick()?;
        each_turn(search, (code, heading), |near, is_blocked| {
            if !is_blocked && turns[near as usize] == NO_WAY {
                turns[near as usize] = turns[code as usize] + 1;
                queue.extend((!search.safe.blocks(near)).then_some(near));
            }
        });
        at += 1;
    }
    Ok(turns)
}

/// The blockages that a BFS from one end keeps, where `rest` is the other end's [`distances`].
fn decide(
    search: &Search<'_>,
    (end, heading): End,
    rest: &[u32],
    answer: u32,
) -> Result<Vec<Blockage>, Error> {
    let mut seen = vec![false; rest.len()];
    seen[end as usize] = true;
    let (mut queue, mut at, mut reporter) = (vec![(end, 0u32)], 0, Reporter::new(search));
    let mut kept = Vec::new();
    while let Some(&(code, turns)) = queue.get(at) {
        reporter.tick()?;
        each_turn(search, (code, heading), |near, _| {
            if seen[near as usize] {
                return;
            }
            if rest[near as usize].saturating_add(turns + 1) >= answer {
                seen[near as usize] = true;
                queue.push((near, turns + 1));
            } else if search.safe.blocks(near) {
                seen[near as usize] = true;
                kept.push(Blockage::Code(Code(near)));
            } else {
                // No code in the queue is on a way that beats the answer, so this turn is blocked.
                kept.push(Blockage::Turn(Code(code.min(near)), Code(code.max(near))));
            }
        });
        at += 1;
    }
    Ok(kept)
}
