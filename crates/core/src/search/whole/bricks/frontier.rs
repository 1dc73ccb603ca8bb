//! A frontier in bricks, and the step from it to the next.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::bricking::Bricking;
use super::diagonal;
use super::grid::{DiagonalTurns, Grid};
use super::shifts::{BetweenLayers, along};
use super::stack_list::StackList;
use crate::search::whole::kernels::Kernels;
use crate::search::whole::layout::{Board, MARGIN};
use crate::search::whole::queue::{BRANCH, Entry, Queue, SELECT};
use crate::search::whole::simd::{LINE, Line, is_empty, keep_new, load};
use crate::search::whole::turn_masks::TurnMasks;
use crate::tuning::Tuning;

/// The kernels for `N` wheels.
pub(super) struct InBricks<'a, const N: usize> {
    bricking: &'a Bricking,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    list: StackList<'a, N>,
    /// The levels since the list was assigned or tidied.
    untidy: u32,
}

impl<'a, const N: usize> InBricks<'a, N> {
    pub(super) fn new(
        bricking: &'a Bricking,
        masks: Option<TurnMasks>,
        tuning: &'a Tuning,
    ) -> Self {
        Self { bricking, masks, tuning, list: StackList::new(bricking), untidy: 0 }
    }
}

// Calls with and without masks are compiled apart, so the loops do not ask whether there are any.
impl<const N: usize> Kernels for InBricks<'_, N> {
    fn pack(&self, position: u32) -> u64 {
        self.bricking.pack(position)
    }

    fn step_thin(&self, queue: &mut Queue, seen: &mut [u64], batch: usize) {
        let grid = &self.list.grid;
        dispatch!(self.tuning.simd(), _ => match (&self.masks, queue.deepest()) {
            _ if self.bricking.is_diagonal => {
                queue.advance::<SELECT>(&DiagonalTurns(grid.turns(None)), seen, batch)
            }
            (None, [_]) => queue.advance::<BRANCH>(&grid.turns(None), seen, batch),
            (None, _) => queue.advance::<SELECT>(&grid.turns(None), seen, batch),
            (Some(masks), _) => queue.advance::<SELECT>(&grid.turns(Some(masks)), seen, batch),
        });
    }

    fn is_thick(&mut self, level: &[Entry]) -> bool {
        self.tuning.is_thick_in_bricks(level.len(), || self.list.stacks_of(level))
    }

    fn assign(&mut self, positions: &mut dyn Iterator<Item = u32>) {
        self.list.assign(positions);
        self.untidy = 0;
    }

    fn step_thick(&mut self, seen: &mut [u64]) -> u32 {
        let Self { bricking, masks, tuning, list, untidy } = self;
        *untidy = (*untidy + 1) % tuning.tidy_every;
        dispatch!(tuning.simd(), simd => {
            list.list_touched(simd);
            let count = match masks {
                _ if bricking.is_diagonal => diagonal::pull(simd, list, seen),
                None => pull(simd, list, None, seen),
                Some(masks) => pull(simd, list, Some(masks), seen),
            };
            if count > 0 {
                mem::swap(&mut list.latest, &mut list.earlier);
            }
            if *untidy == 0 {
                list.tidy(simd);
            }
            count
        })
    }

    fn thick(&self) -> (&Board, &[u32]) {
        (&self.list.latest, &self.list.listed)
    }

    fn is_thin(&self, count: usize) -> bool {
        self.untidy == 0 && self.tuning.is_thin_in_bricks(count, self.list.listed.len())
    }
}

/// Writes the next level over the earlier one, and returns its size.
#[inline(always)]
fn pull<S: Simd, const N: usize>(
    simd: S,
    list: &mut StackList<'_, N>,
    masks: Option<&TurnMasks>,
    seen: &mut [u64],
) -> u32 {
    let StackList { grid, latest, earlier, listed, neighbours, touching, .. } = list;
    let Grid { axes, adjacency, .. } = *grid;
    let (latest, next) = (latest.window(0), earlier.bits_mut());
    let inside = adjacency.map(|adjacency| adjacency.inside);
    let stacked = &axes[axes.iter().position(|axis| axis.bricks_log > 0).unwrap_or(0)];
    let between_layers = BetweenLayers::of(stacked);
    let (steps, nothing) = (axes.map(|axis| axis.step % 64), Line::splat(simd, 0));
    // Noting them without a branch keeps the loop free of calls, and its vectors in registers.
    touching.resize(listed.len(), 0);
    let (places, mut touched, mut count) = (&mut touching[..], 0, nothing);
    for (at, (&stack, neighbours)) in listed.iter().zip(&*neighbours).enumerate() {
        let first = LINE * stack as usize;
        let own = load(simd, latest, MARGIN + first);
        let masks = masks.map(|masks| masks.on(stack as usize));
        let mut reached = unblocked(
            masks.map(|masks| stacked.directions.map(|direction| masks.of(direction))),
            between_layers.turns(own),
        );
        for wheel in 0..N {
            let step = if wheel + 1 == N { 1 } else { steps[wheel] };
            reached |= unblocked(
                masks.map(|masks| axes[wheel].directions.map(|direction| masks.of(direction))),
                along(wheel, own, (inside[wheel], step), neighbours, latest),
            );
        }
        let new = keep_new(reached, seen, next, first);
        count += new.count_ones();
        places[touched] = at;
        touched += usize::from(!is_empty(new & load(simd, &neighbours.watched, 0)));
    }
    touching.truncate(touched);
    count.reduce_sum() as u32
}

/// What turns up and turns down reach, less what a wheel's two masks of blocked turns keep them from.
#[inline(always)]
fn unblocked<S: Simd>(masks: Option<[&[u64]; 2]>, [up, down]: [Line<S>; 2]) -> Line<S> {
    let Some([up_mask, down_mask]) = masks else { return up | down };
    up & !load(up.simd, down_mask, 0) | down & !load(up.simd, up_mask, 0)
}
