//! The parts of the grammar that need no memory of what came before.
//!
//! ```text
//! binding = NAME [type] ("=" | ":" | "is")
//! code    = ITEM | WORD | maker "(" ITEM ")"
//! list    = "[" {code} "]" | "{" {code} "}" | [maker] "(" {code} ")" | "nil" | "String[0]"
//! tail    = {closing bracket | "." conversion}
//! ```

use ninja_safe_core::{Code, SafeBuilder, excerpt};

use super::cursor::Cursor;
use super::token::{Kind, Token};
use super::words::{Role, Stem};
use crate::context::has_extension;
use crate::error::{Fault, Result};
use crate::word::{block, code, padded_code};

/// The most tokens in a type, a qualified name or a conversion's arguments.
const REACH: usize = 32;

impl Cursor<'_> {
    /// If the token at `at` names a value that follows, where that value begins.
    pub(super) fn binding(&mut self, at: usize) -> Result<Option<usize>> {
        let name = *self.peek(at)?;
        let is_key = name.kind == Kind::Item && !name.is_meant_as_code();
        if !name.is_name() && !is_key {
            return Ok(None);
        }
        let (next, has_role) = (*self.peek(at + 1)?, Stem::of(&name).role() != Role::Unknown);
        let is_typed =
            matches!(next.kind, Kind::Colon | Kind::Open('[')) || has_role && next.is(&["string"]);
        if is_typed && let Some(end) = self.type_end(at + 1)? {
            return Ok(Some(end + 1));
        }
        if matches!(next.kind, Kind::Equals | Kind::Colon) {
            return Ok(Some(at + 2));
        }
        if next.is_first || name.is_quoted || is_key || name.is(&["from", "lock"]) {
            return Ok(None);
        }
        // C++ needs no `=` before braces, and prose needs none at all.
        let skip = usize::from(next.is(&["is", "are", "at", "of", "from"]));
        let value = *self.peek(at + 1 + skip)?;
        let is_value = match value.kind {
            Kind::Open('{') if value.is_attached => !name.is(&["string", "str"]),
            Kind::Open('(') if value.is_attached => has_role,
            Kind::Open(_) => has_role && !value.is_attached,
            _ => has_role && value.code.is_some() && !value.is_name(),
        };
        let is_listed =
            !matches!(value.kind, Kind::Open(_)) || self.peek(at + 2 + skip)?.is_meant_as_code();
        Ok((is_value && is_listed).then_some(at + 1 + skip))
    }

    /// Where the `=` is, if only a type or the sizes of an array come before it.
    fn type_end(&mut self, from: usize) -> Result<Option<usize>> {
        let (mut depth, is_colon) = (0, self.kind(from)? == Kind::Colon);
        for at in from + usize::from(is_colon)..from + REACH {
            let token = *self.peek(at)?;
            match token.kind {
                _ if token.is_first => break,
                Kind::Equals if depth == 0 => return Ok(Some(at)),
                Kind::Open('[') => depth += 1,
                Kind::Close(']') if depth > 0 => depth -= 1,
                // `far[code] = 0` sets no `far`, and `Input: deadends = []` has no type.
                Kind::Word if token.code.is_some() && token.is_number() => break,
                Kind::Word if Stem::of(&token).role() != Role::Unknown => break,
                Kind::Word if is_colon || token.is_number() || token.is(&["string"]) => {}
                Kind::Dot | Kind::Other('<' | '>' | '?' | '"') => {}
                Kind::Other(';') if depth > 0 => {}
                _ => break,
            }
        }
        Ok(None)
    }

    /// Where the value is that begins at `at`: past `String::from(`, if that stands there.
    pub(super) fn unwrapped(&mut self, at: usize) -> Result<usize> {
        let mut name = at + usize::from(self.peek(at)?.is(&["new"]));
        while name < at + REACH && self.peek(name)?.is_name() {
            match self.kind(name + 1)? {
                Kind::Dot => name += 2,
                Kind::Open('(') if Stem::of(self.peek(name)?).makes_string() => {
                    return Ok(if self.kind(name + 2)? == Kind::Item { name + 2 } else { at });
                }
                _ => break,
            }
        }
        Ok(at)
    }

    /// The code that a token must be.
    pub(super) fn code(&self, token: &Token) -> Result<Code> {
        let read = || {
            let is_json = token.kind == Kind::Word && has_extension(&self.context.input, &["json"]);
            let read = if is_json { padded_code } else { code };
            read(&self.context.lock, token.text(), token.line)
        };
        token.code.map_or_else(read, Ok)
    }

    /// If an empty list is next, its length in tokens.
    pub(super) fn empty_list(&mut self) -> Result<Option<usize>> {
        let (last, open) = (self.place.last, *self.peek(0)?);
        let Kind::Open(bracket @ ('[' | '{' | '(')) = open.kind else {
            return Ok(open.is(&["nil"]).then_some(1));
        };
        let len = 2 + usize::from(last.is(&["string"]) && self.peek(1)?.is(&["0"]));
        if !matches!(self.kind(len - 1)?, Kind::Close(']' | '}' | ')')) {
            return Ok(None);
        }
        let after = *self.peek(len)?;
        let is_type = after.is_attached && after.is_name()
            || after.kind == Kind::Open('{') && (bracket == '(' || !after.is_first);
        let is_list = match bracket {
            '[' => len == 3 || !self.is_index(&open),
            '(' => self.follows_maker() || matches!(last.kind, Kind::Equals | Kind::Close(']')),
            _ => true,
        };
        Ok((is_list && !is_type).then_some(len))
    }

    fn follows_maker(&self) -> bool {
        let last = &self.place.last;
        matches!(last.kind, Kind::Other('>' | '!'))
            || last.kind == Kind::Word && Stem::of(last).makes_list()
    }

    /// Whether a bracket holds an index, or the arguments of a call.
    fn is_index(&self, open: &Token) -> bool {
        let last = &self.place.last;
        let is_name = last.kind == Kind::Word && last.text().is_ascii();
        open.is_attached
            && (is_name || matches!(last.kind, Kind::Close(']' | ')')))
            && !self.follows_maker()
    }

    /// Whether a list of codes is next. One with a slip in it must count, so that it is refused.
    pub(super) fn opens_list(&mut self, is_labelled: bool) -> Result<bool> {
        let open = *self.peek(0)?;
        let Kind::Open(bracket @ ('[' | '{' | '(')) = open.kind else { return Ok(false) };
        if bracket != '{' && self.is_index(&open) {
            return Ok(false);
        }
        let at = self.unwrapped(1)?;
        let first = *self.peek(at)?;
        let is_alone = bracket == '[' && open.is_first && self.depth() == 0;
        if is_alone && first.kind == Kind::Item && first.code.is_some_and(|code| code != Code::ZERO)
        {
            return Ok(true);
        }
        if !matches!(first.kind, Kind::Word | Kind::Item) {
            return Ok(false);
        }
        let mut end = at + 1 + usize::from(at > 1);
        while end < REACH
            && let Some(len) = self.conversion_len(end)?
        {
            end += len;
        }
        let next = *self.peek(end)?;
        let is_lone = matches!(next.kind, Kind::Close(_));
        let second = *self.peek(end + usize::from(next.kind == Kind::Comma || is_lone))?;
        if bracket == '(' && is_lone && !is_labelled && !self.follows_maker() {
            return Ok(false);
        }
        Ok(match first.kind {
            // A type's size: `[2]string{`.
            Kind::Word if is_lone && second.is_attached && second.is_name() => false,
            _ if is_labelled => !first.is_name() || first.code.is_some() && next.ends_phrase(),
            // A search's first state, such as `("0000", 0)`, is no list.
            _ if first.code == Some(Code::ZERO) => {
                let second = self.unwrapped(end + usize::from(next.kind == Kind::Comma))?;
                let second = self.peek(second)?;
                is_lone || second.is_meant_as_code() || second.code.is_some()
            }
            Kind::Item => first.is_meant_as_code(),
            _ if first.is_name() => {
                is_alone
                    && first.code.is_some()
                    && next.ends_phrase()
                    && second.kind != Kind::Open('(')
            }
            _ if is_alone && (next.kind == Kind::Comma || second.kind == Kind::End) => true,
            _ if first.looks_like_code(&self.context.lock) => {
                bracket != '(' || next.ends_phrase() || self.follows_maker()
            }
            _ => {
                let is_pair = second.code.is_some() && !second.is_name();
                first.code.is_some() && bracket != '(' && (is_pair || is_alone && second.is_first)
            }
        })
    }

    /// Reads a list, from its opening bracket to just past its closing one.
    pub(super) fn list(&mut self) -> Result<SafeBuilder> {
        let (depth, opened) = (self.depth(), self.peek(0)?.line);
        let (mut blockages, mut listed) = (SafeBuilder::new(&self.context.lock), 0);
        self.pass(1)?;
        while self.depth() > depth {
            let at = self.unwrapped(0)?;
            self.pass(at)?;
            let token = *self.peek(0)?;
            let follows_code = token.is_attached && self.place.last.kind != Kind::Comma;
            match token.kind {
                Kind::Comma | Kind::Other(';') | Kind::Close(']' | '}' | ')') => self.pass(1)?,
                // C++'s `"0201"s`.
                Kind::Word if follows_code && token.is(&["s", "sv"]) && listed > 0 => {
                    self.pass(1)?
                }
                Kind::Word | Kind::Item => {
                    let code = self.code(&token).map_err(|fault| self.if_compound(1, fault))?;
                    block(&mut blockages, code, token.line)?;
                    self.pass(1)?;
                    listed += 1 + self.run(&mut blockages);
                    self.text.check_listed(&blockages, listed)?;
                    self.text.progress();
                }
                _ if self.conversion()? => {}
                _ => {
                    let found = if token.kind == Kind::Dot { b"..." } else { token.text() };
                    let expected = format!("a code or the end of the list from line {opened}");
                    return Err(self.if_compound(0, Fault::found(token.line, found, expected)));
                }
            }
        }
        Ok(blockages)
    }

    /// Adds to a fault if the token `at` shows a pattern or a blocked turn without quotes.
    fn if_compound(&mut self, at: usize, fault: Fault) -> Fault {
        match self.peek(at).map(|token| token.kind) {
            Ok(Kind::Other('?' | '/')) => {
                fault.and("; patterns and blocked turns need the codes, jsonl or csv format")
            }
            _ => fault,
        }
    }

    /// Passes `.to_string()` or its like, if that is next.
    fn conversion(&mut self) -> Result<bool> {
        let len = self.conversion_len(0)?;
        self.pass(len.unwrap_or(0))?;
        Ok(len.is_some())
    }

    fn conversion_len(&mut self, at: usize) -> Result<Option<usize>> {
        if self.kind(at)? != Kind::Dot || !Stem::of(self.peek(at + 1)?).converts() {
            return Ok(None);
        }
        let (mut len, mut depth) = (2, 0);
        while len < REACH {
            let token = *self.peek(at + len)?;
            let is_generic =
                token.kind == Kind::Dot && self.kind(at + len + 1)? == Kind::Other('<');
            match token.kind {
                _ if token.looks_like_code(&self.context.lock) => break,
                Kind::Open('(') | Kind::Other('<') if token.is_attached || depth > 0 => depth += 1,
                Kind::Close(')') | Kind::Other('>') if depth > 0 => depth -= 1,
                _ if depth == 0 && !is_generic => return Ok(Some(len)),
                _ => {}
            }
            len += 1;
        }
        Ok(None)
    }

    /// Passes the brackets that close round a value, and its conversions. If the program then
    /// works on the value, returns the refusal that is due should the value be used.
    pub(super) fn tail(&mut self) -> Result<Option<Fault>> {
        loop {
            let token = *self.peek(0)?;
            let is_computed = match token.kind {
                Kind::Close(']' | '}' | ')') if !token.is_first || self.depth() > 0 => {
                    self.pass(1)?;
                    continue;
                }
                Kind::Dot if self.conversion()? => continue,
                // Rust's `as &[_]`.
                Kind::Word if token.is(&["as"]) && self.kind(3)? == Kind::Close(']') => {
                    self.pass(3)?;
                    continue;
                }
                Kind::Dot => {
                    let method = self.peek(1)?;
                    method.is_attached && method.text().first().is_some_and(u8::is_ascii_lowercase)
                }
                Kind::Open('[') => token.is_attached,
                Kind::Other('+') => !token.is_first,
                Kind::Other('-') => {
                    !token.is_first && !self.peek(1)?.is_number() && !self.in_prose()
                }
                _ => token.is(&["if"]) && !token.is_first,
            };
            let found = || excerpt(token.text());
            let message = || format!("found a value that the program changes, with {}", found());
            return Ok(is_computed.then(|| Fault::new(token.line, message())));
        }
    }
}
