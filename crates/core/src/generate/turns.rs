//! Cases that block turns, drawn uniformly.
//!
//! The turns are numbered direction by direction, and a sample of those numbers is blocked.

use super::draw::{Draw, Sample};
use crate::lock::wheel::Wheel;
use crate::{Blockage, Code, Lock, Safe, SafeBuilder, Term};

/// The turns in one direction, which start from a box of codes.
struct TurnBox {
    direction: usize,
    /// The box's lowest code.
    corner: u32,
    /// The box's shape, as the wheels of a smaller lock.
    shape: Vec<Wheel>,
}

impl TurnBox {
    fn len(&self) -> u64 {
        self.shape[0].span().into()
    }
}

/// Each pair of codes that are one turn apart is in exactly one of these.
fn boxes(lock: &Lock) -> Vec<TurnBox> {
    let directions = lock.directions().all.iter().enumerate();
    let boxes =
        directions.filter(|(number, one)| *number <= one.reverse).map(|(direction, one)| {
            let (mut corner, mut shape) = (0, lock.slots().collect::<Vec<_>>());
            for &Term { wheel, step } in &one.terms {
                if lock.wheels()[wheel].is_slider {
                    shape[wheel] -= step.unsigned_abs();
                    corner += (-step).max(0) as u32 * lock.wheels()[wheel].stride;
                }
            }
            // A direction that undoes itself turns its wheels half way round.
            if one.reverse == direction {
                shape[one.terms[0].wheel] /= 2;
            }
            TurnBox {
                direction,
                corner,
                shape: Wheel::row(shape.into_iter().map(|n| (n, false)), 1),
            }
        });
    boxes.collect()
}

impl Lock {
    /// The number of different pairs of codes that are one turn apart, in either direction.
    pub fn turn_count(&self) -> u64 {
        boxes(self).iter().map(TurnBox::len).sum()
    }
}

pub(super) fn case(draw: &mut Draw<'_>) -> (Safe, Code) {
    let (lock, boxes) = (draw.lock, boxes(draw.lock));
    let (mut builder, mut left, mut first) = (SafeBuilder::new(lock), &boxes[..], 0);
    let mut block = |rank: u64| {
        while rank - first >= left[0].len() {
            (first, left) = (first + left[0].len(), &left[1..]);
        }
        let (TurnBox { direction, corner, shape }, mut rest) = (&left[0], (rank - first) as u32);
        let slots = shape.iter().map(|wheel| wheel.take_slot(&mut rest));
        let from =
            corner + slots.zip(lock.wheels()).map(|(n, wheel)| n * wheel.stride).sum::<u32>();
        let to = lock.stepper().step(from, *direction).expect("the box keeps off the ends");
        builder.add(Blockage::Turn(Code(from), Code(to))).expect("the codes are one turn apart");
    };
    match draw.sample(draw.budget, boxes.iter().map(TurnBox::len).sum()) {
        Sample::List(ranks) => ranks.into_iter().for_each(block),
        Sample::Bits(words) => {
            for (mut word, base) in words.into_iter().zip((0..).step_by(64)) {
                while word != 0 {
                    block(base + u64::from(word.trailing_zeros()));
                    word &= word - 1;
                }
            }
        }
    }
    (builder.finish(Code(draw.start)).expect("the start is inside"), Code(draw.code()))
}
