//! Every search against the textbook BFS, with random thresholds and on every instruction set that
//! this processor has. One thread meets unlike safes in turn, so its caches are tested too.

use proptest::prelude::*;
use rayon::prelude::*;

use super::local::{Effort, Found, astar, descend, meet, walk};
use super::whole::Record;
use super::{Distances, FreeTurns, Search, Solver};
use crate::lock::Class;
use crate::safe::code_set::CodeSet;
use crate::samples::{self, any_safes, config, levels, reference, reference_path, tunings};
use crate::textbook::{queue_bfs, safe_bfs, string_bfs};
use crate::tuning::{DEFAULT, Tuning};
use crate::{Code, Distance, Lock, Safe, State};

/// The usual thresholds, and a random set on each instruction set.
fn on_every_level() -> impl Strategy<Value = Vec<Tuning>> {
    prop::collection::vec(tunings(), levels().len()).prop_map(|drawn| {
        let drawn = drawn.into_iter().zip(levels());
        let drawn = drawn.map(|(tuning, simd)| Tuning { simd: Some(simd), ..tuning });
        drawn.chain([DEFAULT.clone()]).collect()
    })
}

fn tuned<'a>(safe: &'a Safe, tuning: &'a Tuning) -> Search<'a> {
    Search { tuning, ..safe.search() }
}

/// Every other one can be reached, if any can.
fn targets(expected: &[Distance], seed: u32) -> Vec<Code> {
    let all = (0..expected.len() as u32).map(Code);
    let reached: Vec<_> = all.filter(|code| expected[code.0 as usize].turns().is_some()).collect();
    let draws = (0..12).map(|i| (u64::from(seed) + i * 2_654_435_761) as usize);
    let target = |draw: usize| match reached.len() {
        count @ 1.. if draw.is_multiple_of(2) => reached[draw / 2 % count],
        _ => Code((draw / 2 % expected.len()) as u32),
    };
    draws.map(target).collect()
}

fn named(locks: &'static [&'static str]) -> impl Strategy<Value = Lock> {
    prop::sample::select(locks).prop_map(|lock| lock.parse().unwrap())
}

/// None, a few or a good share of a lock's codes, as a list or as a bitset.
fn some_codes(lock: &Lock, seed: u64) -> CodeSet {
    let mut random = rand_pcg::Pcg32::new(seed, 0);
    let count = [0, 1, 2, 3, 9, lock.size() / 30, lock.size() / 2][(seed % 7) as usize];
    let mut set = CodeSet::List((0..count).map(|_| random.next_u32() % lock.size()).collect());
    set.seal();
    if seed.is_multiple_of(2) { set } else { CodeSet::Bits(set.to_bits(lock.size())) }
}

