//! Each part of an explanation against a plain way to get it.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::*;
use crate::SafeBuilder;
use crate::samples::{self, config, moved, reference};

fn answer(safe: &Safe, target: Code) -> Option<u32> {
    reference(safe)[target.0 as usize].turns()
}

fn with(safe: &Safe, blockages: impl IntoIterator<Item = Blockage>) -> Safe {
    let mut builder = SafeBuilder::new(safe.lock());
    blockages.into_iter().for_each(|blockage| builder.add(blockage).unwrap());
    builder.finish(safe.start()).unwrap()
}

/// Each move and sign that stays on the lock, with where it leads.
fn turns_from(lock: &Lock, code: Code) -> Vec<((usize, i32), Code)> {
    let signs = if lock.is_one_way() { &[1][..] } else { &[1, -1] };
    let all =
        (0..lock.moves().len()).flat_map(|index| signs.iter().map(move |&sign| (index, sign)));
    all.filter_map(|by| Some((by, moved(lock, code, &lock.moves()[by.0], by.1)?))).collect()
}

fn open_turns(safe: &Safe, code: Code) -> Vec<((usize, i32), Code)> {
    let mut turns = turns_from(safe.lock(), code);
    turns.retain(|&(_, near)| !safe.is_blocked(near) && !safe.is_turn_blocked(code, near));
    turns
}

/// The number of shortest paths, and the fewest runs in one, with the last move as state.
fn paths_and_runs(safe: &Safe, target: Code) -> (BigUint, usize) {
    let mut level =
        HashMap::from([(safe.start(), (BigUint::from(1u8), HashMap::from([(None, 0)])))]);
    let all = reference(safe);
    for turns in 1..=answer(safe, target).unwrap() {
        for (code, (ways, runs)) in std::mem::take(&mut level) {
            let mut counted = HashSet::new();
            for (by, near) in open_turns(safe, code) {
                if all[near.0 as usize].turns() == Some(turns) {
                    let (sum, best) = level.entry(near).or_default();
                    if counted.insert(near) {
                        *sum += &ways;
                    }
                    let runs =
                        runs.iter().map(|(&last, runs)| runs + usize::from(last != Some(by)));
                    best.insert(Some(by), runs.min().unwrap());
                }
            }
        }
    }
    let (ways, runs) = level.remove(&target).unwrap();
    (ways, runs.into_values().min().unwrap())
}

/// The fewest blockages on any way, by Bellman and Ford.
fn fewest_crossed(safe: &Safe, target: Code) -> Option<usize> {
    let mut costs = HashMap::from([(safe.start(), usize::from(safe.is_blocked(safe.start())))]);
    let mut changed = std::collections::VecDeque::from([safe.start()]);
    while let Some(code) = changed.pop_front() {
        for (_, near) in turns_from(safe.lock(), code) {
            let toll = [safe.is_blocked(near), safe.is_turn_blocked(code, near)].map(usize::from);
            let cost = costs[&code] + toll[0] + toll[1];
            if costs.get(&near).is_none_or(|&known| cost < known) {
                costs.insert(near, cost);
                changed.push_back(near);
            }
        }
    }
    costs.get(&target).copied()
}

/// The most ways that share no code, as a flow with each code split in two.
fn disjoint_paths(safe: &Safe, target: Code) -> usize {
    let mut arcs = vec![Vec::new(); 2 * safe.lock().size() as usize];
    for code in safe.lock().codes() {
        let at = 2 * code.0 as usize;
        arcs[at].push(at + 1);
        arcs[at + 1].extend(open_turns(safe, code).iter().map(|(_, near)| 2 * near.0 as usize));
    }
    let (source, sink) = (2 * safe.start().0 as usize + 1, 2 * target.0 as usize);
    let add_one = |_: &usize| {
        let (mut came, mut stack) = (HashMap::from([(source, source)]), vec![source]);
        while let Some(node) = stack.pop() {
            for &near in &arcs[node] {
                came.entry(near).or_insert_with(|| (stack.push(near), node).1);
            }
        }
        let mut node = sink;
        while let Some(&before) = came.get(&node).filter(|_| node != source) {
            let at = arcs[before].iter().position(|&near| near == node).unwrap();
            arcs[before].swap_remove(at);
            arcs[node].push(before);
            node = before;
        }
        node == source
    };
    (0..).take_while(add_one).count()
}

