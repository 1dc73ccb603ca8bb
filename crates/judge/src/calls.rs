//! Calls a LeetCode solution on many cases in one process, as LeetCode does.
//!
//! That spares a start for each input, which in Java takes longer than the search. It also shows up
//! a solution that keeps something from one call to the next.

use std::time::{Duration, Instant};

use crate::runner::{Progress, Runner};
use crate::{Case, Error, Input, Trial};

/// The most cases for one process. Their answers fit in what is kept of its output.
pub(crate) const PER_PROCESS: usize = 1000;

/// A trial for each case in order, up to the first for which `is_last` holds or up to the deadline.
/// After a case that ends the process, a new one takes the rest.
pub(crate) fn call_each(
    runner: Runner<'_>,
    cases: &[Case],
    mut is_last: impl FnMut(&Trial) -> bool,
    progress: impl Fn(usize) -> Progress,
) -> Result<Vec<Trial>, Error> {
    let (mut trials, mut is_over, mut is_cancelled) = (Vec::new(), false, false);
    let alone = |at: usize| Input(vec![cases[at].clone()]);
    while trials.len() < cases.len() && !is_over {
        let end = cases.len().min(trials.len() + PER_PROCESS);
        let (mut read, mut since) = (0, Instant::now());
        let run = runner.solution.run(
            Input(cases[trials.len()..end].to_vec()),
            runner.limit,
            &mut |answers| {
                let lines = answers[read..].split_inclusive(|&byte| byte == b'\n');
                for line in lines.filter(|line| line.ends_with(b"\n")).take(end - trials.len()) {
                    let time = std::mem::replace(&mut since, Instant::now()).elapsed();
                    let trial =
                        answered(alone(trials.len()), String::from_utf8_lossy(line).into(), time);
                    (read, is_over) = (read + line.len(), is_last(&trial));
                    trials.push(trial);
                    if is_over {
                        break;
                    }
                }
                is_cancelled = (runner.watcher)(progress(trials.len())).is_break();
                is_over |= is_cancelled || runner.is_late();
                is_over || trials.len() == end
            },
        )?;
        if is_cancelled {
            return Err(Error::Cancelled);
        } else if !is_over && trials.len() < end {
            let (input, output, time) = (alone(trials.len()), String::new(), since.elapsed());
            let trial = Trial { input, output, time, ..run }.checked();
            is_over = is_last(&trial);
            trials.push(trial);
        }
    }
    Ok(trials)
}

fn answered(input: Input, output: String, time: Duration) -> Trial {
    let (debugging, errors) = Default::default();
    Trial { input, output, debugging, errors, fault: None, time }.checked()
}

/// As one trial, those that a process has made one after another. Only the last may have failed.
pub(crate) fn joined(trials: &[Trial]) -> Option<Trial> {
    let input = Input(trials.iter().flat_map(|trial| trial.input.cases()).cloned().collect());
    let output = trials.iter().map(|trial| &*trial.output).collect();
    Some(Trial { input, output, ..trials.last()?.clone() })
}
