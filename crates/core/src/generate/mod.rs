//! Test cases that catch wrong solutions.

mod detour;
mod draw;
mod edge;
mod maze;
mod sealed;
#[cfg(test)]
mod tests;
mod trap;

use draw::{Draw, Sketch};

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
    /// walled in, the target is walled in, a wheel wraps round, the farthest reachable code.
    Edge,
    /// A greedy search finds too long a way, and so does an A* that closes a code when it first
    /// sees it, with each of the usual ways to break ties.
    Trap,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Random, Self::Detour, Self::Sealed, Self::Maze, Self::Edge, Self::Trap];

    /// The kind's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Detour => "detour",
            Self::Sealed => "sealed",
            Self::Maze => "maze",
            Self::Edge => "edge",
            Self::Trap => "trap",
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
}

impl Generator {
    /// A generator of cases with at most `blockages` blockages.
    ///
    /// # Errors
    ///
    /// If that is too few for the kind or too many for the lock, or the lock is too small.
    pub fn new(
        lock: &Lock,
        start: Code,
        kind: Kind,
        blockages: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        let blank = Safe::new(lock, start, [])?;
        let refuse = |reason| Error::Generate { kind: kind.name(), reason };
        if blockages >= lock.size() {
            let most = lock.size() - 1;
            return Err(refuse(format!("the lock {lock} has room for {most} blockages at most")));
        }
        let draw = &mut Draw::new(&blank, blockages, &[]);
        let smallest = match kind {
            Kind::Random => Some(Sketch::default()),
            Kind::Detour => detour::smallest(draw),
            Kind::Sealed => sealed::smallest(draw),
            Kind::Maze => Some(maze::smallest(draw)),
            Kind::Edge => edge::smallest(draw),
            Kind::Trap => trap::smallest(draw),
        };
        let smallest = smallest.ok_or_else(|| {
            let or = if kind == Kind::Trap { ", too thin, or of too many wheels" } else { "" };
            refuse(format!("the lock {lock} is too small{or}"))
        })?;
        if smallest.walls.len() > blockages as usize {
            let least = smallest.walls.len();
            return Err(refuse(format!("it needs at least {least} blockages on the lock {lock}")));
        }
        Ok(Self { blank, kind, blockages, seed, smallest })
    }

    /// The name of one case, as `KIND-BLOCKAGES-NUMBER`. An edge case's goes on to say what it
    /// tests, as in `edge-500-1-start-blocked`.
    pub fn name(&self, number: u64) -> String {
        let name = format!("{}-{}-{number}", self.kind.name(), self.blockages);
        if self.kind == Kind::Edge { format!("{name}-{}", edge::name(number)) } else { name }
    }

    /// The safe and the target of one case. The target is never blocked.
    pub fn case(&self, number: u64) -> (Safe, Code) {
        let key = [self.kind as u64, self.blockages.into(), self.seed, number];
        let draw = &mut Draw::new(&self.blank, self.blockages, &key);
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
            Kind::Edge => edge::case(draw, number),
            Kind::Trap => trap::case(draw, &self.smallest),
        }
    }
}
