//! Splits prose and program text into tokens, and notes where the comments are.

use std::cell::RefCell;

use ninja_safe_core::{SafeBuilder, memory};

use super::chars::{self, Char};
use super::comments::{Comment, Language};
use super::token::{Kind, Token};
use crate::context::{Context, extension, has_extension};
use crate::text::count;

/// How far the lexer looks to tell what a token is.
const AHEAD: usize = 512;
/// The longest string that is one token. Every code is shorter.
const MAX_STRING: usize = 64;

/// The text that is being read.
pub(super) struct Source<'a> {
    pub(super) text: &'a [u8],
    pub(super) context: &'a Context,
    /// The number of its first line, and the byte that ends a line.
    pub(super) lines: (u64, u8),
    /// Those that the lexer has passed.
    pub(super) comments: RefCell<Vec<Comment>>,
}

/// What the lexer needs to go on after a token.
#[derive(Clone, Copy, Default)]
pub(super) struct Lexer {
    end: usize,
    /// The quote of the longer string that is open, and the depth outside it. A line end closes
    /// it, so that a lone quote in prose does no harm.
    string: Option<(u8, usize)>,
    triple_quotes: Option<(u8, usize)>,
    language: Language,
    /// In Markdown, whether a fence is open. Outside one, `#` begins a heading.
    in_fence: Option<bool>,
    /// In JSON, strings hold whole programs, comments and all.
    pub(super) is_json: bool,
}

impl Lexer {
    pub(super) fn for_file(name: &str) -> Self {
        Self {
            language: Language::named(extension(name)).unwrap_or(Language::UNKNOWN),
            in_fence: has_extension(name, &["md", "markdown"]).then_some(false),
            is_json: has_extension(name, &["json", "jsonl", "ipynb"]),
            ..Self::default()
        }
    }
}

impl<'a> Token<'a> {
    pub(super) fn first(source: &'a Source<'a>, lexer: Lexer) -> Self {
        let (kind, text, line) = (Kind::End, &[][..], source.lines.0);
        Self {
            source,
            kind,
            text,
            code: None,
            at: 0,
            line,
            line_head: text,
            indent: 0,
            is_first: true,
            is_attached: false,
            last: kind,
            last_text: text,
            depth: 0,
            lexer,
        }
        .read()
    }

    pub(super) fn next(mut self) -> Self {
        let (Lexer { string, triple_quotes, .. }, depth) = (&mut self.lexer, &mut self.depth);
        let least = string.or(*triple_quotes).map_or(0, |(_, outside)| outside + 1);
        let open = if self.text.len() == 3 { triple_quotes } else { string };
        match self.kind {
            Kind::Open('"') => (*open, *depth) = (Some((self.text[0], *depth)), *depth + 1),
            Kind::Close('"') => *depth = open.take().map_or(*depth, |(_, outside)| outside),
            Kind::Open(_) => *depth += 1,
            Kind::Close(_) if *depth > least => *depth -= 1,
            _ => {}
        }
        (self.last, self.last_text) = (self.kind, self.text);
        Self { is_first: false, is_attached: true, ..self }.read()
    }

    /// Whether it is inside a longer string.
    pub(super) fn is_quoted(&self) -> bool {
        self.lexer.string.or(self.lexer.triple_quotes).is_some()
    }

    /// After a code of a list, blocks those that follow while they are spelled and spaced alike,
    /// without making tokens of them. Returns how many, and the token after them.
    pub(super) fn block_run(mut self, blockages: &mut SafeBuilder) -> (u64, Self) {
        let rest = &self.source.text[self.lexer.end..];
        let spaces = rest.iter().take(32).take_while(|byte| b" \t\r\n,".contains(byte)).count();
        let quote = usize::from(matches!(rest.get(spaces), Some(b'"' | b'\'')));
        let gap = &self.source.text[self.lexer.end - quote..self.lexer.end + spaces + quote];
        if spaces == 0 || self.lexer.string.is_some() || quote == 1 && gap.first() != gap.last() {
            return (0, self.next());
        }
        let (count, len) = blockages.block_run(&rest[spaces + quote..], gap, usize::MAX);
        self.lexer.end += len;
        (count as u64, self.next())
    }

