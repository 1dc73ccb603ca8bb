//! Decides what a lone code means: one that is not in a list, and does not come right after one. It
//! may be a target (`target = "0202"`), the start, or a mention in prose. Any other is refused, since
//! to pass over it could be to miss a case.

use std::collections::HashSet;

use ninja_safe_core::{Code, Lock, memory};

use super::cases::{Form, Target, no_list};
use super::scan::{Label, Scan, Value};
use super::syntax::opens_list;
use super::token::{Kind, Token};
use super::words::{EXPECTS, LOOKS_UP, Role, Word};
use crate::error::{Remedy, Result};

const UNEXPLAINED: &str = "found {}, which is in no list and is no list's target";

impl<'a> Scan<'a> {
    pub(super) fn code(&mut self, token: Token<'a>) -> Result<Token<'a>> {
        let (next, context) = (token.next(), token.source.context);
        // Where the wheels have letters, any word could be a code.
        let is_assigned = token.last == Kind::Equals && self.role() != Role::Unknown;
        if token.is_name() && !(token.code.is_some() && next.ends_phrase() && is_assigned) {
            return Ok(next);
        }
        let Some(label) = self.label.filter(|label| label.is_direct) else {
            return self.unnamed(token).map(|()| next);
        };
        let is_prose = !label.name.text.is_ascii() || !next.ends_phrase() && next.kind != Kind::Dot;
        let has_digit = token.text.iter().any(u8::is_ascii_digit) && !token.is("0");
        // This format has no start and no lock, so to pass over one would be to misread the text.
        let setting = |name: &str, remedy| {
            let message =
                format!("found the {name} {{}}, but a paste holds only lists and targets");
            Err(token.refusal(&message).with(remedy))
        };
        match label.role {
            Role::Start => {
                self.label.take_if(|label| label.name.depth == token.depth);
                if self.moves_start(label, token) && context.options.start.is_none() {
                    return setting("start", Remedy::SetStart);
                }
            }
            Role::Lock if token.code.is_none() => {
                let differs = |own: Lock| match own.wheel_count() {
                    1 => token.depth > label.name.depth && context.options.lock.is_none(),
                    _ => own != context.lock,
                };
                if String::from_utf8_lossy(token.text).parse().is_ok_and(differs) {
                    return setting("lock", Remedy::SetLock);
                }
            }
            Role::Target if token.code.is_some() || has_digit => self.named(label, token)?,
            Role::Unknown
                if token.looks_like_code()
                    && token.depth <= label.name.depth + 1
                    && !(self.in_remarks && is_prose || next.kind == Kind::Arrow) =>
            {
                self.named(label, token)?;
            }
            _ => self.unnamed(token)?,
        }
        Ok(next)
    }

    fn moves_start(&self, label: Label<'a>, token: Token<'a>) -> bool {
        let is_number = token.text.iter().all(u8::is_ascii_digit)
            && token.text.iter().any(|&digit| digit != b'0')
            && label.name.word().is("start")
            && !self.callee(token).is_some_and(|callee| callee.is("enumerate"));
        token.code.map_or(is_number || token.is_meant_as_code(), |code| code != Code::ZERO)
    }

    fn named(&mut self, label: Label<'a>, token: Token<'a>) -> Result<()> {
        let (code, is_labelled) = (token.to_code()?, label.role == Role::Target);
        let target = Target { code, id: token.at, line: token.line, is_labelled };
        // An explanation may name its case's target again.
        let is_repeat = (self.in_remarks || token.is_quoted())
            && self.cases.list.is_none()
            && self.cases.found.last().is_some_and(|case| case.1 == Some(code))
            && !self.example.contains(&token.line);
        self.label = None;
        if is_repeat && !label.name.is_first {
            return Ok(());
        }
        self.bind(label.name.text, Value::Target(target));
        // A solution has many names for its start.
        if !is_labelled && code == Code::ZERO {
            return Ok(());
        }
        self.whole(token.next(), label.name.depth)?;
        self.target(target)
    }

    fn unnamed(&mut self, token: Token<'a>) -> Result<()> {
        let next = token.next();
        let is_alone = token.is_first && next.is_first && token.depth == 0;
        let is_code = token.looks_like_code() || is_alone && token.code.is_some();
        let is_start = token.code == Some(Code::ZERO) && (!is_alone || self.cases.found.is_empty());
        if !is_code || is_start || self.tests_something_else(token) {
            return Ok(());
        }
        let (id, line) = (token.at, token.line);
        let target = token.code.map(|code| Target { code, id, line, is_labelled: true });
        // A call with the target first: `fewest("0202", deadends)`.
        if self.callee(token).is_some_and(|callee| !callee.has(LOOKS_UP) && !callee.has("assert"))
            && let (Some(target), Kind::Open(_), Kind::Comma) = (target, token.last, next.kind)
        {
            let list = next.next();
            match self.value_of(list).cloned() {
                Some(Value::List(named)) if list.next().kind == Kind::Close(')') => {
                    self.cases.pair(named.clone(), target)?;
                    self.cases.call(named.id, id);
                    return Ok(());
                }
                _ if opens_list(list, false) => return self.target(target),
                _ => {}
            }
        }
        if is_alone || !self.in_prose(token) {
            return Err(token.refusal(UNEXPLAINED));
        }
        let is_path = token.last == Kind::Arrow || next.kind == Kind::Arrow;
        let Some(target) = target.filter(|_| !self.in_remarks && !is_path) else { return Ok(()) };
        let list = self.cases.list.as_ref();
        if list.is_some_and(|l| l.is_labelled || l.line == line && l.form == Form::Plain) {
            return self.target(target);
        }
        memory::push(&mut self.mentions, token);
        Ok(())
    }

    /// Whether the line expects a code as a result. This puzzle's results are numbers.
    fn tests_something_else(&mut self, code: Token<'a>) -> bool {
        let is_expected = |token: Token<'a>| match token.kind {
            Kind::Compare => token.next().looks_like_code(),
            Kind::Open('(') => {
                Word::new(token.last_text).has(EXPECTS) && token.next().looks_like_code()
            }
            _ => false,
        };
        let is_argument = self.callee(code).is_some_and(|callee| callee.has(EXPECTS));
        if is_argument
            || code.last == Kind::Compare && !self.in_prose(code)
            || code.rest_of_line().any(is_expected)
        {
            self.other_test = code.line;
        }
        self.other_test == code.line && !self.callee(code).is_some_and(|c| self.is_solver(c))
    }

    /// Takes a target that does not stand right after its list.
    fn target(&mut self, target: Target) -> Result<()> {
        let is_near = |line: u64| line + 1 >= target.line;
        if self.cases.list.is_none() {
            self.cases.list = self.doubtful_list.take().filter(|list| is_near(list.line));
        }
        if self.cases.list.is_none() && self.missing_list.is_some_and(is_near) {
            return no_list(target);
        }
        self.cases.add_target(target)?;
        if self.cases.target.is_none() {
            self.end_case(target.line);
        }
        Ok(())
    }

    /// Refuses a code in prose that is not the target of any case.
    pub(super) fn check_mentions(&mut self) -> Result<()> {
        if self.mentions.is_empty() {
            return Ok(());
        }
        let targets: HashSet<_> = self.cases.found.iter().map(|(_, target)| *target).collect();
        let stray = self.mentions.drain(..).find(|token| !targets.contains(&token.code));
        stray.map_or(Ok(()), |token| Err(token.refusal(UNEXPLAINED)))
    }
}
