//! The words, strings and punctuation of a paste.

use std::iter::successors;

use ninja_safe_core::{Code, excerpt};

use super::lexer::{Lexer, Source};
use super::words::Word;
use crate::context::has_extension;
use crate::error::{Fault, Result};
use crate::word::{code, padded_code};

/// The most tokens that are looked through for the end of a type, a call or a line.
const REACH: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number or a word of prose.
    Word,
    /// A string without spaces, such as a code or a key. The token's text has no quotes.
    String,
    /// A bracket, or `"` for any longer string, whose text follows as tokens.
    Open(char),
    Close(char),
    /// `=`, `:=`, `=>` or `<-`.
    Equals,
    Colon,
    /// `==` and its like.
    Compare,
    Arrow,
    /// `.` or `::`.
    Dot,
    /// `,`, or the `|` between a table's cells.
    Comma,
    Other(char),
    /// A comment that is never closed.
    OpenComment,
    End,
}

/// A token knows what stands round it, so to look ahead is just to call [`Token::next`].
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) kind: Kind,
    pub(super) text: &'a [u8],
    /// The code that its text spells.
    pub(super) code: Option<Code>,
    /// Where it begins in the source.
    pub(super) at: usize,
    pub(super) line: u64,
    /// The first token's text on its line, and the spaces before that.
    pub(super) line_head: &'a [u8],
    pub(super) indent: usize,
    /// Whether it is the first on its line, be that a line within a string or a web page.
    pub(super) is_first: bool,
    /// Whether it follows the last token without a space.
    pub(super) is_attached: bool,
    pub(super) last: Kind,
    pub(super) last_text: &'a [u8],
    /// How many brackets and longer strings are open.
    pub(super) depth: usize,
    pub(super) lexer: Lexer,
}

impl Token<'_> {
    /// This token and the next few.
    pub(super) fn onwards(self) -> impl Iterator<Item = Self> + Clone {
        successors(Some(self), |token| Some(token.next())).take(REACH)
    }

    /// The next few tokens on its line.
    pub(super) fn rest_of_line(self) -> impl Iterator<Item = Self> + Clone {
        self.onwards().skip(1).take_while(|token| !token.is_first && token.kind != Kind::End)
    }

    /// The token after the bracket that closes this one, if that is near.
    pub(super) fn past_brackets(self) -> Option<Self> {
        self.onwards().skip(1).find(|token| token.depth <= self.depth)
    }

    pub(super) fn word(&self) -> Word {
        Word::new(self.text)
    }

    /// Whether it is one of some words, which have spaces between them, in any letter case.
    pub(super) fn is(&self, words: &str) -> bool {
        self.kind == Kind::Word && is_among(self.text, words)
    }

    /// The same of the token before it.
    pub(super) fn follows(&self, words: &str) -> bool {
        self.last == Kind::Word && is_among(self.last_text, words)
    }

    pub(super) fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text[0].is_ascii_digit()
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == Kind::Word && !self.is_number()
    }

    /// Whether it is a quoted code, or near enough to be one with a slip in it.
    pub(super) fn is_meant_as_code(&self) -> bool {
        let digits = || self.text.iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_near = || self.text.len() >= 3 && 2 * digits() >= self.text.len();
        self.kind == Kind::String && (self.code.is_some() || is_near() && self.text[0] != b'%')
    }

    /// Whether it could hardly be anything but a code of this lock, with or without a slip. A
    /// bare `2024` or `1000` could, and so could LeetCode's number for this puzzle.
    pub(super) fn looks_like_code(&self) -> bool {
        let wheels = self.source.context.lock.wheel_count();
        match self.kind {
            Kind::Word => self.code.is_some() && self.text[0] == b'0' && self.text != b"0752",
            _ if self.code.is_some() => true,
            _ if matches!(self.text, b"752" | b"0752") => false,
            _ => self.is_meant_as_code() && wheels.abs_diff(self.text.len()) <= 1,
        }
    }

    /// Whether what came before it is complete.
    pub(super) fn ends_phrase(&self) -> bool {
        self.is_first || matches!(self.kind, Kind::Comma | Kind::Close(_) | Kind::Other(';'))
    }

    /// The code that it must be. A JSON number has lost its leading zeros.
    pub(super) fn to_code(self) -> Result<Code> {
        let is_json_number =
            self.kind == Kind::Word && has_extension(&self.source.context.input, &["json"]);
        let read = if is_json_number { padded_code } else { code };
        self.code.map_or_else(|| read(&self.source.context.lock, self.text, self.line), Ok)
    }

    /// A refusal at this token, with its text in place of the message's `{}`.
    pub(super) fn refusal(&self, message: &str) -> Fault {
        Fault::new(self.line, message.replacen("{}", &excerpt(self.text), 1))
    }
}

pub(super) fn is_among(text: &[u8], words: &str) -> bool {
    words.split(' ').any(|word| word.as_bytes().eq_ignore_ascii_case(text))
}
