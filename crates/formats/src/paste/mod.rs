//! Reads a *paste*: text copied from LeetCode or from a program, with lists and targets somewhere in
//! it. The reader does not understand programs. It must find a harmless meaning for every code, and
//! for every use of a list or a target, or else it refuses the paste.
//!
//! The [`lexer`] makes tokens. [`scan`] goes through them, and hands each list to [`lists`] and
//! each other code to [`codes`]. [`uses`] says what a program may do with them. This file holds
//! the [`cases`] back until the rest of the input can no longer change them.

mod cases;
mod chars;
mod codes;
mod comments;
mod lexer;
mod lists;
mod scan;
mod syntax;
mod token;
mod uses;
mod words;

use std::collections::HashSet;

use ninja_safe_core::Code;

use self::cases::{Case, Form, drop_copies, fingerprint};
use self::comments::Language;
use self::lexer::{Lexer, Source};
use self::scan::Scan;
use self::token::{Kind, Token};
use crate::case::{Naming, Parsed};
use crate::context::{Context, extension};
use crate::error::{Fault, Remedy, Result};
use crate::text::{MAX_SKIPPED, Text, count, nothing_but_filler};

/// A longer input is generated, not pasted, and is read in parts that stay in the caches.
const FIRST_PART: usize = 4 << 20;
const PART: usize = 1 << 16;
const MAX_PART: usize = 1 << 30;

/// Whether a file's name says that it is a program.
pub(crate) fn is_source_file(input: &str) -> bool {
    Language::named(extension(input)).is_some()
}

#[derive(Default)]
pub(crate) struct Cases {
    ready: std::vec::IntoIter<Case>,
    count: usize,
}

impl Cases {
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Parsed, u64)>> {
        while self.ready.len() == 0 && !text.want(1)?.is_empty() {
            let len = part_len(text, if self.count == 0 { FIRST_PART } else { PART })?;
            let (lines, comments) = ((text.line(), text.line_end()), Default::default());
            let source = Source { text: &text.rest()[..len], context, lines, comments };
            let mut scan = Scan::new(context);
            read(&mut scan, &source, self.count == 0)
                .map_err(|fault| advise(fault, &scan.cases, context))?;
            drop_copies(&mut scan.cases.found);
            self.count += scan.cases.found.len();
            self.ready = scan.cases.found.into_iter();
            text.advance(len);
        }
        Ok(self.ready.next().map(|(list, target)| {
            let name =
                if target.is_none() && self.count == 1 { Naming::Stem } else { Naming::Numbered };
            (Parsed { name, ..Parsed::numbered(list.safe, target) }, list.line)
        }))
    }
}

/// The length of the next part, which ends past `least` bytes where a line begins with a list.
fn part_len(text: &mut Text, mut least: usize) -> Result<usize> {
    loop {
        let (line, rest) = (text.line(), text.hold(least + PART)?);
        let later = rest.get(least..).unwrap_or_default();
        match memchr::memmem::find(later, b"\n[") {
            Some(at) => return Ok(least + at + 1),
            None if later.len() < PART => return Ok(rest.len()),
            None => least = rest.len() - 1,
        }
        if least > MAX_PART {
            return Err(Fault::new(line, "found a paste of over 1 GiB, which is past the limit"));
        } else if least > MAX_SKIPPED
            && !rest.iter().rev().take(MAX_SKIPPED).any(u8::is_ascii_digit)
        {
            return Err(nothing_but_filler(line));
        }
    }
}

fn read<'a>(scan: &mut Scan<'a>, source: &'a Source<'a>, is_first_part: bool) -> Result<()> {
    let mut token = Token::first(source, Lexer::for_file(&source.context.input));
    while token.kind != Kind::End {
        token = scan.step(token)?;
    }
    scan.cases.settle()?;
    scan.check_mentions()?;
    if is_first_part { add_examples(&mut scan.cases.found, source) } else { Ok(()) }
}

