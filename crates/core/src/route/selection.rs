//! The starts or the targets of a question.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, mem};

use crate::bits::{self, Ones};
use crate::safe::code_set::CodeSet;
use crate::tuning::{DISTANCES_A_CALL, FEW_SELECTED_PATTERNS};
use crate::{Blockage, Code, Distance, Error, Lock, Pattern, excerpt, memory};

/// The codes that are listed at a time, so that a pattern is never listed whole.
const STRETCH: u32 = 1 << 16;

/// Some codes of a lock, as the starts or the targets of a question. Cloning is cheap.
///
/// Two selections are equal if they hold the same codes, however those were given.
///
/// ```
/// use ninja_safe_core::{Lock, Selection};
///
/// let lock = Lock::default();
/// let starts = Selection::parse(&lock, "0000,1??5")?;
/// assert!(starts.contains(lock.code("1235")?));
/// assert_eq!(starts.codes().count(), 101);
/// assert_eq!(Selection::parse(&lock, "0202")?.single(), Some(lock.code("0202")?));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Selection(Form);

#[derive(Clone)]
enum Form {
    One(Code),
    /// No code, or at least two.
    Set(Arc<Set>),
}

struct Set {
    lock: Lock,
    listed: CodeSet,
    /// In order, and each with a `?`.
    patterns: Vec<Pattern>,
    /// The codes, with those that several items hold counted several times.
    at_most: u64,
}

impl From<Code> for Selection {
    #[inline]
    fn from(code: Code) -> Self {
        Self(Form::One(code))
    }
}

impl Selection {
    /// These codes and the codes of these patterns, which may repeat and come in any order.
    ///
    /// # Errors
    ///
    /// If a code is outside the lock.
    pub fn new(
        lock: &Lock,
        codes: impl IntoIterator<Item = Code>,
        patterns: impl IntoIterator<Item = Pattern>,
    ) -> Result<Self, Error> {
        let mut set = Set::new(lock);
        codes.into_iter().try_for_each(|code| set.add_code(code))?;
        patterns.into_iter().try_for_each(|pattern| set.add_pattern(pattern))?;
        Ok(set.finish())
    }

    /// Reads codes and patterns that are joined by commas or spaces, such as `000,1??`.
    ///
    /// # Errors
    ///
    /// If there is none, or one is neither a code nor a pattern of the lock.
    #[inline]
    pub fn parse(lock: &Lock, text: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = text.as_ref();
        let items = text.split(|&byte| byte == b',' || byte.is_ascii_whitespace());
        let mut items = items.filter(|item| !item.is_empty()).peekable();
        match lock.try_code(text) {
            Some(code) => Ok(code.into()),
            None if items.peek().is_none() => lock.code(text).map(Self::from),
            None => Self::parse_items(lock, items),
        }
    }

    /// Reads a code or a pattern from each item. There may be none.
    ///
    /// # Errors
    ///
    /// If one is neither a code nor a pattern of the lock.
    pub fn parse_items(
        lock: &Lock,
        items: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> Result<Self, Error> {
        let mut set = Set::new(lock);
        for item in items {
            let item = item.as_ref();
            if item.contains(&b'/') {
                let expected = format!("a code or a pattern of the lock {lock}, and not a turn");
                return Err(Error::Blockage { found: excerpt(item), expected });
            }
            match lock.blockage(item)? {
                Blockage::Pattern(pattern) => set.add_pattern(pattern)?,
                Blockage::Code(code) | Blockage::Turn(code, _) => set.add_code(code)?,
            }
        }
        Ok(set.finish())
    }

    /// The codes whose bits are set, laid out as in [`SafeBuilder::from_bits`](crate::SafeBuilder).
    pub fn from_bits(lock: &Lock, mut words: Vec<u64>) -> Self {
        let len = lock.size().div_ceil(64) as usize;
        let missing = len.saturating_sub(words.len());
        memory::reserve(&mut words, missing);
        words.resize(len, 0);
        words[len - 1] &= u64::MAX >> (63 - (lock.size() - 1) % 64);
        Set { listed: CodeSet::Bits(words), ..Set::new(lock) }.finish()
    }

    /// The codes that are in any of `parts`.
    ///
    /// # Errors
    ///
    /// If a part is of another lock.
    pub fn union(lock: &Lock, parts: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut set = Set::new(lock);
        for part in parts {
            part.check(lock)?;
            part.listed().try_for_each(|code| set.add_code(code))?;
            part.patterns().iter().try_for_each(|&pattern| set.add_pattern(pattern))?;
        }
        Ok(set.finish())
    }

    /// Checks that these are codes of `lock`. Its moves do not matter, nor which wheels wrap.
    ///
    /// # Errors
    ///
    /// If the one code is outside it, or the codes were chosen on wheels of other sizes.
    pub fn check(&self, lock: &Lock) -> Result<(), Error> {
        match &self.0 {
            Form::One(code) => lock.check(*code).map(drop),
            Form::Set(set) if set.lock.slots().eq(lock.slots()) => Ok(()),
            Form::Set(set) => {
                Err(Error::OtherLock { found: set.lock.to_string(), expected: lock.to_string() })
            }
        }
    }

    /// The code, if there is exactly one.
    #[inline]
    pub fn single(&self) -> Option<Code> {
        if let Form::One(code) = self.0 { Some(code) } else { None }
    }

    /// The lowest code.
    pub fn first(&self) -> Option<Code> {
        let of_patterns =
            self.set().and_then(|set| Some(lowest(&set.lock, *set.patterns.first()?)));
        self.listed().next().into_iter().chain(of_patterns).min()
    }

    /// Whether there is no code.
    pub fn is_empty(&self) -> bool {
        self.at_most() == 0
    }

    /// Whether `code` is one of these.
    #[inline]
    pub fn contains(&self, code: Code) -> bool {
        let Some(set) = self.set() else { return self.single() == Some(code) };
        let matches = |pattern: &Pattern| pattern.matches(&set.lock, code);
        code.0 < set.lock.size()
            && (set.listed.contains(code.0) || set.patterns.iter().any(matches))
    }

    /// The codes in order. Those of a pattern are worked out as they are asked for.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.stretches().flatten().map(Code)
    }

