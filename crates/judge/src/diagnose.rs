//! Names the likely mistake, but only on evidence: an experiment on the small input, or a pattern
//! that holds across the suite. One wrong answer fits too many mistakes to name any.

use std::collections::HashSet;

use ninja_safe_core::{Code, Lock};

use crate::model::MODELS;
use crate::runner::{Progress, Runner};
use crate::{Case, Error, Fault, Input, Mistake, Trial, suite};

/// The fewest wrong answers that make a pattern.
const PATTERN: usize = 2;

type Mark<'a> = &'a dyn Fn(&Case) -> bool;

/// `trials` are those that were run before shrinking.
pub(crate) fn diagnose(
    runner: Runner<'_>,
    small: &Trial,
    mut trials: Vec<Trial>,
) -> Result<Option<Mistake>, Error> {
    let case = match small.input.cases() {
        [case] => case,
        [] => return Ok(None),
        _ => return between_cases(runner, small),
    };
    let is_standard = *case.lock() == Lock::default();
    let of_list = of_the_list(runner, small, case)?;
    if is_standard && !small.ran_away() {
        let run: HashSet<_> = trials.iter().map(|trial| trial.input.text()).collect();
        let suite = suite();
        let input =
            |at: usize| Some(suite[at].clone()).filter(|input| !run.contains(&input.text()));
        let more = runner.until(suite.len(), input, Trial::ran_away, |_| Progress::Diagnosing)?;
        trials.extend(more.into_iter().map(|(_, trial)| trial));
    }
    if small.fault != Some(Fault::WrongAnswer) {
        return Ok(of_list.or_else(|| of_the_ending(case, &trials)));
    }
    let answers: Vec<_> = trials.iter().flat_map(Trial::answers).collect();
    let given = small.answers().next().map(|(_, given)| given).filter(|_| is_standard);
    let by_model = || by_model(case, given?, &answers);
    let by_pattern = || by_pattern(case, given?, &answers);
    Ok(of_the_output(small, &trials).or_else(by_model).or(of_list).or_else(by_pattern))
}

/// Runs each case of several alone.
fn between_cases(runner: Runner<'_>, small: &Trial) -> Result<Option<Mistake>, Error> {
    let cases = small.input.cases();
    let alone = |at: usize| Some(Input(vec![cases[at].clone()]));
    let fails = |trial: &Trial| trial.fault.is_some();
    let trials = runner.until(cases.len(), alone, fails, |_| Progress::Diagnosing)?;
    if trials.len() < cases.len() || trials.iter().any(|(_, trial)| fails(trial)) {
        return Ok(None);
    }
    let time: std::time::Duration = trials.iter().map(|(_, trial)| trial.time).sum();
    Ok(Some(match small.fault {
        Some(Fault::Timeout) if time > runner.limit / 2 => Mistake::Slow,
        Some(Fault::WrongAnswer) if is_untidy(small) => Mistake::ExtraOutput,
        Some(Fault::WrongAnswer) if small.lines().count() < cases.len() => Mistake::StopsEarly,
        _ => Mistake::KeepsState,
    }))
}

/// Whether the answers are right but for what is round them: on one line, or each the last word
/// of a line with more on it, or after other lines.
fn is_untidy(trial: &Trial) -> bool {
    let expected: Vec<_> = trial.expected().collect();
    let last_words = trial.lines().filter_map(|line| line.rsplit([' ', '\t', ':', '=']).next());
    let last_words: Vec<_> = last_words.map(String::from).collect();
    let is_joined = trial.output.split_whitespace().collect::<String>() == expected.concat();
    is_joined || last_words.ends_with(&expected)
}

