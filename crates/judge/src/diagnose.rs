//! Names the likely mistake, but only on evidence: an experiment on the shrunk input, or something
//! that holds across the suite. One wrong answer alone fits too many mistakes to name any.

use std::collections::HashSet;
use std::time::Duration;

use ninja_safe_core::{Code, Lock};

use crate::calls::call_each;
use crate::known_wrong::KNOWN_WRONG;
use crate::runner::{Progress, Runner};
use crate::{Case, Error, Fault, Input, Mistake, Trial, suite};

/// The fewest wrong answers that make a pattern.
const PATTERN: usize = 2;
/// How often an experiment must have the same outcome. A program that fails at random gives it by
/// chance at most one time in four.
const REPEATS: usize = 8;
/// The time for the experiments, and again for the rest of the suite.
const TIME: Duration = Duration::from_secs(10);
/// The suite's plainest inputs, which have one case each.
const FIRST_INPUTS: usize = 10;

type Feature<'a> = &'a dyn Fn(&Case) -> bool;

/// `trials` are those that were run before shrinking. The rest of the suite gets `limit` a run.
pub(crate) fn diagnose(
    runner: Runner<'_>,
    limit: Duration,
    small: &Trial,
    mut trials: Vec<Trial>,
) -> Result<Option<Mistake>, Error> {
    let shown = by_experiment(runner.for_at_most(TIME), small)?;
    let ([case], false) = (small.input.cases(), shown == Some(Mistake::Unsteady)) else {
        return Ok(shown);
    };
    let is_standard = *case.lock() == Lock::default();
    if is_standard && !small.was_stopped() {
        let runner = Runner { limit, ..runner }.for_at_most(TIME);
        trials.extend(rest_of_suite(runner, &trials, FIRST_INPUTS)?);
        // Each crash costs a new process, and one that crashes on everything has shown all it will.
        let has_answered = trials.iter().any(|trial| trial.answers().next().is_some());
        if (has_answered || small.fault == Some(Fault::WrongAnswer))
            && !trials.iter().any(Trial::was_stopped)
        {
            trials.extend(rest_of_suite(runner, &trials, usize::MAX)?);
        }
    }
    if small.fault != Some(Fault::WrongAnswer) {
        return Ok(shown.or_else(|| by_kind_of_case(case, &trials)));
    }
    let answers: Vec<_> = trials.iter().flat_map(Trial::answers).collect();
    let given = small.answers().next().map(|(_, given)| given).filter(|_| is_standard);
    let by_known_wrong = || by_known_wrong(case, given?, &answers);
    let by_pattern = || by_pattern(case, given?, &answers);
    Ok(by_form_of_output(small, &trials).or_else(by_known_wrong).or(shown).or_else(by_pattern))
}

/// Runs what is not among `trials` yet of the suite's first `count` inputs, until a run has to be
/// stopped.
fn rest_of_suite(runner: Runner<'_>, trials: &[Trial], count: usize) -> Result<Vec<Trial>, Error> {
    let run: HashSet<_> = trials.iter().map(|trial| trial.input.text()).collect();
    let (mut rest, progress) = (suite(), |_| Progress::Diagnosing);
    rest.truncate(count);
    if runner.solution.is_function() {
        let mut cases = Input::all_cases(&rest);
        cases.retain(|case| !run.contains(&Input(vec![case.clone()]).text()));
        return call_each(runner, &cases, Trial::was_stopped, progress);
    }
    rest.retain(|input| !run.contains(&input.text()));
    let more =
        runner.run_until(rest.len(), |at| Some(rest[at].clone()), Trial::was_stopped, progress)?;
    Ok(more.into_iter().map(|(_, trial)| trial).collect())
}

/// Runs variants of the small input, and then repeats both it and them to rule out chance.
fn by_experiment(runner: Runner<'_>, small: &Trial) -> Result<Option<Mistake>, Error> {
    let experiment = || match small.input.cases() {
        [] => Ok(None),
        [case] => by_changing_the_list(runner, small, case),
        _ => by_running_each_alone(runner, small),
    };
    let shown = experiment()?;
    for _ in (0..REPEATS).filter(|_| !small.was_stopped()) {
        let again = runner.run_alone(&small.input, Progress::Diagnosing)?;
        let passes = again.is_some_and(|again| again.fault.is_none());
        if passes || (shown.is_some() && experiment()? != shown && !runner.is_late()) {
            return Ok(Some(Mistake::Unsteady));
        }
    }
    Ok(shown)
}

