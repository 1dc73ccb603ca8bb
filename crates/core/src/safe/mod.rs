//! Safes: a lock, its start, and what is blocked.
//!
//! On a large lock, patterns such as `5????????` are kept as patterns: a search for one target looks
//! at few codes, and tests each against them. Work on the whole lock *fills them in*, which means
//! that it sets their codes in a bitset of the lock.

mod blockage;
mod builder;
pub(crate) mod code_set;
mod corners;
mod pattern;
mod turns;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceBox;
use rustc_hash::FxHasher;

pub use self::blockage::Blockage;
pub use self::builder::SafeBuilder;
use self::code_set::CodeSet;
pub use self::pattern::Pattern;
pub(crate) use self::turns::Heading;
use crate::tuning::{CODES_A_PATTERN_TEST, FEW_BLOCKED_PATTERNS};
use crate::{Code, Error, Lock, bits, memory};

/// A lock, a start code and a set of blockages. Cloning is cheap.
///
/// Two safes are equal if they block the same codes and turns, however those were given.
#[derive(Clone)]
pub struct Safe {
    lock: Lock,
    start: Code,
    blockages: Arc<Blockages>,
    /// `None` if there are no patterns.
    filled: Option<Arc<Filled>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Blockages {
    listed: CodeSet,
    patterns: Vec<Pattern>,
    /// For each direction, the codes from which it is blocked. Empty if no turn is.
    turns: Vec<CodeSet>,
}

/// The listed codes and those of the patterns in one set, once that is worth its memory.
#[derive(Default)]
struct Filled {
    /// Unlike a `OnceLock`, this never waits for another thread, which a forked process has lost.
    codes: OnceBox<CodeSet>,
    /// How often a pattern has been tested against a code for want of the set.
    tests: AtomicUsize,
}

impl Blockages {
    fn footprint(&self) -> usize {
        let sets = self.turns.iter().chain([&self.listed]);
        sets.map(CodeSet::footprint).sum::<usize>() + size_of_val(&self.patterns[..])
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
        let mut builder = SafeBuilder::new(lock);
        builder.block_all(blockages)?;
        builder.finish(start)
    }

    #[inline]
    fn of(lock: Lock, start: Code, blockages: Blockages) -> Self {
        let filled = (!blockages.patterns.is_empty()).then(Arc::default);
        Self { lock, start, blockages: Arc::new(blockages), filled }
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

    /// An equal safe, whose lock is [`dashed`](Lock::dashed).
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { lock: self.lock.dashed(), ..self }
    }

    /// A clone for work on the whole lock, which keeps to itself the bitset that its patterns are
    /// filled into. That takes a bit for each code, and is freed with the clone.
    pub fn unshared(&self) -> Self {
        let own =
            |filled: &Arc<Filled>| filled.codes.get().map_or_else(Arc::default, |_| filled.clone());
        Self { filled: self.filled.as_ref().map(own), ..self.clone() }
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
        match &self.filled {
            None => self.blockages.listed.contains(code),
            Some(filled) => self.blocks_with_patterns(filled, code),
        }
    }

    /// Fills the patterns in once testing them has cost about as much as that does.
    fn blocks_with_patterns(&self, filled: &Filled, code: u32) -> bool {
        let Blockages { listed, patterns, .. } = &*self.blockages;
        let tests = || filled.tests.fetch_add(patterns.len(), Ordering::Relaxed);
        let is_due = || {
            patterns.len() > FEW_BLOCKED_PATTERNS
                && tests() > self.lock.size() as usize / CODES_A_PATTERN_TEST
        };
        if filled.codes.get().is_some() || is_due() {
            return self.blocked_set().contains(code);
        }
        listed.contains(code) || patterns.iter().any(|one| one.matches(&self.lock, Code(code)))
    }

    /// The number of different blocked codes, those of the patterns included.
    pub fn blocked_count(&self) -> u32 {
        match (&self.blockages.listed, self.filled.as_ref().map(|filled| filled.codes.get())) {
            (CodeSet::List(codes), Some(None)) if codes.len() * self.patterns().len() < 1 << 20 => {
                pattern::count(&self.lock, self.patterns(), codes)
            }
            (_, Some(None)) => self.unshared().blocked_set().count(),
            _ => self.blocked_set().count(),
        }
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
        self.blocked_within(indices).for_each(|code| memory::push(buffer, code));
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
        match self.filled {
            None => self.clone(),
            Some(_) => self.with_codes(self.blockages.listed.clone(), Vec::new()),
        }
    }

    /// The same safe with more of the lock's codes blocked.
    pub(crate) fn also_blocking(&self, codes: impl IntoIterator<Item = u32>) -> Self {
        let mut listed = self.blockages.listed.clone();
        codes.into_iter().for_each(|code| listed.insert(code, self.lock.size()));
        listed.seal();
        self.with_codes(listed, self.patterns().to_vec())
    }

    /// The same blocked turns, with other blocked codes.
    fn with_codes(&self, listed: CodeSet, patterns: Vec<Pattern>) -> Self {
        let turns = self.blockages.turns.clone();
        Self::of(self.lock.clone(), self.start, Blockages { listed, patterns, turns })
    }

    /// Blockages that make this safe again: the listed codes, the patterns, then the turns.
    pub fn blockages(&self) -> impl Iterator<Item = Blockage> {
        let codes = self.listed().map(Code).map(Blockage::Code);
        let patterns = self.patterns().iter().copied().map(Blockage::Pattern);
        codes.chain(patterns).chain(self.blocked_turns().map(|(a, b)| Blockage::Turn(a, b)))
    }

