//! Safes for the property tests, and the plain answers to compare with.
//!
//! Sparse random blockages rarely change an answer, so most samples are dense, walls or mazes.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_pcg::Pcg32;

use crate::textbook::safe_bfs;
use crate::tuning::Tuning;
use crate::{Blockage, Code, Distance, Lock, Move, Safe, SafeBuilder};

/// `cargo xtask soak` sets the seed.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let seed = std::env::var("NINJA_SAFE_SEED").map_or(752, |seed| seed.parse().unwrap());
    let rng_seed = RngSeed::Fixed(seed);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Thresholds from never to always, so that every method runs and every hand-over happens.
pub(crate) fn tunings() -> impl Strategy<Value = Tuning> {
    any::<u64>().prop_map(|seed| {
        let mut random = Pcg32::new(seed, 0);
        let mut pick = |choices: &[u64]| choices[random.next_u32() as usize % choices.len()];
        Tuning {
            simd: None,
            dead_ends: pick(&[0, 1, 8, 1 << 20]) as usize,
            least_effort: pick(&[0, 20, 600, 20_000]),
            codes_a_step: pick(&[1, 32, 1 << 30]),
            most_effort: 1 << 22,
            codes_a_turn: pick(&[0, 1, 4]),
            first_slack: pick(&[0, 3, 32]),
            marks_in_bits: pick(&[0, 1 << 18]) as u32,
            outer_wheels: pick(&[0, 0, 0, 1, 1, 2, 3, 5])
                .checked_sub(1)
                .map(|outer| outer as usize),
            in_bricks: [None, Some(false), Some(true)][pick(&[0, 1, 2]) as usize],
            codes_a_stack: pick(&[0, 1, 2, 4, 200]) as usize,
            tidy_every: pick(&[1, 2, 8, 1000]) as u32,
            tile_price: pick(&[0, 2, 20, 100, 1 << 20]),
            crowd: pick(&[1, 12, 48, 2000]) as usize,
            first_batch: pick(&[0, 2, 8, 128]) as usize,
            most_batch: pick(&[0, 5, 256]) as usize,
            most_queued_starts: pick(&[0, 3, 1 << 12]) as u32,
            parallel: Some(pick(&[0, 0, 0, 0, 0, 1]) == 1),
            task_words: pick(&[1, 16, 100]) as usize,
            spread_limit: pick(&[0, 1, 30, 1 << 30, 1 << 30])
                .checked_sub(1)
                .map(|limit| limit as usize),
            patience: pick(&[1, 1, 2, 4, 1000]) as u32,
            round_price: pick(&[0, 200, 1 << 20, 1 << 20]),
        }
    })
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

/// Locks of up to `size` codes with any rules: grids, lifts, chests, boards of lights, and mixtures.
pub(crate) fn locks(size: u32) -> impl Strategy<Value = Lock> {
    (shapes(size), any::<u64>()).prop_map(|(slots, seed)| {
        let mut random = Pcg32::new(seed, 0);
        let mut below = |bound: u32| random.next_u32() % bound;
        let (sliders, count) = (below(3), slots.len() as u32);
        let wheels = slots
            .iter()
            .map(|slots| format!("{slots}{}", ["", "s"][usize::from(below(2) < sliders)]));
        let mut text = wheels.collect::<Vec<_>>().join("x");
        let (links, reach) = ([0, 2, 4][below(3) as usize], [1, 1, 3, 1000][below(4) as usize]);
        if (2..=4).contains(&count) && seed % 8 == 0 {
            return diagonal(&text);
        }
        let moves = [0, 0, count, count, count, 1 + below(2 * count + 2)][below(6) as usize];
        for number in 0..moves {
            let mut wheels = vec![number % count];
            for _ in 0..below(links + 1) {
                wheels.extend(Some(below(count)).filter(|wheel| !wheels.contains(wheel)));
            }
            text += if number == 0 { ":" } else { "," };
            for wheel in wheels.into_iter().map(|wheel| wheel as usize) {
                let step = 1 + below(reach.min(slots[wheel] - 1));
                text += &format!("{}{step}{}", ["+", "-"][below(2) as usize], Lock::letter(wheel));
            }
        }
        (text + if below(5) == 0 { ":one-way" } else { "" }).parse().unwrap()
    })
}

/// The lock of these wheels with every diagonal move.
pub(crate) fn diagonal(wheels: &str) -> Lock {
    let mut moves = Vec::<String>::new();
    for letter in (0..wheels.parse::<Lock>().unwrap().wheel_count()).map(Lock::letter) {
        let longer =
            moves.iter().flat_map(|one| ["+", "-"].map(|sign| [one, sign, &letter].concat()));
        moves = longer.chain(moves.clone()).chain([letter.clone()]).collect();
    }
    format!("{wheels}:{}", moves.join(",")).parse().unwrap()
}

/// Safes on plain locks that block only codes.
pub(crate) fn safes(size: u32) -> impl Strategy<Value = Safe> {
    safes_on(shapes(size).prop_map(|slots| Lock::new(&slots).unwrap()))
}

/// Safes of every kind, a third of them as [`safes`].
pub(crate) fn any_safes(size: u32) -> impl Strategy<Value = Safe> {
    prop_oneof![1 => safes(size), 2 => with_more(safes_on(locks(size)))]
}

/// Often adds blocked turns, few or many, and sometimes patterns.
pub(crate) fn with_more(safes: impl Strategy<Value = Safe>) -> impl Strategy<Value = Safe> {
    (safes, any::<u64>()).prop_map(|(safe, seed)| {
        let (lock, mut random) = (safe.lock(), Pcg32::new(seed, 0));
        let mut below = |bound: u32| random.next_u32() % bound;
        let mut more: Vec<_> = safe.blockages().filter(|_| seed % 4 > 0).collect();
        let turns = [0, 0, below(9), lock.size() / 40, lock.size() / 2, 2 * lock.size()];
        for number in 0..turns[below(6) as usize] {
            let code = if number < 3 { safe.start() } else { Code(below(lock.size())) };
            let near = lock.successors(code);
            more.extend(
                near.get(below(near.len().max(1) as u32) as usize)
                    .map(|&near| Blockage::Turn(code, near)),
            );
        }
        for _ in 0..[0, 0, 0, 1, 3, 20][below(6) as usize] {
            let slots = lock.slots().map(|slots| Some(below(slots)).filter(|_| below(3) > 0));
            let pattern =
                lock.pattern(slots).filter(|pattern| !pattern.matches(lock, safe.start()));
            more.extend(pattern.map(Blockage::Pattern));
        }
        let mut builder = SafeBuilder::new(lock);
        more.into_iter().for_each(|blockage| builder.add(blockage).unwrap());
        builder.finish(safe.start()).unwrap()
    })
}

pub(crate) fn safes_on(locks: impl Strategy<Value = Lock>) -> impl Strategy<Value = Safe> {
    (locks, 0..8usize, any::<u64>()).prop_map(|(lock, pattern, seed)| {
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
                let free = safe_bfs(&lock.blank(centre), None);
                let radius = 1 + below(*free.iter().max().unwrap() as u32 / 2 + 1) as i32;
                let mut wall: Vec<_> =
                    lock.codes().filter(|code| free[code.0 as usize] == radius).collect();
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
            let by = below(near.len().max(1) as u32);
            near.rotate_left(by as usize);
            stack.extend(near);
        }
    }
    lock.codes().filter(|code| !open[code.0 as usize]).collect()
}

pub(crate) fn reference(safe: &Safe) -> Vec<Distance> {
    let blocked: Vec<_> = safe.blocked().collect();
    let turns = safe_bfs(safe, None).into_iter();
    let mut distances: Vec<_> =
        turns.map(|turns| u32::try_from(turns).map_or(Distance::CUT_OFF, Distance::new)).collect();
    blocked.iter().for_each(|code| distances[code.0 as usize] = Distance::BLOCKED);
    distances
}

/// Where a move leads, run forwards for a `sign` of 1 and backwards for -1.
pub(crate) fn moved(lock: &Lock, code: Code, by: &Move, sign: i32) -> Option<Code> {
    let step = |wheel| {
        by.terms().iter().find(|term| term.wheel == wheel).map_or(0, |term| sign * term.step)
    };
    let wheels = lock.slots_at(code).zip(lock.slots().zip(lock.sliders())).enumerate();
    lock.code_at(wheels.map(|(wheel, (slot, (slots, is_slider)))| {
        let to = slot as i32 + step(wheel);
        (if is_slider { to } else { to.rem_euclid(slots as i32) }) as u32
    }))
}

pub(crate) fn reference_path(safe: &Safe, all: &[Distance], target: Code) -> Option<Vec<Code>> {
    let (lock, mut path) = (safe.lock(), vec![target]);
    let signs = if lock.is_one_way() { &[-1][..] } else { &[-1, 1] };
    for turns in (0..all[target.0 as usize].turns()?).rev() {
        let here = *path.last()?;
        let near = lock
            .moves()
            .iter()
            .flat_map(|by| signs.iter().filter_map(|&sign| moved(lock, here, by, sign)));
        let nearer = near.filter(|near| all[near.0 as usize].turns() == Some(turns));
        path.push(nearer.filter(|&near| !safe.is_turn_blocked(near, here)).min()?);
    }
    path.reverse();
    Some(path)
}