    /// The listed codes and then the patterns, as [`parse_items`](Self::parse_items) reads them.
    pub fn spell(&self, lock: &Lock) -> Vec<String> {
        let patterns = self.patterns().iter().copied().map(Blockage::Pattern);
        let items = self.listed().map(Blockage::Code).chain(patterns);
        items.map(|item| lock.spell_blockage(item)).collect()
    }

    /// Roughly the bytes of memory that this and its clones hold together.
    pub fn footprint(&self) -> usize {
        self.set().map_or(0, |set| set.listed.footprint() + size_of_val(&set.patterns[..]))
    }

    /// The code with the fewest turns, and those turns. Of several, it is the lowest.
    ///
    /// # Errors
    ///
    /// The first that `turns_of` gives.
    pub fn nearest<E>(
        &self,
        mut turns_of: impl FnMut(Code) -> Result<Option<u32>, E>,
    ) -> Result<Option<(Code, u32)>, E> {
        let mut best = None;
        for code in self.codes() {
            keep_nearer(&mut best, code, turns_of(code)?);
        }
        Ok(best)
    }

    /// As [`nearest`](Self::nearest), where `within` gives the distances of a range of indices.
    /// That is faster for a large pattern. The ranges ascend, and each has up to 2^16 codes.
    ///
    /// # Errors
    ///
    /// The first that `within` gives.
    pub fn nearest_by_ranges<E>(
        &self,
        mut within: impl FnMut(Range<u32>) -> Result<Vec<Distance>, E>,
    ) -> Result<Option<(Code, u32)>, E> {
        let mut best = None;
        for stretch in self.stretches() {
            for close in stretch.chunk_by(|a, b| b - a <= DISTANCES_A_CALL) {
                let distances = within(close[0]..close[close.len() - 1] + 1)?;
                for &code in close {
                    let distance = distances.get((code - close[0]) as usize);
                    keep_nearer(&mut best, Code(code), distance.and_then(|found| found.turns()));
                }
            }
        }
        Ok(best)
    }

    /// The codes that were given one by one, in order.
    pub(super) fn listed(&self) -> impl Iterator<Item = Code> {
        let several = self.set().into_iter().flat_map(|set| set.listed.within(0..set.lock.size()));
        self.single().into_iter().chain(several.map(Code))
    }

    pub(super) fn patterns(&self) -> &[Pattern] {
        self.set().map_or(&[], |set| &set.patterns)
    }

    /// The number of codes, or more if patterns overlap.
    pub(super) fn at_most(&self) -> u64 {
        self.set().map_or(1, |set| set.at_most)
    }

