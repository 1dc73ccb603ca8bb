//! One way on a huge lock: a lock of over 2^30 codes, which is too many to number or to visit.
//!
//! A code is a list of slots here, and only the codes that a search meets are stored. The search is
//! steered by two lower bounds: the [algebra of the moves](presses), and exact distances on
//! [small groups of wheels](groups). [`rounds`] says how the parts take turns.

mod ball;
mod blockages;
mod budget;
mod code_table;
mod descent;
mod directions;
mod groups;
mod presses;
mod rounds;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::blockages::Blockages;
pub use self::budget::{Budget, Resource};
use crate::tuning::HUGE;
use crate::{Error, Progress, Rules, Walkthrough};

/// A lock of any size, its start, and what is blocked. Cloning is cheap.
///
/// It answers for one target at a time, within a [`Budget`]. On a lock that is not
/// [huge](Rules::is_huge), a [`Safe`](crate::Safe) is faster and always has an answer.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninja_safe_core::{Budget, HugeSafe, Rules};
///
/// let rules: Rules = "10^12".parse()?;
/// let mut safe = HugeSafe::new(&rules);
/// safe.block("1???????????")?;
/// let target = rules.code("200000000005")?;
/// let way = safe.solve(&target, Budget::default(), &|_| ControlFlow::Continue(()))?;
/// assert_eq!(way.turns(), Some(8 + 5));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HugeSafe {
    rules: Arc<Rules>,
    start: Vec<u16>,
    blockages: Arc<Blockages>,
    may_cut_corners: bool,
}

impl HugeSafe {
    /// The safe that starts at all zeros, with nothing blocked.
    pub fn new(rules: &Rules) -> Self {
        let (start, blockages) = (vec![0; rules.wheel_count()], Arc::new(Blockages::new(rules)));
        Self { rules: Arc::new(rules.clone()), start, blockages, may_cut_corners: true }
    }

    /// The lock's wheels and moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The code that the lock shows at first.
    pub fn start(&self) -> &[u16] {
        &self.start
    }

    /// Changes the start.
    ///
    /// # Errors
    ///
    /// If it is no code of the lock.
    pub fn set_start(&mut self, start: &[u16]) -> Result<(), Error> {
        self.start = self.checked(start)?.to_vec();
        Ok(())
    }

    /// Blocks a code, a pattern or a turn, written as for [`Lock::blockage`](crate::Lock::blockage).
    ///
    /// # Errors
    ///
    /// If the text is none of them on this lock.
    pub fn block(&mut self, text: impl AsRef<[u8]>) -> Result<(), Error> {
        let (text, rules) = (text.as_ref(), &self.rules);
        let parts = text.splitn(2, |&byte| byte == b'/').map(|part| rules.try_pattern(part));
        match parts.collect::<Option<Vec<_>>>().as_deref() {
            Some([pattern]) => Arc::make_mut(&mut self.blockages).add(pattern),
            Some([a, b]) if self.is_turn(a, b) || self.is_turn(b, a) => {
                Arc::make_mut(&mut self.blockages).add_turn(a, b);
            }
            _ => return Err(rules.no_blockage(text)),
        }
        Ok(())
    }

    /// As [`Safe::without_corner_cutting`](crate::Safe::without_corner_cutting), for the blockages
    /// so far and any that follow.
    pub fn forbid_corner_cutting(&mut self) {
        self.may_cut_corners = false;
    }

    /// An equal safe, whose rules are [`dashed`](Rules::dashed).
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { rules: Arc::new(Rules::clone(&self.rules).dashed()), ..self }
    }

    /// The blocked codes, patterns and turns as text, each once.
    pub fn blockages(&self) -> impl Iterator<Item = String> {
        let spelled = |code: &[u16]| self.rules.spell(code);
        let turns = self.blockages.turns().map(move |(a, b)| spelled(a) + "/" + &spelled(b));
        self.blockages.patterns().map(move |pattern| spelled(&pattern)).chain(turns)
    }

    /// Whether a listed code or a pattern blocks `code`.
    pub fn is_blocked(&self, code: &[u16]) -> bool {
        let budget = Budget { work: u64::MAX, ..Budget::default() };
        let mut meter = budget::Meter::new(budget, &|_| std::ops::ControlFlow::Continue(()));
        self.rules.has(code) && matches!(self.blockages.blocks(code, &mut meter), Ok(true))
    }

    /// Whether the turn between two codes is listed as blocked.
    pub fn is_turn_blocked(&self, a: &[u16], b: &[u16]) -> bool {
        self.blockages.turns().any(|ends| ends == (a, b) || ends == (b, a))
    }

    /// Roughly the bytes of memory that the rules and the blockages take.
    pub fn footprint(&self) -> usize {
        let terms = self.rules.listed.iter().map(|made| size_of_val(made.terms()));
        terms.sum::<usize>() + self.blockages.footprint()
    }

    /// A shortest way to `target`, or that there is none. It is the same way on every run.
    ///
    /// # Errors
    ///
    /// If `target` is no code of the lock, the search passes its `budget`, or it is cancelled.
    pub fn solve(
        &self,
        target: &[u16],
        budget: Budget,
        progress: Progress<'_>,
    ) -> Result<Walkthrough, Error> {
        let turns = rounds::solve(self, self.checked(target)?, HUGE, budget, progress)?;
        Ok(Walkthrough::of_turns(
            &self.rules,
            &self.start,
            target,
            turns,
            !self.blockages.is_empty(),
        ))
    }

    fn checked<'a>(&self, code: &'a [u16]) -> Result<&'a [u16], Error> {
        let refusal = || self.rules.no_code(format!("{code:?}").as_bytes());
        self.rules.has(code).then_some(code).ok_or_else(refusal)
    }

    fn is_turn(&self, from: &[u16], to: &[u16]) -> bool {
        (0..self.rules.moves().len())
            .any(|index| self.rules.moved(from, index, false).as_deref() == Some(to))
    }
}