/// Most targets can be reached, which few would be if they were drawn from the whole lock.
fn cases(size: u32) -> impl Strategy<Value = (Safe, Code)> {
    (samples::any_safes(size), any::<u32>(), 0..3).prop_map(|(safe, pick, kind)| {
        let all = reference(&safe);
        let mut codes: Vec<_> = safe.lock().codes().collect();
        if !safe.is_blocked(safe.start()) && kind > 0 {
            codes.retain(|code| all[code.0 as usize].turns().is_some());
        }
        let target = codes[pick as usize % codes.len()];
        (safe, target)
    })
}

fn walled_cases(size: u32) -> impl Strategy<Value = (Safe, Code)> {
    (samples::any_safes(size), any::<u32>()).prop_map(|(safe, pick)| {
        let all = reference(&safe);
        let is_cut_off = |code: &Code| all[code.0 as usize] == crate::Distance::CUT_OFF;
        let codes: Vec<_> = safe.lock().codes().filter(is_cut_off).collect();
        let any = Code(pick % safe.lock().size());
        (safe, codes.get(pick as usize % (codes.len() + 1)).copied().unwrap_or(any))
    })
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn paths_are_counted_and_steps_are_fewest((safe, target) in cases(300)) {
        let (got, lock) = (safe.search().outline(target).unwrap(), safe.lock());
        prop_assert_eq!(got.turns, answer(&safe, target));
        prop_assert_eq!(got.free_turns, answer(&with(&safe, []), target).unwrap_or(u32::MAX));
        let Some(turns) = got.turns else {
            prop_assert!(got.path.is_empty() && got.steps.is_empty() && got.shortest_paths == "0");
            return Ok(());
        };
        let (paths, runs) = paths_and_runs(&safe, target);
        prop_assert_eq!((&got.shortest_paths, got.steps.len()), (&paths.to_string(), runs));
        let (mut code, mut made) = (safe.start(), 0);
        for step in &got.steps {
            for _ in 0..step.times.abs() {
                let by = (step.index, step.times.signum());
                code = open_turns(&safe, code).into_iter().find(|turn| turn.0 == by).unwrap().1;
                made += 1;
            }
            prop_assert_eq!(code, step.to);
        }
        prop_assert_eq!((code, made, got.cause, got.lifted().count()), (target, turns, None, 0));

        let passed = got.path_of_steps();
        prop_assert_eq!(&lock.steps_along(&passed), &got.steps);
        prop_assert_eq!(safe.search().path_of_steps(target), Ok(Some(passed)));

        let along = lock.steps_along(&got.path);
        prop_assert!(along.len() >= runs && along.last().is_none_or(|last| last.to == target));
        prop_assert_eq!(along.iter().map(|step| step.times.unsigned_abs()).sum::<u32>(), turns);

        let mut chokes = got.path.clone();
        chokes.retain(|&code| code != safe.start() && code != target);
        chokes.retain(|code| answer(&safe.also_blocking([code.0]), target) != got.turns);
        prop_assert_eq!(got.choke_points, chokes, "on {}", lock);
    }

    #[test]
    fn the_lift_is_smallest_and_the_cause_is_true((safe, target) in walled_cases(200)) {
        let got = safe.search().outline(target).unwrap();
        let (lift, fewest): (Vec<_>, _) = (got.lifted().collect(), fewest_crossed(&safe, target));
        prop_assert_eq!(lift.len(), fewest.unwrap_or(0));
        let left = with(&safe, safe.blockages().filter(|blockage| !lift.contains(blockage)));
        prop_assert_eq!(answer(&left, target).is_some(), fewest.is_some());

        let ahead = reference(&safe).iter().filter_map(|distance| distance.turns()).count() as u32;
        let leads = |&code: &Code| answer(&safe.clone().with_start(code).unwrap(), target).is_some();
        let cause = got.turns.is_none().then(|| match safe.lock().codes().filter(leads).count() as u32 {
            _ if safe.is_blocked(safe.start()) => Cause::StartBlocked,
            _ if safe.is_blocked(target) => Cause::TargetBlocked,
            _ if fewest.is_none() => Cause::MovesNeverLead,
            codes if codes < ahead => Cause::TargetWalledIn { codes },
            _ => Cause::StartWalledIn { codes: ahead },
        });
        prop_assert_eq!(got.cause, cause);
    }

    #[test]
    fn culprits_suffice_and_none_can_go((safe, target) in prop_oneof![cases(250), walled_cases(250)]) {
        let (culprits, due) = (safe.search().culprits(target).unwrap().unwrap(), answer(&safe, target));
        let all: HashSet<_> = safe.blockages().collect();
        prop_assert!(culprits.is_sorted() && culprits.iter().all(|one| all.contains(one)));
        prop_assert_eq!(answer(&with(&safe, culprits.clone()), target), due);
        for one in &culprits {
            let others = culprits.iter().copied().filter(|other| other != one);
            prop_assert_ne!(answer(&with(&safe, others), target), due);
        }
    }

    #[test]
    fn the_seal_is_a_smallest_cut((safe, target) in cases(700), patience in 0..40u32) {
        let got = safe.search().seal(target).unwrap();
        let Some(2..) = answer(&safe, target) else {
            prop_assert_eq!(got, answer(&safe, target).is_none().then(Vec::new));
            return Ok(());
        };
        let cut = |patience| seal::cut(&safe.search(), &safe.distances(), target, patience).unwrap();
        let ways = disjoint_paths(&safe, target);
        for seal in [got.unwrap(), cut(0), cut(patience), cut(u32::MAX)] {
            prop_assert_eq!(seal.len(), ways);
            prop_assert!(!seal.contains(&target) && !seal.contains(&safe.start()));
            prop_assert_eq!(answer(&safe.also_blocking(seal.iter().map(|code| code.0)), target), None);
        }
    }
}

