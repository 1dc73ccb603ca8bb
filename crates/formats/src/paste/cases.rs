//! Brings lists and targets together as cases. Each waits here until its other half comes.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use ninja_safe_core::{Code, Safe, memory};

use crate::error::{Fault, Result};

/// How many names and recent cases are remembered.
pub(super) const REMEMBERED: usize = 64;

/// How a file shows a case, which tells a copy from a case that is asked twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Under a heading such as `Input:`.
    Example,
    /// The same in another script.
    Translation,
    /// As `deadends = [...], target = ...` on a line of its own.
    Labelled,
    /// Inside a string.
    Quoted,
    Plain,
}

impl Form {
    pub(super) fn is_example(self) -> bool {
        matches!(self, Self::Example | Self::Translation)
    }
}

#[derive(Clone)]
pub(super) struct List {
    pub(super) safe: Safe,
    /// Where it is written, which tells it from an equal list elsewhere.
    pub(super) id: usize,
    pub(super) line: u64,
    pub(super) form: Form,
    /// Whether it must be in a case. An empty list or `["0000"]` may be a solution's own.
    pub(super) is_data: bool,
    /// Whether its name says that it holds blockages.
    pub(super) is_labelled: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) code: Code,
    pub(super) id: usize,
    pub(super) line: u64,
    /// Whether its name or its place says that it is a target.
    pub(super) is_labelled: bool,
}

pub(super) type Case = (List, Option<Code>);

#[derive(Default)]
pub(super) struct Cases {
    pub(super) needs_targets: bool,
    pub(super) found: Vec<Case>,
    /// What still lacks its other half.
    pub(super) list: Option<List>,
    pub(super) target: Option<Target>,
    /// The ids of the halves of the latest cases, and whether a call has had both.
    recent: VecDeque<(usize, usize, bool)>,
}

impl Cases {
    /// Notes that a call has these two, and tells whether they are a case already.
    pub(super) fn call(&mut self, list: usize, target: usize) -> bool {
        let known = self.recent.iter_mut().find(|case| (case.0, case.1) == (list, target));
        known.map(|case| case.2 = true).is_some()
    }

    /// Makes a case. Anything else that was waiting has missed its chance.
    pub(super) fn pair(&mut self, list: List, target: Target) -> Result<()> {
        self.list.take_if(|waiting| waiting.id == list.id);
        self.target.take_if(|waiting| waiting.code == target.code);
        self.drop_placeholder();
        self.settle()?;
        // With `target` set twice before the one call, the first pair was never meant.
        if self.recent.iter().any(|case| !case.2 && (case.0 == list.id || case.1 == target.id)) {
            let message =
                "found a list or a target used again, though no call has had its first case";
            return Err(Fault::new(list.line, message));
        }
        self.recent.truncate(REMEMBERED - 1);
        self.recent.push_front((list.id, target.id, false));
        memory::push(&mut self.found, (list, Some(target.code)));
        Ok(())
    }

    /// Takes a list that has no target after it. Halves that have no telling name between them
    /// wait for a call to bring them together.
    pub(super) fn add_list(&mut self, list: List) -> Result<()> {
        self.drop_placeholder();
        self.settle_list()?;
        match self.target.filter(|target| target.is_labelled) {
            Some(target) => self.pair(list, target)?,
            None => self.list = Some(list),
        }
        Ok(())
    }

    pub(super) fn add_target(&mut self, target: Target) -> Result<()> {
        self.target.take().map_or(Ok(()), no_list)?;
        match self.list.take_if(|list| list.is_labelled || target.is_labelled) {
            Some(list) => self.pair(list, target)?,
            None => self.target = Some(target),
        }
        Ok(())
    }

    /// A solution may begin with an empty `deadends` of its own.
    fn drop_placeholder(&mut self) {
        let is_first = self.found.is_empty() && self.needs_targets;
        self.list.take_if(|waiting| is_first && waiting.safe.blocked_count() == 0);
    }

    /// Refuses whatever is still waiting.
    pub(super) fn settle(&mut self) -> Result<()> {
        self.settle_list()?;
        self.target.take().map_or(Ok(()), no_list)
    }

    fn settle_list(&mut self) -> Result<()> {
        match self.list.take() {
            Some(list) if self.needs_targets => {
                return Err(Fault::new(list.line, "found a list with no target after it"));
            }
            Some(list) => memory::push(&mut self.found, (list, None)),
            None => {}
        }
        Ok(())
    }
}

pub(super) fn no_list(target: Target) -> Result<()> {
    Err(Fault::new(target.line, "found a target with no list of blockages"))
}

pub(super) fn fingerprint((list, target): &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    target.hash(&mut hasher);
    list.safe.blocked().for_each(|code| code.hash(&mut hasher));
    hasher.finish()
}

/// Drops the cases that are copies: in another form than the first, or inside a string.
pub(super) fn drop_copies(cases: &mut Vec<Case>) {
    if cases.iter().any(|(list, _)| list.form != cases[0].0.form || list.form == Form::Quoted) {
        let mut firsts = HashMap::<u64, Case>::new();
        cases.retain(|case @ (list, target)| match firsts.get(&fingerprint(case)) {
            Some(first) if (&first.0.safe, &first.1) != (&list.safe, target) => true,
            Some((first, _)) => first.form == list.form && list.form != Form::Quoted,
            None => firsts.insert(fingerprint(case), case.clone()).is_none(),
        });
    }
}
