//! Why an answer is what it is.

mod cause;
mod culprits;
mod json;
mod levels;
mod lift;
mod maze;
mod names;
mod reporter;
mod seal;
mod step_list;
mod steps;
#[cfg(test)]
mod tests;
mod walkthrough;
pub(crate) mod words;

pub use self::cause::Cause;
pub use self::maze::Maze;
pub use self::names::Names;
pub use self::steps::Step;
pub use self::walkthrough::{Run, Walkthrough};
use crate::{Blockage, Code, Distances, Error, Lock, Safe, Search};

/// The shortest paths to one target, or what stands in their way.
///
/// It displays as a few sentences with a list of steps to follow, and has a [JSON](Self::to_json)
/// form.
///
/// ```
/// use ninja_safe_core::{Lock, Safe};
///
/// let lock = Lock::default();
/// let safe = Safe::parse(&lock, ["0001", "0010", "7777"])?;
/// let why = safe.explain(lock.code("0011")?)?;
/// assert_eq!((why.turns, why.free_turns, why.steps.len()), (Some(4), 2, 4));
/// assert_eq!(why.culprits, Some(vec![lock.blockage("0001")?, lock.blockage("0010")?]));
/// assert!(why.to_string().starts_with("0011 takes 4 turns."));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The safe's lock.
    pub lock: Lock,
    /// The safe's start.
    pub start: Code,
    /// Whether the safe blocks anything.
    pub has_blockages: bool,
    /// The code to reach.
    pub target: Code,
    /// The fewest turns, or `None` if there is no way.
    pub turns: Option<u32>,
    /// The fewest turns with nothing blocked, or `u32::MAX` if there is no way even then.
    pub free_turns: u32,
    /// Why there is no way, if there is none.
    pub cause: Option<Cause>,
    /// The canonical path from the start to the target; empty if there is no way.
    pub path: Vec<Code>,
    /// A shortest way in the fewest runs of one move, which may differ from `path`.
    pub steps: Vec<Step>,
    /// The number of shortest paths, in decimal, since it outgrows any machine integer. Empty if
    /// it has over [`MAX_COUNT_DIGITS`](Self::MAX_COUNT_DIGITS) digits.
    pub shortest_paths: String,
    /// The codes between the ends that every shortest path passes, from the start on.
    pub choke_points: Vec<Code>,
    /// If there is no way, the codes in a smallest set of blockages whose removal makes one.
    pub lift: Vec<Code>,
    /// The blocked turns in that set, each with its lower code first.
    pub lift_turns: Vec<(Code, Code)>,
    /// See [`Search::culprits`]. Also `None` in an [outline](Search::outline).
    pub culprits: Option<Vec<Blockage>>,
    /// See [`Search::seal`]. Also `None` in an [outline](Search::outline).
    pub seal: Option<Vec<Code>>,
}

impl Explanation {
    /// The most codes that a lock may have for [`Safe::explain`].
    pub const MAX_SIZE: u32 = 1 << 24;
    /// The most codes that a lock may have for its [culprits](Search::culprits) to be given.
    pub const MAX_CULPRITS_SIZE: u32 = 1 << 16;

    /// The most digits to which the shortest paths are counted. The work for each code grows with
    /// them, and Python reads no more than 4,300.
    pub const MAX_COUNT_DIGITS: usize = 4000;

    /// The codes that the [`steps`](Self::steps) pass, with both ends; empty if there is no way.
    pub fn path_of_steps(&self) -> Vec<Code> {
        self.turns.map_or(Vec::new(), |_| steps::codes_along(&self.lock, self.start, &self.steps))
    }

    /// The whole set to lift: [`lift`](Self::lift), then [`lift_turns`](Self::lift_turns).
    pub fn lifted(&self) -> impl Iterator<Item = Blockage> + Clone {
        let turns = self.lift_turns.iter().map(|&(a, b)| Blockage::Turn(a, b));
        self.lift.iter().copied().map(Blockage::Code).chain(turns)
    }
}

impl Safe {
    /// Explains the answer for `target`. Time and memory grow with the size of the lock.
    /// [`search`](Self::search) gives the same with progress, or in parts.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the lock is past [`Explanation::MAX_SIZE`].
    pub fn explain(&self, target: Code) -> Result<Explanation, Error> {
        self.search().explain(target)
    }
}

