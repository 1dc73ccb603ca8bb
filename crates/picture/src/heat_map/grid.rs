//! Where a heat map puts each code, for programs that draw their own.

use ninja_safe_core::{Code, Lock};

use super::Slice;
use super::axis::Axis;
use super::placement::{Detail, Placement};

/// The rows and columns in which a heat map puts a lock's codes. Unlike a picture, it has a cell
/// for every code of any lock.
///
/// ```
/// use ninja_safe_core::Lock;
/// use ninja_safe_picture::Grid;
///
/// let grid = Grid::new(&Lock::default());
/// assert_eq!((&grid.across.wheels[..], grid.across.edges.len()), (&[1, 3][..], 100));
/// assert_eq!(grid.codes().nth(10).flatten(), Lock::default().code("0100").ok());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grid {
    /// The columns.
    pub across: GridAxis,
    /// The rows.
    pub down: GridAxis,
    /// The wheel that has a small map for each slot, laid out as the words on a page are.
    pub sliced: Option<usize>,
    placement: Placement,
}

/// The columns or the rows of a [`Grid`], in the pixels of an unsampled picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridAxis {
    /// The wheels nested along it, outermost first, each counted from 0 on the left.
    pub wheels: Vec<usize>,
    /// Where each cell begins.
    pub edges: Vec<u32>,
    /// The length of a cell.
    pub cell: u32,
    /// The length of them all, with the gaps between panels.
    pub length: u32,
    offsets: Vec<(u32, u32)>,
}

impl Grid {
    /// Lays out a lock.
    pub fn new(lock: &Lock) -> Self {
        let placement = Placement::new(&Slice::whole(lock), Detail::COARSE);
        let axis = |axis: &Axis| {
            let (edges, offsets) = axis.cells().into_iter().unzip();
            let (cell, length) = axis.unsampled();
            GridAxis { wheels: axis.wheels().collect(), edges, cell, length, offsets }
        };
        let sliced = placement.sliced.map(|wheel| wheel.number - 1);
        Self { across: axis(&placement.across), down: axis(&placement.down), sliced, placement }
    }

    /// The code in each cell, row by row. The last row of small maps may be short of some.
    pub fn codes(&self) -> impl Iterator<Item = Option<Code>> {
        self.down.offsets.iter().flat_map(move |&row| {
            let code = move |&column| self.placement.position(row, column).map(Code::from_index);
            self.across.offsets.iter().map(code)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_one_cell_where_a_picture_has_it() {
        for lock in ["7", "10^4", "2^9", "5x7x3", "7s^5", "2x2x2x40", "2000x3"] {
            let lock: Lock = lock.parse().unwrap();
            let grid = Grid::new(&lock);
            let placement = &grid.placement;
            let mut codes: Vec<_> = grid.codes().flatten().collect();
            codes.sort_unstable();
            assert!(codes.into_iter().eq(lock.codes()), "{lock}");

            let (pixels, columns) = (placement.pixels(|index| index), grid.across.edges.len());
            let is_sampled = placement.across.is_sampled() || placement.down.is_sampled();
            for (at, code) in grid.codes().enumerate().filter(|_| !is_sampled) {
                let (x, y) = (grid.across.edges[at % columns], grid.down.edges[at / columns]);
                assert_eq!(pixels[(y * grid.across.length + x) as usize], code.map(Code::index));
            }
        }
    }
}
