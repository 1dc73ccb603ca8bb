//! Totals of many safes' statistics or surveys, for each lock and number of blockages.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Lock, Statistics, Survey};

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
pub struct Summary(ByLock<u32, Group>);

impl Summary {
    /// Counts one more safe.
    pub fn add(&mut self, Sample { lock, blocked_count, reachable, max_turns }: Sample) {
        let empty = Group { blocked_count, reachable: Tally::EMPTY, max_turns: Tally::EMPTY };
        let group = groups(&mut self.0, &lock).entry(blocked_count).or_insert(empty);
        group.reachable.add(reachable);
        group.max_turns.add(max_turns);
    }

    /// The locks in the order of their first safes, each with its groups from the fewest
    /// blockages to the most.
    pub fn locks(&self) -> impl Iterator<Item = (&Lock, impl Iterator<Item = &Group>)> {
        self.0.iter().map(|(lock, groups)| (lock, groups.values()))
    }
}

/// What a [`SurveySummary`] needs of one safe.
#[derive(Clone, Debug)]
pub struct SurveySample {
    lock: Lock,
    blocked: (u32, u64),
    parts: u32,
    largest: u32,
    spans_first_wheel: Option<bool>,
}

impl SurveySample {
    /// The sample of a safe with this lock and this survey.
    pub fn new(lock: &Lock, survey: &Survey) -> Self {
        let blocked = (survey.blocked_count, survey.blocked_turns);
        let (parts, largest) = (survey.parts(), survey.largest());
        let spans_first_wheel = survey.spans.as_ref().map(|wheels| wheels.contains(&0));
        Self { lock: lock.clone(), blocked, parts, largest, spans_first_wheel }
    }
}

/// The surveyed safes that have one lock, one number of blocked codes and one of blocked turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyGroup {
    /// That number of codes.
    pub blocked_count: u32,
    /// That number of turns.
    pub blocked_turns: u64,
    /// The safes that have exactly one part.
    pub whole: u64,
    /// Each safe's number of parts.
    pub parts: Tally,
    /// The size of each safe's largest part.
    pub largest: Tally,
    /// For each safe that was surveyed for it, 1 if a part [spans](Survey::spans) wheel A, else 0.
    pub spanning: Option<Tally>,
}

impl SurveyGroup {
    /// The share of the safes that have exactly one part, from 0 to 1.
    pub fn whole_share(&self) -> f64 {
        self.whole as f64 / self.parts.count() as f64
    }

    /// The share of the safes in which a part spans wheel A, from 0 to 1, if that was surveyed.
    pub fn spanning_share(&self) -> Option<f64> {
        self.spanning.as_ref().map(Tally::mean)
    }
}

/// Totals of surveys for each lock and numbers of blocked codes and turns.
#[derive(Clone, Debug, Default)]
pub struct SurveySummary(ByLock<(u32, u64), SurveyGroup>);

impl SurveySummary {
    /// Counts one more safe.
    pub fn add(&mut self, sample: SurveySample) {
        let SurveySample { lock, blocked, parts, largest, spans_first_wheel } = sample;
        let group = groups(&mut self.0, &lock).entry(blocked).or_insert(SurveyGroup {
            blocked_count: blocked.0,
            blocked_turns: blocked.1,
            whole: 0,
            parts: Tally::EMPTY,
            largest: Tally::EMPTY,
            spanning: None,
        });
        group.whole += u64::from(parts == 1);
        group.parts.add(parts.into());
        group.largest.add(largest.into());
        if let Some(spans) = spans_first_wheel {
            group.spanning.get_or_insert(Tally::EMPTY).add(spans.into());
        }
    }

    /// The locks in the order of their first safes, each with its groups in the order of their
    /// blocked codes and then their blocked turns.
    pub fn locks(&self) -> impl Iterator<Item = (&Lock, impl Iterator<Item = &SurveyGroup>)> {
        self.0.iter().map(|(lock, groups)| (lock, groups.values()))
    }
}

/// Sorted groups for each lock, with the locks in the order in which they came.
type ByLock<K, G> = IndexMap<Lock, BTreeMap<K, G>, FxBuildHasher>;

fn groups<'a, K, G>(all: &'a mut ByLock<K, G>, lock: &Lock) -> &'a mut BTreeMap<K, G> {
    // A clone would keep the kilobytes of tables that a used lock holds.
    let place = all.get_index_of(lock);
    let place = place.unwrap_or_else(|| all.insert_full(lock.unshared(), BTreeMap::new()).0);
    &mut all[place]
}
