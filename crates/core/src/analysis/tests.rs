//! Surveys against a queue BFS from every code.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Mutex;

use proptest::prelude::*;
use rand_pcg::Pcg32;

use crate::samples::{self, config, moved};
use crate::tuning::Tuning;
use crate::{Blockage, Code, Error, Extras, Lock, Safe, SafeBuilder, Search, Survey};

const EVERYTHING: Extras =
    Extras { pairs: true, weak_points: true, spanning: true, weak_turns: true };

fn two_way(size: u32) -> impl Strategy<Value = Safe> {
    samples::any_safes(size).prop_filter("one-way", |safe| !safe.lock().is_one_way())
}

fn tunings() -> impl Strategy<Value = Tuning> {
    let more = (samples::tunings(), prop::sample::select(samples::levels()), any::<bool>());
    more.prop_map(|(tuning, level, parallel)| Tuning {
        simd: Some(level),
        parallel: Some(parallel),
        ..tuning
    })
}

fn tuned<'a>(safe: &'a Safe, tuning: &'a Tuning) -> Search<'a> {
    Search { tuning, ..safe.search() }
}

/// The codes that one open turn leads to from each code, straight from the moves.
fn graph(safe: &Safe) -> Vec<Vec<usize>> {
    let lock = safe.lock();
    let beside = |code| {
        let near =
            lock.moves().iter().flat_map(|by| [1, -1].map(|sign| moved(lock, code, by, sign)));
        let is_open = |&near: &Code| !safe.is_blocked(near) && !safe.is_turn_blocked(code, near);
        near.flatten().filter(is_open).map(|near| near.0 as usize).collect()
    };
    lock.codes().map(beside).collect()
}

