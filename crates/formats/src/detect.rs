//! Recognises a format from the first lines.
//!
//! Where the text fits no format, this picks the one that it comes nearest to, whose reader then
//! says what is wrong.

use std::io::Cursor;

use ninja_safe_core::Lock;

use crate::characters::{is_line_end, is_space};
use crate::codes::{self, Padding};
use crate::context::{Context, has_extension};
use crate::error::{Fault, Remedy, Result};
use crate::fields::Field;
use crate::grid::recognise;
use crate::text::{HEAD, Text};
use crate::word::{count, is_compound, is_count};
use crate::{Binary, Format, csv, huge, jsonl, paste};

/// Reads enough to tell the format, and refuses what is not text. Gives the length of the white
/// space at the front, which only a maze needs, or `None` if the input is empty.
pub(crate) fn read_head(text: &mut Text) -> Result<Option<usize>> {
    let mut blank = 0;
    while let Some((_, len)) = text.char_at(blank)?.filter(|&(c, _)| is_space(c) && c != '\t') {
        blank += len;
    }
    // JSON shows itself at once, so a pipe of objects gets each answer before its next line.
    while text.rest().len() < blank + HEAD
        && first_object(&text.rest()[blank..]).is_none()
        && text.more()?
    {}
    let rest = &text.rest()[blank..];
    // UTF-16 without its mark has a NUL at once. A later one spoils only the case that holds it.
    if rest.iter().take(8).any(|&byte| byte == 0) {
        let message =
            "found binary data, expected text in UTF-8, or in UTF-16 with a byte-order mark";
        return Err(Fault::new(1, message));
    }
    Ok((!text.is_complete() || !rest.trim_ascii().is_empty()).then_some(blank))
}

/// The format of an input that begins with `head`, if it is a grid or a scenario.
pub fn grid_format(head: &[u8]) -> Option<Format> {
    if let Some(Binary::Png | Binary::Npy) = Binary::of(head) {
        return Some(Format::Grid);
    }
    let mut text = Text::open(Cursor::new(head.to_vec())).ok()?;
    let blank = read_head(&mut text).ok()??;
    recognise::format(&text.rest()[blank..], &Lock::default())
}

/// The format, if the text after its first `blank` bytes is a grid or a scenario.
pub(crate) fn detect_grid(text: &Text, blank: usize, context: &Context) -> Option<Format> {
    let (rest, options) = (&text.rest()[blank..], &context.options);
    let head = &rest[..rest.len().min(HEAD)];
    let may_be_list = options.grid.are_shared && head.iter().any(u8::is_ascii_digit);
    let has_walls = options.grid.walls.is_some() && options.safe.is_none() && !may_be_list;
    recognise::format(head, &context.lock).or(has_walls.then_some(Format::Grid))
}

fn head(text: &Text) -> &[u8] {
    &text.rest()[..text.rest().len().min(HEAD)]
}

/// Where an object begins whose first key is quoted as JSON's are, perhaps in an array.
fn first_object(whole: &[u8]) -> Option<usize> {
    let mut head = whole.trim_ascii_start();
    while let ([b'#', ..] | [b'/', b'/', ..], Some(end)) =
        (head, memchr::memchr2(b'\n', b'\r', head))
    {
        head = head[end..].trim_ascii_start();
    }
    let head = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
    let mut rest = head.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
    while let [b'\\', _, after @ ..] | [..=b'!' | b'#'.., after @ ..] = rest {
        rest = after;
    }
    rest.get(1..)?.trim_ascii_start().starts_with(b":").then_some(whole.len() - head.len())
}

fn is_jsonl_past_a_bad_line(head: &[u8], context: &Context) -> bool {
    let lines = head.split(|&byte| is_line_end(byte.into())).map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty());
    let objects = lines.clone().filter(|line| first_object(line) == Some(0)).count();
    2 * objects >= lines.count().max(1) || has_extension(&context.input, &["jsonl", "ndjson"])
}

