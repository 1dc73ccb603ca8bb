//! Bit-parallel BFS.
//!
//! A thick frontier is a bitset, and a level costs a few vector operations for each line of the
//! tiles near it. A thin one is a queue, and a level costs a few operations a code. So the whole
//! search is never much worse than a plain queue, even in a maze.

use std::mem;
use std::ops::ControlFlow;

use super::Layout;
use super::bars::Bars;
use super::board::Board;
use super::bricks;
use super::by_code::{AnyRules, Entry, Successors, last_level, run_narrow, step_crowd};
use super::frontier::Frontier;
use super::tiling::Tiling;
use crate::lock::Class;
use crate::search::tuning::Tuning;
use crate::{Code, Error, Search, bits};

/// About the work between two reports of progress, in codes visited one by one.
const REPORTED: u32 = 1 << 18;

/// Codes that the search has newly reached.
pub(crate) enum Reached<'a> {
    /// One or more whole levels, in order.
    Thin(&'a [Entry]),
    /// One level: the bits of `words` in the listed stacks of bricks. All others are clear.
    Stacks { listed: &'a [u32], words: &'a [u64], turns: u32, count: u32 },
    /// One level, in tiles.
    Thick { tiles: &'a Frontier, turns: u32, count: u32 },
}

impl Reached<'_> {
    /// Visits the number of codes in each level.
    #[inline]
    pub(crate) fn each_level(&self, mut visit: impl FnMut(u32)) {
        match *self {
            Self::Thin(entries) => {
                entries.chunk_by(|a, b| a.1 == b.1).for_each(|level| visit(level.len() as u32))
            }
            Self::Stacks { count, .. } | Self::Thick { count, .. } => visit(count),
        }
    }

    fn count(&self) -> u32 {
        match *self {
            Self::Thin(entries) => entries.len() as u32,
            Self::Stacks { count, .. } | Self::Thick { count, .. } => count,
        }
    }

    /// The distance of a position, if it is among these.
    pub(crate) fn find(&self, tiling: &Tiling, position: u32) -> Option<u32> {
        match *self {
            Self::Thin(entries) => {
                entries.iter().find(|entry| entry.0 == position).map(|entry| entry.1)
            }
            Self::Stacks { words, turns, .. } => bits::get(words, position).then_some(turns),
            Self::Thick { tiles, turns, .. } => tiles.contains(tiling, position).then_some(turns),
        }
    }
}

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Reached<'_>) -> ControlFlow<()>;

/// Shows `visit` every code that can be reached, until it breaks. If it never does, returns the
/// lowest code of the last level.
pub(crate) fn bfs(
    search: &Search<'_>,
    layout: &Layout,
    visit: Visit<'_>,
) -> Result<Option<Code>, Error> {
    if search.safe.is_blocked(search.safe.start()) {
        return Ok(None);
    }
    let (size, mut count, mut work, mut outcome) = (layout.lock.size(), 0, 0, Ok(()));
    let is_watched = size >= REPORTED && search.has_progress();
    let watched = &mut |reached: Reached<'_>| {
        let new = if is_watched { reached.count() } else { return visit(reached) };
        count += new;
        work += if let Reached::Thick { .. } = reached { size / 16 } else { new };
        if work >= REPORTED {
            (work, outcome) = (0, search.report(f64::from(count) / f64::from(size)));
        }
        if outcome.is_ok() { visit(reached) } else { ControlFlow::Break(()) }
    };
    let lowest = match &layout.bricking {
        Some(bricking) => bricks::bfs(search, bricking, watched),
        None => run(search, layout, watched).map(|position| layout.tiling.code(position)),
    };
    outcome.map(|()| lowest.map(Code))
}

