//! A list and a target that stand together.
//!
//! ```text
//! case = (list | NAME of one) tail [","] [binding] (code | NAME of one) tail
//! ```

use ninja_safe_core::Code;

use super::cursor::Cursor;
use super::grammar::Grammar;
use super::ledger::{List, Target, Value};
use super::token::{Kind, Token};
use super::words::{Role, Stem};
use crate::error::{Fault, Result};

/// What stands after a list where its target would.
struct Candidate {
    target: Target,
    /// How many tokens it takes, and the name that they give it.
    len: usize,
    label: Option<Token>,
    is_by_name: bool,
    /// Whether it must be in a case: it is not the start, a plain number or used already.
    is_data: bool,
}

impl Grammar {
    /// Takes the name of a list or a target that was read earlier.
    pub(super) fn variable(
        &mut self,
        name: &Token,
        value: Value,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let is_reassigned = self.label.is_some_and(|label| label.name.text() == name.text());
        cursor.pass(1)?;
        let (next, after) = (cursor.kind(0)?, *cursor.peek(1)?);
        let is_changed = next == Kind::Dot && Stem::of(&after).changes_list()
            || next == Kind::Other('+') && (is_reassigned || after.kind == Kind::Equals)
            || next == Kind::Open('[') && is_reassigned;
        let (is_data, line) = match &value {
            Value::List(list) => (list.is_data, list.line),
            Value::Target(target) => (target.is_labelled, target.line),
        };
        if is_changed && is_data {
            return Err(Fault::new(
                name.line,
                format!("found a change to the value from line {line}"),
            ));
        }
        if let Value::List(list) = value
            && (!cursor.in_prose() || next == Kind::Comma)
        {
            cursor.tail()?;
            self.case(&List { line: name.line, ..list }, true, cursor)?;
        }
        Ok(())
    }

    /// Makes a case if a target stands right after a list, or after its name.
    pub(super) fn case(
        &mut self,
        list: &List,
        is_by_name: bool,
        cursor: &mut Cursor<'_>,
    ) -> Result<bool> {
        let Some(found) = self.candidate(list, is_by_name, cursor)? else { return Ok(false) };
        let target = found.target;
        if self.ledger.call(list, &target) {
            self.solver = self.solver.take().or(cursor.callee().cloned());
            return Ok(false);
        }
        if !self.is_case(list, is_by_name, &found, cursor)? {
            return Ok(false);
        }
        let is_call = is_by_name || found.is_by_name || cursor.callee().is_some();
        self.solver = cursor.callee().cloned().or(self.solver.take());
        cursor.pass(found.len)?;
        cursor.tail()?.map_or(Ok(()), Err)?;
        if let Some(name) = found.label {
            self.ledger.bind(&name, Value::Target(target));
        }
        self.ledger.pair(list.clone(), target, cursor.context)?;
        if is_call {
            self.ledger.call(list, &target);
        }
        self.end_example(target.line);
        Ok(true)
    }