pub(crate) fn detect(text: &mut Text, context: &Context) -> Result<Format> {
    if let Some(at) = first_object(head(text)) {
        let is_paste = jsonl::wraps_cases(text, at, context)?;
        return Ok(if is_paste { Format::LeetCode } else { Format::Jsonl });
    }
    if context.options.keep_going && is_jsonl_past_a_bad_line(head(text), context) {
        return Ok(Format::Jsonl);
    }
    let (line, head, lock) = (text.line(), head(text), &context.lock);
    if !paste::is_source_file(&context.input) {
        if !context.has_one_safe() && csv::coordinates::find_header(head, context).is_some() {
            return Ok(Format::Coordinates);
        } else if csv::find_header(head, context).is_some() {
            return Ok(Format::Csv);
        }
    }
    if let Some(rules) = &context.options.huge_lock {
        return Ok(huge::detect(head, rules));
    }
    let is_cut = head.len() == HEAD;
    let whole = String::from_utf8_lossy(head);
    let whole = if is_cut {
        whole.trim_end_matches(|character| !codes::ends_word(character))
    } else {
        &whole
    };
    let lines = whole.split(is_line_end).map(|line| line.split('#').next().unwrap_or_default());
    let lines = lines.filter(|line| !line.chars().all(is_space));

    if lock.wheel_count() > 1 && recognise::is_matrix(lines.clone()) {
        let message = "found a table of 0 and 1, which is read as a maze only in the format grid";
        return Err(Fault::new(line, message).with(Remedy::SetFormat));
    }

    let words = || lines.clone().flat_map(words_of);
    let is_code = |word: &[u8]| lock.try_blockage(word).is_some();
    // A judge's case with a pattern in it is sent to the reader that can say why it is refused.
    let is_bare = |word: &[u8]| {
        word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
            || context.wants_targets() && is_code(word)
    };
    let begins_with_count = words().next().is_some_and(is_count) && words().take(2).all(is_bare);
    // The statement may stand under the problem's number, or all in comments.
    let is_statement = whole.contains("deadends = [")
        && (begins_with_count && words().nth(1).is_some_and(|word| word[0].is_ascii_alphabetic())
            || !begins_with_count && context.wants_targets());
    if is_statement {
        return Ok(Format::LeetCode);
    }
    if !begins_with_count {
        // A sheet with one known column among others: its reader says what a header needs.
        let cells = lines.clone().next().unwrap_or_default().split([',', ';', '\t']);
        if Padding::for_input(&context.input) == Padding::Alone
            && cells.clone().any(|cell| Field::named(cell.trim_matches('"').as_bytes()).is_some())
            && cells.filter(|cell| !cell.trim().is_empty()).count() > 1
            && codes::heading(head, lock).is_none()
        {
            return Ok(Format::Csv);
        }
        let has_list = lines.clone().any(|line| line.contains(['[', '{', '(', '=', '【', '［']));
        let is_column = codes::heading(head, lock).is_some()
            && !context.wants_targets()
            && !whole.contains(['[', '{', '(']);
        let is_paste = has_list
            && !is_column
            && (context.wants_targets() || !is_list_with_compounds(lines, lock));
        return Ok(if is_paste { Format::LeetCode } else { Format::Codes });
    }
    if lock.wheel_count() == 1 {
        let message = "on a lock of one wheel, counts look like codes, so the format must be named";
        return Err(Fault::new(line, message).with(Remedy::SetFormat));
    }

    let layout: Vec<Vec<_>> = lines.clone().take(3).map(|line| words_of(line).collect()).collect();
    let is_column = || {
        Padding::for_input(&context.input) == Padding::Alone
            && !context.wants_targets()
            && lines.clone().all(|line| words_of(line).count() == 1)
    };
    let first: Vec<_> = words().take(4).collect();
    let all_codes = words().all(is_code);
    if !all_codes && is_uva(&first, &layout, lock) {
        return Ok(Format::Uva);
    }
    // A list of codes with a slip in it is still nearer to codes than to a thousand cases.
    let is_list = all_codes
        || is_code(first[0]) && !context.wants_targets() && !is_judge_words(words(), lock);
    let is_judge = is_judge_layout(&layout, is_cut && lines.clone().nth(3).is_none());
    let is_lone_case = context.wants_targets()
        && count(first[0]).is_some_and(|n| {
            is_cut && layout[0].len() == 1 || n == (words().count() as u64).wrapping_sub(2)
        });
    Ok(if is_column() || is_list && !is_judge && !is_lone_case {
        Format::Codes
    } else {
        Format::Ninja
    })
}

/// Whether the lines are one bracketed list with a pattern or a turn in it, which no paste holds.
fn is_list_with_compounds<'a>(lines: impl Iterator<Item = &'a str>, lock: &Lock) -> bool {
    let text = lines.collect::<Vec<_>>().join("\n");
    let Some(list) = text.trim_matches(is_space).strip_prefix(['[', '{', '(']) else {
        return false;
    };
    let list = list.strip_suffix([']', '}', ')']).unwrap_or(list);
    let mut words = list.split(codes::ends_word).map(str::as_bytes);
    !list.contains(['[', '{', '(', ']', '}', ')', '='])
        && words.any(|word| is_compound(word) && lock.try_blockage(word).is_some())
}

/// Whether the words after T hold a whole case and then a count, some count being no code.
fn is_judge_words<'a>(words: impl Iterator<Item = &'a [u8]>, lock: &Lock) -> bool {
    let is_code = |word: &[u8]| lock.try_blockage(word).is_some();
    let mut words = words.skip(1);
    let Some((listed, first)) = words.next().and_then(|word| Some((count(word)?, word))) else {
        return false;
    };
    words.by_ref().take((listed as usize).saturating_add(1)).all(is_code)
        && words.next().is_some_and(|next| is_count(next) && !(is_code(first) && is_code(next)))
}

fn words_of(line: &str) -> impl Iterator<Item = &[u8]> {
    line.split(is_space).filter(|word| !word.is_empty()).map(str::as_bytes)
}

/// One word, one word N, then N words, or as many of them as there was room for.
fn is_judge_layout(layout: &[Vec<&[u8]>], is_cut: bool) -> bool {
    let [first, second, third] = layout else { return false };
    let (&[_], &[listed]) = (&first[..], &second[..]) else { return false };
    let words = third.len() as u64;
    count(listed).is_some_and(|listed| listed == words || is_cut && listed > words)
}

/// After T come small numbers, where the judge's format would have one count and then codes.
fn is_uva(first: &[&[u8]], layout: &[Vec<&[u8]>], lock: &Lock) -> bool {
    let is_slot =
        |word: &&[u8]| count(word).is_some_and(|slot| slot < lock.widest().max(100).into());
    let is_code = |word: &&[u8]| lock.try_blockage(word).is_some();
    let is_spaced_code =
        |line: &Vec<&[u8]>| line.len() == lock.wheel_count() && line.iter().all(is_slot);
    let by_lines = matches!(layout, [t, rest @ ..] if t.len() == 1 && rest.len() == 2 && rest.iter().all(is_spaced_code));
    let by_words =
        matches!(first, [_, a, b, c] if [a, b, c].into_iter().all(is_slot) && !is_code(b));
    by_lines || by_words
}
