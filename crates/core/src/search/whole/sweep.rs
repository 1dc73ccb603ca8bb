//! The *sweep* finds the codes of a grid that are not direct, in one pass over the tiles.
//!
//! A code is direct (as near as with nothing blocked) when it is open, and an open turn leads to it
//! from a direct code nearer the start. The tiles are taken outwards from the start, so one AND with
//! each nearer tile settles the turns of the outer wheels. On most tiles that leaves no code in
//! doubt. On the rest, the direct codes are grown along the inner wheels.

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Origin;
use super::layout::{BitLayout, Board, JUNK};
use super::simd::{LINE, Line, is_empty, load, store};
use super::turn_masks::{ChunkMasks, TurnMasks};
use crate::bits::{self, Ones};
use crate::lock::wheel::{FARTHER, MAX_WHEELS, NEARER, each_turn};
use crate::{Search, memory};

/// Gets each tile that has open codes that are not direct, with their bits and their number, and may end
/// the sweep.
pub(crate) type Found<'a> = &'a mut dyn FnMut(usize, &[u64], usize) -> ControlFlow<()>;

/// Returns the *shade* of a safe whose start is open: the codes that are blocked or not direct.
pub(crate) fn sweep(search: &Search<'_>, origin: &Origin, found: Found<'_>) -> Option<Board> {
    dispatch!(search.tuning.simd(), simd => sweep_with(simd, search, origin, found))
}

#[inline(always)]
fn sweep_with<S: Simd>(
    simd: S,
    search: &Search<'_>,
    origin: &Origin,
    found: Found<'_>,
) -> Option<Board> {
    let (safe, plan, tiling) = (search.safe, &*origin.plan, &origin.plan.tiles.tiling);
    let (mut shade, mut shaded) =
        (Board::of(safe.blocked_set(), tiling), tiling.chunks_with(safe.blocked_set()));
    let turn_masks = TurnMasks::of(safe, tiling);
    let mut scratch = memory::filled(JUNK, 3 * tiling.words);
    let (codes, rest) = scratch.split_at_mut(tiling.words);
    let (doubt, fresh) = rest.split_at_mut(tiling.words);
    codes.fill(0);
    bits::fill(codes, 0..tiling.codes);
    let (direct, enough) = (Board::scratch(1, tiling.words), search.tuning.round_gain(&plan.costs));
    let mut growth = Growth { search, origin, enough, direct, doubt, fresh };

    let (mut nearer, mut masks) = ([0; 2 * MAX_WHEELS + 1], Vec::new());
    for &tile in &origin.tile_order {
        let (mut count, mut all_shaded) = (0, true);
        each_turn(&tiling.outer, tile, &origin.slots, |near, waste| {
            nearer[count] = near as usize * tiling.words;
            count += usize::from(waste == NEARER);
            all_shaded &= waste != NEARER || shaded[near as usize];
        });
        let (tile, nearer) = (tile as usize, &nearer[..count]);
        let blocked = turn_masks.as_ref().and_then(|masks| masks.if_any_on(tile));
        if let Some(blocked) = blocked {
            masks.clear();
            plan.tiles.by_tile().each(
                tile as u32,
                plan.lock.directions().forward,
                |direction, near| {
                    let near = near as usize * tiling.words;
                    masks.extend(nearer.contains(&near).then(|| (near, blocked.of(direction))));
                },
            );
        } else if !all_shaded {
            continue;
        }
        let mut any_doubt = Line::splat(simd, 0);
        for at in (0..tiling.words).step_by(LINE) {
            let open = load(simd, codes, at) & !load(simd, shade.chunk(tile), at);
            let mut unproved = open;
            if blocked.is_some() {
                for &(near, mask) in &masks {
                    unproved &= load(simd, shade.bits(), near + at) | load(simd, mask, at);
                }
            } else {
                for &near in nearer {
                    unproved &= load(simd, shade.bits(), near + at);
                }
            }
            store(unproved, growth.doubt, at);
            store(open ^ unproved, growth.direct.bits_mut(), at);
            any_doubt |= unproved;
        }
        if is_empty(any_doubt) {
            continue;
        }
        if count == 0 {
            let (_, start) = tiling.split(tiling.position(safe.start().0));
            bits::take(growth.doubt, start);
            bits::set(growth.direct.bits_mut(), start);
        }
        growth.grow(simd, tile, blocked);
        let lost = growth.doubt.iter().map(|word| word.count_ones() as usize).sum();
        if lost > 0 {
            found(tile, growth.doubt, lost).continue_value()?;
            shaded[tile] = true;
            let words = shade.chunk_mut(tile).iter_mut().zip(&*growth.doubt);
            words.for_each(|(shade, lost)| *shade |= lost);
        }
    }
    Some(shade)
}

