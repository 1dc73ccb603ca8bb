//! A list and a target, repeated, amid any prose or program text.
//!
//! Where the lists are labelled (`deadends = [...]`), everything unlabelled is prose. Where they
//! are not, a list is told by its contents, and its target is the code that comes after it.

mod list;
mod tokens;

use ninja_safe_core::{Code, SafeBuilder};

use self::list::Setting;
use self::tokens::Token;
use crate::case::{Naming, Parsed};
use crate::context::{Context, code, has_extension, padded_code};
use crate::error::{Fault, Result};
use crate::fields::Field;
use crate::text::{Text, is_line_end};

/// How far the reader looks to tell what a token is.
const AHEAD: usize = 512;

fn is_any(word: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(word))
}

fn is_label(word: &[u8]) -> bool {
    Field::named(word) == Some(Field::Blocked) || is_any(word, &["dead_ends", "dead-ends"])
}

fn is_target(word: &[u8]) -> bool {
    is_any(word, &["target"])
}

/// Whether some line has a label, then an assignment, then a bracket or nothing more.
fn has_labels(head: &[u8]) -> bool {
    head.split(|&byte| is_line_end(byte.into())).any(|line| {
        let line = &line[..line.len().min(AHEAD)];
        let tokens = tokens::all(line).map(|(token, _)| token);
        let rest = tokens.skip_while(|token| !matches!(token, Token::Word(word) if is_label(word)));
        let mut rest = rest.skip_while(|&token| token != Token::Assign).peekable();
        let assigns = rest.next().is_some();
        assigns
            && (matches!(rest.peek(), None | Some(Token::LineEnd))
                || rest.any(|t| matches!(t, Token::Open(_))))
    })
}

/// The value that the text after a name assigns to it, past any type or wrapper, and its end.
fn assigned_value(after: &[u8], context: &Context) -> Option<(Vec<u8>, usize)> {
    let (mut assigned, mut previous) = (false, Token::Space);
    for (token, end) in tokens::all(after).take(16) {
        match token {
            Token::Assign => assigned = true,
            Token::Word(word) if assigned && previous == Token::Quote => {
                // The whole string, so that an odd character in it is not dropped.
                let ends = |(token, _): &(Token<'_>, usize)| {
                    matches!(token, Token::Quote | Token::LineEnd)
                };
                let more = tokens::all(&after[end..]).take_while(|token| !ends(token)).last();
                let whole = end + more.map_or(0, |(_, more)| more);
                return Some((after[end - word.len()..whole].to_vec(), whole));
            }
            Token::Word(word)
                if previous == Token::Assign
                    && (word[0].is_ascii_digit() || context.lock.try_code(word).is_some()) =>
            {
                return Some((word.to_vec(), end));
            }
            Token::LineEnd if previous == Token::Assign => continue,
            Token::Word(_) if !assigned => return None,
            Token::LineEnd | Token::Comma => return None,
            _ => {}
        }
        previous = token;
    }
    None
}

struct List {
    blockages: SafeBuilder,
    line: u64,
    /// An unlabelled list among labelled ones is prose, unless a code comes straight after it.
    doubtful: bool,
    /// Whether any prose has come after it.
    left_behind: bool,
    /// The codes on the first line of that prose which has any.
    guesses: Vec<(Code, u64)>,
}

/// What the current line has shown so far.
#[derive(Default)]
struct Line {
    has_word: bool,
    labelled: bool,
    assigned: bool,
}

#[derive(Default)]
pub(crate) struct Cases {
    labelled: bool,
    numbers: bool,
    line: Line,
    list: Option<List>,
    /// A target that came before its list, and its line.
    target: Option<(Code, u64)>,
    last_target: Option<Code>,
    /// Set by `Output` and `Explanation`, after which codes are commentary until the next list.
    commentary: bool,
    /// Whether the last token but for spaces was a word, and whether it was a quote or assignment.
    attached: bool,
    introduced: bool,
    awaits_value: bool,
    brackets_in_a_row: u32,
    any_case: bool,
}

