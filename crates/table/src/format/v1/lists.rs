//! Reads a [block](super::Block) where it lies, so that one probe need not decode all of it.
//!
//! A *place* is a code's index less that of its block's first code.

use crate::format::record::MALFORMED;

const PAST_THE_END: &str = "it lists a code past its end";

/// Where the parts of a block are in its payload.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    Sparse(Lists),
    /// The cells are the rest of the payload.
    Dense {
        from: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lists {
    /// Whether the open codes that are not exceptions are direct, or else cut off.
    pub(crate) direct: bool,
    blocked_from: u8,
    blocked_to: u32,
    exceptions_from: u32,
}

/// Checks the payload of a block of `len` codes, whose exceptions have values up to `most`.
pub(crate) fn parse(payload: &[u8], len: u32, most: u32) -> Result<Layout, &'static str> {
    let offset = |rest: &[u8]| payload.len() - rest.len();
    let mut rest = payload;
    let (form, count) = int(&mut rest).zip(int(&mut rest)).ok_or(MALFORMED)?;
    match form {
        0 | 1 => {}
        2 if count as usize == rest.len() => return Ok(Layout::Dense { from: offset(rest) }),
        _ => return Err(MALFORMED),
    }

    let (blocked_from, mut left, mut end) = (offset(rest), count, 0u64);
    while left > 0 {
        if let Some(span) = eight_gaps(rest).filter(|_| left >= 8) {
            (rest, left, end) = (&rest[8..], left - 8, end + u64::from(span));
        } else {
            (left, end) = (left - 1, end + u64::from(int(&mut rest).ok_or(MALFORMED)?) + 1);
        }
    }
    if end > len.into() {
        return Err(PAST_THE_END);
    }

    let (blocked_to, count) = (offset(rest) as u32, int(&mut rest).ok_or(MALFORMED)?);
    let lists = Lists {
        direct: form == 0,
        blocked_from: blocked_from as u8,
        blocked_to,
        exceptions_from: offset(rest) as u32,
    };
    let (mut blocked, mut next) = (lists.blocked(payload), 0u32);
    for _ in 0..count {
        let (gap, value) = int(&mut rest).zip(int(&mut rest)).ok_or(MALFORMED)?;
        let place = next.checked_add(gap).filter(|&place| place < len).ok_or(PAST_THE_END)?;
        if value > most {
            return Err("it holds an impossible distance");
        }
        if blocked.has(place) {
            return Err("it gives a distance for a blockage");
        }
        next = place + 1;
    }
    if rest.is_empty() { Ok(Layout::Sparse(lists)) } else { Err(MALFORMED) }
}

impl Lists {
    #[inline]
    pub(crate) fn blocked(self, payload: &[u8]) -> Places<'_> {
        Places { rest: &payload[self.blocked_from.into()..self.blocked_to as usize], next: 0 }
    }

    /// Each exception's place and value, in order.
    #[inline]
    pub(crate) fn exceptions(self, payload: &[u8]) -> impl Iterator<Item = (u32, u32)> {
        let mut places = Places { rest: &payload[self.exceptions_from as usize..], next: 0 };
        std::iter::from_fn(move || places.next().zip(int(&mut places.rest)))
    }

    /// Roughly the nanoseconds of looking for one place in both lists.
    pub(crate) fn probe_cost(self, payload_len: usize) -> u32 {
        32 + self.blocked_to / 8 + (payload_len as u32 - self.exceptions_from) / 2
    }
}

/// The places in a checked list of gaps, in order.
pub(crate) struct Places<'a> {
    rest: &'a [u8],
    /// The place that a gap of zero would give.
    next: u32,
}

impl Places<'_> {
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
fn int(bytes: &mut &[u8]) -> Option<u32> {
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
