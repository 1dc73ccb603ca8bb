//! A set of code indices, as a bitset or, when that would be mostly empty, a sorted list.

use std::ops::Range;

use crate::bits::{self, Ones};
use crate::memory;
use crate::tuning::{ALWAYS_A_BITSET, CODES_A_LISTED_CODE};

#[derive(Debug)]
pub(crate) enum CodeSet {
    Bits(Vec<u64>),
    /// Sorted and without repeats once [`seal`](Self::seal) has run.
    List(Vec<u32>),
}

impl CodeSet {
    #[inline]
    pub(crate) fn new(size: u32) -> Self {
        if size <= ALWAYS_A_BITSET { Self::Bits(no_bits(size)) } else { Self::List(Vec::new()) }
    }

    /// The set as a bitset of a lock of `size` codes.
    pub(crate) fn to_bits(&self, size: u32) -> Vec<u64> {
        match self {
            Self::Bits(words) => memory::copied(words),
            Self::List(codes) => {
                let mut words = no_bits(size);
                codes.iter().for_each(|&code| bits::set(&mut words, code));
                words
            }
        }
    }

    /// Becomes a bitset at once if so many more codes would make it one.
    #[inline]
    pub(crate) fn expect(&mut self, more: usize, size: u32) {
        if matches!(self, Self::List(_)) && more > size as usize / CODES_A_LISTED_CODE {
            *self = Self::Bits(self.to_bits(size));
        }
    }

    /// Adds a code of a lock of `size` codes.
    #[inline]
    pub(crate) fn insert(&mut self, code: u32, size: u32) {
        match self {
            Self::Bits(words) => bits::set(words, code),
            Self::List(codes) if codes.len() < size as usize / CODES_A_LISTED_CODE => {
                memory::push(codes, code)
            }
            Self::List(_) => {
                let mut words = self.to_bits(size);
                bits::set(&mut words, code);
                *self = Self::Bits(words);
            }
        }
    }

    /// Adds the codes of another set, and seals this one.
    pub(crate) fn unite(&mut self, other: &Self, size: u32) {
        match (&mut *self, other) {
            (Self::Bits(words), Self::Bits(more)) => {
                words.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
            }
            (Self::List(_), Self::Bits(_)) => {
                let listed = std::mem::replace(self, other.clone());
                self.unite(&listed, size);
            }
            (_, Self::List(more)) => more.iter().for_each(|&code| self.insert(code, size)),
        }
        self.seal();
    }

    pub(crate) fn seal(&mut self) {
        if let Self::List(codes) = self {
            codes.sort_unstable();
            codes.dedup();
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, code: u32) -> bool {
        match self {
            Self::Bits(words) => bits::get(words, code),
            Self::List(codes) => codes.binary_search(&code).is_ok(),
        }
    }

    /// The highest code below `end`, which is at least 1.
    pub(crate) fn last_below(&self, end: u32) -> Option<u32> {
        match self {
            Self::Bits(words) => (0..end.div_ceil(64)).rev().find_map(|at| {
                let word = words[at as usize] & u64::MAX >> (64 * at + 64).saturating_sub(end);
                Some(64 * at + word.checked_ilog2()?)
            }),
            Self::List(codes) => codes[..codes.partition_point(|&code| code < end)].last().copied(),
        }
    }

    pub(crate) fn count(&self) -> u32 {
        match self {
            Self::Bits(words) => words.iter().map(|word| word.count_ones()).sum(),
            Self::List(codes) => codes.len() as u32,
        }
    }

    pub(crate) fn footprint(&self) -> usize {
        match self {
            Self::Bits(words) => size_of_val(&words[..]),
            Self::List(codes) => size_of_val(&codes[..]),
        }
    }

    #[inline]
    pub(crate) fn within(&self, range: Range<u32>) -> Within<'_> {
        match self {
            Self::Bits(words) => Within::Bits(Ones::within(words, range)),
            Self::List(codes) => {
                let codes = &codes[codes.partition_point(|&code| code < range.start)..];
                Within::List(codes[..codes.partition_point(|&code| code < range.end)].iter())
            }
        }
    }
}

impl Clone for CodeSet {
    fn clone(&self) -> Self {
        match self {
            Self::Bits(words) => Self::Bits(memory::copied(words)),
            Self::List(codes) => Self::List(memory::copied(codes)),
        }
    }
}

/// For sealed sets of one lock.
impl PartialEq for CodeSet {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bits(ours), Self::Bits(theirs)) => ours == theirs,
            (Self::List(ours), Self::List(theirs)) => ours == theirs,
            (Self::Bits(words), Self::List(codes)) | (Self::List(codes), Self::Bits(words)) => {
                Ones::all(words).eq(codes.iter().copied())
            }
        }
    }
}

impl Eq for CodeSet {}

/// An empty bitset of a lock of `size` codes.
#[inline]
pub(crate) fn no_bits(size: u32) -> Vec<u64> {
    memory::zeroed(size.div_ceil(64) as usize)
}

#[derive(Clone)]
pub(crate) enum Within<'a> {
    Bits(Ones<'a>),
    List(std::slice::Iter<'a, u32>),
}

impl Iterator for Within<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        match self {
            Self::Bits(ones) => ones.next(),
            Self::List(codes) => codes.next().copied(),
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, u32) -> B>(self, init: B, f: F) -> B {
        match self {
            Self::Bits(ones) => ones.fold(init, f),
            Self::List(codes) => codes.copied().fold(init, f),
        }
    }
}
