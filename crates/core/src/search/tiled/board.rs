//! A bitset laid out in tiles.

use super::simd::LINE;
use super::tiling::Tiling;
use crate::aligned::Aligned;
use crate::bits;
use crate::safe::code_set::CodeSet;

/// Spare words at both ends, so that a shifted line may be read across the edge of any tile.
pub(crate) const MARGIN: usize = 2 * LINE;

/// What memory holds that a search must write before it reads. Tests fill it with ones, which any
/// slip then turns into codes reached.
pub(super) const JUNK: u64 = if cfg!(test) { u64::MAX } else { 0 };

/// Empty tiles are never written, so on a large lock their pages stay unallocated.
pub(crate) struct Board {
    words: Aligned<u64>,
    tile_words: usize,
}

impl Board {
    pub(crate) fn new(tiles: usize, tile_words: usize) -> Self {
        Self { words: Aligned::new(0, tiles * tile_words + 2 * MARGIN), tile_words }
    }

    /// A board of [`JUNK`].
    pub(crate) fn scratch(tiles: usize, tile_words: usize) -> Self {
        Self { words: Aligned::new(JUNK, tiles * tile_words + 2 * MARGIN), tile_words }
    }

    /// The blockages in tiles. `touch` hears of every tile that may hold one.
    #[inline(always)]
    pub(crate) fn of(blockages: &CodeSet, tiling: &Tiling, mut touch: impl FnMut(usize)) -> Self {
        let mut board = Self::new(tiling.tiles, tiling.words);
        match blockages {
            CodeSet::Bits(words) => {
                for tile in 0..tiling.tiles {
                    let first = tile as u32 * tiling.codes;
                    bits::copy(words, first..first + tiling.codes, board.tile_mut(tile));
                    touch(tile);
                }
            }
            CodeSet::List(codes) => {
                for position in codes.iter().map(|&code| tiling.position(code)) {
                    bits::set(board.bits_mut(), position);
                    touch(tiling.split(position).0);
                }
            }
        }
        board
    }

    /// The words from position zero on.
    #[inline(always)]
    pub(crate) fn bits(&self) -> &[u64] {
        &self.words[MARGIN..]
    }

    #[inline(always)]
    pub(crate) fn bits_mut(&mut self) -> &mut [u64] {
        &mut self.words[MARGIN..]
    }

    #[inline(always)]
    pub(crate) fn tile(&self, tile: usize) -> &[u64] {
        &self.bits()[tile * self.tile_words..][..self.tile_words]
    }

    #[inline(always)]
    pub(crate) fn tile_mut(&mut self, tile: usize) -> &mut [u64] {
        let words = self.tile_words;
        &mut self.bits_mut()[tile * words..][..words]
    }

    /// A tile with a margin of other words on each side.
    #[inline(always)]
    pub(crate) fn window(&self, tile: usize) -> &[u64] {
        &self.words[tile * self.tile_words..][..self.tile_words + 2 * MARGIN]
    }
}
