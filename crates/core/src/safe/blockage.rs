//! The three kinds of blockage, and how they are written.

use super::Pattern;
use crate::lock::spelling::{ANY_SLOT, slot_number};
use crate::{Code, Error, Lock, Rules, excerpt};

/// Something that jams a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Blockage {
    /// One code, written `0201`.
    Code(Code),
    /// Every code that matches, written `1??3`.
    Pattern(Pattern),
    /// The turn between two codes, both ways, written `0201/0202` with the lower code first.
    Turn(Code, Code),
}

impl Lock {
    /// Reads a code, a pattern or a blocked turn.
    ///
    /// ```
    /// use ninja_safe_core::Lock;
    ///
    /// let lock = Lock::default();
    /// assert_eq!(lock.spell_blockage(lock.blockage("0009/0000")?), "0000/0009");
    /// assert!(lock.blockage("1??3").is_ok() && lock.blockage("0000/0002").is_err());
    /// # Ok::<(), ninja_safe_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is none of them on this lock.
    pub fn blockage(&self, text: impl AsRef<[u8]>) -> Result<Blockage, Error> {
        let text = text.as_ref();
        self.try_blockage(text).ok_or_else(|| self.rules().no_blockage(text))
    }

    /// As [`blockage`](Self::blockage), without the cost of a message.
    #[inline]
    pub fn try_blockage(&self, text: &[u8]) -> Option<Blockage> {
        self.spelled_blockage(text).filter(|blockage| match blockage {
            Blockage::Turn(a, b) => self.direction_between(a.0, b.0).is_some(),
            _ => true,
        })
    }

    /// What the text spells, even if that is a turn between codes that are far apart.
    #[inline]
    pub(crate) fn spelled_blockage(&self, text: &[u8]) -> Option<Blockage> {
        if let Some(at) = text.iter().position(|&byte| byte == b'/') {
            let (a, b) = (self.try_code(&text[..at])?, self.try_code(&text[at + 1..])?);
            return Some(Blockage::Turn(a.min(b), a.max(b)));
        }
        if !text.contains(&b'?') {
            return self.try_code(text).map(Blockage::Code);
        }
        let pattern = if self.uses_characters() && text.len() == self.wheel_count() {
            let slot = |byte: u8| char::from(byte).to_digit(36).unwrap_or(u32::MAX);
            self.pattern(text.iter().map(|&byte| (byte != b'?').then(|| slot(byte))))
        } else {
            let parts = text.split(|&byte| byte == b'-');
            self.pattern(parts.map(|part| (part != b"?").then(|| slot_number(part))))
        };
        pattern.map(Blockage::Pattern)
    }

    /// Writes a blockage as it is read.
    pub fn spell_blockage(&self, blockage: Blockage) -> String {
        match blockage {
            Blockage::Code(code) => self.spell(code),
            Blockage::Turn(a, b) => format!("{}/{}", self.spell(a.min(b)), self.spell(a.max(b))),
            Blockage::Pattern(pattern) => self.rules().spell(&pattern.slot_list(self)),
        }
    }
}

impl Rules {
    /// The refusal of text that is no blockage, with an example of the kind that it looks like.
    pub(crate) fn no_blockage(&self, text: &[u8]) -> Error {
        let (lock, mut code) = (self.in_brief(), vec![0; self.wheel_count()]);
        let expected = if text.contains(&b'/') {
            // The lowest code from which the first move stays on the lock.
            for term in self.moves()[0].terms() {
                code[term.wheel] = term.step.min(0).unsigned_abs() as u16;
            }
            let mut ends = [self.moved(&code, 0, false).unwrap_or_default(), code];
            ends.sort_unstable();
            let [a, b] = ends.map(|end| self.spell(&end));
            let no_pattern = if text.contains(&b'?') { "; a turn takes no pattern" } else { "" };
            format!(
                "a blocked turn: two codes of the lock {lock} that are one turn apart, \
                 such as {a}/{b}{no_pattern}"
            )
        } else if text.contains(&b'?') {
            code[self.wheel_count() - 1] = ANY_SLOT;
            let (example, form) = (self.spell(&code), self.form());
            format!("a pattern of the lock {lock}, such as {example}; its codes are {form}")
        } else {
            return self.no_code(text);
        };
        Error::Blockage { found: excerpt(text), expected }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_reads_back() {
        for (lock, given, shown) in [
            ("16^3", "F?a", "f?a"),
            ("16^3", "15-?-10", "f?a"),
            ("40^3", "?-39-?", "?-39-?"),
            ("40", "?", "?"),
            ("40^2", "39-0/0-0", "0-0/39-0"),
            ("9s:3A:one-way", "7/4", "4/7"),
        ] {
            let lock: Lock = lock.parse().unwrap();
            assert_eq!(lock.spell_blockage(lock.blockage(given).unwrap()), shown);
        }
    }

    #[test]
    fn a_refusal_shows_a_right_one() {
        for (lock, given) in [
            ("10^4", "1??"),
            ("10^4", "1??a"),
            ("40^2", "??"),
            ("40^2", &"?-".repeat(50)),
            ("10^4", "0001/0001"),
            ("10^4", "0001/0002/0003"),
            ("10^4", "00?1/00?2"),
            ("10s^2", "00/09"),
            ("5s^2:2A-3B,B", "00/10"),
        ] {
            let lock: Lock = lock.parse().unwrap();
            let message = lock.blockage(given).unwrap_err().to_string();
            let example = message.split("such as ").nth(1).unwrap().split(';').next().unwrap();
            assert!(lock.blockage(example).is_ok(), "{message}");
            assert_eq!(message.contains("a turn takes no pattern"), given == "00?1/00?2");
        }
    }
}
