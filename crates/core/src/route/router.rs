//! Which search answers a question, and when it pays to prepare for more questions.
//!
//! Effort is counted in the visits of [A*](super::astar). Each preparation is made once the
//! searches that it would have helped have cost as much as it does.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::astar::{AStar, Scratch};
use super::dijkstra::dijkstra;
use super::jumps::Jumps;
use super::kept::{Maps, Once, locked};
use super::landmarks::{Chosen, Landmarks};
use super::path::{Answer, cheapest};
use super::turns;
use crate::tuning::{ROUTES, RouteTuning};
use crate::{
    Code, Costs, Error, FreeMap, Nearest, Progress, Route, RouteMap, Safe, Search, Selection,
    memory,
};

/// Finds routes through one safe, with or without costs. Threads may share it.
///
/// It serves one question as well as a million: it prepares for later ones only as they come, and
/// what it has prepared never changes an answer or a path. Blocked starts and targets are left out,
/// and the safe's own start plays no part.
///
/// ```
/// use ninja_safe_core::{Costs, Lock, Router, Safe, Selection};
///
/// let lock: Lock = "9s^2:A,B,A+B,A-B".parse()?;
/// let safe = Safe::parse(&lock, ["11"])?;
/// let (starts, targets) = (Selection::parse(&lock, "00,08")?, Selection::parse(&lock, "2?")?);
///
/// let router = Router::new(safe, Some(Costs::parse(&lock, "3,1,3.5,3.5")?))?;
/// let route = router.route(&starts, &targets, None)?.unwrap();
/// assert_eq!((lock.spell(route.target()), route.turns(), route.cost()), ("20".into(), 2, 6.0));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
pub struct Router {
    safe: Safe,
    costs: Option<Costs>,
    /// The costs that A* uses if there are none.
    ones: OnceLock<Costs>,
    tuning: &'static RouteTuning,
    /// The effort so far of the searches that parts and landmarks can help.
    spent: AtomicU64,
    /// The hardest of those searches: its effort in the high 32 bits, and one of its starts in the low.
    hardest: AtomicU64,
    /// The number of each code's part.
    parts: Once<Vec<u32>>,
    landmarks: Once<Landmarks>,
    /// They turn out to be `None` if turns are blocked that jumps would not see.
    jumps: Once<Option<Jumps>>,
    maps: Maps,
    spare: Mutex<Vec<Scratch>>,
}

struct Question<'a> {
    search: &'a Search<'a>,
    starts: &'a Selection,
    targets: &'a Selection,
    with_path: bool,
}

impl Router {
    /// Does no work yet. Without costs, every move costs one.
    ///
    /// # Errors
    ///
    /// If the costs are for another lock.
    pub fn new(safe: Safe, costs: Option<Costs>) -> Result<Self, Error> {
        Self::tuned(safe, costs, &ROUTES)
    }

    pub(super) fn tuned(
        safe: Safe,
        costs: Option<Costs>,
        tuning: &'static RouteTuning,
    ) -> Result<Self, Error> {
        if let Some(other) = costs.as_ref().map(Costs::lock).filter(|&lock| lock != safe.lock()) {
            let (found, expected) = (other.to_string(), safe.lock().to_string());
            return Err(Error::OtherLock { found, expected });
        }
        let maps = Maps::new(tuning.whole(safe.lock().size(), costs.is_some()), tuning.map_bytes);
        let (ones, spent, hardest, spare) = Default::default();
        let (parts, landmarks, jumps) = (Once::new(), Once::new(), Once::new());
        Ok(Self { safe, costs, ones, tuning, spent, hardest, parts, landmarks, jumps, maps, spare })
    }

    /// The safe.
    pub fn safe(&self) -> &Safe {
        &self.safe
    }

    /// The costs.
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// Roughly the bytes of memory that this holds between questions, apart from the safe.
    pub fn footprint(&self) -> usize {
        self.parts.get().map_or(0, |parts| size_of_val(&parts[..]))
            + self.landmarks.get().map_or(0, Landmarks::footprint)
            + self.jumps.get().into_iter().flatten().map(Jumps::footprint).sum::<usize>()
            + self.maps.footprint()
            + locked(&self.spare).iter().map(Scratch::footprint).sum::<usize>()
    }

