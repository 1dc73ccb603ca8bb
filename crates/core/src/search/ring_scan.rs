//! A lock of one wheel that moves a slot at a time needs no search: scan the ring each way from
//! the start, as far as the first blockage.

use std::ops::Range;

use crate::safe::code_set::CodeSet;
use crate::{Code, Distance, Safe};

#[derive(Debug)]
pub(crate) struct RingScan {
    slots: u32,
    start: u32,
    /// How many codes are nearest by turning down, and by turning up. `None` if the start is blocked.
    lengths: Option<[u32; 2]>,
}

impl RingScan {
    pub(crate) fn new(safe: &Safe) -> Self {
        let (lock, start) = (safe.lock(), safe.start().0);
        let (wheel, slots) = (&lock.wheels()[0], lock.size());
        let reach = |step: i32| {
            // How many turns this way the nearest code of a set is.
            let nearest = |set: &CodeSet| match step {
                1 => set
                    .within(start..slots)
                    .chain(set.within(0..start))
                    .next()
                    .map(|at| (at + slots - start) % slots),
                _ => set
                    .last_below(start + 1)
                    .or(set.last_below(slots))
                    .map(|at| (start + slots - at) % slots),
            };
            let Some(direction) = lock.direction_of(0, step) else { return 0 };
            let end = if !wheel.is_slider {
                slots - 1
            } else if step < 0 {
                start
            } else {
                slots - 1 - start
            };
            let before_code = nearest(safe.blocked_set()).map(|turns| turns - 1);
            let before_turn = safe.turn_sets().get(direction).and_then(nearest);
            before_code.into_iter().chain(before_turn).fold(end, u32::min)
        };
        let lengths = (!safe.blocks(start)).then(|| {
            let [down, up] = [-1, 1].map(reach);
            // Where the two scans overlap, each code goes to the nearer.
            let down = down.min((slots - 1 - up).max((slots - 1) / 2));
            [down, up.min(slots - 1 - down)]
        });
        Self { slots, start, lengths }
    }

    /// The distance of an open code.
    #[inline]
    pub(crate) fn get(&self, code: Code) -> Distance {
        let Some([down, up]) = self.lengths else { return Distance::CUT_OFF };
        let above = if code.0 < self.start { code.0 + self.slots } else { code.0 } - self.start;
        match (above, self.slots - above) {
            (above, _) if above <= up => Distance::new(above),
            (_, below) if below <= down => Distance::new(below),
            _ => Distance::CUT_OFF,
        }
    }

    pub(super) fn within(&self, indices: Range<u32>) -> Vec<Distance> {
        let mut distances = vec![Distance::CUT_OFF; indices.len()];
        let Some([down, up]) = self.lengths else { return distances };
        // The two scans make one run of codes, which may pass either end of the wheel.
        for start in [-1, 0, 1].map(|rounds| self.start as i32 + rounds * self.slots as i32) {
            let first = (start - down as i32).max(indices.start as i32);
            let reached = distances.iter_mut().skip((first - indices.start as i32) as usize);
            for (distance, index) in reached.zip(first..start + up as i32 + 1) {
                *distance = Distance::new(index.abs_diff(start));
            }
        }
        distances
    }

    /// The number of codes at each distance, the lowest of the farthest, and how many codes are as
    /// near as in `free`.
    pub(crate) fn levels(&self, free: &Self) -> (Vec<u32>, Option<Code>, u32) {
        let (Some([down, up]), Some([free_down, free_up])) = (self.lengths, free.lengths) else {
            return (Vec::new(), None, 0);
        };
        let (most, slots) = (down.max(up), self.slots);
        let histogram = (0..=most).map(|turns| 1 + u32::from((1..=down.min(up)).contains(&turns)));
        let ends = [(down, self.start + slots - down), (up, self.start + up)].into_iter();
        let hardest = ends.filter(|end| end.0 == most).map(|end| Code(end.1 % slots)).min();
        // Opposite the start, both ways are as short, and `free` gave the code to only one.
        let is_tie =
            down > free_down && free_down + 1 == free_up && free_down + free_up + 1 == slots;
        let direct = 1 + down.min(free_down + u32::from(is_tie)) + up.min(free_up);
        (histogram.collect(), hardest, direct)
    }
}
