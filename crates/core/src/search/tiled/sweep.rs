//! Finds the codes of a grid that are not direct, in one pass over the tiles.
//!
//! A code is direct when it is open and an open turn leads to it from a direct code nearer the
//! start. Taking the tiles outwards from the start settles the outer wheels with one AND for each
//! nearer tile, which on most tiles leaves nothing in doubt. The rest is grown along the inner wheels.

use std::ops::ControlFlow;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Origin;
use super::bars::{Barred, Bars};
use super::board::{Board, JUNK};
use super::simd::{LINE, Line, is_empty, load, store};
use crate::Search;
use crate::bits::{self, Ones};
use crate::lock::wheel::{FARTHER, MAX_WHEELS, NEARER, each_turn};

/// Gets each tile that has open codes in the shade, with their bits and their number, and may end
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
    let (safe, layout, tiling) = (search.safe, &*origin.layout, &origin.layout.tiling);
    let (mut shaded, bars) = (vec![false; tiling.tiles], Bars::of(safe, tiling));
    let mut shade = Board::of(safe.blocked_set(), tiling, |tile| shaded[tile] = true);
    let mut scratch = vec![JUNK; 3 * tiling.words];
    let (codes, rest) = scratch.split_at_mut(tiling.words);
    let (doubt, fresh) = rest.split_at_mut(tiling.words);
    codes.fill(0);
    bits::fill(codes, 0..tiling.codes);
    let (direct, enough) = (Board::scratch(1, tiling.words), search.tuning.round_gain(layout));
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
        let barred = bars.as_ref().and_then(|bars| bars.on(tile));
        if let Some(barred) = barred {
            masks.clear();
            layout.by_tile().each(
                tile as u32,
                layout.lock.directions().forward,
                |direction, near| {
                    let near = near as usize * tiling.words;
                    masks.extend(nearer.contains(&near).then(|| (near, barred.mask(direction))));
                },
            );
        } else if !all_shaded {
            continue;
        }
        let mut any_doubt = Line::splat(simd, 0);
        for at in (0..tiling.words).step_by(LINE) {
            let open = load(simd, codes, at) & !load(simd, shade.tile(tile), at);
            let mut unproved = open;
            if barred.is_some() {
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
        growth.grow(simd, tile, barred);
        let lost = growth.doubt.iter().map(|word| word.count_ones() as usize).sum();
        if lost > 0 {
            found(tile, growth.doubt, lost).continue_value()?;
            shaded[tile] = true;
            let words = shade.tile_mut(tile).iter_mut().zip(&*growth.doubt);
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
    fn grow<S: Simd>(&mut self, simd: S, tile: usize, barred: Option<Barred<'_>>) {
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
                let new = origin.outward.apply(simd, direct.window(0), line, barred) & unproved;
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
        let (safe, tiling) = (self.search.safe, &self.origin.layout.tiling);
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
    let origin = &Origin::of(&super::Layout::of(search), safe.start());
    let mut growth =
        Growth { search, origin, enough: 9, direct, doubt: &mut doubt, fresh: &mut fresh };
    dispatch!(search.tuning.simd(), simd => growth.grow(simd, 0, None));
    assert!(Ones::all(&doubt).eq([512]));
}
