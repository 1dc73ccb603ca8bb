//! The best ways from some starts to every code.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::dijkstra::dijkstra;
use super::labels::{Label, is_reached};
use super::path::{Answer, cheapest, previous};
use super::turns;
use crate::{
    Code, Costs, Distance, Distances, Error, Nearest, Route, Safe, Search, Selection, memory,
};

/// The codes whose turns are converted at a time, so that they stay in the cache.
const STRETCH: u32 = 1 << 14;

/// The best way from the nearest start to every code, as [`Router::map`](crate::Router::map)
/// finds it. Its methods for ranges of indices go as far as the lock does.
///
/// ```
/// use ninja_safe_core::{Costs, Lock, Router, Safe, Selection};
///
/// let lock: Lock = "2sx3s".parse()?;
/// let router = Router::new(Safe::parse(&lock, ["01"])?, Some(Costs::parse(&lock, "2,0.5")?))?;
/// let map = router.map(&Selection::parse(&lock, "?0")?, None)?;
/// assert_eq!(map.previous(lock.code("02")?)?, Some(lock.code("12")?));
/// assert_eq!(map.into_costs(), [0.0, f64::INFINITY, 3.0, 0.0, 0.5, 1.0]);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
pub struct RouteMap(Form);

enum Form {
    Turns(Distances),
    Costs(Cheapest),
}

struct Cheapest {
    safe: Safe,
    costs: Costs,
    labels: Vec<Label>,
    /// One more than the turns of each code's usual way, or zero until they are asked for.
    turns: OnceLock<Vec<AtomicU32>>,
}

impl From<Distances> for RouteMap {
    fn from(distances: Distances) -> Self {
        Self(Form::Turns(distances))
    }
}

impl RouteMap {
    pub(super) fn new(
        search: &Search<'_>,
        costs: Option<&Costs>,
        starts: &Selection,
    ) -> Result<Self, Error> {
        let Some(costs) = costs else { return turns::distances(search, starts).map(Self::from) };
        let labels = dijkstra(search, costs.relaxer(), starts.codes(), None)?.labels;
        let (safe, costs) = (search.safe.clone(), costs.clone());
        Ok(Self(Form::Costs(Cheapest { safe, costs, labels, turns: OnceLock::new() })))
    }

    /// The safe. Its own start plays no part.
    pub fn safe(&self) -> &Safe {
        match &self.0 {
            Form::Turns(distances) => distances.safe(),
            Form::Costs(cheapest) => &cheapest.safe,
        }
    }

    /// Whether the moves have costs.
    pub fn has_costs(&self) -> bool {
        matches!(self.0, Form::Costs(_))
    }

    /// Roughly the bytes of memory that this holds, apart from the safe. With costs that is eight a
    /// code, and twelve once the turns of a range have been read.
    pub fn footprint(&self) -> usize {
        match &self.0 {
            Form::Turns(distances) => distances.footprint(),
            Form::Costs(Cheapest { labels, turns, .. }) => {
                size_of_val(&labels[..]) + turns.get().map_or(0, |turns| size_of_val(&turns[..]))
            }
        }
    }

