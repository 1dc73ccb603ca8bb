//! Tells what a word or a bracket is from the text just after it. Nothing here passes any text.

use ninja_safe_core::{Code, Lock};

use super::tokens::{self, Token};
use crate::fields::Field;

pub(super) fn is_any(word: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(word))
}

/// A name without the number that tells it from its like: `target` for `target_2`.
fn stem(word: &[u8]) -> &[u8] {
    &word[..word.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |last| last + 1)]
}

pub(super) fn is_label(word: &[u8]) -> bool {
    Field::named(stem(word)) == Some(Field::Blocked)
        || is_any(stem(word), &["dead_ends", "dead-ends"])
}

pub(super) fn is_target(word: &[u8]) -> bool {
    is_any(stem(word), &["target"])
}

/// Whether round brackets after this word hold a list's items, and not any other arguments.
pub(super) fn makes_a_list(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    is_any(&word, &["of", "new", "c", "w", "qw", "vec", "vector", "seq", "tuple"])
        || ["list", "array", "set"].iter().any(|kind| {
            let kind = kind.as_bytes();
            let word = word.strip_suffix(b"of").unwrap_or(&word);
            let before = word.strip_suffix(kind).unwrap_or(b"?");
            is_any(before, &["", "as", "empty", "mutable", "array", "linked", "hash", "frozen"])
        })
}

fn has_digit(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit)
}

fn kinds(text: &[u8]) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens::all(text).map(|(token, _)| token)
}

/// The tokens up to the end of the line, with their ends.
pub(super) fn on_line(text: &[u8]) -> impl Iterator<Item = (Token<'_>, usize)> + Clone {
    tokens::all(text).take_while(|&(token, _)| token != Token::LineEnd)
}

/// Whether a comment begins here. One that holds a whole labelled case is an example, and is read.
pub(super) fn is_comment(text: &[u8]) -> bool {
    let has = |is: fn(&[u8]) -> bool| {
        on_line(text).any(|(token, _)| matches!(token, Token::Word(word) if is(word)))
    };
    let begins = matches!(text, [b'/', b'/', ..] | [b'#', ..])
        && !text.get(1).is_some_and(u8::is_ascii_digit);
    begins && !(has(is_label) && has(is_target))
}

/// Whether the next thing, on this line or a later one, is an opening bracket.
pub(super) fn is_bracket_next(text: &[u8]) -> bool {
    matches!(kinds(text).find(|&token| token != Token::LineEnd), Some(Token::Open(_)))
}

/// The value that the text after a name assigns to it, past any type or wrapper, and its end.
pub(super) fn assigned_value<'a>(after: &'a [u8], lock: &Lock) -> Option<(&'a [u8], usize)> {
    let (mut assigned, mut previous) = (false, Token::Space);
    for (token, end) in tokens::all(after).take(16) {
        match token {
            Token::Assign => assigned = true,
            // C++: `target{"0202"}`.
            Token::Open('{' | '(') if end == 1 && after.get(1) == Some(&b'"') => assigned = true,
            Token::Word(word) if assigned && previous == Token::Quote => {
                // The whole string, so that an odd character in it is not dropped.
                let more = on_line(&after[end..]).take_while(|&(token, _)| token != Token::Quote);
                let whole = end + more.last().map_or(0, |(_, more)| more);
                return Some((&after[end - word.len()..whole], whole));
            }
            Token::Word(word)
                if previous == Token::Assign && is_value(word, &after[end..], lock) =>
            {
                return Some((word, end));
            }
            Token::LineEnd if previous == Token::Assign => continue,
            Token::Word(_) if !assigned => return None,
            Token::Open('[' | '{') if previous == Token::Assign => return None,
            Token::LineEnd | Token::Comma => return None,
            _ => {}
        }
        previous = token;
    }
    None
}

/// Whether an unquoted word is meant as a code. On a lock with letters, so that words can be
/// codes, it must also end its phrase.
pub(super) fn is_value(word: &[u8], after: &[u8], lock: &Lock) -> bool {
    let ends =
        matches!(kinds(after).next(), None | Some(Token::LineEnd | Token::Close | Token::Comma));
    word[0].is_ascii_digit() || ends && lock.try_code(word).is_some()
}

/// Whether a code comes next, with only punctuation before it.
pub(super) fn is_code_next(text: &[u8], lock: &Lock) -> bool {
    let is_filler = |token: &Token<'_>| {
        matches!(token, Token::Close | Token::Comma | Token::Quote | Token::LineEnd)
    };
    matches!(kinds(text).find(|token| !is_filler(token)), Some(Token::Word(word)) if lock.try_code(word).is_some())
}

