//! Finds the safe or the table that a case, or a command's SAFE arguments, stand for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ninja_safe_core::{Code, Lock, Safe, SafeBuilder};
use ninja_safe_formats::{Case, Draft, Purpose, Remedy, Subject, parse_blockages};
use ninja_safe_query::{self as query, Answerer, Table};

use crate::args::{self, Global, Inputs, Reading, Shape, usage};
use crate::input::{Cases, Item, is_stdin};
use crate::pipeline::Source as _;
use crate::tables::Tables;

/// A safe from an input.
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) safe: Safe,
    /// Present only if the input is read for its targets.
    target: Option<Code>,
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

/// What a case asks the answerer about.
pub(crate) fn subject(case: &Case) -> query::Subject<'_> {
    match &case.subject {
        Subject::Given(safe) => safe.into(),
        Subject::Stored { set, start } => query::Subject::Named { name: set, start: *start },
    }
}

/// Each thread needs its own clone.
#[derive(Clone)]
pub(crate) struct Resolver {
    answerer: Answerer,
    pub(crate) tables: Arc<Tables>,
    shape: Shape,
}

impl Resolver {
    pub(crate) fn new(global: &Global, shape: &Shape) -> Result<Self> {
        let (tables, answerer) = Tables::open(global)?;
        Ok(Self { answerer, tables: Arc::new(tables), shape: shape.clone() })
    }

    /// Asks the answerer, with the command's wording of any error or warning.
    #[inline]
    pub(crate) fn ask<T>(
        &mut self,
        ask: impl FnOnce(&mut Answerer) -> Result<T, query::Error>,
    ) -> Result<T> {
        let outcome = ask(&mut self.answerer);
        self.tables.warn_of_faults(&self.answerer);
        outcome.map_err(|error| self.tables.explain(error))
    }

    #[inline]
    pub(crate) fn parse(&mut self, draft: Draft) -> Result<Case> {
        let lock_of = |set: &str| {
            self.ask(|answerer| answerer.lock_of(set).cloned()).map_err(|error| error.to_string())
        };
        Ok(draft.parse_with(lock_of)?)
    }

    /// The safe of an item, in full.
    pub(crate) fn safe(&mut self, item: Item) -> Result<Named> {
        match item {
            Item::Text(draft) => {
                let case = self.parse(draft)?;
                let safe = self.ask(|answerer| answerer.safe(subject(&case)))?;
                Ok(Named {
                    name: case.name,
                    safe,
                    target: case.target,
                    place: (case.input, Some(case.line)),
                })
            }
            Item::Stored(tables, name, file) => {
                let safe = tables.named(&name).and_then(|table| table.safe());
                let safe = safe.with_context(|| file.clone())?;
                self.shape.check(&name, safe.lock()).with_context(|| file.clone())?;
                let start = self.shape.start(safe.lock())?.unwrap_or(safe.start());
                Ok(Named {
                    name,
                    safe: safe.with_start(start)?,
                    target: None,
                    place: (file.into(), None),
                })
            }
        }
    }
}

#[derive(clap::Args, Clone)]
#[group(multiple = false)]
pub(crate) struct Choice {
    /// Codes, patterns (1??3) and turns (0201/0202), between commas or spaces [default: none]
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
    /// The safe for the rows of `inputs`, if one was chosen.
    pub(crate) fn for_rows(
        &self,
        inputs: &Inputs,
        resolver: &mut Resolver,
    ) -> Result<Option<Subject>> {
        let shape = &inputs.reading.shape;
        if let Some(set) = &self.set {
            let lock = resolver.ask(|answerer| answerer.lock_of(set).cloned())?;
            shape.check(set, &lock)?;
            return Ok(Some(Subject::Stored { set: set.clone(), start: shape.start(&lock)? }));
        }
        let reads_stdin = || inputs.inputs.iter().any(|input| is_stdin(input));
        match &self.blocked_file {
            None if self.blocked.is_empty() => return Ok(None),
            Some(file) if is_stdin(file) && reads_stdin() => {
                return Err(usage("INPUT and --blocked-file cannot both read standard input"));
            }
            _ => {}
        }
        // A format that is named is that of the rows.
        let one = OneSafe { choice: self.clone(), reading: shape.clone().into() };
        Ok(Some(Subject::Given(one.given(Purpose::Blockages, resolver)?.1)))
    }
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
    pub(crate) table: Arc<Table>,
    /// That of `--blocked-file`, if it was looked for.
    target: Option<Code>,
    tables: Arc<Tables>,
}

impl Chosen {
    /// Reads from the table, and names the table file in any error.
    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(&Table) -> Result<T, query::Error>,
    ) -> Result<T> {
        read(&self.table).map_err(|error| self.tables.explain(error))
    }
}

/// The argument that gives a target, in place of the one in `--blocked-file`.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) name: &'static str,
    pub(crate) given: Option<&'a str>,
}

