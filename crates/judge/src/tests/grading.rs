//! LeetCode solutions, which are called on many cases in one process, and partial credit.

use super::*;
use crate::grade::grade;
use crate::{Grade, Outcome};

/// A LeetCode solution. Its closure is also given the cases that the process has had before.
struct Called<F> {
    call: F,
    processes: AtomicU64,
}

fn called<F: Fn(&[Case], &Case) -> Result<i64, Fault> + Sync>(call: F) -> Called<F> {
    Called { call, processes: AtomicU64::new(0) }
}

impl<F: Fn(&[Case], &Case) -> Result<i64, Fault> + Sync> Solution for Called<F> {
    fn run(
        &self,
        input: Input,
        _: Duration,
        is_enough: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<Trial, Error> {
        self.processes.fetch_add(1, Ordering::Relaxed);
        let (mut output, cases) = (String::new(), input.cases().to_vec());
        for (at, case) in cases.iter().enumerate() {
            match (self.call)(&cases[..at], case) {
                Ok(answer) => output += &format!("{answer}\n"),
                Err(fault) => return Ok(trial(input, output, Some(fault))),
            }
            if is_enough(output.as_bytes()) {
                break;
            }
        }
        Ok(trial(input, output, None))
    }

    fn is_function(&self) -> bool {
        true
    }
}

fn graded(solution: &dyn Solution, inputs: &[Input]) -> Grade {
    let watcher = &|_| ControlFlow::Continue(());
    grade(Runner { solution, watcher, threads: 1, limit: Duration::MAX, deadline: None }, inputs)
        .unwrap()
}

/// Cases with the targets 1, 2, 3...
fn counting(count: u32) -> Vec<Input> {
    let safe = Safe::parse(&Lock::default(), ["9999"]).unwrap();
    let case = |target| Case::new("t", &safe, Code::from_index(target)).unwrap();
    Input::pack(&Vec::from_iter((1..=count).map(case))).unwrap()
}

fn small(grade: &Grade) -> &Input {
    let Outcome::Failed(failure) = &grade.outcome else { panic!("it passed") };
    &failure.small.input
}

#[test]
fn a_right_function_takes_one_process_for_a_thousand_cases() {
    for (inputs, processes) in [(suite(), 1), (counting(2001), 3)] {
        let right = called(|_, case| Ok(case.answer()));
        let grade = graded(&right, &inputs);
        assert_eq!((grade.verdict(), grade.passed), ("pass", Input::all_cases(&inputs).len()));
        assert_eq!(right.processes.into_inner(), processes);
    }
}

#[test]
fn a_functions_mistake_is_named() {
    let grade =
        graded(&called(|_, case| Ok(keeping(case, |_, code| code != Code::ZERO))), &suite());
    assert_eq!((grade.verdict(), grade.mistake()), ("wrong", Some(&Mistake::BlockedStart)));
    assert_eq!(small(&grade).test_box(), "[\"0000\"]\n\"0001\"\n");
}

#[test]
fn state_is_found_however_far_back_it_was_left() {
    let remembers_a_far_target = called(|before, case| {
        let is_spoilt =
            case.target().index() == 90 && before.iter().any(|old| old.target().index() == 7);
        Ok(case.answer() + i64::from(is_spoilt))
    });
    let grade = graded(&remembers_a_far_target, &counting(100));
    assert_eq!((grade.passed, grade.mistake()), (99, Some(&Mistake::KeepsState)));
    assert_eq!(small(&grade).cases().len(), 2);

    let fills_up = called(|before, case| Ok(case.answer() + i64::from(before.len() >= 11)));
    let grade = graded(&fills_up, &counting(40));
    assert_eq!((small(&grade).cases().len(), grade.mistake()), (12, Some(&Mistake::KeepsState)));
}

#[test]
fn credit_is_for_each_case_until_three_timeouts() {
    let crash = Fault::Crash(ExitStatus::default());
    for (fault, failing, verdict, passed) in [
        (Fault::WrongAnswer, &[2, 3, 4, 9][..], "wrong", 8),
        (crash, &[1, 2, 7, 12], "crash", 8),
        (Fault::Memory, &[1, 2, 3, 4], "memory", 8),
        (Fault::Timeout, &[2, 7], "timeout", 10),
        (Fault::Timeout, &[2, 3, 7], "timeout", 4),
    ] {
        let solve = |case: &Case| match failing.contains(&case.target().index()) {
            true if fault == Fault::WrongAnswer => Ok(77),
            true => Err(fault),
            false => Ok(case.answer()),
        };
        let whole = Whole(|cases: &[Case]| {
            cases.iter().map(|case| Ok(format!("{}\n", solve(case)?))).collect()
        });
        for solution in [&whole as &dyn Solution, &called(|_, case| solve(case))] {
            let grade = graded(solution, &counting(12));
            assert_eq!(
                (grade.verdict(), grade.passed, grade.cases),
                (verdict, passed, 12),
                "{failing:?}"
            );
        }
    }
}

#[test]
fn a_program_that_fails_never_gets_full_credit() {
    let chatty = Whole(|cases: &[Case]| Ok(each(Case::answer)(cases)? + "Done.\n"));
    assert_eq!(graded(&chatty, &counting(10)).passed, 8);
}
