//! The fast path, for LeetCode's test box as programs write it: `["0201","0101"]`, and `"0202"` on
//! the next line. It only skips work: the grammar reads whatever it leaves, and would agree.

use ninja_safe_core::{Code, Lock, SafeBuilder};

use super::cursor::Cursor;
use super::grammar::Grammar;
use super::ledger::{Form, Found};
use crate::error::Result;

impl Grammar {
    /// Reads a case if it has that form, has all arrived, and another list follows it.
    pub(super) fn boxed(&mut self, cursor: &mut Cursor<'_>) -> Result<bool> {
        let context = cursor.context;
        let is_clear =
            self.label.is_none() && self.ledger.list.is_none() && self.ledger.target.is_none();
        let Some(line) =
            cursor.line_of_bare_bracket().filter(|&line| is_clear && line >= self.example.end)
        else {
            return Ok(false);
        };
        let Some((blockages, target, len)) = case(cursor.text.rest(), &context.lock) else {
            return Ok(false);
        };
        let safe = context.safe(blockages, Code::ZERO, line)?;
        self.ledger.add(Found { safe, target: Some(target), line, form: Form::Plain });
        self.end_example(line + 1);
        cursor.skip_to_bracket(len);
        Ok(true)
    }
}

/// A case from just after its bracket, and its length to just after the next one's.
fn case(text: &[u8], lock: &Lock) -> Option<(SafeBuilder, Code, usize)> {
    let (mut blockages, mut rest) = (SafeBuilder::new(lock), text);
    while !rest.starts_with(b"]") {
        let inside = rest.strip_prefix(b"\"")?;
        let (_, len) = blockages.block_run(inside, b"\",\"", usize::MAX);
        let (code, after) = code(&inside[len..], lock)?;
        blockages.block(code).ok()?;
        rest = if after.starts_with(b"]") { after } else { after.strip_prefix(b",")? };
    }
    let (target, rest) = code(next_line(&rest[1..])?.strip_prefix(b"\"")?, lock)?;
    let rest = next_line(rest)?.strip_prefix(b"[")?;
    Some((blockages, target, text.len() - rest.len()))
}

/// A code from just after its opening quote, and what follows its closing one.
fn code<'a>(text: &'a [u8], lock: &Lock) -> Option<(Code, &'a [u8])> {
    let len = text.iter().take(super::token::MAX_WORD).position(|&byte| byte == b'"')?;
    Some((lock.try_code(&text[..len])?, &text[len + 1..]))
}

fn next_line(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\r").unwrap_or(text).strip_prefix(b"\n")
}