    /// The codes with any patterns filled in, for a search to test.
    pub(super) fn to_set(&self) -> Cow<'_, CodeSet> {
        match &self.0 {
            Form::One(code) => Cow::Owned(CodeSet::List(vec![code.0])),
            Form::Set(set) if set.patterns.is_empty() => Cow::Borrowed(&set.listed),
            Form::Set(set) => Cow::Owned(set.filled()),
        }
    }

    fn set(&self) -> Option<&Set> {
        if let Form::Set(set) = &self.0 { Some(set) } else { None }
    }

    /// The codes in order, in lists of up to [`STRETCH`].
    fn stretches(&self) -> impl Iterator<Item = Vec<u32>> {
        let several = self.set().into_iter().flat_map(|set| {
            let filled = (set.patterns.len() > FEW_SELECTED_PATTERNS).then(|| set.filled());
            (0..set.lock.size()).step_by(STRETCH as usize).map(move |first| {
                let indices = first..set.lock.size().min(first + STRETCH);
                match &filled {
                    Some(filled) => filled.within(indices).collect(),
                    None if set.patterns.is_empty() => set.listed.within(indices).collect(),
                    None => set.within(indices),
                }
            })
        });
        self.single().map(|code| vec![code.0]).into_iter().chain(several)
    }
}

fn keep_nearer(best: &mut Option<(Code, u32)>, code: Code, turns: Option<u32>) {
    if let Some(turns) = turns.filter(|&turns| best.is_none_or(|(_, least)| turns < least)) {
        *best = Some((code, turns));
    }
}

pub(super) fn lowest(lock: &Lock, pattern: Pattern) -> Code {
    lock.code_at(pattern.slots(lock).map(Option::unwrap_or_default)).unwrap_or_default()
}

impl Set {
    fn new(lock: &Lock) -> Self {
        Self {
            lock: lock.clone(),
            listed: CodeSet::List(Vec::new()),
            patterns: Vec::new(),
            at_most: 0,
        }
    }

    fn add_code(&mut self, code: Code) -> Result<(), Error> {
        self.listed.insert(self.lock.check(code)?.0, self.lock.size());
        Ok(())
    }

    fn add_pattern(&mut self, pattern: Pattern) -> Result<(), Error> {
        if pattern.slots(&self.lock).all(|slot| slot.is_some()) {
            return self.add_code(lowest(&self.lock, pattern));
        }
        // A pattern that another lock made may have wheels that this one lacks.
        let pattern = self.lock.pattern(pattern.slots(&self.lock)).unwrap_or(pattern);
        memory::push(&mut self.patterns, pattern);
        Ok(())
    }

    fn finish(mut self) -> Selection {
        self.listed.seal();
        self.patterns.sort_unstable();
        self.patterns.dedup();
        let count = |pattern: &Pattern| {
            let wheels = pattern.slots(&self.lock).zip(self.lock.slots());
            wheels.map(|(slot, slots)| slot.map_or(slots.into(), |_| 1)).product::<u64>()
        };
        self.at_most =
            u64::from(self.listed.count()) + self.patterns.iter().map(count).sum::<u64>();
        match self.listed.within(0..self.lock.size()).next() {
            Some(code) if self.at_most == 1 => Code(code).into(),
            _ => Selection(Form::Set(Arc::new(self))),
        }
    }

    fn filled(&self) -> CodeSet {
        let mut words = self.listed.to_bits(self.lock.size());
        self.patterns.iter().for_each(|pattern| pattern.fill(&self.lock, &mut words));
        CodeSet::Bits(words)
    }

    /// The codes of a short range, in order.
    fn within(&self, indices: Range<u32>) -> Vec<u32> {
        let first = indices.start;
        // Most stretches of a large lock hold no code, and need no bitset.
        let mut words = Vec::new();
        let mut mark = |run: Range<u32>| {
            words.resize(indices.len().div_ceil(64), 0);
            bits::fill(&mut words, run.start - first..run.end - first);
        };
        for pattern in &self.patterns {
            pattern.each_run(&self.lock, indices.clone(), &mut mark);
        }
        self.listed.within(indices.clone()).for_each(|code| mark(code..code + 1));
        Ones::all(&words).map(|offset| first + offset).collect()
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.set(), other.set()) else {
            return self.single() == other.single();
        };
        let is_given_alike = || ours.patterns == theirs.patterns && ours.listed == theirs.listed;
        std::ptr::eq(ours, theirs)
            || ours.lock.slots().eq(theirs.lock.slots())
                && self.first() == other.first()
                && (is_given_alike() || self.codes().eq(other.codes()))
    }
}

impl Eq for Selection {}

impl Hash for Selection {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (mem::discriminant(&self.0), self.first()).hash(state);
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::One(code) => f.debug_tuple("Selection").field(code).finish(),
            Form::Set(set) => f.debug_tuple("Selection").field(&self.spell(&set.lock)).finish(),
        }
    }
}
