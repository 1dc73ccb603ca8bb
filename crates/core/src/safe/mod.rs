//! Safes: a lock, a start and what is blocked.

pub(crate) mod code_set;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use crate::bits::{self, Ones};
use crate::lock::code_list;
use crate::safe::code_set::CodeSet;
use crate::{Code, Error, Lock};

/// A lock, a start code and a set of blockages. Cloning is cheap.
///
/// Two safes are equal whatever the order and repeats of the blockages they were made from.
#[derive(Clone)]
pub struct Safe {
    lock: Lock,
    start: Code,
    blockages: Arc<CodeSet>,
}

impl Safe {
    /// The safe with this start and these blockages, which may repeat and come in any order.
    ///
    /// # Errors
    ///
    /// If a code is outside the lock.
    #[inline]
    pub fn new(
        lock: &Lock,
        start: Code,
        blockages: impl IntoIterator<Item = Code>,
    ) -> Result<Self, Error> {
        let mut builder = SafeBuilder::new(lock);
        builder.block_all(blockages)?;
        builder.finish(start)
    }

    /// The safe that starts at all zeros, with its blockages given as text.
    ///
    /// # Errors
    ///
    /// If one of them is not a code of the lock.
    pub fn parse(
        lock: &Lock,
        blockages: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut builder = SafeBuilder::new(lock);
        for text in blockages {
            builder.block(lock.code(text.as_ref())?)?;
        }
        builder.finish(Code::ZERO)
    }

    /// The same lock and blockages with another start.
    ///
    /// # Errors
    ///
    /// If `start` is outside the lock.
    pub fn with_start(self, start: Code) -> Result<Self, Error> {
        Ok(Self { start: self.lock.check(start)?, ..self })
    }

    /// The lock.
    #[inline]
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The code that the lock shows at first.
    #[inline]
    pub fn start(&self) -> Code {
        self.start
    }

    /// Whether `code` is a blockage.
    #[inline]
    pub fn is_blocked(&self, code: Code) -> bool {
        code.0 < self.lock.size() && self.blockages.contains(code.0)
    }

    /// The number of different blockages.
    pub fn blocked_count(&self) -> u32 {
        self.blockages.count()
    }

    /// The blockages, in order.
    pub fn blocked(&self) -> impl Iterator<Item = Code> + Clone {
        self.blocked_within(0..self.lock.size())
    }

    #[inline]
    pub(crate) fn blocked_within(&self, indices: Range<u32>) -> impl Iterator<Item = Code> + Clone {
        self.blockages.within(indices.start..indices.end.min(self.lock.size())).map(Code)
    }

    /// The blockages whose indices are in a range of the lock, in order, listed in `buffer`.
    #[doc(hidden)]
    pub fn list_blocked<'a>(&self, indices: Range<u32>, buffer: &'a mut Vec<Code>) -> &'a [Code] {
        if let CodeSet::Bits(words) = &*self.blockages {
            return bits::list(words, indices, buffer);
        }
        buffer.clear();
        buffer.extend(self.blocked_within(indices));
        buffer
    }

    /// The bytes that the blockages take, for sizing batches.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        self.blockages.footprint()
    }

    #[inline]
    pub(crate) fn blockages(&self) -> &CodeSet {
        &self.blockages
    }
}

impl PartialEq for Safe {
    fn eq(&self, other: &Self) -> bool {
        self.lock == other.lock && self.start == other.start && self.blocked().eq(other.blocked())
    }
}

impl Eq for Safe {}

impl fmt::Debug for Safe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |code| self.lock.spell(code);
        f.debug_struct("Safe")
            .field("lock", &self.lock)
            .field("start", &spell(self.start))
            .field("blocked", &self.blocked().map(spell).collect::<Vec<_>>())
            .finish()
    }
}

/// Collects a safe's blockages as they arrive, in little more than a bit for each code of the
/// lock however many are given.
#[derive(Clone, Debug)]
pub struct SafeBuilder {
    lock: Lock,
    blockages: CodeSet,
}

