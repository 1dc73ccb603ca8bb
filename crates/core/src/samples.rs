//! Safes for the property tests, and the plain answers to compare with.
//!
//! Sparse random blockages rarely change an answer, so most samples are dense, walls or mazes.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_pcg::Pcg32;

use crate::textbook::queue_bfs;
use crate::{Code, Distance, Lock, Safe};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(752);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Every instruction set that this processor can run.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [Level::fallback(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = levels
        .chain(best.as_sse2().map(Level::Sse2))
        .chain(best.as_sse4_2().map(Level::Sse4_2))
        .chain(best.as_avx2().map(Level::Avx2));
    levels.collect()
}

/// Slot counts of locks of up to `size` codes: 2-slot, odd, mixed, long and single wheels.
pub(crate) fn shapes(size: u32) -> impl Strategy<Value = Vec<u32>> {
    let slots = || prop_oneof![2 => 2..4u32, 4 => 2..13u32, 2 => 13..70u32, 1 => 70..=1024u32];
    let mixed = prop::collection::vec(slots(), 1..8);
    let alike = (slots(), 1..15usize).prop_map(|(slots, wheels)| vec![slots; wheels]);
    prop_oneof![3 => mixed, 2 => alike, 1 => Just(vec![10; 4])].prop_map(move |mut slots| {
        slots[0] = slots[0].min(size);
        while slots.iter().map(|&slots| f64::from(slots)).product::<f64>() > f64::from(size) {
            slots.pop();
        }
        slots
    })
}

pub(crate) fn safes(size: u32) -> impl Strategy<Value = Safe> {
    safes_on(shapes(size))
}

pub(crate) fn safes_on(shapes: impl Strategy<Value = Vec<u32>>) -> impl Strategy<Value = Safe> {
    (shapes, 0..8usize, any::<u64>()).prop_map(|(slots, pattern, seed)| {
        let lock = Lock::new(&slots).unwrap();
        let mut random = Pcg32::new(seed, 0);
        let mut below = |bound: u32| random.next_u32() % bound;
        let start = Code(below(lock.size()) * below(4).min(1));
        let mut blocked: Vec<Code> = match pattern {
            0..=3 => {
                let share = [below(4), below(100), below(900), below(900)][pattern];
                lock.codes().filter(|_| below(1000) < share).collect()
            }
            4 | 5 => {
                let centre = if pattern == 4 { start } else { Code(below(lock.size())) };
                let radius = 1 + below(slots.iter().sum::<u32>() / 4 + 1);
                let mut wall: Vec<_> =
                    lock.codes().filter(|&code| lock.free_turns(centre, code) == radius).collect();
                for _ in 0..below(3).min(wall.len() as u32) {
                    wall.swap_remove(below(wall.len() as u32) as usize);
                }
                wall
            }
            6 => corridor(&lock),
            _ => maze(&lock, start, &mut below),
        };
        if below(20) > 0 {
            blocked.retain(|&code| code != start);
        }
        Safe::new(&lock, start, blocked).unwrap()
    })
}

/// Walls across every other slot of the first wheel, with a gap at alternate ends.
pub(crate) fn corridor(lock: &Lock) -> Vec<Code> {
    let width = lock.wheels()[0].stride;
    let is_wall = |&Code(code): &Code| {
        let (row, column) = (code / width, code % width);
        let gap = if row % 4 == 1 { width.saturating_sub(2) } else { 0 };
        column == width - 1 || code + width >= lock.size() || (row % 2 == 1 && column != gap)
    };
    lock.codes().filter(is_wall).collect()
}

/// Everything but a random tree of passages that never touch.
fn maze(lock: &Lock, start: Code, below: &mut impl FnMut(u32) -> u32) -> Vec<Code> {
    let mut open = vec![false; lock.size() as usize];
    let mut stack = vec![start.0];
    while let Some(code) = stack.pop() {
        let mut near = lock.neighbours(code);
        if !open[code as usize] && near.iter().filter(|&&near| open[near as usize]).count() < 2 {
            open[code as usize] = true;
            let by = below(near.len() as u32);
            near.rotate_left(by as usize);
            stack.extend(near);
        }
    }
    lock.codes().filter(|code| !open[code.0 as usize]).collect()
}

pub(crate) fn reference(safe: &Safe) -> Vec<Distance> {
    let blocked: Vec<_> = safe.blocked().collect();
    let turns = queue_bfs(safe.lock(), safe.start(), &blocked, None).into_iter();
    let mut distances: Vec<_> =
        turns.map(|turns| u32::try_from(turns).map_or(Distance::CUT_OFF, Distance::new)).collect();
    blocked.iter().for_each(|code| distances[code.0 as usize] = Distance::BLOCKED);
    distances
}

pub(crate) fn reference_path(safe: &Safe, all: &[Distance], target: Code) -> Option<Vec<Code>> {
    let mut path = vec![target];
    for turns in (0..all[target.0 as usize].turns()?).rev() {
        let near = safe.lock().neighbours(path.last()?.0).into_iter();
        path.push(Code(near.filter(|&near| all[near as usize].turns() == Some(turns)).min()?));
    }
    path.reverse();
    Some(path)
}
