//! Splits prose and program text into the few kinds of token that a pasted case is told by.

use crate::text::{first_char, is_comma, is_line_end, is_quote, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// ASCII letters and digits, with any `_` and `-` inside.
    Word(&'a [u8]),
    Quote,
    Open(char),
    Close,
    /// `=`, `:` or `<-`, but no part of `==`, `<=` or `::`.
    Assign,
    /// `.` or `::`, which join the parts of a name.
    Dot,
    Comma,
    Space,
    LineEnd,
    Other(char),
}

/// The first token and its length.
pub(super) fn first(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    Some(match text {
        [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let len = text.iter().take(256).take_while(|byte| is_word(byte)).count();
            (Token::Word(&text[..len]), len)
        }
        [b':', b':', ..] => (Token::Dot, 2),
        [b'<', b'-', ..] | [b':', b'=', ..] | [b'=', b'>', ..] => (Token::Assign, 2),
        [b'=' | b'<' | b'>' | b'!', b'=', ..] => (Token::Other('='), 2),
        _ => {
            let (character, len) = first_char(text)?;
            let token = match character {
                '[' | '【' | '［' => Token::Open('['),
                '(' | '{' => Token::Open(character),
                ']' | '】' | '］' | ')' | '}' => Token::Close,
                '=' | ':' | '＝' | '：' => Token::Assign,
                '.' => Token::Dot,
                _ if is_line_end(character) => Token::LineEnd,
                // Backslashes escape quotes and line ends, and stars are Markdown's bold.
                _ if is_space(character) || matches!(character, '\\' | '*') => Token::Space,
                _ if is_quote(character) => Token::Quote,
                _ if is_comma(character) => Token::Comma,
                _ => Token::Other(character),
            };
            (token, len)
        }
    })
}

/// The tokens other than spaces, each with the offset of its end.
pub(super) fn all(text: &[u8]) -> impl Iterator<Item = (Token<'_>, usize)> + Clone {
    let mut end = 0;
    let tokens = std::iter::from_fn(move || {
        let (token, len) = first(&text[end..])?;
        end += len;
        Some((token, end))
    });
    tokens.filter(|&(token, _)| token != Token::Space)
}