    /// The target and the cost of the [route](Self::route), without the work of finding its path.
    ///
    /// # Errors
    ///
    /// If the starts or the targets are not of this lock, or the search is cancelled.
    pub fn nearest(
        &self,
        starts: &Selection,
        targets: &Selection,
        progress: Option<Progress<'_>>,
    ) -> Result<Option<Nearest>, Error> {
        let asked = Question { search: &self.search(progress), starts, targets, with_path: false };
        Ok(self.answer(&asked)?.map(|answer| answer.nearest))
    }

    /// The best way from any of the starts to any of the targets, or `None` if there is no way.
    ///
    /// # Errors
    ///
    /// If the starts or the targets are not of this lock, or the search is cancelled.
    pub fn route(
        &self,
        starts: &Selection,
        targets: &Selection,
        progress: Option<Progress<'_>>,
    ) -> Result<Option<Route>, Error> {
        let asked = Question { search: &self.search(progress), starts, targets, with_path: true };
        Ok(self.answer(&asked)?.map(Answer::into_route))
    }

    /// The best ways from the starts to every code. With costs that takes up to 16 bytes a code.
    ///
    /// # Errors
    ///
    /// If the starts are not of this lock, or the search is cancelled.
    pub fn map(
        &self,
        starts: &Selection,
        progress: Option<Progress<'_>>,
    ) -> Result<RouteMap, Error> {
        starts.check(self.safe.lock())?;
        RouteMap::new(&self.search(progress), self.costs(), starts)
    }

    /// The free distances from the open starts, which [states](RouteMap::states_within) need.
    ///
    /// With costs, the search takes as much memory as that for a [map](Self::map), but keeps little
    /// of it. So ask for this first.
    ///
    /// # Errors
    ///
    /// If the starts are not of this lock, or the search is cancelled.
    pub fn free_map(
        &self,
        starts: &Selection,
        progress: Option<Progress<'_>>,
    ) -> Result<FreeMap, Error> {
        starts.check(self.safe.lock())?;
        FreeMap::new(&self.search(progress), self.costs(), starts)
    }

    fn search<'a>(&'a self, progress: Option<Progress<'a>>) -> Search<'a> {
        progress.into_iter().fold(self.safe.search(), Search::with_progress)
    }

    fn answer(&self, asked: &Question<'_>) -> Result<Option<Answer>, Error> {
        let &Question { search, starts, targets, with_path } = asked;
        let is_void = |ends: &Selection| match ends.single() {
            Some(code) => self.safe.blocks(code.0),
            None => ends.is_empty(),
        };
        starts.check(self.safe.lock())?;
        targets.check(self.safe.lock())?;
        if is_void(starts) || is_void(targets) || self.are_apart(asked)? {
            return Ok(None);
        }
        let make = || RouteMap::new(search, self.costs(), starts);
        if let Some(map) = self.maps.get_or_make(starts, make)? {
            return map.answer(targets, with_path);
        }

        let (mut steps, mut effort) = (0, 0);
        let nearby = match (&self.costs, starts.single(), targets.single()) {
            (None, Some(start), Some(target)) => {
                turns::nearby(search, start, target, with_path, &mut steps)?
            }
            _ => None,
        };
        let answer = nearby.map_or_else(|| self.search_for(asked, &mut effort), Ok)?;
        if effort > 0 {
            let start = starts.first().filter(|start| !self.safe.blocks(start.0));
            self.spent.fetch_add(effort, Relaxed);
            self.hardest
                .fetch_max(start.map_or(0, |start| effort << 32 | u64::from(start.0)), Relaxed);
        }
        effort += steps / self.tuning.steps_a_visit;
        if effort >= self.tuning.least_charged {
            self.maps.charge(starts, effort);
        }
        Ok(answer)
    }

    /// Whether the one start and the one target are known to be in different parts.
    fn are_apart(&self, asked: &Question<'_>) -> Result<bool, Error> {
        let (Some(start), Some(target)) = (asked.starts.single(), asked.targets.single()) else {
            return Ok(false);
        };
        let lock = self.safe.lock();
        let price = self.tuning.parts(lock.size()).filter(|_| !lock.is_one_way());
        let is_due = price.is_some_and(|price| self.spent.load(Relaxed) > price);
        let parts = self.parts.get_or_make(is_due, || {
            let mut parts = memory::zeroed(lock.size() as usize);
            asked.search.label_parts(&mut parts).map(|_| parts)
        })?;
        Ok(parts.is_some_and(|parts| parts[start.0 as usize] != parts[target.0 as usize]))
    }