impl Search<'_> {
    /// As [`Safe::explain`].
    ///
    /// # Errors
    ///
    /// As that, or if the search is cancelled.
    pub fn explain(&self, target: Code) -> Result<Explanation, Error> {
        self.after_distances(target, |search, distances| {
            let outline = search.during(0.0..0.6, |search| outline(search, distances, target))?;
            let culprits = search.during(0.6..0.6, |search| search.culprits(target))?;
            let seal = search.during(0.6..1.0, |search| seal::seal(search, distances, target))?;
            Ok(Explanation { culprits, seal, ..outline })
        })
    }

    /// An explanation without its [`culprits`](Self::culprits) and [`seal`](Self::seal), which
    /// can be put in later.
    ///
    /// # Errors
    ///
    /// As [`explain`](Self::explain).
    pub fn outline(&self, target: Code) -> Result<Explanation, Error> {
        self.after_distances(target, |search, distances| outline(search, distances, target))
    }

    /// As [`Explanation::path_of_steps`], without the cost of the rest. `None` if there is no way.
    ///
    /// # Errors
    ///
    /// As [`explain`](Self::explain).
    pub fn path_of_steps(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        self.after_distances(target, |search, distances| {
            let Some(turns) = distances.turns(target)? else { return Ok(None) };
            let (steps, ..) = levels::shortest_paths(search, distances, (target, turns), false)?;
            Ok(Some(steps::codes_along(self.lock(), self.safe.start(), &steps)))
        })
    }

    /// Blockages that alone give the same answer, none of which can be dropped: codes in order,
    /// then turns. A smaller such set may exist. `None` on a lock past
    /// [`Explanation::MAX_CULPRITS_SIZE`].
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the search is cancelled.
    pub fn culprits(&self, target: Code) -> Result<Option<Vec<Blockage>>, Error> {
        let target = self.lock().check(target)?;
        let is_small = self.lock().size() <= Explanation::MAX_CULPRITS_SIZE;
        is_small.then(|| culprits::culprits(self, target)).transpose()
    }

    /// The fewest further codes, other than the start and the target, whose blocking leaves no
    /// way, in order. `None` if the answer is 0 or 1, when no such codes exist.
    ///
    /// # Errors
    ///
    /// As [`explain`](Self::explain).
    pub fn seal(&self, target: Code) -> Result<Option<Vec<Code>>, Error> {
        self.after_distances(target, |search, distances| seal::seal(search, distances, target))
    }

    /// Searches the whole lock, and then runs `work` with the distances.
    fn after_distances<T>(
        &self,
        target: Code,
        work: impl FnOnce(&Search<'_>, &Distances) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.lock().check_size("an explanation", Explanation::MAX_SIZE)?;
        self.lock().check(target)?;
        let safe = self.safe.unshared();
        // Once the patterns are filled in, every clone of `safe` shares the bitset.
        safe.blocked_set();
        let distances = self.of(&safe).during(0.0..0.25, |search| search.distances())?;
        self.of(&safe).during(0.25..1.0, |search| work(search, &distances))
    }
}

fn outline(search: &Search<'_>, distances: &Distances, target: Code) -> Result<Explanation, Error> {
    let (lock, start) = (search.lock(), search.safe.start());
    let blank = lock.blank(start);
    let free_turns = search.during(0.0..0.1, |search| search.of(&blank).turns(target))?;
    let mut why = Explanation {
        lock: lock.clone(),
        start,
        has_blockages: !search.safe.is_blank(),
        target,
        turns: distances.turns(target)?,
        free_turns: free_turns.unwrap_or(u32::MAX),
        cause: None,
        path: distances.path(target)?.unwrap_or_default(),
        steps: Vec::new(),
        shortest_paths: "0".into(),
        choke_points: Vec::new(),
        lift: Vec::new(),
        lift_turns: Vec::new(),
        culprits: None,
        seal: None,
    };
    let Some(turns) = why.turns else {
        let cause = |search: &Search<'_>| cause::cause(search, target, free_turns.is_some());
        why.cause = Some(search.during(0.1..0.3, cause)?);
        if free_turns.is_some() {
            (why.lift, why.lift_turns) =
                search.during(0.3..1.0, |search| lift::lift(search, target))?;
        }
        return Ok(why);
    };
    let pass =
        |search: &Search<'_>| levels::shortest_paths(search, distances, (target, turns), true);
    (why.steps, why.shortest_paths, why.choke_points) = search.during(0.1..1.0, pass)?;
    Ok(why)
}
