//! The `codes` format: a plain list of codes or blockages, between white space or commas. They may
//! be quoted, bracketed or under a column name, and `#` starts a comment.

use std::io::Read;
use std::ops::ControlFlow;

use ninja_safe_core::{Blockage, Code, Lock, Rules, SafeBuilder, Selection};

use crate::characters::{is_comma, is_line_end, is_quote, is_space};
use crate::context::has_extension;
use crate::error::{Error, Fault, Remedy, Result};
use crate::fields::Field;
use crate::grid::recognise::is_drawn_in_comments;
use crate::huge;
use crate::text::Text;
use crate::word::{
    add, blockage, check_listed, code, is_compound, most_blockages, most_listed, padded_code,
};

/// How far into the text a column name is looked for.
const HEADING: usize = 4096;

/// Where a code may have lost its leading zeros.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Padding {
    Never,
    /// On a line of its own, as a spreadsheet saves a column.
    Alone,
    /// Outside quotes, as a JSON number.
    Unquoted,
}

impl Padding {
    pub(crate) fn for_input(input: &str) -> Self {
        match () {
            () if has_extension(input, &["csv", "tsv"]) => Self::Alone,
            () if has_extension(input, &["json"]) => Self::Unquoted,
            () => Self::Never,
        }
    }
}

fn is_separator(character: char) -> bool {
    is_space(character) || is_comma(character) || is_quote(character)
}

pub(crate) fn ends_word(character: char) -> bool {
    is_separator(character) || "[](){}#".contains(character)
}

pub(crate) struct Codes {
    padding: Padding,
    comments: bool,
    /// The brackets that are open, and the line of the first.
    depth: u32,
    opened: u64,
    /// The line of the last code, or 0 before the first.
    last_line: u64,
}

impl Codes {
    pub(crate) fn new(padding: Padding) -> Self {
        Self { padding, comments: true, depth: 0, opened: 0, last_line: 0 }
    }

    /// For a list in a cell or an argument, where `#N/A` is no comment.
    pub(crate) fn in_one_value() -> Self {
        Self { comments: false, ..Self::new(Padding::Never) }
    }

    /// Passes a column name, and any title above it. It waits only while no code has arrived.
    pub(crate) fn skip_heading(&mut self, text: &mut Text, lock: &Lock) -> Result<()> {
        while text.rest().len() < HEADING && !is_heading_known(text.rest(), lock) && text.more()? {}
        if text.rest().contains(&b'#')
            && is_drawn_in_comments(&String::from_utf8_lossy(text.rest()))
        {
            return Err(Fault::new(text.line(), "found a maze, expected a list of codes"));
        }
        if let Some((field, len)) = heading(text.rest(), lock) {
            text.advance(len);
            if field == Field::Result {
                self.padding = Padding::Never;
            }
        }
        Ok(())
    }

    /// Passes what lies between codes, and tells whether a code is next.
    fn find_code(&mut self, text: &mut Text) -> Result<bool> {
        loop {
            match text.skip(is_separator)? {
                Some('#') if self.comments => _ = text.skip(|character| !is_line_end(character))?,
                Some('[' | '(' | '{') if self.depth < 2 => {
                    self.opened = if self.depth == 0 { text.line() } else { self.opened };
                    self.depth += 1;
                    text.advance(1);
                }
                Some(']' | ')' | '}') if self.depth > 0 => {
                    self.depth -= 1;
                    text.advance(1);
                }
                Some(other) if ends_word(other) => {
                    let (word, line) = text.spaced_word()?;
                    return Err(Fault::found(line, word, "a code"));
                }
                None if self.depth > 0 => {
                    self.depth = 0;
                    let expected = format!("the end of the list from line {}", self.opened);
                    return Err(Fault::found(text.line(), b"", expected));
                }
                next => return Ok(next.is_some()),
            }
        }
    }

    fn next(&mut self, text: &mut Text, lock: &Lock) -> Result<Option<Code>> {
        self.next_as(text, lock, |code| code, code)
    }

    fn next_blockage(&mut self, text: &mut Text, lock: &Lock) -> Result<Option<Blockage>> {
        self.next_as(text, lock, Blockage::Code, blockage)
    }

    /// The next start or target: a code or a pattern.
    pub(crate) fn next_end(&mut self, text: &mut Text, lock: &Lock) -> Result<Option<Selection>> {
        self.next_as(text, lock, Selection::from, |lock, word, line| {
            let pattern = Selection::parse_items(lock, [word]);
            pattern.map_err(|error| Fault::new(line, error).with(Remedy::for_bad_code(lock)))
        })
    }

