//! A list and a target, repeated, amid any prose or program text.
//!
//! A list is told by its label (`deadends = `) or by its contents. Its target is the one labelled
//! `target`, else the code straight after it, else the only quoted code before the next list.
//! Whatever leaves a list without exactly one target is an error.

mod list;
mod look;
mod tokens;

use ninja_safe_core::{Code, Lock, SafeBuilder};

use self::look::{Setting, is_any};
use self::tokens::Token;
use crate::case::{Naming, Parsed};
use crate::context::{Context, code, has_extension, padded_code};
use crate::error::{Fault, Result};
use crate::text::{Text, is_line_end, newlines};

/// How far the reader looks to tell what a token is.
const AHEAD: usize = 512;
const MAX_BRACKETS_IN_A_ROW: u32 = 32;

/// A code and its line.
type Placed = (Code, u64);

struct List {
    blockages: SafeBuilder,
    line: u64,
    labelled: bool,
    /// Whether any prose has come after it.
    left_behind: bool,
    /// The first two different codes in that prose, but for `0000`, which is the start's.
    guesses: Vec<Placed>,
}

#[derive(Default)]
pub(crate) struct Cases {
    /// Whether unquoted codes are JSON numbers.
    numbers: bool,
    setting: Setting,
    /// Whether this line has an `=`.
    declares: bool,
    /// Whether the last token but for spaces was a quote, an assignment, or a label.
    quoted: bool,
    awaits_value: bool,
    brackets_in_a_row: u32,

    list: Option<List>,
    target: Option<Placed>,
    /// The target of the last case, if it came after its list. An explanation may repeat it, and
    /// that `echo` must not be taken for the next case's.
    last_target: Option<Code>,
    echo: Option<Placed>,
    /// Set by `Output` and `Explanation`, until the next case.
    commentary: bool,
    /// Once a list has had a label, codes without one are more likely prose.
    any_label: bool,
    /// The line of a `deadends =` that no list has followed.
    unmet_label: Option<u64>,
    any_case: bool,
}

