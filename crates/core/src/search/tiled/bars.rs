//! A safe's blocked turns as masks: for a tile and a direction, the codes from which it is blocked.

use super::tiling::Tiling;
use crate::safe::code_set::CodeSet;
use crate::{Safe, bits};

/// Only the tiles and directions that have a blocked turn take room.
pub(super) struct Bars {
    /// For each tile, where its row of `masks` begins, or zero if it has none.
    rows: Vec<u32>,
    /// For each direction of a row, the number of its mask in `words`. Mask zero is empty.
    masks: Vec<u32>,
    words: Vec<u64>,
    tile_words: usize,
}

/// The bars of one tile.
#[derive(Clone, Copy)]
pub(super) struct Barred<'a> {
    bars: &'a Bars,
    row: usize,
}

impl Bars {
    /// `None` if no turn is blocked.
    pub(super) fn of(safe: &Safe, tiling: &Tiling) -> Option<Self> {
        let sets = Some(safe.turn_sets()).filter(|sets| !sets.is_empty())?;
        let (rows, words) = (vec![0; tiling.tiles], vec![0; tiling.words]);
        let mut bars = Self { rows, masks: vec![0], words, tile_words: tiling.words };
        for (direction, set) in sets.iter().enumerate() {
            match set {
                CodeSet::Bits(words) => (0..tiling.tiles).for_each(|tile| {
                    let first = tile as u32 * tiling.codes;
                    let mask = bars.mask_mut(tile, direction, sets.len());
                    bits::copy(words, first..first + tiling.codes, mask);
                }),
                CodeSet::List(codes) => codes.iter().for_each(|&code| {
                    let (tile, bit) = tiling.split(tiling.position(code));
                    bits::set(bars.mask_mut(tile, direction, sets.len()), bit);
                }),
            }
        }
        Some(bars)
    }

    fn mask_mut(&mut self, tile: usize, direction: usize, directions: usize) -> &mut [u64] {
        if self.rows[tile] == 0 {
            self.rows[tile] = self.masks.len() as u32;
            self.masks.resize(self.masks.len() + directions, 0);
        }
        let mask = &mut self.masks[self.rows[tile] as usize + direction];
        if *mask == 0 {
            *mask = (self.words.len() / self.tile_words) as u32;
            self.words.resize(self.words.len() + self.tile_words, 0);
        }
        &mut self.words[*mask as usize * self.tile_words..][..self.tile_words]
    }

    /// `None` if no turn from the tile is blocked.
    #[inline(always)]
    pub(super) fn on(&self, tile: usize) -> Option<Barred<'_>> {
        (self.rows[tile] != 0).then(|| Barred { bars: self, row: self.rows[tile] as usize })
    }
}

impl<'a> Barred<'a> {
    #[inline(always)]
    pub(super) fn mask(self, direction: usize) -> &'a [u64] {
        let Bars { masks, words, tile_words, .. } = self.bars;
        &words[masks[self.row + direction] as usize * tile_words..][..*tile_words]
    }
}
