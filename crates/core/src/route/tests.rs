//! Every search against a plain Dijkstra, which works out each move from its terms.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use proptest::prelude::*;
use rand_pcg::Pcg32;

use super::bound::Ends;
use super::dijkstra::dijkstra;
use super::jumps::Jumps;
use super::labels::START;
use crate::samples::{self, config};
use crate::textbook::safe_bfs;
use crate::tuning::{ROUTES, RouteTuning};
use crate::{Code, Costs, Distance, Error, Lock, Router, Safe, Selection, State};

struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Thresholds from never to always, so that every search runs and every hand-over happens.
    fn tuning(&mut self) -> &'static RouteTuning {
        Box::leak(Box::new(RouteTuning {
            relaxed_a_visit: self.pick(&[1, 3]),
            codes_a_visit: self.pick(&[1, 32, 1 << 30]),
            astar_share: self.pick(&[0, 10, 100, 100_000, 100_000]),
            least_astar: self.pick(&[0, 0, 64]),
            labels_in_array: self.pick(&[0, 1 << 22]),
            least_charged: self.pick(&[0, 1 << 40, 1 << 40]),
            codes_a_visit_in_parts: self.pick(&[1, 1 << 30]),
            codes_a_visit_in_jumps: self.pick(&[1, 32, 1 << 30, 1 << 30]),
            landmarks: self.pick(&[0, 1, 2, 5]),
            landmark_price: self.pick(&[0, 0, 100]),
            chosen_landmarks: self.pick(&[1, 4]),
            map_bytes: self.pick(&[0, 1 << 20]),
            ..ROUTES
        }))
    }

    /// Costs in eighths, whose sums are exact as floats too.
    fn costs(&mut self, lock: &Lock) -> Option<Costs> {
        let kinds: [&[f64]; 4] =
            [&[1.0, 2.0], &[1.0, 1.5, 1.375], &[0.25, 1.0, 7.5, 1000.0], &[0.125, 3.0, 125_000.0]];
        let kind = kinds.get(self.below(6) as usize)?;
        let costs: Vec<_> = lock.moves().iter().map(|_| self.pick(kind)).collect();
        Some(Costs::new(lock, &costs).unwrap())
    }

    /// One code, a few with patterns, a mask, or none. Most codes are open ones.
    fn selection(&mut self, safe: &Safe) -> Selection {
        let lock = safe.lock();
        let code = |dice: &mut Self| {
            let mut draws = (0..dice.pick(&[1, 50, 50])).map(|_| Code(dice.below(lock.size())));
            draws.find(|&code| !safe.is_blocked(code)).unwrap_or(Code(lock.size() / 2))
        };
        match self.below(8) {
            0..=3 => code(self).into(),
            4..=6 => {
                let codes: Vec<_> = (0..self.below(6)).map(|_| code(self)).collect();
                let patterns = (0..self.pick(&[0, 0, 1, 1, 2, 70])).filter_map(|_| {
                    lock.pattern(
                        lock.slots()
                            .map(|slots| Some(self.below(slots)).filter(|_| self.below(4) > 0)),
                    )
                });
                Selection::new(lock, codes, patterns).unwrap()
            }
            _ => {
                let share = self.pick(&[2, 30, 900]);
                let mask: Vec<_> = lock.codes().map(|_| self.below(1000) < share).collect();
                of_mask(lock, &mask)
            }
        }
    }
}

fn of_mask(lock: &Lock, mask: &[bool]) -> Selection {
    let word = |bools: &[bool]| bools.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
    Selection::from_bits(lock, mask.chunks(64).map(word).collect())
}

/// For each code, the open turns from it and what they cost.
struct Plain(Vec<Vec<(Code, f64)>>);

/// The least cost of each code, and the lowest code before it on a way of that cost.
struct Ways(Vec<(f64, Option<Code>)>);

impl Plain {
    fn new(safe: &Safe, costs: Option<&Costs>) -> Self {
        let lock = safe.lock();
        let signs = if lock.is_one_way() { &[1][..] } else { &[1, -1] };
        let turns_from = |code| {
            let moves = lock.moves().iter().enumerate();
            let made = moves.flat_map(|(number, by)| {
                let cost = costs.map_or(1.0, |costs| costs.of_moves()[number]);
                signs
                    .iter()
                    .filter_map(move |&sign| Some((samples::moved(lock, code, by, sign)?, cost)))
            });
            made.filter(|&(near, _)| !safe.is_blocked(near) && !safe.is_turn_blocked(code, near))
                .collect()
        };
        Self(lock.codes().map(turns_from).collect())
    }

