//! Where each code of a lock lies in a heat map.
//!
//! The last wheel runs across and the one before it down. Each earlier wheel repeats the map so far
//! along its shorter side, so `3^4` begins like this:
//!
//! ```text
//! 0000 0001 0002   0100 0101 0102   0200 0201 0202
//! 0010 0011 0012   0110 0111 0112   0210 0211 0212
//! 0020 0021 0022   0120 0121 0122   0220 0221 0222
//!
//! 1000 1001 1002   1100 1101 1102   1200 1201 1202
//! ```
//!
//! Where that would make a long strip, as three wheels do, one wheel is taken out. Each of its slots
//! gets a small map of its own, a *sheet*, and the sheets are laid out as the words on a page are.

use ninja_safe_core::Code;

use super::Slice;
use super::axis::{Axis, Wheel};
use crate::scene::{At, Picture, Style};

pub(super) const LEFT: u32 = 84;
/// The top of a map without sheets, and the room for a sheet's caption.
pub(super) const TOP: u32 = 84;
const CAPTION: u32 = 26;
/// The side that a map aims for.
const SIDE: u32 = 900;
/// The most pixels that one code takes, and the fewest that a whole axis does.
const LARGEST_CELL: u32 = 48;

/// How large a map of many codes may grow.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// The pixels that a code gets if they fit, and the most that an axis has before it is sampled.
    cell: u32,
    longest: u32,
}

impl Detail {
    /// For shades, which still read well when they are sampled.
    pub(super) const COARSE: Self = Self { cell: 1, longest: 1600 };
    /// For walls and a path between them, which do not.
    pub(super) const FINE: Self = Self { cell: 3, longest: 4200 };
}

#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub(super) across: Axis,
    pub(super) down: Axis,
    pub(super) top: u32,
    /// The wheel that has a sheet for each slot, laid out as the words on a page are.
    pub(super) sliced: Option<Wheel>,
    columns: u32,
}

impl Placement {
    pub(super) fn new(shown: &Slice, detail: Detail) -> Self {
        let mut wheels = shown.free.clone();
        // An odd wheel out would stretch the map into a strip.
        let [wide, high] = nest(&wheels).1;
        let is_strip = wheels.len() > 3 && wide.max(high) > 3 * wide.min(high);
        let fewest = (0..wheels.len()).min_by_key(|&at| wheels[at].slots);
        let sliced = fewest.filter(|_| wheels.len() == 3 || is_strip).map(|at| wheels.remove(at));
        let (nested, cells) = nest(&wheels);

        let count = sliced.map_or(1, |wheel| wheel.slots);
        let grid = |columns: u32| [columns, count.div_ceil(columns)];
        let side = |columns: u32| (columns * cells[0]).max(grid(columns)[1] * cells[1]);
        let columns =
            (1..=count).rev().min_by_key(|&columns| (side(columns), columns * grid(columns)[1]));
        let columns = columns.unwrap_or(1);
        let least = (detail.longest / side(columns)).clamp(1, detail.cell);
        let cell = (SIDE / side(columns)).clamp(least, LARGEST_CELL);
        let [across, down] = [(0, CAPTION * 2 / 3), (1, CAPTION)].map(|(axis, between)| {
            let cell = cell.max(LARGEST_CELL.div_ceil(cells[axis]));
            Axis::new(&nested[axis], cell, grid(columns)[axis], between, detail.longest)
        });
        let top = TOP + sliced.map_or(0, |_| CAPTION / 2);
        Self { across, down, top, sliced, columns }
    }

    /// The position, among the codes that are shown, of the one where a row and a column meet. Each
    /// is given as its sheet and its offset.
    pub(super) fn position(&self, row: (u32, u32), column: (u32, u32)) -> Option<u32> {
        let (count, step) = self.sliced.map_or((1, 0), |wheel| (wheel.slots, wheel.step));
        let sheet = row.0 * self.columns + column.0;
        (sheet < count).then(|| sheet * step + row.1 + column.1)
    }

