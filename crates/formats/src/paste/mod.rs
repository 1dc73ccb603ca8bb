//! Lists and targets amid prose or program text, read right or refused.
//!
//! The [`lexer`] makes tokens and sets comments aside. The [`grammar`] reads lists, names and
//! codes from them, and refuses any code that it cannot account for. This file holds the cases
//! back until the rest of the input can no longer change them.

mod boxed;
mod chars;
mod comments;
mod cursor;
mod grammar;
mod ledger;
mod lexer;
mod pairs;
mod phrases;
mod token;
mod values;
mod words;

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use ninja_safe_core::{Code, Lock};

use self::comments::Language;
use self::cursor::{Cursor, Place};
use self::grammar::Grammar;
use self::ledger::{Form, Found, Ledger};
use self::lexer::Lexer;
use crate::case::{Naming, Parsed};
use crate::context::{Context, extension};
use crate::error::{Fault, Remedy, Result};
use crate::text::Text;

/// The memory that cases may hold while they wait for the end of the input. An input with more is
/// generated, not pasted, and goes on in small batches.
const MAX_HELD: usize = 16 << 20;
const BATCH: usize = 1 << 16;

/// Whether a file's name says that it is a program.
pub(crate) fn is_source_file(input: &str) -> bool {
    Language::named(extension(input)).is_some()
}

pub(crate) struct Cases {
    place: Place,
    grammar: Grammar,
    ready: VecDeque<Found>,
    is_streaming: bool,
    is_done: bool,
}

impl Cases {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            place: Place::new(Lexer::for_input(context)),
            grammar: Grammar::default(),
            ready: VecDeque::new(),
            is_streaming: false,
            is_done: false,
        }
    }

    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Parsed, u64)>> {
        while self.ready.is_empty() && !self.is_done {
            self.read(text, context)
                .map_err(|fault| advise(fault, &self.grammar.ledger, context))?;
        }
        Ok(self.ready.pop_front().map(|Found { safe, target, line, .. }| {
            let mut parsed = Parsed::numbered(safe, target);
            if target.is_none() && self.grammar.ledger.count == 1 {
                parsed.name = Naming::Stem;
            }
            (parsed, line)
        }))
    }

    /// Reads to the end of the input, or until too much is held.
    fn read(&mut self, text: &mut Text, context: &Context) -> Result<()> {
        let Self { place, grammar, .. } = self;
        let mut cursor = Cursor { place, text, context };
        let most = if self.is_streaming { BATCH } else { MAX_HELD };
        while grammar.boxed(&mut cursor)? || grammar.step(&mut cursor)? {
            if grammar.ledger.footprint > most && grammar.ledger.found.len() > 1 {
                grammar.check_mentions()?;
                // What follows the last case may still be part of it.
                let last = grammar.ledger.found.split_off(grammar.ledger.found.len() - 1);
                self.ready = distinct(std::mem::replace(&mut grammar.ledger.found, last));
                (grammar.ledger.footprint, self.is_streaming) = (0, true);
                return Ok(());
            }
        }
        grammar.ledger.settle(context)?;
        grammar.check_mentions()?;
        let comments = std::mem::take(&mut place.lexer.comments).into_text();
        if let Some(comments) = comments.filter(|_| !self.is_streaming) {
            add_examples(&mut grammar.ledger, comments, context)?;
        }
        if grammar.ledger.count == 0 {
            let fault = Fault::found(text.line(), b"", "a list of codes outside the comments");
            return Err(fault.with(Remedy::SetFormat));
        }
        (self.ready, self.is_done) = (distinct(std::mem::take(&mut grammar.ledger.found)), true);
        Ok(())
    }
}

