//! Safes: a lock, a start and what is blocked.

mod blockage;
mod builder;
pub(crate) mod code_set;
pub(crate) mod loose;
mod pattern;
mod turns;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use self::blockage::Blockage;
pub use self::builder::SafeBuilder;
use self::code_set::CodeSet;
use self::loose::Loose;
pub use self::pattern::Pattern;
pub(crate) use self::turns::Heading;
use crate::{Code, Error, Lock, bits};

/// Up to this many patterns are tried in turn on a code. More are first filled in.
const FEW_PATTERNS: usize = 16;

/// A lock, a start code and a set of blockages. Cloning is cheap.
///
/// Two safes are equal if they block the same codes and turns, however those were given.
#[derive(Clone)]
pub struct Safe {
    lock: Lock,
    start: Code,
    blockages: Arc<Blockages>,
}

#[derive(Clone, Debug)]
struct Blockages {
    listed: CodeSet,
    /// A search near the ends of a large lock must not pay for filling these in.
    patterns: Vec<Pattern>,
    /// Unless it is empty, this holds all the blockages.
    loose: Loose,
    /// The listed codes and those of the patterns, or else the loose ones.
    filled: OnceLock<CodeSet>,
    /// For each direction, the codes from which it is blocked. Empty if no turn is.
    turns: Vec<CodeSet>,
}

impl Blockages {
    #[inline]
    fn of(listed: CodeSet) -> Self {
        let (patterns, loose, filled, turns) = Default::default();
        Self { listed, patterns, loose, filled, turns }
    }

    fn footprint(&self) -> usize {
        let sets = self.turns.iter().chain([&self.listed]).chain(self.filled.get());
        sets.map(CodeSet::footprint).sum::<usize>()
            + size_of_val(&self.patterns[..])
            + self.loose.footprint()
    }
}

impl Safe {
    /// The safe with this start and these blocked codes, which may repeat and come in any order.
    ///
    /// # Errors
    ///
    /// If a code is outside the lock. Of several, any one is named.
    #[inline]
    pub fn new(
        lock: &Lock,
        start: Code,
        blockages: impl IntoIterator<Item = Code>,
    ) -> Result<Self, Error> {
        let blockages = blockages.into_iter();
        if Loose::suits(lock, &blockages) {
            let (loose, start) = (Loose::new(lock, blockages)?, lock.check(start)?);
            let blockages = Blockages { loose, ..Blockages::of(CodeSet::List(Vec::new())) };
            return Ok(Self { lock: lock.clone(), start, blockages: Arc::new(blockages) });
        }
        let mut builder = SafeBuilder::new(lock);
        builder.block_all(blockages)?;
        builder.finish(start)
    }

    /// The safe that starts at all zeros, with [blockages](Lock::blockage) given as text.
    ///
    /// # Errors
    ///
    /// If one of them is not a blockage of the lock.
    pub fn parse(
        lock: &Lock,
        blockages: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut builder = SafeBuilder::new(lock);
        for text in blockages {
            builder.add(lock.blockage(text.as_ref())?)?;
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

    /// Whether `code` is blocked.
    #[inline]
    pub fn is_blocked(&self, code: Code) -> bool {
        code.0 < self.lock.size() && self.blocks(code.0)
    }

    /// As [`is_blocked`](Self::is_blocked), for a code of the lock.
    #[inline(always)]
    pub(crate) fn blocks(&self, code: u32) -> bool {
        if self.patterns().is_empty() {
            return self.listed().contains(code);
        }
        self.blocks_with_patterns(code)
    }

    fn blocks_with_patterns(&self, code: u32) -> bool {
        let Blockages { listed, patterns, filled, .. } = &*self.blockages;
        if patterns.len() > FEW_PATTERNS || filled.get().is_some() {
            return self.blocked_set().contains(code);
        }
        listed.contains(code)
            || patterns.iter().any(|pattern| pattern.matches(&self.lock, Code(code)))
    }

    /// The number of different blocked codes, with patterns filled in.
    pub fn blocked_count(&self) -> u32 {
        self.blocked_set().count()
    }

    /// The blocked codes in order, with patterns filled in.
    pub fn blocked(&self) -> impl Iterator<Item = Code> + Clone {
        self.blocked_within(0..self.lock.size())
    }

    #[inline]
    pub(crate) fn blocked_within(&self, indices: Range<u32>) -> impl Iterator<Item = Code> + Clone {
        self.blocked_set().within(indices.start..indices.end.min(self.lock.size())).map(Code)
    }

    /// The blocked codes whose indices are in a range, in order, listed in `buffer`. In bulk this
    /// is faster than [`blocked`](Self::blocked).
    pub fn list_blocked<'a>(&self, indices: Range<u32>, buffer: &'a mut Vec<Code>) -> &'a [Code] {
        if let CodeSet::Bits(words) = self.blocked_set() {
            return bits::list(words, indices.start..indices.end.min(self.lock.size()), buffer);
        }
        buffer.clear();
        buffer.extend(self.blocked_within(indices));
        buffer
    }

    /// The patterns that are kept as such, in order. A lock of up to 2^16 codes keeps none, and
    /// takes their codes as listed.
    #[inline]
    pub fn patterns(&self) -> &[Pattern] {
        &self.blockages.patterns
    }

    /// The same safe without its [`patterns`](Self::patterns). A code that was also listed stays.
    pub fn without_patterns(&self) -> Self {
        if self.patterns().is_empty() {
            return self.clone();
        }
        let Blockages { listed, turns, .. } = &*self.blockages;
        let blockages = Blockages { turns: turns.clone(), ..Blockages::of(listed.clone()) };
        Self { blockages: Arc::new(blockages), ..self.clone() }
    }

