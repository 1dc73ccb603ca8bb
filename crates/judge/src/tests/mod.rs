//! Wrong solutions as functions. Those that need a real process are in the command's tests.

mod grading;

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use ninja_safe_core::{Code, Lock, Safe};

use crate::program::Solution;
use crate::runner::Runner;
use crate::{Case, Error, Failure, Fault, Input, Mistake, Trial, judge, suite};

/// A whole program.
struct Whole<F>(F);

fn trial(input: Input, output: String, fault: Option<Fault>) -> Trial {
    let (debugging, errors, time) = Default::default();
    Trial { input, output, debugging, errors, fault, time }.checked()
}

impl<F: Fn(&[Case]) -> Result<String, Fault> + Sync> Solution for Whole<F> {
    fn run(
        &self,
        input: Input,
        _: Duration,
        _: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<Trial, Error> {
        let ending = self.0(input.cases());
        Ok(trial(input, ending.clone().unwrap_or_default(), ending.err()))
    }

    fn is_function(&self) -> bool {
        false
    }
}

fn judged(
    threads: usize,
    run: impl Fn(&[Case]) -> Result<String, Fault> + Sync,
) -> Option<Failure> {
    let (solution, watcher) = (&Whole(run), &|_| ControlFlow::Continue(()));
    let runner = Runner { solution, watcher, threads, limit: Duration::MAX, deadline: None };
    judge::test(runner, &suite()).unwrap()
}

fn each<T: ToString>(solve: impl Fn(&Case) -> T) -> impl Fn(&[Case]) -> Result<String, Fault> {
    move |cases| Ok(cases.iter().map(|case| solve(case).to_string() + "\n").collect())
}

fn assert_within_limits(input: &Input) {
    assert!((1..=5).contains(&input.cases().len()));
    for case in input.cases() {
        assert!((1..=500).contains(&case.blocked().len()), "{}", case.name());
        assert!(!case.safe().is_blocked(case.target()), "{}", case.name());
    }
}

/// The program must fail on an input of at most `most` blockages, with this diagnosis.
#[track_caller]
fn assert_caught(
    mistake: Option<Mistake>,
    most: usize,
    run: impl Fn(&[Case]) -> Result<String, Fault> + Sync,
) {
    let Failure { small, mistake: named, .. } = judged(2, &run).expect("it passed");
    assert_within_limits(&small.input);
    assert_ne!(run(small.input.cases()), each(Case::answer)(small.input.cases()));
    assert!(small.input.blocked_count() <= most, "{}", small.input.text());
    assert_eq!(named, mistake, "{}", small.input.text());
}

fn keeping(case: &Case, keep: impl Fn(usize, Code) -> bool) -> i64 {
    let kept = case.blocked().iter().enumerate().filter(|&(place, &code)| keep(place, code));
    case.with(kept.map(|(_, &code)| code).collect(), case.target()).answer()
}

/// A search that never opens a code twice. `rank` sorts its queue by turns, free turns left and age.
fn search(case: &Case, wraps: bool, rank: fn(i64, i64, i64) -> (i64, i64)) -> i64 {
    let mut seen: HashSet<u32> = case.blocked().iter().map(|code| code.index()).collect();
    let mut queue = BTreeSet::from_iter(seen.insert(0).then_some(((0, 0), 0, 0)));
    while let Some((_, code, turns)) = queue.pop_first() {
        if code == case.target().index() {
            return turns;
        }
        for (stride, by) in [1, 10, 100, 1000].into_iter().flat_map(|s| [(s, 1), (s, 9)]) {
            let (from, to) = (code / stride % 10, (code / stride + by) % 10);
            let near = code - from * stride + to * stride;
            if (wraps || from.abs_diff(to) == 1) && seen.insert(near) {
                let left = case.lock().free_turns(Code::from_index(near), case.target());
                queue.insert((rank(turns + 1, left.into(), seen.len() as i64), near, turns + 1));
            }
        }
    }
    -1
}

#[test]
fn the_suite_keeps_the_limits_and_a_right_search_passes_it() {
    suite().iter().for_each(assert_within_limits);
    assert!(judged(2, each(|case| search(case, true, |_, _, age| (age, 0)))).is_none());
}

#[test]
fn mistakes_in_the_rules_are_named() {
    let no_wrap = |case: &Case| search(case, false, |_, _, age| (age, 0));
    assert_caught(Some(Mistake::NoWrap), 1, each(no_wrap));
    let open_start = |case: &Case| keeping(case, |_, code| code != Code::ZERO);
    assert_caught(Some(Mistake::BlockedStart), 1, each(open_start));
    let never_zero = |case: &Case| if case.answer() == 0 { 7 } else { case.answer() };
    assert_caught(Some(Mistake::TargetIsStart), 1, each(never_zero));
    let limited = |case: &Case| if case.answer() > 20 { -1 } else { case.answer() };
    assert_caught(Some(Mistake::GivesUp(20)), 30, each(limited));
}

#[test]
fn searches_in_the_wrong_order_are_named() {
    let ranked = |rank| each(move |case| search(case, true, rank));
    assert_caught(Some(Mistake::FirstWayFound), 1, ranked(|_, _, age| (-age, 0)));
    assert_caught(Some(Mistake::NearlyShortest), 20, ranked(|_, left, age| (left, -age)));
    assert_caught(
        Some(Mistake::NearlyShortest),
        40,
        ranked(|turns, left, age| (turns + left, -age)),
    );
}

#[test]
fn mistakes_with_the_list_are_named() {
    let bisecting =
        |case: &Case| keeping(case, |_, code| case.blocked().binary_search(&code).is_ok());
    assert_caught(Some(Mistake::ListOrder), 3, each(bisecting));
    let count = |case: &Case, code| case.blocked().iter().filter(|&&other| other == code).count();
    let toggling = |case: &Case| keeping(case, |_, code| count(case, code) % 2 == 1);
    assert_caught(Some(Mistake::Repeats), 2, each(toggling));
    assert_caught(Some(Mistake::ListLength(65)), 65, |cases| {
        let fits = cases.iter().all(|case| case.blocked().len() <= 64);
        if fits { each(Case::answer)(cases) } else { Err(Fault::Crash(ExitStatus::default())) }
    });
}

#[test]
fn mistakes_between_cases_and_in_printing_are_named() {
    assert_caught(Some(Mistake::KeepsState), 2, |cases| {
        let all = || cases.iter().flat_map(Case::blocked).copied().collect();
        each(|case| case.with(all(), case.target()).answer())(cases)
    });
    assert_caught(Some(Mistake::StopsEarly), 2, |cases| each(Case::answer)(&cases[..1]));
    assert_caught(Some(Mistake::ExtraOutput), 1, each(|case| format!("Turns: {}", case.answer())));
    assert_caught(Some(Mistake::NotMinusOne), 1, each(|case| case.turns().unwrap_or(u32::MAX)));
    assert_caught(Some(Mistake::Constant), 1, each(|_| -1));
    assert_caught(Some(Mistake::Silent), 1, each(|_| ""));
}

#[test]
fn a_hang_is_put_down_to_what_no_passed_case_had() {
    let hangs = |when: fn(&Case) -> bool| {
        move |cases: &[Case]| match cases.iter().any(when) {
            true => Err(Fault::Timeout),
            false => each(Case::answer)(cases),
        }
    };
    let is_sealed = |case: &Case| case.turns().is_none() && !case.safe().is_blocked(Code::ZERO);
    assert_caught(Some(Mistake::NoWay), 8, hangs(is_sealed));
    assert_caught(Some(Mistake::FarTargets), 1, hangs(|case| case.turns() > Some(7)));
    assert_caught(None, 1, hangs(|case| case.target().index() == 9999));
}

#[test]
fn no_mistake_is_named_without_evidence() {
    assert_caught(None, 1, each(|case| case.answer() + i64::from(case.answer() == 4)));
    // On its small input this answers as a lock that does not wrap would, but nowhere else.
    assert_caught(None, 1, each(|case| if case.target().index() == 9 { 9 } else { case.answer() }));
}

#[test]
fn a_failure_that_does_not_come_again_is_called_unsteady() {
    let is_first = AtomicBool::new(true);
    let once = each(|case| case.answer() + i64::from(is_first.swap(false, Ordering::Relaxed)));
    assert_eq!(judged(1, once).unwrap().mistake, Some(Mistake::Unsteady));
}

#[test]
fn the_small_input_is_the_same_on_any_number_of_threads() {
    let run = each(|case| keeping(case, |place, _| place % 16 != 15));
    let [one, many] = [1, 5].map(|threads| judged(threads, &run).unwrap().small.input.text());
    assert_eq!(one, many);
}

#[test]
fn the_watcher_can_cancel() {
    let (solution, watcher) = (&Whole(each(Case::answer)), &|_| ControlFlow::Break(()));
    let runner = Runner { solution, watcher, threads: 2, limit: Duration::MAX, deadline: None };
    assert!(matches!(judge::test(runner, &suite()), Err(Error::Cancelled)));
}

#[test]
fn an_input_is_read_back_as_it_was_written() {
    let lock = Lock::default();
    for text in suite().iter().map(Input::text) {
        assert_eq!(Input::from_text("t", &lock, &text).unwrap().text(), text);
    }
    for other in ["", "2\n1\n0001\n0002\n", "1\n2\n0001\n0002\n", "1\n1\n0001\n0002\n0003\n"] {
        assert!(Input::from_text("t", &lock, other).is_none(), "{other:?}");
    }
    let elsewhere = Safe::new(&lock, Code::from_index(1), []).unwrap();
    assert!(matches!(Case::new("t", &elsewhere, Code::ZERO), Err(Error::Case { .. })));
}

#[test]
fn a_solution_that_fails_at_random_is_not_said_to_keep_state() {
    for (seed, one_in) in (0..40).zip([3, 10, 30, 100].into_iter().cycle()) {
        let calls = AtomicU64::new(seed << 32);
        let slips = || {
            let call = calls.fetch_add(1, Ordering::Relaxed);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(call).is_multiple_of(one_in)
        };
        let Some(failure) = judged(1, each(|case| case.answer() + 2 * i64::from(slips()))) else {
            continue;
        };
        assert_eq!(failure.mistake, Some(Mistake::Unsteady), "seed {seed}");
    }
}

#[test]
fn patterns_are_written_out_up_to_a_limit() {
    let case = |lock: &str, blocked: &[&str]| {
        Case::new("t", &Safe::parse(&lock.parse().unwrap(), blocked).unwrap(), Code::from_index(1))
    };
    let refused = case("10^9", &["1????????"]).unwrap_err().to_string();
    assert!(refused.contains("limit of 1,048,576"), "{refused}");
    assert!(case("10^9", &["111??????", "222??????"]).is_err());
    let listed = case("10^9", &["11111111?", "1111111?1", "000000002"]).unwrap();
    assert_eq!(listed.blocked().len(), 20);
    assert!(listed.blocked().is_sorted());
    assert!(case("10^4", &["0001/0002"]).is_err());
}
