//! Reads a list of codes that are numbers joined by dashes, such as `12-0-35 7-100-2`.
//!
//! The numbers' lengths vary, so a loop over their digits would often be mispredicted. Instead,
//! vector instructions work out the number that would end at every byte, and keep those that do end
//! there. To check the punctuation, they also replace each number by one `0`. What is left, the
//! *skeleton* `0-0-0 0-0-0`, must repeat exactly.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::wheel::Wheel;
use crate::{Code, Lock};

/// The bytes of one vector, and the vectors that are squeezed before their codes are put together.
const WINDOW: usize = 64;
const WINDOWS: usize = 32;
const STRETCH: usize = WINDOW * WINDOWS;
/// The most digits that the vectors take in a number.
const DIGITS: usize = 4;
/// The codes that are first read one at a time, so that ragged text does not pay for the vectors.
const TRIAL: usize = 4;

/// As [`code_list::read`](super::code_list::read).
pub(super) fn read(
    level: Level,
    lock: &Lock,
    text: &[u8],
    gap: &[u8],
    most: usize,
    take: &mut impl FnMut(&[Code]),
) -> (usize, usize) {
    let (wheels, mut count, mut at) = (lock.wheels(), 0, 0);
    while count < most
        && let Some((code, len)) = one(wheels, gap, &text[at..])
    {
        take(&[code]);
        (count, at) = (count + 1, at + len);
        if count == TRIAL && text.len() - at > WINDOW && !gap.iter().any(u8::is_ascii_digit) {
            let mut squeezed = Squeezed::new(wheels, gap);
            while let text = &text[at - DIGITS..]
                && let (codes @ [_, ..], len) = squeezed.read(level, text, most - count)
            {
                take(codes);
                (count, at) = (count + codes.len(), at + len);
            }
        }
    }
    (count, at)
}

struct Squeezed<'a> {
    wheels: &'a [Wheel],
    gap: &'a [u8],
    /// The skeleton of one code with its gap.
    period: Vec<u8>,
    skeleton: [u8; STRETCH + WINDOW],
    /// Each number's last two digits, and the two before.
    pairs: [[u8; STRETCH / 2 + WINDOW]; 2],
    slots: [u16; STRETCH / 2],
    /// For each window, the last digits of its numbers.
    lasts: [u64; WINDOWS],
    codes: [Code; STRETCH / 2],
}

impl<'a> Squeezed<'a> {
    fn new(wheels: &'a [Wheel], gap: &'a [u8]) -> Self {
        let period = [&b"0-".repeat(wheels.len() - 1)[..], b"0", gap].concat();
        let (skeleton, pairs, slots) = ([0; _], [[0; _]; _], [0; _]);
        Self { wheels, gap, period, skeleton, pairs, slots, lasts: [0; _], codes: [Code::ZERO; _] }
    }

    /// Up to `most` codes of one stretch, and their bytes. It begins `DIGITS` bytes into `text`.
    fn read(&mut self, level: Level, text: &[u8], most: usize) -> (&[Code], usize) {
        let count = dispatch!(level, simd => {
            let len = self.squeeze(simd, text);
            let count = self.whole_periods(len).min(most);
            match *self.wheels {
                [a] => self.assemble(&[a], count),
                [a, b] => self.assemble(&[a, b], count),
                [a, b, c] => self.assemble(&[a, b, c], count),
                _ => self.assemble(self.wheels, count),
            }
        });
        let Some(mut before) = (count * self.wheels.len()).checked_sub(1) else { return (&[], 0) };
        let mut window = 0;
        while let Some(fewer) = before.checked_sub(self.lasts[window].count_ones() as usize) {
            (before, window) = (fewer, window + 1);
        }
        let last = (0..before).fold(self.lasts[window], |lasts, _| lasts & (lasts - 1));
        (
            &self.codes[..count],
            WINDOW * window + last.trailing_zeros() as usize + 1 + self.gap.len(),
        )
    }

