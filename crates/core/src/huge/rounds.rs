//! Runs the methods in turn, in rounds that allow each more work than the last, until one has the answer.
//!
//! No method suits every safe, and which one does is hard to tell beforehand:
//!
//! | method | settles |
//! |---|---|
//! | the [algebra](Presses) | that the moves never lead there; the way itself, if any order of presses will do; else a lower bound |
//! | a [`Descent`] from either end to the other | a way whose detours are all near the end where it begins |
//! | a [`Ball`] round either end | that this end is walled in; a short way under any rules, when the two meet |
//! | a descent to the rim of the far ball | a way with detours at both ends |
//!
//! They share the number of turns that the answer is known to reach. Each descent that finds no way of
//! that length raises it, so the first way that is found is a shortest one.

use super::HugeSafe;
use super::ball::Ball;
use super::budget::{Budget, Meter, Stop};
use super::descent::{Descent, RuledOut};
use super::directions::{Direction, directions};
use super::groups::Groups;
use super::presses::{NO_WAY, Presses};
use crate::safe::Heading::{self, Backward, Forward};
use crate::tuning::{ALGEBRA_SHARE, HugeTuning, ROUND_GROWTH};
use crate::{Error, Progress, Run};

/// What every method reads.
pub(super) struct Question<'a> {
    pub(super) safe: &'a HugeSafe,
    pub(super) target: &'a [u16],
    pub(super) directions: Vec<Direction>,
    pub(super) groups: Groups,
}

impl Question<'_> {
    /// Where a search with this heading begins.
    pub(super) fn end(&self, heading: Heading) -> &[u16] {
        if heading == Forward { &self.safe.start } else { self.target }
    }

    /// Whether the presses of a solution make a way in any order: nothing is blocked, and nothing slides.
    fn is_any_order(&self) -> bool {
        self.safe.blockages.is_empty() && !self.safe.rules().sliders().any(|slides| slides)
    }
}

/// The directions from the start to the target, or `None` if there is no way.
type Way = Option<Vec<u16>>;

/// A number of turns that every way reaches.
struct Least {
    turns: u64,
    /// Whether the length of every way is odd, if they are all odd or all even.
    is_odd: Option<bool>,
}

impl Least {
    /// Notes that no way is shorter than `turns`.
    fn raise(&mut self, turns: u64) {
        let is_ruled_out = self.is_odd == Some(turns.is_multiple_of(2));
        self.turns = self.turns.max(turns + u64::from(is_ruled_out));
    }
}

/// What the methods have found out so far. The pairs go by heading.
struct Rounds<'a> {
    question: &'a Question<'a>,
    tuning: HugeTuning,
    meter: Meter<'a>,
    least: Least,
    presses: Option<Presses>,
    /// Whether the least solution is known. Until then there are too many to aim at.
    is_solved: bool,
    balls: [Ball; 2],
    ruled_out: [RuledOut; 2],
}

