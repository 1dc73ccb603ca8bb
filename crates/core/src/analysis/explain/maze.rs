//! An explanation for someone who has a maze: the maze with the way marked, and rows, columns and
//! directions in place of codes and moves.

use std::fmt;

use super::words::Lines;
use super::{Cause, Explanation, Names, Walkthrough};
use crate::wording::counted;
use crate::{Code, Safe, Selection};

/// The most rows and columns of a maze that is drawn as text, which is about what a terminal shows.
const LARGEST: [u32; 2] = [100, 160];
/// A longer list of cells is cut short.
const MOST_LISTED: usize = 4;

/// A safe of two wheels, which are its rows and its columns, with where a way may begin and end.
#[derive(Clone, Debug)]
pub struct Maze {
    safe: Safe,
    starts: Selection,
    targets: Selection,
}

impl Maze {
    /// `None` unless the safe's lock has two wheels.
    pub fn new(safe: &Safe, starts: Selection, targets: Selection) -> Option<Self> {
        (safe.lock().wheel_count() == 2).then(|| Self { safe: safe.clone(), starts, targets })
    }

    /// The answer in one sentence.
    pub fn headline(&self, way: &Walkthrough) -> String {
        let names = Names::of_maze(way.rules());
        let (start, target) = (names.place(way.start()), way.target().map(|t| names.place(t)));
        match (way.turns(), target) {
            (Some(turns), Some(target)) => {
                let steps = counted(turns, "step");
                format!("The shortest way from {start} to {target} takes {steps}.")
            }
            (_, Some(target)) if self.starts.single().is_some() => {
                format!("No way leads from {start} to {target}, so the answer is -1.")
            }
            _ => "No way leads from a start to a target, so the answer is -1.".into(),
        }
    }

    /// The sentences that say why, for a front that shows the rest its own way.
    pub fn reasons<'a>(&'a self, why: &'a Explanation) -> impl fmt::Display {
        let names = Names::of_maze(why.lock.rules());
        Lines(move |f: &mut fmt::Formatter<'_>| self.write_reasons(f, why, &names))
    }

    /// The answer, the maze if it is small, the steps and any reasons, as lines of text.
    pub fn worded<'a>(
        &'a self,
        way: &'a Walkthrough,
        why: Option<&'a Explanation>,
    ) -> impl fmt::Display {
        Lines(move |f: &mut fmt::Formatter<'_>| {
            let names = Names::of_maze(way.rules());
            writeln!(f, "{}", self.headline(way))?;
            writeln!(f, "Rows and columns count from 0, at the top left.")?;
            self.draw(f, way, why.map_or(&[], |why| &why.lift))?;
            way.write_steps(f, &names)?;
            why.map_or(Ok(()), |why| self.write_reasons(f, why, &names))
        })
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>, way: &Walkthrough, lift: &[Code]) -> fmt::Result {
        let lock = self.safe.lock();
        if lock.slots().zip(LARGEST).any(|(slots, most)| slots > most) {
            return Ok(());
        }
        let mut cells = Vec::from_iter(lock.codes().map(|code| match code {
            _ if lift.contains(&code) => '!',
            _ if self.safe.is_blocked(code) => '#',
            _ if self.starts.contains(code) => 'S',
            _ if self.targets.contains(code) => 'E',
            _ => '.',
        }));
        for code in way.path().filter_map(|code| lock.code_at(code.into_iter().map(u32::from))) {
            let cell = &mut cells[code.index() as usize];
            *cell = if *cell == '.' { '*' } else { *cell };
        }
        writeln!(f)?;
        let mut rows = cells.chunks(lock.wheels()[1].slots as usize);
        rows.try_for_each(|row| writeln!(f, "  {}", String::from_iter(row)))
    }

    fn write_reasons(
        &self,
        f: &mut fmt::Formatter<'_>,
        why: &Explanation,
        names: &Names,
    ) -> fmt::Result {
        let listed = |cells: &[Code]| {
            let place = |&code| names.place(&why.lock.slot_list(code));
            let mut places = Vec::from_iter(cells.iter().take(MOST_LISTED).map(place));
            if cells.len() > MOST_LISTED {
                places.push(format!("and {}", counted(cells.len() - MOST_LISTED, "other")));
            }
            places.join("; ")
        };
        match why.turns {
            Some(0) => return Ok(()),
            Some(_) => {
                writeln!(f, "\nWith no walls it would take {}.", counted(why.free_turns, "step"))?;
                match &*why.shortest_paths {
                    "1" => writeln!(f, "No other way is as short."),
                    count if (1..=18).contains(&count.len()) => {
                        writeln!(f, "There are {} of this length.", counted(count, "way"))
                    }
                    _ => writeln!(f, "There are at least 10^18 ways of this length."),
                }?;
            }
            None => writeln!(f, "\n{}", cause(why.cause))?,
        }
        if let Some(seal @ [_, ..]) = why.seal.as_deref() {
            let walls = counted(seal.len(), "more wall");
            writeln!(f, "{walls} would leave no way: {}.", listed(seal))?;
        }
        // A blocked turn has no cell to name, and opening the walls alone would not be enough.
        if !why.lift.is_empty() && why.lift_turns.is_empty() {
            let walls = counted(why.lift.len(), "wall");
            writeln!(f, "Taking out {walls} would open a way: {}.", listed(&why.lift))?;
        }
        Ok(())
    }
}

fn cause(cause: Option<Cause>) -> &'static str {
    match cause {
        Some(Cause::StartBlocked) => "The start is a wall.",
        Some(Cause::TargetBlocked) => "The target is a wall.",
        Some(Cause::StartWalledIn { .. }) => "The start is walled in.",
        Some(Cause::TargetWalledIn { .. }) => "The target is walled in.",
        _ => "The moves would not lead there even with no walls.",
    }
}
