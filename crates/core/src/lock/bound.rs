//! A lower bound on the turns between two codes, which steers the searches for one target.
//!
//! The difference between the codes is split into independent parts, called *axes*, so that each
//! turn changes only one. The bound is then the sum of the turns that each axis needs alone.
//!
//! If every move turns one wheel, the axes are the wheels. If moves link wheels, the axes are the
//! moves, and each holds how often its move [must be pressed](super::presses). There may be several
//! such counts. Each is a [`Gap`], and the bound is that of the smallest.

use super::direction::upwards;
use super::presses::Presses;
use super::wheel::{self, Wheel};
use super::{Class, Lock};

/// More turns than any lock needs.
pub(crate) const NO_WAY: u64 = 1 << 32;

#[derive(Debug)]
pub(crate) struct Bound {
    axes: Vec<Axis>,
    /// For each allowed direction, its axis and its step along that.
    steps: Vec<(usize, i32)>,
    presses: Option<Presses>,
}

#[derive(Debug)]
struct Axis {
    /// The steps that go once round, or zero if it does not wrap.
    ring: i32,
    costs: Costs,
}

#[derive(Debug)]
enum Costs {
    /// A turn is one step, in the directions that are allowed.
    Steps { up: bool, down: bool },
    /// The turns for each difference, from the lowest.
    Table { lowest: i32, turns: Vec<u32> },
}

/// One way in which a difference between codes could be made up.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    along: Vec<i32>,
    /// The fewest turns that close it.
    pub(crate) turns: u64,
}

impl Bound {
    pub(super) fn new(lock: &Lock) -> Option<Self> {
        let (wheels, directions) = (lock.wheels(), lock.directions());
        if lock.class() != Class::Linked {
            let steps = directions.all.iter().map(|one| (one.terms[0].wheel, one.terms[0].step));
            let axes = (0..wheels.len()).map(|at| Axis::of_wheel(&wheels[at], &lock.steps_of(at)));
            return Some(Self { axes: axes.collect(), steps: steps.collect(), presses: None });
        }
        let (mut steps, mut columns) = (vec![(0, 0); directions.all.len()], Vec::new());
        for (number, direction) in directions.all.iter().enumerate() {
            if direction.reverse >= number {
                steps[direction.reverse] = (columns.len(), -1);
                steps[number] = (columns.len(), 1);
                columns.push(number);
            }
        }
        let presses =
            Presses::new(wheels, columns.iter().map(|&at| &directions.all[at]).collect())?;
        let axes = columns.into_iter().map(|number| {
            let (direction, ring) = (&directions.all[number], presses.ring());
            let reverse = &directions.all[direction.reverse];
            let down = direction.reverse != number && reverse.made_by.is_some();
            Axis { ring, costs: Costs::Steps { up: direction.made_by.is_some(), down } }
        });
        Some(Self { axes: axes.collect(), steps, presses: Some(presses) })
    }

    /// Every gap from one code to another. Any path between them closes one.
    pub(crate) fn gaps(&self, lock: &Lock, from: u32, to: u32) -> Vec<Gap> {
        let wheels = wheel::pairs(lock.wheels(), from, to);
        let apart =
            wheels.map(|(wheel, from, to)| upwards(wheel, to as i32 - from as i32)).collect();
        let counts = match &self.presses {
            Some(presses) => presses.solve(lock.wheels(), apart),
            None => vec![apart],
        };
        let gaps = counts.into_iter().map(|along: Vec<i32>| {
            let turns = self.axes.iter().zip(&along).map(|(axis, &along)| axis.turns(along)).sum();
            Gap { along, turns }
        });
        gaps.filter(|gap| gap.turns < NO_WAY).collect()
    }

    /// The turns that would be left of a gap after one in an allowed direction.
    #[inline]
    pub(crate) fn after(&self, gap: &Gap, direction: usize) -> u64 {
        let (at, step) = self.steps[direction];
        let (axis, along) = (&self.axes[at], gap.along[at]);
        gap.turns - axis.turns(along) + axis.turns(axis.moved(along, -step))
    }

    /// Takes a turn in an allowed direction off a gap, `times` 1, or puts it back, `times` -1.
    #[inline]
    pub(crate) fn close(&self, gap: &mut Gap, direction: usize, times: i32) {
        let (at, step) = self.steps[direction];
        let (axis, along) = (&self.axes[at], &mut gap.along[at]);
        gap.turns -= axis.turns(*along);
        *along = axis.moved(*along, -times * step);
        gap.turns += axis.turns(*along);
    }
}

impl Axis {
    fn of_wheel(wheel: &Wheel, steps: &[i32]) -> Self {
        let slots = wheel.slots as i32;
        let ring = if wheel.is_slider { 0 } else { slots };
        let by_one = [1, upwards(wheel, -1)];
        if steps.iter().all(|step| by_one.contains(step)) {
            let [up, down] = by_one.map(|step| steps.contains(&step));
            return Self { ring, costs: Costs::Steps { up, down } };
        }
        // A slider that is twice as long and starts in the middle allows all that a real one does.
        let lowest = if wheel.is_slider { 1 - slots } else { 0 };
        let turns = turns_on_wheel((slots - lowest) as u32, wheel.is_slider, steps, -lowest as u32);
        Self { ring, costs: Costs::Table { lowest, turns } }
    }

    #[inline]
    fn moved(&self, along: i32, step: i32) -> i32 {
        let moved = along + step;
        if moved < 0 {
            moved + self.ring
        } else if moved >= self.ring {
            moved - self.ring
        } else {
            moved
        }
    }

    #[inline]
    fn turns(&self, along: i32) -> u64 {
        match &self.costs {
            _ if along == 0 => 0,
            &Costs::Steps { up, down } => {
                let cost =
                    |allowed, steps| if allowed && steps > 0 { steps as u64 } else { NO_WAY };
                cost(up, along).min(cost(down, self.ring - along))
            }
            Costs::Table { lowest, turns } => match turns[(along - lowest) as usize] {
                u32::MAX => NO_WAY,
                turns => turns.into(),
            },
        }
    }
}

impl Lock {
    /// The steps that a wheel may take, on a lock whose wheels are not linked.
    pub(crate) fn steps_of(&self, wheel: usize) -> Vec<i32> {
        let terms = self.directions().allowed().map(|(_, direction)| direction.terms[0]);
        terms.filter(|term| term.wheel == wheel).map(|term| term.step).collect()
    }
}

/// The turns from one slot to each on a wheel by itself, or `u32::MAX`.
pub(crate) fn turns_on_wheel(slots: u32, is_slider: bool, steps: &[i32], from: u32) -> Vec<u32> {
    let (mut turns, mut queue, mut head) = (vec![u32::MAX; slots as usize], vec![from], 0);
    turns[from as usize] = 0;
    while let Some(&slot) = queue.get(head) {
        head += 1;
        for &step in steps {
            let to = slot.wrapping_add_signed(step);
            let to = if to >= slots && !is_slider { to - slots } else { to };
            if turns.get(to as usize) == Some(&u32::MAX) {
                turns[to as usize] = turns[slot as usize] + 1;
                queue.push(to);
            }
        }
    }
    turns
}
