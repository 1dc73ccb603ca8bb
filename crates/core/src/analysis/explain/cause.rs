//! Why there is no way.

use super::reporter::Reporter;
use crate::safe::Heading;
use crate::safe::code_set::no_bits;
use crate::{Code, Error, Search, bits, memory};

/// Why an answer is -1. Where several hold, it is the first in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The start is a blocked code.
    StartBlocked,
    /// The target is a blocked code.
    TargetBlocked,
    /// The lock's moves do not lead to the target even with nothing blocked.
    MovesNeverLead,
    /// Blockages part the two ends, and the start's side is the smaller, or as large.
    StartWalledIn {
        /// The codes that can be reached from the start, itself included.
        codes: u32,
    },
    /// Blockages part the two ends, and the target's side is the smaller.
    TargetWalledIn {
        /// The codes from which the target can be reached, itself included.
        codes: u32,
    },
}

/// The cause, for a target that cannot be reached.
pub(super) fn cause(search: &Search<'_>, target: Code, has_free_way: bool) -> Result<Cause, Error> {
    let safe = search.safe;
    if safe.blocks(safe.start().0) {
        return Ok(Cause::StartBlocked);
    } else if safe.blocks(target.0) {
        return Ok(Cause::TargetBlocked);
    } else if !has_free_way {
        return Ok(Cause::MovesNeverLead);
    }
    let codes = search.during(0.0..0.5, |search| search.statistics())?.reachable;
    Ok(match search.during(0.5..1.0, |search| leading_to(search, target, codes))? {
        Some(codes) => Cause::TargetWalledIn { codes },
        None => Cause::StartWalledIn { codes },
    })
}

/// The number of codes that lead to `target`, if it is under `bound`.
fn leading_to(search: &Search<'_>, target: Code, bound: u32) -> Result<Option<u32>, Error> {
    let mut seen = no_bits(search.lock().size());
    bits::set(&mut seen, target.0);
    let (mut stack, mut reporter) = (vec![target.0], Reporter::new(search));
    for count in 0..bound {
        let Some(code) = stack.pop() else { return Ok(Some(count)) };
        reporter.tick()?;
        search.safe.each_open_turn(code, Heading::Backward, |_, near| {
            if !bits::get(&seen, near) {
                bits::set(&mut seen, near);
                memory::push(&mut stack, near);
            }
        });
    }
    Ok(None)
}
