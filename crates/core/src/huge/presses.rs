//! How often each move must be pressed, in all, to get from one code to another.
//!
//! Moves are vectors, so the counts solve a linear system in whole numbers, modulo its slots for each
//! circular wheel. No solution means no way. The solution with the fewest presses is a lower bound,
//! and is the answer itself if nothing is blocked and nothing slides, since any order will then do.
//!
//! The slots need not be prime, so there is no division. Rows are combined as in Euclid's algorithm
//! until they form a triangle (the Hermite normal form, but for its signs and remainders). A row
//! holds what some presses do to each wheel, and then those presses. The rows that change no wheel
//! lead from one solution to all the others.

use num_integer::Integer;

use super::budget::{Meter, Stop};
use super::directions::Direction;
use crate::{Rules, memory};

/// The number of turns that stands for no way.
pub(super) const NO_WAY: u64 = u64::MAX;
/// More presses of one move than any search can make. A larger count is cut to this.
const COUNTLESS: u64 = 1 << 40;

/// The columns of a row that are not zero, with their values. The first value is positive.
type Pivot = Vec<(usize, i64)>;

pub(super) struct Presses {
    wheel_count: usize,
    /// For each wheel and then each [axis](Direction::axis), the number that counts as zero: a
    /// circular wheel's slots, or the presses that change nothing. 0 if there is none.
    moduli: Vec<i64>,
    /// For each axis, whether it may be pressed backwards.
    is_two_way: Vec<bool>,
    /// For each column, the row that begins there.
    pivots: Vec<Option<Pivot>>,
}

impl Presses {
    /// Gives [`Stop::Paused`] if a number outgrows 61 bits. The search then does without the algebra.
    pub(super) fn new(
        rules: &Rules,
        directions: &[Direction],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (wheel_count, axes) =
            (rules.wheel_count(), directions.iter().filter(|one| one.sign > 0));
        let slots =
            rules.kinds.iter().map(|&(slots, is_slider)| if is_slider { 0 } else { slots.into() });
        let mut moduli: Vec<i64> = slots.collect();
        let orders: Vec<_> = axes.clone().map(|axis| order(axis, &moduli).unwrap_or(0)).collect();
        let mut is_two_way = vec![false; orders.len()];
        directions.iter().for_each(|one| is_two_way[one.axis] |= one.sign < 0);
        moduli.extend(orders);
        let rows = axes.map(|axis| {
            let mut row = vec![0; moduli.len()];
            axis.terms.iter().for_each(|term| row[term.wheel] = term.step.into());
            row[wheel_count + axis.axis] = 1;
            row
        });
        let mut rows = rows.collect();
        let mut presses = Self { wheel_count, moduli, is_two_way, pivots: Vec::new() };
        for column in 0..presses.moduli.len() {
            let pivot = presses.eliminate(&mut rows, column, meter)?;
            presses.pivots.push(pivot);
        }
        Ok(presses)
    }

