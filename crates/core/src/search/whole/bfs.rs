//! Breadth-first search of a whole lock, from any number of starts.
//!
//! The frontier (the codes of the latest level) has two forms. A *thick* one is a bitset, and a level
//! costs a few vector operations for each 512 codes near it. A *thin* one is a queue, and a level
//! costs a few operations for each code in it. The search changes between them as the frontier
//! grows and shrinks, so it is never much worse than a plain queue, even in a maze.

use super::kernels::Kernels;
use super::layout::{BitLayout, Board};
use super::queue::{Entry, Queue};
use super::tiles::InTiles;
use super::turn_masks::TurnMasks;
use super::{Plan, bricks};
use crate::bits::{self, Ones};
use crate::safe::code_set::CodeSet;
use crate::tuning::{self, Tuning};
use crate::{Code, Error, Search};

/// Codes that the search has newly reached.
pub(crate) enum Reached<'a> {
    /// One or more whole levels, in order.
    Thin(&'a [Entry]),
    /// One level: the bits of `board` in the listed chunks.
    Thick { board: &'a Board, chunks: &'a [u32], turns: u32, count: u32 },
}

impl Reached<'_> {
    /// Visits the number of codes in each level.
    #[inline]
    pub(crate) fn each_level(&self, mut visit: impl FnMut(u32)) {
        match *self {
            Self::Thin(entries) => {
                entries.chunk_by(|a, b| a.turns == b.turns).for_each(|all| visit(all.len() as u32))
            }
            Self::Thick { count, .. } => visit(count),
        }
    }

    /// The lowest of the nearest of these codes that are targets, or of all if there are no targets.
    fn first(&self, layout: &dyn BitLayout, targets: Option<&Targets>) -> Option<(Code, u32)> {
        let wanted = |word: usize| targets.map_or(u64::MAX, |targets| targets.board.bits()[word]);
        let (turns, code) = match *self {
            Self::Thin(entries) => {
                let is_wanted = |at: u32| wanted(at as usize / 64) >> (at % 64) & 1 != 0;
                let found = entries.iter().filter(|entry| is_wanted(entry.position()));
                found.map(|entry| (entry.turns, layout.code(entry.position()))).min()?
            }
            Self::Thick { board, chunks, turns, .. } => {
                let (words, chunks) = (layout.chunk_words(), chunks.iter().map(|&c| c as usize));
                let chunks = chunks.filter(|&chunk| targets.is_none_or(|all| all.chunks[chunk]));
                let lowest = chunks.flat_map(|c| c * words..(c + 1) * words).filter_map(|word| {
                    let bit = Ones::all(&[board.bits()[word] & wanted(word)]).next()?;
                    Some(layout.code(64 * word as u32 + bit))
                });
                (turns, lowest.min()?)
            }
        };
        Some((Code(code), turns))
    }
}

struct Targets {
    board: Board,
    /// Whether each chunk may have any.
    chunks: Vec<bool>,
}

/// Shows `visit` every code that can be reached from the open ones of `starts`, nearest first.
///
/// With `targets`, it stops at the first level that has one, and returns the lowest target of that
/// level with its turns. Without, it returns the lowest code of the last level.
pub(crate) fn bfs(
    search: &Search<'_>,
    plan: &Plan,
    starts: &CodeSet,
    targets: Option<&CodeSet>,
    visit: &mut dyn FnMut(&Reached<'_>),
) -> Result<Option<(Code, u32)>, Error> {
    let Some(mut frontier) = Frontier::new(search, plan, starts) else { return Ok(None) };
    let (layout, size) = (plan.layout(), plan.lock.size());
    let targets = targets
        .map(|set| Targets { board: Board::of(set, layout), chunks: layout.chunks_with(set) });
    let (mut done, mut unreported) = (0, 0);
    loop {
        let reached = frontier.level_or(Queue::added);
        visit(&reached);
        if let Some(found) = targets.as_ref().and_then(|all| reached.first(layout, Some(all))) {
            return Ok(Some(found));
        }
        let (count, work) = match reached {
            Reached::Thin(entries) => (entries.len() as u32, entries.len()),
            Reached::Thick { chunks, count, .. } => {
                (count, 4 * layout.chunk_words() * chunks.len())
            }
        };
        (done, unreported) = (done + count, unreported + work);
        if unreported >= tuning::WORK_A_REPORT {
            search.report(f64::from(done) / f64::from(size))?;
            unreported = 0;
        }
        if !frontier.step() {
            let last = targets.is_none().then(|| frontier.level_or(Queue::deepest));
            return Ok(last.and_then(|level| level.first(layout, None)));
        }
    }
}

struct Frontier<'a> {
    kernels: Box<dyn Kernels + 'a>,
    tuning: &'a Tuning,
    /// The positions that are blocked or already reached.
    seen: Board,
    /// The turns and the size of the frontier while it is thick. Otherwise it is in the queue.
    thick: Option<(u32, u32)>,
    queue: Queue,
    /// The codes that the queue gathers in its next step.
    batch: usize,
}