/// Runs each case of several alone.
fn by_running_each_alone(runner: Runner<'_>, small: &Trial) -> Result<Option<Mistake>, Error> {
    let cases = small.input.cases();
    let alone = |at: usize| Some(Input(vec![cases[at].clone()]));
    let fails = |trial: &Trial| trial.fault.is_some();
    let trials = runner.run_until(cases.len(), alone, fails, |_| Progress::Diagnosing)?;
    if trials.len() < cases.len() || trials.iter().any(|(_, trial)| fails(trial)) {
        return Ok(None);
    }
    let time: Duration = trials.iter().map(|(_, trial)| trial.time).sum();
    Ok(Some(match small.fault {
        Some(Fault::Timeout) if time > runner.limit / 2 => Mistake::Slow,
        Some(Fault::WrongAnswer) if has_extra_output(small) => Mistake::ExtraOutput,
        Some(Fault::WrongAnswer) if small.lines().count() < cases.len() => Mistake::StopsEarly,
        _ => Mistake::KeepsState,
    }))
}

/// Whether the answers are right but for what is round them: on one line, or each the last word
/// of a line with more on it, or after other lines.
fn has_extra_output(trial: &Trial) -> bool {
    let expected: Vec<_> = trial.expected().collect();
    let last_words = trial.lines().filter_map(|line| line.rsplit([' ', '\t', ':', '=']).next());
    let last_words: Vec<_> = last_words.map(String::from).collect();
    let is_joined = trial.output.split_whitespace().collect::<String>() == expected.concat();
    is_joined || last_words.ends_with(&expected)
}

/// Gives the same blockages in other forms, and as many other ones.
fn by_changing_the_list(
    runner: Runner<'_>,
    small: &Trial,
    case: &Case,
) -> Result<Option<Mistake>, Error> {
    let (listed, sorted) = (case.blocked(), case.safe().blocked().collect::<Vec<_>>());
    let fault_with = |blocked: Vec<Code>| {
        let input = Input(vec![case.with(blocked, case.target())]);
        Ok::<_, Error>(runner.run_alone(&input, Progress::Diagnosing)?.map(|trial| trial.fault))
    };
    if small.fault == Some(Fault::Timeout) || listed.len() < 2 {
        return Ok(None);
    }
    if listed.len() > 16 {
        let far = (case.lock().size() / 2..case.lock().size()).map(Code::from_index);
        let others: Vec<_> = far.filter(|&code| code != case.target()).take(listed.len()).collect();
        let one = others[..others.len().min(1)].to_vec();
        if fault_with(others)? == Some(small.fault) && fault_with(one)? == Some(None) {
            return Ok(Some(Mistake::ListLength(listed.len())));
        }
    }
    let reversed = listed.iter().rev().copied().collect();
    let mut in_order = listed.to_vec();
    in_order.sort();
    for other in [in_order, reversed] {
        if other != listed && fault_with(other)? == Some(None) {
            return Ok(Some(Mistake::ListOrder));
        }
    }
    let has_repeats = sorted.len() < listed.len();
    Ok((has_repeats && fault_with(sorted)? == Some(None)).then_some(Mistake::Repeats))
}

