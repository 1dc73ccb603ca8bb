//! Reads one phrase at a time, and accounts for every code in it.
//!
//! ```text
//! paste = {heading | binding | case | list | code | any other token}
//! ```
//!
//! A binding labels the next list or code. A list and a target that do not stand together wait for
//! each other in the [`Ledger`].

use std::ops::Range;

use ninja_safe_core::{Code, SafeBuilder};

use super::cursor::Cursor;
use super::ledger::{Form, Ledger, List, Target, Value, no_list};
use super::token::{Kind, Token};
use super::words::{Heading, Role, Stem};
use crate::error::Result;

/// How many lines may lie between a heading and its example.
const EXAMPLE_LINES: u64 = 5;

/// A name that is being given a value.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) name: Token,
    pub(super) role: Role,
    /// How many brackets were open at the name.
    pub(super) depth: usize,
    /// Whether nothing stands between it and its value that could change a code.
    pub(super) is_direct: bool,
}

#[derive(Default)]
pub(super) struct Grammar {
    pub(super) ledger: Ledger,
    pub(super) label: Option<Label>,
    /// The lines of the example that a heading introduced, and whether that was in English.
    pub(super) example: Range<u64>,
    is_english: bool,
    /// Whether an explanation or a note is under way.
    pub(super) in_remarks: bool,
    /// The last list that may be either data or a solution's own.
    pub(super) spare: Option<List>,
    /// The line of a `deadends =` that no list has followed.
    unmet: Option<u64>,
    /// The last line on which a Python function's parameters were declared.
    pub(super) declaration: u64,
    /// The last function that was called with a case.
    pub(super) solver: Option<Stem>,
    /// Codes in prose, each of which some case must turn out to have.
    pub(super) mentions: Vec<Token>,
}

impl Grammar {
    /// Reads a phrase. Returns `false` at the end of the input.
    pub(super) fn step(&mut self, cursor: &mut Cursor<'_>) -> Result<bool> {
        let token = *cursor.peek(0)?;
        self.label = self.label.and_then(|label| label.reaching(&token, cursor));
        let is_labelled = self.label.is_some_and(|label| label.role == Role::List);
        // C++'s `string target{"0202"}`.
        let is_initialiser = token.kind == Kind::Open('{')
            && self.label.is_some_and(|label| label.role == Role::Target);
        if token.is(&["def"]) {
            self.declaration = token.line;
        }
        if token.kind == Kind::End {
            return Ok(false);
        } else if let Some(len) = cursor.empty_list()? {
            cursor.pass(len)?;
            self.list(SafeBuilder::new(&cursor.context.lock), &token, cursor)?;
        } else if !is_initialiser && cursor.opens_list(is_labelled)? {
            self.list(cursor.list()?, &token, cursor)?;
        } else if !matches!(token.kind, Kind::Word | Kind::Item) {
            cursor.pass(1)?;
        } else if !self.name(&token, cursor)? {
            self.value(&token, cursor)?;
        }
        Ok(true)
    }