impl<'a> Frontier<'a> {
    /// The first level. `None` if every start is blocked.
    fn new(search: &Search<'a>, plan: &'a Plan, starts: &CodeSet) -> Option<Self> {
        let (Search { safe, tuning, .. }, layout) = (*search, plan.layout());
        let open = starts.within(0..plan.lock.size()).filter(|&code| !safe.blocks(code));
        open.clone().next()?;
        let (mut seen, masks) =
            (Board::of(safe.blocked_set(), layout), TurnMasks::of(safe, layout));
        let mut kernels = match &plan.bricking {
            Some(bricking) => bricks::kernels(bricking, masks, tuning, seen.bits_mut()),
            None => {
                Box::new(InTiles::new(&plan.tiles, masks, tuning, tuning.thick_from(&plan.costs)))
            }
        };
        let (mut queue, mut count) = (Queue::default(), 0);
        let mut positions = open.map(|code| layout.position(code)).inspect(|&position| {
            bits::set(seen.bits_mut(), position);
            count += 1;
        });
        let is_thick = starts.count() > tuning.most_queued_starts;
        if is_thick {
            kernels.assign(&mut positions);
        } else {
            queue.assign(positions.map(|position| kernels.pack(position)), 0);
        }
        let (thick, batch) = (is_thick.then_some((0, count)), tuning.first_batch);
        Some(Self { kernels, tuning, seen, thick, queue, batch })
    }

    /// The thick level, or else the part of the queue that `thin` takes.
    fn level_or(&self, thin: impl Fn(&Queue) -> &[Entry]) -> Reached<'_> {
        let Some((turns, count)) = self.thick else { return Reached::Thin(thin(&self.queue)) };
        let (board, chunks) = self.kernels.thick();
        Reached::Thick { board, chunks, turns, count }
    }

    /// Goes on by one level or more, in the cheaper form. `false` if there is nothing left to reach.
    fn step(&mut self) -> bool {
        let Self { kernels, tuning, seen, thick, queue, batch } = self;
        match *thick {
            None if kernels.is_thick(queue.deepest()) => {
                kernels.assign(&mut queue.deepest().iter().map(Entry::position));
                *thick = Some((queue.deepest()[0].turns, queue.deepest().len() as u32));
            }
            Some((turns, count)) if kernels.is_thin(count as usize) => {
                let (board, chunks) = kernels.thick();
                let positions = chunks.iter().flat_map(|&chunk| {
                    let words = board.chunk(chunk as usize);
                    Ones::all(words).map(move |bit| 64 * words.len() as u32 * chunk + bit)
                });
                queue.assign(positions.map(|position| kernels.pack(position)), turns);
                *thick = None;
            }
            _ => {}
        }
        let Some((turns, _)) = *thick else {
            kernels.step_thin(queue, seen.bits_mut(), *batch);
            *batch = tuning.most_batch.min(2 * *batch);
            return !queue.added().is_empty();
        };
        let count = kernels.step_thick(seen.bits_mut());
        if count > 0 {
            *thick = Some((turns + 1, count));
        }
        count > 0
    }
}