    /// The token that begins at or after this one's end.
    fn read(mut self) -> Self {
        let (source, mut at) = (self.source, self.lexer.end);
        let ahead = |at: usize| &source.text[at..source.text.len().min(at + AHEAD)];
        let (kind, len) = loop {
            let Some(first) = chars::first(ahead(at)) else { break (Kind::End, 0) };
            match self.filler(at, first) {
                Some(0) => break self.token(ahead(at), first),
                Some(len) => at += len,
                None => break (Kind::OpenComment, source.text.len() - at),
            }
        };
        let passed = &source.text[self.at..at];
        self.line += count(source.lines.1, passed);
        self.is_first |= kind == Kind::End;
        (self.kind, self.text) = (kind, &source.text[at..at + len]);
        (self.at, self.lexer.end) = (at, at + len);
        if kind == Kind::String
            && let Some(quote) = chars::first(self.text)
            && let Some((inside, _)) = short_string(self.text, quote)
        {
            self.text = inside;
        }
        if self.is_first {
            self.indent = passed.iter().rev().take_while(|b| b" \t".contains(b)).count();
            self.line_head = self.text;
        }
        let may_be_code = matches!(kind, Kind::Word | Kind::String);
        self.code = may_be_code.then(|| source.context.lock.try_code(self.text)).flatten();
        self
    }

    /// The length of the white space, comment or meaningless mark at `at`, which is 0 if a token
    /// begins there. `None` for a comment that is never closed.
    fn filler(&mut self, at: usize, first: Char) -> Option<usize> {
        let (rest, lexer) = (&self.source.text[at..], &mut self.lexer);
        match first.value {
            '\n' if !first.is_spelled && lexer.string.is_some() => return Some(0),
            '\n' => (self.is_first, self.is_attached) = (true, false),
            // Markdown's bold, and the margins of a comment and of a quotation.
            ' ' | '*' => self.is_attached = false,
            '>' if self.is_first && !rest.starts_with(b">>>") => {}
            '$' | '@' | '&' => {}
            '`' if rest.starts_with(b"```") && lexer.string.is_none() => {
                let len = rest.iter().take_while(|&&byte| byte == b'`').count();
                let name = rest[len..].split(|byte| !byte.is_ascii_graphic()).next()?;
                if let Some(in_fence) = lexer.in_fence.as_mut().filter(|_| self.is_first) {
                    *in_fence ^= true;
                    let named = str::from_utf8(name).ok().and_then(Language::named);
                    lexer.language = named.unwrap_or(Language::UNKNOWN);
                }
                return Some(len);
            }
            '`' if short_string(rest, first).is_none() => {}
            '[' | ']' | ',' | '0'..='9' => return Some(0),
            _ => return self.comment(at),
        }
        Some(first.len)
    }

    /// As [`filler`](Self::filler), for a comment.
    fn comment(&mut self, at: usize) -> Option<usize> {
        let Self { source, last, is_first, lexer: Lexer { language, is_json, .. }, .. } = *self;
        let rest = &source.text[at..];
        // In prose, `C#`, `#1`, `https://` and a heading's `#` begin no comment.
        let is_within = self.is_attached && matches!(last, Kind::Word | Kind::Colon | Kind::Dot);
        let is_heading =
            self.lexer.in_fence == Some(false) && (is_first || last == Kind::Other('#'));
        let is_prose = |open| {
            is_within || open == "#" && (is_heading || rest.get(1).is_some_and(u8::is_ascii_digit))
        };
        // A docstring is a string that stands alone, and so is not a value. Outside brackets, a
        // comma does not carry a statement on to the next line.
        let is_value =
            matches!(last, Kind::Equals | Kind::Open(_)) || last == Kind::Comma && self.depth > 0;
        let marks = language.marks_at(rest, is_first && !is_value && !is_json);
        let marks = marks.filter(|marks| !(language.may_be_prose && is_prose(marks.0)));
        let comment = match (marks, self.lexer.string) {
            _ if self.lexer.triple_quotes.is_some() => return Some(0),
            (Some(marks), None) => language.comment(source.text, at, marks)?,
            (Some(marks), Some(_)) if is_json => Comment::in_string(source.text, at, marks),
            _ => return Some(0),
        };
        let (mut comments, len) = (source.comments.borrow_mut(), comment.end - at);
        // A token is read again each time that it is looked ahead to.
        if comments.last().is_none_or(|last| last.end <= at) {
            memory::push(&mut comments, comment);
        }
        self.is_attached = false;
        Some(len)
    }

