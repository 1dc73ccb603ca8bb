//! Distances as a plain array of little-endian cells, 1, 2 or 4 bytes wide. The largest value of
//! a cell marks a blockage, and the one below it a code that is cut off.

use ninja_safe_core::Distance;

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
    #[inline(always)]
    fn fill<const WIDTH: usize>(distances: &[Distance]) -> Vec<u8> {
        let mut cells = vec![0; WIDTH * distances.len()];
        for (cell, &distance) in cells.as_chunks_mut::<WIDTH>().0.iter_mut().zip(distances) {
            // Narrowing keeps the two marks at the top of a cell.
            cell.copy_from_slice(&value(distance).to_le_bytes()[..WIDTH]);
        }
        cells
    }
    match width {
        1 => fill::<1>(distances),
        2 => fill::<2>(distances),
        _ => fill::<4>(distances),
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
