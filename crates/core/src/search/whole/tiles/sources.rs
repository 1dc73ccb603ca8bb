//! The tiles from which a turn leads into a tile, and how each one's bits move on the way.
//!
//! A level looks at the sources of every tile, so they must be quick to find. Tiles come in *rows*
//! that differ only on the last few outer wheels. What a turn does to those wheels is in a table, and
//! what it does to the others is worked out once for a row.

use super::stencil::Stencil;
use super::tiling::Tiling;
use crate::lock::direction::Direction;
use crate::lock::stepper::Stepper;
use crate::lock::wheel::Wheel;
use crate::tuning::MOST_TILES_A_ROW;
use crate::{Lock, memory};

/// Stands for a tile past a slider's end. Adding a tile's number, or itself, leaves it past them all.
const NOWHERE: u32 = 1 << 30;

#[derive(Debug)]
pub(super) struct Sources {
    /// The directions back to another tile. From the first `unshifted`, every bit keeps its place.
    pub(super) backs: Vec<usize>,
    pub(super) unshifted: usize,
    /// The shifts of the turns that leave the outer wheels alone, and then of each later direction.
    pub(super) stencils: Vec<Stencil>,
    /// The tiles in a row.
    pub(super) row: usize,
    /// Steps from the first tile of a row to that of another.
    by_row: Stepper,
    /// For each tile of a row, and each of the `backs`, the source's place in its own row.
    places: Vec<u32>,
}

impl Sources {
    pub(super) fn new(lock: &Lock, tiling: &Tiling) -> Self {
        let (outer, directions) = (&tiling.outer, lock.directions());
        let is_inner = |one: &Direction| one.terms.iter().all(|term| term.wheel >= outer.len());
        let is_outer = |one: &Direction| one.terms.iter().all(|term| term.wheel < outer.len());
        let allowed = directions.allowed().map(|(_, direction)| direction);
        let (unshifted, shifted): (Vec<_>, Vec<_>) =
            allowed.clone().filter(|one| !is_inner(one)).partition(|one| is_outer(one));
        let stencil =
            |turns: Vec<&Direction>| Stencil::new(tiling, turns.into_iter(), |_, _, _| true);
        let mut stencils = vec![stencil(allowed.filter(|one| is_inner(one)).collect())];
        stencils.extend(shifted.iter().map(|&one| stencil(vec![one])));
        let backs: Vec<_> = unshifted.iter().chain(&shifted).map(|one| one.reverse).collect();

        let is_leading = |wheel: &&Wheel| wheel.stride > 1 && wheel.span() > MOST_TILES_A_ROW;
        let leading = outer.iter().take_while(is_leading).count();
        let row = outer.get(leading).map_or(1, Wheel::span);
        let mut places = memory::with_capacity(row as usize * backs.len());
        for place in 0..row {
            for &back in &backs {
                let terms = directions.all[back].terms.iter();
                let mut terms = terms.filter(|term| (leading..outer.len()).contains(&term.wheel));
                let source = terms.try_fold(place, |moved, term| {
                    let wheel = &outer[term.wheel];
                    let from = place / wheel.stride % wheel.slots;
                    let to = from.checked_add_signed(term.step)?;
                    let stays_on = to < wheel.slots || !wheel.is_slider;
                    stays_on.then(|| wheel.moved(moved, from, to % wheel.slots))
                });
                places.push(source.unwrap_or(NOWHERE));
            }
        }
        let by_row = Stepper::new(&outer[..leading], directions);
        Self { backs, unshifted: unshifted.len(), stencils, row: row as usize, by_row, places }
    }

    /// For each source of a row's tiles, the first tile of its row. Add the [`places`](Self::places).
    pub(super) fn rows_of(&self, first: usize, rows: &mut [u32]) {
        for (row, &back) in rows.iter_mut().zip(&self.backs) {
            *row = self.by_row.step(first as u32, back).unwrap_or(NOWHERE);
        }
    }

    /// For each source of the tile at `place` in its row, its own place.
    #[inline(always)]
    pub(super) fn places(&self, place: usize) -> &[u32] {
        &self.places[place * self.backs.len()..][..self.backs.len()]
    }
}
