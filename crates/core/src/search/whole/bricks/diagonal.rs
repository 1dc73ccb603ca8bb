//! A level in bricks on a lock with every diagonal move.
//!
//! Those moves are *separable*: spread the frontier a slot each way along one wheel, spread the
//! result along the next, and so on, and only then leave out what is blocked or seen. On three
//! wheels that takes 6 shifts for 26 neighbours.

use std::mem;

use fearless_simd::prelude::*;

use super::shifts::{BetweenLayers, along};
use super::stack_list::StackList;
use crate::search::whole::layout::MARGIN;
use crate::search::whole::simd::{LINE, Line, is_empty, keep_new, load, store};

/// Writes the next level over the earlier one, and returns its size.
#[inline(always)]
pub(super) fn pull<S: Simd, const N: usize>(
    simd: S,
    list: &mut StackList<'_, N>,
    seen: &mut [u64],
) -> u32 {
    // Each spread reads `latest` and writes `earlier`. Meanwhile `partial` keeps the latest level,
    // which stays the frontier if there is no next one.
    for wheel in 0..N - 1 {
        spread(simd, list, wheel, None);
        if wheel == 0 {
            list.partial.iter_mut().for_each(|partial| mem::swap(partial, &mut list.latest));
        }
        mem::swap(&mut list.latest, &mut list.earlier);
        list.list_touched(simd);
    }
    let count = spread(simd, list, N - 1, Some(seen));
    list.partial.iter_mut().for_each(|partial| mem::swap(partial, &mut list.latest));
    count
}

/// Spreads along one wheel. With `seen` it keeps only the new codes, and counts them.
#[inline(always)]
fn spread<S: Simd, const N: usize>(
    simd: S,
    list: &mut StackList<'_, N>,
    wheel: usize,
    mut seen: Option<&mut [u64]>,
) -> u32 {
    let StackList { grid, latest, earlier, listed, neighbours, touching, .. } = list;
    let (from, to, axis) = (latest.window(0), earlier.bits_mut(), &grid.axes[wheel]);
    let within_bricks = (grid.adjacency[wheel].inside, axis.step % 64);
    let between_layers = (axis.bricks_log > 0).then(|| BetweenLayers::of(axis));
    touching.resize(listed.len(), 0);
    let (places, mut touched, mut count) = (&mut touching[..], 0, Line::splat(simd, 0));
    for (at, (&stack, neighbours)) in listed.iter().zip(&*neighbours).enumerate() {
        let first = LINE * stack as usize;
        let own = load(simd, from, MARGIN + first);
        let [up, down] = along(wheel, own, within_bricks, neighbours, from);
        let mut reached = own | up | down;
        if let Some(between_layers) = between_layers {
            let [up, down] = between_layers.turns(own);
            reached |= up | down;
        }
        if let Some(seen) = &mut seen {
            reached = keep_new(reached, seen, to, first);
            count += reached.count_ones();
        } else {
            store(reached, to, first);
        }
        places[touched] = at;
        touched += usize::from(!is_empty(reached & load(simd, &neighbours.watched, 0)));
    }
    touching.truncate(touched);
    count.reduce_sum() as u32
}