/// Whether the list that has just opened is followed at once by a code, or is too long to tell.
pub(super) fn is_list_then_code(after: &[u8], lock: &Lock) -> bool {
    let end = tokens::all(after).find(|(token, _)| matches!(token, Token::Close | Token::Other(_)));
    end.is_none_or(|(token, end)| token == Token::Close && is_code_next(&after[end..], lock))
}

/// What stands before an opening bracket.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// Earlier on the line: any word, a name for the blockages, that name and then an assignment.
    pub(super) has_word: bool,
    pub(super) labelled: bool,
    pub(super) assigned: bool,
    /// A word or a closing bracket, with no space between: `String[`.
    pub(super) attached: bool,
    /// A word that [makes a list](makes_a_list), or the `>` of a type.
    pub(super) constructs: bool,
}

/// Whether `bracket` opens a list of codes, and not a type, an index, a call or an aside. A list
/// with a wrong code in it must count, so that it is refused and not skipped.
pub(super) fn opens_list(bracket: char, after: &[u8], setting: Setting, lock: &Lock) -> bool {
    let Setting { has_word, labelled, assigned, attached, constructs } = setting;
    let is_code = |word: &[u8]| lock.try_code(word).is_some();
    let is_call = bracket == '(' && attached && !constructs;
    let is_aside = bracket == '(' && !constructs && !assigned;

    let after = skip_comments(after);
    // A type's brackets have the rest of the declaration after them.
    let closed = || {
        tokens::all(after).find(|&(token, _)| token == Token::Close).map(|(_, end)| &after[end..])
    };
    let is_type = || {
        closed().is_some_and(|rest| match kinds(rest).next() {
            Some(Token::Word(word)) => !has_digit(word) && !is_target(word) && !is_code(word),
            Some(Token::LineEnd) => (attached || constructs) && is_bracket_next(rest),
            next => matches!(next, Some(Token::Assign | Token::Open(_))),
        })
    };
    if !labelled && is_search_state(after, lock) {
        return false;
    }
    let mut items =
        kinds(after).filter(|token| !matches!(token, Token::LineEnd | Token::Other('@')));
    match items.next() {
        Some(Token::Close) if is_call || bracket == '[' && attached || is_type() => false,
        Some(Token::Close) if labelled => bracket != '(' || assigned,
        Some(Token::Close) => {
            bracket != '(' && !attached
                || (constructs || bracket == '{')
                    && closed().is_some_and(|rest| is_code_next(rest, lock))
        }
        Some(Token::Quote) => match items.find(|&token| token != Token::Quote) {
            Some(Token::Word(word)) if is_call => {
                is_code(word) && !is_lone(after) || labelled && !assigned && has_digit(word)
            }
            Some(Token::Word(word)) if is_aside => {
                is_code(word) && !is_lone(after) || labelled && has_digit(word)
            }
            Some(Token::Word(word)) => is_code(word) || has_digit(word) || assigned,
            _ => assigned && bracket != '(',
        },
        Some(Token::Word(word)) if is_code(word) => !is_aside || labelled || !has_word,
        Some(Token::Word(word)) if has_digit(word) => {
            !is_aside && (constructs || !attached && (labelled || !has_word)) && !is_type()
        }
        // A wrapper round each code, such as `String::from("0201")`.
        Some(Token::Word(_)) if bracket != '(' => {
            let mut call = items.skip_while(|token| matches!(token, Token::Word(_) | Token::Dot));
            let call = [(); 5].map(|()| call.next());
            matches!(call, [Some(Token::Open('(')), Some(Token::Quote), Some(Token::Word(word)), _, Some(Token::Close)] if has_digit(word))
                && (assigned || bracket == '[')
        }
        _ => false,
    }
}

/// Whether brackets pair the start with something that is no code, as a solution's queue does:
/// `("0000", 0)`.
fn is_search_state(after: &[u8], lock: &Lock) -> bool {
    let mut items = kinds(after).filter(|token| !matches!(token, Token::Quote | Token::Comma));
    matches!(
        (items.next(), items.next(), items.next()),
        (Some(Token::Word(first)), Some(Token::Word(second)), Some(Token::Close))
            if lock.try_code(first) == Some(Code::ZERO) && second.len() == 1 && lock.try_code(second).is_none()
    )
}

/// Whether brackets hold one item and no comma, as a call's do: `push("0000")`.
fn is_lone(after: &[u8]) -> bool {
    kinds(after).find(|token| matches!(token, Token::Comma | Token::Close)) == Some(Token::Close)
}

fn skip_comments(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii_start() {
            comment @ ([b'#', ..] | [b'/', b'/', ..]) => {
                &comment[memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())..]
            }
            comment @ [b'/', b'*', ..] => {
                &comment
                    [memchr::memmem::find(comment, b"*/").map_or(comment.len(), |end| end + 2)..]
            }
            _ => return text,
        };
    }
}
