//! How languages write a name with its value, a list and a conversion. Nothing here depends on
//! what was read before.
//!
//! ```text
//! binding = NAME [type] ("=" | ":" | "is")
//! code    = STRING | WORD | "String::from(" STRING ")"
//! list    = "[" {code} "]" | "{" {code} "}" | ["listOf"] "(" {code} ")" | "nil" | "String[0]"
//! ```

use ninja_safe_core::{Code, SafeBuilder};

use super::token::{Kind, Token};
use super::words::{MAKES_STRING, Role, Word};
use crate::error::{Fault, Result};
use crate::word::{block, check_listed, most_listed};

/// If this token names a value that follows, where that value begins.
pub(super) fn binding(name: Token<'_>) -> Option<Token<'_>> {
    let is_key = name.kind == Kind::String && !name.is_meant_as_code();
    if !name.is_name() && !is_key {
        return None;
    }
    let (next, has_role) = (name.next(), name.word().role() != Role::Unknown);
    let is_colon = next.kind == Kind::Colon;
    let is_type = |token: &Token<'_>| match token.kind {
        // `far[code] = 0` sets no `far`, and `Input: deadends = []` has no type.
        Kind::Word if token.is_number() => token.code.is_none(),
        Kind::Word => token.word().role() == Role::Unknown && (is_colon || token.is("string")),
        Kind::Close(']') | Kind::Other(';') => token.depth > name.depth,
        kind => matches!(kind, Kind::Open('[') | Kind::Dot | Kind::Other('<' | '>' | '?' | '"')),
    };
    let is_typed = is_colon || next.kind == Kind::Open('[') || has_role && next.is("string");
    let mut typed = name.rest_of_line().skip(is_colon.into()).skip_while(is_type);
    let equals = is_typed.then(|| typed.next()).flatten();
    if let Some(equals) = equals.filter(|t| t.kind == Kind::Equals && t.depth == name.depth) {
        return Some(equals.next());
    } else if is_colon || next.kind == Kind::Equals {
        return Some(next.next());
    } else if next.is_first || name.is_quoted() || is_key || name.is("from lock") {
        return None;
    }
    // C++ needs no `=` before braces, and prose needs none at all.
    let value = if next.is("is are at of from") { next.next() } else { next };
    let is_value = match value.kind {
        Kind::Open(_) if !value.next().is_meant_as_code() => false,
        Kind::Open('{') if value.is_attached => !name.is("string str"),
        Kind::Open(bracket) => has_role && (bracket == '(' || !value.is_attached),
        _ => has_role && value.code.is_some() && !value.is_name(),
    };
    is_value.then_some(value)
}

/// The string in `String::from("0201")` or in `"\"0201\""`, or else the token itself.
pub(super) fn unwrapped(token: Token<'_>) -> Token<'_> {
    let is_path = |t: &Token<'_>| t.kind == Kind::Dot || t.is_name() && !t.is_first;
    let open = if token.is_name() { token.onwards().skip(1).find(|t| !is_path(t)) } else { None };
    let wraps = |open: &Token<'_>| match open.kind {
        Kind::Open('(') => Word::new(open.last_text).is(MAKES_STRING),
        _ => token.kind == Kind::Open('"') && token.next().next().kind == Kind::Close('"'),
    };
    let inside = open.or(Some(token)).filter(wraps).map(Token::next);
    inside
        .filter(|inside| inside.kind == Kind::String && inside.depth > token.depth)
        .unwrap_or(token)
}

/// If `.to_string()` or its like begins here, the token after it.
pub(super) fn conversion(dot: Token<'_>) -> Option<Token<'_>> {
    let method = (dot.kind == Kind::Dot).then(|| dot.next()).filter(Token::is_name)?;
    let mut open = method.next();
    // Rust's `collect::<Vec<_>>()`.
    if open.kind == Kind::Dot && open.next().kind == Kind::Other('<') {
        open = open.onwards().find(|token| token.kind == Kind::Open('('))?;
    }
    let is_called =
        open.kind == Kind::Open('(') && open.is_attached || open.kind == Kind::Open('{');
    let after = if is_called { open.past_brackets()? } else { open };
    let mut arguments = open.onwards().take_while(|token| token.at < after.at);
    let converts = |token: Token<'_>| token.is_name() && token.word().converts();
    let is_inert = |token: Token<'_>| match token.kind {
        Kind::Word if token.last == Kind::Dot => converts(token),
        kind => !matches!(kind, Kind::String | Kind::Other('+' | '-')),
    };
    let is_conversion = match () {
        () if method.is("map") => arguments.clone().any(converts) && arguments.all(is_inert),
        () if method.is("slice") => arguments.count() == 2,
        () => converts(method) && arguments.all(is_inert),
    };
    is_conversion.then_some(after)
}

fn follows_list_maker(open: Token<'_>) -> bool {
    matches!(open.last, Kind::Other('>' | '!'))
        || open.last == Kind::Word && Word::new(open.last_text).makes_list()
}

