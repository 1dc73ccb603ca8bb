//! Surveys against a queue BFS from every code.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use proptest::prelude::*;

use crate::samples::{self, config, moved};
use crate::search::tuning::Tuning;
use crate::{Code, Error, Extras, Lock, Safe, Search};

const EVERYTHING: Extras = Extras { pairs: true, weak_points: true };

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
