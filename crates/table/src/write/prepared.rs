//! The search and the encoding of a table, which any thread may do.

use std::collections::hash_map::{Entry, HashMap};
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use ninja_safe_core::{Safe, memory};

use super::encode::Encoder;
use crate::format::{self, Head, block_count};

/// A safe's table, searched and encoded, for [`Builder::add_prepared`](crate::Builder::add_prepared).
///
/// Preparing is nearly all the work of a build and needs no builder, so callers with threads of
/// their own can spread it over them.
#[derive(Debug)]
pub struct Prepared(pub(super) Arc<Work>);

#[derive(Debug)]
pub(super) struct Work {
    pub(super) safe: Safe,
    pub(super) fingerprint: u64,
    blocks: OnceLock<(Vec<Vec<u8>>, Head)>,
}

impl Prepared {
    /// Searches the safe and keeps its whole table in memory. For a large lock,
    /// [`Builder::add`](crate::Builder::add) needs less.
    pub fn new(safe: Safe) -> Self {
        let prepared = Self::unsearched(safe);
        prepared.blocks();
        prepared
    }

    fn unsearched(safe: Safe) -> Self {
        let fingerprint = format::fingerprint(&safe);
        Self(Arc::new(Work { safe, fingerprint, blocks: OnceLock::new() }))
    }

    /// Roughly the bytes of memory that this holds.
    pub fn footprint(&self) -> usize {
        let blocks = self.0.blocks.get().into_iter().flat_map(|(records, _)| records);
        self.0.safe.footprint() + blocks.map(Vec::capacity).sum::<usize>()
    }

    /// The table's records and its head. If need be, it searches or waits for the thread that does.
    pub(super) fn blocks(&self) -> &(Vec<Vec<u8>>, Head) {
        let Work { safe, fingerprint, blocks } = &*self.0;
        blocks.get_or_init(|| {
            let (distances, numbers) = (safe.unshared().distances(), 0..block_count(safe.lock()));
            let encoder = Encoder::new(&distances, *fingerprint);
            let mut records: Vec<_> = numbers.map(|number| encoder.block(number)).collect();
            let Ok(head) = encoder.finish(|record| {
                records.push(record);
                Ok::<_, Infallible>(())
            });
            (records, head)
        })
    }
}

/// Prepares tables for one builder, and searches no safe twice, whatever its names.
///
/// It comes from [`Builder::preparer`](crate::Builder::preparer). Clones share what they have
/// seen, so give one to each thread.
#[derive(Clone, Debug)]
pub struct Preparer(Arc<Mutex<HashMap<u64, Weak<Work>>>>);

impl Preparer {
    /// `stored` are the fingerprints of the tables that the builder has.
    pub(super) fn new(stored: impl Iterator<Item = u64>) -> Self {
        Self(Arc::new(Mutex::new(stored.map(|fingerprint| (fingerprint, Weak::new())).collect())))
    }

    /// As [`Prepared::new`], unless the safe has been seen before.
    pub fn prepare(&self, safe: Safe) -> Prepared {
        let prepared = Prepared::unsearched(safe);
        let earlier = match self.seen().entry(prepared.0.fingerprint) {
            Entry::Occupied(entry) => Some(entry.get().upgrade()),
            Entry::Vacant(entry) => {
                entry.insert(Arc::downgrade(&prepared.0));
                None
            }
        };
        match earlier {
            Some(Some(work)) if work.safe.is_given_as(&prepared.0.safe) => Prepared(work),
            // The builder has it by now. If the fingerprints only collide, the builder searches.
            Some(_) => prepared,
            None => {
                prepared.blocks();
                prepared
            }
        }
    }

    /// Notes that the builder has this table, which lets go of the memory of its work.
    pub(super) fn stored(&self, fingerprint: u64) {
        self.seen().insert(fingerprint, Weak::new());
    }

    /// The fingerprints that have been seen, with room for one more.
    fn seen(&self) -> std::sync::MutexGuard<'_, HashMap<u64, Weak<Work>>> {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seen.try_reserve(1).unwrap_or_else(|_| memory::exhausted::<[u64; 4]>(seen.len()));
        seen
    }
}

#[test]
fn a_safe_is_searched_once() {
    let lock = ninja_safe_core::Lock::default();
    let safe = |code| Safe::parse(&lock, [code]).unwrap();
    let mut builder = crate::Builder::in_memory();
    let preparer = builder.preparer();
    let [first, twin] = ["0001"; 2].map(|code| preparer.prepare(safe(code)));
    assert!(Arc::ptr_eq(&first.0, &twin.0) && first.0.blocks.get().is_some());
    builder.add_prepared("twin", &twin).unwrap();
    builder.add("other", &safe("0002")).unwrap();
    for code in ["0001", "0002"] {
        let late = preparer.prepare(safe(code));
        builder.add_prepared(code, &late).unwrap();
        assert!(late.0.blocks.get().is_none());
    }
}
