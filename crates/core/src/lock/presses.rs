//! How often each linked move must be pressed, in all, to shift the wheels by given amounts.
//!
//! Moves are vectors, so this is a linear system. It is solved by Gauss-Jordan elimination modulo
//! some number, which is exact and cannot overflow.

use super::direction::Direction;
use super::wheel::Wheel;
use crate::tuning::MOST_SOLUTIONS;

/// For sliders. No shortest path has half as many turns, so a remainder tells the whole count.
const PRIME: i64 = (1 << 31) - 1;

#[derive(Debug)]
pub(super) struct Presses {
    modulus: i64,
    /// Each move's step for each wheel, as a row for each move.
    moves: Vec<i64>,
    /// The reduced system: for each wheel, a factor for each move and then for each wheel's shift.
    rows: Vec<i64>,
    /// The move that each of the first rows settles, and the moves that none does.
    settled: Vec<usize>,
    free: Vec<usize>,
}

impl Presses {
    /// `None` if there are too many solutions to be of use.
    pub(super) fn new(wheels: &[Wheel], directions: Vec<&Direction>) -> Option<Self> {
        let mut moves = vec![0; directions.len() * wheels.len()];
        for (steps, direction) in moves.chunks_mut(wheels.len()).zip(directions) {
            direction.terms.iter().for_each(|term| steps[term.wheel] = term.step.into());
        }
        let circular = wheels.iter().filter(|wheel| !wheel.is_slider);
        let common = circular.fold(0, |common, wheel| euclid(common, wheel.slots.into()).0);
        let mut moduli = [PRIME, common].into_iter().filter(|&modulus| modulus > 1);
        moduli.find_map(|modulus| Self::modulo(modulus, wheels, &moves))
    }

    fn modulo(modulus: i64, wheels: &[Wheel], moves: &[i64]) -> Option<Self> {
        let count = moves.len() / wheels.len();
        let width = count + wheels.len();
        let mut rows = vec![0; wheels.len() * width];
        for (at, row) in rows.chunks_mut(width).enumerate() {
            // What a circular wheel shows says nothing modulo the prime.
            if wheels[at].is_slider || modulus != PRIME {
                let steps = moves.iter().skip(at).step_by(wheels.len());
                row.iter_mut().zip(steps).for_each(|(cell, step)| *cell = step.rem_euclid(modulus));
                row[count + at] = 1;
            }
        }
        let (mut settled, mut free, mut pivot) = (Vec::new(), Vec::new(), vec![0; width]);
        for column in 0..count {
            let unit = |row| Some((row, inverse(rows[row * width + column], modulus)?));
            let Some((row, inverse)) = (settled.len()..wheels.len()).find_map(unit) else {
                free.push(column);
                modulus.checked_pow(free.len() as u32).filter(|&count| count <= MOST_SOLUTIONS)?;
                continue;
            };
            let top = settled.len() * width;
            for (at, cell) in pivot.iter_mut().enumerate() {
                *cell = reduced(rows[row * width + at] * inverse, modulus);
            }
            rows.copy_within(top..top + width, row * width);
            for row in rows.chunks_mut(width).filter(|row| row[column] != 0) {
                let factor = modulus - row[column];
                let cells = row.iter_mut().zip(&pivot);
                cells.for_each(|(cell, pivot)| *cell = reduced(*cell + factor * pivot, modulus));
            }
            rows[top..top + width].copy_from_slice(&pivot);
            settled.push(column);
        }
        Some(Self { modulus, moves: moves.to_vec(), rows, settled, free })
    }

    /// The presses of a move that count as none, or zero if the counts are exact.
    pub(super) fn ring(&self) -> i32 {
        if self.modulus == PRIME { 0 } else { self.modulus as i32 }
    }

    /// Every count of presses for each move that shifts the wheels by `apart`.
    pub(super) fn solve(&self, wheels: &[Wheel], apart: Vec<i32>) -> Vec<Vec<i32>> {
        let (modulus, count) = (self.modulus, self.settled.len() + self.free.len());
        let solution = |mut choice: i64| {
            let mut presses = vec![0; count];
            for &column in &self.free {
                (presses[column], choice) = ((choice % modulus) as i32, choice / modulus);
            }
            for (&column, row) in self.settled.iter().zip(self.rows.chunks(count + wheels.len())) {
                let due: i64 =
                    row[count..].iter().zip(&apart).map(|(a, &b)| a * i64::from(b)).sum();
                let made: i64 = self.free.iter().map(|&at| row[at] * i64::from(presses[at])).sum();
                let left = (due - made).rem_euclid(modulus);
                let is_backwards = modulus == PRIME && left > PRIME / 2;
                presses[column] = (if is_backwards { left - PRIME } else { left }) as i32;
            }
            presses
        };
        let choices = 0..modulus.pow(self.free.len() as u32);
        choices.map(solution).filter(|presses| self.adds_up(wheels, presses, &apart)).collect()
    }

    /// Elimination leaves some equations out, and makes whole numbers of fractions.
    fn adds_up(&self, wheels: &[Wheel], presses: &[i32], apart: &[i32]) -> bool {
        wheels.iter().zip(apart).enumerate().all(|(at, (wheel, &apart))| {
            let steps = self.moves.iter().skip(at).step_by(wheels.len());
            let made: i64 = steps.zip(presses).map(|(step, &times)| step * i64::from(times)).sum();
            let off = made - i64::from(apart);
            match self.modulus {
                PRIME if wheel.is_slider => off == 0,
                PRIME => off % i64::from(wheel.slots) == 0,
                modulus => off % modulus == 0,
            }
        })
    }
}

/// Dividing by a constant is several times as fast.
#[inline]
fn reduced(number: i64, modulus: i64) -> i64 {
    if modulus == PRIME { number % PRIME } else { number % modulus }
}

/// The greatest common divisor, and a factor of `a` that gives it modulo `b`.
fn euclid(a: i64, b: i64) -> (i64, i64) {
    let (mut this, mut next) = ((a, 1), (b, 0));
    while next.0 != 0 {
        let times = this.0 / next.0;
        (this, next) = (next, (this.0 - times * next.0, this.1 - times * next.1));
    }
    this
}

fn inverse(number: i64, modulus: i64) -> Option<i64> {
    let (divisor, factor) = euclid(number, modulus);
    (divisor == 1).then(|| factor.rem_euclid(modulus))
}
