//! The predecessors of each code (the codes from which one turn leads to it), for the proof. They are
//! worked out from the lock's moves alone, with none of the searches' code.
//!
//! To compare whole slices at once, the codes are cut into *rows* that differ only on the last few
//! wheels. One move, run one way, leads to all of a row from one other row. Within the rows it maps
//! a few runs of consecutive codes onto others, and those runs are the same for every row.

use ninja_safe_core::Lock;

use crate::format::BLOCK_CODES;

/// Wheels join the row until it has this many codes, unless it would outgrow a block.
const ROW: u32 = 2048;

pub(super) struct Predecessors {
    /// The codes in a row.
    pub(super) row: u32,
    pub(super) directions: Vec<Direction>,
}

/// One move, run one way.
pub(super) struct Direction {
    /// The wheels outside the row that it turns.
    outer: Vec<Step>,
    pub(super) runs: Vec<Run>,
}

/// The `len` places of a row from `to` on are reached from those from `from` on.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) to: u32,
    pub(super) from: u32,
    pub(super) len: u32,
}

/// What a direction does to one wheel.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    slots: u32,
    stride: u32,
    is_slider: bool,
    /// Upwards, on a circular wheel.
    by: i32,
}

impl Step {
    /// The slot from which it leads to `slot`.
    fn source(self, slot: u32) -> Option<u32> {
        let from = slot as i32 - self.by;
        let from = if from < 0 && !self.is_slider { from + self.slots as i32 } else { from };
        u32::try_from(from).ok().filter(|&from| from < self.slots)
    }
}

impl Predecessors {
    pub(super) fn new(lock: &Lock) -> Self {
        let (mut row, mut stride, mut wheels) = (1, 1, Vec::new());
        for (slots, is_slider) in lock.slots().zip(lock.sliders()).rev() {
            wheels.push(Step { slots, stride, is_slider, by: 0 });
            if row == stride && row < ROW && row * slots <= BLOCK_CODES {
                row *= slots;
            }
            stride *= slots;
        }
        let signs = if lock.is_one_way() { &[1][..] } else { &[1, -1] };
        let mut all: Vec<Vec<Step>> = Vec::new();
        for (by, sign) in lock.moves().iter().flat_map(|by| signs.iter().map(move |s| (by, s))) {
            let mut steps = wheels.clone();
            for term in by.terms() {
                let (step, by) = (&mut steps[wheels.len() - 1 - term.wheel], sign * term.step);
                step.by = if step.is_slider { by } else { by.rem_euclid(step.slots as i32) };
            }
            if !all.contains(&steps) {
                all.push(steps);
            }
        }
        Self { row, directions: all.into_iter().map(|steps| Direction::new(steps, row)).collect() }
    }
}

impl Direction {
    /// `steps` go from the last wheel to the first.
    fn new(mut steps: Vec<Step>, row: u32) -> Self {
        let mut runs = vec![Run { to: 0, from: 0, len: 1 }];
        for step in steps.iter().filter(|step| step.stride < row) {
            let inner = std::mem::take(&mut runs);
            for (to, from) in (0..step.slots).filter_map(|to| Some((to, step.source(to)?))) {
                for run in &inner {
                    let (to, from) = (run.to + to * step.stride, run.from + from * step.stride);
                    match runs.last_mut() {
                        Some(last) if (last.to + last.len, last.from + last.len) == (to, from) => {
                            last.len += run.len;
                        }
                        _ => runs.push(Run { to, from, len: run.len }),
                    }
                }
            }
        }
        steps.retain(|step| step.stride >= row && step.by != 0);
        Self { outer: steps, runs }
    }

    /// The first code of the row from which it leads to the row that begins at `first`.
    pub(super) fn source_row(&self, first: u32) -> Option<u32> {
        self.outer.iter().try_fold(first, |source, step| {
            let slot = first / step.stride % step.slots;
            Some(source - slot * step.stride + step.source(slot)? * step.stride)
        })
    }
}