#[test]
fn counts_outgrow_128_bits() {
    let lock: Lock = "201^2".parse().unwrap();
    let got = Safe::new(&lock, Code::ZERO, []).unwrap().explain(lock.code("100-100").unwrap());
    let binomial = (1..=100u32).fold(BigUint::from(1u8), |ways, i| ways * (100 + i) / i);
    assert!(binomial.bits() > 128);
    assert_eq!(got.unwrap().shortest_paths, binomial.to_string());
}

#[test]
fn counting_stops_at_its_limit() {
    // Every turn but the last may flip C or not, so there are 2^(turns - 1) paths.
    let lock: Lock = "200x199x2:A+B,A+B+C:one-way".parse().unwrap();
    let after = |turns: u32| {
        let why =
            lock.blank(Code::ZERO).explain(lock.code_at([turns % 200, turns % 199, 0]).unwrap());
        why.unwrap()
    };
    assert_eq!(after(13_288).shortest_paths, (BigUint::from(1u8) << 13_287u32).to_string());
    assert_eq!(after(13_288).shortest_paths.len(), Explanation::MAX_COUNT_DIGITS);
    for why in [after(13_289), after(39_000)] {
        assert!(why.to_json().contains(r#""shortest_paths":null"#));
        assert!(why.to_string().contains("Shortest paths: at least 10^4000"));
    }
}

#[test]
fn a_safe_without_blockages_is_not_compared_with_itself() {
    for (lock, target) in [("10^4", "0202"), ("10^4", "0001"), ("4:2A", "1")] {
        let lock: Lock = lock.parse().unwrap();
        let text = lock.blank(Code::ZERO).explain(lock.code(target).unwrap()).unwrap().to_string();
        let odd = ["nothing blocked", "blockage", "more code", "\n\n\n"];
        assert!(!odd.iter().any(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn a_long_corridor_has_its_culprits_up_to_the_limit() {
    for (lock, has_culprits) in [("256^2", true), ("258x256", false)] {
        let lock: Lock = lock.parse().unwrap();
        let safe = Safe::new(&lock, Code::ZERO, samples::corridor(&lock)).unwrap();
        let target = lock.code("254-100").unwrap();
        let got = safe.explain(target).unwrap();
        assert!(got.turns > Some(30_000) && got.to_string().lines().count() < 300);
        let alone = got.culprits.map(|culprits| answer(&with(&safe, culprits), target));
        assert_eq!(alone, has_culprits.then_some(got.turns));
    }
}

#[test]
fn progress_never_falls_and_can_cancel_at_any_report() {
    let lock: Lock = "250s^2".parse().unwrap();
    let target = lock.code("240-240").unwrap();
    for wall in [&["7-7"][..], &["230-?"]] {
        let (safe, shares) = (Safe::parse(&lock, wall).unwrap(), Mutex::new(Vec::new()));
        let explain = |reports: usize| {
            shares.lock().unwrap().clear();
            let progress = |share: f64| {
                let mut shares = shares.lock().unwrap();
                shares.push(share);
                if shares.len() > reports {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            safe.search().with_progress(&progress).explain(target)
        };
        assert_eq!(explain(usize::MAX), safe.explain(target));
        let all = shares.lock().unwrap().clone();
        assert!(all.len() > 8 && all.is_sorted() && all[all.len() - 1] <= 1.0, "{all:?}");
        (0..all.len()).for_each(|reports| assert_eq!(explain(reports), Err(Error::Cancelled)));
    }
}
