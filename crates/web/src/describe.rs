//! All that can be said of a puzzle without a search.

use ninja_safe_core::{Lock, Names, Rules};
use serde::{Deserialize, Serialize};

use crate::edit::Shape;
use crate::fields::notation;
use crate::limits::MAP;
use crate::maze::{START, TARGET};
use crate::refusal::Result;
use crate::{Puzzle, Refusal, Slots};

/// What each part of a puzzle means, or what is wrong with it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Description {
    pub(crate) lock: Option<Described>,
    /// The first, if a maze has several.
    pub(crate) start: Option<Slots>,
    pub(crate) target: Option<Slots>,
    /// The puzzle can be searched if there are none.
    pub(crate) faults: Vec<Fault>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Described {
    notation: String,
    is_maze: bool,
    shape: Shape,
    letters: Vec<String>,
    /// What a player calls each move, forwards and backwards.
    move_names: Vec<(String, String)>,
    /// If each wheel leads a move of its own, as a chest's sliders do, its step in that move.
    own_steps: Option<Vec<i32>>,
    board: Option<Board>,
    /// The number of codes, if they are few enough for a map.
    pub(crate) map_size: Option<u32>,
}

/// A board of Lights Out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Board {
    /// The number of rows.
    pub rows: usize,
    /// The lights in a row.
    pub columns: usize,
    /// The states of a light, of which 0 is off.
    pub states: u32,
    /// Whether opposite edges touch.
    pub wraps: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Fault {
    pub(crate) field: Field,
    /// `None` if all that is wrong is that it has not been given.
    pub(crate) reason: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Field {
    Lock,
    Start,
    Target,
    Blocked,
}

impl Puzzle {
    /// Reads every part. The time this takes follows the text, not the lock's size.
    pub fn describe(&self) -> Description {
        let mut said = Description::default();
        let Some(rules) = said.noted(Field::Lock, self.rules().map(Some)) else { return said };
        let (start, target) = match self {
            Self::Lock(fields) => (fields.read_start(&rules).map(Some), fields.read_target(&rules)),
            Self::Maze(maze) => (Ok(maze.find(START)), Ok(maze.find(TARGET))),
        };
        said.start = said.noted(Field::Start, start);
        said.target = said.noted(Field::Target, target);
        if let Self::Lock(fields) = self {
            said.noted(Field::Blocked, fields.read_blocked(&rules).map(Some));
        }
        said.lock =
            Some(Described::new(&rules, &self.names(&rules), matches!(self, Self::Maze(_))));
        said
    }
}

impl Description {
    /// What a field holds, or else a note of its fault.
    fn noted<T>(&mut self, field: Field, read: Result<Option<T>>) -> Option<T> {
        let reason = match read {
            Ok(Some(value)) => return Some(value),
            other => other.err(),
        };
        self.faults.push(Fault { field, reason });
        None
    }
}

impl Described {
    fn new(rules: &Rules, names: &Names, is_maze: bool) -> Self {
        let (shape, moves) = (Shape::of(rules), 0..rules.moves().len());
        let board = rules.board().map(|board| Board {
            rows: board.height,
            columns: board.width,
            states: board.states,
            wraps: board.wraps,
        });
        Self {
            notation: notation(rules),
            is_maze,
            letters: (0..rules.wheel_count()).map(Lock::letter).collect(),
            move_names: moves
                .map(|at| (names.of_move(at, false), names.of_move(at, true)))
                .collect(),
            own_steps: shape.own_steps().filter(|_| !is_maze),
            shape,
            board,
            map_size: rules.lock().ok().map(|lock| lock.size()).filter(|&size| size <= MAP.codes),
        }
    }
}