    /// The least cost of reaching `code`, which without costs is the fewest turns.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    pub fn cost(&self, code: Code) -> Result<Option<f64>, Error> {
        Ok(self.nearest(&code.into())?.map(|nearest| nearest.cost))
    }

    /// The code before `code` on its [route](Self::route), which is the next hop towards a start.
    /// `None` at a start, and where there is no way.
    ///
    /// # Errors
    ///
    /// If `code` is outside the lock.
    pub fn previous(&self, code: Code) -> Result<Option<Code>, Error> {
        match &self.0 {
            Form::Turns(distances) => distances.previous(code),
            Form::Costs(all) => Ok(all.previous(all.safe.lock().check(code)?.0).map(Code)),
        }
    }

    /// The usual best way to `code`.
    ///
    /// # Errors
    ///
    /// If it is outside the lock.
    pub fn route(&self, code: Code) -> Result<Option<Route>, Error> {
        Ok(self.answer(&code.into(), true)?.map(Answer::into_route))
    }

    /// The nearest of some targets.
    ///
    /// # Errors
    ///
    /// If they are not of this lock.
    pub fn nearest(&self, targets: &Selection) -> Result<Option<Nearest>, Error> {
        Ok(self.answer(targets, false)?.map(|answer| answer.nearest))
    }

    pub(super) fn answer(
        &self,
        targets: &Selection,
        with_path: bool,
    ) -> Result<Option<Answer>, Error> {
        match &self.0 {
            Form::Turns(distances) => {
                let Some((target, turns)) = distances.nearest(targets)? else { return Ok(None) };
                let path = if with_path { distances.path(target)? } else { None };
                Ok(Some(Answer::in_turns(target, turns, path.unwrap_or_default())))
            }
            Form::Costs(Cheapest { safe, costs, labels, .. }) => {
                targets.check(safe.lock())?;
                let label = |code: &Code| labels[code.0 as usize];
                let target =
                    targets.codes().filter(|code| is_reached(label(code))).min_by_key(label);
                Ok(target.map(|target| cheapest(safe, costs.weights(), labels, target, with_path)))
            }
        }
    }

    /// The turns of each code's [route](Self::route), or why it has none.
    pub fn turns_within(&self, indices: Range<u32>) -> Vec<Distance> {
        match &self.0 {
            Form::Turns(distances) => distances.within(indices),
            Form::Costs(all) => {
                let mut back = Vec::new();
                collected(self.clip(indices).map(|code| all.distance(code, &mut back)))
            }
        }
    }

    /// The [cost](Self::cost) of each code, with infinity for no way.
    pub fn costs_within(&self, indices: Range<u32>) -> Vec<f64> {
        let indices = self.clip(indices);
        match &self.0 {
            Form::Turns(_) => {
                self.converted(indices, |turns| turns.map_or(f64::INFINITY, f64::from))
            }
            Form::Costs(Cheapest { costs, labels, .. }) => {
                let weights = costs.weights();
                collected(indices.map(|code| weights.cost(labels[code as usize])))
            }
        }
    }

    /// The [previous](Self::previous) code of each.
    pub fn previous_within(&self, indices: Range<u32>) -> Vec<Option<Code>> {
        match &self.0 {
            Form::Turns(distances) => distances.previous_within(indices),
            Form::Costs(all) => {
                collected(self.clip(indices).map(|code| all.previous(code).map(Code)))
            }
        }
    }

    /// The [cost](Self::cost) of every code, with infinity for no way. With costs this takes no
    /// more memory than the map held.
    pub fn into_costs(self) -> Vec<f64> {
        let Form::Costs(Cheapest { costs, mut labels, .. }) = self.0 else {
            return self.costs_within(0..u32::MAX);
        };
        let weights = costs.weights();
        labels.iter_mut().for_each(|label| *label = weights.cost(*label).to_bits().cast_signed());
        bytemuck::cast_vec(labels)
    }

    /// The [turns](Self::turns_within) of every code, with -1 for no way.
    pub fn to_turns(&self) -> Vec<i32> {
        self.converted(self.clip(0..u32::MAX), |turns| turns.map_or(-1, u32::cast_signed))
    }

    /// Whether there is a way to a code of the lock.
    pub(super) fn reaches(&self, code: Code) -> bool {
        match &self.0 {
            Form::Turns(distances) => distances.turns(code).is_ok_and(|turns| turns.is_some()),
            Form::Costs(all) => is_reached(all.labels[code.0 as usize]),
        }
    }

    pub(super) fn clip(&self, indices: Range<u32>) -> Range<u32> {
        indices.start..indices.end.min(self.safe().lock().size())
    }

    fn converted<T>(&self, indices: Range<u32>, convert: impl Fn(Option<u32>) -> T) -> Vec<T> {
        let mut all = memory::with_capacity(indices.len());
        for first in indices.clone().step_by(STRETCH as usize) {
            let distances = self.turns_within(first..indices.end.min(first + STRETCH));
            all.extend(distances.into_iter().map(|distance| convert(distance.turns())));
        }
        all
    }
}

impl Cheapest {
    fn previous(&self, code: u32) -> Option<u32> {
        previous(&self.safe, self.costs.weights(), &self.labels, code)
    }

    /// Goes back to a code whose turns are known, and notes those of the codes on the way. Threads
    /// that do so at once note the same numbers.
    fn distance(&self, code: u32, back: &mut Vec<u32>) -> Distance {
        if !is_reached(self.labels[code as usize]) {
            return if self.safe.blocks(code) { Distance::BLOCKED } else { Distance::CUT_OFF };
        }
        let noted = self.turns.get_or_init(|| collected(self.labels.iter().map(|_| 0.into())));
        let (mut next, mut codes) = (Some(code), 0);
        while let Some(code) = next {
            codes = noted[code as usize].load(Ordering::Relaxed);
            if codes != 0 {
                break;
            }
            memory::push(back, code);
            next = self.previous(code);
        }
        for code in back.drain(..).rev() {
            codes += 1;
            noted[code as usize].store(codes, Ordering::Relaxed);
        }
        Distance::new(codes - 1)
    }
}

pub(super) fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut all = memory::with_capacity(items.len());
    all.extend(items);
    all
}

impl fmt::Debug for RouteMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("RouteMap");
        shown
            .field("safe", self.safe())
            .field("has_costs", &self.has_costs())
            .finish_non_exhaustive()
    }
}
