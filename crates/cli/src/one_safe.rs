//! The arguments that give one safe, as a description for the engine.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ninja_safe_core::CostRule;
use ninja_safe_engine::{
    self as engine, Case, Description, Field, Goal, Limit, LoadedSafe, Remedy, Tables,
};

use crate::args::{self, Global, Reading, usage};
use crate::{input, remedy, tables};

#[derive(clap::Args)]
#[group(multiple = false)]
pub(crate) struct Choice {
    /// Codes, patterns (1??3) and turns (0201/0202), joined by commas; quote a list that has spaces [default: none]
    #[arg(long, value_name = "CODES")]
    blocked: Vec<String>,
    /// Read the safe from any input that holds one
    #[arg(long, value_name = "FILE")]
    blocked_file: Option<PathBuf>,
    /// Use the safe stored under this name in the table file
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
}

impl Choice {
    /// Whether any argument names blockages.
    pub(crate) fn is_given(&self) -> bool {
        !self.blocked.is_empty() || self.blocked_file.is_some() || self.set.is_some()
    }

    /// Whether a `--blocked` ends in a comma, as when the shell splits a list at its spaces.
    pub(crate) fn ends_in_comma(&self) -> bool {
        self.blocked.iter().any(|list| list.ends_with(','))
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.blocked_file.as_deref().is_some_and(args::is_stdin)
    }

    pub(crate) fn description(&self, reading: engine::Reading) -> Result<Description> {
        let mut description = Description::default();
        description.reading = reading;
        description.blocked = self.blocked.join("\n");
        description.inputs = input::all(self.blocked_file.as_slice())?;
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
    /// The description for work that takes several starts or targets, and these costs.
    pub(crate) fn routed(&self, costs: Option<&CostRule>) -> Result<Description> {
        let mut description = self.choice.description(self.reading.for_engine())?;
        (description.reading.routes, description.costs) = (true, costs.cloned());
        Ok(description)
    }

    /// The safe alone, with its starts and these costs.
    pub(crate) fn load(
        &self,
        costs: Option<&CostRule>,
        global: &Global,
    ) -> Result<Case<LoadedSafe>> {
        Self::load_described(&self.routed(costs)?, global)
    }

    pub(crate) fn load_described(
        description: &Description,
        global: &Global,
    ) -> Result<Case<LoadedSafe>> {
        let case = tables::with(global, |tables| Ok(description.load_safe(tables)?))?;
        if !case.safe.is_stored() && case.safe.lock().is_large() {
            global.start_threads()?;
        }
        Ok(case)
    }

    /// The safe and its target, for work that takes locks up to a `limit`.
    pub(crate) fn load_with_target(
        &self,
        limit: Limit,
        target: Target,
        global: &Global,
    ) -> Result<(Case<LoadedSafe>, Goal)> {
        let mut description = self.routed(None)?;
        description.limit = Some(limit);
        Self::load_by(Description::load_with_target, description, target, global)
    }

    /// As [`load_with_target`](Self::load_with_target), by any of the description's ways to load.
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
