//! UVa 10067: T, then for each case the start, the target, N and N codes. A code is one number a
//! wheel.

use ninja_safe_core::{Code, Lock, SafeBuilder};

use crate::case::Parsed;
use crate::characters::{is_line_end, is_space};
use crate::context::Context;
use crate::error::{Fault, Remedy, Result};
use crate::judge::{Tally, wrong_count};
use crate::text::Text;
use crate::word::{block, count, misplaced_blockage};

#[derive(Default)]
pub(crate) struct Cases(Tally);

impl Cases {
    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Parsed, u64)>> {
        if !self.0.next_case(text)? {
            return Ok(None);
        }
        let lock = &context.lock;
        text.skip(is_space)?;
        let line = text.line();
        let a_code_a_line = self.layout(text, lock)?;
        let start = self.code(text, lock, "the start")?;
        let target = self.code(text, lock, "the target")?;
        let (count, count_line) = self.0.blockage_count(text, lock)?;
        // The numbers alone cannot show a wrong count, but the lengths of the lines can.
        let laid_out = a_code_a_line && numbers_on_line(text, 1)? == [0];
        let (mut blockages, wheels) = (SafeBuilder::new(lock), lock.wheel_count());
        for read in 0..count {
            if let Some((code, len)) = plain_line(text.rest(), lock) {
                text.advance(len);
                text.progress();
                block(&mut blockages, code, count_line)?;
                continue;
            }
            if text.skip(is_space)?.is_none()
                || laid_out && numbers_on_line(text, 2)? == [1, wheels]
            {
                return Err(wrong_count(count, count_line, "fewer follow"));
            }
            let code = self.code(text, lock, &format!("blockage {}", read + 1))?;
            block(&mut blockages, code, count_line)?;
        }
        if laid_out && text.skip(is_space)?.is_some() {
            let ahead = numbers_on_line(text, 3)?;
            if ahead.starts_with(&[wheels, 1]) && !self.0.is_last() {
                return Err(wrong_count(count, count_line, "fewer follow"));
            }
            if ahead[0] == wheels && (self.0.is_last() || ahead == [wheels; 3]) {
                return Err(wrong_count(count, count_line, "more follow"));
            }
        }
        Ok(Some((Parsed::numbered(context.safe(blockages, start, line)?, Some(target)), line)))
    }

    /// Whether the start and the target have a line each. If their lines are alike but do not fit
    /// the lock, the file is for another lock.
    fn layout(&self, text: &mut Text, lock: &Lock) -> Result<bool> {
        match numbers_on_line(text, 3)?[..] {
            [a, b, 1] if a == b && a > 1 && a != lock.wheel_count() => {
                let expected = format!("{} for the lock {lock}", lock.wheel_count());
                let message = format!("found a code of {a} numbers, expected {expected}");
                Err(Fault::new(text.line(), message).with(Remedy::SetLock))
            }
            [a, b, ..] => Ok(a == b && a > 1 && a == lock.wheel_count()),
            _ => Ok(false),
        }
    }

    fn code(&self, text: &mut Text, lock: &Lock, part: &str) -> Result<Code> {
        let mut index = 0;
        for slots in lock.slots() {
            let (word, line) = text.spaced_word()?;
            let slot = count(word).filter(|&slot| slot < slots.into()).ok_or_else(|| {
                let expected = format!("a slot from 0 to {} in {}", slots - 1, self.0.part(part));
                misplaced_blockage(lock, word, line)
                    .unwrap_or_else(|| Fault::found(line, word, expected).with(Remedy::SetLock))
            })?;
            index = index * slots + slot as u32;
        }
        Ok(Code::from_index(index))
    }
}

/// The number of words on the rest of this line and on the next lines that have any.
fn numbers_on_line(text: &mut Text, lines: usize) -> Result<Vec<usize>> {
    let ahead = text.want(1024)?;
    let ahead = ahead[..ahead.len().min(1024)].split(|&byte| is_line_end(byte.into()));
    let words = |line: &[u8]| line.split(u8::is_ascii_whitespace).filter(|w| !w.is_empty()).count();
    let counts = ahead.map(words).enumerate().filter(|&(line, words)| line == 0 || words > 0);
    Ok(counts.map(|(_, words)| words).take(lines).collect())
}

/// The fast path: a line end, then a code with single spaces, if all of it has arrived.
#[inline]
fn plain_line(text: &[u8], lock: &Lock) -> Option<(Code, usize)> {
    let mut at = usize::from(text.first() == Some(&b'\r'));
    let (mut index, mut separator) = (0, b'\n');
    for slots in lock.slots() {
        let &[before, first @ b'0'..=b'9'] = text.get(at..)?.first_chunk()? else { return None };
        let mut slot = u32::from(first - b'0');
        at += 2;
        while let digit @ b'0'..=b'9' = *text.get(at)?
            && (1..slots).contains(&slot)
        {
            (slot, at) = (slot * 10 + u32::from(digit - b'0'), at + 1);
        }
        if before != separator || slot >= slots {
            return None;
        }
        (index, separator) = (index * slots + slot, b' ');
    }
    is_line_end(text[at].into()).then_some((Code::from_index(index), at))
}
