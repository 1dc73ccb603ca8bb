//! A list of codes as any usual language writes it.

use ninja_safe_core::{Lock, SafeBuilder};

use super::AHEAD;
use super::tokens::{self, Token};
use crate::context::{block, code, padded_code};
use crate::error::{Fault, Result};
use crate::text::{Text, is_line_end};

const MAX_DEPTH: u32 = 4;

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
            Token::Other('/') if ahead.starts_with(b"/*") => {
                let len = memchr::memmem::find(ahead, b"*/").ok_or_else(unexpected)? + 2;
                text.advance(len);
                continue;
            }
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