    /// The next word, where `compound` reads what is meant as a pattern or a turn.
    #[inline]
    fn next_as<T>(
        &mut self,
        text: &mut Text,
        lock: &Lock,
        of_code: impl Fn(Code) -> T,
        compound: impl Fn(&Lock, &[u8], u64) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.find_code(text)? {
            return Ok(None);
        }
        let (word, line) = text.word(ends_word)?;
        let first_on_line = std::mem::replace(&mut self.last_line, line) != line;
        if let Some(found) = lock.try_code(word) {
            return Ok(Some(of_code(found)));
        }
        if is_compound(word) {
            return compound(lock, word, line).map(Some);
        }
        let word = word.to_vec();
        let may_pad = self.may_pad(text, first_on_line)?;
        let read = if may_pad { padded_code } else { code };
        read(lock, &word, line).map(of_code).map(Some)
    }

    /// Whether the word that was just passed may have lost its leading zeros.
    fn may_pad(&self, text: &mut Text, first_on_line: bool) -> Result<bool> {
        Ok(match self.padding {
            Padding::Never => false,
            Padding::Unquoted => !text.char_at(0)?.is_some_and(|(next, _)| is_quote(next)),
            Padding::Alone => {
                let next = text.skip(|next| is_separator(next) && !is_line_end(next))?;
                first_on_line && next.is_none_or(|next| is_line_end(next) || next == '#')
            }
        })
    }

    /// The next word whatever the lock, with its line and whether it may be padded.
    pub(crate) fn next_word(&mut self, text: &mut Text) -> Result<Option<(Vec<u8>, u64, bool)>> {
        if !self.find_code(text)? {
            return Ok(None);
        }
        let (word, line) = text.word(ends_word).map(|(word, line)| (word.to_vec(), line))?;
        let first_on_line = std::mem::replace(&mut self.last_line, line) != line;
        Ok(Some((word, line, self.may_pad(text, first_on_line)?)))
    }

    /// Reads every blockage to the end of the text.
    pub(crate) fn block_all(mut self, text: &mut Text, blockages: &mut SafeBuilder) -> Result<()> {
        let (lock, mut listed) = (blockages.lock().clone(), 0);
        while let Some(found) = self.next_blockage(text, &lock)? {
            add(blockages, found, self.last_line)?;
            listed += 1 + text.mixed_run(blockages, b" \t\r\n,;\"'");
            self.last_line = text.line();
            if listed > most_listed(&lock) {
                check_listed(listed, most_blockages(&lock), self.last_line)?;
            }
        }
        Ok(())
    }
}

/// The column name among the first lines, and where it ends. Only a title may come before it.
pub(crate) fn heading(head: &[u8], lock: &Lock) -> Option<(Field, usize)> {
    find_heading(head, lock).break_value().flatten()
}

/// Whether nothing that is still to arrive can change the [`heading`].
fn is_heading_known(head: &[u8], lock: &Lock) -> bool {
    let lines = head.iter().rposition(|&byte| is_line_end(byte.into())).map_or(0, |last| last + 1);
    let mut words = head[lines..].split(|&byte| byte.is_ascii() && is_separator(byte.into()));
    words.next_back();
    let first = words.find(|word| !word.is_empty());
    find_heading(&head[..lines], lock).is_break()
        || first.is_some_and(|first| lock.try_blockage(first).is_some())
}

/// Breaks at the line that shows whether there is a heading.
fn find_heading(head: &[u8], lock: &Lock) -> ControlFlow<Option<(Field, usize)>> {
    let is_code = |word: &str| lock.try_blockage(word.as_bytes()).is_some();
    let (mut offset, mut has_title) = (0, false);
    for line in head[..head.len().min(HEADING)].split_inclusive(|&byte| is_line_end(byte.into())) {
        let text = String::from_utf8_lossy(line);
        let text = text.split('#').next().unwrap_or_default();
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        if let Some(first) = words.next().filter(|first| !first.starts_with("sep=")) {
            let field = Field::named(first.trim_end_matches(':').as_bytes());
            if let Some(field) = field.filter(|field| field.holds_codes() && !is_code(first))
                && words.clone().all(|word| is_code(word) && !has_title)
            {
                let at = memchr::memmem::find(line, first.as_bytes());
                return ControlFlow::Break(at.map(|at| (field, offset + at + first.len())));
            }
            // A title may hold a year, but nothing more like a list than that.
            let codes: Vec<_> = words.filter(|word| is_code(word)).collect();
            let may_be_year =
                matches!(codes[..], [year] if year.starts_with("20") && !text.contains(':'));
            has_title = text.contains(char::is_alphabetic) && !text.contains(['[', '{', '=']);
            if !has_title || is_code(first) || !codes.is_empty() && !may_be_year {
                return ControlFlow::Break(None);
            }
        }
        offset += line.len();
    }
    ControlFlow::Continue(())
}

