//! The blocked codes of a small lock, just as they were given.
//!
//! Most targets are settled by a look at a dozen codes. Scanning a short list that often with
//! vectors costs less than making a set of it.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::code_set::CodeSet;
use crate::{Code, Error, Lock, bits};

/// The most codes for which that holds.
const MOST: usize = 4096;
const LANES: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Loose {
    /// They begin at `first`, which is on a cache line, and repeats fill up the last line.
    codes: Vec<u16>,
    first: usize,
    was_lent: AtomicBool,
}

impl Loose {
    /// Whether an iterator is known to be short enough, on a lock that is small enough.
    #[inline]
    pub(super) fn suits(lock: &Lock, codes: &impl Iterator) -> bool {
        CodeSet::is_small(lock.size()) && matches!(codes.size_hint(), (LANES.., Some(..=MOST)))
    }

    #[inline]
    pub(super) fn new(lock: &Lock, given: impl Iterator<Item = Code>) -> Result<Self, Error> {
        let mut codes = Vec::<u16>::with_capacity(given.size_hint().0 + 2 * LANES);
        let first = codes.as_ptr().addr().wrapping_neg() / size_of::<u16>() % LANES;
        codes.resize(first, 0);
        let highest = dispatch!(Level::new(), _ => {
            let mut highest = 0;
            codes.extend(given.map(|code| {
                highest = code.0.max(highest);
                code.0 as u16
            }));
            highest
        });
        lock.check(Code(highest))?;
        codes.resize(first + (codes.len() - first).next_multiple_of(LANES), highest as u16);
        Ok(Self { codes, first, was_lent: AtomicBool::new(false) })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// Whether this is the first call. A safe that is asked again is worth a set.
    #[inline]
    pub(super) fn lend(&self) -> bool {
        let is_first = !self.is_empty() && !self.was_lent.load(Ordering::Relaxed);
        if is_first {
            self.was_lent.store(true, Ordering::Relaxed);
        }
        is_first
    }

    #[inline(always)]
    pub(crate) fn contains<S: Simd>(&self, simd: S, code: u32) -> bool {
        let (code, none) = (u16x32::splat(simd, code as u16), u16x32::splat(simd, 1));
        let differences =
            |least: u16x32<S>, &codes| least.min(u16x32::load_array(simd, codes) ^ code);
        let (pairs, rest) = self.codes[self.first..].as_chunks::<LANES>().0.as_chunks::<2>();
        let mut least = [rest.iter().fold(none, differences), none];
        for [a, b] in pairs {
            least = [differences(least[0], a), differences(least[1], b)];
        }
        least[0].min(least[1]).simd_eq(0).any_true()
    }

    pub(super) fn to_set(&self, size: u32) -> CodeSet {
        let mut words = vec![0; size.div_ceil(64) as usize];
        _ = bits::set_all(
            &mut words,
            self.codes[self.first..].iter().map(|&code| Code(code.into())),
        );
        CodeSet::Bits(words)
    }

    pub(super) fn footprint(&self) -> usize {
        size_of_val(&self.codes[..])
    }
}

impl Clone for Loose {
    fn clone(&self) -> Self {
        Self { codes: self.codes.clone(), first: self.first, was_lent: AtomicBool::new(false) }
    }
}
