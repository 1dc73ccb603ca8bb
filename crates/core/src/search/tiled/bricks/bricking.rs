//! How a grid is cut into bricks and stacks.

use std::ops::Range;
use std::sync::OnceLock;

use super::super::simd::{LINE, LINE_BITS};
use super::super::tiling::MAX_POSITIONS;
use super::joints::Joints;
use crate::Lock;
use crate::lock::wheel::Wheel;

/// With more wheels a brick is too flat to hold much of a frontier.
const MOST_WHEELS: usize = 4;

/// A brick's number is eight times its stack's, plus its *lane* in that stack. A code's *position*
/// is 64 times the number of its brick, plus its bit.
#[derive(Debug)]
pub(crate) struct Bricking {
    pub(super) sides: Vec<Side>,
    pub(super) stacks: usize,
    joints: OnceLock<Vec<Joints>>,
}

/// One wheel's part in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// The lock's wheel, and the same with a slot for each stack along it.
    pub(super) wheel: Wheel,
    pub(super) coarse: Wheel,
    /// A brick has `1 << log` of its slots, `step` bits apart.
    pub(super) log: u32,
    pub(super) step: u32,
    /// A stack has `1 << lanes_log` bricks along it: eight along one wheel, and one along the others.
    pub(super) lanes_log: u32,
    /// The bits of a brick's lowest slot.
    pub(super) low: u64,
    /// Where a [spot](Bricking::spot) has its slot, and a mask that is wide enough for that.
    field: (u32, u32),
    /// The directions that turn it up and down, where those are allowed.
    pub(super) ways: [Option<usize>; 2],
}

impl Side {
    /// What a slot adds to the number of a brick, and of a bit.
    #[inline(always)]
    pub(super) fn place(&self, slot: u32) -> (u32, u32) {
        let (stack, lane) = (slot >> self.log >> self.lanes_log, self.lane(slot >> self.log));
        (
            LINE as u32 * stack * self.coarse.stride + lane,
            (slot & ((1 << self.log) - 1)) * self.step,
        )
    }

    /// What a slot adds to a position.
    #[inline(always)]
    pub(super) fn offset(&self, slot: u32) -> u32 {
        let (brick, bit) = self.place(slot);
        64 * brick + bit
    }

    /// What a slot adds to a spot.
    #[inline(always)]
    pub(super) fn spot(&self, slot: u32) -> u64 {
        u64::from(slot) << self.field.0 | u64::from(self.offset(slot))
    }

    #[inline(always)]
    pub(super) fn slot_of(&self, spot: u64) -> usize {
        ((spot >> self.field.0) as u32 & self.field.1) as usize
    }

    /// The lane of a brick, if stacks lie along this wheel, or else zero.
    #[inline(always)]
    pub(super) fn lane(&self, brick: u32) -> u32 {
        brick & ((1 << self.lanes_log) - 1)
    }

    /// How far the bits of a brick's highest slot are above those of its lowest.
    #[inline(always)]
    pub(super) fn height(&self) -> u32 {
        ((1 << self.log) - 1) * self.step
    }
}

impl Bricking {
    /// `None` if the lock has too many wheels, or would need too much padding.
    pub(crate) fn new(lock: &Lock) -> Option<Self> {
        let wheels = Some(lock.wheels()).filter(|wheels| wheels.len() <= MOST_WHEELS)?;
        // Bricks are flat along the wheel that they are stacked on, which would make rows slow to read.
        let last = wheels.len() - 1;
        let stacked = (0..last).rev().max_by_key(|&at| wheels[at].slots);
        let stacked = stacked.filter(|&at| wheels[at].slots >= LINE as u32).unwrap_or(last);
        let lanes_log = |at: usize| if at == stacked { LINE.ilog2() } else { 0 };
        // The nearer a stack is to a cube, the fewer levels a frontier takes to cross it.
        let mut logs = vec![0; wheels.len()];
        for _ in 0..u64::BITS.ilog2() {
            let log = |at: usize| logs[at] + lanes_log(at);
            let growing = (0..wheels.len()).filter(|&at| 1 << log(at) < wheels[at].slots);
            growing.min_by_key(|&at| log(at)).into_iter().for_each(|at| logs[at] += 1);
        }
        let counts = wheels.iter().enumerate().map(|(at, wheel)| {
            (wheel.slots.div_ceil(1 << (logs[at] + lanes_log(at))), wheel.is_slider)
        });
        let coarse = Wheel::row(counts, 1);
        let field_end = |count: usize| {
            u32::BITS
                + wheels[..count]
                    .iter()
                    .map(|wheel| wheel.slots.next_power_of_two().ilog2())
                    .sum::<u32>()
        };
        let sides = (0..wheels.len()).map(|at| {
            let (log, step) = (logs[at], 1u32 << logs[at + 1..].iter().sum::<u32>());
            let lowest = (0..64).filter(|bit| (bit / step).is_multiple_of(1 << log));
            Side {
                wheel: wheels[at],
                coarse: coarse[at],
                log,
                step,
                lanes_log: lanes_log(at),
                low: lowest.map(|bit| 1 << bit).sum(),
                field: (field_end(at), wheels[at].slots.next_power_of_two() - 1),
                ways: [1, -1].map(|step| lock.direction_of(at, step)),
            }
        });
        let stacks = coarse[0].span() as usize;
        (stacks <= MAX_POSITIONS / LINE_BITS as usize && field_end(wheels.len()) <= u64::BITS)
            .then(|| Self { sides: sides.collect(), stacks, joints: OnceLock::new() })
    }

