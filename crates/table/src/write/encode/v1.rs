//! Turns distances into a block of format 1, in about its smallest form.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use ninja_safe_core::{Code, Distance, Distances};

use crate::format::v1::{Block, Sparse};
use crate::format::{cells, record};

pub(super) fn payload_of(distances: &Distances, indices: &Range<u32>) -> Vec<u8> {
    listed(distances, indices).unwrap_or_else(|| smallest(distances, indices))
}

/// The payload straight from what the search listed, when no other form could be smaller.
fn listed(distances: &Distances, indices: &Range<u32>) -> Option<Vec<u8>> {
    let (block, rivals) = if let Some(exceptions) = distances.exceptions(indices.clone()) {
        let with_free =
            |&(code, distance)| (code, distance, Distance::new(distances.free().get(code)));
        let sparse = sparse(distances, indices, exceptions.iter().map(with_free));
        // The other sparse form lists every direct code, at two bytes or more.
        let direct = indices.len() - sparse.blocked.len() - exceptions.len();
        let other = sparse.blocked.len() + 2 * direct;
        (Block::Direct(sparse), other.min(indices.len()))
    } else if !distances.may_reach(indices.clone()) {
        (Block::CutOff(sparse(distances, indices, [])), indices.len())
    } else {
        return None;
    };
    Some(payload(&block)).filter(|bytes| bytes.len() <= rivals)
}

fn smallest(distances: &Distances, indices: &Range<u32>) -> Vec<u8> {
    let (all, free) = (distances.within(indices.clone()), distances.free().within(indices.clone()));
    let ([blocked, cut_off, direct], cells) = dispatch!(Level::new(), _ => {
        let mut counts = [0u32; 3];
        for (&distance, &free) in all.iter().zip(&free) {
            counts[0] += u32::from(distance == Distance::BLOCKED);
            counts[1] += u32::from(distance == Distance::CUT_OFF);
            counts[2] += u32::from(distance == free);
        }
        (counts, cells::pack(&all, cells::width(&all)))
    });
    let mut best = payload(&Block::Dense(&cells));
    for (by_default, is_direct) in [(direct, true), (cut_off, false)] {
        let exceptions = all.len() as u32 - blocked - by_default;
        // A list is slower than cells to write and to read, so it has to save something.
        if (blocked + 2 * exceptions) as usize >= best.len().min(cells.len() - cells.len() / 16) {
            continue;
        }
        let codes = indices.clone().map(Code::from_index).zip(all.iter().copied()).zip(&free);
        let exceptions = codes.filter(|&((_, distance), &free)| {
            distance != Distance::BLOCKED
                && distance != if is_direct { free } else { Distance::CUT_OFF }
        });
        let sparse = sparse(
            distances,
            indices,
            exceptions.map(|((code, distance), &free)| (code, distance, free)),
        );
        let bytes = payload(&if is_direct { Block::Direct(sparse) } else { Block::CutOff(sparse) });
        if bytes.len() < best.len() {
            best = bytes;
        }
    }
    best
}

/// Each exception has its distance and its free distance.
fn sparse(
    distances: &Distances,
    indices: &Range<u32>,
    exceptions: impl IntoIterator<Item = (Code, Distance, Distance)>,
) -> Sparse {
    let gaps = || {
        let mut next = indices.start;
        move |code: Code| (code.index() - std::mem::replace(&mut next, code.index() + 1)) as u16
    };
    let mut buffer = Vec::new();
    let blocked = distances.safe().list_blocked(indices.clone(), &mut buffer);
    let blocked = blocked.iter().copied().map(gaps()).collect();
    let mut gap = gaps();
    let exceptions = exceptions.into_iter().map(|(code, distance, free)| {
        (gap(code), distance.turns().zip(free.turns()).map_or(0, |(turns, free)| turns - free + 1))
    });
    Sparse { blocked, exceptions: exceptions.collect() }
}

fn payload(block: &Block<'_>) -> Vec<u8> {
    let likely = match block {
        Block::Direct(sparse) | Block::CutOff(sparse) => {
            sparse.blocked.len() + 4 * sparse.exceptions.len()
        }
        Block::Dense(cells) => cells.len(),
    };
    let mut bytes = Vec::with_capacity(likely + 32);
    record::encode(block, &mut bytes);
    bytes
}
