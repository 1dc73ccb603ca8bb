//! Distances as a plain array of little-endian cells, 1, 2 or 4 bytes wide. The largest value of
//! a cell marks a blockage, and the one below it a code that is cut off.

use ninja_safe_core::Distance;

/// The narrowest width that holds these distances.
pub(crate) fn width(distances: &[Distance]) -> usize {
    match distances.iter().map(|distance| distance.turns().unwrap_or(0)).max() {
        None | Some(..0xfe) => 1,
        Some(..0xfffe) => 2,
        Some(_) => 4,
    }
}

pub(crate) fn pack(distances: &[Distance], width: usize) -> Vec<u8> {
    // Narrowing keeps the two marks at the top of a cell.
    let values = distances.iter().map(|&distance| value(distance));
    match width {
        1 => values.map(|value| value as u8).collect(),
        2 => values.flat_map(|value| (value as u16).to_le_bytes()).collect(),
        _ => values.flat_map(u32::to_le_bytes).collect(),
    }
}

pub(crate) fn unpack(cells: &[u8], width: usize) -> Vec<Distance> {
    match width {
        1 => cells.as_chunks::<1>().0.iter().map(read).collect(),
        2 => cells.as_chunks::<2>().0.iter().map(read).collect(),
        _ => cells.as_chunks::<4>().0.iter().map(read).collect(),
    }
}

#[inline]
pub(crate) fn get(cells: &[u8], width: usize, at: usize) -> Distance {
    match width {
        1 => read(&[cells[at]]),
        2 => read(&cells.as_chunks::<2>().0[at]),
        _ => read(&cells.as_chunks::<4>().0[at]),
    }
}

#[inline]
fn value(distance: Distance) -> u32 {
    distance.turns().unwrap_or(u32::MAX - u32::from(distance == Distance::CUT_OFF))
}

#[inline]
fn read<const WIDTH: usize>(cell: &[u8; WIDTH]) -> Distance {
    let top = u32::MAX >> (32 - 8 * WIDTH);
    let value = cell.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
    Distance::new(if value >= top - 1 { value | !top } else { value })
}
