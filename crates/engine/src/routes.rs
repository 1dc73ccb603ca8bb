//! Answers questions with several starts, several targets or costs. A stored table cannot, so they go
//! to a [`Router`], which is kept for the next question about the same safe.

use std::sync::{Arc, Mutex, PoisonError};

use ninja_safe_core::{Code, CostRule, Progress, Router, Safe, Selection};
use ninja_safe_query::Source;

use crate::{Answer, Error, Field, Goal, Result};

/// The most routers that are kept, and the bytes past which the older ones go.
const MOST_ROUTERS: usize = 4;
const ROUTER_BYTES: usize = 1 << 28;

/// The routers of the latest safes and costs, newest first. One that is asked again and again
/// prepares for later questions, so threads share them.
#[derive(Debug, Default)]
pub(crate) struct Routers(Mutex<Vec<(Option<CostRule>, Arc<Router>)>>);

impl Routers {
    pub(crate) fn get(&self, safe: &Safe, rule: Option<&CostRule>) -> Result<Arc<Router>> {
        // A router ignores the safe's own start, so safes that differ only in that share one.
        let safe = safe.clone().with_start(Code::ZERO)?;
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut costs = None;
        for (_, router) in latest.iter().filter(|(kept, _)| kept.as_ref() == rule) {
            if router.safe().is_given_as(&safe) {
                return Ok(router.clone());
            }
            costs = costs.or(router.costs().filter(|costs| costs.lock() == safe.lock()).cloned());
        }
        if let (Some(rule), None) = (rule, &costs) {
            let made = rule.on(safe.lock());
            costs = Some(made.map_err(|error| Error::from(error).in_field(Field::Costs))?);
        }
        let mut bytes = 0;
        latest.truncate(MOST_ROUTERS - 1);
        latest.retain(|(_, router)| {
            bytes += router.footprint() + router.safe().footprint();
            bytes <= ROUTER_BYTES
        });
        let router = Arc::new(Router::new(safe.unshared(), costs)?);
        latest.insert(0, (rule.cloned(), router.clone()));
        Ok(router)
    }
}

/// How much of a way is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only its target and its cost. With costs, its turns are then left out.
    Cost,
    Turns,
    Path,
}

impl Detail {
    pub(crate) fn of(wants_path: bool) -> Self {
        if wants_path { Self::Path } else { Self::Turns }
    }
}

/// Searches for the best way from any of the starts.
pub(crate) fn answer(
    router: &Router,
    starts: &Selection,
    goal: &Goal,
    detail: Detail,
    progress: Progress<'_>,
) -> Result<Answer> {
    let (targets, has_costs) = (goal.targets(), router.costs().is_some());
    let mut answer = Answer::no_way(router.safe().lock(), goal, Source::Live);
    // Only its path tells how many turns a cheapest way has.
    if detail == Detail::Path || detail == Detail::Turns && has_costs {
        if let Some(route) = router.route(starts, &targets, Some(progress))? {
            (answer.target, answer.cost) = (Some(route.target()), Some(route.cost()));
            answer.turns = Some(route.turns());
            answer.path = if detail == Detail::Path { route.into_path() } else { Vec::new() };
        }
    } else if let Some(nearest) = router.nearest(starts, &targets, Some(progress))? {
        (answer.target, answer.cost) = (Some(nearest.target), Some(nearest.cost));
        answer.turns = (!has_costs).then_some(nearest.cost as u32);
    }
    Ok(answer)
}