impl Cases {
    pub(crate) fn new(context: &Context) -> Self {
        Self { numbers: has_extension(&context.input, &["json"]), ..Self::default() }
    }

    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Parsed, u64)>> {
        loop {
            let line = text.line();
            let ahead = text.want(AHEAD)?;
            let ahead = &ahead[..ahead.len().min(AHEAD)];
            if self.list.is_some() && self.target.is_some() {
                // A start later on the line would make this answer wrong.
                for (token, end) in look::on_line(ahead) {
                    if let Token::Word(word) = token {
                        check_setting(word, &ahead[end..], line, context)?;
                    }
                }
                return self.finish_case(context, false);
            }
            let Some((token, mut len)) = tokens::first(ahead) else {
                return self.finish_input(context, line);
            };
            let (after, lock) = (&ahead[len..], &context.lock);
            let empty = self.empty_list(token, after, lock);
            if empty.is_some()
                || matches!(token, Token::Open(bracket) if self.opens_list(bracket, after, lock))
            {
                if let Some(case) = self.finish_case(context, false)? {
                    return Ok(Some(case));
                }
                text.advance(len + empty.unwrap_or(0));
                let blockages = match empty {
                    Some(_) => SafeBuilder::new(lock),
                    None => list::read(text, lock, self.numbers)?,
                };
                self.begin_case(blockages, line);
                continue;
            }
            match token {
                Token::Word(word) => len += self.word(word, after, line, context)?,
                Token::Open(_) if self.brackets_in_a_row >= MAX_BRACKETS_IN_A_ROW => {
                    return Err(Fault::found(line, ahead, "a list; these brackets nest too deep"));
                }
                // Not the `#` of C#, nor the slashes of a web address.
                Token::Other('#' | '/') if !self.setting.attached && look::is_comment(ahead) => {
                    text.skip(|character| !is_line_end(character))?;
                    continue;
                }
                Token::Other('\0') => return Err(Fault::found(line, ahead, "text")),
                Token::Other(character) if character.is_alphabetic() => self.prose(),
                Token::Assign => {
                    self.setting.assigned = self.setting.labelled;
                    self.declares |= ahead[..len].contains(&b'=');
                    if self.setting.labelled && self.declares {
                        self.unmet_label = Some(line);
                    }
                    len += if after.starts_with(b"//") { 2 } else { 0 };
                }
                Token::LineEnd
                    if self.awaits_value && self.declares
                        || self.setting.labelled && look::is_bracket_next(after) => {}
                Token::LineEnd => (self.setting, self.declares) = Default::default(),
                _ => {}
            }
            self.remember(token);
            text.advance(len);
        }
    }

    fn remember(&mut self, token: Token<'_>) {
        self.setting.attached = matches!(token, Token::Word(_) | Token::Close);
        if !matches!(token, Token::Space | Token::LineEnd) {
            let is_word = |is: fn(&[u8]) -> bool| matches!(token, Token::Word(word) if is(word));
            self.setting.constructs = is_word(look::makes_a_list) || token == Token::Other('>');
            self.awaits_value = is_word(look::is_label) || token == Token::Assign;
            self.quoted = token == Token::Quote;
            let is_open = matches!(token, Token::Open(_));
            self.brackets_in_a_row = if is_open { self.brackets_in_a_row + 1 } else { 0 };
        }
    }

    fn opens_list(&self, bracket: char, after: &[u8], lock: &Lock) -> bool {
        let is_prose =
            !self.setting.labelled && (self.commentary || self.any_label && !self.declares);
        look::opens_list(bracket, after, self.setting, lock)
            && (!is_prose || look::is_list_then_code(after, lock))
    }

    /// If a word is an empty list, as `nil` or the `String` of `String[0]` is, how much more of it follows.
    fn empty_list(&self, token: Token<'_>, after: &[u8], lock: &Lock) -> Option<usize> {
        let more = match token {
            Token::Word(word) if is_any(word, &["string"]) && after.starts_with(b"[0]") => 3,
            Token::Word(b"nil") => 0,
            _ => return None,
        };
        (self.setting.assigned || look::is_code_next(&after[more..], lock)).then_some(more)
    }

    fn begin_case(&mut self, blockages: SafeBuilder, line: u64) {
        let Setting { has_word, labelled, .. } = self.setting;
        self.list =
            Some(List { blockages, line, labelled, left_behind: false, guesses: Vec::new() });
        self.any_label |= labelled || self.declares;
        self.unmet_label = None;
        (self.commentary, self.last_target) = (false, None);
        self.setting = Setting { has_word, ..Setting::default() };
        self.remember(Token::Comma);
    }

    fn prose(&mut self) {
        self.setting.has_word = true;
        self.list.iter_mut().for_each(|list| list.left_behind = true);
    }

    /// Handles a word outside any list, and returns how much of the text after it was used.
    fn word(&mut self, word: &[u8], after: &[u8], line: u64, context: &Context) -> Result<usize> {
        let lock = &context.lock;
        if look::is_label(word) {
            self.prose();
            (self.setting.labelled, self.setting.assigned) = (true, false);
            return Ok(0);
        }
        if look::is_target(word)
            && let Some((value, used)) = look::assigned_value(after, lock)
        {
            self.setting = Setting { has_word: true, ..Setting::default() };
            self.set_target((code(lock, value, line + newlines(&after[..used]))?, line))?;
            return Ok(used);
        }
        if let Some(used) = check_setting(word, after, line, context)? {
            self.prose();
            return Ok(used);
        }
        self.commentary |= is_any(word, &["output", "explanation", "expected"]);
        self.commentary &= !is_any(word, &["input", "example"]);
        let found = lock.try_code(word);
        let is_value = if self.quoted {
            found.is_some() || word.iter().any(u8::is_ascii_digit)
        } else {
            look::is_value(word, after, lock)
                && (found.is_some() || word.iter().all(u8::is_ascii_digit))
        };
        let is_marked = self.quoted || self.awaits_value || word[0] == b'0';
        match (&mut self.list, found) {
            (Some(list), _) if is_value && !list.left_behind => {
                let read = if self.numbers && !self.quoted { padded_code } else { code };
                self.set_target((read(lock, word, line)?, line))?;
            }
            (Some(list), Some(found)) if is_value && is_marked && !self.commentary => {
                // A code on the list's own line outweighs those on later ones.
                let is_rival =
                    |guess: &Placed| guess.0 != found && (guess.1 == line || guess.1 != list.line);
                if found != Code::ZERO
                    && list.guesses.len() < 2
                    && list.guesses.iter().all(is_rival)
                {
                    list.guesses.push((found, line));
                }
            }
            (None, Some(_))
                if is_value && !self.any_label && !self.commentary && !self.setting.has_word =>
            {
                return Err(Fault::found(line, word, "a list first, and then one target"));
            }
            _ => self.prose(),
        }
        Ok(0)
    }

    fn set_target(&mut self, target: Placed) -> Result<()> {
        if self.list.is_none() && self.unmet_label.is_some_and(|line| line + 1 >= target.1) {
            return Err(no_list(target.1));
        }
        if Some(target.0) == self.last_target {
            self.echo = Some(target);
            return Ok(());
        }
        self.target.replace(target).map_or(Ok(()), |(_, line)| Err(no_list(line)))
    }

    /// The case of the list that is waiting, if one is.
    fn finish_case(&mut self, context: &Context, at_end: bool) -> Result<Option<(Parsed, u64)>> {
        let Some(List { blockages, line, labelled, guesses, .. }) = self.list.take() else {
            return Ok(None);
        };
        let safe = context.safe(blockages, Code::ZERO, line)?;
        // An echo just before the list is that list's target after all.
        let echo = self.echo.take().filter(|echo| echo.1 + 1 >= line);
        let target = match (self.target.take().or(echo), &guesses[..]) {
            // A solution's own queue or visited set: `seen = {"0000"}`.
            (None, [])
                if !labelled && (self.any_case || !at_end) && safe.blocked().eq([Code::ZERO]) =>
            {
                return Ok(None);
            }
            (Some(target), _) | (None, &[target]) => Some(target),
            _ if !context.wants_targets() => None,
            (None, []) => return Err(Fault::new(line, "found a list with no target after it")),
            (None, [_, (_, line), ..]) => {
                let message = "found several codes after the list; write `target =` before one";
                return Err(Fault::new(*line, message));
            }
        };
        let mut parsed = Parsed::numbered(safe, target.map(|target| target.0));
        if at_end && target.is_none() && !self.any_case {
            parsed.name = Naming::Stem;
        }
        self.last_target = target.filter(|target| target.1 >= line).map(|target| target.0);
        self.any_case = true;
        Ok(Some((parsed, line)))
    }

    fn finish_input(&mut self, context: &Context, line: u64) -> Result<Option<(Parsed, u64)>> {
        match (self.finish_case(context, true)?, self.target) {
            (None, Some((_, line))) => Err(no_list(line)),
            (None, _) if !self.any_case => {
                let expected =
                    r#"a list such as ["0201", "0101"] (--input-format names the format)"#;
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
/// Returns the length of a harmless assignment to either.
fn check_setting(name: &[u8], after: &[u8], line: u64, context: &Context) -> Result<Option<usize>> {
    let (lock, options) = (&context.lock, &context.options);
    let (is_start, is_lock) = (is_any(name, &["start"]), is_any(name, &["lock"]));
    if !is_start && !is_lock {
        return Ok(None);
    }
    let refuse = |value, flag| {
        Err(Fault::found(
            line,
            value,
            format!("only a list and a target in this format; give it as {flag}"),
        ))
    };
    let mut next =
        look::on_line(after).map(|(token, _)| token).filter(|&token| token != Token::Quote);
    match (look::assigned_value(after, lock), [(); 3].map(|()| next.next())) {
        (Some((value, used)), _) => {
            let is_number =
                value.iter().all(u8::is_ascii_digit) && value.iter().any(|&digit| digit != b'0');
            let moves = lock.try_code(value).map_or(is_number, |start| start != Code::ZERO);
            let own = String::from_utf8_lossy(value)
                .parse::<Lock>()
                .ok()
                .filter(|_| lock.try_code(value).is_none());
            match () {
                () if is_start && moves && options.start.is_none() => refuse(value, "--start"),
                () if is_lock && own.is_some_and(|own| own != *lock) => refuse(value, "--lock"),
                () => Ok(Some(used)),
            }
        }
        (None, [Some(Token::Assign), Some(Token::Open('[')), Some(Token::Word(slots))])
            if is_lock && slots[0].is_ascii_digit() && options.lock.is_none() =>
        {
            refuse(after, "--lock")
        }
        _ => Ok(None),
    }
}
