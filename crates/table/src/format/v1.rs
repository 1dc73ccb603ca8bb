//! A block of format 1. It is *dense*, with a cell for each code, or *sparse*: a list of its blocked
//! codes, and a list of *exceptions*, the open codes whose distance is not the block's usual one.
//!
//! It is read straight from the file's bytes, so asking for one code does not decode all of them.

use ninja_safe_core::{Code, memory};

use crate::format::gaps::{self, PAST_THE_END, Places, int, put};
use crate::format::record::MALFORMED;

/// Format 1 holds only plain locks, whose wheels have up to so many slots.
pub(super) const MAX_SLOTS: u32 = 1024;

/// Where the parts of a block are in its payload.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parsed {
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

pub(crate) fn dense_payload(cells: &[u8]) -> Vec<u8> {
    let mut bytes = memory::with_capacity(cells.len() + 32);
    [2, cells.len() as u32].into_iter().for_each(|number| put(number, &mut bytes));
    bytes.extend(cells);
    bytes
}

/// The payload of the block whose first code has the index `first`. Each exception has its value.
pub(crate) fn sparse_payload(
    direct: bool,
    first: u32,
    blocked: &[Code],
    exceptions: &[(Code, u32)],
) -> Vec<u8> {
    let mut bytes = memory::with_capacity(blocked.len() + 4 * exceptions.len() + 32);
    [u32::from(!direct), blocked.len() as u32]
        .into_iter()
        .for_each(|number| put(number, &mut bytes));
    let (mut blocked_gap, mut exception_gap) = (gaps::from(first), gaps::from(first));
    blocked.iter().for_each(|code| put(blocked_gap(code.index()), &mut bytes));
    put(exceptions.len() as u32, &mut bytes);
    for &(code, value) in exceptions {
        put(exception_gap(code.index()), &mut bytes);
        put(value, &mut bytes);
    }
    bytes
}

/// Checks the payload of a block of `len` codes, whose exceptions have values up to `most`.
pub(crate) fn parse(payload: &[u8], len: u32, most: u32) -> Result<Parsed, &'static str> {
    let offset = |rest: &[u8]| payload.len() - rest.len();
    let mut rest = payload;
    let (form, count) = int(&mut rest).zip(int(&mut rest)).ok_or(MALFORMED)?;
    match form {
        0 | 1 => {}
        2 if count as usize == rest.len() => return Ok(Parsed::Dense { from: offset(rest) }),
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
    if rest.is_empty() { Ok(Parsed::Sparse(lists)) } else { Err(MALFORMED) }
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
}
