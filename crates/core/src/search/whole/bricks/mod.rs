//! BFS in *bricks*, for two to four long wheels that each go a slot at a time.
//!
//! A brick is a box of codes that fills a word, such as 4 x 16, and a *stack* of eight bricks fills
//! a line. On long wheels a frontier is a thin shell, which would cross a tile at only a code or two.
//! It crosses a stack at many. docs/architecture.md has a diagram.

mod adjacency;
mod axis;
mod bricking;
mod frontier;
mod grid;
mod rows;

use fearless_simd::dispatch;

pub(super) use self::bricking::Bricking;
use self::frontier::Frontier;
use self::grid::Grid;
use super::kernels::Kernels;
use super::layout::Board;
use super::queue::{BRANCH, Entry, Queue, SELECT, Successors};
use super::turn_masks::TurnMasks;
use crate::search::tuning::Tuning;

/// Also marks the padding as `seen`, so that no turn leads into it.
pub(super) fn kernels<'a>(
    bricking: &'a Bricking,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    seen: &mut [u64],
) -> Box<dyn Kernels + 'a> {
    bricking.fill_padding(seen);
    match bricking.axes.len() {
        2 => Box::new(InBricks::<2>::new(bricking, masks, tuning)),
        3 => Box::new(InBricks::<3>::new(bricking, masks, tuning)),
        _ => Box::new(InBricks::<4>::new(bricking, masks, tuning)),
    }
}

/// The kernels for `N` wheels.
struct InBricks<'a, const N: usize> {
    bricking: &'a Bricking,
    grid: Grid<'a, N>,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    frontier: Frontier<'a, N>,
    /// The levels since the frontier was assigned or tidied.
    untidy: u32,
}

impl<'a, const N: usize> InBricks<'a, N> {
    fn new(bricking: &'a Bricking, masks: Option<TurnMasks>, tuning: &'a Tuning) -> Self {
        let grid = Grid::new(bricking);
        let frontier = Frontier::new(grid, bricking.stacks);
        Self { bricking, grid, masks, tuning, frontier, untidy: 0 }
    }
}

impl<const N: usize> Kernels for InBricks<'_, N> {
    fn pack(&self, position: u32) -> u64 {
        self.bricking.pack(position)
    }

    fn step_thin(&self, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        #[inline(always)]
        fn advance(next: &impl Successors, queue: &mut Queue, seen: &mut [u64], batch: usize) {
            match queue.deepest() {
                [_] => queue.advance::<BRANCH>(next, seen, batch),
                _ => queue.advance::<SELECT>(next, seen, batch),
            }
        }
        dispatch!(self.tuning.simd(), _ => match &self.masks {
            None => advance(&self.grid.turns(None), queue, seen, batch),
            Some(masks) => advance(&self.grid.turns(Some(masks)), queue, seen, batch),
        });
    }

    fn is_thick(&mut self, level: &[Entry]) -> bool {
        self.tuning.is_thick_in_bricks(level.len(), || self.frontier.stacks_of(level))
    }

    fn assign(&mut self, positions: &mut dyn Iterator<Item = u32>) {
        self.frontier.assign(positions);
        self.untidy = 0;
    }

    fn step_thick(&mut self, seen: &mut [u64]) -> u32 {
        let Self { masks, tuning, frontier, untidy, .. } = self;
        *untidy = (*untidy + 1) % tuning.tidy_every;
        dispatch!(tuning.simd(), simd => {
            let count = frontier.step(simd, masks.as_ref(), seen);
            if *untidy == 0 {
                frontier.tidy(simd);
            }
            count
        })
    }

    fn thick(&self) -> (&Board, &[u32]) {
        (&self.frontier.latest, &self.frontier.listed)
    }

    fn is_thin(&self, count: usize) -> bool {
        self.untidy == 0 && self.tuning.is_thin_in_bricks(count, self.frontier.listed.len())
    }
}