/// Gives the same blockages in other forms, and as many other ones.
fn of_the_list(runner: Runner<'_>, small: &Trial, case: &Case) -> Result<Option<Mistake>, Error> {
    let (listed, sorted) = (case.blocked(), case.safe().blocked().collect::<Vec<_>>());
    let fault_with = |blocked: Vec<Code>| {
        let input = Input(vec![case.with(blocked, case.target())]);
        Ok::<_, Error>(runner.one(&input, Progress::Diagnosing)?.map(|trial| trial.fault))
    };
    if small.fault == Some(Fault::Timeout) || listed.len() < 2 {
        return Ok(None);
    }
    if listed.len() > 16 {
        let far = case.lock().codes().skip(case.lock().size() as usize / 2);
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
fn of_the_ending(case: &Case, trials: &[Trial]) -> Option<Mistake> {
    let passed = trials.iter().filter(|trial| trial.fault.is_none());
    let passed: Vec<_> = passed.flat_map(|trial| trial.input.cases()).collect();
    if passed.is_empty() {
        let is_simplest = case.blocked().len() <= 1 && matches!(case.turns(), Some(0 | 1));
        let is_silent = trials.iter().all(|trial| trial.lines().next().is_none());
        return (is_simplest && is_silent).then_some(Mistake::NeverAnswers);
    }
    let is_jammed = |case: &Case| case.safe().is_blocked(Code::ZERO);
    let is_sealed = |case: &Case| case.turns().is_none() && !is_jammed(case);
    let marks: [(Mistake, Mark<'_>); 4] = [
        (Mistake::NoWay, &|case| case.turns().is_none()),
        (Mistake::NoWay, &is_sealed),
        (Mistake::BlockedStart, &is_jammed),
        (Mistake::TargetIsStart, &|case| case.turns() == Some(0)),
    ];
    // A run that was stopped ended the testing, so nothing has shown how it treats other dead ends.
    let is_tested = trials.iter().flat_map(|trial| trial.input.cases()).any(is_sealed);
    let mut marks = marks.into_iter().skip(usize::from(!is_tested));
    let mark = marks.find(|(_, has)| has(case) && !passed.iter().any(|case| has(case)));
    mark.map(|(mistake, _)| mistake)
        .or_else(|| is_far(case, &passed).then_some(Mistake::FarTargets))
}

/// Whether a breadth-first search must visit many codes for `case`, and no more for any that passed.
fn is_far(case: &Case, passed: &[&Case]) -> bool {
    let within = |case: &Case, extra: usize| -> u32 {
        let levels = case.turns().map_or(usize::MAX, |turns| turns as usize + extra);
        case.safe().statistics().histogram.iter().take(levels).sum()
    };
    let Some(visited) = (*case.lock() == Lock::default()).then(|| within(case, 1)) else {
        return false;
    };
    let most = passed.iter().map(|other| within(other, 0)).max().unwrap_or(0);
    visited > most.max(100) && most < case.lock().size() / 2
}

/// Faults in what is printed, whatever the search found.
fn of_the_output(small: &Trial, trials: &[Trial]) -> Option<Mistake> {
    let expected: HashSet<_> = trials.iter().flat_map(Trial::expected).collect();
    let given: HashSet<_> = trials.iter().flat_map(Trial::lines).collect();
    let singles = trials.iter().filter(|trial| trial.input.cases().len() == 1);
    let (untidy, others): (Vec<_>, Vec<_>) =
        singles.filter(|trial| trial.fault.is_some()).partition(|trial| is_untidy(trial));
    match given.len() {
        0 => Some(Mistake::Silent),
        1 if expected.len() > 2 * PATTERN => Some(Mistake::Constant),
        _ => (is_untidy(small) && untidy.len() > others.len()).then_some(Mistake::ExtraOutput),
    }
}

/// The model that gives the program's answer on the small case, on nearly all the cases where the
/// model is wrong, and on most others. The slack is for programs with a second mistake.
fn by_model(case: &Case, given: &str, answers: &[(&Case, &str)]) -> Option<Mistake> {
    let fitting = MODELS.iter().filter(|(_, solve)| solve(case).to_string() == given);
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

/// Mistakes that have no one model, since their answers depend on details.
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
