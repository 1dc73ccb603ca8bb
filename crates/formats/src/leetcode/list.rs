//! A list of codes as any usual language writes it.

use ninja_safe_core::{Lock, SafeBuilder};

use super::AHEAD;
use super::tokens::{self, Token};
use crate::context::{block, code, padded_code};
use crate::error::{Fault, Result};
use crate::text::{Text, is_line_end};

const MAX_DEPTH: u32 = 4;

/// What stands before an opening bracket.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// A name for the blockages, such as `deadends`.
    pub(super) labelled: bool,
    /// That name and an assignment.
    pub(super) assigned: bool,
    /// A word, with no space between: `String[`.
    pub(super) attached: bool,
    /// No word on this line.
    pub(super) begins_line: bool,
}

/// Whether `bracket` opens a list of codes, and not a type, an index, a call or an aside. A list
/// with a wrong code in it must count, so that it is refused and not skipped.
pub(super) fn opens(bracket: char, after: &[u8], setting: Setting, lock: &Lock) -> bool {
    let Setting { labelled, assigned, attached, begins_line } = setting;
    let is_round = bracket == '(';
    let is_code = |word: &[u8]| lock.try_code(word).is_some();
    let has_digit = |word: &[u8]| word.iter().any(u8::is_ascii_digit);

    let after = skip_comments(after);
    let items = || tokens::all(after).map(|(token, _)| token);
    let mut ahead = items().filter(|token| !matches!(token, Token::LineEnd | Token::Other('@')));
    match ahead.next() {
        Some(Token::Close) => {
            let next = items().skip_while(|&token| token != Token::Close).nth(1);
            let goes_on = match next {
                Some(Token::Word(word)) => {
                    !has_digit(word) && !super::is_target(word) && !is_code(word)
                }
                next => matches!(next, Some(Token::Assign | Token::Open(_))),
            };
            let is_type = bracket == '[' && attached;
            !goes_on && !is_type && if is_round { assigned } else { labelled || !attached }
        }
        Some(Token::Quote) => match ahead.find(|&token| token != Token::Quote) {
            Some(Token::Word(word)) if is_round => is_code(word) || labelled && has_digit(word),
            Some(Token::Word(word)) => is_code(word) || has_digit(word) || assigned,
            _ => assigned && !is_round,
        },
        Some(Token::Word(word)) if is_code(word) => !is_round || labelled || begins_line,
        Some(Token::Word(word)) if has_digit(word) => {
            !is_round && !attached && (labelled || begins_line)
        }
        // A wrapper round each code, such as `String::from("0201")`.
        Some(Token::Word(_)) if !is_round => {
            let mut call = ahead.skip_while(|token| matches!(token, Token::Word(_) | Token::Dot));
            let call = [call.next(), call.next(), call.next()];
            matches!(call, [Some(Token::Open('(')), Some(Token::Quote), Some(Token::Word(word))] if has_digit(word))
        }
        _ => false,
    }
}

fn skip_comments(mut text: &[u8]) -> &[u8] {
    while let comment @ ([b'#', ..] | [b'/', b'/', ..]) = text.trim_ascii_start() {
        text = &comment[memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())..];
    }
    text
}

/// Reads from just inside a list to just past its end. `numbers` allows JSON's unpadded ones.
pub(super) fn read(text: &mut Text, lock: &Lock, numbers: bool) -> Result<SafeBuilder> {
    let (mut blockages, opened) = (SafeBuilder::new(lock), text.line());
    let (mut depth, mut listed, mut quoted, mut after_dot, mut after_code) =
        (1, 0, false, false, false);
    while depth > 0 {
        let line = text.line();
        let ahead = text.want(AHEAD)?;
        let unexpected = || {
            Fault::found(line, ahead, format!("a code or the end of the list from line {opened}"))
        };
        let (token, len) = tokens::first(ahead).ok_or_else(unexpected)?;
        let is_call = matches!(ahead[len..], [b'(' | b'!', ..] | [b':', b':', ..]);
        match token {
            // `.to_string()`, `String::from(..)` and C++'s `"..."s`.
            Token::Word(word) if !word[0].is_ascii_digit() && (after_dot || is_call) => {}
            Token::Word(b"s" | b"sv") if after_code => {}
            Token::Word(word) => {
                let read = if numbers && !quoted { padded_code } else { code };
                block(&mut blockages, read(lock, word, line)?, line)?;
                text.advance(len);
                listed += 1 + text.run(&mut blockages, b" \t\r\n,\"'", u64::MAX);
                text.check_listed(&blockages, listed)?;
                text.progress();
                (after_dot, after_code) = (false, true);
                continue;
            }
            Token::Dot if ahead.get(len).is_some_and(u8::is_ascii_alphabetic) => {}
            Token::Open(_) if depth < MAX_DEPTH => depth += 1,
            Token::Close => depth -= 1,
            Token::Other('#' | '/') if token == Token::Other('#') || ahead.starts_with(b"//") => {
                text.skip(|character| !is_line_end(character))?;
                continue;
            }
            Token::Quote
            | Token::Comma
            | Token::Space
            | Token::LineEnd
            | Token::Other('@' | '&') => {}
            _ => return Err(unexpected()),
        }
        (quoted, after_dot) = (token == Token::Quote, token == Token::Dot);
        after_code &= quoted;
        text.advance(len);
    }
    Ok(blockages)
}