/// The distances from the nearest of several starts, by a plain queue.
fn reference_from(safe: &Safe, starts: &CodeSet) -> Vec<Distance> {
    let unreached =
        |code| if safe.is_blocked(code) { Distance::BLOCKED } else { Distance::CUT_OFF };
    let mut all: Vec<_> = safe.lock().codes().map(unreached).collect();
    let starts = starts.within(0..safe.lock().size()).map(|start| (Code(start), 0));
    let mut queue: std::collections::VecDeque<_> = starts.collect();
    while let Some((code, turns)) = queue.pop_front() {
        if all[code.0 as usize] == Distance::CUT_OFF {
            all[code.0 as usize] = Distance::new(turns);
            let next = safe.lock().successors(code).into_iter();
            let open = next.filter(|&near| !safe.is_turn_blocked(code, near));
            queue.extend(open.map(|near| (near, turns + 1)));
        }
    }
    all
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn several_starts_and_targets_agree(safe in any_safes(5000), tunings in on_every_level(), seeds in any::<[u64; 2]>()) {
        let [starts, targets] = seeds.map(|seed| some_codes(safe.lock(), seed));
        let expected = reference_from(&safe, &starts);
        let reached = safe.lock().codes().filter_map(|code| Some((code, expected[code.0 as usize].turns()?)));
        let reached: Vec<_> = reached.collect();
        let nearest = reached.iter().filter(|found| targets.contains(found.0.0)).min_by_key(|found| found.1).copied();
        let farthest = reached.into_iter().min_by_key(|found| std::cmp::Reverse(found.1));
        for tuning in &tunings {
            let (record, last) = Record::search(&tuned(&safe, tuning), &starts, None).unwrap();
            prop_assert!(Distances::of_record(&safe, record).within(0..u32::MAX) == expected, "{:?}", tuning);
            let (record, found) = Record::search(&tuned(&safe, tuning), &starts, Some(&targets)).unwrap();
            prop_assert_eq!((last, found), (farthest, nearest));
            if let Some((target, _)) = found {
                let path = Distances::of_record(&safe, record).path(target);
                prop_assert_eq!(path, Ok(reference_path(&safe, &expected, target)));
            }
        }
    }

    #[test]
    fn all_targets_agree(safe in any_safes(12_000), tunings in on_every_level(), cut in any::<u32>()) {
        let (expected, size) = (reference(&safe), safe.lock().size());
        for tuning in &tunings {
            let distances = tuned(&safe, tuning).distances().unwrap();
            prop_assert!(distances.within(0..size) == expected, "{:?}", tuning);
            let part = cut % size..size - cut / size % (size - cut % size);
            let expected_part = &expected[part.start as usize..part.end as usize];
            prop_assert!(distances.within(part.clone()) == expected_part);
            let reached = expected_part.iter().any(|distance| distance.turns().is_some());
            prop_assert!(distances.may_reach(part) || !reached);
            let probe = Code(cut % size);
            prop_assert_eq!(distances.get(probe), Ok(expected[probe.0 as usize]));
        }
    }

    #[test]
    fn statistics_agree(safe in any_safes(12_000), tunings in on_every_level()) {
        let (expected, lock) = (reference(&safe), safe.lock());
        let free = safe_bfs(&lock.blank(safe.start()), None);
        let count = |state| {
            expected.iter().zip(&free).filter(|(d, free)| d.state(**free as u32) == state).count() as u32
        };
        let counts = [State::Blocked, State::CutOff, State::Detoured].map(count);
        let most = expected.iter().filter_map(|distance| distance.turns()).max();
        let mut histogram = vec![0; most.map_or(0, |most| most as usize + 1)];
        expected.iter().filter_map(|d| d.turns()).for_each(|turns| histogram[turns as usize] += 1);
        let hardest = lock.codes().find(|c| most.is_some() && expected[c.0 as usize].turns() == most);
        for tuning in &tunings {
            let got = tuned(&safe, tuning).statistics().unwrap();
            prop_assert_eq!([got.blocked_count, got.cut_off, got.detoured], counts, "{:?}", tuning);
            prop_assert_eq!((got.max_turns(), got.hardest), (most, hardest));
            prop_assert_eq!(&got.histogram, &histogram);
        }
    }

    #[test]
    fn free_distances_agree(lock in samples::locks(5000), start in any::<u32>()) {
        let start = Code(start % lock.size());
        let (expected, free) = (reference(&lock.blank(start)), FreeTurns::new(&lock, start));
        prop_assert!(free.within(0..lock.size()) == expected);
        for target in targets(&expected, start.0) {
            let turns = expected[target.0 as usize].turns().unwrap_or(u32::MAX);
            prop_assert_eq!((free.get(target), lock.free_turns(start, target)), (turns, turns));
        }
    }

    #[test]
    fn one_target_agrees(safe in any_safes(12_000), tunings in on_every_level(), seed in any::<u32>()) {
        let expected = reference(&safe);
        let solver = Solver::tuned(safe.clone(), Box::leak(tunings[0].clone().into()));
        for (target, tuning) in targets(&expected, seed).into_iter().zip(tunings.iter().cycle()) {
            let (search, turns) = (tuned(&safe, tuning), expected[target.0 as usize].turns());
            let path = reference_path(&safe, &expected, target);
            prop_assert_eq!([search.turns(target), solver.turns(target)], [Ok(turns), Ok(turns)]);
            prop_assert_eq!([search.path(target), solver.path(target)], [Ok(path.clone()), Ok(path)]);
        }
    }

    /// Only the first question to a safe finds its codes in no set.
    #[test]
    fn first_questions_agree(safe in samples::safes(5000), tunings in on_every_level(), seed in any::<u32>()) {
        let (expected, mut blocked) = (reference(&safe), safe.blocked().collect::<Vec<_>>());
        let turn = seed as usize % blocked.len().max(1);
        blocked.rotate_left(turn);
        for (target, tuning) in targets(&expected, seed).into_iter().zip(tunings.iter().cycle()) {
            let fresh = Safe::new(safe.lock(), safe.start(), blocked.iter().copied()).unwrap();
            prop_assert_eq!(tuned(&fresh, tuning).path(target), Ok(reference_path(&safe, &expected, target)));
            prop_assert!(fresh == safe);
        }
    }

    /// A search that came first may have hidden the next one's slip.
    #[test]
    fn each_local_search_agrees(safe in any_safes(3000), tuning in tunings(), seed in any::<u32>()) {
        let (expected, search) = (reference(&safe), &tuned(&safe, &tuning));
        let is_open = |&target: &Code| !safe.is_blocked(target) && !safe.is_blocked(safe.start());
        for target in targets(&expected, seed).into_iter().filter(is_open) {
            let turns = expected[target.0 as usize].turns();
            let back = reference_path(&safe, &expected, target).map(|path| path.into_iter().rev().collect());
            let due = back.map_or(Found::NoWay, Found::Path);
            let (ample, some) = (|| Effort::new(1 << 40), || Effort::new(20_000));
            prop_assert_eq!(&meet(&safe, target, &mut ample()).unwrap(), &due);
            for known in [None, turns] {
                let [quick, full] = [false, true].map(|path| descend(search, target, known, path, &mut some()));
                prop_assert!(quick.is_none_or(|found| found.turns() == turns));
                prop_assert!(full.is_none_or(|found| found == due));
            }
            if safe.lock().class() == Class::Grid {
                prop_assert_eq!(astar(search, target, &mut ample()).unwrap().turns(), turns);
                let patient = Tuning { dead_ends: 1 << 20, ..tuning.clone() };
                let is_direct = turns == Some(safe.lock().free_turns(safe.start(), target));
                prop_assert_eq!(walk(&tuned(&safe, &patient), target, &mut some()), is_direct.then_some(due));
            }
        }
    }

    #[test]
    fn the_textbook_solvers_agree(safe in samples::safes_on(named(&["10^3"])), seed in 0..1000u32) {
        let (blocked, spell) = (safe.blocked().collect::<Vec<_>>(), |code| safe.lock().spell(code));
        let texts: Vec<_> = safe.blocked().map(spell).collect();
        let turns = string_bfs(&spell(safe.start()), &texts, &spell(Code(seed)));
        prop_assert_eq!(turns, reference(&safe)[seed as usize].turns());
        prop_assert!(queue_bfs(safe.lock(), safe.start(), &blocked, None) == safe_bfs(&safe, None));
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// Past 65,536 codes, sparse blockages are kept as lists and patterns are not filled in.
    #[test]
    fn larger_locks_agree(
        safe in samples::with_more(samples::safes_on(named(&[
            "7^6", "2^17", "47x43sx41", "300x301", "5x1024x17", "7s^6", "3x32768s", "1000sx70", "41^3:one-way",
            "7s^6:A-B,B+F,C,D-A+C,E+D,F-E", "2^17:A+Q,B+C+P,C,D+K+L+M,E,F,G+Q,H,I,J,K,L,M+N,N,O,P,Q",
        ]))),
        seed in any::<u32>(),
    ) {
        let answers: Vec<_> = (0..9).map(|at| Code((seed / 2 + at * 7919) % safe.lock().size())).collect();
        let answers: Vec<_> = answers.into_iter().map(|target| (target, safe.path(target))).collect();
        let expected = reference(&safe);
        for (target, path) in answers {
            prop_assert_eq!(path, Ok(reference_path(&safe, &expected, target)));
            prop_assert_eq!(safe.turns(target), Ok(expected[target.0 as usize].turns()));
        }
        prop_assert!(safe.distances().within(0..u32::MAX) == expected);
        let reachable = expected.iter().filter(|distance| distance.turns().is_some()).count();
        prop_assert_eq!(safe.statistics().reachable as usize, reachable);
    }

    /// Here a lock has several stacks each way, and most turns pass no wheel's end.
    #[test]
    fn long_wheels_agree(
        safe in samples::with_more(samples::safes_on(named(&[
            "97x70", "64sx129", "3x1100", "130x2x50s", "17x25sx19", "19x9x10sx9", "70x50:-A,B:one-way",
            "90x70s:A+B,2A-B,B", "70x90:3A-2B,A+B:one-way", "2x80x60:A+B,B-C,C",
        ]))),
        tunings in on_every_level(),
    ) {
        let expected = reference(&safe);
        for tuning in tunings {
            let tuning = Tuning { in_bricks: Some(true), spread_limit: Some(0), ..tuning };
            let found = tuned(&safe, &tuning).distances().unwrap().within(0..u32::MAX);
            prop_assert!(found == expected, "{:?}", tuning);
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn diagonal_moves_in_bricks_agree(
        safe in samples::safes_on(prop::sample::select(
            ["97x70", "64sx129s", "2x700", "33x2sx50s", "17sx25sx19s", "24x17x16", "11x9x10sx9"].map(samples::diagonal).to_vec(),
        )),
        tunings in on_every_level(),
    ) {
        let (expected, free) = (reference(&safe), reference(&safe.lock().blank(safe.start())));
        let detoured = expected.iter().zip(free).filter(|(found, free)| found.turns() > free.turns()).count();
        for tuning in tunings {
            let tuning = Tuning { in_bricks: Some(true), ..tuning };
            let found = tuned(&safe, &tuning).distances().unwrap().within(0..u32::MAX);
            prop_assert!(safe.lock().is_diagonal() && found == expected, "{:?}", tuning);
            prop_assert_eq!(tuned(&safe, &tuning).statistics()?.detoured as usize, detoured);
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
fn obstacles_at_the_ends_of_the_largest_locks_need_no_full_search() {
    let corner = ["0-0-1", "0-1-0", "1-0-0"];
    let both = [&corner[..], &["400-400-399", "400-399-400", "399-400-400"]].concat();
    for (lock, blocked, target, turns) in [
        ("1024^3", &[][..], "512-512-512", Some(1536)),
        ("1024^3", &["0-0-499"], "0-0-500", Some(502)),
        ("1024^3", &corner, "400-400-400", Some(1202)),
        ("1024^3", &both, "400-400-400", Some(1204)),
        ("1024s^3", &["0-0-0/0-0-1", "?-1-0"], "0-300-300", Some(602)),
        ("1024s^3", &corner, "400-400-400", None),
        ("1024^3:one-way", &["0-0-1"], "9-9-1000", Some(1018)),
        ("1024s^3:A+B,B,C-A", &["1-1-0"], "200-500-100", Some(600)),
        ("1024s^3:2A+B,B,C-2A", &[], "201-500-100", None),
        ("32768x32767:A+B", &["2-2", "7-7"], "5-5", None),
        ("1024^3:A,B,C,A+B,B+C,A+C", &["1-1-0"], "2-2-0", Some(3)),
    ] {
        let lock: Lock = lock.parse().unwrap();
        let (safe, target) = (Safe::parse(&lock, blocked).unwrap(), lock.code(target).unwrap());
        for with_path in [false, true] {
            let found = safe.search().nearby(target, with_path, &mut 0);
            assert_eq!(found.map(|found| found.turns()), Some(turns), "{safe:?}");
        }
    }
}

#[test]
fn a_solver_searches_the_whole_lock_only_once_that_pays() {
    let lock: Lock = "100^3".parse().unwrap();
    let solver = Solver::new(Safe::parse(&lock, ["0-0-1", "0-1-0", "1-0-0"]).unwrap());
    let near = lock.code("99-99-99").unwrap();
    let asked =
        (0..).take_while(|_| solver.turns(near) == Ok(Some(3)) && solver.searched().is_none());
    assert!((5000..1_000_000).contains(&asked.count()));
}

#[test]
fn threads_of_a_pool_share_one_parallel_search() {
    let tuning = Tuning { parallel: Some(true), task_words: 8, tile_price: 0, ..DEFAULT.clone() };
    let safe = Safe::parse(&"12^4:one-way".parse().unwrap(), ["0001"]).unwrap();
    let solver = Solver::tuned(safe, Box::leak(tuning.into()));
    let places = (0..64).into_par_iter().map(|_| std::ptr::from_ref(solver.distances()).addr());
    let places: Vec<_> = places.collect();
    assert!(places.iter().all(|&place| place == places[0]));
}

#[test]
fn a_descent_from_a_pocket_gives_way_to_the_next_search() {
    let lock: Lock = "1000^3:one-way".parse().unwrap();
    for wall in [["0-0-1", "0-1-0", "1-0-0"], ["5-5-4", "5-4-5", "4-5-5"]] {
        let (safe, target) = (Safe::parse(&lock, wall).unwrap(), lock.code("5-5-5").unwrap());
        assert_eq!((safe.turns(target), safe.path(target)), (Ok(None), Ok(None)));
    }
}

#[test]
fn a_descent_leaves_a_path_as_long_as_the_lock_to_the_bfs() {
    for (lock, target) in [
        ("32768s^2:A+32767B,B", "30000-0"),
        ("4096s^2:A+4095B,B", "4000-0"),
        ("64s^2:A+63B,B", "63-0"),
    ] {
        let lock: Lock = lock.parse().unwrap();
        let (safe, mut effort) =
            (lock.blank(Code::ZERO), Effort::new(DEFAULT.local_effort(lock.size())));
        let found = descend(&safe.search(), lock.code(target).unwrap(), None, false, &mut effort);
        assert_eq!((found, effort.spent()), (None, 0));
    }
}

#[test]
fn a_long_search_reports_the_codes_that_it_has_reached() {
    let safe = "1000x999:A+B".parse::<Lock>().unwrap().blank(Code::ZERO);
    let heard = std::cell::RefCell::new(Vec::new());
    safe.distances_with_progress(&|codes| heard.borrow_mut().push(codes));
    let heard = heard.into_inner();
    assert!(heard.len() > 1 && heard.is_sorted() && heard[heard.len() - 1] <= 999_000);
}

#[test]
fn ranges_past_the_lock_are_empty() {
    for (lock, blocked) in
        [("9", "1"), ("9s^2", "01"), ("3s^2", "?1"), ("10^4", "0011"), ("2^2", "??")]
    {
        let distances = Safe::parse(&lock.parse().unwrap(), [blocked]).unwrap().distances();
        assert!(distances.within(1 << 31..u32::MAX).is_empty());
    }
}
