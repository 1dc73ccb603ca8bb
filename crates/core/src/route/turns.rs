//! Routes without costs, by the searches that serve one start.

use super::path::Answer;
use crate::safe::Heading;
use crate::search::tiled::bfs::Reached;
use crate::search::tiled::{Layout, Record};
use crate::{Code, Distances, Error, Search, Selection};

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
    crate::RouteMap::from(distances(search, starts)?).answer(targets, with_path)
}

pub(super) fn distances(search: &Search<'_>, starts: &Selection) -> Result<Distances, Error> {
    if let Some(start) = starts.single() {
        return search.of(&search.safe.clone().with_start(start)?).distances();
    }
    let (safe, layout) = (search.safe, Layout::of(search));
    let (mut record, mut seen) = (Record::new(&layout), vec![false; safe.lock().size() as usize]);
    let mut level: Vec<_> =
        starts.codes().map(Code::index).filter(|&code| !safe.blocks(code)).collect();
    level.iter().for_each(|&code| seen[code as usize] = true);
    for turns in 0.. {
        if level.is_empty() {
            break;
        }
        let entries: Vec<_> =
            level.iter().map(|&code| (layout.position(Code(code)), turns)).collect();
        record.note(search.tuning, &Reached::Thin(&entries));
        for code in std::mem::take(&mut level) {
            safe.each_open_turn(code, Heading::Forward, |_, near| {
                if !std::mem::replace(&mut seen[near as usize], true) {
                    level.push(near);
                }
            });
        }
    }
    Ok(Distances::of_record(safe, record))
}
