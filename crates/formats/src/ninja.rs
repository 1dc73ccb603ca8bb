//! The judge's format: T, then for each case N, N codes and the target, between any white space.
//!
//! One case may come without T.
//!
//! A wrong N shifts every later word, so the lines are used as evidence: where they show that N is
//! wrong, the case is refused before it gets an answer.

use ninja_safe_core::{Code, Lock, SafeBuilder};

use crate::case::Parsed;
use crate::characters::{is_line_end, is_space};
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::judge::{Tally, peek_words, wrong_count};
use crate::text::Text;
use crate::word::{block, code, count, is_count};

/// The longest line that is set aside whole for another thread.
const MAX_SET_ASIDE: usize = 2 << 20;

#[derive(Default)]
pub(crate) struct Cases(Tally);

/// A case whose blockages may still be text.
pub(crate) struct Unparsed {
    blockages: Blockages,
    target: Code,
}

enum Blockages {
    Read(SafeBuilder),
    /// A line that has the right number of words.
    Line(Vec<u8>, u64),
}

impl Cases {
    pub(crate) fn next(&mut self, text: &mut Text, lock: &Lock) -> Result<Option<(Unparsed, u64)>> {
        if self.0.number == 0 && is_lone_case(text, lock)? {
            self.0 = Tally::of_one();
        }
        if !self.0.next_case(text)? {
            return Ok(None);
        }
        let (count, count_line) = self.0.blockage_count(text, lock)?;
        text.skip(is_space)?;
        let list_line = text.line();
        let on_line = words_on_line(text, count, lock)?;
        let unparsed = match on_line {
            Some((words, len)) if words == count => {
                let line = text.take(len);
                match self.target(text, lock) {
                    Ok(target) => Unparsed { blockages: Blockages::Line(line, list_line), target },
                    Err(fault) => return read_line(line, list_line, lock).and(Err(fault)),
                }
            }
            _ => {
                let listed = on_line.filter(|_| list_line > count_line).map(|(words, _)| words);
                self.read_words(text, lock, (count, count_line), listed)?
            }
        };
        Ok(Some((unparsed, count_line)))
    }

    fn target(&self, text: &mut Text, lock: &Lock) -> Result<Code> {
        match text.spaced_word()? {
            ([], line) => Err(Fault::found(line, b"", self.0.part("the target"))),
            (word, line) => code(lock, word, line),
        }
    }

    /// Reads a case in any layout. `listed` is the number of words on the list's own first line.
    fn read_words(
        &self,
        text: &mut Text,
        lock: &Lock,
        (count, line): (u64, u64),
        listed: Option<u64>,
    ) -> Result<Unparsed> {
        let wrong = |found: &str| match listed {
            Some(listed @ 2..) => wrong_count(count, line, format!("the next line has {listed}")),
            _ => wrong_count(count, line, found),
        };
        let (mut blockages, mut read) = (SafeBuilder::new(lock), 0);
        let target = loop {
            let (word, at) = text.spaced_word()?;
            let is_next_case = word.is_empty() || is_count(word);
            let found = match code(lock, word, at) {
                Ok(found) => found,
                // The list's line and a target were read, and here the next case would begin.
                Err(_) if is_next_case && listed.is_some_and(|n| n >= 2 && n + 1 == read) => {
                    return Err(wrong("fewer codes follow"));
                }
                Err(_) if word.is_empty() => {
                    let found = format!("the input ends after {read} codes, without the target");
                    return Err(self.0.doubt(wrong_count(count, line, found)));
                }
                Err(fault) if is_next_case && read > 0 => {
                    let hint = format!("; or the count of {count} on line {line} is wrong");
                    return Err(fault.and(&hint));
                }
                Err(fault) => return Err(fault),
            };
            if read == count {
                break found;
            }
            block(&mut blockages, found, at)?;
            read += 1;
            read += text.run(&mut blockages, b" \t\r\n", count - read);
        };
        if self.more_codes_follow(text, lock)? {
            return Err(wrong("more codes follow"));
        }
        Ok(Unparsed { blockages: Blockages::Read(blockages), target })
    }

    /// Whether the word after the target is a code that cannot be the next case's count.
    fn more_codes_follow(&self, text: &mut Text, lock: &Lock) -> Result<bool> {
        let mut ahead = peek_words(text)?;
        let is_code = |word: &[u8]| lock.try_code(word).is_some();
        Ok(ahead.next().is_some_and(|word| {
            let then_count = |next: &[u8]| !is_code(next) && is_count(next);
            is_code(word)
                && (self.0.is_last() || !is_count(word) || ahead.next().is_some_and(then_count))
        }))
    }
}

