//! Whatever the answerer keeps or drops, its answers are the textbook's.

use std::sync::{Arc, LazyLock};

use ninja_safe_core::textbook::queue_bfs;
use ninja_safe_core::{Generator, Kind};
use ninja_safe_query::{
    Answerer, Builder, Code, Effort, Error, Lock, Oracle, Policy, Question, Safe, Source, Subject,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const NAMES: [&str; 5] = ["sparse", "maze", "pocket", "two blocks", "twin"];
/// Each safe is stored from the first start, and the maze also from the second.
const STARTS: [u32; 3] = [0, 7, 31];

struct Sample {
    oracle: Oracle,
    /// By name and start, each with its distances.
    safes: Vec<Vec<(Safe, Vec<i32>)>>,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let make = |lock: &str, kind, blockages| {
        let lock: Lock = lock.parse().unwrap();
        Generator::new(&lock, Code::ZERO, kind, blockages, 0).unwrap().case(0).0
    };
    let wide = make("41^3", Kind::Random, 20_000);
    let safes = [
        make("10^4", Kind::Random, 500),
        make("10^3", Kind::Maze, 300),
        make("10^3", Kind::Sealed, 100),
        wide.clone(),
        wide,
    ];
    let from = |safe: &Safe, start| safe.clone().with_start(Code::from_index(start)).unwrap();
    let mut builder = Builder::in_memory();
    builder.add_all(NAMES.into_iter().zip(safes.clone())).unwrap();
    builder.add("moved maze", &from(&safes[1], STARTS[1])).unwrap();
    let solved = |safe: Safe| {
        let turns = queue_bfs(safe.lock(), safe.start(), &safe.blocked().collect::<Vec<_>>(), None);
        (safe, turns)
    };
    let safes = safes.iter().map(|safe| STARTS.map(|start| solved(from(safe, start))).into());
    Sample {
        oracle: Oracle::from_bytes(builder.into_bytes().unwrap()).unwrap(),
        safes: safes.collect(),
    }
});

fn answerer(live_only: bool, cache_bytes: usize) -> Answerer {
    let mut policy = Policy::default();
    (policy.live_only, policy.cache_bytes) = (live_only, cache_bytes);
    Answerer::new(SAMPLE.oracle.clone(), policy)
}

fn config() -> Config {
    let seed = std::env::var("NINJA_SAFE_SEED").map_or(752, |seed| seed.parse().unwrap());
    Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn answers_do_not_depend_on_what_is_kept(
        asked in prop::collection::vec(
            (0..NAMES.len(), prop_oneof![6 => Just(0), 1 => 0..STARTS.len()], any::<u32>(), 0..30u8),
            0..500,
        ),
        live_only in prop::bool::weighted(0.15),
        cache_bytes in prop::sample::select(&[0, 100_000, 1 << 20, 1 << 30]),
    ) {
        let questions: Vec<_> = asked.iter().map(|&(name, start, target, how)| {
            let safe = &SAMPLE.safes[name][start].0;
            let subject = match how {
                0 => Subject::Given(safe),
                _ => Subject::Named { name: NAMES[name], start: (start > 0 || how > 20).then(|| safe.start()) },
            };
            Question::new(subject, Code::from_index(target % safe.lock().size())).with_path(how == 1)
        }).collect();
        let mut answerer = answerer(live_only, cache_bytes);
        let all = answerer.clone().answer_all(&questions);
        prop_assert_eq!(all.len(), questions.len());
        for ((&(name, start, ..), &question), answer) in asked.iter().zip(&questions).zip(all) {
            let ((safe, turns), answer) = (&SAMPLE.safes[name][start], answer?);
            let is_stored = !live_only && (start == 0 || (name, start) == (1, 1));
            let path = if question.wants_path { safe.path(question.target)? } else { None };
            prop_assert_eq!(answer.turns, turns[question.target.index() as usize].try_into().ok());
            prop_assert_eq!((answer.source == Source::Table, &answer.path), (is_stored, &path.unwrap_or_default()));
            prop_assert_eq!(answerer.answer(question)?, answer);
        }
    }
}

#[test]
fn names_threads_and_repeats_of_one_safe_share_its_table() {
    let mut first = answerer(false, 1 << 30);
    let mut second = first.clone();
    let named = |name| Subject::Named { name, start: Some(Code::from_index(7)) };
    let given = Subject::Given(&SAMPLE.safes[3][2].0);
    let stored = Subject::Given(&SAMPLE.safes[3][0].0);
    for (one, other) in [(named("two blocks"), named("twin")), (given, given), (stored, stored)] {
        let table = first.table(one).unwrap();
        first.table(named("sparse")).unwrap();
        assert!(Arc::ptr_eq(&table, &second.table(other).unwrap()));
        assert_eq!(first.effort(one).unwrap(), Effort::Shared);
    }
    assert_eq!(first.effort("twin".into()).unwrap(), Effort::Light);
}

/// An oracle with a safe on each of these locks, under the names `0`, `1`...
fn stored_on(locks: &[&str]) -> (Oracle, Vec<Safe>) {
    let safe = |(at, lock): (u32, &&str)| {
        Safe::new(&lock.parse().unwrap(), Code::ZERO, [Code::from_index(at + 9)]).unwrap()
    };
    let (safes, mut builder) = (Vec::from_iter((0..).zip(locks).map(safe)), Builder::in_memory());
    builder.add_all((0..).map(|at: u32| at.to_string()).zip(safes.clone())).unwrap();
    (Oracle::from_bytes(builder.into_bytes().unwrap()).unwrap(), safes)
}

