//! Turns `--blocked`, `--blocked-file` and `--set` into the engine's description of one safe.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ninja_safe_core::CostRule;
use ninja_safe_engine::{self as engine, Description, Field, Remedy, Tables};

use crate::args::{self, Global, Reading, usage};
use crate::{input, remedy, tables};

#[derive(clap::Args)]
pub(crate) struct Choice {
    /// What is blocked (deadends, walls, failures): codes, patterns (1??3) and turns (0201/0202), joined by commas; quote a list that has spaces [default: none]
    #[arg(long, value_name = "CODES")]
    blocked: Vec<String>,
    /// Read what is blocked from a list, a maze, a picture, an array or any input with one safe; with several, and --blocked, all are blocked together
    #[arg(long, value_name = "FILE")]
    blocked_file: Vec<PathBuf>,
    /// Use the safe stored under this name in the table file
    #[arg(long, value_name = "NAME", conflicts_with_all = ["blocked", "blocked_file"])]
    set: Option<String>,
}

impl Choice {
    /// Whether any argument names blockages.
    pub(crate) fn is_given(&self) -> bool {
        !self.blocked.is_empty() || !self.blocked_file.is_empty() || self.set.is_some()
    }

    pub(crate) fn has_file(&self) -> bool {
        !self.blocked_file.is_empty()
    }

    /// Whether a `--blocked` ends in a comma, as when the shell splits a list at its spaces.
    pub(crate) fn ends_in_comma(&self) -> bool {
        self.blocked.iter().any(|list| list.ends_with(','))
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.blocked_file.iter().any(|file| args::is_stdin(file))
    }

    pub(crate) fn description(&self, reading: engine::Reading) -> Result<Description> {
        let mut description = Description::default();
        description.reading = reading;
        description.blocked = self.blocked.join("\n");
        for path in &self.blocked_file {
            if input::files(path)?.len() > 1 {
                let error = format!("{}: expected exactly one safe", input::name(path));
                return Err(engine::Error::request(error).with(Remedy::GiveOneSafe).into());
            }
        }
        description.inputs = input::all(&self.blocked_file)?;
        description.set = self.set.clone();
        Ok(description)
    }
}

/// The arguments that give one safe.
#[derive(clap::Args)]
pub(crate) struct OneSafe {
    #[command(flatten)]
    pub(crate) choice: Choice,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// The argument that gives a target, in place of the one in `--blocked-file`.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) name: &'static str,
    pub(crate) given: Option<&'a str>,
}

impl OneSafe {
    /// Takes a file that was given without `--blocked-file`.
    pub(crate) fn add_file(&mut self, file: Option<PathBuf>) {
        self.choice.blocked_file.splice(..0, file);
    }

    /// Takes an argument that could also be a code as the safe's file, if it is one.
    /// Only a name with a dot counts, so that a file called `0202` cannot hide that code.
    pub(crate) fn takes_as_file(&mut self, text: &str) -> bool {
        let is_file = self.choice.set.is_none() && text.contains('.') && Path::new(text).is_file();
        self.add_file(is_file.then(|| text.into()));
        is_file
    }

    /// The description for work that takes several starts or targets, and these costs.
    pub(crate) fn routed(&self, costs: Option<&CostRule>) -> Result<Description> {
        let mut description = self.choice.description(self.reading.for_engine())?;
        (description.reading.routes, description.costs) = (true, costs.cloned());
        Ok(description)
    }

    /// Loads a safe with its target, by any of the description's ways, and words a wrong target.
    pub(crate) fn load_by<T>(
        load: impl FnOnce(&Description, &mut Tables) -> engine::Result<T>,
        mut description: Description,
        Target { name, given }: Target,
        global: &Global,
    ) -> Result<T> {
        description.target = given.map(String::from);
        let worded = |error: engine::Error| match (error.field(), given) {
            _ if error.remedy() == Some(Remedy::GiveTarget) => {
                usage(format!("give {name}, or a --blocked-file that has a target"))
            }
            (Some(Field::Target), Some(text)) => {
                file_for_code(name, text, "--blocked-file reads a case")
                    .unwrap_or_else(|| usage(format!("{name}: {}", remedy::worded(&error))))
            }
            _ => error.into(),
        };
        tables::with(global, |tables| load(&description, tables).map_err(worded))
    }
}

/// Says which flags read a file, if the argument `name`, which is no code, names one.
pub(crate) fn file_for_code(name: &str, text: &str, flags: &str) -> Option<anyhow::Error> {
    let message = || format!("{name}: found the file {text}, expected a code ({flags})");
    Path::new(text).is_file().then(|| usage(message()))
}