/// Comments are not data, but a solution's file often has no case but the statement's, in its
/// header. Those are read if there are no others. If the program leaves some of them out, nobody
/// can tell which are wanted.
fn add_examples(cases: &mut Vec<Case>, source: &Source<'_>) -> Result<()> {
    let (mut examples, mut fault) = read_comments(source, false);
    examples.retain(|(list, _)| list.form != Form::Plain);
    if !cases.is_empty() {
        let shown: HashSet<_> =
            cases.iter().filter(|_| !examples.is_empty()).map(fingerprint).collect();
        examples.retain(|case| case.0.form.is_example() && !shown.contains(&fingerprint(case)));
        let message = "found an example in a comment that the program's own cases leave out; \
            delete the examples or those cases";
        return examples.first().map_or(Ok(()), |(list, _)| Err(Fault::new(list.line, message)));
    }
    examples.iter_mut().for_each(|(list, _)| list.form = Form::Quoted);
    if examples.is_empty() && fault.is_none() {
        (examples, fault) = read_comments(source, true);
    }
    *cases = examples;
    let end = source.lines.0 + count(source.lines.1, source.text);
    let none =
        Fault::found(end, b"", "a list of codes outside the comments").with(Remedy::SetFormat);
    fault.or(cases.is_empty().then_some(none)).map_or(Ok(()), Err)
}

/// The cases in the comments, and the first fault. Only a fault within an example counts, since
/// the rest is prose or code that is switched off. But `as_page` reads the block comments alone,
/// as a page that has been wrapped in one.
fn read_comments(source: &Source<'_>, as_page: bool) -> (Vec<Case>, Option<Fault>) {
    let comments = source.comments.borrow();
    let text = comments::only(comments.iter().filter(|c| !as_page || c.is_block()), source.text);
    let source = Source { text: &text, comments: Default::default(), ..*source };
    let (mut scan, mut first_fault) = (Scan::new(source.context), None);
    let mut token = Token::first(&source, Lexer::default());
    loop {
        let is_waiting = scan.cases.list.as_ref().is_some_and(|list| list.form != Form::Plain);
        let (example, is_last) = (scan.example.clone(), token.kind == Kind::End);
        let next = if is_last { scan.cases.settle().map(|()| token) } else { scan.step(token) };
        match next.and_then(|next| scan.check_mentions().map(|()| next)) {
            Ok(next) => token = next,
            Err(fault) => {
                let counts = as_page || is_waiting || example.contains(&fault.line);
                first_fault = first_fault.or(counts.then_some(fault));
                (scan.cases.list, scan.cases.target, scan.label) = (None, None, None);
                token = Token { depth: 0, ..token.rest_of_line().last().unwrap_or(token).next() };
            }
        }
        if is_last {
            return (scan.cases.found, first_fault);
        }
    }
}

/// Adds to a refusal what was understood before it, and a case in the plainest form.
fn advise(fault: Fault, cases: &cases::Cases, context: &Context) -> Fault {
    let (lock, last) = (&context.lock, cases.found.last());
    let mut understood = match (cases.found.len(), last) {
        (1, Some((list, _))) => format!("1 case, on line {}", list.line),
        (count, Some((list, _))) => format!("{count} cases, the last on line {}", list.line),
        (_, None) => "no case".into(),
    };
    if let Some(list) = &cases.list {
        understood += &format!(", and a list on line {}", list.line);
    }
    let list = cases.list.as_ref().or(last.map(|(list, _)| list));
    let blocked = list.and_then(|list| list.safe.blocked().next()).unwrap_or(Code::from_index(1));
    let target = last.and_then(|case| case.1).unwrap_or(Code::from_index(lock.size() - 1));
    let form =
        format!(r#"deadends = ["{}"], target = "{}""#, lock.spell(blocked), lock.spell(target));
    fault.and(&format!(". Understood so far: {understood}. Write each case as {form}"))
}
