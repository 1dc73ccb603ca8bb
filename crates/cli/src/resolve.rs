//! Finds the safe or the table that a case, or a command's SAFE arguments, stand for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ninja_safe_core::{Code, Lock, Safe};
use ninja_safe_formats::{Case, Draft, Purpose, Subject, parse_codes};
use ninja_safe_query::Table;

use crate::args::{Global, Reading, Shape, usage};
use crate::input::{Cases, Item};
use crate::pipeline::Source;
use crate::tables::Tables;

/// The codes of all the tables that one resolver keeps open, which bounds their caches.
const KEPT_CODES: u64 = 1 << 25;

/// A safe from an input.
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) safe: Safe,
    /// Its input and, in a text, its line.
    pub(crate) place: (Arc<str>, Option<u64>),
}

impl Named {
    /// This, with the bytes that it holds.
    pub(crate) fn weighed(self) -> (Self, usize) {
        let bytes = size_of::<Self>() + self.name.len() + self.safe.footprint();
        (self, bytes)
    }
}

#[derive(Clone)]
pub(crate) struct Resolver {
    pub(crate) tables: Arc<Tables>,
    shape: Shape,
    /// The tables that cases have named, by name and start. Many cases tend to name the same few.
    kept: HashMap<(String, Option<Code>), Arc<Table>>,
    kept_codes: u64,
}

impl Resolver {
    pub(crate) fn new(global: &Global, shape: &Shape) -> Self {
        let tables = Arc::new(Tables::new(global));
        Self { tables, shape: shape.clone(), kept: HashMap::new(), kept_codes: 0 }
    }

    pub(crate) fn parse(&mut self, draft: Draft) -> Result<Case> {
        let lock_of = |set: &str| {
            self.stored(set).map(|table| table.lock().clone()).map_err(|e| format!("{e:#}"))
        };
        Ok(draft.parse_with(lock_of)?)
    }

    /// The table as it is in the file.
    pub(crate) fn stored(&mut self, set: &str) -> Result<Arc<Table>> {
        self.keep((set.into(), None), |this| this.tables.named(set).map(Arc::new))
    }

    /// The table that answers for a stored safe.
    pub(crate) fn table(&mut self, set: &str, start: Option<Code>) -> Result<Arc<Table>> {
        let stored = self.stored(set)?;
        self.keep((set.into(), Some(start.unwrap_or(stored.start()))), |this| {
            Ok(this.tables.in_place_of(&stored, start)?.map_or(stored, Arc::new))
        })
    }

    fn keep(
        &mut self,
        key: (String, Option<Code>),
        make: impl FnOnce(&Self) -> Result<Arc<Table>>,
    ) -> Result<Arc<Table>> {
        if let Some(table) = self.kept.get(&key) {
            return Ok(table.clone());
        }
        let table = make(self)?;
        if self.kept_codes > KEPT_CODES {
            // The stored table of the same name stays, since the next case will ask for it.
            self.kept.retain(|kept, _| kept.0 == key.0 && kept.1.is_none());
            self.kept_codes = 0;
        }
        self.kept_codes += u64::from(table.lock().size().max(4096));
        self.kept.insert(key, table.clone());
        Ok(table)
    }

    /// The safe of an item, in full.
    pub(crate) fn safe(&mut self, item: Item) -> Result<Named> {
        let (name, safe, start, place) = match item {
            Item::Text(draft) => {
                let case = self.parse(draft)?;
                let (safe, start) = match case.subject {
                    Subject::Given(safe) => (safe, None),
                    Subject::Stored { set, start } => {
                        (self.stored(&set)?.safe().with_context(|| self.tables.name())?, start)
                    }
                };
                (case.name, safe, start, (case.input, Some(case.line)))
            }
            Item::Stored(oracle, name, file) => {
                let safe =
                    oracle.named(&name).and_then(|table| table.safe()).context(file.clone())?;
                self.shape.check(&name, safe.lock()).context(file.clone())?;
                let start = self.shape.start(safe.lock())?;
                (name, safe, start, (file.into(), None))
            }
        };
        let start = start.unwrap_or(safe.start());
        Ok(Named { name, safe: safe.with_start(start)?, place })
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Choice {
    /// The blockages, between commas or spaces [default: none]
    #[arg(long, value_name = "CODES")]
    blocked: Vec<String>,
    /// Read the safe from any input that holds one
    #[arg(long, value_name = "FILE")]
    blocked_file: Option<PathBuf>,
    /// Use the safe stored under this name in the table file
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
}

/// The arguments that give one safe.
#[derive(clap::Args)]
pub(crate) struct OneSafe {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    reading: Reading,
}

/// The table of the one safe that a command is about.
pub(crate) struct Chosen {
    pub(crate) name: Option<String>,
    pub(crate) table: Table,
    tables: Arc<Tables>,
}

impl Chosen {
    /// Reads from the table, and names the table file in any error.
    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(&Table) -> Result<T, ninja_safe_query::Error>,
    ) -> Result<T> {
        read(&self.table).with_context(|| self.tables.name())
    }
}

impl OneSafe {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.choice.blocked_file.as_deref()
    }

    /// As [`resolve`](Self::resolve), for a command that takes locks of up to `limit` codes.
    pub(crate) fn resolve_up_to(
        &self,
        limit: u32,
        global: &Global,
        out: Option<&Path>,
    ) -> Result<Chosen> {
        let check = |lock: &Lock| match lock.size() {
            size if size > limit => Err(format!(
                "the lock {lock} has {size} codes, and this command takes up to 2^{} ({limit})",
                limit.ilog2()
            )),
            _ => Ok(()),
        };
        self.reading.shape.lock.as_ref().map_or(Ok(()), check).map_err(usage)?;
        let chosen = self.resolve(global, out)?;
        check(chosen.table.lock()).map_err(anyhow::Error::msg)?;
        Ok(chosen)
    }

    /// `out` is the file that the command will write, if any.
    pub(crate) fn resolve(&self, global: &Global, out: Option<&Path>) -> Result<Chosen> {
        let shape = &self.reading.shape;
        let mut resolver = Resolver::new(global, shape);
        let tables = resolver.tables.clone();
        let (name, table) = if let Some(set) = &self.choice.set {
            let stored = tables.named(set)?;
            shape.check(set, stored.lock())?;
            let other = tables.in_place_of(&stored, shape.start(stored.lock())?)?;
            (Some(set.clone()), other.unwrap_or(stored))
        } else if let Some(file) = self.file() {
            let mut cases =
                Cases::new(&[file.into()], self.reading.options(Purpose::Blockages), out)?;
            let first = cases.next()?.map(|(item, _)| resolver.safe(item)).transpose()?;
            let (Some(first), None) = (first, cases.next()?) else {
                bail!(
                    "{}: --blocked-file must hold exactly one safe; `solve` and `build` take several",
                    crate::input::name(file)
                );
            };
            (Some(first.name), tables.table(&first.safe))
        } else {
            let lock = shape.lock.clone().unwrap_or_default();
            let blocked = parse_codes(&self.choice.blocked.join("\n"), &lock);
            let blocked =
                blocked.map_err(|error| usage(format!("--blocked: {}", error.message())))?;
            (
                None,
                tables.table(&Safe::new(
                    &lock,
                    shape.start(&lock)?.unwrap_or(Code::ZERO),
                    blocked,
                )?),
            )
        };
        Ok(Chosen { name, table, tables })
    }
}
