//! Reports the progress of a search that goes code by code, once every few thousand codes.

use crate::{Error, Search};

const CODES_A_REPORT: u32 = 1 << 13;

pub(super) struct Reporter<'a> {
    search: &'a Search<'a>,
    codes: u32,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(search: &'a Search<'a>) -> Self {
        Self { search, codes: 0 }
    }

    /// Counts a code, in a search that may visit the whole lock.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Error> {
        let (codes, size) = (self.codes, self.search.lock().size());
        self.tick_at(|| f64::from(codes) / f64::from(size))
    }

    /// Counts a code, in a search that knows better what share of it is done.
    #[inline]
    pub(super) fn tick_at(&mut self, share: impl FnOnce() -> f64) -> Result<(), Error> {
        self.codes = self.codes.wrapping_add(1);
        if self.codes.is_multiple_of(CODES_A_REPORT) { self.search.report(share()) } else { Ok(()) }
    }
}
