//! Finds the table file, and decides what is a warning and what is an error.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use anyhow::{Context, Result, anyhow};
use ninja_safe_core::{Code, Safe};
use ninja_safe_query::{Error, Miss, Oracle, Table, TableFile};

use crate::args::{Global, usage};
use crate::terminal;

const DEFAULT: &str = "data/tables.nst";

pub(crate) struct Tables {
    path: Option<PathBuf>,
    live_only: bool,
    oracle: OnceLock<Result<Oracle, Error>>,
    warned: Once,
}

impl Tables {
    /// The file is opened on first use.
    pub(crate) fn new(global: &Global) -> Self {
        let named = || std::env::var_os("NINJA_SAFE_TABLES").filter(|path| !path.is_empty());
        let default = || Path::new(DEFAULT).exists().then(|| DEFAULT.into());
        let path = global.tables.clone().or_else(|| named().map(PathBuf::from)).or_else(default);
        Self { path, live_only: global.no_tables, oracle: OnceLock::new(), warned: Once::new() }
    }

    /// The file that `list` and `verify` are about, with its name.
    pub(crate) fn open(given: Option<PathBuf>, global: &Global) -> Result<(TableFile, String)> {
        let path = given.or(Self::new(global).path).ok_or_else(|| {
            usage(format!("name a table file; there is no $NINJA_SAFE_TABLES and no {DEFAULT}"))
        })?;
        let name = path.display().to_string();
        Ok((ninja_safe_query::map(&path).context(name.clone())?, name))
    }

    /// The table file's name, to put before a message about it.
    pub(crate) fn name(&self) -> impl Display + Send + Sync + use<> {
        self.path.as_deref().unwrap_or(Path::new(DEFAULT)).display().to_string()
    }

    fn oracle(&self) -> Result<&Oracle, &Error> {
        let open = || self.path.as_ref().map_or(Ok(Oracle::live()), Oracle::open);
        self.oracle.get_or_init(open).as_ref()
    }

    /// The table of a safe. Trouble with the file gives one warning, and a live table.
    pub(crate) fn table(&self, safe: &Safe) -> Table {
        if self.live_only {
            return Oracle::live().table(safe);
        }
        let oracle = self.oracle().inspect_err(|error| self.warn(error));
        let table = oracle.unwrap_or(&Oracle::live()).table(safe);
        if let Some(Miss::Damaged(error)) = table.miss() {
            self.warn(error);
        }
        table
    }

    fn warn(&self, error: &Error) {
        self.warned.call_once(|| {
            terminal::warn(format!("{}. Searching live instead", self.with_remedy(error)));
        });
    }

    /// The other errors name their own remedy.
    fn with_remedy(&self, error: &Error) -> String {
        let remedy = match error {
            Error::Io(_) | Error::Folder | Error::NotAFile => {
                "; check the path, or make the file with `ninja-safe build`"
            }
            Error::UnknownName(_) => "; `ninja-safe list` shows the names",
            _ => "",
        };
        format!("{}: {error}{remedy}", self.name())
    }

    /// The table stored under a name.
    pub(crate) fn named(&self, name: &str) -> Result<Table> {
        if self.path.is_none() {
            let remedy = "give --tables FILE, or make one with `ninja-safe build`";
            return Err(anyhow!("there is no table file to find {name:?} in; {remedy}"));
        }
        let table = self.oracle().map_err(Error::clone).and_then(|oracle| oracle.named(name));
        table.map_err(|error| anyhow!(self.with_remedy(&error)))
    }

    /// The table to use in place of a stored one, if `start` or `--no-tables` rules that one out.
    pub(crate) fn in_place_of(&self, stored: &Table, start: Option<Code>) -> Result<Option<Table>> {
        let start = start.unwrap_or(stored.start());
        if start == stored.start() && !self.live_only {
            return Ok(None);
        }
        Ok(Some(self.table(&stored.safe().with_context(|| self.name())?.with_start(start)?)))
    }
}