impl Unparsed {
    pub(crate) fn footprint(&self) -> usize {
        match &self.blockages {
            Blockages::Line(line, _) => line.len(),
            Blockages::Read(blockages) => blockages.footprint(),
        }
    }

    pub(crate) fn parse(self, context: &Context, line: u64) -> Result<Parsed> {
        let blockages = match self.blockages {
            Blockages::Read(blockages) => blockages,
            Blockages::Line(list, line) => read_line(list, line, &context.lock)?,
        };
        Ok(Parsed::numbered(context.safe(blockages, Code::ZERO, line)?, Some(self.target)))
    }
}

/// Whether the input is N, N codes and the target, with no T before them. T cases take at least
/// 2 T words, so T + 1 codes cannot be mistaken for them.
fn is_lone_case(text: &mut Text, lock: &Lock) -> Result<bool> {
    let mut reach = 512;
    loop {
        let is_cut = text.want(reach)?.len() >= reach;
        let head = String::from_utf8_lossy(&text.rest()[..text.rest().len().min(reach)]);
        let head = if is_cut { head.trim_end_matches(|last| !is_space(last)) } else { &head };
        let mut words = head.split(is_space).filter(|word| !word.is_empty()).map(str::as_bytes);
        let (Some(listed), Some(first)) = (words.next().and_then(count), words.next()) else {
            return Ok(false);
        };
        let is_code = |word: &[u8]| lock.try_code(word).is_some();
        if !is_code(first) || !is_count(first) || first == b"0" && listed == 1 {
            return Ok(is_code(first) && !is_count(first));
        }
        let mut more = 0;
        for word in words {
            more += 1;
            if more > listed || !is_code(word) {
                return Ok(false);
            }
        }
        if !is_cut {
            return Ok(more == listed);
        }
        if reach >= MAX_SET_ASIDE {
            // Too long to count, but a first case's N would have a line to itself.
            let second = head.split(is_line_end).filter(|line| !line.trim().is_empty()).nth(1);
            return Ok(second.is_some_and(|line| line.trim().contains(is_space)));
        }
        reach *= 8;
    }
}

fn read_line(list: Vec<u8>, line: u64, lock: &Lock) -> Result<SafeBuilder> {
    let (mut text, mut blockages) = (Text::from_bytes(list, line), SafeBuilder::new(lock));
    while let (word @ [_, ..], _) = text.word(is_space)? {
        let found = code(lock, word, line)?;
        block(&mut blockages, found, line)?;
        text.run(&mut blockages, b" \t", u64::MAX);
        text.skip(is_space)?;
    }
    Ok(blockages)
}

/// The number of words from here to the end of the line, and its length; unless the line is far
/// longer than `count` codes would make it, or has more than printable ASCII and blanks.
fn words_on_line(text: &mut Text, count: u64, lock: &Lock) -> Result<Option<(u64, usize)>> {
    let widest_code = if lock.widest() > 36 { 6 } else { 1 } * lock.wheel_count();
    let reach = ((count as usize).saturating_mul(2 * widest_code + 4) + 4096).min(MAX_SET_ASIDE);
    let mut searched = 0;
    let len = loop {
        let rest = &text.rest()[..text.rest().len().min(reach)];
        match memchr::memchr2(b'\n', b'\r', &rest[searched..]) {
            Some(at) => break searched + at,
            None if rest.len() == reach => return Ok(None),
            None => searched = rest.len(),
        }
        if !text.more()? {
            break searched;
        }
    };
    let line = &text.rest()[..len];
    let (mut words, mut odd) = (u64::from(len > 0), false);
    // Sums of single bytes, in runs too short to overflow, become vector code.
    for (bytes, next) in line.chunks(224).zip(line.get(1..).unwrap_or_default().chunks(224)) {
        let (mut starts, mut odd_here) = (0u8, 0u8);
        for (&byte, &next) in bytes.iter().zip(next) {
            starts += u8::from(byte <= b' ') & u8::from(next > b' ');
            odd_here |= u8::from((next as i8) < b' ' as i8) & u8::from(next != b'\t');
        }
        words += u64::from(starts);
        odd |= odd_here != 0;
    }
    Ok((!odd).then_some((words, len)))
}