    fn ways(&self, starts: impl Iterator<Item = Code>) -> Ways {
        let mut ways = vec![(f64::INFINITY, None); self.0.len()];
        let mut heap: BinaryHeap<_> = starts.map(|start| Reverse((0, start, None))).collect();
        while let Some(Reverse((bits, code, before))) = heap.pop() {
            if ways[code.0 as usize].0.is_infinite() {
                let here = f64::from_bits(bits);
                ways[code.0 as usize] = (here, before);
                let turns = self.0[code.0 as usize].iter();
                heap.extend(
                    turns.map(|&(near, cost)| Reverse(((here + cost).to_bits(), near, Some(code)))),
                );
            }
        }
        Ways(ways)
    }
}

impl Ways {
    fn path(&self, target: Code) -> Vec<Code> {
        let back = std::iter::successors(Some(target), |code| self.0[code.0 as usize].1);
        back.collect::<Vec<_>>().into_iter().rev().collect()
    }

    fn nearest(&self, lock: &Lock, targets: &Selection) -> Option<(Code, f64)> {
        let costs = lock.codes().zip(self.0.iter().map(|way| way.0));
        let met = costs.filter(|&(code, cost)| cost.is_finite() && targets.contains(code));
        met.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn open<'a>(safe: &'a Safe, starts: &'a Selection) -> impl Iterator<Item = Code> {
    safe.lock().codes().filter(|&code| starts.contains(code) && !safe.is_blocked(code))
}

/// Any safes, and as many maps and scans with diagonal moves.
fn safes(size: u32) -> impl Strategy<Value = Safe> {
    let diagonal = prop::sample::select(vec![
        "31sx40s:A,B,A+B,A-B",
        "24x35s:A,B,A+B,A-B",
        "9sx10x11s:A,B,C,A+B,A-B,A+C,A-C,B+C,B-C,A+B+C,A+B-C,A-B+C,A-B-C",
        "30^2:A,B,A+B:one-way",
        "33s^2:A+2B,2A+B,A-2B,2A-B",
    ]);
    let diagonal = samples::safes_on(diagonal.prop_map(|lock| lock.parse().unwrap()));
    prop_oneof![2 => samples::any_safes(size), 1 => samples::with_more(diagonal)]
}

/// Asks one router many questions, so that it comes to keep all that it can.
fn check_routes(safe: &Safe, costs: Option<Costs>, dice: &mut Dice) -> Result<(), TestCaseError> {
    let plain = Plain::new(safe, costs.as_ref());
    let router = Router::tuned(safe.clone(), costs, dice.tuning())?;
    for _ in 0..5 {
        let starts = dice.selection(safe);
        let ways = plain.ways(open(safe, &starts));
        for _ in 0..3 {
            let targets = dice.selection(safe);
            let expected = ways.nearest(safe.lock(), &targets);
            let route = router.route(&starts, &targets, None)?;
            prop_assert_eq!(route.as_ref().map(|route| (route.target(), route.cost())), expected);
            prop_assert_eq!(
                route.map(|route| route.into_path()),
                expected.map(|(target, _)| ways.path(target))
            );
            let nearest = router.nearest(&starts, &targets, None)?;
            prop_assert_eq!(nearest.map(|nearest| (nearest.target, nearest.cost)), expected);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn routes_are_those_of_a_plain_dijkstra(safe in safes(2000), seed: u64) {
        let dice = &mut Dice::new(seed);
        check_routes(&safe, dice.costs(safe.lock()), dice)?;
    }

    #[test]
    fn jumps_cost_what_a_plain_dijkstra_finds(
        safe in samples::safes_on(prop::sample::select(["31sx40s", "62sx9s", "2sx70s", "7sx130s"].map(samples::diagonal).to_vec())),
        seed: u64,
    ) {
        let dice = &mut Dice::new(seed);
        let safe = if dice.below(2) == 0 { safe.without_corner_cutting() } else { safe };
        let (lock, diagonal) = (safe.lock(), dice.pick(&[1.125, 1.375, 1.5, 1.875]));
        let costs = lock.moves().iter().map(|one| [1.0, diagonal][one.terms().len() - 1]);
        let costs = Costs::new(lock, &costs.collect::<Vec<_>>())?;
        let weights = Jumps::weights(lock, costs.weights());
        prop_assert!(weights.and_then(|weights| Jumps::new(&safe, weights)).is_some());
        let tuning = RouteTuning { astar_share: 100_000, least_charged: 1 << 40, ..*dice.tuning() };
        let plain = Plain::new(&safe, Some(&costs));
        let router = Router::tuned(safe.clone(), Some(costs), Box::leak(tuning.into()))?;
        let starts = dice.selection(&safe);
        let ways = plain.ways(open(&safe, &starts));
        for target in (0..40).map(|_| dice.below(lock.size())) {
            let nearest = router.nearest(&starts, &Code(target).into(), None)?;
            prop_assert_eq!(nearest.map_or(f64::INFINITY, |found| found.cost), ways.0[target as usize].0);
        }
    }

    #[test]
    fn maps_are_those_of_a_plain_dijkstra(safe in safes(3000), seed: u64) {
        let (dice, lock) = (&mut Dice::new(seed), safe.lock());
        let (costs, starts, targets) = (dice.costs(lock), dice.selection(&safe), dice.selection(&safe));
        let ways = Plain::new(&safe, costs.as_ref()).ways(open(&safe, &starts));
        let free = |costs| Plain::new(&lock.blank(Code::ZERO), costs).ways(open(&safe, &starts));
        let (free_turns, free_costs) = (free(None), free(costs.as_ref()));
        let router = Router::new(safe.clone(), costs.clone())?;
        let (free, map) = (router.free_map(&starts, None)?, router.map(&starts, None)?);

        let range = dice.below(lock.size())..dice.below(lock.size() + lock.size() / 2);
        let codes = || lock.codes().filter(|code| range.contains(&code.0));
        let way = |code: Code| ways.0[code.0 as usize];
        let distance = |code| match way(code).0.is_finite() {
            true => Distance::new(ways.path(code).len() as u32 - 1),
            false if safe.is_blocked(code) => Distance::BLOCKED,
            false => Distance::CUT_OFF,
        };
        let state = |code: Code| match distance(code).state(0) {
            State::Direct | State::Detoured if way(code).0 == free_costs.0[code.0 as usize].0 => State::Direct,
            other => other,
        };
        let free_distance = |code: Code| Some(free_turns.0[code.0 as usize].0).filter(|turns| turns.is_finite());
        prop_assert!(map.turns_within(range.clone()).into_iter().eq(codes().map(distance)));
        prop_assert!(map.costs_within(range.clone()).into_iter().eq(codes().map(|code| way(code).0)));
        prop_assert!(map.previous_within(range.clone()).into_iter().eq(codes().map(|code| way(code).1)));
        prop_assert!(map.states_within(&free, range.clone()).into_iter().eq(codes().map(state)));
        let found = free.turns_within(range.clone()).into_iter().map(|free| free.turns().map(f64::from));
        prop_assert!(found.eq(codes().map(free_distance)));

        let expected = ways.nearest(lock, &targets);
        prop_assert_eq!(map.nearest(&targets)?.map(|nearest| (nearest.target, nearest.cost)), expected);
        if let Some((target, cost)) = expected {
            prop_assert_eq!((map.cost(target)?, map.previous(target)?), (Some(cost), way(target).1));
            prop_assert_eq!(map.route(target)?.unwrap().into_path(), ways.path(target));
        }
        let turns = lock.codes().map(|code| distance(code).turns().map_or(-1, u32::cast_signed));
        prop_assert!(map.to_turns().into_iter().eq(turns));
        prop_assert!(map.into_costs().into_iter().eq(ways.0.iter().map(|way| way.0)));
    }

    #[test]
    fn several_starts_give_the_least_of_their_textbook_distances(safe in safes(3000), seed: u64) {
        let (dice, lock) = (&mut Dice::new(seed), safe.lock());
        let starts: Vec<_> = (0..2 + dice.below(4)).map(|_| Code(dice.below(lock.size()))).collect();
        let each: Vec<_> = starts.iter().map(|&start| safe_bfs(&safe.clone().with_start(start).unwrap(), None)).collect();
        let least = |code: Code| each.iter().map(|turns| turns[code.0 as usize]).min_by_key(|turns| turns.cast_unsigned());
        let map = Router::new(safe.clone(), None)?.map(&Selection::new(lock, starts, [])?, None)?;
        prop_assert!(map.to_turns().into_iter().eq(lock.codes().filter_map(least)));
    }

    /// The plain search's ties are noise here, so only the searches are compared on paths.
    #[test]
    fn rounded_costs_give_one_answer_close_to_the_true_one(safe in safes(2000), seed: u64) {
        let (dice, lock) = (&mut Dice::new(seed), safe.lock());
        // The last unit is too small for whole weights.
        let unit = dice.pick(&[1.0, 1.0, 1e40, 1e-305]);
        let spacing: Vec<_> = lock.slots().map(|_| unit * dice.pick(&[1.0, 1.0, 0.1, 2.7, 40.0])).collect();
        let costs = Costs::lengths(lock, Some(&spacing))?;
        prop_assert_eq!(costs.weights().are_whole(), unit >= 1.0);
        let plain = Plain::new(&safe, Some(&costs));
        let router = Router::tuned(safe.clone(), Some(costs), dice.tuning())?;
        for _ in 0..4 {
            let starts = dice.selection(&safe);
            let (map, ways) = (router.map(&starts, None)?, plain.ways(open(&safe, &starts)));
            for _ in 0..3 {
                let targets = dice.selection(&safe);
                let expected = map.nearest(&targets)?.map(|nearest| map.route(nearest.target).unwrap().unwrap());
                prop_assert_eq!(router.route(&starts, &targets, None)?, expected);
            }
            for (found, (due, _)) in map.into_costs().into_iter().zip(ways.0) {
                prop_assert!(found == due || (found / due - 1.0).abs() < 1e-9, "{found} for {due}");
            }
        }
    }

    #[test]
    fn a_selection_is_the_same_in_every_form(safe in samples::any_safes(200_000), seed: u64) {
        let (dice, lock) = (&mut Dice::new(seed), safe.lock());
        let (one, other) = (dice.selection(&safe), dice.selection(&safe));
        let mask: Vec<_> = lock.codes().map(|code| one.contains(code)).collect();
        let codes: Vec<_> = lock.codes().filter(|code| mask[code.0 as usize]).collect();
        prop_assert!(one.codes().eq(codes.iter().copied()));
        prop_assert_eq!((one.first(), one.single().is_some()), (codes.first().copied(), codes.len() == 1));
        prop_assert_eq!(&of_mask(lock, &mask), &one);
        prop_assert_eq!(&Selection::parse_items(lock, one.spell(lock))?, &one);
        prop_assert_eq!(one == other, other.codes().eq(codes.iter().copied()));
        let union = Selection::union(lock, [one.clone(), other.clone()])?;
        prop_assert!(union.codes().eq(lock.codes().filter(|&code| mask[code.0 as usize] || other.contains(code))));

        let distances = safe.distances();
        let turns = codes.iter().filter_map(|&code| Some((code, distances.turns(code).unwrap()?)));
        let expected = Ok(turns.min_by_key(|&(_, turns)| turns));
        prop_assert_eq!(&one.nearest(|code| distances.turns(code)), &expected);
        prop_assert_eq!(&one.nearest_by_ranges(|range| Ok(distances.within(range))), &expected);
    }
}

#[test]
fn the_bound_is_exact_on_open_ground() {
    for (lock, costs) in [
        ("20x21s:A,B,A+B,A-B", "length:1,2.5"),
        ("7sx8x9s:A,B,C,A+B,A-B,A+C,A-C,B+C,B-C,A+B+C,A+B-C,A-B+C,A-B-C", "length:4,4,40"),
        ("4x5sx3x4x2", "1,2,3,0.5,7"),
        ("9^3:one-way", "1,2,3"),
    ] {
        let lock: Lock = lock.parse().unwrap();
        let (costs, start) = (Costs::parse(&lock, costs).unwrap(), Code(lock.size() / 3));
        let found =
            dijkstra(&lock.blank(start).search(), costs.relaxer(), [start].into_iter(), None);
        let ends = Ends::new(&lock, &start.into(), 1).unwrap();
        let bounds =
            lock.codes().map(|code| START + costs.bound().from(&ends, code.0).cast_signed());
        assert!(bounds.eq(found.unwrap().labels), "{lock}");
    }
}

fn ask(lock: &str, costs: Option<&str>, starts: &str, targets: &str) -> (String, f64, usize) {
    let lock: Lock = lock.parse().unwrap();
    let costs = costs.map(|costs| Costs::parse(&lock, costs).unwrap());
    let router = Router::new(lock.blank(Code::ZERO), costs).unwrap();
    let [starts, targets] = [starts, targets].map(|text| Selection::parse(&lock, text).unwrap());
    // Only a long search reports, so this fails any that takes in much of the lock.
    let route =
        router.route(&starts, &targets, Some(&|_| ControlFlow::Break(()))).unwrap().unwrap();
    (lock.spell(route.target()), route.cost(), router.footprint() >> 20)
}

#[test]
fn decimals_add_up_and_tie_as_they_are_written() {
    assert_eq!(ask("9s^2", Some("0.1,0.3"), "00", "30").1, 0.3);
    assert_eq!(ask("9s^2", Some("0.1,0.3"), "00", "30,01").0, "01");
    assert_eq!(ask("9s^2", Some("0.3,0.1"), "00", "10,03").0, "03");
}

#[test]
fn near_targets_on_a_billion_codes_take_little_work() {
    let costs = Some("1,2,3,4,5,6,7,8,9");
    assert_eq!(ask("10^9", costs, "000000000", "555555555"), ("555555555".into(), 225.0, 0));
    assert_eq!(ask("10^9", None, "555555555,11111111?", "99???????"), ("991111110".into(), 4.0, 0));
    // These lengths are too far apart for whole weights on so many codes.
    let (target, cost, mebibytes) =
        ask("1000s^3:A,B,C,A+B", Some("length:1,1,500"), "5-5-5", "8-9-5");
    assert_eq!((target.as_str(), mebibytes), ("8-9-5", 0));
    assert!((cost - (1.0 + 3.0 * 2f64.sqrt())).abs() < 1e-12, "{cost}");
}

#[test]
fn only_many_pairs_pay_for_landmarks_and_threads_agree() {
    let lock: Lock = "90s^2:A,B,A+B,A-B".parse().unwrap();
    let safe = Safe::new(&lock, Code::ZERO, samples::corridor(&lock)).unwrap();
    let router =
        || Router::new(safe.clone(), Some(Costs::parse(&lock, "length").unwrap())).unwrap();
    let ask = |router: &Router, number: u32| {
        let [start, target] = [number, 7920 + number % 80].map(|code| Code(code).into());
        router.route(&start, &target, None).unwrap()
    };
    let (shared, landmarks) = (router(), 8 * 8100 * ROUTES.landmarks);
    let alone: Vec<_> = (0..85).map(|number| ask(&router(), number)).collect();
    assert!((0..4).all(|number| ask(&shared, number).is_some()) && shared.footprint() < landmarks);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                assert!((0..85).all(|number| ask(&shared, number) == alone[number as usize]))
            });
        }
    });
    assert!(shared.footprint() >= landmarks);
}

