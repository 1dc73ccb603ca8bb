//! JSON objects, one a line or in one array. This file finds where each ends, and serde_json reads
//! it.

mod members;
mod object;
mod recover;

use std::cell::Cell;

use serde::de::IgnoredAny;

pub(crate) use self::members::fields;
pub(crate) use self::object::parse;
use crate::characters::{is_line_end, is_space};
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::text::Text;

/// The deepest that objects may nest, or brackets may open in a row.
const MAX_DEPTH: usize = 128;
/// The longest first object that is searched for cases inside it.
const MAX_WRAPPER: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Objects {
    /// The line of the `[` that is open.
    array: Option<u64>,
    /// Whether a record has come outside an array.
    has_lines: bool,
}

impl Objects {
    /// The text of the next object, and its line.
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        keep_going: bool,
    ) -> Result<Option<(Vec<u8>, u64)>> {
        text.progress();
        let indent = Cell::new(0);
        let is_between = |next| {
            let is_between = is_space(next) || next == ',';
            indent.set(if is_line_end(next) { 0 } else { indent.get() + usize::from(is_between) });
            is_between
        };
        loop {
            match (text.skip(is_between)?, self.array) {
                (Some('{'), _) => break,
                (Some('#' | '/'), _) if matches!(text.want(2)?, [b'#', ..] | [b'/', b'/', ..]) => {
                    text.skip(|next| !is_line_end(next))?;
                    continue;
                }
                (Some('['), None) if keep_going && !self.opens_array(text)? => break,
                (Some('['), None) => self.array = Some(text.line()),
                (Some(']'), Some(_)) => self.array = None,
                (None, None) => return Ok(None),
                (None, Some(line)) => {
                    let expected = format!("the end of the array from line {line}");
                    return Err(Fault::found(text.line(), b"", expected));
                }
                (Some(_), None) if keep_going => break,
                (Some(_), _) => {
                    let (word, line) = text.spaced_word()?;
                    return Err(Fault::found(line, word, "a JSON object"));
                }
            }
            text.advance(1);
        }
        let line = text.line();
        text.begin_record();
        let len = if keep_going && self.array.is_none() {
            self.has_lines = true;
            recover::record_end(text, 0, indent.get())?
        } else {
            object_len(text, 0, line)?
        };
        let object = text.take(len);
        // An array's lines do not show where a broken object was meant to end.
        if keep_going && self.array.is_some() {
            object::check_syntax(&object, line)?;
        }
        Ok(Some((object, line)))
    }

    /// Whether the `[` that is next begins an array of cases, and not a bad line.
    fn opens_array(&self, text: &mut Text) -> Result<bool> {
        Ok(!self.has_lines
            && matches!(recover::next_word(text, 1)?.1, Some(b'{' | b']' | b'#' | b'/')))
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
        in_string ^= bytecount::count(&ahead[..len], b'"') % 2 == 1;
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

/// Whether the object at `from` is no case but has some inside, as a row of a data set does.
pub(crate) fn wraps_cases(text: &mut Text, from: usize, context: &Context) -> Result<bool> {
    let line = text.line();
    text.begin_record();
    let end = match context.options.keep_going {
        true => recover::record_end(text, from, 0)?,
        false => object_len(text, from, line)?,
    };
    let Some(object) = text.rest().get(from..end).filter(|_| end < MAX_WRAPPER) else {
        return Ok(false);
    };
    Ok(object::is_no_case(object) && memchr::memmem::find(object, b"deadends").is_some())
}
