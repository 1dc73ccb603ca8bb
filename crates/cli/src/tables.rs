//! Finds the table file, and words its errors and warnings.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Result, anyhow};
use indicatif::HumanBytes;
use ninja_safe_query::{Answerer, Error, Oracle, Policy, TableFile};
use ninja_safe_table::Totals;

use crate::args::{Global, usage};
use crate::overwrite::{self, Role};
use crate::terminal::{self, counted};

const DEFAULT: &str = "data/tables.nst";

pub(crate) struct Tables {
    path: Option<PathBuf>,
    warned: Once,
}

impl Tables {
    /// The command's table file, if it has one, and what answers from it.
    pub(crate) fn open(global: &Global) -> Result<(Self, Answerer)> {
        let (path, mut policy) = (path(global), Policy::default());
        policy.live_only = global.no_tables;
        let answerer = match &path {
            Some(path) => {
                overwrite::reads(path, Role::Tables).map(|()| Answerer::open(path, policy))?
            }
            None => Answerer::new(Oracle::live(), policy),
        };
        Ok((Self { path, warned: Once::new() }, answerer))
    }

    /// An error of the answerer, with the file's name and the remedy.
    pub(crate) fn explain(&self, error: Error) -> anyhow::Error {
        match (&self.path, error) {
            (Some(path), error) => explain(path.display(), error),
            (None, Error::UnknownName(name)) => anyhow!(
                "there is no table file to find {name:?} in; give --tables FILE, or make one with `ninja-safe build`"
            ),
            (None, error) => error.into(),
        }
    }

    /// Trouble with the file that a search made up for gives one warning.
    #[inline]
    pub(crate) fn warn_of_faults(&self, answerer: &Answerer) {
        if let Some(fault) = answerer.fault() {
            self.warned.call_once(|| {
                terminal::warn(format!("{}. Searching live instead", self.explain(fault.clone())));
            });
        }
    }
}

fn path(global: &Global) -> Option<PathBuf> {
    let named = || std::env::var_os("NINJA_SAFE_TABLES").filter(|path| !path.is_empty());
    let default = || Path::new(DEFAULT).exists().then(|| DEFAULT.into());
    global.tables.clone().or_else(|| named().map(PathBuf::from)).or_else(default)
}

/// The path of the table file, for a command that is about the file itself.
pub(crate) fn required(given: Option<PathBuf>, global: &Global) -> Result<PathBuf> {
    given.or_else(|| path(global)).ok_or_else(|| {
        usage(format!("name a table file; there is no $NINJA_SAFE_TABLES and no {DEFAULT}"))
    })
}

pub(crate) fn map(path: &Path) -> Result<TableFile> {
    overwrite::reads(path, Role::Tables)?;
    ninja_safe_query::map(path).map_err(|error| explain(path.display(), error))
}

/// An error in reading a table file, with its name and any command that would help.
pub(crate) fn explain(file: impl std::fmt::Display, error: Error) -> anyhow::Error {
    let remedy = match error {
        Error::Io(_) | Error::Folder | Error::NotAFile => {
            "; check the path, or make the file with `ninja-safe build`"
        }
        Error::Empty => "; make a table file with `ninja-safe build`",
        Error::NotATableFile => "; make one with `ninja-safe build`",
        Error::UnknownName(_) => "; `ninja-safe list` shows the names",
        _ => "",
    };
    anyhow!("{file}: {error}{remedy}")
}

/// Says what a file holds now that it has been written.
pub(crate) fn report(path: &Path, totals: Totals) -> Result<()> {
    let (names, tables) = (counted(totals.names, "name"), counted(totals.tables, "table"));
    let bytes = HumanBytes(totals.bytes);
    Ok(terminal::say(format!("{}: {names}, {tables}, {bytes}", path.display()))?)
}