/// The turns of a shortest way, or `None` if there is none.
pub(super) fn solve(
    safe: &HugeSafe,
    target: &[u16],
    tuning: HugeTuning,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<Option<Vec<Run>>, Error> {
    let directions = directions(safe.rules());
    let groups = Groups::new(safe, &directions, tuning.most_group_codes);
    let question = &Question { safe, target, directions, groups };
    let mut rounds = Rounds {
        question,
        tuning,
        meter: Meter::new(budget, progress),
        least: Least { turns: 0, is_odd: None },
        presses: None,
        is_solved: false,
        balls: [Forward, Backward].map(|heading| Ball::new(question.end(heading), heading)),
        ruled_out: [(); 2].map(|()| RuledOut::new(target.len())),
    };
    let run = |number: u16| question.directions[usize::from(number)].run;
    match rounds.run() {
        Ok(way) => Ok(way.map(|way| way.into_iter().map(run).collect())),
        Err(Stop::OverBudget(resource)) => {
            Err(Error::OverBudget { resource, least_turns: rounds.least.turns })
        }
        Err(_) => Err(Error::Cancelled),
    }
}

/// A method's result, or `None` if it paused.
fn unless_paused<T>(outcome: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match outcome {
        Err(Stop::Paused) => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Rounds<'_> {
    fn run(&mut self) -> Result<Way, Stop> {
        let Question { safe, target, directions, .. } = self.question;
        if safe.blockages.blocks(&safe.start, &mut self.meter)?
            || safe.blockages.blocks(target, &mut self.meter)?
        {
            return Ok(None);
        } else if safe.start == *target {
            return Ok(Some(Vec::new()));
        }
        if let Some(presses) =
            unless_paused(Presses::new(safe.rules(), directions, &mut self.meter))?
        {
            match unless_paused(presses.solve(&safe.start, target, &mut self.meter))? {
                Some(None) => return Ok(None),
                row => self.least.is_odd = row.flatten().and_then(|row| presses.is_odd(&row)),
            }
            // Where no move links two groups, their bound is the better one.
            self.presses = Some(presses).filter(|_| self.question.groups.most_turned > 1);
        }
        self.least.raise(1);
        let mut work = self.tuning.first_work;
        loop {
            if let Some(way) = self.round(work)? {
                return Ok(way);
            } else if work >= self.meter.budget.work {
                // Each method could have used up the work, so each has paused for want of memory.
                return Err(self.meter.out_of_memory());
            }
            work = work.saturating_mul(ROUND_GROWTH);
        }
    }

    /// Gives each method so much work.
    fn round(&mut self, work: u64) -> Result<Option<Way>, Stop> {
        let methods: [fn(&mut Self, Heading, u64) -> _; 3] = [
            |rounds, heading, _| rounds.descend(heading, 0).map(Some),
            |rounds, heading, _| rounds.grow(heading).map(Some),
            |rounds, heading, work| {
                rounds
                    .rim_for(heading, work)
                    .map(|radius| rounds.descend(heading, radius))
                    .transpose()
            },
        ];
        // The searches get their turn even where the algebra alone would do, since a near target may
        // have too many solutions to go through.
        let share = if self.question.is_any_order() { ALGEBRA_SHARE } else { 1 };
        self.meter.allow(work.saturating_mul(share));
        if let Some(way) = unless_paused(self.solve_presses())?.flatten() {
            return Ok(Some(way));
        }
        for (method, heading) in
            methods.into_iter().flat_map(|method| [(method, Forward), (method, Backward)])
        {
            self.meter.allow(work);
            if let Some(way) = unless_paused(method(self, heading, work))?.flatten() {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    /// Finds the solution with the fewest presses, unless that is done. Gives the answer if that
    /// settles it.
    fn solve_presses(&mut self) -> Result<Option<Way>, Stop> {
        let Some(presses) = self.presses.as_ref().filter(|_| !self.is_solved) else {
            return Ok(None);
        };
        let (ends, mut least) = ((self.question.end(Forward), self.question.target), None);
        presses.each_solution(ends, NO_WAY - 1, &mut self.meter, &mut |counts, turns, _| {
            least = Some((counts.to_vec(), turns));
            Ok(turns - 1)
        })?;
        self.is_solved = true;
        let Some((counts, turns)) = least else { return Ok(Some(None)) };
        self.least.raise(turns);
        if !self.question.is_any_order() {
            return Ok(None);
        }
        let turns = usize::try_from(turns).unwrap_or(usize::MAX);
        self.meter.hold(turns.saturating_mul(size_of::<u16>() + size_of::<Run>()))?;
        Ok(Some(Some(presses.in_order(&counts, &self.question.directions))))
    }

    /// The farthest level round the far end that a descent can aim at within so much work.
    fn rim_for(&self, heading: Heading, work: u64) -> Option<usize> {
        let far = &self.balls[heading.opposite() as usize];
        let work_an_aim = self.least.turns.saturating_mul(self.question.directions.len() as u64);
        (1..=far.radius()).rfind(|&radius| far.levels[radius].len() as u64 <= work / work_an_aim)
    }

    /// Tries longer and longer ways from one end to a level round the other.
    fn descend(&mut self, heading: Heading, radius: usize) -> Result<Way, Stop> {
        let Self { question, meter, least, balls, ruled_out, .. } = self;
        let descent =
            Descent::new(question, heading, (&balls[heading.opposite() as usize], radius), meter)?;
        match descent.least_turns() {
            NO_WAY => return Ok(None),
            turns => least.raise(turns),
        }
        let presses = self.presses.as_ref().filter(|_| self.is_solved);
        loop {
            if let Some(way) =
                descent.search(least.turns, presses, &mut ruled_out[heading as usize], meter)?
            {
                return Ok(Some(from_start(way, heading)));
            }
            least.raise(least.turns + 1);
        }
    }

    /// Grows one ball until it is complete or meets the other.
    fn grow(&mut self, heading: Heading) -> Result<Way, Stop> {
        while self.balls[heading as usize].radius() < self.tuning.most_radius {
            let level = self.balls[heading as usize].grow(self.question, &mut self.meter)?;
            let (own, other) =
                (&self.balls[heading as usize], &self.balls[heading.opposite() as usize]);
            if level.is_empty() {
                return Ok(None);
            }
            for code in level.map(|number| own.codes.code(number)) {
                self.meter.spend(other.codes.work_a_lookup())?;
                if let Some(onward) = other.trail(self.question, code, other.radius()) {
                    let back = own.trail(self.question, code, own.radius()).unwrap_or_default();
                    return Ok(Some(from_start(
                        back.into_iter().rev().chain(onward).collect(),
                        heading,
                    )));
                }
            }
            self.least.raise((own.radius() + other.radius() + 1) as u64);
        }
        Err(Stop::Paused)
    }
}

/// A way in the order of its turns, from the order in which a search with this heading met them.
fn from_start(mut way: Vec<u16>, heading: Heading) -> Vec<u16> {
    if heading == Backward {
        way.reverse();
    }
    way
}
