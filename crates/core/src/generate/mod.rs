//! Test cases that catch wrong solutions.
//!
//! Each kind of case has a module. It first makes a [`Sketch`]: the few walls that make a case that
//! kind, its target, and the codes that must stay open. Random blockages then make up the number.

mod amount;
mod detour;
mod draw;
mod edge;
mod maze;
mod nearby;
mod sealed;
mod series;
#[cfg(test)]
mod tests;
mod trap;
mod turns;

use std::sync::Arc;

pub use self::amount::Amount;
use self::draw::{Draw, Sketch};
use self::edge::WheelEnd;
use self::nearby::Nearby;
pub use self::series::Series;
use crate::{Code, Error, Lock, Safe};

/// What a generated case is meant to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Exactly the given number of blockages, drawn uniformly, never the start.
    Random,
    /// The target takes at least 4 turns more than with nothing blocked.
    Detour,
    /// There is no way, though the start is open and each end has an open neighbour.
    Sealed,
    /// The answer is as large as the generator can make it.
    Maze,
    /// By the case's number, in turn: the target is the start, the start is blocked, the start is
    /// walled in, the target is walled in, a wheel wraps round (or the target is at a slider's
    /// end), the farthest reachable code.
    Edge,
    /// A greedy search finds too long a way, and so does an A* that closes a code when it first
    /// sees it, with each of the usual ways to break ties.
    Trap,
    /// Exactly the given number of blocked turns, drawn uniformly, and no blocked code.
    RandomTurns,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Detour,
        Self::Sealed,
        Self::Maze,
        Self::Edge,
        Self::Trap,
        Self::RandomTurns,
    ];

    /// The kind's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Detour => "detour",
            Self::Sealed => "sealed",
            Self::Maze => "maze",
            Self::Edge => "edge",
            Self::Trap => "trap",
            Self::RandomTurns => "random-turns",
        }
    }
}

/// A numbered series of cases of one kind.
///
/// A case depends only on the generator's arguments and its number. [`Kind::Random`] cases also
/// stay the same across releases.
///
/// ```
/// use ninja_safe_core::{Code, Generator, Kind, Lock};
///
/// let generator = Generator::new(&Lock::default(), Code::ZERO, Kind::Sealed, 500, 0)?;
/// let (safe, target) = generator.case(7);
/// assert_eq!(safe.turns(target)?, None);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    blank: Safe,
    kind: Kind,
    blockages: u32,
    seed: u64,
    /// The smallest case that was found for the kind, for when a case's own tries all fail.
    smallest: Sketch,
    nearby: Option<Arc<Nearby>>,
    end: WheelEnd,
}

impl Generator {
    /// A generator of cases with at most `blockages` blockages.
    ///
    /// # Errors
    ///
    /// If that is too few for the kind or too many for the lock, or the lock has no such case.
    pub fn new(
        lock: &Lock,
        start: Code,
        kind: Kind,
        blockages: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        let blank = Safe::new(lock, start, [])?;
        let refuse = |reason, is_about_amount| Error::Generate {
            kind: kind.name(),
            reason,
            is_about_amount,
        };
        let most =
            if kind == Kind::RandomTurns { lock.turn_count() } else { u64::from(lock.size()) - 1 };
        if u64::from(blockages) > most {
            return Err(refuse(
                format!("the lock {lock} has room for {most} blockages at most"),
                true,
            ));
        }
        if kind == Kind::Trap && lock.is_linked() {
            lock.check_size("a trap on linked wheels", trap::MOST_LINKED)?;
        }
        let draws_anywhere = matches!(kind, Kind::Random | Kind::RandomTurns | Kind::Maze);
        let nearby =
            (!lock.is_grid() && !draws_anywhere).then(|| Arc::new(Nearby::of(lock, start.0)));
        let draw = &mut Draw::new(&blank, nearby.as_deref(), blockages, &[]);
        let smallest = match kind {
            Kind::Random | Kind::RandomTurns => Some(Sketch::default()),
            Kind::Detour => detour::smallest(draw),
            Kind::Sealed => sealed::smallest(draw),
            Kind::Maze => maze::smallest(draw),
            Kind::Edge => edge::smallest(draw),
            Kind::Trap => trap::smallest(draw),
        };
        let smallest = smallest.ok_or_else(|| refuse(shortage(draw, kind), false))?;
        let end = if kind == Kind::Edge { WheelEnd::of(draw) } else { WheelEnd::default() };
        if smallest.walls.len() > blockages as usize {
            let least = smallest.walls.len();
            return Err(refuse(
                format!("it needs at least {least} blockages on the lock {lock}"),
                true,
            ));
        }
        Ok(Self { blank, kind, blockages, seed, smallest, nearby, end })
    }

    /// The name of one case, as `KIND-BLOCKAGES-NUMBER`. An edge case's goes on to say what it
    /// tests, as in `edge-500-1-start-blocked`.
    pub fn name(&self, number: u64) -> String {
        let name = format!("{}-{}-{number}", self.kind.name(), self.blockages);
        if self.kind == Kind::Edge { format!("{name}-{}", self.end.name(number)) } else { name }
    }

    /// The safe and the target of one case. The target is never blocked.
    pub fn case(&self, number: u64) -> (Safe, Code) {
        let key = [self.kind as u64, self.blockages.into(), self.seed, number];
        let draw = &mut Draw::new(&self.blank, self.nearby.as_deref(), self.blockages, &key);
        match self.kind {
            Kind::Random => {
                let sketch = Sketch { target: self.blank.start().0, ..Sketch::default() };
                let safe = draw.fill(&sketch, self.blockages);
                let target = draw.open_code(&safe);
                (safe, target)
            }
            Kind::Detour => detour::case(draw, &self.smallest),
            Kind::Sealed => sealed::case(draw, &self.smallest),
            Kind::Maze => maze::case(draw),
            Kind::Edge => edge::case(draw, number, &self.smallest, &self.end),
            Kind::Trap => trap::case(draw, &self.smallest),
            Kind::RandomTurns => turns::case(draw),
        }
    }
}

/// Why no case of a kind was found.
fn shortage(draw: &Draw<'_>, kind: Kind) -> String {
    let (lock, start) = (draw.lock, draw.lock.spell(Code(draw.start)));
    let or = if kind == Kind::Trap { ", too thin, or of too many wheels" } else { "" };
    match draw.nearby {
        _ if lock.neighbours(draw.start).is_empty() => {
            format!("no move of the lock {lock} can be made from the start {start}")
        }
        None => format!("the lock {lock} is too small{or}"),
        Some(_) if lock.is_large() => {
            format!("the moves of the lock {lock} leave too little room near the start {start}")
        }
        Some(_) => format!(
            "the lock {lock} is too small{or}, or its moves leave too little room from the start {start}"
        ),
    }
}
