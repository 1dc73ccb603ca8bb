//! Accounts for a word or a string that is in no list and stands after none.

use ninja_safe_core::{Code, Lock, excerpt};

use super::cursor::Cursor;
use super::grammar::{Grammar, Label};
use super::ledger::{Form, Target, Value};
use super::token::{Kind, Token};
use super::words::{Role, Stem};
use crate::error::{Fault, Remedy, Result};

/// The most codes in prose that may wait for a case that has them.
const MAX_MENTIONS: usize = 256;

impl Grammar {
    pub(super) fn value(&mut self, token: &Token, cursor: &mut Cursor<'_>) -> Result<()> {
        let last = cursor.place.last;
        cursor.pass(1)?;
        let is_whole = cursor.peek(0)?.ends_phrase();
        // Where the wheels have letters, any word could be a code.
        let is_assigned =
            last.kind == Kind::Equals && self.label.is_some_and(|l| l.role != Role::Unknown);
        if token.is_name() && !(token.code.is_some() && is_whole && is_assigned) {
            return Ok(());
        }
        let Some(label) = self.label.filter(|label| label.is_direct) else {
            return self.stray(token, &last, cursor);
        };
        let lock = &cursor.context.lock;
        let has_digit = token.text().iter().any(u8::is_ascii_digit);
        match label.role {
            Role::Start => {
                self.label.take_if(|label| label.depth == cursor.depth());
                start(&label, token, cursor)
            }
            Role::Lock if token.code.is_none() => own_lock(&label, token, cursor),
            Role::Target if token.code.is_some() || has_digit && !token.is(&["0"]) => {
                self.labelled(&label, token, cursor)
            }
            Role::Unknown if token.looks_like_code(lock) && label.depth + 1 >= cursor.depth() => {
                let is_prose =
                    !label.name.text().is_ascii() || !is_whole && cursor.kind(0)? != Kind::Dot;
                match self.in_remarks && is_prose || cursor.kind(0)? == Kind::Arrow {
                    true => self.stray(token, &last, cursor),
                    false => self.labelled(&label, token, cursor),
                }
            }
            _ => self.stray(token, &last, cursor),
        }
    }

    /// Takes a code that has been given a name.
    fn labelled(&mut self, label: &Label, token: &Token, cursor: &mut Cursor<'_>) -> Result<()> {
        let (code, is_labelled) = (cursor.code(token)?, label.role == Role::Target);
        let target = Target { code, id: self.ledger.new_id(), line: token.line, is_labelled };
        let is_echo = (self.in_remarks || token.is_quoted)
            && self.ledger.list.is_none()
            && self.ledger.last_target == Some(code)
            && !self.example.contains(&token.line);
        self.label = None;
        if is_echo && !label.name.is_first {
            return Ok(());
        }
        self.ledger.bind(&label.name, Value::Target(target));
        // A solution has many names for its start.
        if !is_labelled && code == Code::ZERO {
            return Ok(());
        }
        cursor.tail()?.map_or(Ok(()), Err)?;
        self.target(target, cursor)
    }

    /// Lets a code pass only if it is the start, or prose about a case.
    fn stray(&mut self, token: &Token, last: &Token, cursor: &mut Cursor<'_>) -> Result<()> {
        let (next, lock) = (*cursor.peek(0)?, &cursor.context.lock);
        let is_alone = token.is_first && next.is_first && cursor.depth() == 0;
        let is_code = token.looks_like_code(lock) || is_alone && token.code.is_some();
        if !is_code || token.code == Some(Code::ZERO) && !(is_alone && self.ledger.count > 0) {
            return Ok(());
        }
        if is_alone || !cursor.in_prose() {
            return Err(unexplained(token));
        }
        let is_path = last.kind == Kind::Arrow || next.kind == Kind::Arrow;
        let Some(code) = token.code.filter(|_| !self.in_remarks && !is_path) else { return Ok(()) };
        let follows_list = self.ledger.list.as_ref().is_some_and(|list| {
            list.is_labelled || list.line == token.line && list.form == Form::Plain
        });
        if follows_list {
            let id = self.ledger.new_id();
            return self.target(Target { code, id, line: token.line, is_labelled: true }, cursor);
        }
        self.mentions.push(*token);
        if self.mentions.len() > MAX_MENTIONS { self.check_mentions() } else { Ok(()) }
    }

    /// Refuses a code in prose that is not the target of any case.
    pub(super) fn check_mentions(&mut self) -> Result<()> {
        let found = &self.ledger.found;
        let is_new = |token: &Token| !found.iter().rev().any(|case| case.target == token.code);
        self.mentions.drain(..).find(is_new).map_or(Ok(()), |token| Err(unexplained(&token)))
    }
}

fn unexplained(token: &Token) -> Fault {
    let found = excerpt(token.text());
    Fault::new(token.line, format!("found {found}, which is in no list and is no list's target"))
}

/// This format has no start, so to pass over one would be to misread the text.
fn start(label: &Label, token: &Token, cursor: &Cursor<'_>) -> Result<()> {
    let is_number = token.text().iter().all(u8::is_ascii_digit)
        && token.text().iter().any(|&digit| digit != b'0')
        && Stem::of(&label.name).is_plain_start()
        && !cursor.callee().is_some_and(Stem::counts);
    let moves = token.code.map_or(is_number || token.is_meant_as_code(), |code| code != Code::ZERO);
    if moves && cursor.context.options.start.is_none() {
        return Err(setting("start", token).with(Remedy::SetStart));
    }
    Ok(())
}

/// Nor has it a lock, whether as `8^4` or as a list of slot counts.
fn own_lock(label: &Label, token: &Token, cursor: &Cursor<'_>) -> Result<()> {
    let (context, text) = (cursor.context, String::from_utf8_lossy(token.text()));
    let differs = match text.parse::<Lock>() {
        Ok(own) if own.wheel_count() > 1 => own != context.lock,
        Ok(_) => cursor.depth() > label.depth && context.options.lock.is_none(),
        Err(_) => false,
    };
    if differs { Err(setting("lock", token).with(Remedy::SetLock)) } else { Ok(()) }
}

fn setting(name: &str, token: &Token) -> Fault {
    let found = excerpt(token.text());
    Fault::new(
        token.line,
        format!("found the {name} {found}, but a paste holds only lists and targets"),
    )
}