    /// Squeezes the windows before any with a padded or long number. Returns the skeleton's length.
    #[inline(always)]
    fn squeeze<S: Simd>(&mut self, simd: S, text: &[u8]) -> usize {
        let (mut numbers, mut len, zero) = (0, 0, u8x64::splat(simd, 0));
        for (window, lasts) in self.lasts.iter_mut().enumerate() {
            let Some(text) = text[WINDOW * window..].first_chunk::<{ DIGITS + WINDOW + 1 }>()
            else {
                break;
            };
            // Each byte's digit and whether it has one, from four bytes back to one ahead.
            let (mut digits, mut are) = ([zero; DIGITS + 2], [0; DIGITS + 2]);
            for at in 0..DIGITS + 2 {
                digits[at] = u8x64::from_slice(simd, &text[at..at + WINDOW]) - b'0';
                are[at] = digits[at].min(u8x64::splat(simd, 9)).simd_eq(digits[at]).to_bitmask();
            }
            let ([_, thousands, hundreds, tens, units, _], [e, d, c, b, a, next]) = (digits, are);
            let is_padded = units.simd_eq(0).to_bitmask() & !b & next;
            if is_padded | a & b & c & d & e != 0 {
                break;
            }
            *lasts = a & !next;
            let (at_last, kept) = (mask8x64::from_bitmask(simd, *lasts), *lasts | !a);
            let high = only(hundreds, b & c) + only(thousands, b & c & d) * 10;
            for (pairs, pair) in self.pairs.iter_mut().zip([units + only(tens, b) * 10, high]) {
                simd.compress_u8x64(pair, at_last).store_slice(&mut pairs[numbers..][..WINDOW]);
            }
            let marks =
                simd.compress_u8x64(only(units, !a) + b'0', mask8x64::from_bitmask(simd, kept));
            marks.store_slice(&mut self.skeleton[len..][..WINDOW]);
            (numbers, len) =
                (numbers + lasts.count_ones() as usize, len + kept.count_ones() as usize);
        }
        len
    }

    /// How often the skeleton repeats the period from its start.
    #[inline(always)]
    fn whole_periods(&self, len: usize) -> usize {
        let (skeleton, period) = (&self.skeleton[..len], self.period.len());
        let Some(later) = skeleton.strip_prefix(&self.period[..]) else { return 0 };
        let flaw = || later.iter().zip(skeleton).position(|(a, b)| a != b);
        let alike = if skeleton.starts_with(later) { None } else { flaw() };
        1 + alike.unwrap_or(later.len()) / period
    }

    /// Puts `count` codes together, and returns how many come before one with a slot too high.
    #[inline(always)]
    fn assemble(&mut self, wheels: &[Wheel], count: usize) -> usize {
        let ([low, high], len) = (&self.pairs, count * wheels.len());
        let slots = &mut self.slots[..len];
        for ((slot, &low), &high) in slots.iter_mut().zip(low).zip(high) {
            *slot = u16::from(low) + 100 * u16::from(high);
        }
        let (codes, mut any_misfit) = (&mut self.codes[..count], false);
        for (code, slots) in codes.iter_mut().zip(slots.chunks_exact(wheels.len())) {
            let (mut index, mut misfits) = (0u32, false);
            for (wheel, slot) in wheels.iter().zip(slots.iter().copied().map(u32::from)) {
                misfits |= slot >= wheel.slots;
                index = index.wrapping_add(slot.wrapping_mul(wheel.stride));
            }
            *code = Code(if misfits { u32::MAX } else { index });
            any_misfit |= misfits;
        }
        let misfit = || self.codes.iter().position(|code| code.0 == u32::MAX);
        any_misfit.then(misfit).flatten().unwrap_or(count)
    }
}

/// The bytes whose bits are set, and zero for the rest.
#[inline(always)]
fn only<S: Simd>(bytes: u8x64<S>, bits: u64) -> u8x64<S> {
    mask8x64::from_bitmask(bytes.simd, bits).select(bytes, u8x64::splat(bytes.simd, 0))
}

/// The code at the front, and its bytes with the gap.
fn one(wheels: &[Wheel], gap: &[u8], text: &[u8]) -> Option<(Code, usize)> {
    let (mut rest, mut index) = (text, 0);
    for wheel in wheels {
        let (digits, after) =
            rest.split_at(rest.iter().take(5).take_while(|byte| byte.is_ascii_digit()).count());
        let slot = digits.iter().fold(0, |slot, digit| 10 * slot + u32::from(digit - b'0'));
        if slot >= wheel.slots || matches!(digits, [] | [b'0', _, ..]) {
            return None;
        }
        rest = after.strip_prefix(if wheel.stride == 1 { gap } else { b"-" })?;
        index += slot * wheel.stride;
    }
    Some((Code(index), text.len() - rest.len()))
}
