//! The answer and its steps, which the page shows first.

use std::ops::ControlFlow;

use ninja_safe_core::{Distance, FreeTurns, Names, Progress, Walkthrough};
use ninja_safe_engine::Tables;
use serde::Serialize;

use crate::Puzzle;
use crate::limits::{MAP, PATH_SLOTS};
use crate::refusal::Result;

/// The page stops a search by ending its worker.
pub(crate) const UNWATCHED: Progress<'static> = &|_| ControlFlow::Continue(());

/// A shortest way, or that there is none.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Way {
    /// `None` if there is no way.
    pub turns: Option<u32>,
    /// The turns with nothing blocked, if that is known and there is such a way.
    pub free_turns: Option<u32>,
    /// Its length, in a maze that counts lengths.
    pub length: Option<f64>,
    /// The answer in one sentence.
    pub headline: String,
    /// The slots of each code in turn, from the start on. A very long way has only its first codes
    /// and steps, and the page asks for the rest when it gets there.
    pub(crate) path: Vec<u16>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Step {
    pub(crate) instruction: String,
    /// What each of its turns does, unless the instruction says that.
    pub(crate) effect: Option<String>,
    /// The move's place among the lock's.
    index: usize,
    /// The turns made by the end of this step, and the code that shows then.
    until: u32,
    to: String,
}

impl Puzzle {
    /// Finds a shortest way from the start, or from another code.
    ///
    /// # Errors
    ///
    /// If the puzzle has a fault, or the search passes its budget.
    pub fn solve(&self, from: Option<&[u16]>) -> Result<Way> {
        let (question, tables) = (self.question(from)?, &mut Tables::none());
        let explained = question.outline(tables, UNWATCHED)?;
        let way = explained.walkthrough();
        let wheels = way.rules().wheel_count();
        let path = Vec::from_iter(way.path().take(PATH_SLOTS / wheels).flatten());
        let length = match question.costs {
            Some(_) => {
                let (case, goal) = question.load_with_target(tables)?;
                case.safe.answer(goal, false, UNWATCHED)?.cost
            }
            None => None,
        };
        Ok(Way {
            turns: way.turns(),
            free_turns: explained.reasons().map(|why| why.free_turns).filter(|&n| n != u32::MAX),
            length,
            headline: explained.headline(),
            steps: steps(&way, &path, &self.names(way.rules())),
            path,
        })
    }

    /// Each code's turns, then each code's free turns, then the two ends of each blocked turn.
    /// `u32::MAX` is blocked and one less is cut off.
    ///
    /// # Errors
    ///
    /// If the puzzle has a fault, or its lock is too large for a map.
    pub fn distances(&self) -> Result<Vec<u32>> {
        let mut question = self.question(None)?;
        question.limit = Some(MAP);
        let case = question.load_safe(&mut Tables::none())?;
        let (safe, all) = (case.safe.safe()?, 0..case.safe.lock().size());
        let number = |distance: Distance| {
            distance.turns().unwrap_or(u32::MAX - u32::from(distance != Distance::BLOCKED))
        };
        let turns = safe.distances().within(all.clone());
        let free = FreeTurns::new(safe.lock(), safe.start()).within(all);
        let barred = safe.blocked_turns().flat_map(|(a, b)| [a.index(), b.index()]);
        Ok(turns.into_iter().chain(free).map(number).chain(barred).collect())
    }
}

/// The steps that end within `path`.
fn steps(way: &Walkthrough, path: &[u16], names: &Names) -> Vec<Step> {
    let (wheels, mut until) = (way.rules().wheel_count(), 0);
    let is_board = way.rules().board().is_some();
    let steps = way.steps().iter().map_while(|&run| {
        until += run.times.unsigned_abs();
        let to = path.chunks(wheels).nth(until as usize)?;
        Some(Step {
            instruction: names.instruction(run),
            effect: names.effect(run),
            index: run.index,
            until,
            to: if is_board { String::new() } else { names.place(to) },
        })
    });
    steps.collect()
}