/// Comments are not data, but a solution's file often has no case but the statement's, in its
/// header. Those are read if there are no others. If the program leaves some of them out, nobody
/// can tell which are wanted.
fn add_examples(ledger: &mut Ledger, mut comments: Text, context: &Context) -> Result<()> {
    let (mut grammar, mut place) = (Grammar::default(), Place::new(Lexer::new(Language::NONE)));
    let mut cursor = Cursor { place: &mut place, text: &mut comments, context };
    let (mut first_fault, mut goes_on) = (None, true);
    while goes_on {
        // Only a fault within an example counts: the rest is prose, or code that is switched off.
        let example = grammar.example.clone();
        let is_waiting = grammar.ledger.list.as_ref().is_some_and(|list| list.form != Form::Plain);
        let outcome = grammar.step(&mut cursor).and_then(|more| {
            goes_on = more;
            grammar.check_mentions()?;
            if more { Ok(()) } else { grammar.ledger.settle(context) }
        });
        if let Err(fault) = outcome {
            first_fault =
                first_fault.or((is_waiting || example.contains(&fault.line)).then_some(fault));
            (grammar.ledger.list, grammar.ledger.target, grammar.label) = (None, None, None);
            cursor.place.frames.clear();
            cursor.pass(1)?;
        }
    }
    let mut examples = grammar.ledger.found;
    examples.retain(|case| case.form != Form::Plain);
    if ledger.count == 0 {
        examples.iter_mut().for_each(|case| case.form = Form::Quoted);
        ledger.found = distinct(examples).into();
        ledger.count = ledger.found.len() as u64;
        return first_fault.map_or(Ok(()), Err);
    }
    let shown: HashSet<_> = ledger.found.iter().map(fingerprint).collect();
    let is_example = |case: &&Found| matches!(case.form, Form::Example { .. });
    match examples.iter().filter(is_example).find(|case| !shown.contains(&fingerprint(case))) {
        Some(case) => Err(Fault::new(
            case.line,
            "found an example in a comment that the program's own cases leave out; delete the \
             examples or those cases",
        )),
        None => Ok(()),
    }
}

fn fingerprint(case: &Found) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.target.hash(&mut hasher);
    case.safe.blocked().for_each(|code| code.hash(&mut hasher));
    hasher.finish()
}

/// The cases without those that are copies: in another form than the first, or inside a string.
fn distinct(cases: Vec<Found>) -> VecDeque<Found> {
    if cases.iter().all(|case| case.form == cases[0].form && case.form != Form::Quoted) {
        return cases.into();
    }
    let (mut kept, mut firsts) = (VecDeque::<Found>::new(), HashMap::new());
    for case in cases {
        let first = kept.get(*firsts.entry(fingerprint(&case)).or_insert(kept.len()));
        let is_copy = first.is_some_and(|first| {
            (first.form != case.form || case.form == Form::Quoted)
                && (&first.safe, first.target) == (&case.safe, case.target)
        });
        if !is_copy {
            kept.push_back(case);
        }
    }
    kept
}

/// Adds to a refusal what was understood before it, and the nearest form that works.
fn advise(mut fault: Fault, ledger: &Ledger, context: &Context) -> Fault {
    if fault.kind != crate::ErrorKind::Data {
        return fault;
    }
    let lock = &context.lock;
    let mut understood = match (ledger.count, ledger.found.last()) {
        (1, Some(case)) => format!("1 case, on line {}", case.line),
        (count, Some(case)) => format!("{count} cases, the last on line {}", case.line),
        (_, None) => "no case".into(),
    };
    if let Some(list) = &ledger.list {
        understood += &format!(", and a list on line {}", list.line);
    }
    let form = example(lock, ledger);
    fault.message += &format!(". Understood so far: {understood}. Write each case as {form}");
    fault
}

/// A case in the plainest form, with the input's own codes where there are any.
fn example(lock: &Lock, ledger: &Ledger) -> String {
    let last = ledger.found.last();
    let safe = ledger.list.as_ref().map(|list| &list.safe).or(last.map(|case| &case.safe));
    let blocked = safe.and_then(|safe| safe.blocked().next()).unwrap_or(Code::from_index(1));
    let target = last.and_then(|case| case.target).unwrap_or(Code::from_index(lock.size() - 1));
    format!(r#"deadends = ["{}"], target = "{}""#, lock.spell(blocked), lock.spell(target))
}
