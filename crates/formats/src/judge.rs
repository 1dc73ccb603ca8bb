//! What the `ninja` and `uva` formats share. Both come from online judges, and give the number of
//! cases, T, and then each list after its length.

use ninja_safe_core::Lock;

use crate::error::{Fault, Remedy, Result};
use crate::text::Text;
use crate::word::{count, misplaced_blockage, most_listed};

#[derive(Default)]
pub(crate) struct Tally {
    /// T, once it has been read.
    total: Option<u64>,
    /// The number of the case being read, from 1.
    pub(crate) number: u64,
}

impl Tally {
    /// For an input that holds one case and does not say so.
    pub(crate) fn of_one() -> Self {
        Self { total: Some(1), number: 0 }
    }

    /// Whether there is another case. After the last, checks that nothing follows.
    pub(crate) fn next_case(&mut self, text: &mut Text) -> Result<bool> {
        let total = match self.total {
            Some(total) => total,
            None => {
                let (word, line) = text.spaced_word()?;
                let total =
                    count(word).ok_or_else(|| Fault::found(line, word, "the number of cases"));
                *self.total.insert(total?)
            }
        };
        if self.number < total {
            self.number += 1;
            return Ok(true);
        }
        match text.spaced_word()? {
            ([], _) => Ok(false),
            (word, line) => {
                let expected = format!("the end of the input, since the count of cases is {total}");
                Err(Fault::found(line, word, expected))
            }
        }
    }

    pub(crate) fn is_last(&self) -> bool {
        Some(self.number) == self.total
    }

    /// A first case that ends early may be no case at all, but codes of the wrong length.
    pub(crate) fn doubt(&self, fault: Fault) -> Fault {
        let doubt = "; or these are not counts, but codes of another lock";
        if self.number == 1 { fault.and(doubt).with(Remedy::SetLock) } else { fault }
    }

    /// Names a part of the current case for a message.
    pub(crate) fn part(&self, part: &str) -> String {
        format!("{part} of case {} of {}", self.number, self.total.unwrap_or(0))
    }

    /// Reads N, and returns it with its line.
    pub(crate) fn blockage_count(&self, text: &mut Text, lock: &Lock) -> Result<(u64, u64)> {
        let ((word, line), most) = (text.spaced_word()?, most_listed(lock));
        let expected = || self.part("the count of blockages");
        match count(word) {
            Some(count) if count <= most => Ok((count, line)),
            Some(_) => Err(Fault::found(line, word, format!("{}, at most {most}", expected()))),
            None => Err(misplaced_blockage(lock, word, line)
                .unwrap_or_else(|| self.doubt(Fault::found(line, word, expected())))),
        }
    }
}

pub(crate) fn wrong_count(count: u64, line: u64, found: impl std::fmt::Display) -> Fault {
    Fault::new(line, format!("wrong count: it says {count} blockages, but {found}"))
}

/// The next words of the input, without passing them.
pub(crate) fn peek_words(text: &mut Text) -> Result<impl Iterator<Item = &[u8]>> {
    text.skip(crate::characters::is_space)?;
    let ahead = text.want(512)?;
    Ok(ahead.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()))
}
