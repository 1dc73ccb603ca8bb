//! The search for huge locks, on small ones against a plain BFS, and on huge ones with known answers.

use std::ops::ControlFlow;

use proptest::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;
use crate::samples::{self, config};
use crate::tuning::{HUGE, HugeTuning};
use crate::{Code, Lock, Safe};

const SILENT: Progress<'static> = &|_| ControlFlow::Continue(());

fn as_huge(safe: &Safe) -> HugeSafe {
    let (lock, mut huge) = (safe.lock(), HugeSafe::new(safe.lock().rules()));
    safe.blockages().for_each(|blockage| huge.block(lock.spell_blockage(blockage)).unwrap());
    huge.set_start(&lock.slot_list(safe.start())).unwrap();
    huge
}

fn safe(lock: &str, start: &str, blocked: &[String]) -> HugeSafe {
    let mut safe = HugeSafe::new(&lock.parse().unwrap());
    safe.set_start(&safe.rules().code(start).unwrap()).unwrap();
    blocked.iter().for_each(|blockage| safe.block(blockage).unwrap());
    safe
}

/// The answer within a tenth of the usual work, once its path has been followed.
fn turns(safe: &HugeSafe, target: &str) -> Option<u32> {
    let (target, budget) =
        (safe.rules().code(target).unwrap(), Budget { work: 400_000_000, ..Budget::default() });
    let way = safe.solve(&target, budget, SILENT).unwrap();
    let mut meter = budget::Meter::new(budget, SILENT);
    assert!(way.path().all(|code| !safe.blockages.blocks(&code, &mut meter).unwrap()));
    assert_eq!(way.path().last(), way.turns().map(|_| target));
    way.turns()
}

/// Small locks whose moves give the algebra something to do, with rings that are not fields.
fn linked_locks() -> impl Strategy<Value = Lock> {
    let boards = (1..4u32, 1..4u32, 2..7u32, any::<bool>()).prop_filter_map(
        "too large",
        |(height, width, states, wraps)| {
            let lock: Lock =
                format!("lights:{height}x{width}:{states}{}", if wraps { ":wrap" } else { "" })
                    .parse()
                    .ok()?;
            Some(lock).filter(|lock| lock.size() < 5000)
        },
    );
    let diagonals =
        prop::sample::select(vec!["6sx7sx5s:diagonal", "4x6x8:diagonal2", "9x4s:diagonal:one-way"]);
    prop_oneof![4 => samples::locks(2000), 1 => boards, 1 => diagonals.prop_map(|text| text.parse().unwrap())]
}

/// Each method in turn gets the chance to be the one that answers.
fn tunings() -> impl Strategy<Value = HugeTuning> {
    let pick = prop::sample::select::<u64>;
    (pick(vec![1, 300, 1 << 17]), pick(vec![1, 1, 40, 1 << 20]), pick(vec![0, 1, 2, u64::MAX]))
        .prop_map(|(first_work, most_group_codes, radius)| HugeTuning {
            first_work,
            most_group_codes,
            most_radius: radius as usize,
        })
}

