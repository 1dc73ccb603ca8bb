//! The command line that matches a puzzle.

use std::hash::{DefaultHasher, Hash, Hasher};

use ninja_safe_core::Lock;
use serde::Serialize;

use crate::fields::notation;
use crate::refusal::Result;
use crate::{Fields, Maze, Puzzle};

/// Windows's shell takes lines of up to 8,191 characters.
const LONGEST: usize = 8000;

/// A line for a terminal, and any file that it reads.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Command {
    pub(crate) line: String,
    pub(crate) file: Option<SavedFile>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct SavedFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl SavedFile {
    /// The name follows the text, so that a line never reads a file that was saved for another.
    fn new(stem: &str, text: String) -> Self {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        Self { name: format!("{stem}-{:08x}.txt", hasher.finish() as u32), text }
    }
}

impl Puzzle {
    /// The command that gives this puzzle's answer.
    ///
    /// # Errors
    ///
    /// If the puzzle has a fault.
    pub fn command(&self) -> Result<Command> {
        match self {
            Self::Lock(fields) => fields.command(),
            Self::Maze(maze) => maze.command(),
        }
    }
}

impl Fields {
    fn command(&self) -> Result<Command> {
        let rules = self.rules()?;
        let target = self.read_target(&rules)?.ok_or("There is no target yet.")?;
        let mut line = format!("ninja-safe explain {}", rules.spell(&target));
        if rules != *Lock::default().rules() {
            line += &format!(" --lock {}", quoted(&notation(&rules)));
        }
        let start = self.read_start(&rules)?;
        if start.iter().any(|&slot| slot > 0) {
            line += &format!(" --start {}", rules.spell(&start));
        }
        let (blocked, mut file) = (self.read_blocked(&rules)?, None);
        let listed = format!(" --blocked {}", quoted(&blocked.join(",")));
        if line.len() + listed.len() > LONGEST && !blocked.is_empty() {
            let name = &file.insert(SavedFile::new("blocked", blocked.join("\n") + "\n")).name;
            line += &format!(" --blocked-file {name} --input-format codes");
        } else if !blocked.is_empty() {
            line += &listed;
        }
        Ok(Command { line, file })
    }
}

impl Maze {
    fn command(&self) -> Result<Command> {
        let file = SavedFile::new("maze", String::from_utf8(self.text())?);
        // `explain` takes no costs.
        let verb = if self.has_costs() { "solve" } else { "explain" };
        let mut line = format!("ninja-safe {verb} {} --input-format grid", file.name);
        let flags = [
            (self.is_diagonal, " --moves diagonal"),
            (self.forbids_corners(), " --no-corner-cutting"),
            (self.has_costs(), " --costs length"),
        ];
        line.extend(flags.iter().filter(|(is_set, _)| *is_set).map(|&(_, flag)| flag));
        Ok(Command { line, file: Some(file) })
    }
}

/// The library writes nothing that any shell expands between double quotes.
fn quoted(written: &str) -> String {
    if written.contains(['^', '?']) { format!("\"{written}\"") } else { written.into() }
}
