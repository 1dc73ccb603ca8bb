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

/// `None` past the last cell.
#[inline(always)]
pub(crate) fn get(cells: &[u8], width: usize, at: usize) -> Option<Distance> {
    match width {
        1 => cells.as_chunks::<1>().0.get(at).map(read),
        2 => cells.as_chunks::<2>().0.get(at).map(read),
        _ => cells.as_chunks::<4>().0.get(at).map(read),
    }
}

/// Whether every distance is below `size`, and at least its free distance of `base + extra`.
pub(crate) fn are_possible(
    cells: &[u8],
    width: usize,
    base: u32,
    extra: &[u16],
    size: u32,
) -> bool {
    fn check<const WIDTH: usize>(cells: &[u8], base: u32, extra: &[u16], size: u32) -> bool {
        let marks = (u32::MAX >> (32 - 8 * WIDTH)) - 1;
        cells.as_chunks::<WIDTH>().0.iter().zip(extra).fold(true, |possible, (cell, &extra)| {
            let value = number(cell);
            possible & ((value >= marks) | (value >= base + u32::from(extra)) & (value < size))
        })
    }
    match width {
        1 => check::<1>(cells, base, extra, size),
        2 => check::<2>(cells, base, extra, size),
        _ => check::<4>(cells, base, extra, size),
    }
}

#[inline(always)]
fn number<const WIDTH: usize>(cell: &[u8; WIDTH]) -> u32 {
    let mut bytes = [0; 4];
    bytes[..WIDTH].copy_from_slice(cell);
    u32::from_le_bytes(bytes)
}

#[inline]
fn value(distance: Distance) -> u32 {
    distance.turns().unwrap_or(u32::MAX - u32::from(distance == Distance::CUT_OFF))
}

#[inline]
fn read<const WIDTH: usize>(cell: &[u8; WIDTH]) -> Distance {
    let top = u32::MAX >> (32 - 8 * WIDTH);
    let value = number(cell);
    Distance::new(if value >= top - 1 { value | !top } else { value })
}
