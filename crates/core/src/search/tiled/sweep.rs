//! Finds the codes that are not direct, in one pass over the tiles.
//!
//! A code is direct when it is open and a neighbour one step nearer the start is direct. Taking
//! the tiles outwards from the start settles the outer wheels with one AND for each nearer tile,
//! which on most tiles leaves nothing in doubt. The rest is grown along the inner wheels.

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::Board;
use super::simd::{LINE, Line, is_empty, load, store};
use crate::Safe;
use crate::bits::{self, Ones};
use crate::lock::wheel::{FARTHER, MAX_WHEELS, NEARER, each_turn};
use crate::search::plan::Plan;

/// The poor rounds in a row after which a tile is finished code by code.
const PATIENCE: u32 = 4;

/// Gets each tile that has open codes in the shade, with their bits and their number, and may end
/// the sweep.
pub(crate) type Found<'a> = &'a mut dyn FnMut(usize, &[u64], usize) -> ControlFlow<()>;

/// Returns the *shade* of a safe whose start is open: the codes that are blocked or not direct.
pub(crate) fn sweep(plan: &Plan, safe: &Safe, found: Found<'_>) -> Option<Board> {
    dispatch!(plan.simd, simd => sweep_with(simd, plan, safe, found))
}

#[inline(always)]
fn sweep_with<S: Simd>(simd: S, plan: &Plan, safe: &Safe, found: Found<'_>) -> Option<Board> {
    let tiling = &plan.tiling;
    let mut shaded = vec![false; tiling.tiles];
    let mut shade = Board::of(safe.blockages(), tiling, |tile| shaded[tile] = true);
    let mut direct = Board::new(1, tiling.words);
    let mut scratch = vec![0; 3 * tiling.words];
    let (codes, rest) = scratch.split_at_mut(tiling.words);
    let (doubt, fresh) = rest.split_at_mut(tiling.words);
    bits::fill(codes, 0..tiling.codes);

    let mut nearer = [0; 2 * MAX_WHEELS + 1];
    for &tile in &plan.tile_order {
        let (mut count, mut all_shaded) = (0, true);
        each_turn(&tiling.outer, tile, &plan.home, |near, waste| {
            nearer[count] = near as usize * tiling.words;
            count += usize::from(waste == NEARER);
            all_shaded &= waste != NEARER || shaded[near as usize];
        });
        if !all_shaded {
            continue;
        }
        let tile = tile as usize;
        let mut any_doubt = Line::splat(simd, 0);
        for at in (0..tiling.words).step_by(LINE) {
            let open = load(simd, codes, at) & !load(simd, shade.tile(tile), at);
            let mut unproved = open;
            for &near in &nearer[..count] {
                unproved &= load(simd, shade.bits(), near + at);
            }
            store(unproved, doubt, at);
            store(open ^ unproved, direct.bits_mut(), at);
            any_doubt |= unproved;
        }
        if is_empty(any_doubt) {
            continue;
        }
        if count == 0 {
            let (_, start) = tiling.split(tiling.position(safe.start().0));
            bits::take(doubt, start);
            bits::set(direct.bits_mut(), start);
        }
        grow(simd, plan, &mut direct, doubt, fresh);
        let lost = doubt.iter().map(|word| word.count_ones() as usize).sum();
        if lost > 0 {
            found(tile, doubt, lost).continue_value()?;
            shaded[tile] = true;
            shade.tile_mut(tile).iter_mut().zip(&*doubt).for_each(|(shade, lost)| *shade |= lost);
        }
    }
    Some(shade)
}

/// Clears from `doubt` every code that outward turns of the inner wheels reach from `direct`.
#[inline(always)]
fn grow<S: Simd>(simd: S, plan: &Plan, direct: &mut Board, doubt: &mut [u64], fresh: &mut [u64]) {
    let tiling = &plan.tiling;
    // Vector rounds go on while they prove enough codes to pay, or more and more of them.
    let (enough, mut most, mut patience) =
        (2 * tiling.tile_cost() / tiling.code_cost(), 0, PATIENCE);
    while patience > 0 {
        let (mut gained, mut left) = (Line::splat(simd, 0), Line::splat(simd, 0));
        for line in 0..tiling.words / LINE {
            let at = line * LINE;
            let unproved = load(simd, doubt, at);
            if is_empty(unproved) {
                // The line must not keep what an earlier tile left in it.
                store(unproved, fresh, at);
                continue;
            }
            let new = plan.outward.apply(simd, direct.window(0), line) & unproved;
            store(unproved ^ new, doubt, at);
            store(load(simd, direct.bits(), at) | new, direct.bits_mut(), at);
            store(new, fresh, at);
            gained += new.count_ones();
            left |= unproved ^ new;
        }
        let gained = gained.reduce_sum();
        if gained == 0 || is_empty(left) {
            return;
        }
        patience = if gained >= enough || gained > most { PATIENCE } else { patience - 1 };
        most = most.max(gained);
    }
    grow_by_code(plan, doubt, fresh);
}

fn grow_by_code(plan: &Plan, doubt: &mut [u64], fresh: &[u64]) {
    let (inner, home) = (plan.tiling.inner(), &plan.home[plan.tiling.outer.len()..]);
    let mut stack: Vec<u32> = Ones::all(fresh).collect();
    while let Some(bit) = stack.pop() {
        each_turn(inner, bit, home, |near, waste| {
            if waste == FARTHER && bits::take(doubt, near) {
                stack.push(near);
            }
        });
    }
}

#[test]
fn what_an_earlier_tile_proved_is_not_grown_from() {
    let plan = Plan::new(&"1024".parse().unwrap(), crate::Code(400));
    let (mut direct, mut doubt, mut fresh) = (Board::new(1, 16), [0; 16], [0; 16]);
    // A corridor long enough to be finished code by code.
    bits::set(direct.bits_mut(), 600);
    bits::fill(&mut doubt, 601..700);
    // Only 511 leads to 512. Here it is blocked, in a line with nothing in doubt.
    bits::set(&mut doubt, 512);
    bits::set(&mut fresh, 511);
    dispatch!(plan.simd, simd => grow(simd, &plan, &mut direct, &mut doubt, &mut fresh));
    assert!(Ones::all(&doubt).eq([512]));
}
