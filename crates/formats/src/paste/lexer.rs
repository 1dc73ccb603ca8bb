//! Splits prose and program text into tokens, and sets comments aside.

use ninja_safe_core::{Lock, SafeBuilder};

use super::chars::{self, Char};
use super::comments::{Comments, Language};
use super::token::{Kind, MAX_WORD, Token};
use crate::context::{Context, extension, has_extension};
use crate::error::{Fault, Result};
use crate::text::Text;

/// How far the lexer looks to tell what a token is.
const AHEAD: usize = 512;

pub(super) struct Lexer {
    language: Language,
    /// In Markdown, whether a fence is open. Outside one, `#` begins a heading.
    in_fence: Option<bool>,
    /// In JSON, strings hold whole programs, comments and all.
    is_json: bool,
    /// The quote of the longer string that is open. A line end closes it, so that a lone quote in
    /// prose does no harm.
    string: Option<char>,
    in_triple_quotes: bool,
    open_brackets: u64,
    /// The kind of the last token, and what has come since.
    last: Kind,
    is_first: bool,
    is_attached: bool,
    pub(super) comments: Comments,
}

impl Lexer {
    pub(super) fn for_input(context: &Context) -> Self {
        let input = &*context.input;
        Self {
            in_fence: has_extension(input, &["md", "markdown"]).then_some(false),
            is_json: has_extension(input, &["json", "jsonl", "ipynb"]),
            ..Self::new(Language::named(extension(input)).unwrap_or(Language::UNKNOWN))
        }
    }

    pub(super) fn new(language: Language) -> Self {
        Self {
            language,
            in_fence: None,
            is_json: false,
            string: None,
            in_triple_quotes: false,
            open_brackets: 0,
            last: Kind::End,
            is_first: true,
            is_attached: false,
            comments: Comments::default(),
        }
    }

    pub(super) fn next(&mut self, text: &mut Text, lock: &Lock) -> Result<Token> {
        let mut token = Token::END;
        while let Some(next) = chars::first(ahead(text)?) {
            if next.value == '\0' {
                return Err(Fault::new(text.line(), "found binary data, expected text"));
            }
            if self.pass_filler(text, next)? {
                continue;
            }
            let rest = ahead(text)?;
            let (kind, len) = self.token(rest, next);
            match kind {
                Kind::Item => {
                    token.set_text(&rest[next.len..][..item(rest, next).map_or(0, |i| i.0)])
                }
                _ => token.set_text(&rest[..len]),
            }
            if matches!(kind, Kind::Word | Kind::Item) && token.text().len() < MAX_WORD {
                token.code = lock.try_code(token.text());
            }
            token.kind = kind;
            token.line = text.line();
            (token.is_first, token.is_attached) = (self.is_first, self.is_attached);
            token.is_quoted = self.string.is_some() || self.in_triple_quotes;
            text.advance(len);
            (self.last, self.is_first, self.is_attached) = (kind, false, true);
            return Ok(token);
        }
        token.line = text.line();
        Ok(token)
    }

    /// The fast path. Just after a code of a list, takes more while they are spelled and spaced
    /// alike, and returns how many.
    pub(super) fn run(&self, text: &mut Text, blockages: &mut SafeBuilder) -> u64 {
        let (rest, mut gap) = (text.rest(), [0; 34]);
        let mut len = rest.iter().take(32).take_while(|byte| b" \t\r\n,".contains(byte)).count();
        let (gap, len) = match rest.get(len) {
            _ if len == 0 || self.string.is_some() => return 0,
            Some(&quote @ (b'"' | b'\'')) => {
                len += 1;
                gap[0] = quote;
                gap[1..=len].copy_from_slice(&rest[..len]);
                (&gap[..=len], len)
            }
            _ => (&rest[..len], len),
        };
        let (count, bytes) = blockages.block_run(&rest[len..], gap, usize::MAX);
        text.advance(bytes);
        count as u64
    }

