//! Reads a [block](super::Block) where it lies, so that one probe need not decode all of it.

use crate::format::gaps::{self, PAST_THE_END, Places, int};
use crate::format::record::MALFORMED;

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

    let blocked_from = offset(rest);
    gaps::skip(&mut rest, count, len)?;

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
        Places::new(&payload[self.blocked_from.into()..self.blocked_to as usize])
    }

    /// Each exception's place and value, in order.
    #[inline]
    pub(crate) fn exceptions(self, payload: &[u8]) -> impl Iterator<Item = (u32, u32)> {
        let mut places = Places::new(&payload[self.exceptions_from as usize..]);
        std::iter::from_fn(move || places.next().zip(int(&mut places.rest)))
    }

    /// Roughly the nanoseconds of looking for one place in both lists.
    pub(crate) fn probe_cost(self, payload_len: usize) -> u32 {
        32 + self.blocked_to / 8 + (payload_len as u32 - self.exceptions_from) / 2
    }
}
