//! Routes with costs, against a plain Dijkstra and a plain A* with the octile bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use anyhow::{Result, ensure};
use ninja_safe_core::{Blockage, Code, Costs, Lock, Router, Safe, SafeBuilder, Selection};

use super::timing::{heading, pass, race, ratio, show};
use super::work::{Dice, labyrinth};

const FLAT: &str = "A,B,A+B,A-B";
const SOLID: &str = "A,B,C,A+B,A-B,A+C,A-C,B+C,B-C,A+B+C,A+B-C,A-B+C,A-B-C";

/// A square or a cube of cells, whose outermost ones are blocked so that the peers need no test
/// for its edges.
struct Grid {
    side: usize,
    axes: u32,
    is_open: Vec<bool>,
}

pub(super) fn run() -> Result<()> {
    heading("Lengths from one face of porous rock", &["case", "ours", "heap Dijkstra", "ratio"]);
    from_a_face("`128s^3:diagonal`, 40% open", rock(128, 3, 40))?;
    from_a_face("`1024s^2:diagonal`, 70% open", rock(1024, 2, 70))?;

    heading("Pairs on `512s^2:diagonal`, no corner cutting", &["case", "ours", "A*", "ratio"]);
    let mut dice = Dice::default();
    let mut scattered = |percent| Grid::new(512, 2, |_| dice.below(100) >= percent);
    let grids =
        [("a maze", maze()?), ("20% blocked", scattered(20)), ("open ground", scattered(0))];
    for (name, grid) in &grids {
        for count in [5, 1000] {
            pairs(&format!("{name}, {count} pairs"), grid, count)?;
        }
    }
    Ok(())
}

fn from_a_face(name: &str, grid: Grid) -> Result<()> {
    // The face is the first layer within the blocked border.
    let layer = grid.is_open.len() / grid.side;
    let ours = |grid: &Grid| -> Result<Vec<f64>> {
        let safe = grid.builder()?.finish(Code::ZERO)?;
        let face =
            Selection::parse(safe.lock(), "1".to_owned() + &"-?".repeat(grid.axes as usize - 1))?;
        Ok(with_lengths(safe)?.map(&face, None)?.into_costs())
    };
    let plain = |grid: &Grid| dijkstra(grid, layer..2 * layer);
    ensure!(agree(&ours(&grid)?, &plain(&grid)), "the lengths disagree on {name}");
    let grids = [grid];
    row(name, race([pass(&grids, ours), pass(&grids, plain)]));
    Ok(())
}

fn pairs(name: &str, grid: &Grid, count: usize) -> Result<()> {
    let mut dice = Dice::default();
    let draws = std::iter::repeat_with(|| dice.below(grid.is_open.len() as u32) as usize);
    let ends: Vec<_> = draws.filter(|&cell| grid.is_open[cell]).take(2 * count).collect();
    let safe = grid.without_corner_cutting()?;
    let ours = |ends: &Vec<usize>| -> Result<Vec<f64>> {
        let (router, one) = (with_lengths(safe.clone())?, |cell| Selection::from(code(cell)));
        let length = |pair: &[usize]| {
            let nearest = router.nearest(&one(pair[0]), &one(pair[1]), None)?;
            Ok(nearest.map_or(f64::INFINITY, |nearest| nearest.cost))
        };
        ends.chunks(2).map(length).collect()
    };
    let plain = |ends: &Vec<usize>| astar(grid, ends);
    ensure!(agree(&ours(&ends)?, &plain(&ends)), "the lengths disagree on {name}");
    let cases = [ends];
    row(name, race([pass(&cases, ours), pass(&cases, plain)]));
    Ok(())
}

fn row(name: &str, [ours, plain]: [f64; 2]) {
    println!("| {name} | {} | {} | {} |", show(ours), show(plain), ratio(plain / ours));
}

fn agree(ours: &[f64], plain: &[f64]) -> bool {
    let is_close = |(a, b): (&f64, &f64)| a == b || (a / b - 1.0).abs() < 1e-9;
    ours.len() == plain.len() && ours.iter().zip(plain).all(is_close)
}

fn with_lengths(safe: Safe) -> Result<Router> {
    let costs = Costs::lengths(safe.lock(), None)?;
    Ok(Router::new(safe, Some(costs))?)
}

fn code(cell: usize) -> Code {
    Code::from_index(cell as u32)
}

