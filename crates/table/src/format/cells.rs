//! Distances as a plain array of little-endian cells, 1, 2 or 4 bytes wide. The largest value of
//! a cell marks a blockage, and the one below it a code that is cut off.

use ninja_safe_core::{Distance, memory};

/// The two marks in a cell of four bytes. [`Distance::new`] takes such a cell as it is.
pub(crate) const BLOCKED: u32 = u32::MAX;
pub(crate) const CUT_OFF: u32 = u32::MAX - 1;

/// The narrowest width that holds these distances.
#[inline(always)]
pub(crate) fn width(distances: &[Distance]) -> usize {
    let mut most = 0;
    for distance in distances {
        most = most.max(distance.turns().unwrap_or(0));
    }
    match most {
        ..0xfe => 1,
        0xfe..0xfffe => 2,
        _ => 4,
    }
}

#[inline(always)]
pub(crate) fn pack(distances: &[Distance], width: usize) -> Vec<u8> {
    let mut cells = memory::zeroed(width * distances.len());
    match width {
        1 => narrow::<1>(distances, cells.as_chunks_mut().0),
        2 => narrow::<2>(distances, cells.as_chunks_mut().0),
        _ => narrow::<4>(distances, cells.as_chunks_mut().0),
    }
    cells
}

#[inline(always)]
fn narrow<const WIDTH: usize>(distances: &[Distance], cells: &mut [[u8; WIDTH]]) {
    for (cell, &distance) in cells.iter_mut().zip(distances) {
        let wide = distance.turns().unwrap_or(BLOCKED - u32::from(distance == Distance::CUT_OFF));
        // Narrowing keeps the two marks at the top of a cell.
        cell.copy_from_slice(&wide.to_le_bytes()[..WIDTH]);
    }
}

/// Appends the cells, widened to four bytes.
pub(crate) fn unpack(cells: &[u8], width: usize, into: &mut Vec<u32>) {
    match width {
        1 => into.extend(cells.as_chunks::<1>().0.iter().map(widened)),
        2 => into.extend(cells.as_chunks::<2>().0.iter().map(widened)),
        _ => into.extend(cells.as_chunks::<4>().0.iter().map(widened)),
    }
}

/// `None` past the last cell.
#[inline(always)]
pub(crate) fn get(cells: &[u8], width: usize, at: usize) -> Option<u32> {
    match width {
        1 => cells.as_chunks::<1>().0.get(at).map(widened),
        2 => cells.as_chunks::<2>().0.get(at).map(widened),
        _ => cells.as_chunks::<4>().0.get(at).map(widened),
    }
}

#[inline(always)]
fn widened<const WIDTH: usize>(cell: &[u8; WIDTH]) -> u32 {
    let (top, mut bytes) = (u32::MAX >> (32 - 8 * WIDTH), [0; 4]);
    bytes[..WIDTH].copy_from_slice(cell);
    let value = u32::from_le_bytes(bytes);
    if value >= top - 1 { value | !top } else { value }
}
