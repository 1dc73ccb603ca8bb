//! Turns distances into a block of format 1, in about its smallest form.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use ninja_safe_core::{Code, Distance};

use super::Encoder;
use crate::format::cells;
use crate::format::v1::{dense_payload, sparse_payload};

pub(super) fn payload_of(encoder: &Encoder<'_>, indices: &Range<u32>) -> Vec<u8> {
    listed(encoder, indices).unwrap_or_else(|| smallest(encoder, indices))
}

/// The payload straight from what the search listed, when no other form could be smaller.
fn listed(encoder: &Encoder<'_>, indices: &Range<u32>) -> Option<Vec<u8>> {
    let (Encoder { distances, listed, bounds, head }, mut buffer) = (encoder, Vec::new());
    let (is_direct, exceptions) = match distances.exceptions(indices.clone()) {
        Some(exceptions) => (true, exceptions),
        None if !distances.may_reach(indices.clone()) => (false, &[][..]),
        None => return None,
    };
    let blocked = listed.list_blocked(indices.clone(), &mut buffer);
    let own = |&(code, distance): &_| (code, value(distance, bounds.get(head, code)));
    let own: Vec<_> = exceptions.iter().map(own).collect();
    let bytes = sparse_payload(is_direct, indices.start, blocked, &own);
    // Cells take a byte each. The other sparse form lists every direct code, at two bytes or more.
    let other = blocked.len() + 2 * (indices.len() - blocked.len() - exceptions.len());
    (bytes.len() <= indices.len() && (!is_direct || bytes.len() <= other)).then_some(bytes)
}

fn smallest(encoder: &Encoder<'_>, indices: &Range<u32>) -> Vec<u8> {
    let (Encoder { distances, listed, bounds, head }, mut buffer) = (encoder, Vec::new());
    let (all, free) = (distances.within(indices.clone()), bounds.within(head, indices.clone()));
    let ([blocked, cut_off, direct], cells) = dispatch!(Level::new(), _ => {
        let mut counts = [0u32; 3];
        for (&distance, &free) in all.iter().zip(&free) {
            counts[0] += u32::from(distance == Distance::BLOCKED);
            counts[1] += u32::from(distance == Distance::CUT_OFF);
            counts[2] += u32::from(distance == free);
        }
        (counts, cells::pack(&all, cells::width(&all)))
    });
    let mut best = dense_payload(&cells);
    for (by_default, is_direct) in [(direct, true), (cut_off, false)] {
        let exceptions = all.len() as u32 - blocked - by_default;
        // A list is slower than cells to write and to read, so it has to save something.
        if (blocked + 2 * exceptions) as usize >= best.len().min(cells.len() - cells.len() / 16) {
            continue;
        }
        let own = |((code, &distance), &free): ((Code, &Distance), &Distance)| {
            let usual = if is_direct { free } else { Distance::CUT_OFF };
            (distance != Distance::BLOCKED && distance != usual)
                .then(|| (code, value(distance, free.turns())))
        };
        let own: Vec<_> =
            indices.clone().map(Code::from_index).zip(&all).zip(&free).filter_map(own).collect();
        let blocked = listed.list_blocked(indices.clone(), &mut buffer);
        let bytes = sparse_payload(is_direct, indices.start, blocked, &own);
        if bytes.len() < best.len() {
            best = bytes;
        }
    }
    best
}

/// An exception's value: 0 for cut off, or one more than its turns beyond the bound.
fn value(distance: Distance, bound: Option<u32>) -> u32 {
    distance.turns().zip(bound).map_or(0, |(turns, bound)| turns - bound + 1)
}