    /// Combines the rows until at most one is not zero in `column`, and takes that one out.
    fn eliminate(
        &self,
        rows: &mut Vec<Vec<i64>>,
        column: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pivot>, Stop> {
        let mut left: Vec<_> = rows.extract_if(.., |row| row[column] != 0).collect();
        if !left.is_empty() && self.moduli[column] > 0 {
            let mut zero = vec![0; self.moduli.len()];
            zero[column] = self.moduli[column];
            left.push(zero);
        }
        while let Some(least) = (0..left.len()).min_by_key(|&at| left[at][column].unsigned_abs()) {
            let least = left.swap_remove(least);
            let cells = (column..).zip(&least[column..]).filter(|&(_, &value)| value != 0);
            let pivot: Pivot =
                cells.map(|(at, value)| (at, value * least[column].signum())).collect();
            meter.spend(self.moduli.len() + 3 * left.len() * pivot.len())?;
            for row in &mut left {
                let times = -(row[column] / pivot[0].1);
                self.add(row, times, &pivot)?;
            }
            rows.extend(left.extract_if(.., |row| row[column] == 0));
            if left.is_empty() {
                return Ok(Some(pivot));
            }
            left.push(least);
        }
        Ok(None)
    }

    /// Adds a multiple of a pivot to a row. Every column after the pivot's first is reduced.
    fn add(&self, row: &mut [i64], times: i64, pivot: &Pivot) -> Result<(), Stop> {
        for &(column, value) in pivot {
            let sum = times.checked_mul(value).and_then(|more| more.checked_add(row[column]));
            // With two bits to spare, no sum or change of sign elsewhere can overflow.
            let sum = sum.filter(|sum| sum.unsigned_abs() < 1 << 61).ok_or(Stop::Paused)?;
            let modulus = if column > pivot[0].0 { self.moduli[column] } else { 0 };
            row[column] = if modulus > 0 { sum.rem_euclid(modulus) } else { sum };
        }
        Ok(())
    }

    /// A row that ends in one solution, if there is any.
    pub(super) fn solve(
        &self,
        from: &[u16],
        to: &[u16],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<i64>>, Stop> {
        let mut row: Vec<_> =
            from.iter().zip(to).map(|(&from, &to)| i64::from(from) - i64::from(to)).collect();
        row.resize(self.moduli.len(), 0);
        for (wheel, pivot) in self.pivots[..self.wheel_count].iter().enumerate() {
            match pivot {
                _ if row[wheel] == 0 => {}
                Some(pivot) if row[wheel] % pivot[0].1 == 0 => {
                    meter.spend(3 * pivot.len())?;
                    let times = -row[wheel] / pivot[0].1;
                    self.add(&mut row, times, pivot)?;
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(row))
    }

    /// Whether a way that has this solution is of odd length, if that holds for all the others too.
    pub(super) fn is_odd(&self, row: &[i64]) -> Option<bool> {
        let is_even =
            |pivot: &Pivot| pivot.iter().filter(|(_, value)| value.is_odd()).count().is_even();
        let is_fixed = self.moduli[self.wheel_count..].iter().all(Integer::is_even)
            && self.pivots[self.wheel_count..].iter().flatten().all(is_even);
        is_fixed
            .then(|| row[self.wheel_count..].iter().filter(|count| count.is_odd()).count().is_odd())
    }

    /// The turns that press an axis `count` times in all.
    #[inline]
    pub(super) fn turns(&self, axis: usize, count: i64) -> u64 {
        match (self.moduli[self.wheel_count + axis], self.is_two_way[axis]) {
            (0, false) if count < 0 => NO_WAY,
            (0, _) => count.unsigned_abs().min(COUNTLESS),
            (order, false) => count.rem_euclid(order) as u64,
            (order, true) => count.rem_euclid(order).min((-count).rem_euclid(order)) as u64,
        }
    }

    /// The turns of a solution as numbers of `directions`, with all presses of a move together.
    pub(super) fn in_order(&self, counts: &[i64], directions: &[Direction]) -> Vec<u16> {
        let mut way = Vec::new();
        for (number, &Direction { axis, sign, .. }) in (0..).zip(directions) {
            let (count, order) = (counts[axis], self.moduli[self.wheel_count + axis]);
            let turns = self.turns(axis, count);
            let forwards = if order > 0 { count.rem_euclid(order) } else { count };
            if (forwards == turns as i64) == (sign > 0) {
                memory::reserve(&mut way, turns as usize);
                way.extend(std::iter::repeat_n(number, turns as usize));
            }
        }
        way
    }

    /// Visits each solution of up to `most` turns, with its turns. `visit` returns the new `most`.
    pub(super) fn each_solution(
        &self,
        (from, to): (&[u16], &[u16]),
        mut most: u64,
        meter: &mut Meter<'_>,
        visit: &mut impl FnMut(&[i64], u64, &Meter<'_>) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let Some(row) = self.solve(from, to, meter)? else { return Ok(()) };
        self.branch(&row, 0, 0, &mut most, meter, visit)
    }

    /// Goes on from a solution whose axes before `first` are settled, and take `turns`.
    fn branch(
        &self,
        row: &[i64],
        first: usize,
        mut turns: u64,
        most: &mut u64,
        meter: &mut Meter<'_>,
        visit: &mut impl FnMut(&[i64], u64, &Meter<'_>) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let counts = &row[self.wheel_count..];
        meter.spend(8 + 4 * (counts.len() - first))?;
        meter.pause_if_due(0)?;
        for (axis, &count) in counts.iter().enumerate().skip(first) {
            let Some(pivot) = &self.pivots[self.wheel_count + axis] else {
                turns = turns.saturating_add(self.turns(axis, count));
                if turns > *most {
                    return Ok(());
                }
                continue;
            };
            let mut other = row.to_vec();
            for choice in self.choices(axis, count, pivot[0].1) {
                let turns = turns + self.turns(axis, choice);
                if turns > *most {
                    break;
                }
                let times = (choice - other[pivot[0].0]) / pivot[0].1;
                self.add(&mut other, times, pivot)?;
                self.branch(&other, axis + 1, turns, most, meter, visit)?;
            }
            return Ok(());
        }
        *most = visit(counts, turns, meter)?;
        Ok(())
    }

    /// The counts of an axis that differ from `count` by multiples of `period`, fewest turns first.
    fn choices(&self, axis: usize, count: i64, period: i64) -> impl Iterator<Item = i64> {
        let (mut up, mut down) = (count.rem_euclid(period), count.rem_euclid(period) - period);
        let (order, is_two_way) = (self.moduli[self.wheel_count + axis], self.is_two_way[axis]);
        let next = move || {
            let (end, step) =
                if is_two_way && -down < up { (&mut down, -period) } else { (&mut up, period) };
            *end += step;
            *end - step
        };
        std::iter::repeat_with(next).take(if order > 0 {
            (order / period) as usize
        } else {
            usize::MAX
        })
    }
}

/// The fewest presses in a direction that change nothing, unless it moves a slider or they are many.
fn order(direction: &Direction, slots: &[i64]) -> Option<i64> {
    direction.terms.iter().try_fold(1, |order: i64, term| {
        let slots = slots[term.wheel];
        Some(order.lcm(&(slots / slots.gcd(&term.step.into()))))
            .filter(|order| (1..1 << 30).contains(order))
    })
}
