//! JSON objects, one a line or in one array. This file finds where each ends, and serde_json reads
//! it.

use std::borrow::Cow;
use std::fmt;

use ninja_safe_core::SafeBuilder;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::case::Parsed;
use crate::codes::Codes;
use crate::context::{Context, block};
use crate::error::{Fault, Result};
use crate::fields::{self, Field, Sets, Value};
use crate::text::{Text, is_line_end, is_space, newlines};

/// The deepest that objects may nest, or brackets may open in a row.
const MAX_DEPTH: usize = 128;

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
        let len = object_len(text, line)?;
        Ok(Some((text.take(len), line)))
    }
}

/// Finds the brace that closes the object at the front, or else the end of the input. Between
/// braces and backslashes only the number of quotes matters, so long lists pass at memory speed.
fn object_len(text: &mut Text, line: u64) -> Result<usize> {
    let (mut at, mut depth, mut in_string) = (0, 0, false);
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
            || serde_json::from_slice::<IgnoredAny>(&rest[..at]).is_err_and(|e| !e.is_eof());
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
}

pub(crate) fn parse(bytes: &[u8], line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        fields::not_utf8(line + newlines(good), bad)
    })?;
    let object = Object { text, line };
    let members = serde_json::Deserializer::from_str(text).deserialize_map(KnownKeys);
    let members = members.map_err(|error| object.syntax_error(&error))?;
    let member = |field| members.iter().find(|member| member.0 == field);
    for (field, key, value) in &members {
        if let Some((_, first, _)) = member(*field).filter(|first| !std::ptr::eq(first.2, *value)) {
            return Err(fields::repeated(object.line_of(value), first.as_bytes(), key.as_bytes()));
        }
    }
    let value = |field| member(field).map(|member| object.value(field, member.2)).transpose();
    let list = member(Field::Blocked).map(|member| |into: &mut _| object.list(member.2, into));
    fields::assemble(context, line, sets, value, list)
}

impl<'a> Object<'a> {
    fn line_of(&self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.line + newlines(self.text.as_bytes().get(..offset).unwrap_or_default())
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
        if !raw.get().starts_with('[') {
            let value = self.value(Field::Blocked, raw)?;
            if value.may_pad {
                return block(blockages, value.code(blockages.lock())?, value.line);
            }
            let mut text = Text::from_bytes(value.text.into_owned().into(), value.line);
            return Codes::in_one_value().block_all(&mut text, blockages);
        }
        // What the fast path leaves is read as a list of its own; a fault there is met again in
        // the whole list, where it has a line.
        let tail = after_run(raw.get(), blockages).map(|tail| format!("[\"{tail}"));
        if tail.is_some_and(|tail| Object { text: &tail, line: 0 }.items(&tail, blockages).is_ok())
        {
            return Ok(());
        }
        self.items(raw.get(), blockages)
    }

    fn items(&self, list: &'a str, blockages: &mut SafeBuilder) -> Result<()> {
        let items: Vec<&RawValue> =
            serde_json::from_str(list).map_err(|e| self.syntax_error(&e))?;
        items.into_iter().try_for_each(|raw| {
            let code = self.unplaced(Field::Blocked, raw)?.code(blockages.lock());
            block(
                blockages,
                code.map_err(|fault| Fault { line: self.line_of(raw), ..fault })?,
                self.line,
            )
        })
    }
}

/// Takes the evenly spaced strings at the front of a valid list, and returns what follows the
/// opening quote of the next.
fn after_run<'a>(list: &'a str, blockages: &mut SafeBuilder) -> Option<&'a str> {
    let (codes, width) =
        (list[1..].trim_start().strip_prefix('"')?, blockages.lock().wheel_count());
    let between = codes.get(width..)?.strip_prefix('"')?;
    let gap = &codes.as_bytes()[width..width + between.find('"')? + 2];
    if gap[1..gap.len() - 1].trim_ascii() != b"," {
        return None;
    }
    let count = blockages.block_run(codes.as_bytes(), gap, usize::MAX);
    (count > 0).then(|| &codes[count * (width + gap.len())..])
}
