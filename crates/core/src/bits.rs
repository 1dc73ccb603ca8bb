//! Bitsets as slices of words, lowest bit first.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::aligned::Aligned;
use crate::{Code, memory};

#[inline(always)]
pub(crate) fn get(words: &[u64], bit: u32) -> bool {
    words[bit as usize / 64] >> (bit % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn set(words: &mut [u64], bit: u32) {
    words[bit as usize / 64] |= 1 << (bit % 64);
}

/// Sets the bit of each code. If one is past the last word, returns it, and perhaps sets no more.
#[inline(always)]
pub(crate) fn set_all(
    words: &mut [u64],
    codes: impl IntoIterator<Item = Code>,
) -> Result<(), Code> {
    let codes = codes.into_iter();
    let are_many = words.len() <= 1 << 10 && codes.size_hint().0 >= 2 * words.len();
    if are_many { set_many(words, codes) } else { set_each(words, codes) }
}

/// As [`set_all`], straight into the words.
#[inline(always)]
pub(crate) fn set_each(
    words: &mut [u64],
    codes: impl IntoIterator<Item = Code>,
) -> Result<(), Code> {
    let mut set = |code: Code| {
        *words.get_mut(code.0 as usize / 64).ok_or(code)? |= 1 << (code.0 % 64);
        Ok(())
    };
    // A loop with an early exit is not unrolled for us, and this one is most of a short search.
    let mut codes = codes.into_iter();
    while codes.size_hint().0 >= 4 {
        (0..4).try_for_each(|_| codes.next().map_or(Ok(()), &mut set))?;
    }
    codes.try_for_each(set)
}

/// As [`set_all`], through a byte for each bit. Storing a byte is faster than changing a word, so
/// this pays for many codes in a small set.
#[inline(always)]
fn set_many(words: &mut [u64], codes: impl IntoIterator<Item = Code>) -> Result<(), Code> {
    let mut bytes = Aligned::<u8>::zeroed(64 * words.len());
    let (flags, mut outside) = (&mut bytes[..], None);
    codes.into_iter().for_each(|code| match flags.get_mut(code.0 as usize) {
        Some(byte) => *byte = 1,
        None => outside = outside.or(Some(code)),
    });
    dispatch!(Level::new(), simd => {
        for (word, &bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
            *word |= u8x64::load_array(simd, bytes).simd_eq(1).to_bitmask();
        }
    });
    outside.map_or(Ok(()), Err)
}

/// Clears a bit, and tells whether it was set.
#[inline(always)]
pub(crate) fn take(words: &mut [u64], bit: u32) -> bool {
    let was = get(words, bit);
    if was {
        words[bit as usize / 64] &= !(1 << (bit % 64));
    }
    was
}

pub(crate) fn fill(words: &mut [u64], bits: Range<u32>) {
    let mut at = bits.start;
    while at < bits.end {
        let len = (64 - at % 64).min(bits.end - at);
        words[at as usize / 64] |= u64::MAX >> (64 - len) << (at % 64);
        at += len;
    }
}

/// Sets the bits of `from` in `words`, moved up by `offset`. They must fit.
pub(crate) fn merge(words: &mut [u64], offset: u32, from: &[u64]) {
    let (shift, mut carry) = (offset % 64, 0);
    for (word, &new) in words[offset as usize / 64..].iter_mut().zip(from.iter().chain(&[0])) {
        *word |= new << shift | carry;
        carry = new >> 1 >> (63 - shift);
    }
}

/// Repeats the first `period` bits up to `len`. Every later bit must be clear.
pub(crate) fn repeat(words: &mut [u64], mut period: u32, len: u32) {
    while period < len {
        let more = period.min(len - period);
        // From the top down, since the last word that is read may be the first that is written.
        for at in (0..more.div_ceil(64)).rev() {
            let word = words[at as usize] & u64::MAX >> (64 * at + 64).saturating_sub(more);
            merge(words, period + 64 * at, &[word]);
        }
        period += more;
    }
}

/// The 64 bits from `first` on. Any past the last word are clear.
#[inline(always)]
pub(crate) fn word(words: &[u64], first: u32) -> u64 {
    let (at, skip) = (first as usize / 64, first % 64);
    words[at] >> skip | words.get(at + 1).map_or(0, |high| high << 1 << (63 - skip))
}

/// Copies a non-empty range of bits to the start of `into`.
#[inline]
pub(crate) fn copy(words: &[u64], bits: Range<u32>, into: &mut [u64]) {
    let (words, skip) = (&words[bits.start as usize / 64..], bits.start % 64);
    let last = (bits.len() - 1) / 64;
    let join = |low: u64, high: u64| low >> skip | high << 1 << (63 - skip);
    for ((word, &low), &high) in into[..last].iter_mut().zip(words).zip(&words[1..]) {
        *word = join(low, high);
    }
    let tail = join(words[last], words.get(last + 1).copied().unwrap_or(0));
    into[last] = tail & u64::MAX >> (63 - (bits.len() - 1) % 64);
}

/// Lists the set bits within a range at the front of `buffer`, which is grown as needed.
///
/// Looping over a word's bits mispredicts once a word. Writing a fixed number of entries, and
/// keeping only those that count, avoids that on a sparse set.
pub(crate) fn list<'a>(words: &[u64], bits: Range<u32>, buffer: &'a mut Vec<Code>) -> &'a [Code] {
    const BURST: usize = 6;
    let mut ones = Ones::within(words, bits);
    let count = dispatch!(Level::new(), _ => {
        let mut count = 0;
        loop {
            if buffer.len() < count + 64 + BURST {
                let len = 2 * count + 640;
                memory::reserve(buffer, len - buffer.len());
                buffer.resize(len, Code::ZERO);
            }
            let (mut word, mut room) = (ones.word, &mut buffer[count..]);
            count += word.count_ones() as usize;
            while word != 0 && let Some((burst, rest)) = room.split_first_chunk_mut::<BURST>() {
                for code in burst {
                    *code = Code(ones.base + word.trailing_zeros());
                    word &= word.wrapping_sub(1);
                }
                room = rest;
            }
            if ones.next_word().is_none() {
                break count;
            }
        }
    });
    &buffer[..count]
}

