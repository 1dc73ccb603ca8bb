//! The seal: the fewest codes whose blocking leaves no way (a minimum vertex cut).
//!
//! By Menger's theorem it has as many codes as there are paths from the start to the target that
//! share no code. Each round adds one such path, rerouting the others if it must (an augmenting
//! path). The round that fails gets stuck at the seal. No more paths leave an end than it has open
//! turns, so there are few rounds.
//!
//! A round searches from both ends, so that it ends early if either is in a small pocket. The search
//! from the target heads for codes nearer the start, and mostly goes straight there. If it takes too
//! long, the fast BFS finds every code that the start reaches without touching a path. The round
//! then begins again, and heads for those.

mod augment;
mod paths;

use self::augment::{Augmenter, Outcome};
use self::paths::DisjointPaths;
use super::reporter::Reporter;
use crate::safe::Heading;
use crate::tuning::CODES_A_CUT_VISIT;
use crate::{Code, Distances, Error, Search};

pub(super) fn seal(
    search: &Search<'_>,
    distances: &Distances,
    target: Code,
) -> Result<Option<Vec<Code>>, Error> {
    match distances.turns(target)? {
        None => Ok(Some(Vec::new())),
        Some(0 | 1) => Ok(None),
        Some(turns) => {
            let most_visits = search.lock().size() / CODES_A_CUT_VISIT + 4 * turns + 64;
            cut(search, distances, target, most_visits).map(Some)
        }
    }
}

/// The seal of a target that is two turns away or more. A round gives up after `most_visits` visits.
pub(super) fn cut(
    search: &Search<'_>,
    distances: &Distances,
    target: Code,
    most_visits: u32,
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
    let mut paths = DisjointPaths::new(safe, target.0);
    for done in 0..rounds {
        let shares = done as f64 / rounds as f64;
        let smaller = search.during(shares..shares, |search| {
            let mut round = round(search, &mut paths, distances, None, most_visits)?;
            if matches!(round, Round::TooLong) {
                let clear = search.of(&safe.also_blocking(paths.codes())).distances()?;
                round = self::round(search, &mut paths, distances, Some(&clear), u32::MAX)?;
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
    TooLong,
}

/// Tries to add a path. `clear` has the distances with the codes of the paths blocked.
fn round(
    search: &Search<'_>,
    paths: &mut DisjointPaths<'_>,
    distances: &Distances,
    clear: Option<&Distances>,
    most_visits: u32,
) -> Result<Round, Error> {
    let turns = |distances: &Distances, code| distances.turns(Code(code)).ok().flatten();
    let is_clear = |code| clear.is_some_and(|clear| turns(clear, code).is_some());
    let rank = |code| {
        let farther = || turns(distances, code).map(|turns| turns + search.lock().size());
        clear.and_then(|clear| turns(clear, code)).or_else(farther).unwrap_or(u32::MAX)
    };
    let mut back = Augmenter::new(paths, Heading::Backward, |_| false, rank);
    // Only the target's search adds the path. The start's is dropped once it shows there is one.
    let mut ahead =
        (!is_clear(paths.target)).then(|| Augmenter::new(paths, Heading::Forward, is_clear, |_| 0));
    let mut reporter = Reporter::new(search);
    for _ in 0..most_visits {
        reporter.tick()?;
        match back.advance() {
            Outcome::Going => {}
            Outcome::Stuck => return Ok(Round::Cut(back.cut())),
            Outcome::Arrived(direction) => {
                let trail = back.into_trail();
                paths.add(direction, &trail);
                return Ok(Round::Added);
            }
        }
        if let Some(forth) = &mut ahead {
            match forth.advance() {
                Outcome::Going => {}
                Outcome::Stuck => return Ok(Round::Cut(forth.cut())),
                Outcome::Arrived(_) => ahead = None,
            }
        }
    }
    Ok(Round::TooLong)
}
