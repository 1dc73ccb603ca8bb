use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use proptest::prelude::*;

use super::{Generator, Kind};
use crate::samples::{self, config, reference};
use crate::{Code, Lock, Safe};

fn answer(safe: &Safe, target: Code) -> Option<u32> {
    reference(safe)[target.0 as usize].turns()
}

fn judge_cases(kind: Kind, count: u64) -> Vec<(Safe, Code)> {
    let generator = Generator::new(&Lock::default(), Code::ZERO, kind, 500, 0).unwrap();
    (0..count).map(|number| generator.case(number)).collect()
}

fn any_open(safe: &Safe, codes: Vec<Code>) -> bool {
    codes.into_iter().any(|code| !safe.is_blocked(code))
}

fn check_kind(
    generator: &Generator,
    kind: Kind,
    budget: u32,
    number: u64,
) -> Result<(), TestCaseError> {
    let ((safe, target), name) = (generator.case(number), generator.name(number));
    let (lock, start) = (safe.lock(), safe.start());
    let (turns, free) = (answer(&safe, target), answer(&lock.blank(start), target));
    let (count, blocked_turns) = (safe.blocked_count(), safe.blocked_turn_count());
    let has_way_out = any_open(&safe, lock.successors(start));
    let has_way_in = any_open(&safe, lock.predecessors(target));
    prop_assert!(count <= budget && !safe.is_blocked(target));
    prop_assert!(free.is_some() || matches!(kind, Kind::Random | Kind::RandomTurns));
    prop_assert_eq!(safe.is_blocked(start), name.ends_with("start-blocked"));
    let holds = match (kind, name.splitn(4, '-').last().unwrap()) {
        (Kind::Random, _) => (count, blocked_turns) == (budget, 0),
        (Kind::RandomTurns, _) => (count, blocked_turns) == (0, budget.into()),
        (Kind::Detour, _) => turns >= free.map(|free| free + 4),
        (Kind::Sealed, _) => turns.is_none() && has_way_out && has_way_in,
        (Kind::Maze, _) | (_, "wrap-around") => turns > Some(0),
        (Kind::Trap, _) => turns.is_some() && closes_early(&safe, target, |_, age| age) > turns,
        (_, "target-is-start") => turns == Some(0),
        (_, "start-blocked") => turns.is_none(),
        (_, "start-walled-in") => turns.is_none() && !has_way_out,
        (_, "target-walled-in") => turns.is_none() && !has_way_in,
        (_, "slider-end") => {
            let mut slots = lock.slots_at(target).zip(lock.slots()).zip(lock.sliders());
            turns > Some(0) && slots.any(|((at, all), slides)| slides && at % (all - 1) == 0)
        }
        _ => turns == reference(&safe).iter().filter_map(|d| d.turns()).max(),
    };
    prop_assert!(holds, "{}: {:?} to {:?} takes {:?}", name, safe, target, turns);
    Ok(())
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn every_case_is_of_its_kind(
        lock in prop_oneof![
            1 => samples::shapes(3000).prop_map(|slots| Lock::new(&slots).unwrap()),
            2 => samples::locks(3000),
        ],
        kind in prop::sample::select(Kind::ALL),
        (start, budget, shrink, number) in (any::<u32>(), any::<u32>(), 0..5, any::<u64>()),
    ) {
        // A trap takes a hundred times as long to make as the other kinds.
        let kind = if kind == Kind::Trap && number % 8 != 0 { Kind::Edge } else { kind };
        let room = if kind == Kind::RandomTurns { lock.turn_count() as u32 + 1 } else { lock.size() };
        let (start, budget) = (Code(start % lock.size()), (budget % room) >> shrink);
        match Generator::new(&lock, start, kind, budget, 1) {
            Ok(generator) => check_kind(&generator, kind, budget, number)?,
            Err(error) => {
                // Traps need room to go round, which a thin lock lacks, and odd moves may leave none.
                let is_cramped = kind == Kind::Trap || !lock.is_plain() || lock.size() < 100;
                let is_short = budget < 6 * lock.wheel_count() as u32;
                prop_assert!(!matches!(kind, Kind::Random | Kind::RandomTurns), "{}", error);
                prop_assert!(is_cramped || is_short, "{}", error);
            }
        }
    }

    #[test]
    fn turns_are_counted_once(lock in samples::locks(500)) {
        let turns = |from| lock.successors(from).into_iter().map(move |to| (to.min(from), to.max(from)));
        let pairs: HashSet<_> = lock.codes().flat_map(turns).collect();
        prop_assert_eq!(lock.turn_count(), pairs.len() as u64);
    }
}

