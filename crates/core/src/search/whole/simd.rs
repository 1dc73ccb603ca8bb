//! The vector type of the kernels, and the instruction set that runs it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

/// The words in a line: 512 bits, held in as many registers as the instruction set needs.
pub(crate) const LINE: usize = 8;
pub(crate) const LINE_BITS: u32 = 64 * LINE as u32;

pub(crate) type Line<S> = u64x8<S>;

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> Line<S> {
    Line::from_slice(simd, &words[at..at + LINE])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(line: Line<S>, words: &mut [u64], at: usize) {
    line.store_slice(&mut words[at..at + LINE]);
}

#[inline(always)]
pub(crate) fn is_empty<S: Simd>(line: Line<S>) -> bool {
    line.simd_eq(0).all_true()
}

/// Makes the unseen part of `reached` the next level at a line, and returns it.
#[inline(always)]
pub(super) fn keep_new<S: Simd>(
    reached: Line<S>,
    seen: &mut [u64],
    next: &mut [u64],
    at: usize,
) -> Line<S> {
    let old = load(reached.simd, seen, at);
    let new = reached & !old;
    store(old | new, seen, at);
    store(new, next, at);
    new
}

/// The instruction set that the searches use on this processor, such as `AVX2` or `NEON`.
pub fn simd_level() -> &'static str {
    match dispatch!(Level::new(), simd => simd.level()) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "AVX-512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "AVX2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "SSE4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "SSE2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "NEON",
        _ => "scalar",
    }
}
