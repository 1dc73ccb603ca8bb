//! A safe's blockages as bytes, which masks arrive in and pickles hold.
//!
//! Pickles outlive releases, so these forms must stay readable: a bit for each code from the lowest
//! bit up, code numbers, and pairs of code numbers. Numbers are four bytes, little-endian.

use ninja_safe_core::{Blockage, Code, SafeBuilder, memory};
use pyo3::prelude::*;

use crate::codes::{self, Lock};
use crate::error::Result;
use crate::safe::Safe;
use crate::work;

/// Bits, codes, patterns, turns, and whether the codes are written with dashes.
type Packed = (Vec<u8>, Vec<u8>, Vec<String>, Vec<u8>, bool);

#[pyfunction]
pub(crate) fn pack(py: Python<'_>, safe: &Safe) -> Result<Packed> {
    safe.run(py, safe.whole(), |loaded, _| {
        let (safe, lock) = (loaded.safe()?, loaded.lock());
        let (listed, bytes) = (safe.without_patterns(), |code: Code| code.index().to_le_bytes());
        let (mut bits, mut codes) = (Vec::new(), Vec::new());
        if listed.blocked_count() > lock.size() / 32 {
            bits = memory::zeroed::<u8>(lock.size().div_ceil(8) as usize);
            listed.blocked().map(Code::index).for_each(|at| bits[at as usize / 8] |= 1 << (at % 8));
        } else {
            codes.extend(listed.blocked().flat_map(bytes));
        }
        let spell = |&pattern| lock.spell_blockage(Blockage::Pattern(pattern));
        let turns = safe.blocked_turns().flat_map(|(a, b)| [a, b]).flat_map(bytes);
        let patterns = safe.patterns().iter().map(spell).collect();
        Ok((bits, codes, patterns, turns.collect(), lock.is_dashed()))
    })
}

#[pyfunction]
#[pyo3(signature = (lock, start, bits, codes, patterns, turns, is_dashed = false))]
pub(crate) fn unpack(
    lock: &Bound<'_, Lock>,
    start: Option<&Bound<'_, PyAny>>,
    bits: &[u8],
    codes: &[u8],
    patterns: Vec<String>,
    turns: &[u8],
    is_dashed: bool,
) -> Result<Safe> {
    let (py, lock) = (lock.py(), &lock.get().0);
    let start = codes::start(lock, start)?;
    work::here(py, || {
        let mut builder = match bits {
            [] => SafeBuilder::new(lock),
            _ => SafeBuilder::from_bits(lock, words(bits)),
        };
        let code = |bytes: &[u8; 4]| Code::from_index(u32::from_le_bytes(*bytes));
        let turn = |[a, b]: &[[u8; 4]; 2]| Blockage::Turn(code(a), code(b));
        let codes = codes.as_chunks().0.iter().map(code).map(Blockage::Code);
        let turns = turns.as_chunks().0.as_chunks().0.iter().map(turn);
        let mut all =
            codes.chain(turns).map(Ok).chain(patterns.iter().map(|one| lock.blockage(one)));
        all.try_for_each(|blockage| builder.add(blockage?))?;
        let safe = builder.finish(start)?;
        Ok(if is_dashed { safe.dashed() } else { safe }.into())
    })
}

/// A bit for each code, in words.
pub(crate) fn words(bits: &[u8]) -> Vec<u64> {
    let mut words = memory::zeroed::<u64>(bits.len().div_ceil(8));
    bytemuck::cast_slice_mut(&mut words)[..bits.len()].copy_from_slice(bits);
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    words
}