#[test]
fn roomy_locks_of_any_rules_have_every_kind() {
    for lock in
        ["10s^4", "12sx9x10", "7s^4:A+C,B-A,C,D-B", "9^3:A,B,2C,A+B", "9^3:A,B,C,-A,-B,-2C:one-way"]
    {
        for &kind in Kind::ALL {
            let generator =
                Generator::new(&lock.parse().unwrap(), Code::ZERO, kind, 300, 0).unwrap();
            let count = if kind == Kind::Trap { 1 } else { 6 };
            (0..count).for_each(|number| check_kind(&generator, kind, 300, number).unwrap());
        }
    }
}

#[test]
fn larger_locks_have_detours_round_a_ring_and_traps_off_a_grid() {
    for (lock, kind) in [("1000x1001:A+B", Kind::Detour), ("300^2:2A,3B,B", Kind::Trap)] {
        let generator = Generator::new(&lock.parse().unwrap(), Code::ZERO, kind, 300, 0).unwrap();
        check_kind(&generator, kind, 300, 0).unwrap();
    }
}

#[test]
fn random_turns_are_uniform() {
    let lock: Lock = "3sx4:A,2B,A-B".parse().unwrap();
    let generator = Generator::new(&lock, Code::ZERO, Kind::RandomTurns, 5, 0).unwrap();
    let mut counts = HashMap::new();
    for number in 0..4400 {
        generator
            .case(number)
            .0
            .blocked_turns()
            .for_each(|turn| *counts.entry(turn).or_insert(0) += 1);
    }
    assert!(counts.len() == 22 && counts.values().all(|n| (900..1100).contains(n)), "{counts:?}");
}

#[test]
fn random_cases_never_change() {
    let generator = Generator::new(&Lock::default(), Code::ZERO, Kind::Random, 5, 42).unwrap();
    let (safe, target) = generator.case(3);
    let blocked: Vec<_> = safe.blocked().map(Code::index).collect();
    assert_eq!((blocked, target.index()), (vec![1721, 2537, 7743, 8069, 9440], 6517));
    let sums = judge_cases(Kind::Random, 2)
        .into_iter()
        .map(|(safe, target)| (safe.blocked().map(Code::index).sum::<u32>(), target.index()));
    assert_eq!(sums.collect::<Vec<_>>(), [(2_464_118, 7173), (2_454_066, 2644)]);
}

#[test]
fn random_blockages_are_uniform() {
    let generator = Generator::new(&"10".parse().unwrap(), Code(4), Kind::Random, 3, 0).unwrap();
    let mut counts = [0; 10];
    for number in 0..9000 {
        generator.case(number).0.blocked().for_each(|code| counts[code.0 as usize] += 1);
    }
    assert_eq!(std::mem::replace(&mut counts[4], 3000), 0);
    assert!(counts.iter().all(|count| (2800..3200).contains(count)), "{counts:?}");
}

#[test]
fn cases_differ_and_mazes_are_long() {
    for &kind in Kind::ALL {
        let cases = judge_cases(kind, 24);
        let sets: HashSet<Vec<_>> = cases.iter().map(|case| case.0.blockages().collect()).collect();
        assert_eq!(sets.len(), 24, "{kind:?}");
        let long = cases.iter().all(|(safe, target)| answer(safe, *target) >= Some(140));
        assert_eq!(long, kind == Kind::Maze);
    }
}

#[test]
fn cases_differ_with_few_blockages_too() {
    for (kind, blockages) in [(Kind::Detour, 12), (Kind::Detour, 20), (Kind::Sealed, 14)] {
        let generator = Generator::new(&Lock::default(), Code::ZERO, kind, blockages, 0).unwrap();
        let sets: HashSet<Vec<_>> =
            (0..60).map(|n| generator.case(n).0.blocked().collect()).collect();
        assert_eq!(sets.len(), 60, "{kind:?}");
    }
}

#[test]
fn impossible_requests_are_refused() {
    for (lock, kind, blockages, why) in [
        ("10^4", Kind::Random, 10_000, "room for 9999"),
        ("10^4", Kind::Detour, 3, "needs at least"),
        ("10^4", Kind::Sealed, 13, "at least 14"),
        ("10^4", Kind::Maze, 6, "at least 7"),
        ("10^4", Kind::Edge, 7, "at least 8"),
        ("10^4", Kind::Trap, 5, "needs at least"),
        ("40", Kind::Trap, 5, "too small"),
        ("2^2", Kind::Detour, 1, "too small"),
        ("3^2", Kind::RandomTurns, 19, "room for 18"),
        ("5s^2:A-B", Kind::Maze, 3, "no move"),
        ("9s:A:one-way", Kind::Detour, 3, "too little room"),
        ("1200x1201:A+B", Kind::Detour, 9, "too little room"),
        ("32768x32767:A+B", Kind::Detour, 9, "too little room"),
        ("1000^3:one-way", Kind::Trap, 500, "too little room"),
        ("8^8:A+B,B", Kind::Trap, 500, "a trap on linked wheels takes up to 2^20"),
    ] {
        let made = Generator::new(&lock.parse().unwrap(), Code::ZERO, kind, blockages, 0);
        assert!(matches!(&made, Err(error) if error.to_string().contains(why)), "{made:?}");
    }
}

