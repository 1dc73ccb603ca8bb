//! A command's SAFE arguments, and the table that they stand for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use ninja_safe_core::{Code, Lock, Safe, SafeBuilder};
use ninja_safe_formats::{Purpose, Remedy, Subject, parse_blockages};
use ninja_safe_query::{self as query, Table};

use crate::args::{self, Global, Inputs, Reading, is_stdin, usage};
use crate::input::{self, Cases};
use crate::pipeline::Source as _;
use crate::remedy;
use crate::resolve::Resolver;
use crate::tables::Tables;

#[derive(clap::Args, Clone)]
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
    /// The safe for the rows of `inputs`, if one was chosen.
    pub(crate) fn for_rows(
        &self,
        inputs: &Inputs,
        resolver: &mut Resolver,
    ) -> Result<Option<Subject>> {
        if let Some(set) = &self.set {
            return Ok(Some(Subject::Stored { set: set.clone(), start: resolver.start_of(set)? }));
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
        let one = OneSafe { choice: self.clone(), reading: inputs.reading.shape.clone().into() };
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

    /// Whether a `--blocked` ends in a comma, as when the shell splits a list at its spaces.
    pub(crate) fn ends_in_comma(&self) -> bool {
        self.choice.blocked.iter().any(|list| list.ends_with(','))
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
        let given = target.given.map(|text| {
            args::code(chosen.table.lock(), target.name, text).map_err(|error| {
                args::file_for_code(target.name, text, "--blocked-file reads a case")
                    .unwrap_or(error)
            })
        });
        let target = given.transpose()?.or(chosen.target);
        Ok((chosen, target))
    }

    pub(crate) fn resolve(&self, global: &Global) -> Result<Chosen> {
        self.read(Purpose::Blockages, global)
    }

    fn read(&self, purpose: Purpose, global: &Global) -> Result<Chosen> {
        let mut resolver = Resolver::new(global, &self.reading.shape)?;
        let given;
        let (name, subject, target) = if let Some(name) = &self.choice.set {
            (
                Some(name.clone()),
                query::Subject::Named { name, start: resolver.start_of(name)? },
                None,
            )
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
                    input::name(file)
                );
            };
            return Ok((Some(first.name), first.safe, first.target));
        }
        let lock = self.reading.shape.lock.clone().unwrap_or_default();
        let blocked = parse_blockages(&self.choice.blocked.join("\n"), &lock);
        let blocked = blocked.map_err(|error| usage(remedy::in_argument("--blocked", &error)))?;
        let start = self.reading.shape.start(&lock)?.unwrap_or(Code::ZERO);
        let mut blockages = SafeBuilder::new(&lock);
        blocked.into_iter().try_for_each(|blockage| blockages.add(blockage))?;
        Ok((None, blockages.finish(start)?, None))
    }
}
