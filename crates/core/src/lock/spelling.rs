//! How codes are written: one character a wheel, or numbers joined by dashes.

use crate::{Code, Error, Lock, Rules, excerpt};

const CHARACTERS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The worth of a character that does not fit its wheel. It takes any sum past the lock's end,
/// so one comparison checks a whole code.
pub(crate) const MISFIT: u64 = 1 << 32;

/// In a list of slots, a pattern's `?`.
pub(crate) const ANY_SLOT: u16 = u16::MAX;

impl Rules {
    /// Reads a code as [`Lock::code`] does, and gives its slots.
    ///
    /// # Errors
    ///
    /// If the text is not a code of this lock.
    pub fn code(&self, text: impl AsRef<[u8]>) -> Result<Vec<u16>, Error> {
        let text = text.as_ref();
        self.try_pattern(text).filter(|code| self.has(code)).ok_or_else(|| self.no_code(text))
    }

    /// The slots of a code or a pattern.
    pub(crate) fn try_pattern(&self, text: &[u8]) -> Option<Vec<u16>> {
        let is_short = self.uses_characters() && text.len() == self.wheel_count();
        let parts: Vec<_> = match is_short {
            true => text.chunks(1).collect(),
            false => text.split(|&byte| byte == b'-').take(self.wheel_count() + 1).collect(),
        };
        let slot = |(&part, slots): (&&[u8], u32)| {
            let slot = match part {
                b"?" => return Some(ANY_SLOT),
                &[only] if is_short => char::from(only).to_digit(36)?,
                digits => slot_number(digits),
            };
            (slot < slots).then_some(slot as u16)
        };
        let slots = parts.iter().zip(self.slots()).map(slot);
        slots.collect::<Option<_>>().filter(|_| parts.len() == self.wheel_count())
    }

    /// The same rules, which write their codes as numbers joined by dashes.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// Writes a code as the lock shows it.
    pub fn spell(&self, code: &[u16]) -> String {
        if self.uses_characters() && !self.is_dashed {
            let character = |&slot| char::from(*CHARACTERS.get(usize::from(slot)).unwrap_or(&b'?'));
            return code.iter().map(character).collect();
        }
        let number = |&slot: &u16| if slot == ANY_SLOT { "?".into() } else { slot.to_string() };
        code.iter().map(number).collect::<Vec<_>>().join("-")
    }

    fn uses_characters(&self) -> bool {
        self.slots().all(|slots| slots as usize <= CHARACTERS.len())
    }

    /// The lock for a message. Written out, a board or a huge lock could fill a screen.
    pub fn in_brief(&self) -> String {
        match self.board() {
            Some(board) => board.to_string(),
            None if self.is_huge() => excerpt(self.to_string()).replace('"', ""),
            None => self.to_string(),
        }
    }

    /// How the codes are written, for a message.
    pub(crate) fn form(&self) -> String {
        let last: Vec<_> = self.slots().map(|slots| slots as u16 - 1).collect();
        let parts = match (self.wheel_count(), self.uses_characters() && !self.is_dashed) {
            (1, _) => "one slot".to_owned(),
            (wheels, true) => format!("{wheels} characters"),
            (wheels, false) => format!("{wheels} numbers joined by dashes"),
        };
        let (first, spelled) = (self.spell(&vec![0; last.len()]), self.spell(&last));
        let numbers = match spelled.contains(char::is_alphabetic) && last.len() <= 8 {
            true => format!(", or in numbers to {}", self.clone().dashed().spell(&last)),
            false => String::new(),
        };
        format!("{parts}, from {first} to {spelled}{numbers}")
    }

    pub(crate) fn no_code(&self, text: &[u8]) -> Error {
        Error::Code { found: excerpt(text), lock: self.in_brief(), form: self.form() }
    }
}

impl Lock {
    /// Reads a code: one character a wheel (`0-9`, then `a-z`, in any case), or numbers joined by
    /// dashes. A lock with a wheel of over 36 slots takes dashes only.
    ///
    /// # Errors
    ///
    /// If the text is not a code of this lock.
    pub fn code(&self, text: impl AsRef<[u8]>) -> Result<Code, Error> {
        let text = text.as_ref();
        self.try_code(text).ok_or_else(|| self.rules().no_code(text))
    }

    /// As [`code`](Self::code), without the cost of a message.
    #[inline]
    pub fn try_code(&self, text: &[u8]) -> Option<Code> {
        if let Some(worths) = self.worths().filter(|worths| worths.len() == text.len()) {
            return u32::try_from(sum(worths, text)).ok().map(Code);
        }
        // On one wheel, `0005` is far more likely a code of another lock than the number 5.
        if self.wheel_count() == 1 && matches!(text, [b'0', _, ..]) {
            return None;
        }
        self.code_at(text.split(|&byte| byte == b'-').map(slot_number))
    }