    pub(crate) fn positions(&self) -> usize {
        LINE_BITS as usize * self.stacks
    }

    /// Roughly the cycles of a BFS with little blocked.
    pub(crate) fn cycles(&self) -> u64 {
        let across = |side: &Side| side.wheel.slots.min(1 << (side.log + side.lanes_log)) - 1;
        let levels = u64::from(self.sides.iter().map(across).sum::<u32>()) + 8;
        self.stacks as u64 * levels * (20 + 10 * self.sides.len() as u64)
    }

    /// Roughly the bytes of memory that this holds.
    pub(crate) fn footprint(&self) -> usize {
        let all = self.joints.get().into_iter().flatten();
        all.map(|joints| size_of_val(&*joints.offsets) + size_of_val(&*joints.steps)).sum()
    }

    pub(super) fn joints(&self) -> &[Joints] {
        self.joints.get_or_init(|| self.sides.iter().map(Joints::new).collect())
    }

    #[inline]
    pub(crate) fn position(&self, mut code: u32) -> u32 {
        self.sides.iter().map(|side| side.offset(side.wheel.take_slot(&mut code))).sum()
    }

    pub(crate) fn code(&self, position: u32) -> u32 {
        let mut stack = position / LINE_BITS;
        let parts = self.sides.iter().map(|side| {
            let brick =
                side.coarse.take_slot(&mut stack) << side.lanes_log | side.lane(position / 64);
            let within = (position % 64 / side.step) & ((1 << side.log) - 1);
            (brick << side.log | within) * side.wheel.stride
        });
        parts.sum()
    }

    /// A position, with its slots in the upper half of the word. A turn then needs no division.
    pub(super) fn spot(&self, position: u32) -> u64 {
        let mut code = self.code(position);
        self.sides.iter().map(|side| side.spot(side.wheel.take_slot(&mut code))).sum()
    }

    /// Positions among which those of a non-empty range of codes all lie.
    pub(crate) fn around(&self, indices: Range<u32>) -> Range<u32> {
        let Side { wheel, coarse, log, lanes_log, .. } = self.sides[0];
        let slab = |index: u32| (index / wheel.stride) >> (log + lanes_log);
        let positions = LINE_BITS * coarse.stride;
        positions * slab(indices.start)..positions * (slab(indices.end - 1) + 1)
    }

    /// Sets the bits that are past the end of a wheel.
    pub(super) fn fill_padding(&self, words: &mut [u64]) {
        for side in &self.sides {
            let (slots, mut padding) = (side.wheel.slots, [0; LINE]);
            for slot in slots..slots.next_multiple_of(1 << (side.log + side.lanes_log)) {
                let (brick, bit) = side.place(slot);
                let lanes =
                    (0..).zip(&mut padding).filter(|(at, _)| side.lane(*at) == side.lane(brick));
                lanes.for_each(|(_, word)| *word |= side.low << bit);
            }
            let slabs =
                words.as_chunks_mut::<LINE>().0.chunks_exact_mut(side.coarse.span() as usize);
            for slab in slabs.take_while(|_| padding != [0; LINE]) {
                for stack in slab.iter_mut().rev().take(side.coarse.stride as usize) {
                    stack.iter_mut().zip(padding).for_each(|(word, padding)| *word |= padding);
                }
            }
        }
    }
}
