//! Questions about a huge lock: one of over 2^30 codes, which takes one start and one target.
//!
//! Loading such a safe fails, so that no work can mistake it for another. The error holds the case,
//! and the work that can take it goes on from there.

use ninja_safe_core::{Budget, HugeSafe, Progress, Rules, Walkthrough};
use ninja_safe_formats::{self as formats, HugeCase};

use crate::{
    Case, Description, Error, Field, LoadedSafe, Reading, Remedy, Result, Tables, guarded,
};

/// A safe on a lock of any size.
#[derive(Debug)]
pub enum AnySafe {
    /// On a lock of up to 2^30 codes.
    Indexed(Case<LoadedSafe>),
    /// On a huge lock.
    Huge(HugeQuestions),
}

/// A safe on a huge lock, with the budget of each search. Cloning is cheap.
///
/// Its methods fail on a code outside the lock, when a search passes the budget, when their
/// `progress` cancels them, and when memory runs out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HugeQuestions {
    /// The safe.
    pub safe: HugeSafe,
    /// What a search may spend.
    pub budget: Budget,
}

/// The answer for one target on a huge lock.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HugeAnswer {
    /// The target, as the lock spells it.
    pub target: String,
    /// The fewest turns, or `None` if there is no way.
    pub turns: Option<u32>,
    /// The codes of a shortest way. Empty if there is none, or they were not asked for.
    pub path: Vec<String>,
}

impl HugeQuestions {
    /// The safe, as `reading` has it read: with its budget, its corners and its dashes.
    pub fn new(mut safe: HugeSafe, reading: &Reading) -> Self {
        if reading.no_corner_cutting {
            safe.forbid_corner_cutting();
        }
        Self { safe: if reading.dashed { safe.dashed() } else { safe }, budget: reading.budget }
    }

    /// A shortest way to `target`.
    pub fn walkthrough(&self, target: &[u16], progress: Progress<'_>) -> Result<Walkthrough> {
        guarded(|| Ok(self.safe.solve(target, self.budget, progress)?))
    }

    /// The fewest turns to `target` and, if it is wanted, the path.
    pub fn answer(
        &self,
        target: &[u16],
        wants_path: bool,
        progress: Progress<'_>,
    ) -> Result<HugeAnswer> {
        let way = self.walkthrough(target, progress)?;
        let path = if wants_path {
            check_path(&way, self.budget).map(|()| way.spelled_path())?
        } else {
            Vec::new()
        };
        Ok(HugeAnswer { target: way.rules().spell(target), turns: way.turns(), path })
    }
}

/// Refuses to spell a way whose codes would not fit the budget. Millions of turns are quick to find.
pub(crate) fn check_path(way: &Walkthrough, budget: Budget) -> Result<()> {
    let highest: Vec<_> = way.rules().slots().map(|slots| (slots - 1) as u16).collect();
    // Each code is held as a string, and again in the output.
    let bytes_a_code = 32 + 2 * way.rules().spell(&highest).len() as u64;
    match way.turns() {
        Some(turns) if u64::from(turns) * bytes_a_code > budget.bytes => {
            let reason =
                format!("the codes on this way of {turns} turns would pass the budget of memory");
            Err(Error::request(reason).with(Remedy::RaiseMemory))
        }
        _ => Ok(()),
    }
}

pub(crate) fn no_costs() -> Error {
    Error::request("a lock of over 2^30 codes takes no costs").in_field(Field::Costs)
}

/// Reads the one code that was typed into a field.
pub(crate) fn one_code(rules: &Rules, text: &str, field: Field) -> Result<Vec<u16>> {
    let codes =
        formats::parse_huge_codes(text, rules).map_err(|error| Error::typed(field, &error))?;
    let reason =
        "expected one code, since a lock of over 2^30 codes takes one start and one target";
    <[_; 1]>::try_from(codes).map(|[code]| code).map_err(|_| Error::request(reason).in_field(field))
}

impl Reading {
    /// Sets [`lock`](Self::lock), or [`huge_lock`](Self::huge_lock) if these rules are huge.
    pub fn set_lock(&mut self, rules: &Rules) {
        self.lock = rules.lock().ok();
        self.huge_lock = self.lock.is_none().then(|| rules.clone());
    }

    /// The lock that is given, of any size.
    pub fn rules(&self) -> Option<&Rules> {
        self.huge_lock.as_ref().or(self.lock.as_ref().map(|lock| lock.rules()))
    }
}

impl Description {
    /// As [`load_safe`](Self::load_safe), on a lock of any size.
    ///
    /// # Errors
    ///
    /// As that, or if a huge lock has costs.
    pub fn load_any(&self, tables: &mut Tables) -> Result<AnySafe> {
        self.load_safe(tables)
            .map(AnySafe::Indexed)
            .or_else(|error| self.resume(error).map(|(safe, _)| AnySafe::Huge(safe)))
    }

    /// The safe and any target of the case that `error` refuses for its huge lock. Else that error.
    pub(crate) fn resume(&self, error: Error) -> Result<(HugeQuestions, Option<Vec<u16>>)> {
        let Some(HugeCase { safe, target, .. }) = error.huge_case().cloned() else {
            return Err(error);
        };
        if self.costs.is_some() {
            return Err(no_costs());
        }
        let typed = self.target.as_deref().map(|text| one_code(safe.rules(), text, Field::Target));
        Ok((HugeQuestions::new(safe, &self.reading), typed.transpose()?.or(target)))
    }

    /// The safe that was typed in, on a huge lock.
    pub(crate) fn typed_huge(&self, rules: &Rules) -> Result<HugeCase> {
        let mut safe = HugeSafe::new(rules);
        formats::parse_huge_blockages(&self.blocked, &mut safe)
            .map_err(|error| Error::typed(Field::Blocked, &error))?;
        if let Some(start) = self.reading.typed_start() {
            safe.set_start(&one_code(rules, &start, Field::Start)?)?;
        }
        Ok(HugeCase::new(safe))
    }
}
