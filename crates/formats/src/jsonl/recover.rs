//! For `keep_going`: finds where a JSON object ends even if it is broken, so that a missing brace or
//! quote spoils only that object and not those after it.

use serde::de::IgnoredAny;

use super::MAX_DEPTH;
use crate::error::Result;
use crate::text::Text;

/// The end of the record at `from`, which is `indent` characters into its line: a whole object,
/// or else that line.
pub(super) fn record_end(text: &mut Text, from: usize, indent: usize) -> Result<usize> {
    if text.rest().get(from) == Some(&b'{')
        && let Some(end) = whole_object(text, from, indent)?
        && is_followed_well(text, end)?
    {
        return Ok(end);
    }
    let mut end = line_end(text, from)?;
    // An object that is laid out over lines is one record too, up to the next like it.
    if text.rest()[from..end].trim_ascii() == b"{" {
        while let (start, Some(_)) = next_word(text, end)?
            && !begins_record(text.rest(), start, indent)
        {
            end = line_end(text, start)?;
        }
    }
    Ok(end)
}

/// Where the object at `from` closes, unless it is broken before that. Only one that spans lines
/// is checked in full.
fn whole_object(text: &mut Text, from: usize, indent: usize) -> Result<Option<usize>> {
    let (mut at, mut depth, mut in_string) = (from, 0, false);
    let (mut spans_lines, mut records) = (false, 0);
    let syntax = |json: &[u8]| serde_json::from_slice::<IgnoredAny>(json);
    while let Some(ahead @ [_, ..]) = text.want(at + 1)?.get(at..) {
        let len = memchr::memchr3(b'{', b'}', b'\\', ahead).unwrap_or(ahead.len());
        let len = memchr::memchr2(b'\n', b'\r', &ahead[..len]).unwrap_or(len);
        in_string ^= bytecount::count(&ahead[..len], b'"') % 2 == 1;
        let found = ahead.get(len).copied();
        at += len + usize::from(found.is_some());
        match found {
            None => {}
            Some(b'\\') => {
                at += usize::from(matches!(text.want(at + 1)?[at..], [b'"' | b'\\', ..]))
            }
            Some(b'{' | b'}') if in_string => {}
            Some(b'{') if depth < MAX_DEPTH => depth += 1,
            Some(b'}') if depth > 1 => depth -= 1,
            Some(b'}') => {
                return Ok((!spans_lines || syntax(&text.rest()[from..at]).is_ok()).then_some(at));
            }
            Some(b'{') => break,
            Some(_) => {
                let so_far = &text.rest()[from..at];
                if in_string || !spans_lines && syntax(so_far).is_err_and(|error| !error.is_eof()) {
                    break;
                }
                let takes_value = matches!(so_far.trim_ascii_end(), [.., b':' | b'[' | b',']);
                (at, spans_lines) = (next_word(text, at)?.0, true);
                if begins_record(text.rest(), at, indent) {
                    records += 1;
                    if !takes_value || records > MAX_DEPTH {
                        break;
                    }
                }
            }
        }
    }
    Ok(None)
}

/// Whether the line has nothing after `at` but a comma, a comment or another object.
fn is_followed_well(text: &mut Text, at: usize) -> Result<bool> {
    let (_, next) = find(text, at, |byte| !b" \t\x0c\x1a,".contains(&byte))?;
    Ok(matches!(next, None | Some(b'\n' | b'\r' | b'{' | b'#' | b'/' | 0x80..)))
}

/// Whether the first word of a line, at `at`, is a brace no further in than `indent`.
fn begins_record(text: &[u8], at: usize, indent: usize) -> bool {
    let mut before = text[..at].iter().rev().take(indent + 1);
    text.get(at) == Some(&b'{') && before.any(|byte| matches!(byte, b'\n' | b'\r'))
}

fn line_end(text: &mut Text, from: usize) -> Result<usize> {
    Ok(find(text, from, |byte| matches!(byte, b'\n' | b'\r'))?.0)
}

pub(super) fn next_word(text: &mut Text, from: usize) -> Result<(usize, Option<u8>)> {
    find(text, from, |byte| !byte.is_ascii_whitespace())
}

/// The first byte from `at` on that is `wanted`, or the end of the input.
fn find(
    text: &mut Text,
    mut at: usize,
    wanted: impl Fn(u8) -> bool,
) -> Result<(usize, Option<u8>)> {
    while let Some(ahead @ [_, ..]) = text.want(at + 1)?.get(at..) {
        match ahead.iter().position(|&byte| wanted(byte)) {
            Some(len) => return Ok((at + len, Some(ahead[len]))),
            None => at += ahead.len(),
        }
    }
    Ok((at, None))
}
