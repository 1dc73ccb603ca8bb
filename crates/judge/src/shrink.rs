//! Makes a failing input small, by delta debugging (cut a piece out, and keep the cut if the input
//! still fails) with some knowledge of the puzzle.
//!
//! Every step leaves fewer cases, fewer blockages or a nearer target, so shrinking ends. No step
//! takes a case's last blockage or blocks its target, so the input keeps the problem's limits.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem::discriminant;

use ninja_safe_core::{Code, Lock};

use crate::runner::{Progress, Runner};
use crate::{Case, Error, Input, Trial};

/// The most blockages for which it is worth finding those that the right answer needs.
const MOST_TESTED_SINGLY: usize = 1000;

/// The trial of the smallest input found, by the runner's deadline, that fails as `first` does.
pub(crate) fn shrink(runner: Runner<'_>, first: &Trial) -> Result<Trial, Error> {
    let mut shrinker = Shrinker { runner, best: first.clone(), passed: HashSet::new() };
    loop {
        let before = shrinker.best.input.text();
        shrinker.drop_cases()?;
        for at in (0..shrinker.best.input.cases().len()).rev() {
            shrinker.try_shortcuts(at)?;
            shrinker.bring_target_nearer(at)?;
            shrinker.drop_blockages(at)?;
        }
        if shrinker.best.input.text() == before || runner.is_late() {
            break;
        }
    }
    (0..shrinker.best.input.cases().len()).try_for_each(|at| shrinker.tidy(at))?;
    Ok(shrinker.best)
}

struct Shrinker<'a> {
    runner: Runner<'a>,
    best: Trial,
    /// The hashes of the inputs that did not fail, which need not be run again.
    passed: HashSet<u64>,
}

