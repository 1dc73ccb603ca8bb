//! The lists and targets that have been read, until each has found its case.

use std::collections::VecDeque;

use ninja_safe_core::{Code, Safe};

use super::token::Token;
use crate::context::Context;
use crate::error::{Fault, Result};

/// How many names are remembered.
const MAX_NAMES: usize = 64;

/// How a file shows a case, which tells a copy from a case that is asked twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// Under a heading such as `Input:`, in English or not.
    Example {
        is_english: bool,
    },
    /// As `deadends = [...], target = ...` on a line of its own.
    Labelled,
    /// Inside a string.
    Quoted,
    Plain,
}

pub(super) struct Found {
    pub(super) safe: Safe,
    pub(super) target: Option<Code>,
    pub(super) line: u64,
    pub(super) form: Form,
}

#[derive(Clone)]
pub(super) struct List {
    pub(super) safe: Safe,
    pub(super) id: u64,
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
    pub(super) id: u64,
    pub(super) line: u64,
    /// Whether its name says that it is a target.
    pub(super) is_labelled: bool,
}

#[derive(Clone)]
pub(super) enum Value {
    List(List),
    Target(Target),
}

/// The ids of a case's halves.
struct Pair {
    list: u64,
    target: u64,
    /// Whether a call has had both.
    is_called: bool,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub(super) found: Vec<Found>,
    /// The memory that they hold.
    pub(super) footprint: usize,
    /// How many there have been, and the target of the last.
    pub(super) count: u64,
    pub(super) last_target: Option<Code>,
    /// What still lacks its other half.
    pub(super) list: Option<List>,
    pub(super) target: Option<Target>,
    names: VecDeque<(Vec<u8>, Value)>,
    /// The latest cases, since a call that repeats one is no new case.
    pairs: VecDeque<Pair>,
    ids: u64,
}

impl Ledger {
    pub(super) fn new_id(&mut self) -> u64 {
        self.ids += 1;
        self.ids
    }

    pub(super) fn value_of(&self, name: &Token) -> Option<&Value> {
        let found = self.names.iter().find(|(known, _)| name.is_name() && known == name.text());
        found.map(|(_, value)| value)
    }

    pub(super) fn forget(&mut self, name: &Token) {
        self.names.retain(|(known, _)| known != name.text());
    }

    pub(super) fn bind(&mut self, name: &Token, value: Value) {
        self.forget(name);
        self.names.truncate(MAX_NAMES - 1);
        self.names.push_front((name.text().into(), value));
    }

    /// Notes that a call has these two, and tells whether they are a case already.
    pub(super) fn call(&mut self, list: &List, target: &Target) -> bool {
        let pair =
            self.pairs.iter_mut().find(|pair| (pair.list, pair.target) == (list.id, target.id));
        pair.map(|pair| pair.is_called = true).is_some()
    }

    /// Makes a case. Anything else that was waiting has missed its chance.
    pub(super) fn pair(&mut self, list: List, target: Target, context: &Context) -> Result<()> {
        self.list.take_if(|waiting| waiting.id == list.id);
        self.target.take_if(|waiting| waiting.code == target.code);
        self.drop_placeholder(context);
        self.settle(context)?;
        // With `target` set twice before the one call, the first pair was never meant.
        let is_rival =
            |pair: &Pair| !pair.is_called && (pair.list == list.id || pair.target == target.id);
        if self.pairs.iter().any(is_rival) {
            let message =
                "found a list or a target used again, though no call has had its first case";
            return Err(Fault::new(list.line, message));
        }
        self.pairs.truncate(MAX_NAMES - 1);
        self.pairs.push_front(Pair { list: list.id, target: target.id, is_called: false });
        // A statement's names are not the program's.
        if matches!(list.form, Form::Example { .. }) {
            self.names.clear();
        }
        self.push(list, Some(target.code));
        Ok(())
    }

    fn push(&mut self, List { safe, line, form, .. }: List, target: Option<Code>) {
        self.add(Found { safe, target, line, form });
    }

    pub(super) fn add(&mut self, case: Found) {
        self.footprint += size_of::<Found>() + case.safe.footprint();
        (self.count, self.last_target) = (self.count + 1, case.target);
        self.found.push(case);
    }

    /// Takes a list that has no target after it. Halves that have no telling name between them
    /// wait for a call to bring them together.
    pub(super) fn add_list(&mut self, list: List, context: &Context) -> Result<()> {
        self.drop_placeholder(context);
        self.settle_list(context)?;
        match self.target.filter(|target| target.is_labelled) {
            Some(target) => self.pair(list, target, context)?,
            None => self.list = Some(list),
        }
        Ok(())
    }

    pub(super) fn add_target(&mut self, target: Target, context: &Context) -> Result<()> {
        self.settle_target()?;
        match self.list.clone().filter(|list| list.is_labelled || target.is_labelled) {
            Some(list) => self.pair(list, target, context)?,
            None => self.target = Some(target),
        }
        Ok(())
    }

    /// A solution may begin with an empty `deadends` of its own.
    fn drop_placeholder(&mut self, context: &Context) {
        let is_first = self.count == 0 && context.wants_targets();
        self.list.take_if(|waiting| is_first && waiting.safe.blocked_count() == 0);
    }

    /// Refuses whatever is still waiting.
    pub(super) fn settle(&mut self, context: &Context) -> Result<()> {
        self.settle_list(context)?;
        self.settle_target()
    }

    fn settle_list(&mut self, context: &Context) -> Result<()> {
        match self.list.take() {
            Some(list) if context.wants_targets() => {
                return Err(Fault::new(list.line, "found a list with no target after it"));
            }
            Some(list) => self.push(list, None),
            None => {}
        }
        Ok(())
    }

    fn settle_target(&mut self) -> Result<()> {
        self.target.take().map_or(Ok(()), |target| Err(no_list(target.line)))
    }
}

pub(super) fn no_list(line: u64) -> Fault {
    Fault::new(line, "found a target with no list of blockages")
}
