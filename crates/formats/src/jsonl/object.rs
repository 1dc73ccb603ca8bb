//! Reads the case in one object.

use std::borrow::Cow;

use ninja_safe_core::SafeBuilder;
use serde_json::value::RawValue;

use super::members::{each_member, spaced};
use crate::case::{Parsed, Subject};
use crate::codes::Codes;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::fields::{self, Field, Sets, Value};
use crate::text::{Text, newlines};
use crate::word::{add, block};

/// The known keys of an object, each as it was spelled and with its value.
type Members<'a> = Vec<(Field, String, &'a RawValue)>;

struct Object<'a> {
    text: &'a str,
    line: u64,
    /// What was cut out of the text.
    run: Option<Run<'a>>,
}

pub(crate) fn parse(bytes: &[u8], line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
    // serde_json takes far longer to pass over a list than `add_run` takes to read it. So first
    // try without the list's middle, and if that fails in any way let the whole text say why.
    if context.options.safe.is_none()
        && let Some((run, rest)) = Run::cut_from(bytes)
        && let Ok(parsed @ Parsed { subject: Subject::Given(_), .. }) =
            read(&Object { text: &rest, line, run: Some(run) }, context, sets)
    {
        return Ok(parsed);
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        fields::not_utf8(line + newlines(good), bad)
    })?;
    read(&Object { text: &spaced(text), line, run: None }, context, sets)
}

/// Whether an object is sound, and has no known key but a name.
pub(super) fn is_no_case(object: &[u8]) -> bool {
    let text = String::from_utf8_lossy(object);
    let members = Object { text: &text, line: 1, run: None }.members();
    members.is_ok_and(|members| members.iter().all(|member| member.0 == Field::Name))
}

pub(super) fn check_syntax(bytes: &[u8], line: u64) -> Result<()> {
    Object { text: &spaced(&String::from_utf8_lossy(bytes)), line, run: None }.members().map(drop)
}

fn read(object: &Object<'_>, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
    let members = object.members()?;
    let member = |field| members.iter().find(|member| member.0 == field);
    for (field, key, value) in &members {
        if let Some((_, first, _)) = member(*field).filter(|first| !std::ptr::eq(first.2, *value)) {
            return Err(fields::repeated(object.line_of(value), first.as_bytes(), key.as_bytes()));
        }
    }
    let value = |field| match member(field) {
        // The list is read as one value only on a huge lock.
        Some((Field::Blocked, _, list)) if list.get().starts_with('[') => {
            Ok(Some(Value { text: list.get().into(), may_pad: false, line: object.line_of(list) }))
        }
        member => member.map(|member| object.value(field, member.2)).transpose(),
    };
    let list = member(Field::Blocked).map(|member| |into: &mut _| object.list(member.2, into));
    fields::assemble(context, object.line, sets, value, list)
}

