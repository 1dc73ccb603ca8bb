//! Grids: mazes, maps, pictures and arrays. Each cell is a code of a lock of sliders, whose first
//! wheel is the row. The readers fill a bit for each cell, and those bits become the safe.

mod cells;
mod drawing;
pub(crate) mod map;
pub(crate) mod maze;
pub(crate) mod npy;
pub(crate) mod png;
pub(crate) mod recognise;
pub(crate) mod scenario;

use std::fmt::Display;

use ninja_safe_core::{Code, Lock, SafeBuilder, Selection};

use crate::Format;
use crate::case::{Naming, Origin, Parsed};
use crate::context::Context;
use crate::error::{ErrorKind, Fault, NO_LINE, Remedy, Result};

/// How a grid becomes a safe. By default nothing wraps round, and a move goes along one axis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridOptions {
    /// The characters of a text maze that are walls. All others are then open.
    pub walls: Option<String>,
    /// Whether blocked and open cells change places. A maze's starts and targets stay open.
    pub invert: bool,
    /// The letters of the wheels that wrap round. If empty, all do.
    pub wrap: Option<String>,
    /// The moves, as they are written after a lock's colon: `diagonal`, or `A,B,A+B`.
    pub moves: Option<String>,
    /// Whether these options serve several inputs, so that an input which is no grid ignores them.
    pub are_shared: bool,
}

impl GridOptions {
    /// Whether any option is set that only a grid can meet.
    pub fn is_set(&self) -> bool {
        *self != Self::default() && !self.are_shared
    }
}

/// A grid that has been read.
pub(crate) struct Grid {
    lock: Lock,
    /// A bit for each code, which is set if its cell is a wall.
    walls: Vec<u64>,
    starts: Vec<Code>,
    targets: Vec<Code>,
    origin: Origin,
}

impl Grid {
    fn new(lock: Lock, walls: Vec<u64>) -> Self {
        Self { lock, walls, starts: Vec::new(), targets: Vec::new(), origin: Origin::Grid }
    }

    /// The case that the grid holds.
    pub(crate) fn into_case(self, context: &Context) -> Result<Parsed> {
        let Self { lock, mut walls, starts, targets, origin } = self;
        if context.wants_targets() && targets.is_empty() {
            let message = "found a grid with no target; in a text maze, E, G or T marks one";
            return Err(Fault::new(NO_LINE, message).with(Remedy::GiveTarget));
        }
        if context.options.grid.invert {
            walls.iter_mut().for_each(|word| *word = !*word);
            for mark in starts.iter().chain(&targets).map(|code| code.index() as usize) {
                walls[mark / 64] &= !(1 << (mark % 64));
            }
        }
        let start = starts.first().copied().unwrap_or(Code::ZERO);
        let safe = context.safe(SafeBuilder::from_bits(&lock, walls), start, NO_LINE)?;
        let safe = if origin == Origin::Map { safe.without_corner_cutting() } else { safe };
        let mut case = Parsed::numbered(safe, targets.first().copied());
        let several = |codes: Vec<Code>| {
            (codes.len() > 1).then(|| Selection::new(&lock, codes, []).ok()).flatten()
        };
        (case.ends.starts, case.ends.targets) = (several(starts), several(targets));
        Ok(Parsed { name: Naming::Stem, origin, ..case })
    }
}

/// The lock of a grid with axes of these lengths. It is asked for before any cell is decoded, since
/// it refuses a grid that is past the limits.
fn lock_of(shape: &[u64], usual_moves: Option<&str>, context: &Context) -> Result<Lock> {
    context.check_not_huge(Format::Grid, NO_LINE)?;
    let size = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(" x ");
    // A wheel has at least two slots, and an axis of one cell needs none.
    let axes: Vec<u64> = shape.iter().copied().filter(|&len| len != 1).collect();
    let cells = axes.iter().fold(1, |cells: u64, &len| cells.saturating_mul(len));
    if cells < 2 {
        return Err(Fault::new(NO_LINE, "found a grid of fewer than two cells"));
    } else if cells > Lock::MAX_SIZE.into() || axes.iter().any(|&len| len > Lock::MAX_SLOTS.into())
    {
        return Err(past_limit(NO_LINE, format_args!("a grid of {size}")));
    }
    let GridOptions { wrap, moves, .. } = &context.options.grid;
    match &context.options.lock {
        Some(_) if wrap.is_some() || moves.is_some() => {
            Err(bad_option("found both a lock and a grid's wrap or moves, expected only one"))
        }
        Some(lock) if lock.slots().map(u64::from).eq(axes.iter().copied()) => Ok(lock.dashed()),
        Some(lock) => {
            let message = format!("found a grid of {size}, but the lock asked for is {lock}");
            Err(Fault::new(NO_LINE, message).with(Remedy::SetLock))
        }
        None => {
            let mut text = wheels(&axes, wrap.as_deref())?;
            text.extend(moves.as_deref().or(usual_moves).map(|moves| format!(":{moves}")));
            Ok(text.parse::<Lock>().map_err(bad_option)?.dashed())
        }
    }
}

/// The wheels in a lock's notation, such as `30sx40`.
fn wheels(axes: &[u64], wrap: Option<&str>) -> Result<String> {
    let letters = wrap.unwrap_or_default().replace([',', ' '], "").to_ascii_uppercase();
    let last = char::from(b'A' + axes.len().min(26) as u8 - 1);
    if letters.contains(|letter| !('A'..=last).contains(&letter)) {
        return Err(bad_option(format!(
            "found {letters:?} to wrap, expected wheels from A to {last}"
        )));
    }
    let wraps = |letter| wrap.is_some() && (letters.is_empty() || letters.contains(letter));
    let wheel = |(len, letter)| format!("{len}{}", if wraps(letter) { "" } else { "s" });
    Ok(axes.iter().zip('A'..).map(wheel).collect::<Vec<_>>().join("x"))
}

fn past_limit(line: u64, found: impl Display) -> Fault {
    let limit = "32768 cells along an axis and 2^30 in all";
    Fault::new(line, format!("found {found}, which is past the limit of {limit}"))
}

pub(crate) fn bad_option(message: impl Display) -> Fault {
    Fault { kind: ErrorKind::Grid, ..Fault::new(NO_LINE, message) }
}
