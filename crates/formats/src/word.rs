//! The rules by which every format reads a word as a code, a blockage or a count.

use ninja_safe_core::{Blockage, Code, Lock, Rules, SafeBuilder};

use crate::error::{Fault, Remedy, Result};

/// Reads a code exactly as it is written.
#[inline]
pub(crate) fn code(lock: &Lock, word: &[u8], line: u64) -> Result<Code> {
    lock.code(word).map_err(|error| {
        misplaced_blockage(lock, word, line)
            .unwrap_or_else(|| Fault::new(line, error).with(Remedy::for_bad_code(lock)))
    })
}

/// The fault of a pattern or a blocked turn where only a code can stand, if the word is one.
#[cold]
pub(crate) fn misplaced_blockage(lock: &Lock, word: &[u8], line: u64) -> Option<Fault> {
    let (kind, role) = match lock.try_blockage(word)? {
        Blockage::Code(_) => return None,
        Blockage::Turn(..) => ("a blocked turn", "a blockage"),
        _ => ("a pattern", "a blockage, a start or a target"),
    };
    let expected = format!("a code; {kind} can only be {role}, in the codes, jsonl or csv format");
    Some(Fault::found(line, word, expected))
}

/// Whether a word is meant as a pattern or a blocked turn.
pub(crate) fn is_compound(word: &[u8]) -> bool {
    word.iter().any(|byte| matches!(byte, b'?' | b'/'))
}

/// Reads a blockage of any kind, exactly as it is written.
pub(crate) fn blockage(lock: &Lock, word: &[u8], line: u64) -> Result<Blockage> {
    lock.blockage(word).map_err(|error| Fault::new(line, error).with(Remedy::for_bad_code(lock)))
}

/// Reads a code that software may have stored as a number.
pub(crate) fn padded_code(lock: &Lock, word: &[u8], line: u64) -> Result<Code> {
    let found = lock.try_code(word).or_else(|| lock.try_code(&padded(lock.rules(), word, true)));
    found.map_or_else(|| code(lock, word, line), Ok)
}

/// If `may_pad`, undoes storing a code as a number, which drops its leading zeros and may put `.0`
/// after it. With letters on a wheel, a short word could have lost anything, and so stays as it is.
pub(crate) fn padded(rules: &Rules, word: &[u8], may_pad: bool) -> Vec<u8> {
    let digits = word.strip_suffix(b".0").unwrap_or(word);
    let is_number = may_pad && is_count(digits) && rules.slots().all(|slots| slots <= 10);
    match rules.wheel_count().checked_sub(digits.len()).filter(|_| is_number) {
        Some(zeros) => [&vec![b'0'; zeros], digits].concat(),
        None => word.to_vec(),
    }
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

/// Refuses a list that has grown past its limit.
pub(crate) fn check_listed(listed: u64, most: u64, line: u64) -> Result<()> {
    let fault = || Fault::new(line, format!("found more than the limit of {most} blockages"));
    if listed <= most { Ok(()) } else { Err(fault()) }
}

pub(crate) fn add(blockages: &mut SafeBuilder, blockage: Blockage, line: u64) -> Result<()> {
    blockages.add(blockage).map_err(|error| Fault::new(line, error))
}

pub(crate) fn block(blockages: &mut SafeBuilder, code: Code, line: u64) -> Result<()> {
    blockages.block(code).map_err(|error| Fault::new(line, error))
}