fn ignores_blockages(safe: &Safe, target: Code) -> Option<u32> {
    (!safe.is_blocked(safe.start())).then(|| safe.lock().free_turns(safe.start(), target))
}

fn looks_next_to_the_target(safe: &Safe, target: Code) -> Option<u32> {
    let free = |code| safe.lock().free_turns(safe.start(), code);
    let near = safe.lock().neighbours(target.0).into_iter().map(Code);
    let nearest = near.filter(|&code| !safe.is_blocked(code)).map(free).min()?;
    Some(ignores_blockages(safe, target)? + if nearest < free(target) { 0 } else { 2 })
}

fn never_wraps(safe: &Safe, target: Code) -> Option<u32> {
    let mut seen: HashSet<u32> = safe.blocked().map(Code::index).collect();
    let mut queue = VecDeque::from_iter(seen.insert(0).then_some((0, 0)));
    while let Some((code, turns)) = queue.pop_front() {
        if code == target.0 {
            return Some(turns);
        }
        for near in safe.lock().neighbours(code) {
            if [1, 10, 100, 1000].contains(&near.abs_diff(code)) && seen.insert(near) {
                queue.push_back((near, turns + 1));
            }
        }
    }
    None
}

fn never_checks_the_start(safe: &Safe, target: Code) -> Option<u32> {
    let others = safe.blocked().filter(|&code| code != safe.start());
    answer(&Safe::new(safe.lock(), safe.start(), others).unwrap(), target)
}

#[test]
fn the_cases_defeat_wrong_solvers() {
    type Solver = fn(&Safe, Code) -> Option<u32>;
    let failures = |solver: Solver, kind| {
        let cases = judge_cases(kind, 6);
        cases.iter().filter(|(safe, end)| solver(safe, *end) != answer(safe, *end)).count()
    };
    for solver in [ignores_blockages, looks_next_to_the_target] {
        assert_eq!(failures(solver, Kind::Random), 0);
        for kind in [Kind::Detour, Kind::Sealed, Kind::Maze] {
            assert_eq!(failures(solver, kind), 6, "{kind:?}");
        }
    }
    assert!(failures(never_wraps, Kind::Edge) > 0);
    assert_eq!(failures(never_checks_the_start, Kind::Edge), 1);
}

/// An A* that never opens a code twice. `tie` ranks a code, given how many were seen before it.
fn closes_early(safe: &Safe, target: Code, tie: fn(u32, u32) -> u32) -> Option<u32> {
    let mut seen = HashSet::from([safe.start().0]);
    let mut queue = BTreeSet::from([(0, 0, 0, safe.start().0)]);
    while let Some((.., turns, code)) = queue.pop_first() {
        if code == target.0 {
            return Some(turns);
        }
        for near in safe.lock().neighbours(code) {
            if !safe.is_blocked(Code(near)) && seen.insert(near) {
                let estimate = safe.lock().free_turns(Code(near), target).saturating_add(turns + 1);
                queue.insert((estimate, tie(near, seen.len() as u32), turns + 1, near));
            }
        }
    }
    None
}

#[test]
fn traps_fool_ties_that_they_were_not_made_for() {
    let cases = judge_cases(Kind::Trap, 20);
    let ties: [fn(u32, u32) -> u32; 3] =
        [|code, _| !code, |code, _| code % 7, |code, age| (code ^ age).wrapping_mul(2_654_435_761)];
    for tie in ties {
        let fooled =
            cases.iter().filter(|(safe, end)| closes_early(safe, *end, tie) > answer(safe, *end));
        assert!(fooled.count() >= 10);
    }
}

#[test]
fn an_edge_case_is_named_for_what_it_tests() {
    let generator = Generator::new(&Lock::default(), Code::ZERO, Kind::Edge, 20, 0).unwrap();
    assert_eq!(generator.name(7), "edge-20-7-start-blocked");
    assert!(generator.case(7).0.is_blocked(Code::ZERO));
}
