//! What the lexer makes and the grammar reads.

use ninja_safe_core::{Code, Lock};

/// The most of a word that is kept. Every code is shorter.
pub(super) const MAX_WORD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number or a word of prose.
    Word,
    /// A string without spaces, such as a code or a key. The token's text has no quotes.
    Item,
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
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) line: u64,
    /// Whether it is the first on its line, be that a line within a string or a web page.
    pub(super) is_first: bool,
    /// Whether it follows the last token without a space.
    pub(super) is_attached: bool,
    /// Whether it is inside a longer string.
    pub(super) is_quoted: bool,
    /// The code that its text spells.
    pub(super) code: Option<Code>,
    bytes: [u8; MAX_WORD],
    len: u8,
}

impl Token {
    pub(super) const END: Self = Self {
        kind: Kind::End,
        line: 1,
        is_first: true,
        is_attached: false,
        is_quoted: false,
        code: None,
        bytes: [0; MAX_WORD],
        len: 0,
    };

    pub(super) fn text(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    pub(super) fn set_text(&mut self, text: &[u8]) {
        let len = text.len().min(MAX_WORD);
        self.bytes[..len].copy_from_slice(&text[..len]);
        self.len = len as u8;
    }

    /// Whether it is one of some words, in any letter case.
    pub(super) fn is(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word
            && words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(self.text()))
    }

    pub(super) fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text().first().is_some_and(u8::is_ascii_digit)
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == Kind::Word && !self.is_number()
    }

    /// Whether it is a quoted code, or near enough to be one with a slip in it.
    pub(super) fn is_meant_as_code(&self) -> bool {
        let digits = self.text().iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_format = self.bytes[0] == b'%';
        self.kind == Kind::Item
            && (self.code.is_some() || self.len >= 3 && 2 * digits >= self.len.into() && !is_format)
    }

    /// Whether it could hardly be anything but a code of this lock, with or without a slip. A
    /// bare `2024` or `1000` could, and so could LeetCode's number for this puzzle.
    pub(super) fn looks_like_code(&self, lock: &Lock) -> bool {
        match self.kind {
            _ if matches!(self.text(), b"752" | b"0752") && self.code.is_none() => false,
            Kind::Word => self.code.is_some() && self.bytes[0] == b'0' && self.text() != b"0752",
            _ if self.code.is_some() => true,
            _ => self.is_meant_as_code() && lock.wheel_count().abs_diff(self.len.into()) <= 1,
        }
    }

    /// Whether what came before it is complete.
    pub(super) fn ends_phrase(&self) -> bool {
        self.is_first || matches!(self.kind, Kind::Comma | Kind::Close(_) | Kind::Other(';'))
    }
}
