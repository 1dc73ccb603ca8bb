//! Pairs on a game map, against a plain A* with the octile bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use anyhow::{Result, ensure};
use ninja_safe_core::{Code, Costs, Lock, Router, SafeBuilder};

use super::timing::{heading, pass, race, ratio, show};
use super::work::{Dice, labyrinth};

const SIDE: usize = 512;

pub(super) fn run() -> Result<()> {
    heading("Pairs on a map", &["map", "5 pairs", "A*", "ratio", "1,001 pairs", "A*", "ratio"]);
    // The labyrinth's corridors are widened to 31 cells, between walls of one.
    let (maze, mut dice) = (labyrinth("32s^2")?[0].safe(), Dice(1));
    let slot = |at: usize| at / 32 * 2 + usize::from(at % 32 == 31);
    row("a maze", |cell| !maze.is_blocked(code(32 * slot(cell / SIDE) + slot(cell % SIDE))))?;
    for percent in [0, 1, 10, 35] {
        row(&format!("{percent}% blocked"), |_| dice.below(100) >= percent)?;
    }
    Ok(())
}

/// The map's outermost cells are blocked, so that A* needs no test for its edges.
fn row(name: &str, mut is_open: impl FnMut(usize) -> bool) -> Result<()> {
    let is_inside = |cell| [cell / SIDE, cell % SIDE].iter().all(|at| (1..SIDE - 1).contains(at));
    let is_open: Vec<_> = (0..SIDE * SIDE).map(|cell| is_inside(cell) && is_open(cell)).collect();
    let mut dice = Dice::default();
    print!("| {name} |");
    for pairs in [5, 1001] {
        let draws = std::iter::repeat_with(|| dice.below(is_open.len() as u32) as usize);
        let ends = [Vec::from_iter(draws.filter(|&cell| is_open[cell]).take(2 * pairs))];
        let (found, due) = (lengths(&is_open, &ends[0])?, astar(&is_open, &ends[0]));
        let is_close = |(a, b): (&f64, f64)| *a == b || (a / b - 1.0).abs() < 1e-9;
        ensure!(found.iter().zip(due).all(is_close), "the lengths disagree on {name}");
        let [ours, plain] = race([
            pass(&ends, |ends| lengths(&is_open, ends)),
            pass(&ends, |ends| astar(&is_open, ends)),
        ]);
        print!(" {} | {} | {} |", show(ours), show(plain), ratio(plain / ours));
    }
    println!();
    Ok(())
}

/// The length between each two of `ends`, with no corner cutting.
fn lengths(is_open: &[bool], ends: &[usize]) -> Result<Vec<f64>> {
    let lock: Lock = format!("{SIDE}s^2:diagonal").parse()?;
    let word = |cells: &[bool]| cells.iter().rfold(0, |word, &open| word << 1 | u64::from(!open));
    let builder = SafeBuilder::from_bits(&lock, is_open.chunks(64).map(word).collect());
    let safe = builder.finish(Code::ZERO)?.without_corner_cutting();
    let router = Router::new(safe, Some(Costs::lengths(&lock, None)?))?;
    let length = |pair: &[usize]| {
        let nearest = router.nearest(&code(pair[0]).into(), &code(pair[1]).into(), None)?;
        Ok(nearest.map_or(f64::INFINITY, |nearest| nearest.cost))
    };
    ends.chunks(2).map(length).collect()
}

fn code(cell: usize) -> Code {
    Code::from_index(cell as u32)
}

/// As [`lengths`]. Its arrays serve all the pairs, and of equal estimates it takes the one that has
/// come farthest.
fn astar(is_open: &[bool], ends: &[usize]) -> Vec<f64> {
    let mut heap = BinaryHeap::new();
    let mut least = vec![(usize::MAX, 0.0); is_open.len()];
    let search = |(number, pair): (usize, &[usize])| {
        let octile = |cell: usize| {
            let (rows, columns) =
                ((cell / SIDE).abs_diff(pair[1] / SIDE), (cell % SIDE).abs_diff(pair[1] % SIDE));
            rows.max(columns) as f64 + (SQRT_2 - 1.0) * rows.min(columns) as f64
        };
        least[pair[0]] = (number, 0.0);
        heap.clear();
        heap.push((Reverse(0), 0, pair[0]));
        while let Some((_, bits, cell)) = heap.pop() {
            let here = f64::from_bits(bits);
            if cell == pair[1] {
                return here;
            } else if here > least[cell].1 {
                continue;
            }
            for row in [cell - SIDE, cell, cell + SIDE] {
                for column in [cell - 1, cell, cell + 1] {
                    let near = row + column - cell;
                    let length = here + if row == cell || column == cell { 1.0 } else { SQRT_2 };
                    let is_better = least[near].0 != number || length < least[near].1 - 1e-9;
                    if is_open[near] && is_open[row] && is_open[column] && is_better {
                        least[near] = (number, length);
                        heap.push((
                            Reverse(((length + octile(near)) * 1e6) as u64),
                            length.to_bits(),
                            near,
                        ));
                    }
                }
            }
        }
        f64::INFINITY
    };
    ends.chunks(2).enumerate().map(search).collect()
}
