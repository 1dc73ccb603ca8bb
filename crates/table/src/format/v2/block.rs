//! A block of format 2, which is read straight from the file's bytes.
//!
//! It gives each code a *value*: cut off, blocked, or the turns beyond its bound. The first of three
//! layers that has the code decides: the listed blockages, the exceptions (codes with a value of
//! their own), and the *pieces*. A piece is a run of one value or a repeat of earlier codes, so the
//! regular stripes that a pattern causes take only a few.

use ninja_safe_core::memory;

use super::set::{Set, word};
use crate::format::cells;
use crate::format::gaps::{int, put};
use crate::format::record::MALFORMED;

/// The value of an open code that cannot be reached.
pub(crate) const CUT_OFF: u32 = 0;
/// The value of a code that a pattern blocks.
pub(crate) const COVERED: u32 = 1;
/// The value of a code that takes as many turns as its bound. Each turn more adds one.
pub(crate) const AT_BOUND: u32 = 2;

/// The bytes of each piece but the first.
pub(crate) const PIECE: usize = 6;
const REPEAT: u32 = 1 << 31;

/// What the places from one piece's start to the next one's have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Value(u32),
    /// What the pieces give the place this many before.
    Repeat(u32),
}

impl Fill {
    /// Continues `values` to `end`.
    pub(crate) fn extend(self, values: &mut Vec<u32>, end: usize) {
        match self {
            Self::Value(value) => values.resize(end, value),
            Self::Repeat(back) => {
                let from = values.len() - back as usize;
                while values.len() < end {
                    values.extend_from_within(from..values.len().min(from + end - values.len()));
                }
            }
        }
    }
}

/// A value for every place: `first`, until the first of `later` starts.
#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    pub(crate) first: u32,
    pub(crate) later: Vec<(u16, Fill)>,
}

/// The [cell](cells) that a value stands for. `bound` is `None` where even a free lock has no way.
#[inline(always)]
pub(crate) fn cell(value: u32, bound: Option<u32>) -> u32 {
    match (value, bound) {
        (COVERED, _) => cells::BLOCKED,
        (CUT_OFF, _) | (_, None) => cells::CUT_OFF,
        (_, Some(bound)) => bound + (value - AT_BOUND),
    }
}

/// The bits that each exception takes, if their values are `spread` apart.
pub(crate) fn width(spread: u32) -> u32 {
    u32::BITS - spread.leading_zeros()
}

/// The payload of a block of `len` codes. `values` are those of the `exceptions`.
pub(crate) fn payload(
    len: u32,
    listed: &[u32],
    pieces: &Pieces,
    exceptions: &[u32],
    values: &[u32],
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    Set::put(listed, len, &mut bytes);
    put(pieces.first, &mut bytes);
    put(pieces.later.len() as u32, &mut bytes);
    for &(start, fill) in &pieces.later {
        let number = match fill {
            Fill::Value(value) => value,
            Fill::Repeat(back) => REPEAT + back,
        };
        bytes.extend(start.to_le_bytes().into_iter().chain(number.to_le_bytes()));
    }
    Set::put(exceptions, len, &mut bytes);
    if let Some((&least, &most)) = values.iter().min().zip(values.iter().max()) {
        let (width, mut pending, mut bits) = (width(most - least), 0u64, 0);
        [least, width].into_iter().for_each(|number| put(number, &mut bytes));
        memory::reserve(&mut bytes, values.len() * width as usize / 8 + 16);
        for value in values {
            (pending, bits) = (pending | u64::from(value - least) << bits, bits + width);
            if bits >= 32 {
                bytes.extend((pending as u32).to_le_bytes());
                (pending, bits) = (pending >> 32, bits - 32);
            }
        }
        bytes.extend(&pending.to_le_bytes()[..bits.div_ceil(8) as usize]);
    }
    bytes
}

/// Where the layers are in a payload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layers {
    listed_len: u16,
    exceptions_len: u16,
    exceptions_from: u32,
}

impl Layers {
    /// Checks the payload of a block of `len` codes, in a lock of `size`.
    pub(crate) fn parse(payload: &[u8], len: u32, size: u32) -> Result<Self, &'static str> {
        let offset = |rest: &[u8]| payload.len() - rest.len();
        let possible = |value: u32| {
            if value < size + AT_BOUND { Ok(()) } else { Err("it holds an impossible distance") }
        };
        let mut rest = payload;
        Set::take(&mut rest, len)?;
        let listed_len = offset(rest) as u16;