impl Grid {
    fn new(side: usize, axes: u32, mut is_open: impl FnMut(usize) -> bool) -> Self {
        let is_inside = |cell: usize| {
            (0..axes).all(|axis| (1..side - 1).contains(&(cell / side.pow(axis) % side)))
        };
        let is_open = (0..side.pow(axes)).map(|cell| is_inside(cell) && is_open(cell)).collect();
        Self { side, axes, is_open }
    }

    fn builder(&self) -> Result<SafeBuilder> {
        let moves = if self.axes == 2 { FLAT } else { SOLID };
        let lock: Lock = format!("{}s^{}:{moves}", self.side, self.axes).parse()?;
        let word =
            |cells: &[bool]| cells.iter().rfold(0, |word, &open| word << 1 | u64::from(!open));
        Ok(SafeBuilder::from_bits(&lock, self.is_open.chunks(64).map(word).collect()))
    }

    fn without_corner_cutting(&self) -> Result<Safe> {
        let mut builder = self.builder()?;
        for cell in (0..self.is_open.len()).filter(|&cell| self.is_open[cell]) {
            for beside in [cell - 1, cell + 1] {
                if !self.is_open[beside] || !self.is_open[cell + self.side] {
                    builder.add(Blockage::Turn(code(cell), code(beside + self.side)))?;
                }
            }
        }
        Ok(builder.finish(Code::ZERO)?)
    }
}

/// Noise that is smoothed along each axis, of which the lowest `percent` is open.
fn rock(side: usize, axes: u32, percent: usize) -> Grid {
    let (size, mut dice) = (side.pow(axes), Dice::default());
    let mut noise: Vec<_> = (0..size).map(|_| u64::from(dice.below(1 << 16))).collect();
    for stride in (0..3 * axes).map(|round| side.pow(round % axes)) {
        noise = (0..size)
            .map(|cell| (0..4).map(|by| noise[(cell + by * stride) % size]).sum())
            .collect();
    }
    let level = *noise.clone().select_nth_unstable(size * percent / 100).1;
    Grid::new(side, axes, |cell| noise[cell] < level)
}

/// A labyrinth whose corridors are 31 cells wide, between walls of one.
fn maze() -> Result<Grid> {
    let safe = labyrinth("32s^2")?[0].safe();
    let slot = |at: usize| at / 32 * 2 + usize::from(at % 32 == 31);
    Ok(Grid::new(512, 2, |cell| !safe.is_blocked(code(32 * slot(cell / 512) + slot(cell % 512)))))
}

fn dijkstra(grid: &Grid, starts: impl Iterator<Item = usize>) -> Vec<f64> {
    let mut steps = vec![(0, 0)];
    for stride in (0..grid.axes).map(|axis| grid.side.pow(axis).cast_signed()) {
        let along = |&(add, axes): &(isize, i32)| {
            [(add, axes), (add - stride, axes + 1), (add + stride, axes + 1)]
        };
        steps = steps.iter().flat_map(along).collect();
    }
    let steps: Vec<_> =
        steps[1..].iter().map(|&(add, axes)| (add, f64::from(axes).sqrt())).collect();
    let (mut least, mut heap) = (vec![f64::INFINITY; grid.is_open.len()], BinaryHeap::new());
    for start in starts.filter(|&start| grid.is_open[start]) {
        least[start] = 0.0;
        heap.push(Reverse((0, start)));
    }
    // The bits of positive floats sort as the floats do.
    while let Some(Reverse((bits, cell))) = heap.pop() {
        if bits > least[cell].to_bits() {
            continue;
        }
        for &(add, step) in &steps {
            let (near, length) = (cell.wrapping_add_signed(add), least[cell] + step);
            if grid.is_open[near] && length < least[near] {
                least[near] = length;
                heap.push(Reverse((length.to_bits(), near)));
            }
        }
    }
    least
}

/// The length between each two of `ends`. Its arrays serve all the pairs, and of equal estimates
/// it takes the one that has come farthest.
fn astar(grid: &Grid, ends: &[usize]) -> Vec<f64> {
    let (Grid { side, is_open, .. }, mut heap) = (grid, BinaryHeap::new());
    let mut least = vec![(usize::MAX, 0.0); is_open.len()];
    let search = |(number, pair): (usize, &[usize])| {
        let octile = |cell: usize| {
            let (rows, columns) =
                ((cell / side).abs_diff(pair[1] / side), (cell % side).abs_diff(pair[1] % side));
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
            for row in [cell - side, cell, cell + side] {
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