    /// Reads a heading, a binding or a value's name, if this token is one.
    fn name(&mut self, name: &Token, cursor: &mut Cursor<'_>) -> Result<bool> {
        if name.is_number() || name.is_meant_as_code() && cursor.kind(1)? != Kind::Colon {
            return Ok(false);
        }
        let (stem, next, last) = (Stem::of(name), *cursor.peek(1)?, cursor.place.last);
        let is_heading = next.kind == Kind::Colon || next.is_first || next.is_number();
        match stem.heading().filter(|_| is_heading || name.is(&[">>>", "given"])) {
            Some(Heading::Example) => {
                self.example = name.line..name.line + EXAMPLE_LINES;
                self.in_remarks &= !name.is_first && !next.is_number();
                self.is_english = name.text().is_ascii();
            }
            Some(Heading::Remarks) => (self.example, self.in_remarks) = (0..0, true),
            None => {}
        }
        // `if code == target:` binds nothing.
        let is_operand = last.kind == Kind::Compare || last.is(&["in"]) && !name.is_first;
        let is_heading = is_heading && stem.heading().is_some() && cursor.in_prose();
        if is_heading {
            self.label = None;
            cursor.pass(1)?;
        } else if !is_operand && let Some(value) = cursor.binding(0)? {
            let role = stem.role();
            if role == Role::List && name.is_name() && next.kind == Kind::Equals {
                self.unmet = Some(name.line);
            }
            if next.kind == Kind::Equals && cursor.peek(value)?.text() != name.text() {
                self.ledger.forget(name);
            }
            // In `deadends = string{"0201"}` the first name is the one that counts.
            if role != Role::Unknown || self.label.is_none() || value > 1 {
                self.label =
                    Some(Label { name: *name, role, depth: cursor.depth(), is_direct: true });
            }
            cursor.pass(value)?;
            // The value comes next even if the line ends, or the name stands right before it.
            cursor.place.last.kind = Kind::Equals;
        } else if let Some(value) = self.ledger.value_of(name).cloned() {
            self.variable(name, value, cursor)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes a list that began at `open`, and the target after it if there is one.
    fn list(&mut self, codes: SafeBuilder, open: &Token, cursor: &mut Cursor<'_>) -> Result<()> {
        let (context, label, line) = (cursor.context, self.label, open.line);
        let safe = context.safe(codes, Code::ZERO, line)?;
        let is_prose = self.in_remarks && label.is_none() && cursor.in_prose();
        let is_alone = open.kind == Kind::Open('[') && open.is_first && cursor.depth() == 0;
        let is_alone = is_alone && cursor.peek(0)?.is_first;
        let has_role = label.is_some_and(|label| label.role == Role::List);
        let has_codes = safe.blocked().any(|code| code != Code::ZERO);
        // A solution's own `deadends = set()`.
        let is_blank =
            open.kind == Kind::Open('(') && safe.blocked_count() == 0 && context.wants_targets();
        let form = if self.example.contains(&line) {
            self.example.end = cursor.place.last.line + EXAMPLE_LINES;
            if open.is_quoted {
                Form::Quoted
            } else {
                Form::Example { is_english: self.is_english }
            }
        } else if open.is_quoted {
            Form::Quoted
        } else if has_role && cursor.depth() == 0 && cursor.kind(0)? == Kind::Comma {
            Form::Labelled
        } else {
            Form::Plain
        };
        let list = List {
            safe,
            id: self.ledger.new_id(),
            line,
            form,
            is_data: has_role && !is_blank || is_alone || has_codes && !is_prose,
            is_labelled: has_role
                || is_alone
                || label.is_some_and(|l| Stem::of(&l.name).hints_at_list()),
        };
        if let Some(fault) = cursor.tail()?.filter(|_| list.is_data) {
            return Err(fault);
        }
        if let Some(label) = label.filter(|label| label.role != Role::Target) {
            self.ledger.bind(&label.name, Value::List(list.clone()));
        }
        if has_role {
            self.unmet = None;
        }
        let is_case = self.case(&list, false, cursor)?;
        self.label = None;
        if is_case || list.is_data {
            cursor.text.progress();
        }
        if !is_case && list.is_data {
            self.in_remarks = false;
            self.ledger.add_list(list, context)?;
        } else if !is_case && list.is_labelled {
            match self.ledger.target.is_some_and(|target| target.line + 1 >= line) {
                true => self.ledger.add_list(list, context)?,
                false => self.spare = Some(list),
            }
        }
        Ok(())
    }

    /// Takes a target that does not stand right after its list.
    pub(super) fn target(&mut self, target: Target, cursor: &Cursor<'_>) -> Result<()> {
        let is_near = |line: u64| line + 1 >= target.line;
        if self.ledger.list.is_none() {
            self.ledger.list = self.spare.take().filter(|list| is_near(list.line));
        }
        if self.ledger.list.is_none() && self.unmet.is_some_and(is_near) {
            return Err(no_list(target.line));
        }
        let count = self.ledger.count;
        self.ledger.add_target(target, cursor.context)?;
        if self.ledger.count > count {
            self.end_example(target.line);
        }
        Ok(())
    }

    pub(super) fn end_example(&mut self, line: u64) {
        self.example.end = self.example.end.min(line + 1);
        (self.in_remarks, self.spare) = (false, None);
    }
}

impl Label {
    /// The label as it stands at this token, if it reaches that far. It passes over types and
    /// constructors, but not over prose or operators.
    fn reaching(self, token: &Token, cursor: &Cursor<'_>) -> Option<Self> {
        let (last, is_inside) = (&cursor.place.last, cursor.depth() > self.depth);
        let goes_on = is_inside || last.kind == Kind::Equals || token.kind == Kind::Open('{');
        let reaches = match token.kind {
            _ if cursor.depth() < self.depth || token.is_first && !goes_on => false,
            Kind::Word => last.kind != Kind::Word || last.is(&["new"]),
            Kind::Comma => is_inside && matches!(self.role, Role::Start | Role::Lock),
            Kind::Open('"') => false,
            Kind::Item | Kind::Open(_) | Kind::Close(_) | Kind::Dot => true,
            kind => matches!(kind, Kind::Other('<' | '>' | '!' | '%')),
        };
        let is_call = last.is_name() && matches!(token.kind, Kind::Open('(' | '['));
        let is_direct = self.is_direct && (!is_call || Stem::of(last).makes_string());
        reaches.then_some(Self { is_direct, ..self })
    }
}
