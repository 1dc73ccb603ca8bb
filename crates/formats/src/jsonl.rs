//! JSON objects, one a line or in one array. This file finds where each ends, and serde_json reads
//! it.

use std::borrow::Cow;
use std::fmt;

use ninja_safe_core::SafeBuilder;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::case::{Parsed, Subject};
use crate::codes::Codes;
use crate::context::{Context, add, block};
use crate::error::{Fault, Result};
use crate::fields::{self, Field, Sets, Value};
use crate::text::{Text, is_line_end, is_space, newlines};

/// The deepest that objects may nest, or brackets may open in a row.
const MAX_DEPTH: usize = 128;
/// The longest first object that is searched for cases inside it.
const MAX_WRAPPER: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Objects {
    /// The line of the `[` that is open.
    array: Option<u64>,
}

impl Objects {
    /// The text of the next object, and its line.
    pub(crate) fn next(&mut self, text: &mut Text) -> Result<Option<(Vec<u8>, u64)>> {
        text.progress();
        loop {
            match (text.skip(|next| is_space(next) || next == ',')?, self.array) {
                (Some('{'), _) => break,
                (Some('#' | '/'), _) if matches!(text.want(2)?, [b'#', ..] | [b'/', b'/', ..]) => {
                    text.skip(|next| !is_line_end(next))?;
                    continue;
                }
                (Some('['), None) => self.array = Some(text.line()),
                (Some(']'), Some(_)) => self.array = None,
                (None, None) => return Ok(None),
                (None, Some(line)) => {
                    let expected = format!("the end of the array from line {line}");
                    return Err(Fault::found(text.line(), b"", expected));
                }
                (Some(_), _) => {
                    let (word, line) = text.spaced_word()?;
                    return Err(Fault::found(line, word, "a JSON object"));
                }
            }
            text.advance(1);
        }
        let line = text.line();
        text.begin_record();
        let len = object_len(text, 0, line)?;
        Ok(Some((text.take(len), line)))
    }
}

/// Finds the brace that closes the object at `from`, or else the end of the input. Between
/// braces and backslashes only the number of quotes matters, so long lists pass at memory speed.
fn object_len(text: &mut Text, from: usize, line: u64) -> Result<usize> {
    let (mut at, mut depth, mut in_string) = (from, 0, false);
    loop {
        let rest = text.want(at + 1)?;
        let Some(ahead @ [_, ..]) = rest.get(at..) else { return Ok(rest.len()) };
        let len = memchr::memchr3(b'{', b'}', b'\\', ahead).unwrap_or(ahead.len());
        in_string ^= memchr::memchr_iter(b'"', &ahead[..len]).count() % 2 == 1;
        at += len;
        match ahead.get(len) {
            None if depth > MAX_DEPTH || ahead.ends_with(&[b'['; MAX_DEPTH]) => break,
            None => continue,
            Some(b'\\') => at += 1,
            Some(_) if in_string => {}
            Some(b'{') => depth += 1,
            Some(_) => depth -= 1,
        }
        at += 1;
        // An object left open takes in all that follows, so hand it over for its syntax error.
        let next_begins = ahead[len] == b'{' && ahead[..len].ends_with(b"\n") && depth > 1;
        let is_broken =
            || serde_json::from_slice::<IgnoredAny>(&rest[from..at]).is_err_and(|e| !e.is_eof());
        match depth {
            0 => return Ok(at),
            2 if next_begins && at < 1 << 16 && is_broken() => return Ok(at),
            1..=MAX_DEPTH => {}
            _ => break,
        }
    }
    Err(Fault::new(line, format!("found JSON nested deeper than the limit of {MAX_DEPTH}")))
}

/// The known keys of an object, each as it was spelled and with its value.
type Members<'a> = Vec<(Field, String, &'a RawValue)>;

struct KnownKeys;