/// The set bits within a range, in order.
#[derive(Clone)]
pub(crate) struct Ones<'a> {
    word: u64,
    /// The number of the lowest bit of `word`.
    base: u32,
    rest: &'a [u64],
    /// Applied to the last word, to end the range.
    last_mask: u64,
}

impl<'a> Ones<'a> {
    #[inline]
    pub(crate) fn all(words: &'a [u64]) -> Self {
        Self::within(words, 0..words.len() as u32 * 64)
    }

    #[inline]
    pub(crate) fn within(words: &'a [u64], bits: Range<u32>) -> Self {
        if bits.is_empty() {
            return Self { word: 0, base: 0, rest: &[], last_mask: 0 };
        }
        let (first, last) = (bits.start as usize / 64, (bits.end as usize - 1) / 64);
        let last_mask = u64::MAX >> (63 - (bits.end - 1) % 64);
        let word = words[first] & u64::MAX << (bits.start % 64);
        let word = if first == last { word & last_mask } else { word };
        Self { word, base: bits.start / 64 * 64, rest: &words[first + 1..last + 1], last_mask }
    }

    #[inline(always)]
    fn next_word(&mut self) -> Option<()> {
        let (&word, rest) = self.rest.split_first()?;
        self.word = if rest.is_empty() { word & self.last_mask } else { word };
        self.rest = rest;
        self.base += 64;
        Some(())
    }
}

impl Iterator for Ones<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        while self.word == 0 {
            self.next_word()?;
        }
        let bit = self.base + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(bit)
    }
}