/// As [`bfs`], in tiles and from an open start. Returns a position.
fn run(search: &Search<'_>, layout: &Layout, visit: Visit<'_>) -> Option<u32> {
    let (Search { safe, tuning, .. }, tiling) = (*search, &layout.tiling);
    let (mut seen, bars) = (Board::of(safe.blocked_set(), tiling, |_| ()), Bars::of(safe, tiling));
    let start = tiling.position(safe.start().0);
    bits::set(seen.bits_mut(), start);
    visit(Reached::Thin(&[(start, 0)])).continue_value()?;
    let (thick_from, mut queue, mut frontiers) =
        (tuning.thick_from(layout), Vec::with_capacity(tuning.gathered + 2 * tuning.crowd), None);
    queue.push((start, 0));
    let mut bfs = Bfs { layout, bars: bars.as_ref(), tuning, thick_from, seen, queue, visit };
    loop {
        // The loop over a few wheels is unrolled.
        let ended = match (layout.lock.class(), bfs.bars, &tiling.wheels[..]) {
            (Class::Grid, None, &[a, b]) => bfs.by_code(&[a, b]),
            (Class::Grid, None, &[a, b, c]) => bfs.by_code(&[a, b, c]),
            (Class::Grid, None, &[a, b, c, d]) => bfs.by_code(&[a, b, c, d]),
            (Class::Grid, None, wheels) => bfs.by_code(&wheels),
            (_, bars, _) => bfs.by_code(&AnyRules::new(layout, bars)),
        };
        if let ControlFlow::Break(lowest) = ended {
            return lowest;
        }
        let (frontier, spare) =
            frontiers.get_or_insert_with(|| (Frontier::new(tiling), Frontier::new(tiling)));
        if let ControlFlow::Break(lowest) = bfs.in_tiles(frontier, spare) {
            return lowest;
        }
    }
}

struct Bfs<'a> {
    layout: &'a Layout,
    bars: Option<&'a Bars>,
    tuning: &'a Tuning,
    thick_from: usize,
    /// The positions that are blocked or already reached.
    seen: Board,
    /// Between the methods, the frontier. Each goes on from it until the other would be cheaper.
    queue: Vec<Entry>,
    visit: Visit<'a>,
}

impl Bfs<'_> {
    fn by_code(&mut self, successors: &impl Successors) -> ControlFlow<Option<u32>> {
        let (mut count, queue, seen) = (self.queue.len(), &mut self.queue, self.seen.bits_mut());
        let crowd = self.tuning.crowd.div_ceil(successors.degree()).min(self.thick_from);
        while count < self.thick_from {
            let (last, end) = if count < crowd {
                run_narrow(successors, seen, queue, count, (crowd, self.tuning.gathered))
            } else {
                (count, step_crowd(successors, seen, queue, count))
            };
            (self.visit)(Reached::Thin(&queue[count..end])).map_break(|()| None)?;
            if last == end {
                return ControlFlow::Break(last_level(&queue[..end]).min());
            }
            queue.copy_within(last..end, 0);
            count = end - last;
        }
        queue.truncate(count);
        ControlFlow::Continue(())
    }

    fn in_tiles(
        &mut self,
        frontier: &mut Frontier,
        spare: &mut Frontier,
    ) -> ControlFlow<Option<u32>> {
        let (tiling, mut turns) = (&self.layout.tiling, self.queue[0].1);
        frontier.assign(tiling, self.queue.drain(..).map(|entry| entry.0));
        loop {
            let count =
                frontier.step((self.layout, self.bars, self.tuning), self.seen.bits_mut(), spare);
            if count == 0 {
                return ControlFlow::Break(frontier.positions(tiling).next());
            }
            mem::swap(frontier, spare);
            turns += 1;
            let reached = Reached::Thick { tiles: frontier, turns, count: count as u32 };
            (self.visit)(reached).map_break(|()| None)?;
            // The gap between the thresholds keeps a wavering frontier from changing form often.
            if count < self.thick_from - self.thick_from / 3 {
                self.queue.extend(frontier.positions(tiling).map(|position| (position, turns)));
                return ControlFlow::Continue(());
            }
        }
    }
}
