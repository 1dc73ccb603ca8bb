//! Cuts a block's values into the pieces of format 2: runs of one value, and repeats of earlier codes.

use ninja_safe_core::Lock;

use crate::format::v2::block::{AT_BOUND, COVERED, Fill, Pieces};

/// Stands for the value of a listed blockage, which is never read.
pub(super) const LISTED: u32 = u32::MAX;
/// Stands for the value of an open code that has no bound, where only [`COVERED`] would be wrong.
pub(super) const NO_WAY: u32 = u32::MAX - 1;

/// Whether a place that should have `wanted` may be given `value`.
#[inline(always)]
pub(super) fn fits(wanted: u32, value: u32) -> bool {
    (wanted == value) | (wanted == LISTED) | (wanted == NO_WAY) & (value != COVERED)
}

/// Pieces that fit every place and the values that they give, unless that takes over `most`.
///
/// Each piece is the longest that can start where it does. A pattern repeats with the stride of
/// each of its `?`, and so do the detours that it causes, so only strides are tried as repeats.
pub(super) fn cut(lock: &Lock, wanted: &[u32], most: usize) -> Option<(Pieces, Vec<u32>)> {
    let mut pieces = Pieces { first: AT_BOUND, later: Vec::new() };
    let mut values = Vec::with_capacity(wanted.len());
    while values.len() < wanted.len() {
        let (start, rest) = (values.len(), &wanted[values.len()..]);
        let value = rest.iter().copied().find(|&wanted| wanted != LISTED);
        let value = value.filter(|&value| value != NO_WAY).unwrap_or(AT_BOUND);
        let mut len = rest.iter().take_while(|&&wanted| fits(wanted, value)).count();
        let (mut fill, mut stride) = (Fill::Value(value), 1);
        for slots in lock.slots().rev() {
            stride *= slots;
            if stride as usize > start || len == rest.len() {
                break;
            }
            let pairs = rest.iter().zip(values[start - stride as usize..].iter().cycle());
            let repeated = pairs.take_while(|&(&wanted, &value)| fits(wanted, value)).count();
            if repeated > len {
                (fill, len) = (Fill::Repeat(stride), repeated);
            }
        }
        match start {
            0 => pieces.first = value,
            _ if pieces.later.len() == most => return None,
            _ => pieces.later.push((start as u16, fill)),
        }
        fill.extend(&mut values, start + len);
    }
    Some((pieces, values))
}