/// Checks an answer and its way against the plain BFS of `safe`.
fn check(safe: &Safe, huge: &HugeSafe, seed: u32, tuning: HugeTuning) -> Result<(), TestCaseError> {
    let (lock, all) = (safe.lock(), samples::reference(safe));
    let farthest = lock.codes().max_by_key(|code| all[code.0 as usize].turns());
    for target in [Code(seed % lock.size()), farthest.unwrap()] {
        let (due, slots) = (all[target.0 as usize].turns(), lock.slot_list(target));
        // With its balls cut short a search may not end, but it must still claim nothing false.
        let is_complete = tuning.most_radius == usize::MAX;
        let budget =
            Budget { work: if is_complete { u64::MAX } else { 1 << 20 }, ..Budget::default() };
        let turns = match rounds::solve(huge, &slots, tuning, budget, SILENT) {
            Err(Error::OverBudget { least_turns, .. }) if !is_complete => {
                prop_assert!(due.is_none_or(|due| least_turns <= due.into()));
                continue;
            }
            turns => turns.unwrap(),
        };
        let way = Walkthrough::of_turns(lock.rules(), huge.start(), &slots, turns, true);
        prop_assert_eq!(way.turns(), due);
        let path: Vec<_> =
            way.path().map(|code| lock.code_at(code.into_iter().map(u32::from)).unwrap()).collect();
        prop_assert_eq!(path.last(), due.map(|_| &target));
        prop_assert!(
            path.windows(2)
                .all(|turn| !safe.is_blocked(turn[1]) && !safe.is_turn_blocked(turn[0], turn[1]))
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn answers_past_blockages_are_those_of_a_bfs(
        safe in prop_oneof![samples::any_safes(1500), samples::with_more(samples::safes_on(linked_locks()))],
        (seed, tuning, keeps_corners) in (any::<u32>(), tunings(), prop::bool::weighted(0.2)),
    ) {
        let mut huge = as_huge(&safe);
        if keeps_corners {
            huge.forbid_corner_cutting();
        }
        check(&if keeps_corners { safe.without_corner_cutting() } else { safe }, &huge, seed, tuning)?;
    }

    #[test]
    fn answers_past_patterns_or_nothing_are_those_of_a_bfs(
        lock in linked_locks(),
        patterns in prop::collection::vec(any::<(u32, u32)>(), 0..3),
        (start, seed, tuning) in (any::<u32>(), any::<u32>(), tunings()),
    ) {
        let pattern = |&(code, wild): &(u32, u32)| {
            let slots = lock.slots_at(Code(code)).enumerate();
            let pattern = lock.pattern(slots.map(|(at, slot)| (wild >> at & 1 == 0).then_some(slot)));
            lock.spell_blockage(crate::Blockage::Pattern(pattern.unwrap()))
        };
        let (patterns, start): (Vec<_>, _) = (patterns.iter().map(pattern).collect(), Code(start % lock.size()));
        let small = Safe::parse(&lock, &patterns).unwrap().with_start(start).unwrap();
        check(&small, &safe(&lock.to_string(), &lock.spell(start), &patterns), seed, tuning)?;
    }
}

#[test]
fn lit_boards_take_the_published_presses() {
    // OEIS A075464.
    for (side, presses) in [(5, 15), (6, 28), (9, 25), (10, 44), (14, 56), (16, 104)] {
        let board = safe(&format!("lights:{side}x{side}"), &"1".repeat(side * side), &[]);
        assert_eq!(turns(&board, &"0".repeat(side * side)), Some(presses));
    }
    assert_eq!(turns(&safe("lights:9x9", &format!("1{:080}", 0), &[]), &"0".repeat(81)), None);
}

#[test]
fn a_board_with_many_solutions_spends_its_work_on_the_algebra() {
    // It has 2^16. A press changes five lights, so fewer than 20 cannot do.
    let board = safe("lights:10x10:wrap", &"1".repeat(100), &[]);
    assert_eq!(turns(&board, &"0".repeat(100)), Some(20));
}

/// The neighbours of `end` on `10^N` that are nearer to `other`, whose slots differ by 1 to 4.
fn pocket(end: &str, other: &str) -> Vec<String> {
    let nearer = |at: usize| {
        let mut code = end.as_bytes().to_vec();
        code[at] = if other.as_bytes()[at] > code[at] { code[at] + 1 } else { code[at] - 1 };
        String::from_utf8(code).unwrap()
    };
    (0..end.len()).map(nearer).collect()
}

#[test]
fn detours_are_found_at_either_end_and_at_both() {
    let (start, target) = ("2".repeat(20), "5".repeat(20));
    let (first, last) = (pocket(&start, &target), pocket(&target, &start));
    for (blocked, due) in [(&first, 62), (&last, 62), (&[&first[..], &last].concat(), 64)] {
        assert_eq!(turns(&safe("10^20", &start, blocked), &target), Some(due));
    }
    let walled_in = [last, pocket(&target, &"8".repeat(20))].concat();
    assert_eq!(turns(&safe("10^20", &start, &walled_in), &target), None);
}

#[test]
fn walls_of_patterns_are_gone_round_or_prove_that_there_is_no_way() {
    let wall = |named: &str| format!("{named:?<20}");
    let (start, target) = ("0".repeat(20), "3".repeat(20));
    assert_eq!(turns(&safe("10^20", &start, &[wall("2")]), &target), Some(64));
    assert_eq!(turns(&safe("10^20", &start, &[wall("2"), wall("5")]), &target), None);
    let cup = ["233", "323", "332"].map(wall);
    assert_eq!(turns(&safe("10^20", &start, &cup), &target), Some(62));
}

#[test]
fn long_ways_need_no_search() {
    assert_eq!(turns(&safe("32768s^3:diagonal", "0-0-0", &[]), "30000-20000-7"), Some(30_000));
    assert_eq!(turns(&safe("32768^4:one-way", "1-1-1-1", &[]), "0-1-2-3"), Some(32_770));
}

#[test]
fn a_chest_takes_the_presses_that_closed_it() {
    for seed in 0..20 {
        let mut random = Pcg32::new(seed, 0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        // Each slider drags only later ones, so just one set of presses leads to a code.
        let mut drags = |first: usize| {
            let later = (first + 1..14).filter_map(|wheel| {
                Some(["+", "-"].get(below(10))?.to_string() + &Lock::letter(wheel))
            });
            Lock::letter(first) + &later.collect::<String>()
        };
        let lock = format!("7s^14:{}", (0..14).map(&mut drags).collect::<Vec<_>>().join(","));
        let (rules, backwards): (Rules, _) = (lock.parse().unwrap(), below(1 << 14));
        let (mut code, mut presses) = (vec![3; 14], 0);
        for index in (0..200).map(|_| below(14)) {
            if let Some(next) = rules.moved(&code, index, backwards >> index & 1 == 1) {
                (code, presses) = (next, presses + 1);
            }
        }
        assert_eq!(
            turns(&safe(&lock, &rules.spell(&code), &[]), &"3".repeat(14)),
            Some(presses),
            "{lock}"
        );
    }
}

#[test]
fn a_search_stops_at_its_budget_or_when_cancelled() {
    // Two walls part the ends. Only a group of wheels A and B shows that.
    let walls = (0..10).flat_map(|slot| ["2", "5"].map(|wall| format!("{wall}-{slot}-?-?-?")));
    let safe = safe("10x10x900x900x900", "0-0-0-0-0", &walls.collect::<Vec<_>>());
    let (target, usual) = ([3, 0, 9, 9, 9], Budget::default());
    let tuning = HugeTuning { most_group_codes: 1, ..HUGE };
    let stop =
        |budget, progress| rounds::solve(&safe, &target, tuning, budget, progress).unwrap_err();
    let is_over = |error, due| matches!(error, Error::OverBudget { resource, least_turns: 27.. } if resource == due);
    assert!(is_over(stop(Budget { work: 5_000_000, ..usual }, SILENT), Resource::Work(5_000_000)));
    assert!(is_over(stop(Budget { bytes: 4 << 20, ..usual }, SILENT), Resource::Memory(4 << 20)));
    assert_eq!(stop(usual, &|_| ControlFlow::Break(())), Error::Cancelled);
    assert_eq!(safe.solve(&target, usual, SILENT).unwrap().turns(), None);
}

#[test]
fn blockages_are_read_or_refused_as_on_a_small_lock() {
    for (lock, given) in [
        (
            "16^3",
            &[
                "F?a",
                "15-?-10",
                "???",
                "00f/000",
                "000/002",
                "00?/01?",
                "0000",
                "0g0",
                "",
                "000/001/002",
            ][..],
        ),
        ("40sx50", &["39-49", "?-7", "40-0", "0-0/39-0", "0-0/0-49", "00", "1-2-3", "1-"]),
    ] {
        let lock: Lock = lock.parse().unwrap();
        for text in given {
            let mut huge = HugeSafe::new(lock.rules());
            let read = huge.block(text).map(|()| huge.blockages().collect());
            assert_eq!(read, lock.blockage(text).map(|blockage| lock.spell_blockage(blockage)));
        }
    }
}