impl SafeBuilder {
    /// Begins with nothing blocked.
    #[inline]
    pub fn new(lock: &Lock) -> Self {
        Self { lock: lock.clone(), blockages: CodeSet::new(lock.size()) }
    }

    /// The lock.
    #[inline]
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Adds a blockage.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    #[inline]
    pub fn block(&mut self, code: Code) -> Result<(), Error> {
        self.blockages.insert(self.lock.check(code)?.0, self.lock.size());
        Ok(())
    }

    #[inline]
    fn block_all(&mut self, codes: impl IntoIterator<Item = Code>) -> Result<(), Error> {
        let mut codes = codes.into_iter();
        let CodeSet::Bits(words) = &mut self.blockages else {
            return codes.try_for_each(|code| self.block(code));
        };
        let spare = self.lock.size()..64 * words.len() as u32;
        let outside = bits::set_all(words, codes)
            .err()
            .or_else(|| Ones::within(words, spare).next().map(Code));
        outside.map_or(Ok(()), |code| self.lock.check(code).map(drop))
    }

    /// The bytes that the blockages take, for sizing batches.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        self.blockages.footprint()
    }

    /// The readers' fast path: adds up to `most` codes from the front of `text`, while each is
    /// followed by `gap`. Returns how many, and their bytes with the gaps. It may stop early.
    #[doc(hidden)]
    pub fn block_run(&mut self, text: &[u8], gap: &[u8], most: usize) -> (usize, usize) {
        let Self { lock, blockages } = self;
        code_list::read(Level::new(), lock, text, gap, most, |codes| match blockages {
            CodeSet::Bits(words) => _ = bits::set_all(words, codes.iter().copied()),
            CodeSet::List(_) => codes.iter().for_each(|code| blockages.insert(code.0, lock.size())),
        })
    }

    /// The safe with these blockages.
    ///
    /// # Errors
    ///
    /// If `start` is outside the lock.
    #[inline]
    pub fn finish(mut self, start: Code) -> Result<Safe, Error> {
        let start = self.lock.check(start)?;
        self.blockages.seal();
        Ok(Safe { lock: self.lock, start, blockages: Arc::new(self.blockages) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_repeats_do_not_matter() {
        let lock: Lock = "10^6".parse().unwrap();
        let codes = [999_999, 64, 5, 63].map(Code);
        let few = Safe::new(&lock, Code::ZERO, codes).unwrap();
        let many = Safe::new(&lock, Code::ZERO, codes.into_iter().cycle().take(9000)).unwrap();
        assert!(matches!(few.blockages(), CodeSet::List(_)));
        assert!(matches!(many.blockages(), CodeSet::Bits(_)));
        assert_eq!(few, many);
        for safe in [few, many] {
            assert_eq!(safe.blocked_count(), 4);
            assert!(safe.blocked_within(6..64).eq([Code(63)]));
            assert!(safe.blocked_within(64..u32::MAX).eq([Code(64), Code(999_999)]));
            assert_eq!(safe.list_blocked(6..65, &mut Vec::new()), [Code(63), Code(64)]);
            assert_eq!(safe.blocked_within(2_000_000..3_000_000).count(), 0);
        }
    }

    #[test]
    fn codes_of_a_larger_lock_are_refused() {
        let (lock, outside) = (Lock::default(), Code(10_000));
        let refused = Err(Error::OutsideLock { index: 10_000, size: 10_000 });
        assert_eq!(Safe::new(&lock, outside, []), refused);
        assert_eq!(Safe::new(&lock, Code::ZERO, [outside]), refused);
        let safe = Safe::new(&lock, Code::ZERO, []).unwrap();
        assert!(safe.turns(outside).is_err() && safe.path(outside).is_err());
        assert!(safe.distances().turns(outside).is_err() && !safe.is_blocked(Code(u32::MAX)));
    }
}
