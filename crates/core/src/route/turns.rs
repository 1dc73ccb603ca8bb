//! Routes without costs, by the searches that serve one start.

use super::path::Answer;
use crate::search::whole::Record;
use crate::{Code, Distances, Error, RouteMap, Search, Selection};

/// What the searches near the ends of a pair answer, unless they give up. Adds to their `steps`.
pub(super) fn nearby(
    search: &Search<'_>,
    start: Code,
    target: Code,
    with_path: bool,
    steps: &mut u64,
) -> Result<Option<Option<Answer>>, Error> {
    let safe = search.safe.clone().with_start(start)?;
    Ok(search.of(&safe).nearby(target, with_path, steps).map(|found| {
        let turns = found.turns()?;
        let path = with_path.then(|| found.into_path()).flatten();
        Some(Answer::in_turns(target, turns, path.unwrap_or_default()))
    }))
}

pub(super) fn nearest(
    search: &Search<'_>,
    starts: &Selection,
    targets: &Selection,
    with_path: bool,
) -> Result<Option<Answer>, Error> {
    let (record, found) = Record::search(search, &starts.to_set(), Some(&targets.to_set()))?;
    let Some((target, _)) = found else { return Ok(None) };
    RouteMap::from(Distances::of_record(search.safe, record)).answer(&target.into(), with_path)
}

pub(super) fn distances(search: &Search<'_>, starts: &Selection) -> Result<Distances, Error> {
    if let Some(start) = starts.single() {
        return search.of(&search.safe.clone().with_start(start)?).distances();
    }
    let (record, _) = Record::search(search, &starts.to_set(), None)?;
    Ok(Distances::of_record(search.safe, record))
}