    fn candidate(
        &mut self,
        list: &List,
        is_by_name: bool,
        cursor: &mut Cursor<'_>,
    ) -> Result<Option<Candidate>> {
        let first = *cursor.peek(0)?;
        let has_comma = first.kind == Kind::Comma || first.is(&["to"]) && !first.is_first;
        if !has_comma && (is_by_name || first.is_first && !list.is_data) {
            return Ok(None);
        }
        let mut at = usize::from(has_comma);
        if is_by_name && self.is_length_next(list, cursor)? {
            at += 2;
        }
        // In `deadends, target = [...], "0202"` the target's name has come already.
        let mut label = self
            .label
            .filter(|label| label.role == Role::Target && !is_by_name)
            .map(|label| label.name);
        if has_comma
            && self.ledger.target.is_none()
            && let Some(value) = cursor.binding(at)?
        {
            (label, at) = (Some(*cursor.peek(at)?), value);
        }
        let role = label.as_ref().map_or(Role::Unknown, |label| Stem::of(label).role());
        let at = cursor.unwrapped(at)?;
        let (token, after) = (*cursor.peek(at)?, *cursor.peek(at + 1)?);
        let is_key = after.kind == Kind::Colon && !after.is_first;
        if !matches!(role, Role::Target | Role::Unknown) || is_key {
            return Ok(None);
        }
        let (len, is_whole) = (at + 1, after.ends_phrase() || after.kind == Kind::Dot);
        if let Some(&Value::Target(target)) = self.ledger.value_of(&token)
            && has_comma
            && is_whole
        {
            let is_data = self.ledger.target.is_some_and(|waiting| waiting.id == target.id);
            return Ok(Some(Candidate { target, len, label, is_by_name: true, is_data }));
        }

        let is_labelled = role == Role::Target;
        // On a new line, a code may begin a sentence or a path.
        let is_placed = is_whole || is_labelled || has_comma || !token.is_first;
        let is_marked = token.is_meant_as_code() || token.looks_like_code(&cursor.context.lock);
        let is_code = match token.kind {
            _ if is_marked => is_placed,
            Kind::Word if token.is_name() => {
                token.code.is_some() && after.ends_phrase() && !is_by_name
            }
            Kind::Word if token.code.is_some() => is_labelled || after.ends_phrase(),
            // Any other number is a code that has lost its zeros, or else a slip.
            Kind::Word => list.is_data && is_whole && (!is_by_name || self.is_solver_call(cursor)),
            _ => false,
        };
        if !is_code {
            return Ok(None);
        }
        let code = cursor.code(&token)?;
        // `search(deadends, "0000", target)` passes the start.
        if code == Code::ZERO
            && after.kind == Kind::Comma
            && is_by_name
            && Stem::of(cursor.peek(len + 1)?).role() == Role::Target
        {
            return Ok(None);
        }
        let target = Target { code, id: self.ledger.new_id(), line: token.line, is_labelled };
        let is_data = is_labelled || code != Code::ZERO && (is_marked || list.is_data);
        Ok(Some(Candidate { target, len, label, is_by_name: false, is_data }))
    }

    /// C passes a list's length between it and the target.
    fn is_length_next(&self, list: &List, cursor: &mut Cursor<'_>) -> Result<bool> {
        let word = *cursor.peek(1)?;
        let is_length = match word.is_name() {
            true => self.ledger.value_of(&word).is_none(),
            false => word.is(&[&list.safe.blocked_count().to_string()]),
        };
        Ok(is_length && cursor.kind(2)? == Kind::Comma)
    }

    fn is_solver_call(&self, cursor: &Cursor<'_>) -> bool {
        cursor
            .callee()
            .is_some_and(|callee| callee.solves() || Some(callee) == self.solver.as_ref())
    }

    /// Whether a list and a target that stand together are a case. A solution passes its own empty
    /// lists, its start and its arguments around in the same way.
    fn is_case(
        &self,
        list: &List,
        is_by_name: bool,
        found: &Candidate,
        cursor: &Cursor<'_>,
    ) -> Result<bool> {
        let callee = cursor.callee();
        let is_assigned = self.label.is_some_and(|label| label.depth == cursor.depth());
        let is_default = self.declaration == list.line && list.safe.blocked_count() == 0;
        let is_sure = match is_by_name {
            _ if is_default && found.target.code == Code::ZERO && !found.is_by_name => false,
            true if !found.is_data && callee.is_some_and(Stem::looks_up) => return Ok(false),
            _ if self.is_solver_call(cursor) => true,
            true if !list.is_data => {
                return Ok(found.is_data && (list.is_labelled || found.is_by_name));
            }
            true => {
                found.is_data
                    || found.is_by_name
                        && (found.target.code != Code::ZERO || self.ledger.list.is_some())
            }
            false if list.is_data || found.is_data => true,
            // `seen, code = set(), "0000"`.
            false if is_assigned => return Ok(false),
            false => callee.is_none_or(Stem::has_no_name) && !found.is_by_name,
        };
        let message = "found what may be a case, or a solution's own call";
        if is_sure { Ok(true) } else { Err(Fault::new(list.line, message)) }
    }
}