#[test]
fn long_searches_can_be_cancelled_and_asked_again() {
    let lock: Lock = "800s^2".parse().unwrap();
    let safe = Safe::new(&lock, Code::ZERO, samples::corridor(&lock)).unwrap();
    let [starts, targets] =
        ["0-0,0-1", "798-5,798-6"].map(|text| Selection::parse(&lock, text).unwrap());
    for costs in [None, Some(Costs::parse(&lock, "1,2").unwrap())] {
        let router = Router::new(safe.clone(), costs).unwrap();
        let stop: crate::Progress<'_> = &|_| ControlFlow::Break(());
        assert_eq!(router.route(&starts, &targets, Some(stop)), Err(Error::Cancelled));
        assert_eq!(router.map(&starts, Some(stop)).err(), Some(Error::Cancelled));
        assert_eq!(router.free_map(&starts, Some(stop)).err(), Some(Error::Cancelled));
        assert!(router.route(&starts, &targets, None).unwrap().is_some());
    }
}

#[test]
fn what_does_not_fit_is_refused_by_name() {
    let (lock, other): (Lock, Lock) = (Lock::default(), "10^3".parse().unwrap());
    for (text, named) in
        [("0000,12x4", "12x4"), ("0000 1??", "1??"), ("0000/0001", "0000/0001"), (" ,", " ,")]
    {
        let message = Selection::parse(&lock, text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("found {named:?}")), "{message}");
    }
    assert!(Router::new(lock.blank(Code::ZERO), Some(Costs::ones(&other))).is_err());
    let router = Router::new(lock.blank(Code::ZERO), None).unwrap();
    for wrong in [Selection::parse(&other, "1??").unwrap(), Code(10_000).into()] {
        assert!(router.route(&wrong, &Code::ZERO.into(), None).is_err());
        assert!(router.nearest(&Code::ZERO.into(), &wrong, None).is_err());
        assert!(router.map(&wrong, None).is_err());
    }
}