    /// Passes white space, a comment or a mark that means nothing here, if one is next.
    fn pass_filler(&mut self, text: &mut Text, next: Char) -> Result<bool> {
        let rest = text.rest();
        match next.value {
            '\n' if !next.is_spelled && self.string.is_some() => return Ok(false),
            '\n' => (self.is_first, self.is_attached) = (true, false),
            // Markdown's bold, and the margins of a comment and of a quotation.
            ' ' | '*' => self.is_attached = false,
            '>' if self.is_first && !rest.starts_with(b">>>") => {}
            '$' | '@' | '&' => {}
            '`' if rest.starts_with(b"```") && self.string.is_none() => {
                self.fence(text)?;
                return Ok(true);
            }
            '`' if item(rest, next).is_none() => {}
            '[' | ']' | ',' | '0'..='9' => return Ok(false),
            _ => return self.pass_comment(text),
        }
        text.advance(next.len);
        Ok(true)
    }

    fn fence(&mut self, text: &mut Text) -> Result<()> {
        text.skip(|next| next == '`')?;
        let name = text.rest().split(|byte| !byte.is_ascii_graphic()).next().unwrap_or_default();
        if let Some(in_fence) = self.in_fence.as_mut().filter(|_| self.is_first) {
            *in_fence ^= true;
            let named = str::from_utf8(name).ok().and_then(Language::named);
            self.language = named.unwrap_or(Language::UNKNOWN);
        }
        Ok(())
    }

    fn pass_comment(&mut self, text: &mut Text) -> Result<bool> {
        let rest = text.rest();
        let marks = self.language.marks;
        let mut found = marks.iter().copied().find(|mark| rest.starts_with(mark.0.as_bytes()));
        if self.language.may_be_prose {
            let is_within = matches!(self.last, Kind::Word | Kind::Colon | Kind::Dot);
            let is_heading =
                self.in_fence == Some(false) && (self.is_first || self.last == Kind::Other('#'));
            let is_number = rest.get(1).is_some_and(u8::is_ascii_digit);
            found = found.filter(|&(open, _)| {
                !(self.is_attached && is_within || open == "#" && (is_heading || is_number))
            });
        }
        // A docstring is a string that stands alone, and so is not a value. Outside brackets, a
        // comma does not carry a statement on to the next line.
        let is_value = matches!(self.last, Kind::Equals | Kind::Open(_))
            || self.last == Kind::Comma && self.open_brackets > 0;
        if self.is_first && !is_value && !marks.is_empty() && !self.is_json {
            let docstring = ["\"\"\"", "'''", "r\"\"\""].into_iter();
            let mut docstring = docstring.filter(|open| rest.starts_with(open.as_bytes()));
            found = found.or(docstring.next().map(|open| (open, Some(&open[open.len() - 3..]))));
        }
        let Some(marks) = found.filter(|_| !self.in_triple_quotes) else { return Ok(false) };
        match self.string {
            None => {
                text.advance(marks.0.len());
                self.comments.pass(text, marks, self.language)?;
            }
            Some(quote) if self.is_json => {
                let close = marks.1.map(str::as_bytes);
                while let rest = ahead(text)?
                    && let Some(next) = chars::first(rest)
                    && (next.is_spelled || next.value != quote && next.value != '\n')
                    && close.map_or(next.value != '\n', |close| !rest.starts_with(close))
                {
                    self.comments.keep(text, next.len);
                }
            }
            Some(_) => return Ok(false),
        }
        self.is_attached = false;
        Ok(true)
    }