#[test]
fn locks_count_against_what_may_be_kept() {
    let (oracle, safes) = stored_on(&["30000sx3", "30001sx3", "30002sx3", "30003sx3"]);
    let mut policy = Policy::default();
    policy.cache_bytes = 4 << 20;
    let moved = |name| Subject::Named { name, start: Some(Code::from_index(1)) };
    let given = [0, 1, 2, 3].map(|at| Subject::Given(&safes[at]));
    for (oracle, subjects) in [(Oracle::live(), given), (oracle, ["0", "1", "2", "3"].map(moved))] {
        let mut answerer = Answerer::new(oracle, policy);
        let tables = subjects.map(|subject| answerer.table(subject).unwrap());
        assert_eq!(
            tables.each_ref().map(|table| Arc::strong_count(table) > 1),
            [false, false, false, true]
        );
    }
}

#[test]
fn names_on_equal_locks_share_one() {
    let mut answerer = Answerer::new(stored_on(&["9s^2", "8s^2", "9s^2"]).0, Policy::default());
    let [first, _, last] = ["0", "1", "2"].map(|name| answerer.table(name.into()).unwrap());
    assert!(std::ptr::eq(first.lock().moves(), last.lock().moves()));
}

#[test]
fn a_bad_question_spoils_no_other() {
    let outside = Code::from_index(10_000);
    let moved = Subject::Named { name: "sparse", start: Some(outside) };
    let questions = [
        Question::new("absent", Code::ZERO),
        Question::new("sparse", outside),
        Question::new(moved, Code::ZERO),
        Question::new("sparse", Code::ZERO),
    ];
    let answers = answerer(false, 0).answer_all(&questions);
    use Error::{Code as Outside, UnknownName};
    assert!(matches!(answers[..], [Err(UnknownName(_)), Err(Outside(_)), Err(Outside(_)), Ok(_)]));
}

#[test]
fn a_missing_file_is_a_fault_for_a_safe_and_an_error_for_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut answerer = Answerer::open(folder.path().join("absent.nst"), Policy::default());
    assert!(matches!(answerer.lock_of("maze"), Err(Error::Io(_))) && answerer.fault().is_none());
    let answer = answerer.answer(Question::new(&SAMPLE.safes[0][0].0, Code::ZERO)).unwrap();
    assert!(answer.source == Source::Live && matches!(answerer.fault(), Some(Error::Io(_))));
}

#[test]
fn thousands_of_names_are_answered_in_batches() {
    let name = |number: usize| format!("{}{number}", "n".repeat(number % 40));
    let safe = |number: usize| &SAMPLE.safes[number % 4][number % 3];
    let mut builder = Builder::in_memory();
    let tiny = Safe::parse(&"7".parse().unwrap(), ["1"]).unwrap();
    builder.add_all((0..60).map(|number| (name(number), safe(number).0.clone()))).unwrap();
    builder.add_all((60..5000).map(|number| (name(number), tiny.clone()))).unwrap();
    let oracle = Oracle::from_bytes(builder.into_bytes().unwrap()).unwrap();
    let mut answerer = Answerer::new(oracle, Policy::default());
    let names: Vec<_> = (0..5000).map(name).collect();
    for target in [2, 999, 68_000, u32::MAX].map(Code::from_index) {
        let questions: Vec<_> = names.iter().map(|name| Question::new(&**name, target)).collect();
        for (number, answer) in answerer.answer_all(&questions).into_iter().enumerate() {
            let all = if number < 60 { &safe(number).1[..] } else { &[0, -1, 5, 4, 3, 2, 1] };
            let turns = answer.ok().map(|answer| answer.turns.map_or(-1, u32::cast_signed));
            assert_eq!(turns, all.get(target.index() as usize).copied());
        }
    }
    assert_eq!(answerer.effort("0".into()).unwrap(), Effort::Scattered);
}

#[test]
fn nothing_that_is_kept_answers_for_other_rules() {
    let parsed =
        |(lock, blockages): (&str, &[&str])| Safe::parse(&lock.parse().unwrap(), blockages);
    let safes = [
        ("10^5", &[][..]),
        ("10s^5", &[]),
        ("10^5:one-way", &["00001"]),
        ("10^5:A,B,C,D+E,E", &[]),
        ("10^5", &["50000/50001"]),
        ("10^5", &["00000/00009"]),
        ("10^5", &["????9"]),
        ("10^5", &["????8"]),
    ]
    .map(|safe| parsed(safe).unwrap());
    let targets = [9, 98, 50_001].map(Code::from_index);
    let mut builder = Builder::in_memory();
    builder.add_all((0..).map(|at: u32| at.to_string()).zip(safes.clone()).step_by(2)).unwrap();
    let oracle = Oracle::from_bytes(builder.into_bytes().unwrap()).unwrap();
    let mut answerer = Answerer::new(oracle, Policy::default());
    for (at, safe) in safes.iter().enumerate().cycle().take(2 * safes.len()) {
        let expected = ninja_safe_core::textbook::safe_bfs(safe, None);
        for target in targets {
            let answer = answerer.answer(Question::new(Subject::Given(safe), target)).unwrap();
            assert_eq!(answer.turns, expected[target.index() as usize].try_into().ok());
            assert_eq!(answer.source, [Source::Table, Source::Live][at % 2]);
        }
    }
}

#[test]
fn safes_that_share_a_pattern_are_told_apart_without_filling_it_in() {
    let (lock, mut answerer) = ("10^9".parse().unwrap(), answerer(true, 1 << 30));
    for (code, turns) in [("000000001", 4), ("000000003", 2), ("000000001", 4)] {
        let safe = Safe::parse(&lock, ["5????????", code]).unwrap();
        let answer = answerer.answer(Question::new(&safe, Code::from_index(2))).unwrap();
        let kept = answerer.table(Subject::Given(&safe)).unwrap();
        assert!(answer.turns == Some(turns) && safe.footprint() + kept.footprint() < 10_000);
    }
}
