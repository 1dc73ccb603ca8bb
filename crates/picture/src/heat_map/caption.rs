//! The title of a heat map, and the line under it.

use super::walls::Walls;
use super::{BLOCKED_LENGTH, HeatMap, Show};
use crate::words::{self, counted};

/// The characters that the lock may take under the title.
const LOCK_ROOM: usize = 120;

impl HeatMap {
    pub(super) fn title(&self) -> String {
        let name = self.name.as_deref().map(words::name);
        let title = match self.show {
            Show::Maze => name.unwrap_or_else(|| "Maze".into()),
            show => {
                let plain = if self.costs.is_some() { "Costs" } else { "Turns" };
                let what = if show == Show::Detour { "Detours" } else { plain };
                let start = match self.starts.single() {
                    Some(start) => self.slice.lock().spell(start),
                    None => counted(self.open_starts().count(), "open start"),
                };
                format!(
                    "{what} from {start}{}",
                    name.map_or(String::new(), |name| format!(" in {name}"))
                )
            }
        };
        if self.slice.is_whole() { title } else { format!("{title}, at {}", self.slice) }
    }

    pub(super) fn subtitle(&self, walls: &Walls, is_sampled: bool) -> String {
        let mut sentences = vec![self.contents(walls)];
        sentences.extend(self.answer());
        sentences.extend(is_sampled.then(|| "Each pixel shows one of several codes.".into()));
        sentences.join(" ")
    }

    fn contents(&self, walls: &Walls) -> String {
        if let (Show::Maze, [rows, columns], false) =
            (self.show, &self.slice.free[..], walls.are_lost)
        {
            let (rows, columns) = (rows.slots as usize, columns.slots as usize);
            return format!("{} by {}.", counted(rows, "row"), counted(columns, "column"));
        }
        let count = |mark| self.lengths.iter().filter(|&&length| length == mark).count();
        let (turns, are_lost) = match self.safe {
            Some(_) => (walls.count, walls.are_lost),
            None => (self.blocked_turns as usize, true),
        };
        let blocked = match (count(BLOCKED_LENGTH), turns) {
            (codes, 0) => counted(codes, "blockage"),
            (codes, turns) => format!(
                "{}, {}{}",
                counted(codes, "blocked code"),
                counted(turns, "blocked turn"),
                if are_lost { " (not drawn)" } else { "" }
            ),
        };
        let lock = words::lock(self.slice.lock(), LOCK_ROOM);
        let scope = if self.slice.is_whole() { "," } else { ". This slice has" };
        format!("Lock {lock}{scope} {blocked}, {} cut off.", counted(count(f64::INFINITY), "code"))
    }

    /// What the way to the targets takes, if there are any.
    fn answer(&self) -> Option<String> {
        let (lock, target) = (self.slice.lock(), self.targets.as_ref()?.single());
        let (Some(&from), Some(&to)) = (self.path.first(), self.path.last()) else {
            return Some(match target {
                Some(_) if self.show == Show::Maze => "The target cannot be reached.".into(),
                Some(target) => format!("{} cannot be reached.", lock.spell(target)),
                None => "No target can be reached.".into(),
            });
        };
        let turn = if self.show == Show::Maze { "step" } else { "turn" };
        let length = words::length(self.path.len() - 1, turn, self.path_cost);
        let to = match target {
            _ if self.show == Show::Maze => return Some(format!("The path {length}.")),
            Some(_) => lock.spell(to),
            None => format!("The nearest target, {},", lock.spell(to)),
        };
        Some(match self.starts.single() {
            Some(_) => format!("{to} {length}."),
            None => format!("{to} {length} from {}.", lock.spell(from)),
        })
    }
}
