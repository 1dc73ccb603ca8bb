//! A maze as the page keeps it: the text that the command would read, and how to move in it.

use ninja_safe_core::{CostRule, Lock, Rules};
use ninja_safe_engine::{Case, Description, Input};
use ninja_safe_formats::Format;
use serde::{Deserialize, Serialize};

use crate::Slots;
use crate::limits::MAZE;
use crate::refusal::Result;

pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = b'.';
pub(crate) const START: u8 = b'S';
pub(crate) const TARGET: u8 = b'E';

/// A grid of walls, starts and targets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Maze {
    /// The number of rows.
    pub rows: usize,
    /// The cells in a row.
    pub columns: usize,
    /// A character for each cell, row by row: `#`, `.`, `S` or `E`.
    pub cells: String,
    /// Whether a step may be diagonal.
    pub is_diagonal: bool,
    /// Whether such a step may pass the corner of a wall.
    pub cuts_corners: bool,
    /// Whether the way is the shortest in length, and not in steps.
    pub has_lengths: bool,
}

impl Maze {
    /// The maze of a case whose lock is its rows and its columns. The engine starts a grid that
    /// marks no start at its first cell, so that is marked unless it is a wall.
    pub(crate) fn of(case: &Case) -> Result<Self> {
        let (safe, lock) = (&case.safe, case.safe.lock());
        MAZE.check(lock)?;
        // A scenario's ends may share a cell with each other or with a wall, which a drawing cannot show.
        match case.target.filter(|_| case.ends.costs.is_some()) {
            Some(target) if safe.is_blocked(target) || safe.is_blocked(safe.start()) => {
                return Err("This case starts or ends in a wall, so its answer is -1.".into());
            }
            Some(target) if target == safe.start() => {
                return Err("This case starts at its target, so its answer is 0.".into());
            }
            _ => {}
        }
        let mut cells = vec![FLOOR; lock.size() as usize];
        let starts = case.ends.starts.clone().unwrap_or_else(|| safe.start().into());
        starts.codes().for_each(|code| cells[code.index() as usize] = START);
        for targets in case.goal().iter().map(|goal| goal.targets()) {
            targets.codes().for_each(|code| cells[code.index() as usize] = TARGET);
        }
        safe.blocked().for_each(|code| cells[code.index() as usize] = WALL);
        let columns = lock.slots().last().unwrap_or(1) as usize;
        Ok(Self {
            rows: cells.len() / columns,
            columns,
            cells: String::from_utf8(cells)?,
            is_diagonal: lock.is_linked(),
            cuts_corners: lock.is_linked() && case.cuts_corners && !safe.has_blocked_turns(),
            has_lengths: case.ends.costs.is_some(),
        })
    }

    /// Refuses a size that is past the limits.
    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<()> {
        let longest = Lock::MAX_SLOTS as usize;
        if [rows, columns].iter().any(|side| !(2..=longest).contains(side)) {
            return Err(format!("A maze has from 2 to {longest} rows, and as many columns.").into());
        }
        let most = MAZE.codes as usize;
        match rows * columns <= most {
            true => Ok(()),
            false => Err(format!("A maze on this page has up to {most} cells.").into()),
        }
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        Self::check_size(self.rows, self.columns)?;
        let is_known = |cell| [WALL, FLOOR, START, TARGET].contains(&cell);
        if self.cells.len() != self.rows * self.columns || !self.cells.bytes().all(is_known) {
            return Err("The cells do not fit the maze.".into());
        }
        let moves = if self.is_diagonal { ":diagonal" } else { "" };
        Ok(format!("{}sx{}s{moves}", self.rows, self.columns).parse::<Rules>()?.dashed())
    }

    /// The first cell with this mark.
    pub(crate) fn find(&self, mark: u8) -> Option<Slots> {
        let at = self.cells.find(char::from(mark))?;
        Some(vec![(at / self.columns) as u16, (at % self.columns) as u16])
    }

    /// As a text maze.
    pub(crate) fn text(&self) -> Vec<u8> {
        let rows = self.cells.as_bytes().chunks(self.columns.max(1));
        rows.flat_map(|row| [row, b"\n"]).collect::<Vec<_>>().concat()
    }

    pub(crate) fn forbids_corners(&self) -> bool {
        self.is_diagonal && !self.cuts_corners
    }

    /// Without diagonal steps, the length of a way is its number of steps.
    pub(crate) fn has_costs(&self) -> bool {
        self.is_diagonal && self.has_lengths
    }

    pub(crate) fn question(&self) -> Description {
        let mut question = Description::default();
        question.inputs.push(Input::bytes("maze", self.text()));
        question.costs = self.has_costs().then_some(CostRule::Length);
        let reading = &mut question.reading;
        (reading.format, reading.routes) = (Some(Format::Grid), true);
        reading.grid.moves = self.is_diagonal.then(|| "diagonal".into());
        reading.no_corner_cutting = self.forbids_corners();
        question
    }
}
