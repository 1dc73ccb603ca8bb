//! The harmless uses of a list or a target. Any other use may change the case, and is refused.
//!
//! A value may be passed whole, copied, converted, compared, measured or printed. Outside the call
//! of the solution, a program may also look at its items. A function's parameter of the same name
//! is another value, which the function may treat as it likes.

use super::scan::{Bracket, Scan};
use super::syntax::conversion;
use super::token::{Kind, Token, is_among};
use super::words::{INSPECTS, MEASURES, REMOVES, REORDERS, SHOWS, Word};
use crate::error::Result;

impl Scan<'_> {
    /// From the token after a value, passes its conversions and the brackets that close round it,
    /// down to `depth`. Also tells whether the value is then complete.
    pub(super) fn tail<'a>(&self, mut token: Token<'a>, depth: usize) -> (Token<'a>, bool) {
        loop {
            token = match token.kind {
                Kind::Close(']' | '}' | ')') if token.depth > depth => token.next(),
                // Rust's `as &[_]`.
                Kind::Word if token.is("as") && token.next().kind == Kind::Open('[') => {
                    token.next().past_brackets().unwrap_or(token.next())
                }
                // Python's copy, `[:]`.
                Kind::Open('[') if token.source.text[token.at..].starts_with(b"[:]") => {
                    token.next().next().next()
                }
                _ => match conversion(token) {
                    Some(after) => after,
                    None => break,
                },
            };
        }
        let is_complete = match token.kind {
            // A full stop.
            Kind::Dot => {
                let next = token.next();
                let is_call = next.next().kind == Kind::Open('(');
                !(next.is_attached && next.is_name() && next.text.is_ascii())
                    || next.text[0].is_ascii_uppercase() && !is_call
            }
            _ if token.is_first => true,
            Kind::Open('[') => !token.is_attached,
            Kind::Other('+') => false,
            Kind::Other(_) if token.next().kind == Kind::Equals => false,
            Kind::Other('-') if token.next().is_number() => true,
            Kind::Other(mark) => self.in_prose(token) || !"-/%^".contains(mark),
            _ => true,
        };
        (token, is_complete)
    }

    /// As [`tail`](Self::tail), for a value that is written out, which must be complete.
    pub(super) fn whole<'a>(&self, token: Token<'a>, depth: usize) -> Result<Token<'a>> {
        match self.tail(token, depth) {
            (after, true) if after.is_first || !after.is("if") => Ok(after),
            (after, _) => Err(after.refusal("found a value that the program changes, with {}")),
        }
    }

    /// Whether this use of the name of a list or a target leaves the case as it is.
    pub(super) fn is_harmless(&self, name: Token<'_>, is_list: bool) -> bool {
        let (after, is_complete) = self.tail(name.next(), name.depth);
        let mut calls = self.brackets.iter().rev().filter_map(Bracket::callee);
        let callee = calls.clone().find(|callee| !callee.converts());
        let is_shown = callee.is_some_and(|callee| callee.has(SHOWS) || callee.is(MEASURES));
        let feeds_solver = !is_shown && calls.any(|callee| self.is_solver(callee));
        let before = &name.source.text[..name.at];
        let is_spread = before.ends_with(b"...") || before.ends_with(b"[*");
        let is_joined = name.last == Kind::Other('+') || is_spread && after.kind == Kind::Comma;
        let alters = |callee: &Word| callee.has(if is_list { REMOVES } else { REORDERS });
        let is_altered = name.follows("del delete")
            || self.callee(name).is_some_and(alters)
            || name.follows("in") && after.is("if") && !after.is_first
            || name.is_first && name.depth == 0 && after.kind == Kind::Other('<');
        let is_set = |next: Token<'_>| match next.kind {
            Kind::Other('+' | '-') => next.next().kind == next.kind,
            kind => kind == Kind::Equals,
        };
        match after.kind {
            _ if self.is_out_of_scope(name) => true,
            _ if is_altered => false,
            Kind::Dot if !is_complete => {
                let method = after.next().word();
                let looks = method.is(MEASURES) || method.is(INSPECTS) && !feeds_solver;
                looks && !is_set(after.next().next())
            }
            _ if is_shown => true,
            // One item, unless it is set.
            Kind::Open('[') if !is_complete => {
                let is_item = after.next().next().kind == Kind::Close(']');
                is_item && !feeds_solver && after.past_brackets().is_some_and(|next| !is_set(next))
            }
            // A helper that is given just the list may turn it into the solution's type.
            _ if feeds_solver && callee.is_some_and(|callee| !self.is_solver(callee)) => {
                let is_alone = after.kind != Kind::Comma || after.next().text == name.text;
                is_list && is_complete && is_alone && name.last != Kind::Comma
            }
            _ if feeds_solver && self.solver_depth() > 0 => {
                self.tail(name.next(), self.solver_depth()).1 && !is_joined
            }
            _ => is_complete && !is_joined,
        }
    }

    /// If a name is set to something made of its own value, whether that is just a conversion, as
    /// in `deadends = set(deadends)`.
    pub(super) fn is_set_to_itself(&self, name: Token<'_>, value: Token<'_>) -> Option<bool> {
        let is_within = |token: &Token<'_>| token.depth > name.depth || !token.ends_phrase();
        let mut tokens = std::iter::once(value).chain(value.rest_of_line().take_while(is_within));
        let is_inert = |token: Token<'_>| match token.kind {
            Kind::Word => {
                token.text == name.text || token.word().converts() || token.is("self this")
            }
            kind => !matches!(kind, Kind::Colon | Kind::String | Kind::Other('+' | '-')),
        };
        let has_itself = tokens.clone().any(|token| token.is_name() && token.text == name.text);
        let (after, _) = self.tail(value.next(), value.depth);
        let is_converted = value.text == name.text && after.ends_phrase();
        has_itself.then(|| self.is_out_of_scope(name) || is_converted || tokens.all(is_inert))
    }

    /// Whether a name stands in a program's string, or in a function that has its own.
    fn is_out_of_scope(&self, name: Token<'_>) -> bool {
        let is_text = name.is_quoted() && !name.lexer.is_json && self.in_prose(name);
        is_text || self.function.is_some_and(|(line, _)| name.line > line)
    }

    /// Keeps track of the function whose parameters hide a name. Its body is the lines that are
    /// indented further than its first, which holds in nearly every language.
    pub(super) fn track_function(&mut self, token: Token<'_>) {
        let may_end = token.is_first && token.kind != Kind::Open('{');
        self.function
            .take_if(|&mut (line, indent)| may_end && token.line > line && token.indent <= indent);
        if token.kind == Kind::Open('(')
            && self.function.is_none()
            && !is_among(token.line_head, "if elif else for while switch match } it test")
            && !Word::new(token.last_text).has(SHOWS)
            && let Some(after) = token.past_brackets()
            && (after.kind == Kind::Open('{') || !after.ends_phrase() && after.kind != Kind::Dot)
            && token.onwards().any(|name| name.at < after.at && self.value_of(name).is_some())
        {
            self.function = Some((after.line, token.indent));
        }
    }
}
