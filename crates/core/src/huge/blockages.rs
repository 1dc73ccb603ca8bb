//! The blocked codes, patterns and turns of a huge lock.

use std::collections::BTreeMap;

use super::HugeSafe;
use super::budget::{Meter, Stop};
use super::code_table::CodeTable;
use crate::lock::spelling::ANY_SLOT;
use crate::{Rules, Term};

#[derive(Clone, Debug)]
pub(super) struct Blockages {
    wheel_count: usize,
    /// For each list of wheels, the slots of the patterns that name just those. A code names them
    /// all. So testing a code takes a lookup for each list, however many patterns there are.
    pub(super) by_wheels: BTreeMap<Vec<usize>, CodeTable>,
    /// The two codes of each blocked turn, the lower first.
    turns: CodeTable,
}

impl Blockages {
    pub(super) fn new(rules: &Rules) -> Self {
        let wheel_count = rules.wheel_count();
        Self { wheel_count, by_wheels: BTreeMap::new(), turns: CodeTable::new(2 * wheel_count) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_wheels.is_empty() && self.turns.len() == 0
    }

    pub(super) fn footprint(&self) -> usize {
        self.by_wheels.values().chain([&self.turns]).map(CodeTable::footprint).sum()
    }

    pub(super) fn add(&mut self, pattern: &[u16]) {
        let named = pattern.iter().copied().enumerate().filter(|&(_, slot)| slot != ANY_SLOT);
        let (wheels, slots): (Vec<_>, Vec<_>) = named.unzip();
        self.by_wheels.entry(wheels).or_insert_with(|| CodeTable::new(slots.len())).insert(&slots);
    }

    pub(super) fn add_turn(&mut self, a: &[u16], b: &[u16]) {
        self.turns.insert(&[a.min(b), a.max(b)].concat());
    }

    /// The codes and the patterns.
    pub(super) fn patterns(&self) -> impl Iterator<Item = Vec<u16>> {
        self.by_wheels.iter().flat_map(move |(wheels, table)| {
            table.codes().map(move |slots| {
                let mut pattern = vec![ANY_SLOT; self.wheel_count];
                wheels.iter().zip(slots).for_each(|(&wheel, &slot)| pattern[wheel] = slot);
                pattern
            })
        })
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = (&[u16], &[u16])> {
        self.turns.codes().map(|both| both.split_at(self.wheel_count))
    }

    pub(super) fn blocks(&self, code: &[u16], meter: &mut Meter<'_>) -> Result<bool, Stop> {
        for (wheels, table) in &self.by_wheels {
            meter.spend(table.work_a_lookup() + wheels.len() / 4)?;
            let mut named = [0; Rules::MAX_WHEELS];
            named.iter_mut().zip(wheels).for_each(|(slot, &wheel)| *slot = code[wheel]);
            if table.find(&named[..wheels.len()]).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl HugeSafe {
    /// Whether nothing blocks the turn that changes the wheels of `terms` from one code to another.
    #[inline]
    pub(super) fn is_open(
        &self,
        from: &[u16],
        to: &[u16],
        terms: &[Term],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let Blockages { turns, by_wheels, .. } = &*self.blockages;
        if turns.len() > 0 {
            meter.spend(2 * turns.work_a_lookup())?;
            if turns.find(&[from.min(to), from.max(to)].concat()).is_some() {
                return Ok(false);
            }
        }
        if self.may_cut_corners || by_wheels.is_empty() {
            return Ok(!self.blockages.blocks(to, meter)?);
        }
        // Counts through the subsets of the terms in binary, and ends with them all.
        let mut passed = from.to_vec();
        while let Some(at) = terms.iter().position(|term| passed[term.wheel] != to[term.wheel]) {
            terms[..at].iter().for_each(|term| passed[term.wheel] = from[term.wheel]);
            passed[terms[at].wheel] = to[terms[at].wheel];
            if self.blockages.blocks(&passed, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
