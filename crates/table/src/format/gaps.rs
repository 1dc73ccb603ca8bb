//! Variable-length integers, and ascending lists that are stored as the gaps between their members.
//!
//! The members are *places*: a code's place is its index less that of its block's first code.

use super::record::MALFORMED;

pub(super) const PAST_THE_END: &str = "it lists a code past its end";

/// Takes `count` gaps off the front, and checks that their places are below `len`.
#[inline]
pub(super) fn skip(bytes: &mut &[u8], count: u32, len: u32) -> Result<(), &'static str> {
    let (mut rest, mut left, mut end) = (*bytes, count, 0u64);
    while left > 0 {
        if let Some(span) = eight_gaps(rest).filter(|_| left >= 8) {
            (rest, left, end) = (&rest[8..], left - 8, end + u64::from(span));
        } else {
            (left, end) = (left - 1, end + u64::from(int(&mut rest).ok_or(MALFORMED)?) + 1);
        }
    }
    *bytes = rest;
    if end > len.into() { Err(PAST_THE_END) } else { Ok(()) }
}

/// Turns ascending numbers, from `next` on, into their gaps.
#[inline]
pub(super) fn from(mut next: u32) -> impl FnMut(u32) -> u32 {
    move |number| number - std::mem::replace(&mut next, number + 1)
}

/// Appends an integer, as [`int`] reads it.
#[inline]
pub(super) fn put(value: u32, bytes: &mut Vec<u8>) {
    let [a, b, c, d] = value.to_le_bytes();
    match value {
        ..=250 => bytes.push(a),
        251..=0xffff => bytes.extend([251, a, b]),
        _ => bytes.extend([252, a, b, c, d]),
    }
}

/// The places in a checked list of gaps, in order.
pub(crate) struct Places<'a> {
    pub(super) rest: &'a [u8],
    /// The place that a gap of zero would give.
    next: u32,
}

impl<'a> Places<'a> {
    #[inline]
    pub(super) fn new(gaps: &'a [u8]) -> Self {
        Self { rest: gaps, next: 0 }
    }

    /// How many of the list's places are below `place`, and whether it has that one.
    pub(super) fn rank(mut self, place: u32) -> (u32, bool) {
        let mut below = 0;
        loop {
            while let Some(span) = eight_gaps(self.rest).filter(|span| self.next + span <= place) {
                (self.rest, self.next, below) = (&self.rest[8..], self.next + span, below + 8);
            }
            match self.next() {
                Some(found) if found < place => below += 1,
                found => return (below, found == Some(place)),
            }
        }
    }

    /// Whether the list has `place`. It passes over the lower ones, so ask in ascending order.
    #[inline]
    pub(crate) fn has(&mut self, place: u32) -> bool {
        while self.next <= place {
            if let Some(span) = eight_gaps(self.rest).filter(|span| self.next + span <= place) {
                (self.rest, self.next) = (&self.rest[8..], self.next + span);
            } else if self.next().is_none() {
                return false;
            }
        }
        self.next == place + 1
    }
}

impl Iterator for Places<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        self.next += int(&mut self.rest)? + 1;
        Some(self.next - 1)
    }
}

/// Takes an integer off the front, if it is in its shortest encoding.
#[inline(always)]
pub(super) fn int(bytes: &mut &[u8]) -> Option<u32> {
    let (value, least, rest) = match **bytes {
        [byte @ ..=250, ref rest @ ..] => (byte.into(), 0, rest),
        [251, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), 251, rest),
        [252, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), 1 << 16, rest),
        _ => return None,
    };
    *bytes = rest;
    (value >= least).then_some(value)
}

/// The places that the next eight gaps span, if each is of one byte.
#[inline(always)]
fn eight_gaps(bytes: &[u8]) -> Option<u32> {
    const EACH: u64 = u64::MAX / 0xff;
    const PAIRS: u64 = u64::MAX / 0xffff;
    let word = u64::from_le_bytes(*bytes.first_chunk()?);
    // A byte is over 250 if its top bit is set, and 5 more would carry its other bits into that.
    let wide = ((word & (0x7f * EACH)) + 5 * EACH) & word & (0x80 * EACH);
    let sums = (word & (0xff * PAIRS)) + ((word >> 8) & (0xff * PAIRS));
    (wide == 0).then_some((sums.wrapping_mul(PAIRS) >> 48) as u32 + 8)
}
