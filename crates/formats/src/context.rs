//! What the caller asked for, and the rules that every format applies to a code.

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::{Blockage, Code, Lock, Safe, SafeBuilder};

use crate::error::{Fault, Remedy, Result};
use crate::{ErrorKind, Format, Subject};

/// What an input is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Each case must have a target.
    Cases,
    /// Targets are ignored.
    Safes,
    /// As `Safes`, and an empty input is a safe with nothing blocked.
    Blockages,
    /// As `Blockages`, and a safe keeps its target if it has one that can be read.
    BlockagesAndTarget,
}

/// How to read an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What the input is read for.
    pub purpose: Purpose,
    /// The format. If `None`, it is recognised from the first lines.
    pub format: Option<Format>,
    /// The lock of every safe. If `None`, a safe may name its own, and otherwise has `10^4`.
    pub lock: Option<Lock>,
    /// A code that replaces every safe's start.
    pub start: Option<String>,
    /// The safe of every case. The input must then be JSON Lines or CSV, whose rows give a target,
    /// perhaps a start, and no safe.
    pub safe: Option<Subject>,
    /// The fields that [`Draft::carried`](crate::Draft::carried) gives, named in any letter case.
    /// The input must then be JSON Lines, or CSV with all these columns.
    pub carry: Vec<String>,
    /// Whether a broken line of JSON Lines or CSV becomes a [`Draft`](crate::Draft) that fails to
    /// parse, and the next line is read as if it were not there.
    pub keep_going: bool,
}

impl Options {
    /// Leaves the format, the lock and the start to the input.
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            format: None,
            lock: None,
            start: None,
            safe: None,
            carry: Vec::new(),
            keep_going: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) options: Options,
    pub(crate) input: Arc<str>,
    pub(crate) stem: String,
    /// The lock of a safe that names none.
    pub(crate) lock: Lock,
}

impl Context {
    pub(crate) fn new(input: &str, options: &Options) -> Self {
        let stem = Path::new(input).file_stem().unwrap_or_default().to_string_lossy().into();
        let lock = options.lock.clone().unwrap_or_default();
        Self { options: options.clone(), input: input.into(), stem, lock }
    }

    /// An equal context that shares no reference count with this one.
    pub(crate) fn unshared(&self) -> Self {
        let lock = self.lock.unshared();
        Self {
            options: self.options.clone(),
            input: (*self.input).into(),
            stem: self.stem.clone(),
            lock,
        }
    }

    pub(crate) fn wants_targets(&self) -> bool {
        self.options.purpose == Purpose::Cases
    }

    /// The name of a case that has none, in a format that can hold several.
    #[inline]
    pub(crate) fn numbered(&self, number: u64) -> String {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(number);
        let mut name = String::with_capacity(self.stem.len() + 1 + digits.len());
        name.push_str(&self.stem);
        name.push('-');
        name + digits
    }

    pub(crate) fn keeps_targets(&self) -> bool {
        matches!(self.options.purpose, Purpose::Cases | Purpose::BlockagesAndTarget)
    }

    /// The start that the caller imposes, if any.
    #[inline]
    pub(crate) fn imposed_start(&self, lock: &Lock, line: u64) -> Result<Option<Code>> {
        let read = |text| {
            lock.code(text).map_err(|error| Fault {
                // On a lock that only the data names, it is the data that does not fit.
                kind: if *lock == self.lock { ErrorKind::Start } else { ErrorKind::Data },
                ..Fault::new(line, format!("the given start: {error}")).with(Remedy::SetStart)
            })
        };
        self.options.start.as_ref().map(read).transpose()
    }

    /// The safe with these blockages and its own start, unless another is imposed.
    pub(crate) fn safe(&self, blockages: SafeBuilder, start: Code, line: u64) -> Result<Safe> {
        let start = self.imposed_start(blockages.lock(), line)?.unwrap_or(start);
        blockages.finish(start).map_err(|error| Fault::new(line, error))
    }
}

pub(crate) fn extension(input: &str) -> &str {
    Path::new(input).extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub(crate) fn has_extension(input: &str, extensions: &[&str]) -> bool {
    let found = extension(input);
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}

/// Reads a code exactly as it is written.
#[inline]
pub(crate) fn code(lock: &Lock, word: &[u8], line: u64) -> Result<Code> {
    lock.code(word).map_err(|error| {
        misplaced_blockage(lock, word, line)
            .unwrap_or_else(|| Fault::new(line, error).with(Remedy::SetLock))
    })
}

/// The fault of a pattern or a blocked turn where only a code can stand, if the word is one.
#[cold]
pub(crate) fn misplaced_blockage(lock: &Lock, word: &[u8], line: u64) -> Option<Fault> {
    let kind = match lock.try_blockage(word)? {
        Blockage::Code(_) => return None,
        Blockage::Turn(..) => "a blocked turn",
        _ => "a pattern",
    };
    let expected =
        format!("a code; {kind} can only be a blockage, in the codes, jsonl or csv format");
    Some(Fault::found(line, word, expected))
}

/// Whether a word is meant as a pattern or a blocked turn.
pub(crate) fn is_compound(word: &[u8]) -> bool {
    word.iter().any(|byte| matches!(byte, b'?' | b'/'))
}

/// Reads a blockage of any kind, exactly as it is written.
pub(crate) fn blockage(lock: &Lock, word: &[u8], line: u64) -> Result<Blockage> {
    lock.blockage(word).map_err(|error| Fault::new(line, error).with(Remedy::SetLock))
}

/// Reads a code that software may have stored as a number: without its leading zeros, and perhaps
/// with `.0` after it. With letters on a wheel, a short word could have lost anything.
pub(crate) fn padded_code(lock: &Lock, word: &[u8], line: u64) -> Result<Code> {
    if let Some(code) = lock.try_code(word) {
        return Ok(code);
    }
    let digits = word.strip_suffix(b".0").unwrap_or(word);
    let zeros = lock.wheel_count().checked_sub(digits.len());
    let zeros = zeros.filter(|_| lock.widest() <= 10 && is_count(digits));
    let padded = zeros.and_then(|zeros| lock.try_code(&[&vec![b'0'; zeros], digits].concat()));
    padded.map_or_else(|| code(lock, word, line), Ok)
}

/// Whether a word is digits with no leading zero.
pub(crate) fn is_count(word: &[u8]) -> bool {
    !matches!(word, [] | [b'0', _, ..]) && word.iter().all(u8::is_ascii_digit)
}

/// A word that is a count, as a number. One too large for `u64` gives the largest.
pub(crate) fn count(word: &[u8]) -> Option<u64> {
    let add = |n: u64, digit: &u8| n.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
    is_count(word).then(|| word.iter().fold(0, add))
}

/// The most codes that one safe may list, repeats included.
pub(crate) fn most_listed(lock: &Lock) -> u64 {
    u64::from(lock.size()) + (1 << 24)
}

/// The same where turns can be listed too.
pub(crate) fn most_blockages(lock: &Lock) -> u64 {
    most_listed(lock) + u64::from(lock.size()) * lock.moves().len() as u64
}

pub(crate) fn add(blockages: &mut SafeBuilder, blockage: Blockage, line: u64) -> Result<()> {
    blockages.add(blockage).map_err(|error| Fault::new(line, error))
}

pub(crate) fn block(blockages: &mut SafeBuilder, code: Code, line: u64) -> Result<()> {
    blockages.block(code).map_err(|error| Fault::new(line, error))
}