impl Cases {
    pub(crate) fn new(head: &[u8], context: &Context) -> Self {
        let numbers = has_extension(&context.input, &["json"]);
        Self { labelled: has_labels(head), numbers, ..Self::default() }
    }

    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Parsed, u64)>> {
        loop {
            if self.list.is_some() && self.target.is_some() {
                return self.finish_case(context, false);
            }
            let line = text.line();
            let ahead = text.want(AHEAD)?;
            let ahead = &ahead[..ahead.len().min(AHEAD)];
            let Some((token, mut len)) = tokens::first(ahead) else {
                return self.finish_input(context, line);
            };
            match token {
                Token::Word(word) => len += self.word(word, &ahead[len..], line, context)?,
                Token::Open(bracket) => {
                    if let Some(doubtful) = self.opens_list(bracket, &ahead[len..], context) {
                        if let Some(case) = self.finish_case(context, false)? {
                            return Ok(Some(case));
                        }
                        text.advance(len);
                        self.begin_case(
                            list::read(text, &context.lock, self.numbers)?,
                            line,
                            doubtful,
                        );
                        continue;
                    }
                    if self.brackets_in_a_row > 32 {
                        return Err(Fault::found(
                            line,
                            ahead,
                            "a list; these brackets nest too deep",
                        ));
                    }
                }
                Token::Other('#') if !self.labelled => {
                    text.skip(|character| !is_line_end(character))?;
                    continue;
                }
                Token::Other('\0') => return Err(Fault::found(line, ahead, "text")),
                Token::Other(character) if character.is_alphabetic() => self.prose(line),
                Token::Assign => self.line.assigned = self.line.labelled,
                Token::LineEnd if self.awaits_value => self.line.has_word = false,
                Token::LineEnd => self.line = Line::default(),
                _ => {}
            }
            self.remember(token);
            text.advance(len);
        }
    }

    fn remember(&mut self, token: Token<'_>) {
        self.attached = matches!(token, Token::Word(_));
        if !matches!(token, Token::Space | Token::LineEnd) {
            self.introduced = matches!(token, Token::Quote | Token::Assign);
            self.awaits_value =
                token == Token::Assign || matches!(token, Token::Word(word) if is_label(word));
            let is_open = matches!(token, Token::Open(_));
            self.brackets_in_a_row = if is_open { self.brackets_in_a_row + 1 } else { 0 };
        }
    }

    /// If a bracket opens a list, whether that list is in doubt.
    fn opens_list(&self, bracket: char, after: &[u8], context: &Context) -> Option<bool> {
        let Line { has_word, labelled, assigned } = self.line;
        let setting =
            Setting { labelled, assigned, attached: self.attached, begins_line: !has_word };
        let doubtful = self.labelled && !labelled || self.commentary && has_word && !labelled;
        let wanted = !doubtful
            || bracket == '[' && !has_word && self.list.is_none() && self.target.is_none();
        let setting = Setting { begins_line: !has_word && !doubtful, ..setting };
        (wanted && list::opens(bracket, after, setting, &context.lock)).then_some(doubtful)
    }

    fn begin_case(&mut self, blockages: SafeBuilder, line: u64, doubtful: bool) {
        self.list =
            Some(List { blockages, line, doubtful, left_behind: false, guesses: Vec::new() });
        self.labelled |= self.line.assigned;
        self.commentary &= doubtful;
        self.line = Line { has_word: self.line.has_word, ..Line::default() };
        self.remember(Token::Close);
    }

    fn prose(&mut self, line: u64) {
        self.line.has_word = true;
        self.list.take_if(|list| list.doubtful);
        self.list.iter_mut().for_each(|list| list.left_behind = true);
        // An explanation may mention its target again.
        self.target.take_if(|&mut target| {
            Some(target) == self.last_target.map(|last| (last, line)) && self.commentary
        });
    }

    /// Handles a word outside any list, and returns how much of the text after it was used.
    fn word(&mut self, word: &[u8], after: &[u8], line: u64, context: &Context) -> Result<usize> {
        let lock = &context.lock;
        let found = lock.try_code(word);
        if is_label(word) {
            self.line = Line { has_word: true, labelled: true, assigned: false };
            return Ok(0);
        }
        if is_target(word)
            && let Some((value, used)) = assigned_value(after, context)
        {
            self.list.take_if(|list| list.doubtful);
            self.line = Line { has_word: true, ..Line::default() };
            return self
                .set_target(code(lock, &value, line + crate::text::newlines(&after[..used]))?, line)
                .map(|()| used);
        }
        if is_any(word, &["start", "lock"])
            && let Some((value, used)) = assigned_value(after, context)
        {
            self.prose(line);
            return check_setting(word, &value, line, context).map(|()| used);
        }
        // `new String[0]`.
        if self.line.assigned
            && self.list.is_none()
            && is_any(word, &["string"])
            && after.starts_with(b"[0]")
        {
            self.begin_case(SafeBuilder::new(lock), line, false);
            return Ok(3);
        }
        self.commentary |= is_any(word, &["output", "explanation", "expected"]);
        self.commentary &= !is_any(word, &["input", "example"]);
        let is_value = found.is_some()
            || self.introduced && word.iter().any(u8::is_ascii_digit)
            || word.iter().all(u8::is_ascii_digit);
        match (&mut self.list, found) {
            (Some(list), _)
                if !list.left_behind && is_value && (found.is_some() || !list.doubtful) =>
            {
                let read = if self.numbers && !self.introduced { padded_code } else { code };
                self.set_target(read(lock, word, line)?, line)?;
            }
            (Some(list), Some(found)) if self.introduced && !self.commentary => {
                if list.guesses.len() < 2 && list.guesses.iter().all(|guess| guess.1 == line) {
                    list.guesses.push((found, line));
                }
            }
            (None, Some(_)) if !self.labelled && !self.commentary && !self.line.has_word => {
                return Err(Fault::found(line, word, "a list first, and then one target"));
            }
            _ => self.prose(line),
        }
        Ok(0)
    }

    fn set_target(&mut self, target: Code, line: u64) -> Result<()> {
        match self.target.replace((target, line)) {
            Some((first, line)) if Some(first) != self.last_target => Err(no_list(line)),
            _ => Ok(()),
        }
    }

    /// The case of the list that is waiting, if one is.
    fn finish_case(&mut self, context: &Context, at_end: bool) -> Result<Option<(Parsed, u64)>> {
        let Some(list) = self.list.take().filter(|list| !list.doubtful || self.target.is_some())
        else {
            return Ok(None);
        };
        let target = match (self.target.take(), &list.guesses[..]) {
            (Some((target, _)), _) | (None, &[(target, _)]) => Some(target),
            _ if !context.wants_targets() => None,
            (None, []) => {
                return Err(Fault::new(list.line, "found a list with no target after it"));
            }
            (None, [(_, line), ..]) => {
                return Err(Fault::new(
                    *line,
                    "found several codes after the list; write `target =` before one",
                ));
            }
        };
        let mut parsed =
            Parsed::numbered(context.safe(list.blockages, Code::ZERO, list.line)?, target);
        if at_end && target.is_none() && !self.any_case {
            parsed.name = Naming::Stem;
        }
        (self.last_target, self.any_case) = (target, true);
        Ok(Some((parsed, list.line)))
    }

    fn finish_input(&mut self, context: &Context, line: u64) -> Result<Option<(Parsed, u64)>> {
        match (self.finish_case(context, true)?, self.target) {
            (None, Some((target, line)))
                if Some(target) != self.last_target || !self.commentary =>
            {
                Err(no_list(line))
            }
            (None, _) if !self.any_case => {
                let expected =
                    r#"a list of codes such as ["0201", "0101"] (--input-format names the format)"#;
                Err(Fault::found(line, b"", expected))
            }
            (case, _) => Ok(case),
        }
    }
}

fn no_list(line: u64) -> Fault {
    Fault::new(line, "found a target with no list of blockages")
}

/// This format has no start and no lock, so skipping one that the text sets would misread it.
fn check_setting(name: &[u8], value: &[u8], line: u64, context: &Context) -> Result<()> {
    let (lock, options) = (&context.lock, &context.options);
    let flag = match lock.try_code(value) {
        Some(start)
            if is_any(name, &["start"]) && start != Code::ZERO && options.start.is_none() =>
        {
            "--start"
        }
        None if is_any(name, &["lock"])
            && String::from_utf8_lossy(value)
                .parse()
                .is_ok_and(|own: ninja_safe_core::Lock| own != *lock) =>
        {
            "--lock"
        }
        _ => return Ok(()),
    };
    Err(Fault::found(
        line,
        value,
        format!("only a list and a target in this format; give it as {flag}"),
    ))
}
