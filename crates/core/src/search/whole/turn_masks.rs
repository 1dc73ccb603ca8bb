//! A safe's blocked turns as masks: for a chunk and a direction, the codes from which it is blocked.
//!
//! A turn is blocked both ways. So the codes that a direction may not enter are in the mask of the
//! direction that undoes it.

use super::layout::{BitLayout, Board};
use crate::safe::code_set::CodeSet;
use crate::{Safe, bits, memory};

/// Only the masks that are not empty take room.
pub(super) struct TurnMasks {
    directions: usize,
    /// For each chunk and then each direction, the number of its mask. Mask zero is empty.
    numbers: Vec<u32>,
    masks: Board,
}

/// The masks of one chunk.
#[derive(Clone, Copy)]
pub(super) struct ChunkMasks<'a> {
    numbers: &'a [u32],
    masks: &'a Board,
}

impl TurnMasks {
    /// `None` if no turn is blocked.
    pub(super) fn of(safe: &Safe, layout: &dyn BitLayout) -> Option<Self> {
        let sets = Some(safe.turn_sets()).filter(|sets| !sets.is_empty())?;
        let (directions, words) = (sets.len(), layout.chunk_words());
        let (mut numbers, mut count) = (memory::zeroed(layout.chunks() * directions), 1);
        for (direction, set) in sets.iter().enumerate() {
            for (chunk, _) in layout.chunks_with(set).iter().enumerate().filter(|(_, any)| **any) {
                numbers[chunk * directions + direction] = count as u32;
                count += 1;
            }
        }
        let mut masks = Board::new(count, words);
        for (direction, set) in sets.iter().enumerate() {
            let number = |chunk: usize| numbers[chunk * directions + direction] as usize;
            match set {
                // A bitset was given a mask for every chunk, one after another.
                CodeSet::Bits(set) => {
                    layout.arrange(set, &mut masks.bits_mut()[number(0) * words..])
                }
                CodeSet::List(codes) => codes.iter().for_each(|&code| {
                    let (chunk, bit) = layout.split(layout.position(code));
                    bits::set(masks.chunk_mut(number(chunk)), bit);
                }),
            }
        }
        Some(Self { directions, numbers, masks })
    }

    #[inline(always)]
    pub(super) fn on(&self, chunk: usize) -> ChunkMasks<'_> {
        let numbers = &self.numbers[chunk * self.directions..][..self.directions];
        ChunkMasks { numbers, masks: &self.masks }
    }

    /// As [`on`](Self::on), or `None` if no turn from the chunk is blocked.
    #[inline(always)]
    pub(super) fn if_any_on(&self, chunk: usize) -> Option<ChunkMasks<'_>> {
        Some(self.on(chunk)).filter(|masks| masks.numbers.iter().any(|&number| number != 0))
    }
}

impl<'a> ChunkMasks<'a> {
    #[inline(always)]
    pub(super) fn of(self, direction: usize) -> &'a [u64] {
        self.masks.chunk(self.numbers[direction] as usize)
    }
}