/// Whether a bracket holds an index, or the arguments of a call.
fn is_index(open: Token<'_>) -> bool {
    let follows_name = open.last == Kind::Word && open.last_text.is_ascii();
    let follows_value = follows_name || matches!(open.last, Kind::Close(']' | ')'));
    open.is_attached && follows_value && !follows_list_maker(open)
}

/// Whether a bracket begins its line outside all others, as a list does in LeetCode's test box.
pub(super) fn stands_alone(open: Token<'_>) -> bool {
    open.kind == Kind::Open('[') && open.is_first && open.depth == 0
}

/// If an empty list begins here, the token after it.
pub(super) fn empty_list(open: Token<'_>) -> Option<Token<'_>> {
    let Kind::Open(bracket @ ('[' | '{' | '(')) = open.kind else {
        return open.is("nil").then(|| open.next());
    };
    let inside = open.next();
    let is_sized = open.follows("string") && inside.is("0");
    let close = if is_sized { inside.next() } else { inside };
    let after = matches!(close.kind, Kind::Close(']' | '}' | ')')).then(|| close.next())?;
    let is_type = after.is_attached && after.is_name()
        || after.kind == Kind::Open('{') && (bracket == '(' || !after.is_first);
    let is_list = match bracket {
        '[' => is_sized || !is_index(open),
        '(' => follows_list_maker(open) || matches!(open.last, Kind::Equals | Kind::Close(']')),
        _ => true,
    };
    (is_list && !is_type).then_some(after)
}

/// Whether a list of codes begins here. One with a slip in it must count, so that it is refused.
pub(super) fn opens_list(open: Token<'_>, is_labelled: bool) -> bool {
    let Kind::Open(bracket @ ('[' | '{' | '(')) = open.kind else { return false };
    let (first, is_alone) = (unwrapped(open.next()), stands_alone(open));
    if bracket != '{' && is_index(open) || !matches!(first.kind, Kind::Word | Kind::String) {
        return false;
    } else if bracket == '[' && first.is_meant_as_code() && first.code != Some(Code::ZERO) {
        return true;
    }
    let mut next = if first.depth > open.depth + 1 { first.next().next() } else { first.next() };
    while let Some(after) = conversion(next) {
        next = after;
    }
    let (is_lone, is_code) = (matches!(next.kind, Kind::Close(_)), first.code.is_some());
    let second = if is_lone || next.kind == Kind::Comma { unwrapped(next.next()) } else { next };
    let may_be_aside = bracket == '(' && !follows_list_maker(open);
    match first.kind {
        _ if may_be_aside && is_lone && !is_labelled => false,
        // A type's size: `[2]string{`.
        Kind::Word if is_lone && second.is_attached && second.is_name() => false,
        _ if is_labelled => !first.is_name() || is_code && next.ends_phrase(),
        // A search's first state, such as `("0000", 0)`, is no list.
        _ if first.code == Some(Code::ZERO) => {
            is_lone || second.is_meant_as_code() || second.code.is_some()
        }
        Kind::String => first.is_meant_as_code(),
        // A Markdown link has this form too.
        _ if first.is_name() => {
            is_alone && is_code && next.ends_phrase() && second.kind != Kind::Open('(')
        }
        _ if is_alone && (next.kind == Kind::Comma || second.kind == Kind::End) => true,
        _ if first.looks_like_code() => !may_be_aside || next.ends_phrase(),
        _ if !is_code || bracket == '(' => false,
        _ => second.code.is_some() && !second.is_name() || is_alone && second.is_first,
    }
}

/// Reads the list that begins here, and gives the token after it.
pub(super) fn list(open: Token<'_>) -> Result<(SafeBuilder, Token<'_>)> {
    let (lock, mut listed, mut token) = (&open.source.context.lock, 0, open.next());
    let mut blockages = SafeBuilder::new(lock);
    let hint = |fault: Fault, at: Token<'_>| match at.kind {
        Kind::Other('?' | '/') => {
            fault.and("; patterns and blocked turns need the codes, jsonl or csv format")
        }
        _ => fault,
    };
    while token.depth > open.depth {
        token = unwrapped(token);
        token = match token.kind {
            Kind::Comma | Kind::Other(';') | Kind::Close(']' | '}' | ')') => token.next(),
            // C++'s `"0201"s`.
            Kind::Word if token.last == Kind::String && token.is("s sv") => token.next(),
            Kind::Word | Kind::String => {
                let code = token.to_code().map_err(|fault| hint(fault, token.next()))?;
                block(&mut blockages, code, token.line)?;
                let (more, next) = token.block_run(&mut blockages);
                listed += 1 + more;
                check_listed(listed, most_listed(lock), next.line)?;
                next
            }
            _ => conversion(token).ok_or_else(|| {
                let found = if token.kind == Kind::Dot { b"..." } else { token.text };
                let expected = format!("a code or the end of the list from line {}", open.line);
                hint(Fault::found(token.line, found, expected), token)
            })?,
        };
    }
    Ok((blockages, token))
}
