//! A lower bound on the weight of a way between two codes, whatever is blocked.
//!
//! Give each wheel a *price* for one slot, such that no move weighs less than the prices of the
//! slots that it turns. Then no way weighs less than the prices of the slots that lie between its
//! ends. The bound is the best of several such price lists. With lengths on a grid with diagonal
//! moves they are (1, √2 - 1) and (√2 - 1, 1), which make the octile distance. It is exact on open
//! ground there, in any number of dimensions that `diagonal` allows, and where wheels move alone.

use super::weights::Weights;
use crate::lock::wheel::{MAX_WHEELS, Wheel};
use crate::tuning::WHEELS_IN_ALL_ORDERS;
use crate::{Lock, Selection};

/// In place of a slot: any.
const ANY: u32 = u32::MAX;

pub(super) struct Bound {
    axes: Vec<Axis>,
    /// The price lists, end to end. There are none unless the weights are whole numbers.
    prices: Vec<u64>,
}

struct Axis {
    wheel: Wheel,
    /// `u32::MAX` if the wheel is circular and no move turns it up, else zero.
    never_up: u32,
    /// The same for turning it down.
    never_down: u32,
}

/// The codes and patterns of a selection, in the order of their lowest codes.
pub(super) struct Ends {
    lowest: Vec<u32>,
    /// For each, the slot of each wheel, or [`ANY`].
    slots: Vec<u32>,
}

impl Bound {
    pub(super) fn new(lock: &Lock, weights: &Weights) -> Self {
        let wheels = lock.wheels();
        let mut steps = vec![vec![0; wheels.len()]; lock.moves().len()];
        for (steps, one) in steps.iter_mut().zip(lock.moves()) {
            for term in one.terms() {
                steps[term.wheel] = wheels[term.wheel].shorter_way(term.step);
            }
        }
        let axes = wheels.iter().enumerate().map(|(at, &wheel)| {
            let only = |sign: i32| {
                let mut signs = steps.iter().map(|steps| steps[at].signum());
                signs.clone().any(|its| its == sign) && signs.all(|its| its != -sign)
            };
            let mask = |sign| u32::from(lock.is_one_way() && !wheel.is_slider && only(sign));
            Axis { wheel, never_up: mask(-1).wrapping_neg(), never_down: mask(1).wrapping_neg() }
        });
        let mut lists = Vec::new();
        if weights.are_whole() {
            let slots =
                |steps: &Vec<i32>| steps.iter().map(|step| step.unsigned_abs()).sum::<u32>();
            let even = steps.iter().zip(&weights.of_moves);
            let even = even.map(|(steps, weight)| weight / u64::from(slots(steps))).min();
            // Starting from an even price serves moves that turn several wheels for little more.
            let firsts = orders(wheels.len()).into_iter().map(|order| (0, order));
            let firsts = firsts.chain([(even.unwrap_or(0), (0..wheels.len()).collect())]);
            lists.extend(firsts.map(|(least, order)| raised(least, &order, &steps, weights)));
            lists.sort_unstable();
            lists.dedup();
        }
        Self { axes: axes.collect(), prices: lists.concat() }
    }

    /// The bound from `code` to the nearest of the first `count` of `ends`.
    #[inline(always)]
    pub(super) fn to(&self, code: u32, ends: &Ends, count: usize) -> u64 {
        // With the number of wheels known, the loops over them are unrolled.
        match self.axes.len() {
            2 => self.least::<2>(2, code, &ends.slots[..2 * count], false),
            3 => self.least::<3>(3, code, &ends.slots[..3 * count], false),
            wheels => self.least::<MAX_WHEELS>(wheels, code, &ends.slots[..wheels * count], false),
        }
    }

    /// The bound from the nearest of `ends` to `code`.
    pub(super) fn from(&self, ends: &Ends, code: u32) -> u64 {
        self.least::<MAX_WHEELS>(self.axes.len(), code, &ends.slots, true)
    }