    /// The same safe with more of the lock's codes blocked.
    pub(crate) fn also_blocking(&self, codes: impl IntoIterator<Item = u32>) -> Self {
        let mut listed = self.blocked_set().clone();
        codes.into_iter().for_each(|code| listed.insert(code, self.lock.size()));
        listed.seal();
        let blockages = Blockages { turns: self.blockages.turns.clone(), ..Blockages::of(listed) };
        Self { blockages: Arc::new(blockages), ..self.clone() }
    }

    /// Blockages that make this safe again: the listed codes, the patterns, then the turns.
    pub fn blockages(&self) -> impl Iterator<Item = Blockage> {
        let codes = self.listed().within(0..self.lock.size()).map(Code).map(Blockage::Code);
        let patterns = self.patterns().iter().copied().map(Blockage::Pattern);
        codes.chain(patterns).chain(self.blocked_turns().map(|(a, b)| Blockage::Turn(a, b)))
    }

    /// Roughly the bytes of memory that the blockages take.
    pub fn footprint(&self) -> usize {
        let Blockages { loose, filled, .. } = &*self.blockages;
        let set_to_come = !loose.is_empty() && filled.get().is_none();
        self.blockages.footprint()
            + usize::from(set_to_come) * self.lock.size().div_ceil(8) as usize
    }

    /// Whether nothing is blocked.
    pub(crate) fn is_blank(&self) -> bool {
        self.patterns().is_empty() && !self.has_blocked_turns() && self.listed().is_empty()
    }

    /// The blocked codes as they were given, if they are in no set yet and were never asked for.
    #[inline]
    pub(crate) fn lend_loose(&self) -> Option<&Loose> {
        let Blockages { loose, filled, .. } = &*self.blockages;
        (filled.get().is_none() && loose.lend()).then_some(loose)
    }

    /// The codes that are blocked one by one.
    #[inline(always)]
    fn listed(&self) -> &CodeSet {
        let Blockages { listed, loose, filled, .. } = &*self.blockages;
        if loose.is_empty() {
            listed
        } else {
            filled.get_or_init(|| loose.to_set(self.lock.size()))
        }
    }

    /// The blocked codes, with patterns filled in.
    #[inline]
    pub(crate) fn blocked_set(&self) -> &CodeSet {
        let Blockages { listed, patterns, filled, .. } = &*self.blockages;
        if patterns.is_empty() {
            return self.listed();
        }
        filled.get_or_init(|| {
            let mut words = listed.to_bits(self.lock.size());
            patterns.iter().for_each(|pattern| pattern.fill(&self.lock, &mut words));
            CodeSet::Bits(words)
        })
    }

    /// The blocked codes as a bitset, if that is how they are kept and they are all that is blocked.
    #[inline]
    pub(crate) fn only_bits(&self) -> Option<&[u64]> {
        let CodeSet::Bits(words) = self.listed() else { return None };
        (self.patterns().is_empty() && !self.has_blocked_turns()).then_some(words)
    }
}

impl PartialEq for Safe {
    fn eq(&self, other: &Self) -> bool {
        let (size, ours, theirs) = (self.lock.size(), &self.blockages, &other.blockages);
        self.lock == other.lock
            && self.start == other.start
            && ours.turns.len() == theirs.turns.len()
            && ours.turns.iter().zip(&theirs.turns).all(|(a, b)| a.equals(b, size))
            && (ours.patterns == theirs.patterns && self.listed().equals(other.listed(), size)
                || self.blocked_set().equals(other.blocked_set(), size))
    }
}

impl Eq for Safe {}

impl fmt::Debug for Safe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocked = self.blockages().map(|blockage| self.lock.spell_blockage(blockage));
        f.debug_struct("Safe")
            .field("lock", &self.lock)
            .field("start", &self.lock.spell(self.start))
            .field("blocked", &blocked.collect::<Vec<_>>())
            .finish()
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
        assert!(matches!(few.blocked_set(), CodeSet::List(_)));
        assert!(matches!(many.blocked_set(), CodeSet::Bits(_)));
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
    fn patterns_equal_their_codes_and_are_filled_in_only_for_a_whole_lock() {
        let lock: Lock = "10^6".parse().unwrap();
        let safe = Safe::parse(&lock, ["12345?", "1234?9", "000001"]).unwrap();
        assert_eq!(safe.turns(Code(2)), Ok(Some(4)));
        assert!(safe.is_blocked(Code(123_409)) && safe.blockages.filled.get().is_none());
        assert_eq!(safe.without_patterns().blocked_count(), 1);
        assert_eq!(safe.blocked_count(), 20);
        assert_eq!(safe, Safe::new(&lock, Code::ZERO, safe.blocked()).unwrap());
    }

    #[test]
    fn codes_of_a_larger_lock_are_refused() {
        let (lock, outside) = (Lock::default(), Code(10_000));
        let refused = Err(Error::OutsideLock { index: 10_000, size: 10_000 });
        assert_eq!(Safe::new(&lock, outside, []), refused);
        for count in [0, 100, 9000] {
            let codes = (0..count).map(Code).chain([outside, Code(7)]);
            assert_eq!(Safe::new(&lock, Code::ZERO, codes), refused);
        }
        assert!(Safe::new(&lock, Code::ZERO, [Code(1 << 16); 100]).is_err());
        let safe = Safe::new(&lock, Code::ZERO, []).unwrap();
        assert!(safe.turns(outside).is_err() && safe.path(outside).is_err());
        assert!(safe.distances().turns(outside).is_err() && !safe.is_blocked(Code(u32::MAX)));
    }
}
