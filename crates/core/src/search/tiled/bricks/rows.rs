//! Moves codes between their own order and that of the bricks, a row of the last wheel at a time.

use std::ops::Range;

use super::super::simd::{LINE, LINE_BITS};
use super::Bricking;
use crate::aligned::Aligned;
use crate::bits;
use crate::safe::code_set::CodeSet;

/// The most codes of a row that lie side by side.
const WIDEST: usize = 64;

impl Bricking {
    /// A set of codes, a word for each brick.
    pub(super) fn words_of(&self, set: &CodeSet) -> Aligned<u64> {
        let mut words = Aligned::new(0, LINE * self.stacks);
        match set {
            CodeSet::List(codes) => {
                codes.iter().for_each(|&code| bits::set(&mut words, self.position(code)));
            }
            // The usual widths get loops of their own.
            CodeSet::Bits(from) => match self.width() {
                8 => self.deal(from, 8, &mut words),
                16 => self.deal(from, 16, &mut words),
                width => self.deal(from, width, &mut words),
            },
        }
        words
    }

    /// Of each plane of bytes by position, those of a range of codes, put together in `buffer`.
    pub(crate) fn gather<'a>(
        &self,
        planes: &[Aligned<u8>],
        indices: Range<u32>,
        buffer: &'a mut Vec<u8>,
    ) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (len, room) = (indices.len(), WIDEST + indices.len() + WIDEST);
        buffer.resize(planes.len() * room, 0);
        match self.width() {
            8 => self.copy(planes, indices, 8, (buffer, room)),
            16 => self.copy(planes, indices, 16, (buffer, room)),
            width => self.copy(planes, indices, width, (buffer, room)),
        }
        buffer.chunks_exact(room).map(move |run| &run[WIDEST..][..len])
    }

    /// How many codes of a row lie side by side in a brick.
    fn width(&self) -> usize {
        1 << self.sides[self.sides.len() - 1].log
    }

    /// The positions from one such piece of a row to the next.
    fn stride(&self) -> usize {
        LINE_BITS as usize >> self.sides[self.sides.len() - 1].lanes_log
    }

    /// Cuts a range of codes at the ends of rows, and visits each part with its first position.
    #[inline(always)]
    fn each_row(&self, indices: Range<u32>, mut visit: impl FnMut(Range<u32>, usize)) {
        let (sides, joints) = (&self.sides[..], self.joints());
        let (last, len) = (sides.len() - 1, sides[sides.len() - 1].wheel.slots);
        let (mut first, mut slot) = (indices.start, indices.start % len);
        while first < indices.end {
            let (mut rest, mut position) = (first, joints[last].offsets[slot as usize]);
            for (side, joints) in sides[..last].iter().zip(joints) {
                position += joints.offsets[side.wheel.take_slot(&mut rest) as usize];
            }
            let end = indices.end.min(first + len - slot);
            visit(first..end, position as usize);
            (first, slot) = (end, 0);
        }
    }

    #[inline(always)]
    fn deal(&self, from: &[u64], width: usize, words: &mut [u64]) {
        let (mask, stride) = (u64::MAX >> (64 - width), self.stride() / 64);
        self.each_row(
            0..self.sides[0].wheel.span(),
            #[inline(always)]
            |row, position| {
                let (mut brick, scale) = (position / 64, 1 << (position % 64));
                for at in row.clone().step_by(64) {
                    let count = (row.end - at).min(64);
                    let mut bits = bits::word(from, at) & u64::MAX >> (64 - count);
                    for _ in 0..(count as usize).div_ceil(width) {
                        words[brick] |= (bits & mask) * scale;
                        (brick, bits) = (brick + stride, bits.unbounded_shr(width as u32));
                    }
                }
            },
        );
    }

    /// Copies whole pieces, so each plane needs `room` for a little before and after the range.
    #[inline(always)]
    fn copy(
        &self,
        planes: &[Aligned<u8>],
        indices: Range<u32>,
        width: usize,
        (into, room): (&mut [u8], usize),
    ) {
        let stride = self.stride();
        self.each_row(
            indices.clone(),
            #[inline(always)]
            |row, position| {
                let lead = position & (width - 1);
                let len = (lead + row.len() + width - 1) & !(width - 1);
                let mut first = WIDEST + (row.start - indices.start) as usize - lead;
                for plane in planes {
                    let (bytes, mut at) = (&**plane, position - lead);
                    for piece in into[first..first + len].chunks_exact_mut(width) {
                        piece.copy_from_slice(&bytes[at..at + width]);
                        at += stride;
                    }
                    first += room;
                }
            },
        );
    }
}
