//! A growing list of cells, each blocked or open, at one bit a cell.

use ninja_safe_core::memory;

/// Cell `i` is bit `i % 64` of word `i / 64`, as in a safe.
#[derive(Default)]
pub(super) struct Cells {
    pub(super) words: Vec<u64>,
    len: usize,
}

impl Cells {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn push(&mut self, is_blocked: bool) {
        self.push_bits(is_blocked.into(), 1);
    }

    /// Adds a cell for each item.
    #[inline]
    pub(super) fn extend<T>(&mut self, items: &[T], is_blocked: impl Fn(&T) -> bool) {
        for chunk in items.chunks(64) {
            let bits = chunk.iter().rfold(0, |bits, item| bits << 1 | u64::from(is_blocked(item)));
            self.push_bits(bits, chunk.len());
        }
    }

    /// Adds the first `len` cells of `row`, whose later cells must be open.
    pub(super) fn append(&mut self, row: &Self, len: usize) {
        for (&bits, at) in row.words.iter().zip((0..len).step_by(64)) {
            self.push_bits(bits, (len - at).min(64));
        }
    }

    #[inline]
    fn push_bits(&mut self, bits: u64, count: usize) {
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= bits << used;
                if used + count > 64 {
                    memory::push(&mut self.words, bits >> (64 - used));
                }
            }
            _ => memory::push(&mut self.words, bits),
        }
        self.len += count;
    }
}
