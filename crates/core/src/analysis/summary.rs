//! Totals of many safes' statistics, for each lock and number of blockages.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{Lock, Statistics};

/// What a [`Summary`] needs of one safe. It is small, so that threads can pass many of them.
#[derive(Clone, Debug)]
pub struct Sample {
    lock: Lock,
    blocked_count: u32,
    reachable: i64,
    max_turns: i64,
}

impl Sample {
    /// The sample of a safe with this lock and these statistics.
    pub fn new(lock: &Lock, statistics: &Statistics) -> Self {
        Self {
            lock: lock.clone(),
            blocked_count: statistics.blocked_count,
            reachable: statistics.reachable.into(),
            max_turns: statistics.max_turns().map_or(-1, i64::from),
        }
    }
}

/// The count, mean and range of some integers. None of them depends on the order of adding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    count: u64,
    sum: i128,
    least: i64,
    most: i64,
}

impl Tally {
    pub(crate) const EMPTY: Self = Self { count: 0, sum: 0, least: i64::MAX, most: i64::MIN };

    pub(crate) fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += i128::from(value);
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    /// How many there are, which is at least one.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The least of them.
    pub fn least(&self) -> i64 {
        self.least
    }

    /// The greatest of them.
    pub fn most(&self) -> i64 {
        self.most
    }
}

/// The safes that have one lock and one number of blockages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// That number.
    pub blocked_count: u32,
    /// Each safe's reachable codes.
    pub reachable: Tally,
    /// Each safe's most turns, in which a blocked start counts as -1.
    pub max_turns: Tally,
}

/// Totals for each lock and number of blockages.
///
/// ```
/// use ninja_safe_core::{Lock, Safe, Sample, Summary};
///
/// let (lock, mut summary): (Lock, _) = ("6".parse()?, Summary::default());
/// for blocked in [["1", "3"], ["1", "4"]] {
///     summary.add(Sample::new(&lock, &Safe::parse(&lock, blocked)?.statistics()));
/// }
/// let groups = summary.locks().flat_map(|(_, groups)| groups);
/// assert!(groups.map(|group| group.reachable.mean()).eq([2.5]));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    locks: Vec<(Lock, BTreeMap<u32, Group>)>,
    places: FxHashMap<Lock, usize>,
}

impl Summary {
    /// Counts one more safe.
    pub fn add(&mut self, Sample { lock, blocked_count, reachable, max_turns }: Sample) {
        let place = *self.places.entry(lock).or_insert_with_key(|lock| {
            self.locks.push((lock.clone(), BTreeMap::new()));
            self.locks.len() - 1
        });
        let empty = Group { blocked_count, reachable: Tally::EMPTY, max_turns: Tally::EMPTY };
        let group = self.locks[place].1.entry(blocked_count).or_insert(empty);
        group.reachable.add(reachable);
        group.max_turns.add(max_turns);
    }

    /// The locks in the order of their first safes, each with its groups from the fewest
    /// blockages to the most.
    pub fn locks(&self) -> impl Iterator<Item = (&Lock, impl Iterator<Item = &Group>)> {
        self.locks.iter().map(|(lock, groups)| (lock, groups.values()))
    }
}
