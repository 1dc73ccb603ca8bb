//! Finds the codes that are one turn from a code, under any rules.
//!
//! A move adds a constant to the code's [place](super::wheel), less a correction for each wheel that
//! wraps round. A table says, for each slot of a slider, which moves would push it past an end.

use std::ops::Range;

use super::direction::Directions;
use super::wheel::{MAX_WHEELS, Wheel};
use crate::tuning::LEAST_MIDDLE;

/// Works on the first wheels of a lock, or on all, with whatever strides they are given.
#[derive(Debug)]
pub(crate) struct Stepper {
    /// The wheels up to the last whose slot matters, each with where its slots begin in `stops`.
    wheels: Vec<(Wheel, usize)>,
    /// For each slot, the directions that would leave a slider's end from there.
    stops: Vec<u128>,
    /// For each of those wheels, the slots from which no turn passes an end. Empty unless most
    /// places have all their slots there.
    middles: Vec<Range<u32>>,
    hops: Vec<Hop>,
    wraps: Vec<Wrap>,
}

/// What one direction does to a place.
#[derive(Debug)]
struct Hop {
    /// The bits of the circular wheels of two slots, where those are bits.
    flip: u32,
    /// What the other wheels add, modulo 2^32, unless they wrap round.
    add: u32,
    wraps: Range<usize>,
    /// What they add in the middle, where each goes its shorter way.
    add_in_middle: u32,
}

/// A wheel that wraps round from slot `from` on, which takes `span` off the place.
#[derive(Debug)]
struct Wrap {
    wheel: u16,
    from: u16,
    span: u32,
}

impl Stepper {
    pub(crate) fn new(row: &[Wheel], directions: &Directions) -> Self {
        // Circular wheels all look at a blank stretch at the start.
        let blank = row.iter().filter(|wheel| !wheel.is_slider).map(|wheel| wheel.slots).max();
        let mut len = blank.unwrap_or(0) as usize;
        let mut wheels: Vec<_> = row.iter().map(|&wheel| (wheel, 0)).collect();
        for (wheel, first) in wheels.iter_mut().filter(|(wheel, _)| wheel.is_slider) {
            (*first, len) = (len, len + wheel.slots as usize);
        }
        let (mut stops, mut hops, mut wraps, mut needed) = (vec![0; len], vec![], vec![], 0);
        let mut margins = vec![0; row.len()];
        for (number, direction) in directions.all.iter().enumerate() {
            let mut hop = Hop { flip: 0, add: 0, wraps: wraps.len()..0, add_in_middle: 0 };
            for term in direction.terms.iter().filter(|term| term.wheel < row.len()) {
                let ((wheel, first), size) = (wheels[term.wheel], term.step.unsigned_abs());
                if wheel.kind() == (2, false) && wheel.stride.is_power_of_two() {
                    hop.flip |= wheel.stride;
                    continue;
                }
                needed = needed.max(term.wheel + 1);
                hop.add = hop.add.wrapping_add(wheel.stride.wrapping_mul(term.step as u32));
                let step = wheel.shorter_way(term.step);
                hop.add_in_middle =
                    hop.add_in_middle.wrapping_add(wheel.stride.wrapping_mul(step as u32));
                margins[term.wheel] = step.unsigned_abs().max(margins[term.wheel]);
                let from = if term.step > 0 { wheel.slots - size } else { 0 };
                if wheel.is_slider {
                    let end = &mut stops[first + from as usize..][..size as usize];
                    end.iter_mut().for_each(|stop| *stop |= 1 << number);
                } else {
                    wraps.push(Wrap {
                        wheel: term.wheel as u16,
                        from: from as u16,
                        span: wheel.span(),
                    });
                }
            }
            hop.wraps.end = wraps.len();
            hops.push(hop);
        }
        wheels.truncate(needed);
        let middle =
            |(&(wheel, _), margin): (&(Wheel, _), u32)| margin..wheel.slots.saturating_sub(margin);
        let mut middles: Vec<_> = wheels.iter().zip(margins).map(middle).collect();
        let shares =
            middles.iter().zip(row).map(|(middle, wheel)| middle.len() as f32 / wheel.slots as f32);
        if shares.product::<f32>() < LEAST_MIDDLE {
            middles.clear();
        }
        Self { wheels, stops, middles, hops, wraps }
    }

    /// Visits each of `directions` that stays on the lock, with the place that it leads to.
    #[inline(always)]
    pub(crate) fn each(&self, place: u32, mut directions: u128, mut visit: impl FnMut(usize, u32)) {
        if let Ok(mut left) = u64::try_from(directions)
            && self.is_in_middle(place)
        {
            while left != 0 {
                let (direction, hops) = (left.trailing_zeros() as usize, &self.hops);
                left &= left - 1;
                visit(
                    direction,
                    (place ^ hops[direction].flip).wrapping_add(hops[direction].add_in_middle),
                );
            }
            return;
        }
        let (mut slots, mut rest) = ([0; MAX_WHEELS + 2], place);
        for ((wheel, first), slot) in self.wheels.iter().zip(&mut slots) {
            *slot = wheel.take_slot(&mut rest) as u16;
            directions &= !self.stops[first + usize::from(*slot)];
        }
        for (first, mut left) in [(0, directions as u64), (64, (directions >> 64) as u64)] {
            while left != 0 {
                let direction = first + left.trailing_zeros() as usize;
                left &= left - 1;
                let hop = &self.hops[direction];
                let mut near = (place ^ hop.flip).wrapping_add(hop.add);
                for wrap in &self.wraps[hop.wraps.clone()] {
                    let wraps = slots[usize::from(wrap.wheel) % slots.len()] >= wrap.from;
                    near = near.wrapping_sub(u32::from(wraps) * wrap.span);
                }
                visit(direction, near);
            }
        }
    }

    #[inline(always)]
    fn is_in_middle(&self, mut place: u32) -> bool {
        let mut wheels = self.wheels.iter().zip(&self.middles);
        !self.middles.is_empty()
            && wheels.all(|((wheel, _), middle)| middle.contains(&wheel.take_slot(&mut place)))
    }

    /// Where one direction leads, if it stays on the lock.
    #[inline]
    pub(crate) fn step(&self, place: u32, direction: usize) -> Option<u32> {
        let mut found = None;
        self.each(place, 1 << direction, |_, near| found = Some(near));
        found
    }

    /// Roughly the cycles that [`each`](Self::each) takes before it visits anything.
    pub(crate) fn cost(&self) -> u64 {
        (7 * self.wheels.len() + 3 * self.hops.len() + 2 * self.wraps.len()) as u64
    }
}