    /// Writes a code as the lock shows it.
    pub fn spell(&self, code: Code) -> String {
        let mut text = Vec::with_capacity(self.wheel_count());
        self.spell_into(code, &mut text);
        text.into_iter().map(char::from).collect()
    }

    /// As [`spell`](Self::spell), appending ASCII to a buffer.
    #[inline]
    pub fn spell_into(&self, code: Code, text: &mut Vec<u8>) {
        if self.uses_characters() && !self.is_dashed() {
            return text.extend(self.slots_at(code).map(|slot| CHARACTERS[slot as usize]));
        }
        for slot in self.slots_at(code) {
            let (high, slot) = (slot / 10_000, slot % 10_000);
            text.extend((high > 0).then_some(b'0' + high as u8));
            let digits = [slot / 1000, slot / 100 % 10, slot / 10 % 10, slot % 10]
                .map(|digit| b'0' + digit as u8);
            let zeros = [1000, 100, 10].iter().filter(|&&place| slot < place && high == 0).count();
            // Copying all four bytes and cutting back is faster than a copy of unknown length.
            text.extend_from_slice(&(u32::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes());
            text.truncate(text.len() - zeros);
            text.push(b'-');
        }
        text.pop();
    }

    /// An equal lock that writes its codes as numbers joined by dashes, as suits a grid.
    ///
    /// ```
    /// let lock = "16^2".parse::<ninja_safe_core::Lock>()?.dashed();
    /// assert_eq!(lock.spell(lock.code("3c")?), "3-12");
    /// # Ok::<(), ninja_safe_core::Error>(())
    /// ```
    #[must_use]
    pub fn dashed(&self) -> Self {
        let make = || Box::new(Self::of(self.rules().clone().dashed()));
        if self.is_dashed() { self } else { self.0.dashed.get_or_init(make) }.clone()
    }

    /// Whether it was made by [`dashed`](Self::dashed).
    #[inline]
    pub fn is_dashed(&self) -> bool {
        self.rules().is_dashed
    }

    pub(crate) fn uses_characters(&self) -> bool {
        self.widest() as usize <= CHARACTERS.len()
    }

    /// For each wheel, what each byte adds to a code's index. `None` if codes need dashes.
    #[inline]
    pub(crate) fn worths(&self) -> Option<&[[u64; 256]]> {
        let make = || {
            let mut tables = vec![[MISFIT; 256]; self.wheel_count()];
            for (wheel, worths) in self.wheels().iter().zip(&mut tables) {
                for (slot, character) in (0..wheel.slots).zip(CHARACTERS) {
                    let worth = u64::from(slot * wheel.stride);
                    worths[usize::from(*character)] = worth;
                    worths[usize::from(character.to_ascii_uppercase())] = worth;
                }
            }
            Box::new(tables)
        };
        self.uses_characters().then(|| self.0.worths.get_or_init(make).as_slice())
    }
}

#[inline(always)]
pub(crate) fn sum(worths: &[[u64; 256]], text: &[u8]) -> u64 {
    worths.iter().zip(text).map(|(worths, &byte)| worths[usize::from(byte)]).sum()
}

/// One to five digits as a number; anything else as a slot that no wheel has.
#[inline]
pub(crate) fn slot_number(digits: &[u8]) -> u32 {
    if !(1..=5).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_digit) {
        return u32::MAX;
    }
    digits.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lock: &str, text: &str) -> Option<u32> {
        lock.parse::<Lock>().unwrap().try_code(text.as_bytes()).map(Code::index)
    }

    #[test]
    fn every_code_reads_back() {
        for lock in ["10^4", "2", "36", "37", "32768", "2x10001s", "36x2x11", "1024x37", "2^9"] {
            let lock: Lock = lock.parse().unwrap();
            assert!(lock.codes().all(|code| lock.code(lock.spell(code)) == Ok(code)), "{lock}");
        }
    }

    #[test]
    fn other_spellings_are_read() {
        assert_eq!(read("16^2", "Fa"), Some(250));
        assert_eq!(read("16^2", "15-10"), Some(250));
        assert_eq!(read("20", "12"), Some(12));
        assert_eq!(read("100^2", "07-00"), Some(700));
    }

    #[test]
    fn misfits_are_refused() {
        for text in ["", "202", "02020", "02a2", "0-2-0", "0-2-0-2-", "0-2-0-10", "+202", "０202"]
        {
            assert_eq!(read("10^4", text), None, "{text}");
        }
        assert_eq!((read("40^2", "12"), read("10", "0005"), read("40", "a")), (None, None, None));
    }
}
