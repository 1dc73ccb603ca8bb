//! What holds of a whole safe, whatever its start.

use super::parts::{self, Forest};
use super::{pairs, weak};
use crate::tuning::SHARED_PAIRS;
use crate::{Code, Error, Lock, Safe, Search};

/// What a [`Survey`] finds besides the parts. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// The distances between all pairs of codes.
    pub pairs: bool,
    /// The codes whose blocking would split their part.
    pub weak_points: bool,
    /// The wheels that some part spans.
    pub spanning: bool,
    /// The turns whose blocking would split their part.
    pub weak_turns: bool,
}

impl Extras {
    /// The most codes of a lock whose pairs are surveyed.
    pub const MAX_PAIRS_SIZE: u32 = 1 << 18;

    /// These, with or without all pairs.
    pub fn with_pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// These, with or without the weak points.
    pub fn with_weak_points(self, weak_points: bool) -> Self {
        Self { weak_points, ..self }
    }

    /// These, with or without the wheels that are spanned.
    pub fn with_spanning(self, spanning: bool) -> Self {
        Self { spanning, ..self }
    }

    /// These, with or without the weak turns.
    pub fn with_weak_turns(self, weak_turns: bool) -> Self {
        Self { weak_turns, ..self }
    }

    /// Whether safes on a lock can be surveyed with these.
    ///
    /// # Errors
    ///
    /// If the lock is one-way, or too large for all pairs.
    pub fn check(self, lock: &Lock) -> Result<(), Error> {
        match () {
            () if lock.is_one_way() => Err(Error::OneWay { lock: lock.to_string() }),
            () if self.pairs => lock.check_size("a survey of all pairs", Self::MAX_PAIRS_SIZE),
            () => Ok(()),
        }
    }

    /// Whether one such survey uses rayon's current pool, so that they are best run one at a time.
    pub fn is_large(self, lock: &Lock) -> bool {
        lock.is_large() || self.pairs && lock.size() > SHARED_PAIRS
    }
}

/// A safe's *parts*, the largest sets of open codes that can all reach each other, and any extras.
///
/// ```
/// use ninja_safe_core::{Extras, Lock, Safe};
///
/// let lock: Lock = "8s".parse()?;
/// let extras = Extras::default().with_pairs(true).with_weak_points(true);
/// let survey = Safe::parse(&lock, ["3", "5/6"])?.survey(extras)?;
/// assert_eq!((survey.parts(), &survey.sizes[..]), (3, &[2, 3][..]));
/// assert_eq!(survey.pairs.and_then(|pairs| pairs.diameter()), Some(2));
/// assert_eq!(survey.weak_points, Some(vec![lock.code("1")?]));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The number of blocked codes.
    pub blocked_count: u32,
    /// The number of blocked turns.
    pub blocked_turns: u64,
    /// The number of open codes.
    pub open: u32,
    /// The different sizes of the parts, from the least.
    pub sizes: Vec<u32>,
    /// The number of parts of each of those sizes.
    pub size_counts: Vec<u32>,
    /// The distances between all pairs, if they were asked for.
    pub pairs: Option<Pairs>,
    /// The codes whose blocking would split their part, in order, if they were asked for.
    pub weak_points: Option<Vec<Code>>,
    /// The wheels that some part spans, from 0 on the left, if they were asked for. A part spans a
    /// slider if it has codes at both ends. It spans a circular wheel if it wraps round: it has a
    /// closed walk whose steps on that wheel do not add up to zero.
    pub spans: Option<Vec<usize>>,
    /// The turns whose blocking would split their part, in order and each with its lower code
    /// first, if they were asked for.
    pub weak_turns: Option<Vec<(Code, Code)>>,
}

impl Survey {
    /// The number of parts.
    pub fn parts(&self) -> u32 {
        self.size_counts.iter().sum()
    }

    /// The size of the largest part, or 0 with nothing open.
    pub fn largest(&self) -> u32 {
        self.sizes.last().copied().unwrap_or(0)
    }
}

/// The distances between the codes of each part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairs {
    /// The ordered pairs of open codes at 0, 1, 2... turns.
    pub histogram: Vec<u64>,
}

impl Pairs {
    /// The longest finite distance. `None` with nothing open.
    pub fn diameter(&self) -> Option<u32> {
        (self.histogram.len() as u32).checked_sub(1)
    }

    /// The mean turns between different codes of one part. `None` if no part has two.
    pub fn mean_turns(&self) -> Option<f64> {
        let total: u64 = self.histogram.iter().zip(0..).map(|(pairs, turns)| pairs * turns).sum();
        let pairs: u64 = self.histogram.iter().skip(1).sum();
        (pairs > 0).then(|| total as f64 / pairs as f64)
    }
}