    /// Roughly the bytes of memory that the blockages take.
    pub fn footprint(&self) -> usize {
        let filled = self.filled.as_ref().and_then(|filled| filled.codes.get());
        self.blockages.footprint() + filled.map_or(0, CodeSet::footprint)
    }

    /// Whether two safes were given alike: the same lock, start, codes, patterns and turns. If so
    /// they are equal. Unlike `==`, this never costs more than reading their blockages did.
    pub fn is_given_as(&self, other: &Self) -> bool {
        (&self.lock, self.start, &self.blockages) == (&other.lock, other.start, &other.blockages)
    }

    /// A quick hash, which is the same for safes that are [given alike](Self::is_given_as).
    pub fn given_hash(&self) -> u64 {
        const SAMPLE: usize = 64;
        let (mut hasher, patterns) = (FxHasher::default(), self.patterns());
        (&self.lock, self.start, &patterns[..patterns.len().min(SAMPLE)]).hash(&mut hasher);
        for set in self.blockages.turns.iter().chain([&self.blockages.listed]) {
            set.within(0..self.lock.size()).take(SAMPLE).for_each(|code| code.hash(&mut hasher));
        }
        hasher.finish()
    }

    /// Whether nothing is blocked.
    pub(crate) fn is_blank(&self) -> bool {
        self.filled.is_none() && !self.has_blocked_turns() && self.listed().next().is_none()
    }

    /// The codes that are blocked one by one.
    fn listed(&self) -> impl Iterator<Item = u32> {
        self.blockages.listed.within(0..self.lock.size())
    }

    /// The blocked codes, with patterns filled in.
    #[inline]
    pub(crate) fn blocked_set(&self) -> &CodeSet {
        let Blockages { listed, patterns, .. } = &*self.blockages;
        let Some(filled) = &self.filled else { return listed };
        filled.codes.get_or_init(|| {
            let mut words = listed.to_bits(self.lock.size());
            patterns.iter().for_each(|pattern| pattern.fill(&self.lock, &mut words));
            Box::new(CodeSet::Bits(words))
        })
    }

    /// The blocked codes as a bitset, if that is how they are kept and they are all that is blocked.
    #[inline]
    pub(crate) fn only_bits(&self) -> Option<&[u64]> {
        let CodeSet::Bits(words) = &self.blockages.listed else { return None };
        (self.filled.is_none() && !self.has_blocked_turns()).then_some(words)
    }

    /// Whether two safes of one lock block the same codes: each blocks as many as both together.
    fn blocks_same_codes(&self, other: &Self) -> bool {
        let both = [self.patterns(), other.patterns()].concat();
        let both = self.with_codes(self.blockages.listed.clone(), both);
        let count = both.also_blocking(other.listed()).blocked_count();
        self.blocked_count() == count && other.blocked_count() == count
    }
}

impl PartialEq for Safe {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.blockages, &other.blockages);
        let has_patterns = self.filled.is_some() || other.filled.is_some();
        self.is_given_as(other)
            || has_patterns
                && (&self.lock, self.start, &ours.turns)
                    == (&other.lock, other.start, &theirs.turns)
                && self.blocks_same_codes(other)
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
        let safe = Safe::parse(&lock, ["12345?", "1234?9", "000001", "123450"]).unwrap();
        assert_eq!(safe.turns(Code(2)), Ok(Some(4)));
        assert!(safe.is_blocked(Code(123_409)));
        assert_eq!((safe.without_patterns().blocked_count(), safe.blocked_count()), (2, 20));
        let listed = Safe::new(&lock, Code::ZERO, safe.unshared().blocked()).unwrap();
        assert_eq!((&safe, &listed, safe.is_given_as(&listed)), (&listed, &safe, false));
        assert_eq!(safe.statistics().blocked_count, 20);
        assert!(safe.survey(Default::default()).is_ok() && safe.explain(Code(2)).is_ok());
        assert!(safe.footprint() < 100);
    }

    #[test]
    fn many_patterns_on_a_vast_lock_take_no_bitset() {
        let lock: Lock = "10^9".parse().unwrap();
        let with = |more: &[&str]| {
            let patterns = (30..47).map(|number| format!("{number}7??????"));
            Safe::parse(&lock, patterns.chain(more.iter().map(|&text| text.into()))).unwrap()
        };
        let (safe, again, other) =
            (with(&["111111101"]), with(&["111111101"]), with(&["111111102"]));
        assert_eq!((safe.turns(Code(2)), safe.blocked_count()), (Ok(Some(2)), 17_000_001));
        assert!(safe.is_given_as(&again) && safe.given_hash() == again.given_hash());
        assert!(safe != other && safe.given_hash() != other.given_hash());
        assert!(safe == with(&["111111101", "3071?????", "307000000"]));
        assert!(safe.footprint() + other.footprint() < 1000);
    }

    #[test]
    fn patterns_that_are_tested_often_are_filled_in() {
        let lock: Lock = "10^6".parse().unwrap();
        let safe = Safe::parse(&lock, (10..29).map(|first| format!("{first}???2"))).unwrap();
        assert_eq!(lock.codes().filter(|&code| safe.is_blocked(code)).count(), 19_000);
        assert!(safe.footprint() > 125_000);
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
