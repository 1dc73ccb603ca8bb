//! Answers many questions that come as two columns of a data frame: starts and targets in one safe,
//! or names of stored safes and targets.

use ninja_safe_core::{Code, Progress};
use ninja_safe_query::Question;
use rayon::prelude::*;

use crate::loaded::signed;
use crate::{LoadedSafe, Result, Tables, batch, guarded};

impl LoadedSafe {
    /// The least cost from each start to its target, with infinity for no way. Without costs, that
    /// is the fewest turns. This uses rayon's current pool.
    pub fn between(&self, pairs: &[(Code, Code)], progress: Progress<'_>) -> Result<Vec<f64>> {
        let router = self.router()?;
        // Pairs with one start may share a search, if they come together.
        let mut order: Vec<_> = pairs.iter().copied().zip(0..).collect();
        order.sort_unstable();
        let cost = |&((start, target), _): &((Code, Code), usize)| {
            batch::go_on(&progress)?;
            let found = guarded(|| -> Result<_> {
                Ok(router.nearest(&start.into(), &target.into(), Some(progress))?)
            });
            Ok(found?.map_or(f64::INFINITY, |nearest| nearest.cost))
        };
        let found: Vec<f64> = match self.lock().is_large() {
            true => order.iter().map(cost).collect::<Result<_>>()?,
            false => order.par_iter().map(cost).collect::<Result<_>>()?,
        };
        let mut costs = vec![0.0; pairs.len()];
        order.iter().zip(found).for_each(|(&(_, at), cost)| costs[at] = cost);
        Ok(costs)
    }
}

impl Tables {
    /// The fewest turns to each target in the stored safe with the name beside it, or -1.
    ///
    /// # Errors
    ///
    /// If the file lacks a name or is damaged, or a target is outside its lock.
    pub fn turns<'a>(&mut self, asked: impl Iterator<Item = (&'a str, Code)>) -> Result<Vec<i32>> {
        let questions = Vec::from_iter(asked.map(|(name, target)| Question::new(name, target)));
        self.ask(|answerer| {
            let answers = answerer.answer_all(&questions).into_iter();
            answers.map(|answer| Ok(signed(answer?.turns))).collect()
        })
    }
}