impl<'de> Visitor<'de> for KnownKeys {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            // One more than there are fields is enough to show a repeat.
            let wanted = value.get() != "null" && members.len() <= Field::COUNT;
            if let Some(field) = Field::named(key.as_bytes()).filter(|_| wanted) {
                members.push((field, key, value));
            }
        }
        Ok(members)
    }
}

struct Object<'a> {
    text: &'a str,
    line: u64,
    /// What was cut out of the text.
    run: Option<Run<'a>>,
}

pub(crate) fn parse(bytes: &[u8], line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        fields::not_utf8(line + newlines(good), bad)
    })?;
    // serde_json takes far longer to pass over a list than `add_run` takes to read it. So first
    // try without the list's middle, and if that fails in any way let the whole text say why.
    if let Some((run, rest)) = Run::cut_from(text)
        && let Ok(parsed @ Parsed { subject: Subject::Given(_), .. }) =
            read(&Object { text: &rest, line, run: Some(run) }, context, sets)
    {
        return Ok(parsed);
    }
    // JSON has no place for a form feed, which is white space in every other format.
    let text =
        if text.contains('\x0c') { text.replace('\x0c', " ").into() } else { Cow::from(text) };
    read(&Object { text: &text, line, run: None }, context, sets)
}

/// Whether the object at `from` is no case but has some inside, as a row of a data set does.
pub(crate) fn wraps_cases(text: &mut Text, from: usize) -> Result<bool> {
    let line = text.line();
    text.begin_record();
    let end = object_len(text, from, line)?;
    let Some(object) = text.rest().get(from..end).filter(|_| end < MAX_WRAPPER) else {
        return Ok(false);
    };
    let members = serde_json::Deserializer::from_slice(object).deserialize_map(KnownKeys);
    let is_case = |members: Members<'_>| members.iter().any(|member| member.0 != Field::Name);
    Ok(members.is_ok_and(|members| !is_case(members))
        && memchr::memmem::find(object, b"deadends").is_some())
}

fn read(object: &Object<'_>, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
    let members = serde_json::Deserializer::from_str(object.text).deserialize_map(KnownKeys);
    let members = members.map_err(|error| object.syntax_error(&error))?;
    let member = |field| members.iter().find(|member| member.0 == field);
    for (field, key, value) in &members {
        if let Some((_, first, _)) = member(*field).filter(|first| !std::ptr::eq(first.2, *value)) {
            return Err(fields::repeated(object.line_of(value), first.as_bytes(), key.as_bytes()));
        }
    }
    let value = |field| member(field).map(|member| object.value(field, member.2)).transpose();
    let list = member(Field::Blocked).map(|member| |into: &mut _| object.list(member.2, into));
    fields::assemble(context, object.line, sets, value, list)
}

impl<'a> Object<'a> {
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
    fn cut_from(object: &'a str) -> Option<(Self, String)> {
        let bytes = object.as_bytes();
        let list = memchr::memchr_iter(b'[', bytes)
            .take(4)
            .find(|&at| bytes[at + 1..].trim_ascii_start().starts_with(b"\""))?;
        let items = &bytes[list..list + memchr::memchr(b']', &bytes[list..])?];
        let mut quotes = memchr::memchr_iter(b'"', items);
        let (first, gap) = (quotes.next()? + 1, &items[quotes.next()?..=quotes.next()?]);
        let end = quotes.nth_back(1)? + 1;
        let run = Self { list, text: &items[first..end], gap };
        let rest = || [&object[..list + first], &object[list + end..]].concat();
        (gap[1..gap.len() - 1].trim_ascii() == b",").then(|| (run, rest()))
    }

    /// Reads the run, which must be all blockages and belong to the list of blockages at `list`.
    fn block(self, list: usize, blockages: &mut SafeBuilder) -> Result<()> {
        let is_read = list == self.list
            && blockages.add_run(self.text, self.gap, usize::MAX).1 == self.text.len();
        if is_read { Ok(()) } else { Err(Fault::new(0, "the guess was wrong")) }
    }
}
