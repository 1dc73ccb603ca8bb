//! Finds the table file, and words its errors and warnings.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::Result;
use indicatif::HumanBytes;
use ninja_safe_engine::{Error, Tables};
use ninja_safe_query::{self as query, Policy, TableFile};
use ninja_safe_table::Totals;

use crate::args::{Global, usage};
use crate::overwrite::{self, Role};
use crate::remedy;
use crate::terminal::{self, counted};

const DEFAULT: &str = "data/tables.nst";

/// Does `work` with the command's table file, if it has one.
pub(crate) fn with<T>(global: &Global, work: impl FnOnce(&mut Tables) -> Result<T>) -> Result<T> {
    let Some(path) = path(global) else { return work(&mut Tables::none()) };
    overwrite::reads(&path, Role::Tables)?;
    let mut policy = Policy::default();
    policy.live_only = global.no_tables;
    let mut tables = Tables::open(&path, policy);
    let outcome = work(&mut tables);
    warn_of_faults(&tables);
    outcome
}

/// Trouble with the file that a search made up for gives one warning.
pub(crate) fn warn_of_faults(tables: &Tables) {
    static WARNED: Once = Once::new();
    if let Some(fault) = tables.fault() {
        WARNED.call_once(|| {
            terminal::warn(format!("{}. Searching live instead", remedy::worded(&fault)));
        });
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
    ninja_safe_query::map(path).map_err(|error| in_file(path, error))
}

/// An error in reading a table file, with its name and its remedy.
pub(crate) fn in_file(path: &Path, error: query::Error) -> anyhow::Error {
    Error::from(error).in_file(path).into()
}

/// Says what a file holds now that it has been written.
pub(crate) fn report(path: &Path, totals: Totals) -> Result<()> {
    let (names, tables) = (counted(totals.names, "name"), counted(totals.tables, "table"));
    let bytes = HumanBytes(totals.bytes);
    Ok(terminal::say(format!("{}: {names}, {tables}, {bytes}", path.display()))?)
}