    /// Tries A*, and then a search that does not aim. Sets `effort` to what they took.
    fn search_for(&self, asked: &Question<'_>, effort: &mut u64) -> Result<Option<Answer>, Error> {
        let (&Question { search, starts, targets, with_path }, lock) = (asked, self.safe.lock());
        let (most, mut jumps) = (self.tuning.astar(lock.size(), self.costs.is_some()), None);
        let costs = self.costs().filter(|_| !with_path && targets.single().is_some());
        if let Some(weights) = costs.and_then(|costs| Jumps::weights(lock, costs.weights())) {
            // Until jump points are known, plain A* may take as long as finding them would.
            let price = u64::from(lock.size()) / self.tuning.codes_a_visit_in_jumps;
            if let left @ 1.. = price.saturating_sub(self.spent.load(Relaxed))
                && let Some(answer) = self.aim(asked, None, left.min(most), effort)?
            {
                return Ok(answer);
            }
            let made = self.jumps.get_or_make(true, || Ok(Jumps::new(&self.safe, weights)))?;
            jumps = made.and_then(Option::as_ref);
        }
        if let Some(answer) = self.aim(asked, jumps, most, effort)? {
            return Ok(answer);
        }
        let Some(costs) = &self.costs else {
            *effort += self.tuning.whole(self.safe.lock().size(), false);
            return turns::nearest(search, starts, targets, with_path);
        };
        let found = dijkstra(search, costs.relaxer(), starts.codes(), Some(&targets.to_set()))?;
        *effort += found.relaxed as u64 / self.tuning.relaxed_a_visit;
        let answer =
            |target| cheapest(&self.safe, costs.weights(), &found.labels, target, with_path);
        Ok(found.nearest.map(answer))
    }

    /// What A* answers, unless it is not worth trying or `spent` gets to `most`.
    fn aim(
        &self,
        asked: &Question<'_>,
        jumps: Option<&Jumps>,
        most: u64,
        spent: &mut u64,
    ) -> Result<Option<Option<Answer>>, Error> {
        let (&Question { search, starts, targets, with_path }, lock) = (asked, self.safe.lock());
        if most < self.tuning.least_astar {
            return Ok(None);
        }
        let costs = self.costs().unwrap_or_else(|| self.ones.get_or_init(|| Costs::ones(lock)));
        let landmarks = match (starts.first(), targets.single()) {
            (Some(start), Some(target)) => self
                .landmarks(search, costs)?
                .map(|all| all.choose(start, target, self.tuning.chosen_landmarks)),
            _ => None,
        };
        // Without costs or landmarks, the searches near the ends of this pair have done no worse.
        if landmarks.is_none()
            && self.costs.is_none()
            && starts.single().and(targets.single()).is_some()
        {
            return Ok(None);
        }
        let landmarks = landmarks.unwrap_or_else(Chosen::default);
        let array_of = Some(lock.size()).filter(|&size| size <= self.tuning.labels_in_array);
        let mut scratch = locked(&self.spare).pop().unwrap_or_else(|| Scratch::new(array_of));
        let astar =
            AStar { search, costs, starts, targets, landmarks, jumps, with_path, effort: most };
        let answer = astar.run(&mut scratch, spent)?;
        // If it gave up, the next search needs the memory.
        if answer.is_some() {
            locked(&self.spare).push(scratch);
        }
        Ok(answer)
    }

    fn landmarks(&self, search: &Search<'_>, costs: &Costs) -> Result<Option<&Landmarks>, Error> {
        let count = self.tuning.landmark_count(self.safe.lock().size());
        let price = self.tuning.landmarks_effort(self.safe.lock().size());
        let is_due = count > 0 && self.spent.load(Relaxed) > price && costs.weights().are_whole();
        let seed = || Code(self.hardest.load(Relaxed) as u32);
        self.landmarks.get_or_make(is_due, || Landmarks::new(search, costs, seed(), count))
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Router");
        shown.field("safe", &self.safe).field("costs", &self.costs).finish_non_exhaustive()
    }
}