impl<'a> Object<'a> {
    fn members(&self) -> Result<Members<'a>> {
        let mut members = Vec::new();
        let outcome = each_member(self.text, |key: String, value| {
            // One more than there are fields is enough to show a repeat.
            let wanted = value.get() != "null" && members.len() <= Field::COUNT;
            if let Some(field) = Field::named(key.as_bytes()).filter(|_| wanted) {
                members.push((field, key, value));
            }
        });
        outcome.map(|()| members).map_err(|error| self.syntax_error(&error))
    }

    fn offset_of(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    fn line_of(&self, value: &RawValue) -> u64 {
        self.line + newlines(self.text.as_bytes().get(..self.offset_of(value)).unwrap_or_default())
    }

    fn syntax_error(&self, error: &serde_json::Error) -> Fault {
        let within = error.line().saturating_sub(1);
        let line = self.text.split('\n').nth(within).unwrap_or_default().as_bytes();
        let found = line.get(error.column().saturating_sub(1)..).filter(|_| !error.is_eof());
        let reason = error.to_string();
        let expected = format!("valid JSON ({})", reason.split(" at line").next().unwrap_or(""));
        match found {
            None if error.is_eof() => {
                let last = self.line + newlines(self.text.trim_end().as_bytes());
                Fault::new(last, format!("found an object that is cut short, expected {expected}"))
            }
            Some([]) => Fault::new(self.line + within as u64 - 1, format!("expected {expected}")),
            _ => Fault::found(self.line + within as u64, found.unwrap_or_default(), expected),
        }
    }

    fn value(&self, field: Field, raw: &'a RawValue) -> Result<Value<'a>> {
        Ok(Value { line: self.line_of(raw), ..self.unplaced(field, raw)? })
    }

    /// A value with the object's line, since finding its own takes a pass over the text.
    fn unplaced(&self, field: Field, raw: &'a RawValue) -> Result<Value<'a>> {
        let json = raw.get();
        let text = match json.as_bytes() {
            [b'"', inner @ .., _] if !inner.contains(&b'\\') => Some(json[1..=inner.len()].into()),
            [b'"', ..] => serde_json::from_str::<String>(json).ok().map(Cow::from),
            [b'0'..=b'9' | b'-', ..] => Some(json.into()),
            [b'[', ..] if matches!(field, Field::Start | Field::Target) => Some(json.into()),
            [b'[', ..] if field == Field::Lock => serde_json::from_str::<Vec<u32>>(json)
                .ok()
                .map(|slots| slots.iter().map(u32::to_string).collect::<Vec<_>>().join("x").into()),
            _ => None,
        };
        let misfit = || Fault::found(self.line_of(raw), json.as_bytes(), "a string or a number");
        Ok(Value {
            text: text.ok_or_else(misfit)?,
            may_pad: !json.starts_with('"'),
            line: self.line,
        })
    }

    fn list(&self, raw: &'a RawValue, blockages: &mut SafeBuilder) -> Result<()> {
        if !raw.get().starts_with('[') && self.run.is_none() {
            let value = self.value(Field::Blocked, raw)?;
            if value.may_pad {
                return block(blockages, value.code(blockages.lock())?, value.line);
            }
            let mut text = Text::from_bytes(value.text.into_owned().into(), value.line);
            return Codes::in_one_value().block_all(&mut text, blockages);
        }
        if let Some(run) = self.run {
            run.block(self.offset_of(raw), blockages)?;
        }
        let items: Vec<&RawValue> =
            serde_json::from_str(raw.get()).map_err(|e| self.syntax_error(&e))?;
        items.into_iter().try_for_each(|raw| {
            let found = self.unplaced(Field::Blocked, raw)?.blockage(blockages.lock());
            let found = found.map_err(|fault| Fault { line: self.line_of(raw), ..fault })?;
            add(blockages, found, self.line)
        })
    }
}

/// All but the last string of the first list of strings in an object, if they are evenly spaced.
#[derive(Clone, Copy)]
struct Run<'a> {
    /// Where the list's bracket is.
    list: usize,
    /// From inside the first string to inside the first that stays.
    text: &'a [u8],
    gap: &'a [u8],
}

impl<'a> Run<'a> {
    /// The run, and the object without it. This is only a guess until [`block`](Self::block).
    fn cut_from(bytes: &'a [u8]) -> Option<(Self, String)> {
        let list = memchr::memchr_iter(b'[', bytes)
            .take(4)
            .find(|&at| bytes[at + 1..].trim_ascii_start().starts_with(b"\""))?;
        let items = &bytes[list..list + memchr::memchr(b']', &bytes[list..])?];
        let mut quotes = memchr::memchr_iter(b'"', items);
        let (first, gap) = (quotes.next()? + 1, &items[quotes.next()?..=quotes.next()?]);
        let end = quotes.nth_back(1)? + 1;
        let run = Self { list, text: &items[first..end], gap };
        let rest =
            || String::from_utf8([&bytes[..list + first], &bytes[list + end..]].concat()).ok();
        Some((run, (gap[1..gap.len() - 1].trim_ascii() == b",").then(rest)??))
    }

    /// Reads the run, which must be all blockages and belong to the list of blockages at `list`.
    fn block(self, list: usize, blockages: &mut SafeBuilder) -> Result<()> {
        let is_read = list == self.list
            && blockages.add_run(self.text, self.gap, usize::MAX).1 == self.text.len();
        if is_read { Ok(()) } else { Err(Fault::new(0, "the guess was wrong")) }
    }
}