impl Safe {
    /// Surveys the whole safe. The parts take up to 4.5 bytes a code, and spanning or the weak
    /// points and turns up to 9, besides their lists.
    ///
    /// # Errors
    ///
    /// If [`Extras::check`] refuses the lock.
    pub fn survey(&self, extras: Extras) -> Result<Survey, Error> {
        self.search().survey(extras)
    }

    /// Writes the number of each code's part into `labels`, and returns how many parts there are.
    /// They are numbered from 1 in the order of their lowest codes, and a blocked code gets 0.
    ///
    /// ```
    /// use ninja_safe_core::Safe;
    ///
    /// let mut labels = [0; 6];
    /// assert_eq!(Safe::parse(&"6".parse()?, ["1", "4"])?.label_parts(&mut labels)?, 2);
    /// assert_eq!(labels, [1, 0, 2, 2, 0, 1]);
    /// # Ok::<(), ninja_safe_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the lock is one-way, or `labels` has not one place for each code.
    pub fn label_parts(&self, labels: &mut [u32]) -> Result<u32, Error> {
        self.search().label_parts(labels)
    }
}

impl Search<'_> {
    /// As [`Safe::survey`].
    ///
    /// # Errors
    ///
    /// If [`Extras::check`] refuses the lock, or the survey is cancelled.
    pub fn survey(&self, extras: Extras) -> Result<Survey, Error> {
        let (safe, lock) = (&self.safe.unshared(), self.lock());
        let search = self.of(safe);
        extras.check(lock)?;
        let wants_weak = extras.weak_points || extras.weak_turns;
        let wheels = |is_slider| {
            let wheels = lock.sliders().enumerate();
            wheels.filter(move |wheel| extras.spanning && wheel.1 == is_slider).map(|wheel| wheel.0)
        };
        // Roughly what each stage costs for a code. Each circular wheel is one more.
        let mut costs = vec![
            1.0,
            if wants_weak { 20.0 } else { 0.0 },
            if extras.pairs { 10.0 + f64::from(lock.size()) / 20.0 } else { 0.0 },
        ];
        costs.extend(wheels(false).map(|_| 1.0));
        let mut forest = search.stage(&costs, 0, Forest::of)?;
        let mut spans: Vec<_> = wheels(true).filter(|&at| forest.spans_slider(lock, at)).collect();
        let sizes = forest.sizes(&search);
        let weak = wants_weak.then(|| search.stage(&costs, 1, |search| weak::find(search, extras)));
        let weak = weak.transpose()?.unwrap_or_default();
        let is_parallel = self.tuning.parallel.unwrap_or(extras.is_large(lock));
        let histogram = |search: &Search<'_>| pairs::histogram(search, is_parallel);
        let histogram = extras.pairs.then(|| search.stage(&costs, 2, histogram)).transpose()?;
        for (wheel, stage) in wheels(false).zip(3..) {
            let wraps = search.stage(&costs, stage, |search| parts::wraps_round(search, wheel))?;
            spans.extend(wraps.then_some(wheel));
        }
        spans.sort_unstable();

        let (blocked_count, (sizes, size_counts)) =
            (safe.blocked_count(), sizes.into_iter().unzip());
        Ok(Survey {
            blocked_count,
            blocked_turns: safe.blocked_turn_count(),
            open: lock.size() - blocked_count,
            sizes,
            size_counts,
            pairs: histogram.map(|histogram| Pairs { histogram }),
            weak_points: extras.weak_points.then_some(weak.points),
            spans: extras.spanning.then_some(spans),
            weak_turns: extras.weak_turns.then_some(weak.turns),
        })
    }

    /// As [`Safe::label_parts`].
    ///
    /// # Errors
    ///
    /// If the lock is one-way, `labels` has not one place for each code, or the work is cancelled.
    pub fn label_parts(&self, labels: &mut [u32]) -> Result<u32, Error> {
        Extras::default().check(self.lock())?;
        let (found, size) = (labels.len(), self.lock().size());
        if found != size as usize {
            return Err(Error::Length { found, size });
        }
        Ok(Forest::of(self)?.label(labels))
    }

    /// Does one of several stages, and reports its progress as a share of them all.
    fn stage<T>(
        &self,
        costs: &[f64],
        number: usize,
        work: impl FnOnce(&Search<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let [before, all] = [&costs[..number], costs].map(|costs| costs.iter().sum::<f64>());
        self.during(before / all..(before + costs[number]) / all, work)
    }
}