impl Shrinker<'_> {
    /// Moves to the first of `count` candidates that fails, and returns its number.
    fn take_first(
        &mut self,
        count: usize,
        candidate: impl Fn(usize) -> Option<Input> + Sync,
    ) -> Result<Option<usize>, Error> {
        let kind = |trial: &Trial| trial.fault.as_ref().map(discriminant);
        let fails = |trial: &Trial| kind(trial) == kind(&self.best);
        let hasher = self.passed.hasher().clone();
        let hash = |input: &Input| hasher.hash_one(input.text());
        let now = hash(&self.best.input);
        let is_new = |input: &Input| hash(input) != now && !self.passed.contains(&hash(input));
        let progress = Progress::Shrinking(self.best.input.blocked_count());
        let input = |number| candidate(number).filter(is_new);
        let mut trials = self.runner.run_until(count, input, fails, |_| progress)?;
        let found = trials.pop_if(|(_, trial)| fails(trial));
        self.passed.extend(trials.iter().map(|(_, trial)| hash(&trial.input)));
        Ok(found.map(|(number, trial)| {
            self.best = trial;
            number
        }))
    }

    /// As `take_first`, with candidates for one case.
    fn change(
        &mut self,
        at: usize,
        count: usize,
        candidate: impl Fn(&Case, usize) -> Option<Case> + Sync,
    ) -> Result<Option<usize>, Error> {
        let input = self.best.input.clone();
        self.take_first(count, |number| Some(input.replacing(at, candidate(&input.0[at], number)?)))
    }

    fn case(&self, at: usize) -> Case {
        self.best.input.0[at].clone()
    }

    /// A function may have been given many cases before the one that it failed. Leaves out ever
    /// shorter runs of them.
    fn drop_runs_of_cases(&mut self) -> Result<(), Error> {
        let mut run = self.best.input.0.len() / 2;
        while run > 1 && self.best.input.0.len() > Input::MAX_CASES {
            let cases = self.best.input.0.clone();
            let without = |number: usize| {
                Some(Input([&cases[..number * run], &cases[(number + 1) * run..]].concat()))
            };
            if self.take_first((cases.len() - 1) / run, without)?.is_none() {
                run /= 2;
            }
        }
        Ok(())
    }

    /// Tries each case alone, beginning with the one that went wrong, and then leaves each out.
    fn drop_cases(&mut self) -> Result<(), Error> {
        self.drop_runs_of_cases()?;
        let (cases, wrong) = (self.best.input.0.clone(), self.best.first_wrong().unwrap_or(0));
        let alone =
            |number: usize| Some(Input(vec![cases[(wrong + number) % cases.len()].clone()]));
        self.take_first(cases.len(), alone)?;
        while let cases @ [_, _, _, ..] = &self.best.input.0.clone()[..] {
            let without = |at| Some(Input([&cases[..at], &cases[at + 1..]].concat()));
            if self.take_first(cases.len(), without)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Tries one blockage that is out of the way, and then just those that the right answer needs.
    /// One of these often does in a run what halving does in hundreds.
    fn try_shortcuts(&mut self, at: usize) -> Result<(), Error> {
        if self.case(at).blocked().len() <= 1 {
            return Ok(());
        }
        let runner = self.runner;
        let candidate = |case: &Case, number| match number {
            0 => Some(case.with(vec![harmless_blockage(case)?], case.target())),
            _ if case.blocked().len() > MOST_TESTED_SINGLY => None,
            _ => Some(only_needed(case, || runner.is_late())),
        };
        self.change(at, 2, candidate).map(drop)
    }

    /// Tries targets along the right path, and then with a wheel at or nearer to zero.
    fn bring_target_nearer(&mut self, at: usize) -> Result<(), Error> {
        loop {
            let case = self.case(at);
            let (lock, path) = (case.lock(), case.path());
            let backs =
                std::iter::successors(Some(path.len().saturating_sub(1)), |back| Some(back / 2));
            let on_path =
                backs.take_while(|&back| back > 0).map(|back| path[path.len() - 1 - back]);
            let mut targets: Vec<_> = on_path.chain(nearer_zero(lock, case.target())).collect();
            let size = |case: &Case| (case.turns(), lock.free_turns(Code::ZERO, case.target()));
            // A target at the start would make the reader suspect that corner.
            targets.retain(|&target| target != Code::ZERO && !case.safe().is_blocked(target));
            let candidate = |case: &Case, number: usize| {
                Some(case.with(case.blocked().to_vec(), targets[number]))
                    .filter(|other| size(other) < size(case))
            };
            if self.change(at, targets.len(), candidate)?.is_none() {
                return Ok(());
            }
        }
    }

    /// Leaves out ever shorter runs of blockages, taking first those farthest from the direct ways.
    fn drop_blockages(&mut self, at: usize) -> Result<(), Error> {
        let mut run = self.case(at).blocked().len();
        while run > 1 && !self.runner.is_late() {
            run = run.min(self.case(at).blocked().len()).div_ceil(2);
            let mut first = 0;
            loop {
                let order = least_needed_first(&self.case(at));
                let runs: Vec<_> = order.chunks(run).skip(first).collect();
                match self.change(at, runs.len(), |case, number| without(case, runs[number]))? {
                    Some(number) => first += number,
                    None => break,
                }
            }
        }
        Ok(())
    }

    /// Makes a case easier to read: a lone blockage out of the way, or all of them in order.
    fn tidy(&mut self, at: usize) -> Result<(), Error> {
        let candidate = |case: &Case, _| {
            let mut blocked = case.blocked().to_vec();
            blocked.sort();
            if let [only] = &mut blocked[..] {
                *only = harmless_blockage(case)?;
            }
            Some(case.with(blocked, case.target()))
        };
        self.change(at, 1, candidate).map(drop)
    }
}

/// A code for the one blockage that a case must have: as far from the start as any.
fn harmless_blockage(case: &Case) -> Option<Code> {
    let far = case.lock().code_at(case.lock().slots().map(|slots| slots / 2))?;
    [far, Code::from_index(far.index() - 1)].into_iter().find(|&code| code != case.target())
}

/// The code with one wheel at zero, or one slot either way.
fn nearer_zero(lock: &Lock, code: Code) -> Vec<Code> {
    let slots: Vec<_> = lock.slots_at(code).collect();
    let changes = lock.slots().zip(&slots).enumerate().flat_map(|(wheel, (count, &slot))| {
        [0, slot.saturating_sub(1), (slot + 1) % count].map(|to| (wheel, to))
    });
    let changed = |(wheel, to)| [&slots[..wheel], &[to], &slots[wheel + 1..]].concat();
    changes.filter_map(|change| lock.code_at(changed(change))).collect()
}

/// The places in the list of blockages, beginning with those that a way wastes most to visit.
fn least_needed_first(case: &Case) -> Vec<usize> {
    let mut places: Vec<_> = (0..case.blocked().len()).collect();
    places.sort_by_cached_key(|&place| {
        let (lock, code) = (case.lock(), case.blocked()[place]);
        let to = lock.free_turns(Code::ZERO, code);
        Reverse((to.saturating_add(lock.free_turns(code, case.target())), code))
    });
    places
}

/// The case without the blockages at these places, unless none would be left.
fn without(case: &Case, places: &[usize]) -> Option<Case> {
    let mut kept: Vec<_> = case.blocked().iter().copied().map(Some).collect();
    places.iter().for_each(|&place| kept[place] = None);
    let kept: Vec<_> = kept.into_iter().flatten().collect();
    (!kept.is_empty()).then(|| case.with(kept, case.target()))
}

/// The case without each blockage in turn that makes no difference to its answer.
fn only_needed(case: &Case, is_late: impl Fn() -> bool) -> Case {
    let (mut dropped, mut best) = (Vec::new(), case.clone());
    for place in least_needed_first(case).into_iter().take_while(|_| !is_late()) {
        dropped.push(place);
        match without(case, &dropped).filter(|fewer| fewer.turns() == case.turns()) {
            Some(fewer) => best = fewer,
            None => _ = dropped.pop(),
        }
    }
    best
}
