//! Jump point search (Harabor and Grastien, 2011), for flat maps with diagonal moves.
//!
//! On open ground many ways are equally short, and A* would visit them all. Here it follows only the
//! one that makes its diagonal moves first. That way bends only beside the corner of an obstacle, at
//! a *jump point*. So A* jumps straight from one of those to the next, and a bitset of them finds the
//! next one 64 cells at a time. That gives the cost of the usual path, but not the path.

use super::labels::{Label, Labels};
use super::weights::Weights;
use crate::tuning::LONGEST_DIAGONAL_JUMP;
use crate::{Lock, Safe, bits, memory};

/// A row and a column, counted from a blocked border round the map.
type Cell = [i32; 2];
/// What a move adds to a cell. A start has been reached by `[0, 0]`.
pub(super) type Step = [i8; 2];

pub(super) struct Jumps {
    width: u32,
    /// The weights of a straight move and of a diagonal one.
    weights: [u64; 2],
    cuts_corners: bool,
    /// For each of the two wheels, the lines that it moves along.
    lines: [Lines; 2],
}

/// Bitsets of the map's rows, or of its columns.
struct Lines {
    /// The bits from one line to the next.
    stride: u32,
    blocked: Vec<u64>,
    /// For going up a line and down it, the cells that are blocked or are jump points.
    stops: [Vec<u64>; 2],
}

impl Jumps {
    /// The weights of a straight move and of a diagonal one, if the lock is a flat map and a diagonal
    /// move weighs between one and two straight ones.
    pub(super) fn weights(lock: &Lock, weights: &Weights) -> Option<[u64; 2]> {
        let is_map = lock.sliders().eq([true; 2]) && lock.is_diagonal() && weights.are_whole();
        let mut found = [None; 2];
        let directions = lock.directions().all.iter().zip(&weights.of_directions);
        let are_even = is_map
            && directions.into_iter().all(|(direction, &weight)| {
                *found[direction.terms.len() - 1].get_or_insert(weight) == weight
            });
        let [straight, diagonal] = [found[0]?, found[1]?];
        (are_even && straight < diagonal && diagonal < 2 * straight).then_some([straight, diagonal])
    }

    /// `None` unless the blocked turns are none, or just those that cut a corner.
    pub(super) fn new(safe: &Safe, weights: [u64; 2]) -> Option<Self> {
        let cuts_corners = !safe.has_blocked_turns();
        let lines = |wheel| Lines::new(safe, wheel, cuts_corners);
        let width = safe.lock().wheels()[1].slots;
        (cuts_corners || safe.blocks_just_cut_corners()).then(|| Self {
            width,
            weights,
            cuts_corners,
            lines: [0, 1].map(lines),
        })
    }

    pub(super) fn footprint(&self) -> usize {
        self.lines.iter().map(|lines| 3 * size_of_val(&lines.blocked[..])).sum()
    }

    /// As [`Relaxer::relax`](super::relax::Relaxer::relax), for a code that `came` by some move.
    /// Shows `lowered` each jump point that gains, with its label and the move that reaches it.
    #[inline(always)]
    pub(super) fn relax(
        &self,
        labels: &mut impl Labels,
        (code, here, came): (u32, Label, Step),
        target: u32,
        mut lowered: impl FnMut(u32, Label, Step),
    ) {
        let (from, target) = (self.cell(code), self.cell(target));
        let mut arrive = |[row, column]: Cell, weight: u64, step: Step| {
            let code = (row - 1) as u32 * self.width + (column - 1) as u32;
            let label = here.wrapping_add_unsigned(weight);
            if label < labels.label(code) {
                labels.set(code, label);
                lowered(code, label, step);
            }
        };
        let (steps, count) = self.onward(from, came);
        for &step in &steps[..count] {
            if step.contains(&0) {
                if let Some((cell, weight)) = self.straight(from, step, target) {
                    arrive(cell, weight, step);
                }
                continue;
            }
            let (mut cell, mut weight) = (from, 0);
            for made in 1.. {
                if !self.may_go_diagonally(cell, step) {
                    break;
                }
                (cell, weight) = (plus(cell, step), weight + self.weights[1]);
                let may_bend = self.cuts_corners && self.onward(cell, step).1 > 3;
                if cell == target || may_bend || made == LONGEST_DIAGONAL_JUMP {
                    arrive(cell, weight, step);
                    break;
                }
                for step in [[step[0], 0], [0, step[1]]] {
                    if let Some((cell, more)) = self.straight(cell, step, target) {
                        arrive(cell, weight + more, step);
                    }
                }
            }
        }
    }