impl OneSafe {
    /// Whether any argument names blockages.
    pub(crate) fn is_given(&self) -> bool {
        let Choice { blocked, blocked_file, set } = &self.choice;
        !blocked.is_empty() || blocked_file.is_some() || set.is_some()
    }

    pub(crate) fn reading(&self) -> &Reading {
        &self.reading
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.choice.blocked_file.as_deref()
    }

    /// The safe and its target, for a command that takes locks of up to `limit` codes.
    pub(crate) fn resolve_case(
        &self,
        limit: u32,
        target: Target,
        global: &Global,
    ) -> Result<(Chosen, Code)> {
        let missing = || format!("give {}, or a --blocked-file that has a target", target.name);
        if target.given.is_none() && self.file().is_none() {
            return Err(usage(missing()));
        }
        let (chosen, target) =
            self.resolve_for(Purpose::Cases, limit, target, global).map_err(|error| {
                let remedy = error.downcast_ref().and_then(ninja_safe_formats::Error::remedy);
                if remedy == Some(Remedy::ReadAsCodes) { usage(missing()) } else { error }
            })?;
        Ok((chosen, target.ok_or_else(|| usage(missing()))?))
    }

    /// As [`resolve_case`](Self::resolve_case), where there need be no target.
    pub(crate) fn resolve_up_to(
        &self,
        limit: u32,
        target: Target,
        global: &Global,
    ) -> Result<(Chosen, Option<Code>)> {
        self.resolve_for(Purpose::BlockagesAndTarget, limit, target, global)
    }

    fn resolve_for(
        &self,
        purpose: Purpose,
        limit: u32,
        target: Target,
        global: &Global,
    ) -> Result<(Chosen, Option<Code>)> {
        let check = |lock: &Lock| match lock.size() {
            size if size > limit => Err(format!(
                "the lock {lock} has {size} codes, and this command takes up to 2^{} ({limit})",
                limit.ilog2()
            )),
            _ => Ok(()),
        };
        self.reading.shape.lock.as_ref().map_or(Ok(()), check).map_err(usage)?;
        let purpose = if target.given.is_some() { Purpose::Blockages } else { purpose };
        let chosen = self.read(purpose, global)?;
        check(chosen.table.lock()).map_err(anyhow::Error::msg)?;
        let given = target.given.map(|text| args::code(chosen.table.lock(), target.name, text));
        let target = given.transpose()?.or(chosen.target);
        Ok((chosen, target))
    }

    pub(crate) fn resolve(&self, global: &Global) -> Result<Chosen> {
        self.read(Purpose::Blockages, global)
    }

    fn read(&self, purpose: Purpose, global: &Global) -> Result<Chosen> {
        let shape = &self.reading.shape;
        let mut resolver = Resolver::new(global, shape)?;
        let given;
        let (name, subject, target) = if let Some(name) = &self.choice.set {
            let lock = resolver.ask(|answerer| answerer.lock_of(name).cloned())?;
            shape.check(name, &lock)?;
            (Some(name.clone()), query::Subject::Named { name, start: shape.start(&lock)? }, None)
        } else {
            given = self.given(purpose, &mut resolver)?;
            (given.0, (&given.1).into(), given.2)
        };
        let table = resolver.ask(|answerer| answerer.table(subject))?;
        if table.source() == query::Source::Live && table.lock().is_large() {
            global.start_threads()?;
        }
        Ok(Chosen { name, table, target, tables: resolver.tables })
    }

    /// The safe of `--blocked-file` or `--blocked`, with its name and its target.
    fn given(
        &self,
        purpose: Purpose,
        resolver: &mut Resolver,
    ) -> Result<(Option<String>, Safe, Option<Code>)> {
        if let Some(file) = self.file() {
            let mut cases = Cases::new(&[file.into()], self.reading.options(purpose))?;
            let first = cases.next()?.map(|(item, _)| resolver.safe(item)).transpose()?;
            let (Some(first), None) = (first, cases.next()?) else {
                bail!(
                    "{}: --blocked-file must hold exactly one safe; `solve` and `build` take several",
                    crate::input::name(file)
                );
            };
            return Ok((Some(first.name), first.safe, first.target));
        }
        let lock = self.reading.shape.lock.clone().unwrap_or_default();
        let blocked = parse_blockages(&self.choice.blocked.join("\n"), &lock);
        let blocked =
            blocked.map_err(|error| usage(crate::remedy::in_argument("--blocked", &error)))?;
        let start = self.reading.shape.start(&lock)?.unwrap_or(Code::ZERO);
        let mut blockages = SafeBuilder::new(&lock);
        blocked.into_iter().try_for_each(|blockage| blockages.add(blockage))?;
        Ok((None, blockages.finish(start)?, None))
    }
}