/// For a crash or a run that had to be stopped: what the case has that no passed case had.
fn by_kind_of_case(case: &Case, trials: &[Trial]) -> Option<Mistake> {
    let passed = trials.iter().filter(|trial| trial.fault.is_none());
    let passed: Vec<_> = passed.flat_map(|trial| trial.input.cases()).collect();
    if passed.is_empty() {
        let is_simplest = case.blocked().len() <= 1 && matches!(case.turns(), Some(0 | 1));
        let is_silent = trials.iter().all(|trial| trial.lines().next().is_none());
        return (is_simplest && is_silent).then_some(Mistake::NeverAnswers);
    }
    let is_jammed = |case: &Case| case.safe().is_blocked(Code::ZERO);
    let is_sealed = |case: &Case| case.turns().is_none() && !is_jammed(case);
    let features: [(Mistake, Feature<'_>); 4] = [
        (Mistake::NoWay, &|case| case.turns().is_none()),
        (Mistake::NoWay, &is_sealed),
        (Mistake::BlockedStart, &is_jammed),
        (Mistake::TargetIsStart, &|case| case.turns() == Some(0)),
    ];
    // The first feature, any case with no way, counts only if a walled-in case was tried. A run that
    // was stopped may have ended the testing before one.
    let is_tested = trials.iter().flat_map(|trial| trial.input.cases()).any(is_sealed);
    let mut features = features.into_iter().skip(usize::from(!is_tested));
    let feature = features.find(|(_, has)| has(case) && !passed.iter().any(|case| has(case)));
    let is_far = || *case.lock() == Lock::default() && is_far(case, &passed);
    feature.map(|(mistake, _)| mistake).or_else(|| is_far().then_some(Mistake::FarTargets))
}

/// Whether a breadth-first search must visit many codes for `case`, and no more for any that passed.
fn is_far(case: &Case, passed: &[&Case]) -> bool {
    let within = |case: &Case, extra: usize| -> u32 {
        let levels = case.turns().map_or(usize::MAX, |turns| turns as usize + extra);
        case.safe().statistics().histogram.iter().take(levels).sum()
    };
    let most = passed.iter().map(|other| within(other, 0)).max().unwrap_or(0);
    within(case, 1) > most.max(100) && most < case.lock().size() / 2
}

/// Faults in what is printed, whatever the search found.
fn by_form_of_output(small: &Trial, trials: &[Trial]) -> Option<Mistake> {
    let expected: HashSet<_> = trials.iter().flat_map(Trial::expected).collect();
    let given: HashSet<_> = trials.iter().flat_map(Trial::lines).collect();
    let singles = trials.iter().filter(|trial| trial.input.cases().len() == 1);
    let (extra, others): (Vec<_>, Vec<_>) =
        singles.filter(|trial| trial.fault.is_some()).partition(|trial| has_extra_output(trial));
    match given.len() {
        0 => Some(Mistake::Silent),
        1 if expected.len() > 2 * PATTERN => Some(Mistake::Constant),
        _ => {
            (has_extra_output(small) && extra.len() > others.len()).then_some(Mistake::ExtraOutput)
        }
    }
}

/// The known wrong solution that gives the program's answer on the small case, on nearly all the cases
/// where it is wrong, and on most others. The slack is for programs with a second mistake.
fn by_known_wrong(case: &Case, given: &str, answers: &[(&Case, &str)]) -> Option<Mistake> {
    let fitting = KNOWN_WRONG.iter().filter(|(_, solve)| solve(case).to_string() == given);
    let scored = fitting.filter_map(|(mistake, solve)| {
        let (mut wrong, mut wrong_alike, mut unlike) = (0, 0, 0);
        for &(case, given) in answers {
            let answer = solve(case);
            let (is_wrong, is_alike) = (answer != case.answer(), answer.to_string() == given);
            wrong += usize::from(is_wrong);
            wrong_alike += usize::from(is_wrong && is_alike);
            unlike += usize::from(!is_alike);
        }
        let fits = wrong_alike >= PATTERN && 10 * wrong_alike >= 9 * wrong;
        (fits && 4 * unlike <= answers.len()).then_some((unlike, mistake))
    });
    scored.min_by_key(|&(unlike, _)| unlike).map(|(_, mistake)| mistake.clone())
}

/// Mistakes that no one wrong solution stands for, since their answers depend on details.
fn by_pattern(case: &Case, given: &str, answers: &[(&Case, &str)]) -> Option<Mistake> {
    let (right, mut wrong): (Vec<_>, Vec<_>) =
        answers.iter().copied().partition(|(case, given)| case.answer().to_string() == *given);
    if wrong.len() < PATTERN {
        return None;
    }
    wrong.push((case, given));
    let all_wrong =
        |holds: &dyn Fn(&Case, &str) -> bool| wrong.iter().all(|(case, given)| holds(case, given));
    if all_wrong(&|case, _| case.turns() == Some(0)) {
        return Some(Mistake::TargetIsStart);
    }
    if all_wrong(&|case, _| case.safe().is_blocked(Code::ZERO)) {
        return Some(Mistake::BlockedStart);
    }
    let is_open = |case: &Case| !case.safe().is_blocked(Code::ZERO);
    if all_wrong(&|case, other| case.turns().is_none() && other == given)
        && !right.iter().any(|(case, _)| case.turns().is_none() && is_open(case))
    {
        return Some(Mistake::NotMinusOne);
    }
    let most = right.iter().filter_map(|(case, _)| case.turns()).max()?;
    if all_wrong(&|case, given| case.turns() > Some(most) && given == "-1") {
        return Some(Mistake::GivesUp(most));
    }
    // On wheels with an even number of slots, every way to a code is odd or every way is even.
    let is_a_longer_way = |case: &Case, given: &str| {
        let extra = given.parse::<u32>().ok().zip(case.turns()).and_then(|(a, b)| a.checked_sub(b));
        extra.is_some_and(|extra| extra % 2 == 0)
    };
    if !all_wrong(&is_a_longer_way) {
        return None;
    }
    let is_unhindered = |case: &Case| {
        let free = |from, to| u64::from(case.lock().free_turns(from, to));
        let by_way_of = |code| free(Code::ZERO, code) + free(code, case.target());
        case.blocked().iter().all(|&code| by_way_of(code) > free(Code::ZERO, case.target()))
    };
    let unhindered = wrong.iter().filter(|(case, _)| is_unhindered(case));
    let far_off = unhindered
        .clone()
        .any(|(case, given)| given.parse().ok() > case.turns().map(|turns| turns + 20));
    match unhindered.count() {
        0 => Some(Mistake::NearlyShortest),
        _ => far_off.then_some(Mistake::FirstWayFound),
    }
}
