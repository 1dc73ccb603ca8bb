//! The horizontal or the vertical axis of a heat map: which pixels belong to which slots.
//!
//! Several wheels may share an axis, as hours and minutes share a timeline. An axis with more codes
//! than pixels is *sampled*: each pixel shows one of the codes that it covers.

use ninja_safe_core::{Code, Lock};

use crate::scene::round_step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wheel {
    /// From 1 on the left.
    pub(super) number: usize,
    pub(super) slots: u32,
    /// What one slot adds to a code's index, and to its position among the codes that are shown.
    pub(super) stride: u32,
    pub(super) step: u32,
}

impl Wheel {
    pub(super) fn letter(self) -> String {
        Lock::letter(self.number - 1)
    }

    pub(super) fn slot(self, code: Code) -> u32 {
        code.index() / self.stride % self.slots
    }
}

#[derive(Clone, Copy, Debug)]
struct Nested {
    wheel: Wheel,
    /// The pixels that one slot takes, without and with the gap after it.
    extent: u32,
    pitch: u32,
}

/// The same wheels, once for each of the sheets that lie along it.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// From the innermost out.
    wheels: Vec<Nested>,
    sheets: u32,
    /// Before sampling: the pixels of one code, of a sheet without and with its gap, and of all.
    cell: u32,
    extent: u32,
    pitch: u32,
    full: u32,
    /// The pixels of the axis in the picture.
    pub(super) length: u32,
}

impl Axis {
    /// `between` is the gap between sheets, in the picture's pixels. An axis that would have more
    /// than `longest` of those is sampled.
    pub(super) fn new(
        wheels: &[Wheel],
        cell: u32,
        sheets: u32,
        between: u32,
        longest: u32,
    ) -> Self {
        let (mut extent, mut gap) = (cell, 0);
        let cells = sheets * wheels.iter().map(|wheel| wheel.slots).product::<u32>();
        let shrink = (cell * cells).div_ceil(longest);
        // Gaps round tiny panels would crowd out the codes, and if sampled would come and go.
        let (least_panel, widening) =
            if shrink > 1 { (100 * shrink, 2 * shrink) } else { (16, (cell / 2).clamp(1, 4)) };
        let nest = |(depth, &wheel): (usize, &Wheel)| {
            if depth > 0 && extent >= least_panel {
                gap += widening;
            }
            let nested = Nested { wheel, extent, pitch: extent + gap };
            extent = nested.pitch * wheel.slots - gap;
            nested
        };
        let wheels = wheels.iter().enumerate().map(nest).collect();
        let between = between.min(longest / 4 / sheets);
        let room = longest - (sheets - 1) * between;
        let gap = if shrink > 1 { between * (sheets * extent).div_ceil(room) } else { between };
        let (pitch, full) = (extent + gap, sheets * (extent + gap) - gap);
        let length = if shrink > 1 { longest } else { full };
        Self { wheels, sheets, cell, extent, pitch, full, length }
    }

    pub(super) fn is_sampled(&self) -> bool {
        self.length < self.full
    }

    /// The pixels of one code in the picture.
    pub(super) fn cell(&self) -> f64 {
        self.scaled(self.cell.into())
    }

    fn scaled(&self, pixels: f64) -> f64 {
        pixels * f64::from(self.length) / f64::from(self.full)
    }

    /// Where a sheet begins, and its length.
    pub(super) fn span(&self, sheet: u32) -> (f64, f64) {
        (self.scaled((sheet * self.pitch).into()), self.scaled(self.extent.into()))
    }

    /// For each pixel, its sheet and what it adds to a code's position, or `None` in a gap.
    pub(super) fn offsets(&self) -> Vec<Option<(u32, u32)>> {
        let offset = |pixel: u32| {
            let at = (u64::from(pixel) * u64::from(self.full) / u64::from(self.length)) as u32;
            let mut rest = Some(at % self.pitch).filter(|&rest| rest < self.extent)?;
            let offset = self.wheels.iter().rev().try_fold(0, |offset, nested| {
                let slot = rest / nested.pitch;
                rest %= nested.pitch;
                (rest < nested.extent).then_some(offset + slot * nested.wheel.step)
            });
            Some((at / self.pitch, offset?))
        };
        (0..self.length).map(offset).collect()
    }

    /// Before sampling, the pixels of one code and of the whole axis.
    pub(super) fn unsampled(&self) -> (u32, u32) {
        (self.cell, self.full)
    }

    /// For each cell in order, its first pixel before sampling, then its sheet and its offset.
    pub(super) fn cells(&self) -> Vec<(u32, (u32, u32))> {
        let sheets = (0..self.sheets).map(|sheet| (sheet * self.pitch, (sheet, 0))).collect();
        self.wheels.iter().rev().fold(sheets, |outer: Vec<_>, &Nested { wheel, pitch, .. }| {
            let within = |(edge, (sheet, offset))| {
                (0..wheel.slots)
                    .map(move |slot| (edge + slot * pitch, (sheet, offset + slot * wheel.step)))
            };
            outer.into_iter().flat_map(within).collect()
        })
    }

    /// The wheels from the outermost in, each counted from 0 on the left.
    pub(super) fn wheels(&self) -> impl Iterator<Item = usize> {
        self.wheels.iter().rev().map(|nested| nested.wheel.number - 1)
    }

    /// The wheel whose slots lie side by side.
    pub(super) fn innermost(&self) -> Option<Wheel> {
        self.wheels.first().map(|nested| nested.wheel)
    }

    /// Where the middle of a code lies.
    pub(super) fn centre(&self, sheet: u32, code: Code) -> f64 {
        let offsets = self.wheels.iter().map(|nested| nested.wheel.slot(code) * nested.pitch);
        let first = sheet * self.pitch + offsets.sum::<u32>();
        self.scaled(f64::from(first) + f64::from(self.cell) / 2.0)
    }

    /// The slots of the outermost wheel that have room for a label, and where their middles lie.
    pub(super) fn ticks(&self) -> Vec<(u32, f64)> {
        let Some(&Nested { wheel, extent, pitch }) = self.wheels.last() else { return Vec::new() };
        let room = 32f64.max(9.0 * f64::from(wheel.slots.ilog10() + 1));
        let step = round_step(room / self.scaled(pitch.into())).max(1.0);
        let ticks = (0..self.sheets).flat_map(|sheet| {
            (0..wheel.slots).step_by(step as usize).map(move |slot| {
                let first = sheet * self.pitch + slot * pitch;
                (slot, self.scaled(f64::from(first) + f64::from(extent) / 2.0))
            })
        });
        // The last label of a sheet gives way to the first of the next.
        let mut ticks: Vec<_> = ticks.collect();
        ticks.reverse();
        ticks.dedup_by(|earlier, later| later.1 - earlier.1 < 0.7 * room);
        ticks.reverse();
        ticks
    }

    pub(super) fn label(&self) -> String {
        let letters: Vec<_> =
            self.wheels.iter().rev().map(|nested| nested.wheel.letter()).collect();
        match &letters[..] {
            [] => String::new(),
            [only] => format!("wheel {only}"),
            [outer, inner] => format!("wheel {outer}, and wheel {inner} within each panel"),
            [outer, inner @ ..] => {
                format!("wheel {outer}, and wheels {} nested within", inner.join(", "))
            }
        }
    }
}
