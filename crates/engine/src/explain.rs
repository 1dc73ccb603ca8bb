//! Explains the answer for one target, on a lock of any size.

use ninja_safe_core::{Budget, Code, Explanation, Maze, Names, Progress, Rules, Walkthrough};

use crate::description::no_target;
use crate::{Description, Goal, Input, LoadedSafe, Remedy, Result, Tables, guarded, huge};

/// Past this many codes, the search of the whole lock that an outline needs is no longer quick.
const MOST_OUTLINED: u32 = 1 << 20;

/// How much of an explanation is wanted.
#[derive(Clone, Copy)]
enum Depth {
    Outline,
    Full,
}

/// The steps to a target, and as many of the reasons as the lock's size allows.
#[derive(Clone, Debug)]
pub enum Explained {
    /// For one start and one target, on a lock of up to [`Explanation::MAX_SIZE`] codes.
    Full(Box<Explanation>),
    /// Between the start and the target that the path joins, of several. Only its way is shown, since
    /// its reasons would not hold for the others.
    Joined(Box<Explanation>),
    /// Only the way.
    Brief(Walkthrough),
    /// Any of those for a grid of rows and columns, which has words of its own.
    Maze(Box<(Maze, Explained)>),
}

impl Explained {
    /// The lock's wheels and moves.
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Full(why) | Self::Joined(why) => why.lock.rules(),
            Self::Brief(way) => way.rules(),
            Self::Maze(maze) => maze.1.rules(),
        }
    }

    /// Only the way.
    pub fn walkthrough(&self) -> Walkthrough {
        match self {
            Self::Full(why) | Self::Joined(why) => why.walkthrough(),
            Self::Brief(way) => way.clone(),
            Self::Maze(maze) => maze.1.walkthrough(),
        }
    }

    /// The answer in one sentence.
    pub fn headline(&self) -> String {
        match self {
            Self::Full(why) if why.has_blockages || self.rules().board().is_none() => {
                why.headline()
            }
            Self::Maze(maze) => maze.0.headline(&self.walkthrough()),
            _ => self.walkthrough().headline(),
        }
    }

    /// The reasons, if there are any.
    pub fn reasons(&self) -> Option<&Explanation> {
        match self {
            Self::Full(why) => Some(why),
            Self::Joined(_) | Self::Brief(_) => None,
            Self::Maze(maze) => maze.1.reasons(),
        }
    }

    /// As lines of text.
    pub fn to_text(&self, names: &Names) -> String {
        match self {
            Self::Full(why) => why.worded(names).to_string(),
            Self::Joined(_) | Self::Brief(_) => self.walkthrough().worded(names).to_string(),
            Self::Maze(maze) if names.are_given() => maze.1.to_text(names),
            Self::Maze(maze) => maze.0.worded(&self.walkthrough(), self.reasons()).to_string(),
        }
    }

    /// As one JSON object.
    ///
    /// # Errors
    ///
    /// If the lock is huge, and the codes of the path would pass the budget.
    pub fn to_json(&self, names: &Names, budget: Budget) -> Result<String> {
        guarded(|| match self {
            Self::Full(why) => Ok(why.to_json_with(names)),
            Self::Joined(why) => Ok(why.to_brief_json(names)),
            Self::Brief(way) if way.rules().is_huge() => {
                huge::check_path(way, budget).map(|()| way.to_json(names))
            }
            Self::Brief(way) => Ok(way.to_json(names)),
            Self::Maze(maze) => maze.1.to_json(names, budget),
        })
    }
}

impl LoadedSafe {
    /// The way to a goal, with all the reasons where they can be had.
    ///
    /// # Errors
    ///
    /// As any of its questions.
    pub fn explain_any(&self, goal: Goal, progress: Progress<'_>) -> Result<Explained> {
        self.explain_to(Depth::Full, goal, progress)
    }

    fn explain_to(&self, depth: Depth, goal: Goal, progress: Progress<'_>) -> Result<Explained> {
        let maze = match self.is_grid {
            true => Maze::new(self.safe()?, self.starts(), goal.targets()),
            false => None,
        };
        let size = self.lock().size();
        let explained = match (goal.code().filter(|_| !self.is_routed()), depth) {
            (Some(target), Depth::Full) if size <= Explanation::MAX_SIZE => {
                Explained::Full(Box::new(self.search(progress, |search| search.explain(target))?))
            }
            (Some(target), Depth::Outline) if size <= MOST_OUTLINED => {
                Explained::Full(Box::new(self.search(progress, |search| search.outline(target))?))
            }
            (Some(target), _) => {
                Explained::Brief(self.search(progress, |search| search.walkthrough(target))?)
            }
            (None, _) => self.explain_route(goal, progress)?,
        };
        Ok(match maze {
            Some(maze) => Explained::Maze(Box::new((maze, explained))),
            None => explained,
        })
    }

