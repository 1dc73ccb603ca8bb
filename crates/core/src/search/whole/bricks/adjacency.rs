//! Where a turn of one wheel leads: from code to code, within a brick, and from stack to stack.

use super::axis::Axis;
use crate::search::whole::simd::LINE;

/// Where a turn of one wheel leads from each position. In each pair, index 0 is for a turn up and 1
/// for a turn down.
#[derive(Debug)]
pub(super) struct Adjacency {
    /// What each slot adds to a position.
    pub(super) offsets: Vec<u32>,
    /// What a turn from each slot adds to a [packed](super::Bricking::pack) code, modulo 2^64. Zero
    /// if it cannot be made. The length is padded to a power of two.
    pub(super) steps: Vec<[u64; 2]>,
    /// The bits from which an allowed turn stays in a full brick.
    pub(super) inside: [u64; 2],
    /// The ways into a stack: from the one beside it, and round the end of the wheel.
    pub(super) entrances: [[Entrance; 2]; 2],
}

/// How a face of one stack comes from the opposite face of the next.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Entrance {
    /// The bits that it leads to.
    pub(super) face: [u64; LINE],
    /// The bits from which a turn leads the other way. They differ only on a one-way lock.
    pub(super) exit: [u64; LINE],
    /// What to add to the stack's number for the one that it comes from, modulo 2^32.
    pub(super) add: u32,
    /// The bricks and the bits by which a face moves: down for a turn up, and up for a turn down.
    pub(super) layers: u32,
    pub(super) shift: u32,
}

impl Adjacency {
    pub(super) fn new(axis: &Axis) -> Self {
        let Axis { wheel, coarse, slots_log, low, is_allowed, .. } = *axis;
        let only = |way: usize, bits: u64| if is_allowed[way] { bits } else { 0 };
        let step = |from: u32, way: usize| {
            let to = wheel.beside(from)[way];
            // On a wheel of two, both turns would lead to the same code.
            let is_stopped = (wheel.is_slider || wheel.slots == 2) && [to <= from, to >= from][way];
            if is_stopped { 0 } else { only(way, axis.pack(to).wrapping_sub(axis.pack(from))) }
        };
        let mut steps: Vec<_> =
            (0..wheel.slots).map(|slot| [step(slot, 0), step(slot, 1)]).collect();
        steps.resize(steps.len().next_power_of_two(), [0; 2]);
        let entrance = |way: usize, wraps: bool| {
            let top = if wraps { wheel.slots } else { axis.stack_slots() } - 1;
            let (layers, shift) = (axis.layer(top >> slots_log), axis.place(top).1);
            let (layer, bits) = [(0, low), (layers, low << shift)][way];
            let bits = if wraps && wheel.is_slider { 0 } else { bits };
            let [face, exit] = [way, 1 - way].map(|way| {
                std::array::from_fn(|brick| {
                    if axis.layer(brick as u32) == layer { only(way, bits) } else { 0 }
                })
            });
            let up = if wraps { coarse.stride.wrapping_sub(coarse.span()) } else { coarse.stride };
            Entrance { face, exit, add: [up.wrapping_neg(), up][way], layers, shift }
        };
        Self {
            offsets: (0..wheel.slots).map(|slot| axis.offset(slot)).collect(),
            steps,
            inside: [only(0, !(low << axis.height())), only(1, !low)],
            entrances: [0, 1].map(|way| [false, true].map(|wraps| entrance(way, wraps))),
        }
    }
}
