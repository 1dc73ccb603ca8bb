//! A set of places in a block, stored as a list of its members, a list of the others, or a bitset.
//! Its count decides which, so it never takes much over a bit for each place.

use crate::format::gaps::{self, Places, int, put};
use crate::format::record::MALFORMED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The gaps of its places.
    Members,
    /// The gaps of the places that it lacks.
    Others,
    Bits,
}

impl Form {
    fn of(count: u32, len: u32) -> Self {
        match () {
            () if count <= len / 8 => Self::Members,
            () if len - count <= len / 8 => Self::Others,
            () => Self::Bits,
        }
    }
}

/// Some of the places below `len`, as they lie in a payload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Set<'a> {
    pub(crate) count: u32,
    len: u32,
    bytes: &'a [u8],
}

impl<'a> Set<'a> {
    /// Appends the set of these ascending places.
    pub(super) fn put(places: &[u32], len: u32, bytes: &mut Vec<u8>) {
        put(places.len() as u32, bytes);
        let mut gap_to = gaps::from(0);
        let mut gap = |place: u32| put(gap_to(place), bytes);
        match Form::of(places.len() as u32, len) {
            Form::Members => places.iter().copied().for_each(gap),
            Form::Others => each_other(places.iter().copied(), len, &mut gap),
            Form::Bits => {
                let at = bytes.len();
                bytes.resize(at + len.div_ceil(8) as usize, 0);
                places.iter().for_each(|place| bytes[at + *place as usize / 8] |= 1 << (place % 8));
            }
        }
    }

    /// Roughly the bytes of a set of `count` scattered places.
    pub(crate) fn likely_size(count: u32, len: u32) -> u32 {
        let gaps = count.min(len - count);
        (gaps + 2 * gaps.min(len / 512)).min(len / 8)
    }

    /// Checks a set, and takes it off the front.
    pub(super) fn take(rest: &mut &'a [u8], len: u32) -> Result<Self, &'static str> {
        let count = int(rest).filter(|&count| count <= len).ok_or(MALFORMED)?;
        let bytes = *rest;
        match Form::of(count, len) {
            Form::Members => gaps::skip(rest, count, len)?,
            Form::Others => gaps::skip(rest, len - count, len)?,
            Form::Bits => {
                let bits = rest.split_off(..len.div_ceil(8) as usize).ok_or(MALFORMED)?;
                if ones_below(bits, len) != count || bits[bits.len() - 1] >> ((len - 1) % 8) > 1 {
                    return Err(MALFORMED);
                }
            }
        }
        Ok(Self { count, len, bytes: &bytes[..bytes.len() - rest.len()] })
    }

    /// The set in exactly the bytes that [`take`](Self::take) took.
    #[inline]
    pub(super) fn checked(mut bytes: &'a [u8], len: u32) -> Self {
        Self { count: int(&mut bytes).unwrap_or(0), len, bytes }
    }

    pub(crate) fn form(self) -> Form {
        Form::of(self.count, self.len)
    }

    #[inline]
    pub(crate) fn has(self, place: u32) -> bool {
        match self.form() {
            Form::Members => Places::new(self.bytes).has(place),
            Form::Others => !Places::new(self.bytes).has(place),
            Form::Bits => self.bytes[place as usize / 8] >> (place % 8) & 1 == 1,
        }
    }

    /// How many of its places are below `place`, if it has that one.
    #[inline]
    pub(super) fn rank(self, place: u32) -> Option<u32> {
        let form = self.form();
        if form == Form::Bits {
            return self.has(place).then(|| ones_below(self.bytes, place));
        }
        let (below, is_listed) = Places::new(self.bytes).rank(place);
        if form == Form::Members {
            is_listed.then_some(below)
        } else {
            (!is_listed).then_some(place - below)
        }
    }

    /// Visits its places in order.
    #[inline]
    pub(crate) fn each(self, mut visit: impl FnMut(u32)) {
        match self.form() {
            Form::Members => Places::new(self.bytes).for_each(visit),
            Form::Others => each_other(Places::new(self.bytes), self.len, &mut visit),
            Form::Bits => {
                for first in (0..self.len).step_by(64) {
                    let mut left = word(self.bytes, first as usize / 8);
                    while left != 0 {
                        visit(first + left.trailing_zeros());
                        left &= left - 1;
                    }
                }
            }
        }
    }
}

/// Visits the places below `len` that are not among `places`.
#[inline]
fn each_other(places: impl Iterator<Item = u32>, len: u32, visit: &mut impl FnMut(u32)) {
    let mut next = 0;
    for place in places.chain([len]) {
        (next..place).for_each(&mut *visit);
        next = place + 1;
    }
}

/// The eight bytes from `at` on, with zeros for those past the end.
#[inline(always)]
pub(super) fn word(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    let short = || rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    rest.first_chunk().map_or_else(short, |&chunk| u64::from_le_bytes(chunk))
}

fn ones_below(bits: &[u8], place: u32) -> u32 {
    let whole = place as usize / 64 * 8;
    let words = bits[..whole].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    let last = word(bits, whole) & ((1 << (place % 64)) - 1);
    words.map(u64::count_ones).sum::<u32>() + last.count_ones()
}