/// The codes that `start` reaches without passing one that is `seen`, with their turns.
fn flood(graph: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<(usize, usize)> {
    let (mut queue, mut at) = (vec![(start, 0)], 0);
    seen[start] = true;
    while let Some(&(code, turns)) = queue.get(at) {
        let new = graph[code].iter().filter(|&&near| !std::mem::replace(&mut seen[near], true));
        queue.extend(new.map(|&near| (near, turns + 1)));
        at += 1;
    }
    queue
}

fn open(safe: &Safe) -> impl Iterator<Item = usize> {
    safe.lock().codes().filter(|&code| !safe.is_blocked(code)).map(|code| code.0 as usize)
}

/// Walks each part while adding up the moves' steps, and notes where a code is met at two sums.
fn spans(safe: &Safe) -> Vec<usize> {
    let (lock, mut spanned) = (safe.lock(), BTreeSet::new());
    let mut sums: Vec<Option<Vec<i64>>> = vec![None; lock.size() as usize];
    for first in open(safe) {
        if sums[first].is_some() {
            continue;
        }
        sums[first] = Some(vec![0; lock.wheel_count()]);
        let (mut stack, mut ends) = (vec![Code(first as u32)], BTreeSet::new());
        while let Some(code) = stack.pop() {
            ends.extend(lock.slots_at(code).enumerate());
            for (by, sign) in lock.moves().iter().flat_map(|by| [(by, 1), (by, -1)]) {
                let is_open = |&to: &Code| !safe.is_blocked(to) && !safe.is_turn_blocked(code, to);
                let Some(to) = moved(lock, code, by, sign).filter(is_open) else { continue };
                let mut sum = sums[code.0 as usize].clone().unwrap();
                for term in by.terms() {
                    sum[term.wheel] += i64::from(term.step) * i64::from(sign);
                }
                let known = sums[to.0 as usize].get_or_insert_with(|| {
                    stack.push(to);
                    sum.clone()
                });
                spanned.extend((0..sum.len()).filter(|&wheel| known[wheel] != sum[wheel]));
            }
        }
        for (wheel, (slots, is_slider)) in lock.slots().zip(lock.sliders()).enumerate() {
            let has_ends = ends.contains(&(wheel, 0)) && ends.contains(&(wheel, slots - 1));
            spanned.extend((is_slider && has_ends).then_some(wheel));
        }
    }
    spanned.into_iter().collect()
}

/// Locks with about half their codes or turns blocked, where spanning is a close thing.
fn near_threshold() -> impl Strategy<Value = Safe> {
    let locks =
        ["12^2", "70x9", "9x70s", "5^3", "2x9x3", "8^2:A+B,A-B", "6x7:A,-5A,6B", "9x8:2A+B,4B,A"];
    (prop::sample::select(locks.to_vec()), any::<u64>(), 0..70u32, 0..50u32).prop_map(
        |(lock, seed, codes, turns)| {
            let (lock, mut random): (Lock, _) = (lock.parse().unwrap(), Pcg32::new(seed, 0));
            let mut builder = SafeBuilder::new(&lock);
            for code in lock.codes() {
                let later = lock.successors(code).into_iter().filter(|&to| to > code);
                let turns = later.map(|to| (Blockage::Turn(code, to), turns));
                for (blockage, percent) in turns.chain([(Blockage::Code(code), codes)]) {
                    if random.next_u32() % 100 < percent {
                        builder.add(blockage).unwrap();
                    }
                }
            }
            builder.finish(Code::ZERO).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(config(160))]

    #[test]
    fn parts_are_what_floods_reach(
        safe in prop_oneof![9 => two_way(6000), 1 => two_way(100_000)],
        tuning in tunings(),
    ) {
        let graph = graph(&safe);
        let (mut seen, mut due) = (vec![false; graph.len()], vec![0; graph.len()]);
        let (mut count, mut sizes) = (0, BTreeMap::new());
        for code in open(&safe) {
            if !seen[code] {
                let part = flood(&graph, code, &mut seen);
                count += 1;
                part.iter().for_each(|&(code, _)| due[code] = count);
                *sizes.entry(part.len() as u32).or_insert(0) += 1;
            }
        }
        let mut labels = vec![u32::MAX; graph.len()];
        prop_assert_eq!(tuned(&safe, &tuning).label_parts(&mut labels), Ok(count));
        prop_assert!(labels == due);
        let survey = tuned(&safe, &tuning).survey(Extras::default()).unwrap();
        prop_assert_eq!((survey.sizes, survey.size_counts), sizes.into_iter().unzip());
    }

    #[test]
    fn pairs_are_those_of_a_flood_from_each_code(safe in two_way(1400), tuning in tunings()) {
        let (graph, mut due) = (graph(&safe), Vec::new());
        for code in open(&safe) {
            for (_, turns) in flood(&graph, code, &mut vec![false; graph.len()]) {
                due.resize(due.len().max(turns + 1), 0);
                due[turns] += 1;
            }
        }
        let survey = tuned(&safe, &tuning).survey(Extras::default().with_pairs(true)).unwrap();
        prop_assert_eq!(survey.pairs.unwrap().histogram, due);
    }

    #[test]
    fn weak_points_are_the_codes_that_part_their_neighbours(safe in two_way(700)) {
        let graph = graph(&safe);
        let splits = |&code: &usize| {
            let mut seen = vec![false; graph.len()];
            seen[code] = true;
            graph[code].first().map(|&first| flood(&graph, first, &mut seen));
            graph[code].iter().any(|&near| !seen[near])
        };
        let due = open(&safe).filter(splits).map(|code| Code(code as u32)).collect();
        let survey = safe.survey(Extras::default().with_weak_points(true)).unwrap();
        prop_assert_eq!(survey.weak_points, Some(due));
    }

    #[test]
    fn weak_turns_are_those_with_no_way_round(safe in prop_oneof![two_way(400), near_threshold()]) {
        let (mut graph, mut due) = (graph(&safe), Vec::new());
        for code in open(&safe) {
            let beside = graph[code].clone();
            for &near in BTreeSet::from_iter(&beside).into_iter().filter(|&&near| near > code) {
                graph[code] = beside.iter().copied().filter(|&other| other != near).collect();
                let mut seen = vec![false; graph.len()];
                flood(&graph, code, &mut seen);
                due.extend((!seen[near]).then_some((Code(code as u32), Code(near as u32))));
            }
            graph[code] = beside;
        }
        let survey = safe.survey(Extras::default().with_weak_turns(true)).unwrap();
        prop_assert_eq!((survey.weak_turns, survey.weak_points), (Some(due), None));
    }

    #[test]
    fn spans_are_those_of_a_walk(
        any in two_way(4000),
        close in near_threshold(),
        tuning in tunings(),
    ) {
        for safe in [any, close] {
            let survey = tuned(&safe, &tuning).survey(Extras::default().with_spanning(true)).unwrap();
            prop_assert_eq!(&survey.spans, &Some(spans(&safe)));
            prop_assert_eq!(Survey { spans: None, ..survey }, safe.survey(Extras::default()).unwrap());
        }
    }
}

#[test]
fn crossing_the_seam_is_not_wrapping_round() {
    for (lock, blocked, expected) in [
        ("5", "2", &[][..]),
        ("5", "", &[0]),
        ("2", "", &[0]),
        ("2s", "0/1", &[]),
        ("4:A,-3A", "2,3", &[0]),
        ("3x4s", "1?", &[1]),
        ("6^2:A+B", "", &[0, 1]),
    ] {
        let safe = Safe::parse(&lock.parse().unwrap(), blocked.split_terminator(',')).unwrap();
        let survey = safe.survey(Extras::default().with_spanning(true)).unwrap();
        assert_eq!(survey.spans.unwrap(), expected, "{lock} {blocked}");
    }
}

#[test]
fn a_path_of_half_a_million_codes_needs_no_stack() {
    let lock: Lock = "1024^2".parse().unwrap();
    let safe = Safe::new(&lock, Code::ZERO, samples::corridor(&lock)).unwrap();
    let survey = safe.survey(Extras::default().with_weak_points(true)).unwrap();
    assert_eq!(survey.weak_points.unwrap().len() as u32, survey.open - 2);
}

#[test]
fn what_cannot_be_surveyed_is_refused() {
    let blank = |lock: &str| lock.parse::<Lock>().unwrap().blank(Code::ZERO);
    assert!(matches!(blank("4:one-way").survey(Extras::default()), Err(Error::OneWay { .. })));
    assert!(matches!(blank("4:one-way").label_parts(&mut [0; 4]), Err(Error::OneWay { .. })));
    assert!(matches!(blank("2^30").survey(EVERYTHING), Err(Error::TooLarge { .. })));
    assert_eq!(blank("4").label_parts(&mut [0; 5]), Err(Error::Length { found: 5, size: 4 }));
}

#[test]
fn progress_rises_and_every_stage_can_be_cancelled() {
    let safe = "24^3".parse::<Lock>().unwrap().blank(Code::ZERO);
    let survey = |most: usize| {
        let heard = Mutex::new(Vec::new());
        let listen = |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = safe.search().with_progress(&listen).survey(EVERYTHING);
        (outcome, heard.into_inner().unwrap())
    };
    let (outcome, heard) = survey(usize::MAX);
    assert!(outcome.is_ok() && heard.is_sorted() && heard.iter().all(|s| (0.0..1.0).contains(s)));
    for most in 1..=3 {
        let (outcome, heard) = survey(most);
        assert_eq!((outcome, heard.len()), (Err(Error::Cancelled), most));
    }
}
