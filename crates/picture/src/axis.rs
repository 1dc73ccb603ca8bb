//! Nests a lock's wheels on the two axes of a heat map.

use ninja_safe_core::{Code, Lock};

/// The side that a map aims for, and the most that it may have before it is sampled.
const SIDE: u32 = 900;
const LONGEST: u32 = 1600;
/// The most pixels that one code takes, and the fewest that a whole axis does.
const LARGEST_CELL: u32 = 48;

pub(crate) struct Axis {
    /// From the innermost out.
    wheels: Vec<Nested>,
    /// The pixels of one code, and of the axis before sampling.
    cell: u32,
    full: u32,
    /// The pixels of the axis in the picture.
    pub(crate) length: u32,
}

#[derive(Clone, Copy)]
struct Nested {
    /// The wheel's number from 1, its slots, and its stride among the codes.
    number: usize,
    slots: u32,
    stride: u32,
    /// The pixels that one slot takes, without and with the gap after it.
    extent: u32,
    pitch: u32,
}

/// The horizontal and the vertical axis. From the last wheel back, each goes round the shorter.
pub(crate) fn axes(lock: &Lock) -> [Axis; 2] {
    let (mut wheels, mut cells, mut stride) = ([Vec::new(), Vec::new()], [1, 1], 1);
    for (wheel, slots) in lock.slots().enumerate().rev() {
        let axis = usize::from(cells[1] < cells[0]);
        wheels[axis].push(Nested { number: wheel + 1, slots, stride, extent: 0, pitch: 0 });
        cells[axis] *= slots;
        stride *= slots;
    }
    let cell = (SIDE / cells[0].max(cells[1])).clamp(1, LARGEST_CELL);
    [0, 1].map(|axis| Axis::new(wheels[axis].clone(), cell.max(LARGEST_CELL.div_ceil(cells[axis]))))
}

impl Axis {
    fn new(mut wheels: Vec<Nested>, cell: u32) -> Self {
        let (mut extent, mut gap) = (cell, 0);
        let shrink =
            (cell * wheels.iter().map(|wheel| wheel.slots).product::<u32>()).div_ceil(LONGEST);
        // Gaps round tiny panels would crowd out the codes, and if sampled would come and go.
        let (least_panel, widening) =
            if shrink > 1 { (100 * shrink, 2 * shrink) } else { (16, (cell / 2).clamp(1, 4)) };
        for (depth, wheel) in wheels.iter_mut().enumerate() {
            if depth > 0 && extent >= least_panel {
                gap += widening;
            }
            (wheel.extent, wheel.pitch) = (extent, extent + gap);
            extent = wheel.pitch * wheel.slots - gap;
        }
        Self { wheels, cell, full: extent, length: if shrink > 1 { LONGEST } else { extent } }
    }

    pub(crate) fn is_sampled(&self) -> bool {
        self.length < self.full
    }

    /// The pixels of one code in the picture.
    pub(crate) fn cell(&self) -> f64 {
        self.scaled(self.cell.into())
    }

    fn scaled(&self, pixels: f64) -> f64 {
        pixels * f64::from(self.length) / f64::from(self.full)
    }

    /// For each pixel, its share of a code's index, or `None` in a gap.
    pub(crate) fn shares(&self) -> Vec<Option<u32>> {
        let share = |pixel: u32| {
            let mut rest =
                (u64::from(pixel) * u64::from(self.full) / u64::from(self.length)) as u32;
            self.wheels.iter().rev().try_fold(0, |share, wheel| {
                let slot = rest / wheel.pitch;
                rest %= wheel.pitch;
                (rest < wheel.extent).then_some(share + slot * wheel.stride)
            })
        };
        (0..self.length).map(share).collect()
    }

    /// Where the middle of a code lies.
    pub(crate) fn centre(&self, code: Code) -> f64 {
        let offsets =
            self.wheels.iter().map(|wheel| code.index() / wheel.stride % wheel.slots * wheel.pitch);
        self.scaled(f64::from(offsets.sum::<u32>()) + f64::from(self.cell) / 2.0)
    }

    /// The slots of the outermost wheel that have room for a label, and where their middles lie.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = (u32, f64)> {
        self.wheels.last().into_iter().flat_map(move |wheel| {
            let step = crate::scene::round_step(32.0 / self.scaled(wheel.pitch.into())).max(1.0);
            let middle = move |slot| f64::from(slot * wheel.pitch) + f64::from(wheel.extent) / 2.0;
            (0..wheel.slots)
                .step_by(step as usize)
                .map(move |slot| (slot, self.scaled(middle(slot))))
        })
    }

    pub(crate) fn label(&self) -> String {
        let numbers: Vec<_> =
            self.wheels.iter().rev().map(|wheel| wheel.number.to_string()).collect();
        match &numbers[..] {
            [] => String::new(),
            [only] => format!("wheel {only}"),
            [outer, inner] => format!("wheel {outer}, and wheel {inner} within each panel"),
            [outer, inner @ ..] => {
                format!("wheel {outer}, and wheels {} nested within", inner.join(", "))
            }
        }
    }
}