    #[inline(always)]
    fn least<const ROOM: usize>(
        &self,
        wheels: usize,
        code: u32,
        ends: &[u32],
        is_backward: bool,
    ) -> u64 {
        let mut least = u64::MAX;
        for end in ends.chunks_exact(wheels) {
            let (mut gaps, mut rest) = ([0; ROOM], code);
            for ((gap, axis), &far) in gaps.iter_mut().zip(&self.axes[..wheels]).zip(end) {
                let near = axis.wheel.take_slot(&mut rest);
                let far = if far == ANY { near } else { far };
                *gap = if is_backward { axis.gap(far, near) } else { axis.gap(near, far) };
            }
            let sums = self.prices.chunks_exact(wheels).map(|prices| {
                prices.iter().zip(gaps).map(|(price, gap)| price * u64::from(gap)).sum::<u64>()
            });
            least = least.min(sums.fold(0, u64::max));
        }
        least
    }
}

impl Axis {
    /// The slots that the wheel must turn.
    #[inline(always)]
    fn gap(&self, from: u32, to: u32) -> u32 {
        let ahead = |from: u32, to: u32| {
            let across = to.wrapping_sub(from);
            across.min(across.wrapping_add(self.wheel.round))
        };
        (ahead(from, to) | self.never_up).min(ahead(to, from) | self.never_down)
    }
}

/// A price list in which each wheel begins at `least`, and in its turn takes all that the moves allow.
fn raised(least: u64, order: &[usize], steps: &[Vec<i32>], weights: &Weights) -> Vec<u64> {
    let size = |step: i32| u64::from(step.unsigned_abs());
    let mut prices = vec![least; order.len()];
    let spare = |(steps, weight): (&Vec<i32>, &u64)| {
        weight - least * steps.iter().map(|&step| size(step)).sum::<u64>()
    };
    let mut spare: Vec<_> = steps.iter().zip(&weights.of_moves).map(spare).collect();
    for &wheel in order {
        let allowed = steps.iter().zip(&spare);
        let allowed = allowed.filter_map(|(steps, spare)| spare.checked_div(size(steps[wheel])));
        let rise = allowed.min().unwrap_or(0);
        prices[wheel] += rise;
        steps.iter().zip(&mut spare).for_each(|(steps, spare)| *spare -= rise * size(steps[wheel]));
    }
    prices
}

/// Orders of the wheels, among which each wheel comes first.
fn orders(wheels: usize) -> Vec<Vec<usize>> {
    if wheels > WHEELS_IN_ALL_ORDERS {
        return (0..wheels).map(|first| (first..wheels).chain(0..first).collect()).collect();
    }
    (0..wheels).fold(vec![Vec::new()], |orders, wheel| {
        let with_wheel = |order: Vec<_>| {
            (0..=wheel).map(move |at| [&order[..at], &[wheel], &order[at..]].concat())
        };
        orders.into_iter().flat_map(with_wheel).collect()
    })
}

impl Ends {
    /// `None` if the selection has more than `most` codes and patterns.
    pub(super) fn new(lock: &Lock, selection: &Selection, most: usize) -> Option<Self> {
        let listed =
            selection.listed().filter_map(|code| lock.pattern(lock.slots_at(code).map(Some)));
        let all = listed.chain(selection.patterns().iter().copied());
        let mut all: Vec<_> = all.take(most.saturating_add(1)).collect();
        if all.len() > most {
            return None;
        }
        all.sort_unstable();
        let lowest = all.iter().map(|&pattern| super::selection::lowest(lock, pattern).0);
        let slots = all.iter().flat_map(|pattern| pattern.slots(lock));
        Some(Self {
            lowest: lowest.collect(),
            slots: slots.map(|slot| slot.unwrap_or(ANY)).collect(),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.lowest.len()
    }

    /// How many of them have a code below `code`.
    pub(super) fn below(&self, code: u32) -> usize {
        self.lowest.partition_point(|&lowest| lowest < code)
    }
}
