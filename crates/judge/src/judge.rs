//! Tests a program until an input fails, shrinks that input, and then looks for the mistake.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::calls::{self, call_each};
use crate::diagnose::diagnose;
use crate::runner::{Progress, Runner, Watcher};
use crate::shrink::shrink;
use crate::{Error, Fault, Grade, Input, Mistake, Program, Trial, grade};

/// The time for one attempt at shrinking.
const SHRINKING: Duration = Duration::from_secs(20);
/// The least time that a run is given while shrinking.
const LEAST_LIMIT: Duration = Duration::from_millis(500);

/// Tests one program.
#[derive(Clone, Debug)]
pub struct Judge {
    program: Program,
    timeout: Duration,
    threads: usize,
}

/// The first input that a program failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The number of cases in the inputs before it. For a LeetCode solution, of the calls before the
    /// one that failed.
    pub passed: usize,
    /// The run on that input.
    pub first: Trial,
    /// The run on the smallest input that was found to fail in the same way. Each of its cases
    /// still has a blockage and an open target, if it had at first.
    pub small: Trial,
    /// What the evidence points to, if anything.
    pub mistake: Option<Mistake>,
}

impl Judge {
    /// The time for one input, unless another is set.
    pub const TIMEOUT: Duration = Duration::from_secs(5);

    /// A judge that runs one copy of the program on each core.
    pub fn new(program: Program) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { program, timeout: Self::TIMEOUT, threads }
    }

    /// Sets the time for one input, by the clock and with the program's start. A LeetCode solution
    /// gets this much for each case.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets how many copies of the program run at once.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Runs the inputs, and returns `None` if all pass. After a failure it takes at most a minute
    /// and three timeouts more.
    ///
    /// # Errors
    ///
    /// If the program cannot be started.
    pub fn test(&self, inputs: &[Input]) -> Result<Option<Failure>, Error> {
        self.test_with_progress(inputs, &|_| ControlFlow::Continue(()))
    }

    /// As [`test`](Self::test). Before each run it calls `watcher`, which may cancel.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, or `watcher` cancels.
    pub fn test_with_progress(
        &self,
        inputs: &[Input],
        watcher: &(dyn Fn(Progress) -> ControlFlow<()> + Sync),
    ) -> Result<Option<Failure>, Error> {
        test(self.runner(watcher), inputs)
    }

    /// As [`test`](Self::test), and after a failure runs all the cases for partial credit. After
    /// three timeouts the rest count as failed.
    ///
    /// # Errors
    ///
    /// If the program cannot be started.
    pub fn grade(&self, inputs: &[Input]) -> Result<Grade, Error> {
        grade::grade(self.runner(&|_| ControlFlow::Continue(())), inputs)
    }

    fn runner<'a>(&'a self, watcher: &'a Watcher<'a>) -> Runner<'a> {
        let (limit, threads) = (self.timeout, self.threads);
        Runner { solution: &self.program, watcher, threads, limit, deadline: None }
    }
}

pub(crate) fn test(runner: Runner<'_>, inputs: &[Input]) -> Result<Option<Failure>, Error> {
    let trials = match runner.solution.is_function() {
        true => calls_up_to_failure(runner, inputs)?,
        false => up_to_failure(runner, inputs)?,
    };
    let Some((first, before)) = trials.split_last().filter(|(last, _)| last.fault.is_some()) else {
        return Ok(None);
    };
    // Waiting out the whole timeout for each candidate would leave time for very few.
    let ended = trials.iter().filter(|trial| trial.fault != Some(Fault::Timeout));
    let slowest = ended.map(|trial| trial.time).max().unwrap_or_default();
    let impatient = Runner { limit: (10 * slowest).max(LEAST_LIMIT).min(runner.limit), ..runner };

    let mut small = shrink(impatient.for_at_most(SHRINKING), first)?;
    if first.fault == Some(Fault::Timeout) && small.input.text() != first.input.text() {
        let progress = Progress::Shrinking(small.input.blocked_count());
        small = match runner.run_alone(&small.input, progress)? {
            Some(again) if again.fault.is_some() => again,
            // It was slow and not stuck, so only the whole timeout can tell.
            _ => shrink(Runner { threads: 1, ..runner }.for_at_most(SHRINKING), first)?,
        };
    }
    let passed = before.iter().map(|trial| trial.input.cases().len()).sum();
    let first = first.clone();
    let mistake = diagnose(runner, impatient.limit, &small, trials)?;
    Ok(Some(Failure { passed, first, small, mistake }))
}

/// The trials of the cases in order, up to the first that fails. If that case passes alone, its trial
/// also holds the cases that the process was given before it.
fn calls_up_to_failure(runner: Runner<'_>, inputs: &[Input]) -> Result<Vec<Trial>, Error> {
    let cases = Input::all_cases(inputs);
    let progress = |done| Progress::Testing(done * inputs.len() / cases.len());
    let mut is_second_try = false;
    loop {
        let mut trials = call_each(runner, &cases, |trial| trial.fault.is_some(), progress)?;
        let Some(last) = trials.last().filter(|last| last.fault.is_some()) else {
            return Ok(trials);
        };
        let at = trials.len() - 1;
        let together = &trials[at - at % calls::PER_PROCESS..];
        if together.len() == 1 && last.was_stopped() {
            return Ok(trials);
        }
        let alone = runner.run_alone(&last.input, progress(at))?;
        let alone = alone.filter(|alone| alone.fault.is_some());
        // The machine may just have been busy for a moment.
        if alone.is_none() && last.fault == Some(Fault::Timeout) && !is_second_try {
            is_second_try = true;
            continue;
        }
        let failed = alone.or_else(|| calls::joined(together));
        trials.splice(at.., failed);
        return Ok(trials);
    }
}

/// The trials of the inputs in order, up to the first that fails.
fn up_to_failure(mut runner: Runner<'_>, inputs: &[Input]) -> Result<Vec<Trial>, Error> {
    let mut trials: Vec<Trial> = Vec::new();
    loop {
        let (before, rest) = (trials.len(), &inputs[trials.len()..]);
        let more = runner.run_until(
            rest.len(),
            |number| Some(rest[number].clone()),
            |trial| trial.fault.is_some(),
            |done| Progress::Testing(before + done),
        )?;
        trials.extend(more.into_iter().map(|(_, trial)| trial));
        // Copies slow each other, so a timeout counts only for a program that ran alone.
        let is_crowded = runner.threads.min(rest.len()) > 1;
        if trials.pop_if(|last| is_crowded && last.fault == Some(Fault::Timeout)).is_none() {
            return Ok(trials);
        }
        runner.threads = 1;
    }
}