    fn explain_route(&self, goal: Goal, progress: Progress<'_>) -> Result<Explained> {
        let (lock, found) = (self.lock(), self.answer(goal, true, progress)?);
        let counts_turns = !self.has_costs() && lock.size() <= Explanation::MAX_SIZE;
        match (found.path.first(), found.path.last()) {
            (Some(&start), Some(&target)) if counts_turns => {
                let safe = Self::from(self.safe()?.clone().with_start(start)?);
                let mut why = safe.search(progress, |search| search.outline(target))?;
                why.lock = lock.clone();
                Ok(Explained::Joined(Box::new(why)))
            }
            _ => {
                // With no way, the start that is named should be one that counted.
                let (safe, starts) = (self.safe()?, self.starts());
                let start = starts.codes().find(|&code| !safe.is_blocked(code));
                let start = start.unwrap_or(self.start());
                Ok(Explained::Brief(Walkthrough::along(lock, start, found.target, &found.path)))
            }
        }
    }
}

impl Description {
    /// Explains the answer for its target. On a board of Lights Out that is all zeros unless given.
    ///
    /// # Errors
    ///
    /// As [`load_with_target`](Self::load_with_target), or if the search is cancelled or passes its budget.
    pub fn explain(&self, tables: &mut Tables, progress: Progress<'_>) -> Result<Explained> {
        self.explain_to(Depth::Full, tables, progress)
    }

    /// As [`explain`](Self::explain), with only what is quick to find: no culprits and no seal, and
    /// past 2^20 codes only the way.
    ///
    /// # Errors
    ///
    /// As `explain`.
    pub fn outline(&self, tables: &mut Tables, progress: Progress<'_>) -> Result<Explained> {
        self.explain_to(Depth::Outline, tables, progress)
    }

    fn explain_to(
        &self,
        depth: Depth,
        tables: &mut Tables,
        progress: Progress<'_>,
    ) -> Result<Explained> {
        let (case, goal) = match self.load_to_explain(tables) {
            Ok(loaded) => loaded,
            Err(error) => {
                let (safe, target) = self.resume(error)?;
                let target = target.or_else(|| safe.safe.rules().usual_target());
                return safe
                    .walkthrough(&target.ok_or_else(no_target)?, progress)
                    .map(Explained::Brief);
            }
        };
        case.explain_to(depth, goal, progress)
    }

    fn load_to_explain(&self, tables: &mut Tables) -> Result<(LoadedSafe, Goal)> {
        let (case, goal) = match self.load_with_target(tables) {
            Err(error)
                if error.remedy() == Some(Remedy::GiveTarget)
                    && self.inputs.iter().all(Input::is_repeatable) =>
            {
                let case = self.load_safe(tables)?;
                case.safe.lock().rules().usual_target().ok_or(error)?;
                (case, Code::ZERO.into())
            }
            loaded => loaded?,
        };
        // An explanation counts turns, so a scenario's lengths would make it call a longer way the shortest.
        match self.costs.is_none() && case.safe.has_costs() {
            true => Ok((case.safe.with_routes(None, None)?, goal)),
            false => Ok((case.safe, goal)),
        }
    }
}

#[test]
fn a_board_in_memory_needs_no_target() {
    let board = br#"{"lock": "lights:3x3", "start": "110100000", "blocked": []}"#;
    let inputs = vec![Input::bytes("board.json", *board)];
    let (mut description, mut tables) =
        (Description { inputs, ..Default::default() }, Tables::none());
    let mut turns = |description: &Description| {
        description.explain(&mut tables, crate::SILENT).unwrap().walkthrough().turns()
    };
    assert_eq!(turns(&description), Some(1));
    description.inputs = vec![Input::bytes("none.txt", *b"111111111\n")];
    description.reading.set_lock(&"lights:3x3".parse().unwrap());
    description.reading.start = Some("110100000".into());
    assert_eq!(turns(&description), Some(1));
}