    /// Paints the position of the code at each pixel, row by row, or `None` in a gap.
    pub(super) fn pixels<T>(&self, paint: impl Fn(Option<u32>) -> T) -> Vec<T> {
        let position = |row: Option<_>, column: Option<_>| self.position(row?, column?);
        let (columns, rows) = (self.across.offsets(), self.down.offsets());
        let all = rows.iter().flat_map(|&row| columns.iter().map(move |&at| position(row, at)));
        all.map(paint).collect()
    }

    /// The width and the height of a code.
    pub(super) fn cell_size(&self) -> At {
        (self.across.cell(), self.down.cell())
    }

    /// The middle of a code in the picture. For a code off the slice, that of its shadow on it.
    pub(super) fn place(&self, code: Code) -> At {
        let sheet = self.sliced.map_or(0, |wheel| wheel.slot(code));
        let x = self.across.centre(sheet % self.columns, code);
        (f64::from(LEFT) + x, f64::from(self.top) + self.down.centre(sheet / self.columns, code))
    }

    /// The middle of the map, in the picture.
    pub(super) fn middle(&self) -> At {
        let half = |axis: &Axis| f64::from(axis.length) / 2.0;
        (f64::from(LEFT) + half(&self.across), f64::from(self.top) + half(&self.down))
    }

    /// The pixels of a code's shorter side.
    pub(super) fn cell(&self) -> f64 {
        self.across.cell().min(self.down.cell())
    }

    /// `names` are those of the horizontal and the vertical axis, in place of their wheels'.
    pub(super) fn label(&self, picture: &mut Picture, names: Option<[&str; 2]>) {
        let Self { across, down, .. } = self;
        let (left, top) = (f64::from(LEFT), f64::from(self.top));
        let bottom = top + f64::from(down.length);
        let count = self.sliced.map_or(1, |wheel| wheel.slots);
        for (slot, x) in across.ticks() {
            // The last row of sheets may be short.
            let column = (0..self.columns).rfind(|&column| across.span(column).0 <= x).unwrap_or(0);
            let (y, height) = down.span((count - 1 - column) / self.columns);
            picture.text((left + x, top + y + height + 14.0), Style::Middle, slot.to_string());
        }
        for (slot, y) in down.ticks() {
            picture.text((left - 10.0, top + y), Style::End, slot.to_string());
        }
        // A label longer than its axis begins with it, so that it stays in the picture.
        let middle = |axis: &Axis, label: &str| {
            f64::from(axis.length).max(label.len() as f64 * Style::Middle.pitch()) / 2.0
        };
        let [x, y] = names.map_or([across.label(), down.label()], |names| names.map(String::from));
        picture.text((left + middle(across, &x), bottom + 38.0), Style::Middle, x);
        picture.text((22.0, top + middle(down, &y)), Style::Upright, y);

        let Some(wheel @ Wheel { slots, .. }) = self.sliced else { return };
        let caption = |slot| format!("wheel {} at {slot}", wheel.letter());
        let has_room = caption(slots).len() as f64 * Style::Middle.pitch() <= across.span(0).1;
        for slot in 0..slots {
            let ((x, width), (y, _)) =
                (across.span(slot % self.columns), down.span(slot / self.columns));
            let text = if has_room || slot == 0 { caption(slot) } else { slot.to_string() };
            picture.text((left + x + width / 2.0, top + y - 10.0), Style::Middle, text);
        }
    }
}

/// The wheels of the horizontal and the vertical axis, innermost first, and the codes along each.
/// From the last wheel back, each goes round the shorter.
fn nest(wheels: &[Wheel]) -> ([Vec<Wheel>; 2], [u32; 2]) {
    let (mut nested, mut cells) = ([Vec::new(), Vec::new()], [1, 1]);
    for &wheel in wheels.iter().rev() {
        let axis = usize::from(cells[1] < cells[0]);
        nested[axis].push(wheel);
        cells[axis] *= wheel.slots;
    }
    (nested, cells)
}
