//! Costs in the form that the searches add up.
//!
//! A sum of floats depends on the order of its terms, so ways that cost the same would differ in
//! their last bits, and which of them won would depend on the search. So each cost becomes a whole
//! number, its *weight*, in the smallest unit at which no way through the lock can overflow.
//!
//! On a very large lock whose costs are far apart, that unit can be too coarse. There the weights
//! are the bits of the floats, which sort as the floats do, and no search uses a lower bound. Every
//! search then finds the same least sum, because rounding never reverses an order.

use super::labels::{Label, START, is_reached, total};
use crate::Lock;

/// More than the weight of any shortest path. A lower bound may be added to that without overflow.
pub(super) const BEYOND: u64 = 1 << 62;
/// A weight that had to be rounded is at least this.
const LEAST_ROUNDED: f64 = 1e9;
/// Up to here, a decimal times a power of ten still rounds to the right whole number.
const MOST_EXACT: u64 = 1 << 50;

#[derive(Clone, Debug)]
pub(super) struct Weights {
    pub(super) of_moves: Vec<u64>,
    /// The weight of the cheapest move that goes in each direction.
    pub(super) of_directions: Vec<u64>,
    unit: Unit,
}

#[derive(Clone, Copy, Debug)]
enum Unit {
    /// A cost of one has the weight `scale`. A bucket spans `2^shift`.
    Whole { scale: f64, shift: u32 },
    /// A bucket spans half of `least`, which leaves room for rounding.
    Float { least: f64 },
}

impl Weights {
    pub(super) fn new(lock: &Lock, costs: &[f64]) -> Self {
        let (of_moves, unit): (Vec<u64>, _) = match scale(costs, lock.size()) {
            Some(scale) => {
                let weights = costs.iter().map(|cost| (cost * scale).round() as u64);
                let shift = weights.clone().min().map_or(0, u64::ilog2);
                (weights.collect(), Unit::Whole { scale, shift })
            }
            None => {
                let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
                (costs.iter().map(|cost| cost.to_bits()).collect(), Unit::Float { least })
            }
        };
        let mut of_directions = vec![u64::MAX; lock.directions().all.len()];
        for (one, &weight) in lock.moves().iter().zip(&of_moves) {
            let ahead = lock.directions().of_terms(lock.wheels(), one.terms());
            let ahead = ahead.expect("every move has a direction");
            let back = (!lock.is_one_way()).then(|| lock.directions().all[ahead].reverse);
            for direction in back.into_iter().chain([ahead]) {
                of_directions[direction] = weight.min(of_directions[direction]);
            }
        }
        Self { of_moves, of_directions, unit }
    }

    /// Whether the weights are whole numbers, and not the bits of floats.
    #[inline(always)]
    pub(super) fn are_whole(&self) -> bool {
        matches!(self.unit, Unit::Whole { .. })
    }

    /// The label after a turn of this weight.
    #[inline(always)]
    pub(super) fn plus(&self, label: Label, weight: u64) -> Label {
        if self.are_whole() {
            return label.wrapping_add_unsigned(weight);
        }
        let sum = f64::from_bits(total(label)) + f64::from_bits(weight);
        START.wrapping_add_unsigned(sum.to_bits())
    }

    /// A number that grows with the label, and that every turn raises.
    #[inline(always)]
    pub(super) fn bucket(&self, label: Label) -> u64 {
        match self.unit {
            Unit::Whole { shift, .. } => total(label) >> shift,
            Unit::Float { least } => (f64::from_bits(total(label)) / least * 2.0) as u64,
        }
    }

    /// The cost that a label stands for, or infinity.
    #[inline(always)]
    pub(super) fn cost(&self, label: Label) -> f64 {
        let cost = match self.unit {
            Unit::Whole { scale, .. } => total(label).cast_signed() as f64 / scale,
            Unit::Float { .. } => f64::from_bits(total(label)),
        };
        if is_reached(label) { cost } else { f64::INFINITY }
    }
}

/// The weight of a cost of one, if there is room for one that is fine enough.
///
/// It is a power of ten, which makes decimals whole, times what room is left in powers of two.
fn scale(costs: &[f64], size: u32) -> Option<f64> {
    let most = costs.iter().copied().fold(0.0, f64::max);
    let room = (BEYOND / (u64::from(size) + 2)).min(MOST_EXACT) as f64 / most;
    // Higher powers of ten are not exact as floats.
    let tens = (0..=22).map(|power| 10u128.pow(power) as f64);
    let tens = tens.take_while(|&tens| tens <= room).last().unwrap_or(1.0);
    let scale = tens * f64::from_bits((room / tens).to_bits() & f64::INFINITY.to_bits());
    let suits =
        |&cost: &f64| cost * scale >= LEAST_ROUNDED || (cost * scale).round() / scale == cost;
    (scale.is_finite() && costs.iter().all(suits)).then_some(scale)
}