    /// The kind of token at the front of `text`, and its length.
    fn token(&self, text: &[u8], first: Char) -> (Kind, usize) {
        let second = chars::first(&text[first.len..]);
        let (second, second_len) = second.map_or((' ', 0), |second| (second.value, second.len));
        let (one, two) = (|kind| (kind, first.len), |kind| (kind, first.len + second_len));
        match (first.value, second) {
            ('"' | '\'' | '`', _) => self.quote(text, first),
            ('\n', _) => (Kind::Close('"'), 0),
            ('[' | '(' | '{', _) => one(Kind::Open(first.value)),
            (']' | ')' | '}', _) => one(Kind::Close(first.value)),
            ('>', _) if text.starts_with(b">>>") => (Kind::Word, 3),
            (':', ':') => two(Kind::Dot),
            (':', '=') | ('<', '-') | ('=', '>') => two(Kind::Equals),
            ('=' | '!', '=') if text.get(2) == Some(&b'=') => (Kind::Compare, 3),
            ('=' | '<' | '>' | '!', '=') | ('|', '|') => two(Kind::Compare),
            ('-', '>') => two(Kind::Arrow),
            ('→', _) => one(Kind::Arrow),
            ('=', _) => one(Kind::Equals),
            (':', _) => one(Kind::Colon),
            ('.', _) => one(Kind::Dot),
            (',' | '|', _) => one(Kind::Comma),
            (value, _) if value.is_alphanumeric() || value == '_' => {
                (Kind::Word, word_len(text, first))
            }
            (value, _) => one(Kind::Other(value)),
        }
    }

    fn quote(&self, text: &[u8], quote: Char) -> (Kind, usize) {
        if self.lexer.string.is_none() && (text.starts_with(b"\"\"\"") || text.starts_with(b"'''"))
        {
            return (self.lexer.triple_quotes.map_or(Kind::Open('"'), |_| Kind::Close('"')), 3);
        }
        let is_real = !quote.is_spelled && quote.len == 1;
        let closes = is_real && self.lexer.string.is_some_and(|(open, _)| open == text[0]);
        let is_apostrophe = quote.value == '\'' && self.is_attached && self.last == Kind::Word;
        // The quote comes again on its line, or the line is too long to tell.
        let is_closed = || {
            memchr::memchr3(text[0], b'\n', b'\r', &text[1..])
                .map_or(text.len() == AHEAD, |at| text[at + 1] == text[0])
        };
        match short_string(text, quote) {
            Some((_, len)) if !closes || text[quote.len].is_ascii_digit() => (Kind::String, len),
            _ if closes => (Kind::Close('"'), 1),
            _ if is_real && self.lexer.string.is_none() && !is_apostrophe && is_closed() => {
                (Kind::Open('"'), 1)
            }
            _ => (Kind::Other('"'), quote.len),
        }
    }
}

/// For a string without spaces, what is inside its quotes and the length with them.
fn short_string(text: &[u8], quote: Char) -> Option<(&[u8], usize)> {
    let mut inside = chars::all(text).skip(1).take(MAX_STRING);
    let (at, end) = inside.find(|(_, next)| " \n\"'`,[=".contains(next.value))?;
    let is_closed = (end.value, end.is_spelled) == (quote.value, quote.is_spelled);
    is_closed.then(|| (&text[quote.len..at], at + end.len))
}

/// Chinese has no spaces, so a change of script ends a word too.
fn word_len(text: &[u8], first: Char) -> usize {
    let goes_on = |&(at, next): &(usize, Char)| {
        let after = text.get(at + next.len);
        match next.value {
            _ if !first.value.is_ascii() => !next.value.is_ascii() && next.value.is_alphabetic(),
            '-' | '^' => after.is_some_and(u8::is_ascii_alphanumeric),
            '.' => first.value.is_ascii_digit() && after.is_some_and(u8::is_ascii_digit),
            value => value.is_ascii_alphanumeric() || value == '_',
        }
    };
    chars::all(text).skip(1).find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at)
}
