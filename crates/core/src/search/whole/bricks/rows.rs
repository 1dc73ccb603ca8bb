//! Moves codes between their own order and that of the bricks, a row of the last wheel at a time.
//! A *piece* is the part of a row that lies side by side in one brick.

use std::ops::Range;

use super::bricking::Bricking;
use crate::bits;
use crate::search::whole::layout::BitLayout;
use crate::search::whole::simd::{LINE, LINE_BITS};

/// The most codes in a piece.
const WIDEST: usize = 64;

impl BitLayout for Bricking {
    fn chunks(&self) -> usize {
        self.stacks
    }

    fn chunk_words(&self) -> usize {
        LINE
    }

    fn position(&self, mut code: u32) -> u32 {
        self.axes.iter().map(|axis| axis.offset(axis.wheel.take_slot(&mut code))).sum()
    }

    fn code(&self, position: u32) -> u32 {
        self.slots_at(position).map(|(axis, slot)| slot * axis.wheel.stride).sum()
    }

    fn split(&self, position: u32) -> (usize, u32) {
        ((position / LINE_BITS) as usize, position % LINE_BITS)
    }

    fn around(&self, codes: Range<u32>) -> Range<u32> {
        let first = &self.axes[0];
        let slab = |code: u32| code / first.wheel.stride / first.stack_slots();
        let positions = LINE_BITS * first.coarse.stride;
        positions * slab(codes.start)..positions * (slab(codes.end - 1) + 1)
    }

    fn arrange(&self, by_code: &[u64], by_position: &mut [u64]) {
        // The usual widths get loops of their own.
        match self.width() {
            8 => self.scatter_bits(by_code, 8, by_position),
            16 => self.scatter_bits(by_code, 16, by_position),
            width => self.scatter_bits(by_code, width, by_position),
        }
    }

    fn gather<'a>(&self, bytes: &[u8], codes: Range<u32>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        // Whole pieces are copied, which takes a little room before and after the range.
        buffer.resize(WIDEST + codes.len() + WIDEST, 0);
        match self.width() {
            8 => self.gather_bytes(bytes, codes.clone(), 8, buffer),
            16 => self.gather_bytes(bytes, codes.clone(), 16, buffer),
            width => self.gather_bytes(bytes, codes.clone(), width, buffer),
        }
        &buffer[WIDEST..][..codes.len()]
    }
}

impl Bricking {
    /// The codes in a piece.
    fn width(&self) -> usize {
        1 << self.axes[self.axes.len() - 1].slots_log
    }

    /// The positions from one piece of a row to the next.
    fn stride(&self) -> usize {
        LINE_BITS as usize >> self.axes[self.axes.len() - 1].bricks_log
    }

    /// Cuts a range of codes at the ends of rows, and visits each part with its first position.
    #[inline(always)]
    fn each_row(&self, codes: Range<u32>, mut visit: impl FnMut(Range<u32>, usize)) {
        let (axes, adjacency) = (&self.axes[..], self.adjacency());
        let (last, len) = (axes.len() - 1, axes[axes.len() - 1].wheel.slots);
        let (mut first, mut slot) = (codes.start, codes.start % len);
        while first < codes.end {
            let (mut rest, mut position) = (first, adjacency[last].offsets[slot as usize]);
            for (axis, adjacency) in axes[..last].iter().zip(adjacency) {
                position += adjacency.offsets[axis.wheel.take_slot(&mut rest) as usize];
            }
            let end = codes.end.min(first + len - slot);
            visit(first..end, position as usize);
            (first, slot) = (end, 0);
        }
    }

    #[inline(always)]
    fn scatter_bits(&self, from: &[u64], width: usize, words: &mut [u64]) {
        let (mask, stride) = (u64::MAX >> (64 - width), self.stride() / 64);
        self.each_row(
            0..self.axes[0].wheel.span(),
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

    #[inline(always)]
    fn gather_bytes(&self, bytes: &[u8], codes: Range<u32>, width: usize, into: &mut [u8]) {
        let stride = self.stride();
        self.each_row(
            codes.clone(),
            #[inline(always)]
            |row, position| {
                let lead = position & (width - 1);
                let len = (lead + row.len() + width - 1) & !(width - 1);
                let first = WIDEST + (row.start - codes.start) as usize - lead;
                let mut at = position - lead;
                for piece in into[first..first + len].chunks_exact_mut(width) {
                    piece.copy_from_slice(&bytes[at..at + width]);
                    at += stride;
                }
            },
        );
    }
}