        let (first, pieces) = take_pieces(&mut rest).ok_or(MALFORMED)?;
        possible(first)?;
        let mut before = 0;
        for (start, fill) in pieces.iter().map(piece) {
            match fill {
                _ if start <= before || start >= len => return Err(MALFORMED),
                Fill::Repeat(back) if back == 0 || back > start => return Err(MALFORMED),
                Fill::Repeat(_) => {}
                Fill::Value(value) => possible(value)?,
            }
            before = start;
        }

        let exceptions_from = offset(rest);
        let count = Set::take(&mut rest, len)?.count;
        let exceptions_len = (offset(rest) - exceptions_from) as u16;
        let (least, width) = match count {
            0 => (0, 0),
            _ => int(&mut rest).zip(int(&mut rest)).ok_or(MALFORMED)?,
        };
        possible(least)?;
        if width > 31 || rest.len() != (count * width).div_ceil(8) as usize {
            return Err(MALFORMED);
        }
        Ok(Self { listed_len, exceptions_len, exceptions_from: exceptions_from as u32 })
    }

    #[inline]
    pub(crate) fn listed(self, payload: &[u8], len: u32) -> Set<'_> {
        Set::checked(&payload[..self.listed_len.into()], len)
    }

    /// The exceptions, and the value of each by its rank.
    #[inline]
    pub(crate) fn exceptions(self, payload: &[u8], len: u32) -> (Set<'_>, impl Fn(u32) -> u32) {
        let rest = &payload[self.exceptions_from as usize..];
        let (set, mut rest) = rest.split_at(self.exceptions_len.into());
        let (least, width) = int(&mut rest).zip(int(&mut rest)).unwrap_or_default();
        let value = move |rank: u32| {
            let bits = word(rest, (rank * width / 8) as usize) >> (rank * width % 8);
            least + (bits as u32 & ((1 << width) - 1))
        };
        (Set::checked(set, len), value)
    }

    /// The first value, and the later pieces.
    #[inline]
    pub(crate) fn pieces(self, payload: &[u8]) -> (u32, &[[u8; PIECE]]) {
        take_pieces(&mut &payload[self.listed_len.into()..]).unwrap_or_default()
    }

    /// The value of one place. A listed blockage counts as covered.
    pub(crate) fn get(self, payload: &[u8], len: u32, mut place: u32) -> u32 {
        if self.listed(payload, len).has(place) {
            return COVERED;
        }
        let (exceptions, value) = self.exceptions(payload, len);
        if let Some(rank) = exceptions.rank(place) {
            return value(rank);
        }
        let (first, pieces) = self.pieces(payload);
        // Each repeat leads to an earlier piece.
        loop {
            match pieces[..pieces.partition_point(|at| piece(at).0 <= place)].last().map(piece) {
                None => return first,
                Some((_, Fill::Value(value))) => return value,
                Some((start, Fill::Repeat(back))) => place = start - back + (place - start) % back,
            }
        }
    }

    /// As [`get`](Self::get), for every place, into the empty `values`.
    pub(crate) fn all(self, payload: &[u8], len: u32, values: &mut Vec<u32>) {
        let (first, pieces) = self.pieces(payload);
        let mut fill = Fill::Value(first);
        for (start, next) in pieces.iter().map(piece) {
            std::mem::replace(&mut fill, next).extend(values, start as usize);
        }
        fill.extend(values, len as usize);
        let ((exceptions, value), mut rank) = (self.exceptions(payload, len), 0);
        exceptions.each(|place| {
            values[place as usize] = value(rank);
            rank += 1;
        });
        self.listed(payload, len).each(|place| values[place as usize] = COVERED);
    }
}

#[inline]
fn take_pieces<'a>(rest: &mut &'a [u8]) -> Option<(u32, &'a [[u8; PIECE]])> {
    let (first, count) = int(rest).zip(int(rest))?;
    Some((first, rest.split_off(..(count as usize).checked_mul(PIECE)?)?.as_chunks().0))
}

#[inline]
fn piece(&[a, b, c, d, e, f]: &[u8; PIECE]) -> (u32, Fill) {
    let number = u32::from_le_bytes([c, d, e, f]);
    let fill = number.checked_sub(REPEAT).map_or(Fill::Value(number), Fill::Repeat);
    (u16::from_le_bytes([a, b]).into(), fill)
}
