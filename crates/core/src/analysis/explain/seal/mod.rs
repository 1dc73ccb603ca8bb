//! The fewest codes whose blocking leaves no way.
//!
//! By Menger's theorem they are as many as the most ways that share no code, and a search that
//! fails to add another way stops at them. No more ways leave an end than it has open turns, so
//! there are few rounds, and the last is often not needed.
//!
//! A round searches from both ends, so a small pocket at either settles it. The target's search
//! heads down the distances from the start, and mostly takes about as long as the way is. If it
//! strays, the vector search finds all that the start reaches without touching a way: a new goal
//! for the target's search, and codes that the start's need not visit.

mod side;
mod ways;

use self::side::{Outcome, Side};
use self::ways::Ways;
use super::pace::Pace;
use crate::safe::Heading;
use crate::{Code, Distances, Error, Search};

/// Visiting one code here costs about as much as the vector search takes for so many.
const CODES_A_VISIT: u32 = 256;

pub(super) fn seal(
    search: &Search<'_>,
    distances: &Distances,
    target: Code,
) -> Result<Option<Vec<Code>>, Error> {
    match distances.turns(target)? {
        None => Ok(Some(Vec::new())),
        Some(0 | 1) => Ok(None),
        Some(turns) => {
            let patience = search.lock().size() / CODES_A_VISIT + 4 * turns + 64;
            cut(search, distances, target, patience).map(Some)
        }
    }
}

/// The seal of a target that is two turns away or more. A round strays after `patience` visits.
pub(super) fn cut(
    search: &Search<'_>,
    distances: &Distances,
    target: Code,
    patience: u32,
) -> Result<Vec<Code>, Error> {
    let safe = search.safe;
    let [after_start, before_target] =
        [(safe.start(), Heading::Forward), (target, Heading::Backward)].map(|(end, heading)| {
            let mut codes = Vec::new();
            safe.each_open_turn(end.0, heading, |_, near| codes.push(Code(near)));
            codes
        });
    let mut cut = std::cmp::min_by_key(before_target, after_start, Vec::len);
    // One way is known to exist.
    let rounds = if cut.len() > 1 { cut.len() } else { 0 };
    let mut ways = Ways::new(safe, target.0);
    for done in 0..rounds {
        let shares = done as f64 / rounds as f64;
        let smaller = search.during(shares..shares, |search| {
            let mut round = round(search, &mut ways, distances, None, patience)?;
            if matches!(round, Round::Strayed) {
                let clear = search.of(&safe.also_blocking(ways.codes())).distances()?;
                round = self::round(search, &mut ways, distances, Some(&clear), u32::MAX)?;
            }
            Ok(round)
        })?;
        if let Round::Cut(codes) = smaller {
            cut = codes;
            break;
        }
    }
    cut.sort_unstable();
    cut.dedup();
    Ok(cut)
}

enum Round {
    Added,
    Cut(Vec<Code>),
    Strayed,
}

/// Tries to add a way. `clear` has the distances with the codes of the ways blocked.
fn round(
    search: &Search<'_>,
    ways: &mut Ways<'_>,
    distances: &Distances,
    clear: Option<&Distances>,
    patience: u32,
) -> Result<Round, Error> {
    let turns = |distances: &Distances, code| distances.turns(Code(code)).ok().flatten();
    let is_clear = |code| clear.is_some_and(|clear| turns(clear, code).is_some());
    let rank = |code| {
        let farther = || turns(distances, code).map(|turns| turns + search.lock().size());
        clear.and_then(|clear| turns(clear, code)).or_else(farther).unwrap_or(u32::MAX)
    };
    let mut back = Side::new(ways, Heading::Backward, |_| false, rank);
    // Only the target's search adds the way. The start's is dropped once it shows there is one.
    let mut ahead =
        (!is_clear(ways.target)).then(|| Side::new(ways, Heading::Forward, is_clear, |_| 0));
    let mut pace = Pace::new(search);
    for _ in 0..patience {
        pace.tick()?;
        match back.advance() {
            Outcome::Going => {}
            Outcome::Stuck => return Ok(Round::Cut(back.cut())),
            Outcome::Arrived(direction) => {
                let trail = back.into_trail();
                ways.add(direction, &trail);
                return Ok(Round::Added);
            }
        }
        if let Some(side) = &mut ahead {
            match side.advance() {
                Outcome::Going => {}
                Outcome::Stuck => return Ok(Round::Cut(side.cut())),
                Outcome::Arrived(_) => ahead = None,
            }
        }
    }
    Ok(Round::Strayed)
}