/// Every item that `next` finds in an argument.
pub(crate) fn parse_all<T>(
    text: &str,
    next: impl Fn(&mut Codes, &mut Text) -> Result<Option<T>>,
) -> Result<Vec<T>, Error> {
    let (mut codes, mut text) = (Codes::in_one_value(), Text::from_bytes(text.into(), 1));
    let all = std::iter::from_fn(|| next(&mut codes, &mut text).transpose());
    all.collect::<Result<_>>().map_err(|fault| fault.of("the argument"))
}

/// Reads codes between commas or spaces, as they are given on a command line.
///
/// # Errors
///
/// If one is not a code of the lock.
pub fn parse_codes(text: &str, lock: &Lock) -> Result<Vec<Code>, Error> {
    parse_all(text, |codes, text| codes.next(text, lock))
}

/// As [`parse_codes`], for targets that are each a code or a pattern.
///
/// # Errors
///
/// If one is neither.
pub fn parse_targets(text: &str, lock: &Lock) -> Result<Vec<Selection>, Error> {
    parse_all(text, |codes, text| codes.next_end(text, lock))
}

/// As [`parse_codes`], for codes, patterns and blocked turns.
///
/// ```
/// use ninja_safe_core::{Code, Lock, Rules, SafeBuilder};
///
/// let lock = Lock::default();
/// let mut builder = SafeBuilder::new(&lock);
/// for blockage in ninja_safe_formats::parse_blockages("0201, 9??9 0000/0001", &lock)? {
///     builder.add(blockage)?;
/// }
/// let safe = builder.finish(Code::ZERO)?;
/// assert_eq!((safe.blocked_count(), safe.blocked_turn_count()), (101, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If one is not a blockage of the lock.
pub fn parse_blockages(text: &str, lock: &Lock) -> Result<Vec<Blockage>, Error> {
    parse_all(text, |codes, text| codes.next_blockage(text, lock))
}

/// Streams the codes of an input in the [`Codes`](crate::Format::Codes) format, each as soon as
/// its line has arrived. It ends after an error.
pub struct Targets {
    input: String,
    lock: Lock,
    text: Text,
    codes: Option<Codes>,
}

impl Targets {
    /// Begins to read `source`, which `input` names in messages.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn new(
        input: &str,
        source: impl Read + Send + 'static,
        lock: &Lock,
    ) -> Result<Self, Error> {
        let mut codes = Codes::new(Padding::for_input(input));
        let mut text = Text::open(source).map_err(|fault| fault.of(input))?;
        codes.skip_heading(&mut text, lock).map_err(|fault| fault.of(input))?;
        Ok(Self { input: input.into(), lock: lock.clone(), text, codes: Some(codes) })
    }

    /// Whether the next code may have to wait for the source. Show the answers so far first.
    pub fn is_drained(&self) -> bool {
        self.text.is_drained()
    }

    /// As [`next`](Iterator::next), but a word that is no code is only the inner error, and the
    /// next call goes on after it.
    ///
    /// # Errors
    ///
    /// If the source fails or passes a limit.
    pub fn next_or_bad(&mut self) -> Result<Option<Result<Code, Error>>, Error> {
        self.read_or_bad(Codes::next)
    }

    /// As [`next_or_bad`](Self::next_or_bad), where a target may also be a pattern.
    ///
    /// # Errors
    ///
    /// If the source fails or passes a limit.
    pub fn next_selection(&mut self) -> Result<Option<Result<Selection, Error>>, Error> {
        self.read_or_bad(Codes::next_end)
    }

    /// As [`next_or_bad`](Self::next_or_bad), on a lock of any size in place of the one that was given.
    ///
    /// # Errors
    ///
    /// If the source fails or passes a limit.
    pub fn next_huge(&mut self, rules: &Rules) -> Result<Option<Result<Vec<u16>, Error>>, Error> {
        self.read_or_bad(|codes, text, _| huge::next_code(codes, text, rules))
    }

    #[inline]
    fn read_or_bad<T>(
        &mut self,
        read: impl FnOnce(&mut Codes, &mut Text, &Lock) -> Result<Option<T>>,
    ) -> Result<Option<Result<T, Error>>, Error> {
        let Some(codes) = &mut self.codes else { return Ok(None) };
        let fault = match read(codes, &mut self.text, &self.lock) {
            Ok(code) => return Ok(code.map(Ok)),
            Err(fault) if self.text.has_failed() => fault,
            Err(fault) => match self.text.pass_rest_of_word(ends_word) {
                Ok(()) => return Ok(Some(Err(fault.of(&self.input)))),
                Err(fault) => fault,
            },
        };
        self.codes = None;
        Err(fault.of(&self.input))
    }
}

impl Iterator for Targets {
    type Item = Result<Code, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.codes.as_mut()?.next(&mut self.text, &self.lock).transpose();
        if !matches!(next, Some(Ok(_))) {
            self.codes = None;
        }
        next.map(|code| code.map_err(|fault| fault.of(&self.input)))
    }
}
