//! Tells whether one turn is blocked, as a path needs to know, without reading all blocked turns.

use ninja_safe_core::{Code, memory};
use once_cell::race::OnceBox;

use super::records::{ReadRecord, Records};
use crate::Error;
use crate::format::v2::turns::{Page, Pages};
use crate::format::{Head, record};

/// A binary search over a table's records of blocked turns. It checks only those that it touches.
#[derive(Debug)]
pub(super) struct BlockedTurns {
    pages: Pages,
    checked: Vec<OnceBox<Vec<Page>>>,
}

impl BlockedTurns {
    pub(super) fn new(head: &Head) -> Self {
        let checked = memory::filled(OnceBox::new(), head.turn_records().count());
        Self { pages: Pages::new(&head.lock), checked }
    }

    /// Roughly the bytes of memory that this holds.
    pub(super) fn footprint(&self) -> usize {
        let pages = self.checked.iter().filter_map(OnceBox::get);
        size_of_val(&*self.checked) + pages.map(|pages| size_of_val(&pages[..])).sum::<usize>()
    }

    pub(super) fn has(
        &self,
        head: &Head,
        mut file: &Records,
        a: Code,
        b: Code,
    ) -> Result<bool, Error> {
        let Some((number, place)) = self.pages.locate(a.min(b), a.max(b)) else { return Ok(false) };
        let mut left = 0..self.checked.len();
        while !left.is_empty() {
            let at = left.start.midpoint(left.end);
            let record = head.turn_records().start + at as u64;
            let check = |bytes: &[u8]| self.pages.parse(record::payload(head.seed(record), bytes)?);
            let pages =
                self.checked[at].get_or_try_init(|| file.parse(record, check).map(Box::new))?;
            match pages.binary_search_by_key(&number, |page| page.number) {
                Ok(found) => {
                    return file.parse(record, |bytes| Ok(pages[found].set(bytes).has(place)));
                }
                Err(0) => left.end = at,
                Err(past) if past == pages.len() => left.start = at + 1,
                Err(_) => break,
            }
        }
        Ok(false)
    }
}
