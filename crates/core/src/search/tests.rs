//! Every search against the textbook BFS, on every instruction set that this processor has.

use std::sync::Arc;

use proptest::prelude::*;

use super::target::far;
use super::{Distances, Solver};
use crate::analysis::statistics::measure;
use crate::samples::{self, config, levels, reference, reference_path};
use crate::search::local::astar::astar;
use crate::search::local::walk::walk;
use crate::search::plan::Plan;
use crate::textbook::string_bfs;
use crate::{Code, Distance, Lock, Safe, State};

/// Plans that force each method: spreading, and BFS in tiles, by code, mixed and in parallel.
fn plans(safe: &Safe) -> Vec<Plan> {
    let plan = || Plan::new(safe.lock(), safe.start());
    let bfs = |thick_from| Plan { spread_limit: 0, thick_from, ..plan() };
    let mut plans = vec![plan(), bfs(usize::MAX), bfs(6), Plan { parallel: true, ..bfs(1) }];
    for simd in levels() {
        plans.push(Plan { simd, spread_limit: usize::MAX, ..plan() });
        plans.push(Plan { simd, ..bfs(1) });
    }
    plans
}

fn targets(safe: &Safe, seed: u32) -> impl Iterator<Item = Code> {
    let size = u64::from(safe.lock().size());
    (0..12).map(move |i| Code(((u64::from(seed) + i * 2_654_435_761) % size) as u32))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn all_targets_agree(safe in samples::safes(20_000), cut in any::<u32>()) {
        let (expected, size) = (reference(&safe), safe.lock().size());
        for (number, plan) in plans(&safe).into_iter().enumerate() {
            let distances = Distances::search(Arc::new(plan), &safe, None, &|_| ());
            prop_assert!(distances.within(0..size) == expected, "plan {}", number);
            let part = cut % size..size - cut / size % (size - cut % size);
            let expected_part = &expected[part.start as usize..part.end as usize];
            prop_assert!(distances.within(part.clone()) == expected_part);
            let reached = expected_part.iter().any(|distance| distance.turns().is_some());
            prop_assert!(distances.may_reach(part) || !reached);
            for target in targets(&safe, cut) {
                prop_assert_eq!(distances.get(target), Ok(expected[target.0 as usize]));
            }
        }
    }

    #[test]
    fn statistics_agree(safe in samples::safes(20_000)) {
        let (expected, lock) = (reference(&safe), safe.lock());
        let count = |state| {
            let free = lock.codes().map(|code| lock.free_turns(safe.start(), code));
            expected.iter().zip(free).filter(|(d, free)| d.state(*free) == state).count() as u32
        };
        let counts = [State::Blocked, State::CutOff, State::Detoured].map(count);
        let most = expected.iter().filter_map(|distance| distance.turns()).max();
        let mut histogram = vec![0; most.map_or(0, |most| most as usize + 1)];
        expected.iter().filter_map(|d| d.turns()).for_each(|turns| histogram[turns as usize] += 1);
        let hardest = lock.codes().find(|c| most.is_some() && expected[c.0 as usize].turns() == most);
        for plan in plans(&safe) {
            let got = measure(&plan, &safe);
            prop_assert_eq!([got.blocked_count, got.cut_off, got.detoured], counts);
            prop_assert_eq!((got.max_turns(), got.hardest), (most, hardest));
            prop_assert_eq!(&got.histogram, &histogram);
        }
    }

    #[test]
    fn one_target_agrees(safe in samples::safes(20_000), seed in any::<u32>()) {
        let (expected, solver, plans) = (reference(&safe), Solver::new(safe.clone()), plans(&safe));
        for (target, plan) in targets(&safe, seed).zip(plans.iter().cycle()) {
            let distance = expected[target.0 as usize];
            let path = reference_path(&safe, &expected, target);
            prop_assert_eq!(safe.turns(target), Ok(distance.turns()));
            prop_assert_eq!(solver.turns(target), Ok(distance.turns()));
            prop_assert_eq!(safe.path(target), Ok(path.clone()));
            prop_assert_eq!(solver.path(target), Ok(path.clone()));
            if safe.is_blocked(safe.start()) || safe.is_blocked(target) {
                continue;
            }
            prop_assert_eq!(far(plan, &safe, target), distance);
            prop_assert_eq!(astar(&safe, target, safe.start(), usize::MAX), Some(distance));
            let direct = distance == Distance::new(safe.lock().free_turns(safe.start(), target));
            let back = path.filter(|_| direct).map(|path| path.into_iter().rev().collect());
            prop_assert_eq!(walk(&safe, target, usize::MAX), back);
        }
    }

    #[test]
    fn the_textbook_solvers_agree(safe in samples::safes_on(Just(vec![10; 3])), seed in 0..1000u32) {
        let spell = |code| safe.lock().spell(code);
        let blocked: Vec<_> = safe.blocked().map(spell).collect();
        let turns = string_bfs(&spell(safe.start()), &blocked, &spell(Code(seed)));
        prop_assert_eq!(turns, reference(&safe)[seed as usize].turns());
    }
}

proptest! {
    #![proptest_config(config(24))]

    /// Past 65,536 codes, sparse blockages are kept as a list.
    #[test]
    fn larger_locks_agree(safe in samples::safes_on(prop_oneof![
        Just(vec![7; 6]), Just(vec![2; 17]), Just(vec![300, 301]), Just(vec![5, 1024, 17])
    ]), seed in any::<u32>()) {
        let expected = reference(&safe);
        prop_assert!(safe.distances().within(0..u32::MAX) == expected);
        let reachable = expected.iter().filter(|distance| distance.turns().is_some()).count();
        prop_assert_eq!(safe.statistics().reachable as usize, reachable);
        for target in targets(&safe, seed) {
            prop_assert_eq!(safe.turns(target), Ok(expected[target.0 as usize].turns()));
        }
    }
}

#[test]
fn distances_pass_sixteen_bits() {
    let lock: Lock = "400^2".parse().unwrap();
    let safe = Safe::new(&lock, Code::ZERO, samples::corridor(&lock)).unwrap();
    assert!(safe.distances().within(0..lock.size()) == reference(&safe));
    assert!(safe.statistics().max_turns() > Some(70_000));
}

#[test]
fn one_target_on_the_largest_lock_needs_no_full_search() {
    let lock: Lock = "1024^3".parse().unwrap();
    let code = |text| lock.code(text).unwrap();
    let safe = Safe::parse(&lock, ["0-0-499"]).unwrap();
    assert_eq!(super::target::nearby(&safe, code("0-0-500")), Some(Distance::new(502)));
    assert_eq!(super::target::nearby(&safe, code("512-512-512")), Some(Distance::new(1536)));
}
