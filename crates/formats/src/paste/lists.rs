//! Decides whether a list is a case's blockages or a solution's own variable (`seen = ["0000"]`). If a
//! target follows the list or its name, as in `openLock(deadends, "0202")`, the two become a case.

use ninja_safe_core::{Code, SafeBuilder};

use super::cases::{Form, List, Target};
use super::scan::{Bracket, EXAMPLE_LINES, Label, Scan, Value};
use super::syntax::{binding, stands_alone, unwrapped};
use super::token::{Kind, Token};
use super::words::{LOOKS_UP, Role, SOLVES, Word};
use crate::error::{Fault, Result};

impl<'a> Scan<'a> {
    /// Takes the list that is written from `open` to before `after`.
    pub(super) fn list(
        &mut self,
        codes: SafeBuilder,
        open: Token<'a>,
        mut after: Token<'a>,
    ) -> Result<Token<'a>> {
        let (context, line) = (open.source.context, open.line);
        let safe = context.safe(codes, Code::ZERO, line)?;
        let (has_role, is_alone) =
            (self.role() == Role::List, stands_alone(open) && after.is_first);
        let is_prose = self.in_remarks && self.label.is_none() && self.in_prose(open);
        // A solution's own `deadends = set()`.
        let is_blank = open.kind == Kind::Open('(') && safe.blocked_count() == 0;
        let is_data = has_role && !(is_blank && context.wants_targets())
            || is_alone
            || !is_prose && safe.blocked().any(|code| code != Code::ZERO);
        let hints = |label: Label<'a>| label.name.word().has("dead block jam forbid");
        let is_labelled = has_role || is_alone || self.label.is_some_and(hints);
        let is_example = self.example.contains(&line);
        let form = match () {
            () if open.is_quoted() => Form::Quoted,
            () if is_example && self.is_translation => Form::Translation,
            () if is_example => Form::Example,
            () if has_role && open.depth == 0 && after.kind == Kind::Comma => Form::Labelled,
            () => Form::Plain,
        };
        let list = List { safe, id: open.at, line, form, is_data, is_labelled };
        if is_example {
            self.example.end = after.line + EXAMPLE_LINES;
        }
        self.missing_list.take_if(|_| has_role);
        if let Some(label) = self.label.filter(|label| label.role != Role::Target) {
            self.bind(label.name.text, Value::List(list.clone()));
        }
        // A string that holds just the list.
        if open.last == Kind::Open('"') && after.kind == Kind::Close('"') {
            after = after.next();
        }
        let floor = self.solver_depth();
        after = if is_data { self.whole(after, floor)? } else { self.tail(after, floor).0 };
        let end = self.case(&list, false, after)?;
        let follows_target = self.cases.target.is_some_and(|target| target.line + 1 >= line);
        match end {
            Some(_) => {}
            None if is_data || is_labelled && follows_target => {
                self.in_remarks &= !is_data;
                self.cases.add_list(list)?;
            }
            None if is_labelled => self.doubtful_list = Some(list),
            None => {}
        }
        self.label = None;
        Ok(end.unwrap_or(after))
    }

    /// The depth inside the call of the solution, whose bracket is no part of any value.
    pub(super) fn solver_depth(&self) -> usize {
        let solves = |bracket: &Bracket| bracket.callee().is_some_and(|callee| callee.has(SOLVES));
        self.brackets.iter().rposition(solves).map_or(0, |outside| outside + 1)
    }

    /// Takes the name of a list or a target that was read earlier.
    pub(super) fn variable(&mut self, name: Token<'a>, value: Value) -> Result<Token<'a>> {
        let (next, past_conversions) = (name.next(), self.tail(name.next(), name.depth).0);
        // C++ copies an array as `(codes, codes + 5)`.
        let is_end = |list: &List| {
            next.kind == Kind::Other('+') && next.next().is(&list.safe.blocked_count().to_string())
        };
        let Value::List(list) = &value else {
            return value.check_use(name, self.is_harmless(name, false)).map(|()| next);
        };
        value.check_use(name, is_end(list) || self.is_harmless(name, true))?;
        // A change through another name is a change too.
        if let Some(alias) = self.label.filter(|_| name.last == Kind::Equals && next.is_first) {
            self.bind(alias.name.text, value.clone());
        }
        let (after, _) = self.tail(next, self.solver_depth());
        let list = List { line: name.line, ..list.clone() };
        Ok(self.case(&list, true, after)?.unwrap_or(past_conversions))
    }

    /// Makes a case if a target stands at `first`, right after a list or its name. Gives the token
    /// after that target.
    fn case(&mut self, list: &List, by_name: bool, first: Token<'a>) -> Result<Option<Token<'a>>> {
        let has_comma = first.kind == Kind::Comma || first.is("to") && !first.is_first;
        if !has_comma && (by_name || first.is_first && !list.is_data) {
            return Ok(None);
        }
        let mut token = if has_comma { first.next() } else { first };
        // C passes a list's length between it and the target.
        let is_length = |word: Token<'a>| match word.is_name() {
            true => self.value_of(word).is_none(),
            false => word.is(&list.safe.blocked_count().to_string()),
        };
        if by_name && is_length(token) && token.next().kind == Kind::Comma {
            token = token.next().next();
        }
        // In `deadends, target = [...], "0202"` the target's name has come already.
        let mut label = self.label.filter(|label| label.role == Role::Target && !by_name);
        if let Some(value) = binding(token).filter(|_| has_comma && self.cases.target.is_none()) {
            (label, token) = (Some(Label::new(token)), value);
        }
        let (role, token) = (label.map_or(Role::Unknown, |l| l.role), unwrapped(token));
        let (after, callee) = (token.next(), self.callee(first).cloned());
        let is_key = matches!(after.kind, Kind::Colon | Kind::Equals) && !after.is_first;
        if !matches!(role, Role::Target | Role::Unknown) || is_key {
            return Ok(None);
        }

        let (is_labelled, is_whole) =
            (role == Role::Target, after.ends_phrase() || after.kind == Kind::Dot);
        let in_solver = callee.as_ref().is_some_and(|callee| self.is_solver(callee));
        // `seen, code = set(), "0000"`.
        let is_assigned = self.label.is_some_and(|label| label.name.depth == first.depth);
        let is_marked = token.is_meant_as_code() || token.looks_like_code();
        let is_code = match token.kind {
            // On a new line, a code may begin a sentence or a path.
            _ if is_marked => is_whole || is_labelled || has_comma || !token.is_first,
            Kind::Word if token.is_name() => {
                token.code.is_some() && after.ends_phrase() && !by_name
            }
            Kind::Word if token.code.is_some() => is_labelled || after.ends_phrase(),
            // Any other number or string in a target's place is a slip, and is refused below.
            Kind::Word => list.is_data && is_whole && (!by_name || in_solver),
            Kind::String if by_name => token.text.is_empty() && in_solver,
            Kind::String => has_comma && (is_labelled || label.is_none() && !is_assigned),
            _ => false,
        };
        // `is_due` says that the target must be in a case: it is not the start, or used already.
        let (target, is_named, is_due) = match self.value_of(token) {
            Some(&Value::Target(target)) if has_comma && is_whole => {
                (target, true, self.cases.target.is_some_and(|waiting| waiting.id == target.id))
            }
            _ if !is_code => return Ok(None),
            _ => {
                let (code, id, line) = (token.to_code()?, token.at, token.line);
                let is_due = is_labelled || code != Code::ZERO && (is_marked || list.is_data);
                (Target { code, id, line, is_labelled }, false, is_due)
            }
        };
        let is_zero = target.code == Code::ZERO;
        // `search(deadends, "0000", target)` passes the start.
        let is_start = by_name && is_zero && !is_named && after.kind == Kind::Comma;
        if is_start && after.next().word().role() == Role::Target {
            return Ok(None);
        } else if is_named && self.cases.call(list.id, target.id) {
            self.solver = self.solver.take().or(callee);
            return Ok(None);
        }

        // A solution passes its own empty lists, its start and its arguments round in the same way.
        let is_default = token.line_head == b"def" && list.safe.blocked_count() == 0 && is_zero;
        let is_case = match by_name {
            _ if is_default && !is_named => None,
            true if !is_due && callee.as_ref().is_some_and(|c| c.has(LOOKS_UP)) => Some(false),
            _ if in_solver => Some(true),
            true if !list.is_data => Some(is_due && (list.is_labelled || is_named)),
            true => (is_due || is_named && (!is_zero || self.cases.list.is_some())).then_some(true),
            false if list.is_data || is_due => Some(true),
            false if is_assigned => Some(false),
            false => (!callee.as_ref().is_some_and(Word::has_letters) && !is_named).then_some(true),
        };
        let doubt = || Fault::new(list.line, "found what may be a case, or a solution's own call");
        if !is_case.ok_or_else(doubt)? {
            return Ok(None);
        }
        let after = if after.kind == Kind::Close('"') { after.next() } else { after };
        let end = self.whole(after, first.depth)?;
        if let Some(label) = label {
            self.bind(label.name.text, Value::Target(target));
        }
        self.cases.pair(list.clone(), target)?;
        if by_name || is_named || callee.is_some() {
            self.cases.call(list.id, target.id);
        }
        self.solver = callee.or(self.solver.take());
        self.end_case(target.line);
        Ok(Some(end))
    }

    /// Notes that a case has ended on this line.
    pub(super) fn end_case(&mut self, line: u64) {
        self.example.end = self.example.end.min(line + 1);
        (self.in_remarks, self.doubtful_list) = (false, None);
        // A statement's names are not the program's.
        if self.cases.found.last().is_some_and(|(list, _)| list.form.is_example()) {
            self.names.clear();
        }
    }
}