    /// The moves that are worth making from a cell that `came` by some move, and their number.
    #[inline(always)]
    fn onward(&self, cell: Cell, came: Step) -> ([Step; 8], usize) {
        let is_blocked = |step: Step| self.is_blocked(plus(cell, step));
        let (mut steps, mut count) = ([came; 8], 1);
        let mut add = |step: Step, is_wanted: bool| {
            steps[count % 8] = step;
            count += usize::from(is_wanted);
        };
        match came {
            [0, 0] => {
                return ([[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]], 8);
            }
            [0, _] | [_, 0] => {
                for side in [[came[1], came[0]], [-came[1], -came[0]]] {
                    let ahead = [side[0] + came[0], side[1] + came[1]];
                    if self.cuts_corners {
                        add(ahead, is_blocked(side));
                    } else {
                        let is_past_corner = is_blocked([side[0] - came[0], side[1] - came[1]]);
                        add(side, is_past_corner);
                        add(ahead, is_past_corner);
                    }
                }
            }
            [down, right] => {
                add([down, 0], true);
                add([0, right], true);
                if self.cuts_corners {
                    add([-down, right], is_blocked([-down, 0]) && !is_blocked([-down, right]));
                    add([down, -right], is_blocked([0, -right]) && !is_blocked([down, -right]));
                }
            }
        }
        (steps, count)
    }

    /// The first jump point or target in a straight line, and the weight of going there.
    #[inline(always)]
    fn straight(&self, from: Cell, step: Step, target: Cell) -> Option<(Cell, u64)> {
        let wheel = usize::from(step[0] == 0);
        let (lines, line, sign) = (&self.lines[wheel], from[1 - wheel], i32::from(step[wheel]));
        let first = line as u32 * lines.stride + from[wheel] as u32;
        let stop = lines.next_stop(first, sign > 0);
        let (mut moves, to_target) =
            (stop.abs_diff(first) as i32, sign * (target[wheel] - from[wheel]));
        if target[1 - wheel] == line && (1..moves).contains(&to_target) {
            moves = to_target;
        } else if bits::get(&lines.blocked, stop) {
            return None;
        }
        let cell = [0, 1].map(|at| from[at] + moves * i32::from(step[at]));
        Some((cell, moves as u64 * self.weights[0]))
    }

    #[inline(always)]
    fn may_go_diagonally(&self, cell: Cell, step: Step) -> bool {
        let is_blocked = |step: Step| self.is_blocked(plus(cell, step));
        let passes_corner = is_blocked([step[0], 0]) | is_blocked([0, step[1]]);
        !is_blocked(step) & (self.cuts_corners | !passes_corner)
    }

    #[inline(always)]
    fn is_blocked(&self, [row, column]: Cell) -> bool {
        let rows = &self.lines[1];
        bits::get(&rows.blocked, row as u32 * rows.stride + column as u32)
    }

    #[inline(always)]
    fn cell(&self, code: u32) -> Cell {
        [code / self.width, code % self.width].map(|slot| slot as i32 + 1)
    }
}

#[inline(always)]
fn plus(cell: Cell, step: Step) -> Cell {
    [cell[0] + i32::from(step[0]), cell[1] + i32::from(step[1])]
}

impl Lines {
    fn new(safe: &Safe, wheel: usize, cuts_corners: bool) -> Self {
        let wheels = safe.lock().wheels();
        let (len, count) = (wheels[wheel].slots, wheels[1 - wheel].slots);
        let stride = (len + 2).next_multiple_of(64);
        let words = stride as usize / 64;
        let mut blocked = memory::zeroed(words * (count as usize + 2));
        bits::fill(&mut blocked, 0..stride + 1);
        for line in 1..=count {
            bits::fill(&mut blocked, line * stride + len + 1..(line + 1) * stride + 1);
        }
        bits::fill(&mut blocked, (count + 1) * stride..(count + 2) * stride);
        for code in safe.blocked() {
            let mut column = code.0;
            let cell = [wheels[0].take_slot(&mut column) + 1, column + 1];
            bits::set(&mut blocked, cell[1 - wheel] * stride + cell[wheel]);
        }

        let stops = [true, false].map(|is_up| {
            // The jump points that the line beside a word makes in it.
            let corners = |beside: usize| {
                let word = |at: usize| blocked.get(at).copied().unwrap_or(u64::MAX);
                let lower = word(beside) << 1 | word(beside.wrapping_sub(1)) >> 63;
                let higher = word(beside) >> 1 | word(beside + 1) << 63;
                let (behind, ahead) = if is_up { (lower, higher) } else { (higher, lower) };
                if cuts_corners { word(beside) & !ahead } else { behind & !word(beside) }
            };
            let mut stops = memory::copied(&blocked);
            for (stops, at) in stops[words..].iter_mut().zip(words..blocked.len() - words) {
                *stops |= corners(at - words) | corners(at + words);
            }
            stops
        });
        Self { stride, blocked, stops }
    }

    /// The first stop above or below a bit. The border is one, so there always is.
    #[inline(always)]
    fn next_stop(&self, bit: u32, is_up: bool) -> u32 {
        let (stops, mut at) = (&self.stops[usize::from(!is_up)], bit as usize / 64);
        let beyond = if is_up { u64::MAX << 1 << (bit % 64) } else { !(u64::MAX << (bit % 64)) };
        let mut word = stops[at] & beyond;
        while word == 0 {
            at = if is_up { at + 1 } else { at - 1 };
            word = stops[at];
        }
        64 * at as u32 + if is_up { word.trailing_zeros() } else { word.ilog2() }
    }
}