/// The codes of one tile: those known to be direct, those still in doubt, and those last proved.
struct Growth<'a> {
    search: &'a Search<'a>,
    origin: &'a Origin,
    /// The codes that a vector round must prove to pay.
    enough: u64,
    direct: Board,
    doubt: &'a mut [u64],
    fresh: &'a mut [u64],
}

impl Growth<'_> {
    /// Clears from `doubt` every code that outward turns of the inner wheels reach from `direct`.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, tile: usize, blocked: Option<ChunkMasks<'_>>) {
        let Self { origin, direct, doubt, fresh, .. } = self;
        // Vector rounds go on while they prove enough codes to pay, or more and more of them.
        let (mut most, mut poor_rounds) = (0, 0);
        while poor_rounds < self.search.tuning.patience {
            let (mut gained, mut left) = (Line::splat(simd, 0), Line::splat(simd, 0));
            for line in 0..doubt.len() / LINE {
                let at = line * LINE;
                let unproved = load(simd, doubt, at);
                if is_empty(unproved) {
                    // The line must not keep what an earlier tile left in it.
                    store(unproved, fresh, at);
                    continue;
                }
                let new = origin.outward.apply(simd, direct.window(0), line, blocked) & unproved;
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
            poor_rounds = if gained >= self.enough || gained > most { 0 } else { poor_rounds + 1 };
            most = most.max(gained);
        }
        self.grow_by_code(tile);
    }

    fn grow_by_code(&mut self, tile: usize) {
        let (safe, tiling) = (self.search.safe, &self.origin.plan.tiles.tiling);
        let (origin, first) =
            (&self.origin.slots[tiling.outer.len()..], tile as u32 * tiling.codes);
        let mut stack: Vec<u32> = Ones::all(self.fresh).collect();
        while let Some(bit) = stack.pop() {
            each_turn(tiling.inner(), bit, origin, |near, waste| {
                if waste == FARTHER
                    && bits::get(self.doubt, near)
                    && !safe.blocks_turn(first + bit, first + near)
                {
                    bits::take(self.doubt, near);
                    stack.push(near);
                }
            });
        }
    }
}

#[test]
fn what_an_earlier_tile_proved_is_not_grown_from() {
    let safe = "1024".parse::<crate::Lock>().unwrap().blank(crate::Code(400));
    let (search, mut direct, mut doubt, mut fresh) =
        (&safe.search(), Board::new(1, 16), [0; 16], [0; 16]);
    // A corridor long enough to be finished code by code.
    bits::set(direct.bits_mut(), 600);
    bits::fill(&mut doubt, 601..700);
    // Only 511 leads to 512. Here it is blocked, in a line with nothing in doubt.
    bits::set(&mut doubt, 512);
    bits::set(&mut fresh, 511);
    let origin = &Origin::of(&super::Plan::of(search), safe.start());
    let mut growth =
        Growth { search, origin, enough: 9, direct, doubt: &mut doubt, fresh: &mut fresh };
    dispatch!(search.tuning.simd(), simd => growth.grow(simd, 0, None));
    assert!(Ones::all(&doubt).eq([512]));
}
