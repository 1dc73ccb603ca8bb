//! How a lock is cut into bricks and stacks.

use once_cell::race::OnceBox;

use super::adjacency::Adjacency;
use super::axis::Axis;
use crate::Lock;
use crate::lock::wheel::Wheel;
use crate::search::whole::simd::{LINE, LINE_BITS};
use crate::tuning::{MOST_POSITIONS, WHEELS_IN_BRICKS};

/// Stacks are numbered as codes are, with the last wheel changing fastest. A brick's number is eight
/// times its stack's, plus its layer there. A code's position is 64 times its brick's, plus its bit.
#[derive(Debug)]
pub(crate) struct Bricking {
    pub(super) axes: Vec<Axis>,
    pub(super) stacks: usize,
    pub(super) is_diagonal: bool,
    adjacency: OnceBox<Vec<Adjacency>>,
}

impl Bricking {
    /// `None` if the lock has other moves, too few or too many wheels, or needs too much padding.
    pub(crate) fn new(lock: &Lock) -> Option<Self> {
        let (wheels, is_diagonal) = (lock.wheels(), lock.is_diagonal());
        if !(lock.goes_by_ones() || is_diagonal) || !WHEELS_IN_BRICKS.contains(&wheels.len()) {
            return None;
        }
        // Bricks are flat along the wheel that they are stacked on, which would make rows slow to read.
        let last = wheels.len() - 1;
        let stacked = (0..last).rev().max_by_key(|&at| wheels[at].slots);
        let stacked = stacked.filter(|&at| wheels[at].slots >= LINE as u32).unwrap_or(last);
        let bricks_log = |at: usize| if at == stacked { LINE.ilog2() } else { 0 };
        // The nearer a stack is to a cube, the fewer levels a frontier takes to cross it.
        let mut logs = vec![0; wheels.len()];
        for _ in 0..u64::BITS.ilog2() {
            let log = |at: usize| logs[at] + bricks_log(at);
            let growing = (0..wheels.len()).filter(|&at| 1 << log(at) < wheels[at].slots);
            growing.min_by_key(|&at| log(at)).into_iter().for_each(|at| logs[at] += 1);
        }
        let counts = wheels.iter().enumerate().map(|(at, wheel)| {
            (wheel.slots.div_ceil(1 << (logs[at] + bricks_log(at))), wheel.is_slider)
        });
        let coarse = Wheel::row(counts, 1);
        let field_bits = |wheel: &Wheel| wheel.slots.next_power_of_two().ilog2();
        let field_end = |count| u32::BITS + wheels[..count].iter().map(field_bits).sum::<u32>();
        let axes = (0..wheels.len()).map(|at| {
            let (slots_log, step) = (logs[at], 1u32 << logs[at + 1..].iter().sum::<u32>());
            let lowest = (0..64).filter(|bit| (bit / step).is_multiple_of(1 << slots_log));
            let [up, down] = [1, -1].map(|step| lock.direction_of(at, step));
            let reverse = |direction: usize| lock.directions().all[direction].reverse;
            Axis {
                wheel: wheels[at],
                coarse: coarse[at],
                slots_log,
                step,
                bricks_log: bricks_log(at),
                low: lowest.map(|bit| 1 << bit).sum(),
                field: (field_end(at), wheels[at].slots.next_power_of_two() - 1),
                is_allowed: [up.is_some(), down.is_some()],
                directions: up.or(down.map(reverse)).map_or([0; 2], |up| [up, reverse(up)]),
            }
        });
        let stacks = coarse[0].span() as usize;
        (stacks <= MOST_POSITIONS / LINE_BITS as usize && field_end(wheels.len()) <= u64::BITS)
            .then(|| Self { axes: axes.collect(), stacks, is_diagonal, adjacency: OnceBox::new() })
    }

    /// Roughly the cycles of a BFS with little blocked.
    pub(crate) fn cycles(&self) -> u64 {
        let across = |axis: &Axis| axis.wheel.slots.min(axis.stack_slots()) - 1;
        // Diagonal moves cross a stack in fewer levels, but each takes a pass for each wheel.
        let levels = u64::from(self.axes.iter().map(across).sum::<u32>()) + 8;
        self.stacks as u64 * levels * (20 + 10 * self.axes.len() as u64)
    }

    /// Roughly the bytes of memory that this holds.
    pub(crate) fn footprint(&self) -> usize {
        let all = self.adjacency.get().into_iter().flatten();
        all.map(|wheel| size_of_val(&*wheel.offsets) + size_of_val(&*wheel.steps)).sum()
    }

    /// One for each wheel.
    pub(super) fn adjacency(&self) -> &[Adjacency] {
        self.adjacency.get_or_init(|| Box::new(self.axes.iter().map(Adjacency::new).collect()))
    }

    /// Each wheel's axis, with its slot at a position.
    pub(super) fn slots_at(&self, position: u32) -> impl Iterator<Item = (&Axis, u32)> {
        let mut stack = position / LINE_BITS;
        self.axes.iter().map(move |axis| {
            let brick =
                axis.coarse.take_slot(&mut stack) << axis.bricks_log | axis.layer(position / 64);
            let within = (position % 64 / axis.step) & ((1 << axis.slots_log) - 1);
            (axis, brick << axis.slots_log | within)
        })
    }

    /// A position, with its slots in the upper half of the word. A turn then needs no division.
    pub(super) fn pack(&self, position: u32) -> u64 {
        self.slots_at(position).map(|(axis, slot)| axis.pack(slot)).sum()
    }

    /// Sets the bits that are past the end of a wheel.
    pub(super) fn fill_padding(&self, words: &mut [u64]) {
        for axis in &self.axes {
            let (slots, mut padding) = (axis.wheel.slots, [0; LINE]);
            for slot in slots..slots.next_multiple_of(axis.stack_slots()) {
                padding.iter_mut().zip(axis.face(slot)).for_each(|(word, bits)| *word |= bits);
            }
            let stacks = &mut words.as_chunks_mut::<LINE>().0[..self.stacks];
            let slabs = stacks.chunks_exact_mut(axis.coarse.span() as usize);
            for slab in slabs.take_while(|_| padding != [0; LINE]) {
                for stack in slab.iter_mut().rev().take(axis.coarse.stride as usize) {
                    stack.iter_mut().zip(padding).for_each(|(word, padding)| *word |= padding);
                }
            }
        }
    }
}
