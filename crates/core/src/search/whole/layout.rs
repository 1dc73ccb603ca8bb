//! Where a search keeps the bit of each code.
//!
//! A layout cuts a lock into equal *chunks*, which are tiles or stacks of bricks. Each is padded to
//! whole [lines](super::simd::LINE). A code's *position* is the number of its bit, padding included.

use std::ops::Range;

use super::simd::LINE;
use crate::aligned::Aligned;
use crate::safe::code_set::CodeSet;
use crate::{bits, memory};

/// Spare words at both ends of a [`Board`], so that a shifted line may be read across any edge.
pub(super) const MARGIN: usize = 2 * LINE;

/// What memory holds that a search must write before it reads. Tests fill it with ones, which any
/// slip then turns into codes reached.
pub(super) const JUNK: u64 = if cfg!(test) { u64::MAX } else { 0 };

/// Within one word of any layout, a lower bit is a lower code.
pub(super) trait BitLayout {
    fn chunks(&self) -> usize;

    fn chunk_words(&self) -> usize;

    fn position(&self, code: u32) -> u32;

    fn code(&self, position: u32) -> u32;

    /// A position's chunk, and its bit in that chunk.
    fn split(&self, position: u32) -> (usize, u32);

    /// A range that holds the positions of a non-empty range of codes.
    fn around(&self, codes: Range<u32>) -> Range<u32>;

    /// Copies a bitset by code into an empty one by position.
    fn arrange(&self, by_code: &[u64], by_position: &mut [u64]);

    /// The bytes of a range of codes, out of an array by position, put together in `buffer`.
    fn gather<'a>(&self, bytes: &[u8], codes: Range<u32>, buffer: &'a mut Vec<u8>) -> &'a [u8];

    fn positions(&self) -> usize {
        64 * self.chunk_words() * self.chunks()
    }

    /// For each chunk, whether it may hold a code of the set.
    fn chunks_with(&self, set: &CodeSet) -> Vec<bool> {
        let CodeSet::List(codes) = set else { return memory::filled(true, self.chunks()) };
        let mut has_any = memory::zeroed(self.chunks());
        codes.iter().for_each(|&code| has_any[self.split(self.position(code)).0] = true);
        has_any
    }
}

/// A bitset by position. On a large lock, the chunks that are never written take no memory.
pub(crate) struct Board {
    words: Aligned<u64>,
    chunk_words: usize,
}

impl Board {
    pub(super) fn new(chunks: usize, chunk_words: usize) -> Self {
        Self { words: Aligned::zeroed(chunks * chunk_words + 2 * MARGIN), chunk_words }
    }

    /// A board of [`JUNK`].
    pub(super) fn scratch(chunks: usize, chunk_words: usize) -> Self {
        let mut board = Self::new(chunks, chunk_words);
        if JUNK != 0 {
            board.words.fill(JUNK);
        }
        board
    }

    #[inline(always)]
    pub(super) fn of(set: &CodeSet, layout: &(impl BitLayout + ?Sized)) -> Self {
        let mut board = Self::new(layout.chunks(), layout.chunk_words());
        let words = board.bits_mut();
        match set {
            CodeSet::Bits(by_code) => layout.arrange(by_code, words),
            CodeSet::List(codes) => {
                codes.iter().for_each(|&c| bits::set(words, layout.position(c)))
            }
        }
        board
    }

    /// The words from position zero on.
    #[inline(always)]
    pub(super) fn bits(&self) -> &[u64] {
        &self.words[MARGIN..]
    }

    #[inline(always)]
    pub(super) fn bits_mut(&mut self) -> &mut [u64] {
        &mut self.words[MARGIN..]
    }

    #[inline(always)]
    pub(super) fn chunk(&self, chunk: usize) -> &[u64] {
        &self.bits()[chunk * self.chunk_words..][..self.chunk_words]
    }

    #[inline(always)]
    pub(super) fn chunk_mut(&mut self, chunk: usize) -> &mut [u64] {
        let words = self.chunk_words;
        &mut self.bits_mut()[chunk * words..][..words]
    }

    /// The words from a [`MARGIN`] before a chunk on.
    #[inline(always)]
    pub(super) fn window(&self, chunk: usize) -> &[u64] {
        &self.words[chunk * self.chunk_words..]
    }
}
