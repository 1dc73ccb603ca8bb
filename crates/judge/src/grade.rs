//! Gives a solution a verdict and partial credit.

use crate::calls::call_each;
use crate::runner::{Progress, Runner};
use crate::{Case, CompileError, Error, Failure, Fault, Input, Mistake, Trial, judge};

/// After so many runs that had to be stopped, the remaining cases count as failed.
const MOST_TIMEOUTS: usize = 3;

/// How one solution did on all the cases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The cases that it answered rightly.
    pub passed: usize,
    /// All the cases.
    pub cases: usize,
    /// Whether it was called as LeetCode calls it.
    pub is_function: bool,
    /// What came of it.
    pub outcome: Outcome,
}

/// What came of a solution, with all that its author should be told.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It answered every case.
    Passed,
    /// It ran, and failed.
    Failed(Box<Failure>),
    /// It could not be run.
    NotCompiled(CompileError),
}

impl Grade {
    /// `pass`, or the first failure: `wrong`, `crash`, `timeout`, `memory` or `compile-error`.
    pub fn verdict(&self) -> &'static str {
        match &self.outcome {
            Outcome::Passed => "pass",
            Outcome::NotCompiled(_) => "compile-error",
            Outcome::Failed(failure) => match failure.first.fault {
                Some(Fault::Crash(_)) => "crash",
                Some(Fault::Timeout) => "timeout",
                // What a function prints is no answer, so all that is wrong is that it does not end.
                Some(Fault::Flood) if self.is_function => "timeout",
                Some(Fault::Memory) => "memory",
                _ => "wrong",
            },
        }
    }

    /// The likely mistake, if the evidence points to one.
    pub fn mistake(&self) -> Option<&Mistake> {
        match &self.outcome {
            Outcome::Failed(failure) => failure.mistake.as_ref(),
            _ => None,
        }
    }
}

pub(crate) fn grade(runner: Runner<'_>, inputs: &[Input]) -> Result<Grade, Error> {
    let (cases, is_function) = (Input::all_cases(inputs), runner.solution.is_function());
    let (passed, outcome) = match judge::test(runner, inputs)? {
        None => (cases.len(), Outcome::Passed),
        Some(failure) => {
            let passed =
                if is_function { by_calls(runner, &cases)? } else { by_runs(runner, inputs)? };
            // One that fails at random may have passed this time.
            (passed.min(cases.len().saturating_sub(1)), Outcome::Failed(Box::new(failure)))
        }
    };
    Ok(Grade { passed, cases: cases.len(), is_function, outcome })
}

fn is_endless(trial: &Trial) -> bool {
    matches!(trial.fault, Some(Fault::Timeout | Fault::Flood))
}

/// The cases that a function passes.
fn by_calls(runner: Runner<'_>, cases: &[Case]) -> Result<usize, Error> {
    let mut timeouts = 0;
    let is_last = |trial: &Trial| {
        timeouts += usize::from(is_endless(trial));
        timeouts == MOST_TIMEOUTS
    };
    let trials = call_each(runner, cases, is_last, |_| Progress::Diagnosing)?;
    Ok(trials.iter().filter(|trial| trial.fault.is_none()).count())
}

/// The cases that a whole program passes. One that crashes or is stopped may hold back answers that
/// it had, so each case of that input is then run alone.
fn by_runs(runner: Runner<'_>, inputs: &[Input]) -> Result<usize, Error> {
    let (mut passed, mut timeouts) = (0, 0);
    for input in inputs {
        let Some(trial) = runner.run_alone(input, Progress::Diagnosing)? else { break };
        let count = input.cases().len();
        let mut right = trial.lines().zip(trial.expected()).filter(|(a, b)| a == b).count();
        let mut stopped = usize::from(is_endless(&trial));
        if count > 1 && !matches!(trial.fault, None | Some(Fault::WrongAnswer)) {
            let (mut right_alone, mut stopped_alone) = (0, 0);
            for case in input.cases() {
                if timeouts + stopped_alone < MOST_TIMEOUTS {
                    let alone =
                        runner.run_alone(&Input(vec![case.clone()]), Progress::Diagnosing)?;
                    right_alone +=
                        usize::from(alone.as_ref().is_some_and(|one| one.fault.is_none()));
                    stopped_alone += usize::from(alone.as_ref().is_some_and(is_endless));
                }
            }
            (right, stopped) = (right_alone, stopped.max(stopped_alone));
        }
        passed += right.min(count.saturating_sub(usize::from(trial.fault.is_some())));
        timeouts += stopped;
        if timeouts >= MOST_TIMEOUTS {
            break;
        }
    }
    Ok(passed)
}
