//! Collects blockages as they arrive.

use std::mem::take;

use super::code_set::CodeSet;
use super::{Blockage, Blockages, Pattern};
use crate::bits::{self, Ones};
use crate::{Code, Error, Lock, Safe, memory};

/// The largest lock that takes a pattern's codes as listed. [`Safe::patterns`] promises this.
const KEEPS_NO_PATTERNS: u32 = 1 << 16;

/// Collects a safe's blockages as they arrive. However many codes are given, they take little more
/// than a bit for each code of the lock, and blocked turns as much again for each direction.
#[derive(Clone, Debug)]
pub struct SafeBuilder {
    lock: Lock,
    blockages: Blockages,
}

/// Begins with a safe's blockages.
impl From<&Safe> for SafeBuilder {
    fn from(safe: &Safe) -> Self {
        Self { lock: safe.lock.clone(), blockages: Blockages::clone(&safe.blockages) }
    }
}

impl SafeBuilder {
    /// Begins with nothing blocked.
    #[inline]
    pub fn new(lock: &Lock) -> Self {
        Self::of(lock, CodeSet::new(lock.size()))
    }

    #[inline]
    fn of(lock: &Lock, listed: CodeSet) -> Self {
        let blockages = Blockages { listed, patterns: Vec::new(), turns: Vec::new() };
        Self { lock: lock.clone(), blockages }
    }

    /// Begins with the codes whose bits are set: the code of index `i` is bit `i % 64` of word
    /// `i / 64`. Missing words count as zero, and bits past the lock's end are ignored.
    pub fn from_bits(lock: &Lock, mut words: Vec<u64>) -> Self {
        let len = lock.size().div_ceil(64) as usize;
        let missing = len.saturating_sub(words.len());
        memory::reserve(&mut words, missing);
        words.resize(len, 0);
        if let Some(last) = words.last_mut() {
            *last &= u64::MAX >> (63 - (lock.size() - 1) % 64);
        }
        Self::of(lock, CodeSet::Bits(words))
    }

    /// The lock.
    #[inline]
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Blocks a code.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    #[inline]
    pub fn block(&mut self, code: Code) -> Result<(), Error> {
        self.blockages.listed.insert(self.lock.check(code)?.0, self.lock.size());
        Ok(())
    }

    /// Adds a blockage of any kind.
    ///
    /// # Errors
    ///
    /// If it is not one of this lock.
    #[inline]
    pub fn add(&mut self, blockage: Blockage) -> Result<(), Error> {
        match blockage {
            Blockage::Code(code) => self.block(code),
            Blockage::Pattern(pattern) => self.block_pattern(pattern),
            Blockage::Turn(a, b) => self.block_turn(a, b),
        }
    }

    fn block_pattern(&mut self, pattern: Pattern) -> Result<(), Error> {
        self.lock.check(pattern.first)?;
        // A pattern that another lock made may have wheels that this one lacks.
        let pattern = self.lock.pattern(pattern.slots(&self.lock)).unwrap_or(pattern);
        if pattern.wild == 0 {
            return self.block(pattern.first);
        }
        // Repeats are dropped whenever the list is full. With as much room again, that is seldom.
        let patterns = &mut self.blockages.patterns;
        if patterns.len() == patterns.capacity() {
            patterns.sort_unstable();
            patterns.dedup();
            memory::reserve(patterns, patterns.len() + 1);
        }
        patterns.push(pattern);
        Ok(())
    }

    #[inline]
    fn block_turn(&mut self, a: Code, b: Code) -> Result<(), Error> {
        let Self { lock, blockages: Blockages { turns, .. } } = self;
        let directions = lock.directions();
        let Some(direction) = lock.direction_between(lock.check(a)?.0, lock.check(b)?.0) else {
            return Err(lock
                .rules()
                .no_blockage(lock.spell_blockage(Blockage::Turn(a, b)).as_bytes()));
        };
        turns.resize_with(directions.all.len(), || CodeSet::new(lock.size()));
        turns[direction].insert(a.0, lock.size());
        turns[directions.all[direction].reverse].insert(b.0, lock.size());
        Ok(())
    }

    #[inline]
    pub(super) fn block_all(&mut self, codes: impl IntoIterator<Item = Code>) -> Result<(), Error> {
        let mut codes = codes.into_iter();
        self.blockages.listed.expect(codes.size_hint().0, self.lock.size());
        let CodeSet::Bits(words) = &mut self.blockages.listed else {
            return codes.try_for_each(|code| self.block(code));
        };
        let spare = self.lock.size()..64 * words.len() as u32;
        let outside = bits::set_all(words, codes).err();
        let outside = outside.or_else(|| Ones::within(words, spare).next().map(Code));
        outside.map_or(Ok(()), |code| self.lock.check(code).map(drop))
    }

    pub(crate) fn lock_and_listed(&mut self) -> (&Lock, &mut CodeSet) {
        (&self.lock, &mut self.blockages.listed)
    }

    /// Roughly the bytes of memory that the blockages take.
    pub fn footprint(&self) -> usize {
        self.blockages.footprint()
    }

    /// The safe with these blockages.
    ///
    /// # Errors
    ///
    /// If `start` is outside the lock.
    #[inline]
    pub fn finish(self, start: Code) -> Result<Safe, Error> {
        let Self { lock, mut blockages } = self;
        let start = lock.check(start)?;
        blockages.listed.seal();
        blockages.turns.iter_mut().for_each(CodeSet::seal);
        blockages.patterns.sort_unstable();
        blockages.patterns.dedup();
        if !blockages.patterns.is_empty() && lock.size() <= KEEPS_NO_PATTERNS {
            let mut words = blockages.listed.to_bits(lock.size());
            take(&mut blockages.patterns).into_iter().for_each(|one| one.fill(&lock, &mut words));
            blockages.listed = CodeSet::Bits(words);
        }
        Ok(Safe::of(lock, start, blockages))
    }
}

#[test]
fn a_repeated_pattern_is_kept_once() {
    for (lock, pattern) in [("2^16", "???????????????1"), ("10^9", "1????????")] {
        let lock: Lock = lock.parse().unwrap();
        let mut builder = SafeBuilder::new(&lock);
        (0..10_000).for_each(|_| builder.add(lock.blockage(pattern).unwrap()).unwrap());
        assert!(builder.blockages.patterns.len() <= 4);
        assert!(
            builder
                .finish(Code::ZERO)
                .unwrap()
                .is_given_as(&Safe::parse(&lock, [pattern]).unwrap())
        );
    }
}