    /// The kind of token at the front, and its length.
    fn token(&mut self, text: &[u8], first: Char) -> (Kind, usize) {
        let second = || chars::first(&text[first.len..]);
        let one = |kind| (kind, first.len);
        match first.value {
            '"' | '\'' | '`' => self.quote(text, first),
            '\n' => {
                self.string = None;
                (Kind::Close('"'), 0)
            }
            '[' | '(' | '{' => {
                self.open_brackets += 1;
                one(Kind::Open(first.value))
            }
            ']' | ')' | '}' => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                one(Kind::Close(first.value))
            }
            ',' => one(Kind::Comma),
            '→' => one(Kind::Arrow),
            _ if text.starts_with(b">>>") => (Kind::Word, 3),
            value if value.is_alphanumeric() || value == '_' => (Kind::Word, word(text, first)),
            value => {
                let (next, len) = second().map_or((' ', 0), |next| (next.value, next.len));
                let two = |kind| (kind, first.len + len);
                match (value, next) {
                    (':', ':') => two(Kind::Dot),
                    (':', '=') | ('<', '-') | ('=', '>') => two(Kind::Equals),
                    ('=' | '<' | '>' | '!', '=') if text.get(2) == Some(&b'=') => {
                        (Kind::Compare, 3)
                    }
                    ('=' | '<' | '>' | '!', '=') | ('|', '|') => two(Kind::Compare),
                    ('-', '>') => two(Kind::Arrow),
                    ('=', _) => one(Kind::Equals),
                    (':', _) => one(Kind::Colon),
                    ('.', _) => one(Kind::Dot),
                    ('|', _) => one(Kind::Comma),
                    _ => one(Kind::Other(value)),
                }
            }
        }
    }

    fn quote(&mut self, text: &[u8], quote: Char) -> (Kind, usize) {
        if self.string.is_none()
            && matches!(text, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..])
        {
            self.in_triple_quotes ^= true;
            return (if self.in_triple_quotes { Kind::Open('"') } else { Kind::Close('"') }, 3);
        }
        let is_real = !quote.is_spelled && quote.len == 1;
        let closes = is_real && self.string == Some(quote.value);
        let is_apostrophe = quote.value == '\'' && self.is_attached && self.last == Kind::Word;
        let is_digit_next = text.get(quote.len).is_some_and(u8::is_ascii_digit);
        match item(text, quote) {
            Some((_, len)) if is_digit_next || !closes => (Kind::Item, len),
            _ if closes => {
                self.string = None;
                (Kind::Close('"'), quote.len)
            }
            _ if is_real && self.string.is_none() && !is_apostrophe && is_closed(text) => {
                self.string = Some(quote.value);
                (Kind::Open('"'), quote.len)
            }
            _ => (Kind::Other('"'), quote.len),
        }
    }
}

/// The same view of the text however it arrives.
fn ahead(text: &mut Text) -> Result<&[u8]> {
    let rest = text.want(AHEAD)?;
    Ok(&rest[..rest.len().min(AHEAD)])
}

/// Whether the quote at the front comes again on its line, or the line is too long to tell.
fn is_closed(text: &[u8]) -> bool {
    memchr::memchr3(text[0], b'\n', b'\r', &text[1..])
        .map_or(text.len() == AHEAD, |at| text[at + 1] == text[0])
}

/// For a string without spaces, the length inside its quotes and the length with them.
#[inline]
fn item(text: &[u8], quote: Char) -> Option<(usize, usize)> {
    let mut at = quote.len;
    while at <= MAX_WORD + quote.len {
        let next = chars::first(text.get(at..)?)?;
        match next.value {
            value if value == quote.value && next.is_spelled == quote.is_spelled => {
                return Some((at - quote.len, at + next.len));
            }
            ' ' | '\n' | '"' | '\'' | '`' | ',' | '[' | '=' => return None,
            _ => at += next.len,
        }
    }
    None
}

/// The length of a word. Chinese has no spaces, so a change of script ends one too.
fn word(text: &[u8], first: Char) -> usize {
    let mut len = first.len;
    while let Some(next) = chars::first(&text[len..]) {
        let after = text.get(len + next.len);
        let goes_on = match next.value {
            _ if !first.value.is_ascii() => !next.value.is_ascii() && next.value.is_alphabetic(),
            '-' | '^' => after.is_some_and(u8::is_ascii_alphanumeric),
            '.' => first.value.is_ascii_digit() && after.is_some_and(u8::is_ascii_digit),
            value => value.is_ascii_alphanumeric() || value == '_',
        };
        if !goes_on {
            break;
        }
        len += next.len;
    }
    len
}
