//! Turns INPUT arguments into one stream of cases.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use ninja_safe_formats::{Draft, Options, PlainRows, Purpose, Reader};
use ninja_safe_query::TableFile;
use ninja_safe_table::Entry;

use crate::args::is_stdin;
use crate::overwrite::{self, Role};
use crate::pipeline::Source;
use crate::{progress, tables, terminal};

/// What messages and unnamed safes call an input.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    overwrite::reads(path, Role::Data)?;
    if !is_stdin(path) {
        ensure!(!path.is_dir(), "{} is a folder, not a file", name(path));
        return Ok(Box::new(
            File::open(path).with_context(|| format!("cannot read {}", name(path)))?,
        ));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        terminal::note(format!("waiting for input from the terminal; end it with {end}"));
    }
    Ok(Box::new(io::stdin()))
}

/// The files that a path stands for.
pub(crate) fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| format!("cannot read {}", name(path)))?;
    let shown =
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(fs::DirEntry::path).filter(|file| !file.is_dir()).collect();
    // A table file may be rebuilt in the folder of its sets.
    files.retain(|file| !(is_table_name(file) && overwrite::is_written(file)));
    files.retain(|file| !is_answer(file));
    ensure!(!files.is_empty(), "the folder {} has no files to read", name(path));
    files.sort();
    Ok(files)
}

/// Whether a file is the answer to the one beside it, as `generate --split` writes them.
fn is_answer(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ans")
        && path.with_extension("in").is_file()
}

fn is_table_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "nst")
}

pub(crate) enum Item {
    Text(Draft),
    /// A safe in a table file that was given as an input, and that file's name.
    Stored(TableFile, String, String),
}

enum Open {
    Text(Box<Reader>),
    Table(
        TableFile,
        Box<dyn Iterator<Item = Result<Entry, ninja_safe_query::Error>> + Send>,
        String,
    ),
}

pub(crate) struct Cases {
    files: std::vec::IntoIter<PathBuf>,
    options: Options,
    open: Option<Open>,
    bar: ProgressBar,
}

impl Cases {
    pub(crate) fn new(inputs: &[PathBuf], options: Options) -> Result<Self> {
        let mut all = Vec::new();
        for input in inputs {
            all.extend(files(input)?);
        }
        // A clash with the output is refused now, and not after the work on the earlier files.
        all.iter().try_for_each(|file| overwrite::reads(file, Role::Data))?;
        Ok(Self { files: all.into_iter(), options, open: None, bar: ProgressBar::hidden() })
    }

    /// Shows how much of the input has been read, until the bar is finished.
    pub(crate) fn show_progress(&mut self, doing: &str) -> ProgressBar {
        let files = self.files.as_slice();
        if !(files.iter().any(|file| is_stdin(file)) && io::stdin().is_terminal()) {
            let length =
                |file| fs::metadata(file).ok().filter(fs::Metadata::is_file).map(|m| m.len());
            self.bar = progress::bar(doing, files.iter().map(length).sum());
        }
        self.bar.clone()
    }

    /// As [`Reader::plain_rows`].
    pub(crate) fn plain_rows(&mut self) -> Option<PlainRows> {
        let Some(Open::Text(reader)) = &mut self.open else { return None };
        reader.plain_rows()
    }

    fn open(&self, path: &Path) -> Result<Open> {
        let (name, mut source) = (name(path), BufReader::new(self.bar.wrap_read(open(path)?)));
        let first = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
        if !first.starts_with(&TableFile::MAGIC) && !is_table_name(path) {
            return Ok(Open::Text(Box::new(Reader::new(&name, source, &self.options)?)));
        }
        if self.options.purpose == Purpose::Cases {
            bail!("{name} is a table file, which has no targets; give it as --tables");
        }
        let file = if path.is_file() {
            ninja_safe_query::map(path)
        } else {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
            TableFile::from_bytes(bytes)
        };
        let (file, bar) = (file.map_err(|error| tables::explain(&name, error))?, self.bar.clone());
        let entries =
            file.entries().inspect(move |entry| bar.inc(entry.as_ref().map_or(0, |e| e.bytes)));
        Ok(Open::Table(file, Box::new(entries), name))
    }
}

impl Source for Cases {
    type Item = Item;

    fn next(&mut self) -> Result<Option<(Item, usize)>> {
        loop {
            match &mut self.open {
                Some(Open::Text(reader)) => {
                    if let Some(draft) = reader.next().transpose()? {
                        let bytes = draft.footprint();
                        return Ok(Some((Item::Text(draft), bytes)));
                    }
                }
                Some(Open::Table(tables, entries, file)) => {
                    if let Some(entry) = entries.next().transpose().with_context(|| file.clone())? {
                        let item = Item::Stored(tables.clone(), entry.name, file.clone());
                        return Ok(Some((item, entry.bytes as usize)));
                    }
                }
                None => {}
            }
            self.open = None;
            let Some(path) = self.files.next() else { return Ok(None) };
            self.open = Some(self.open(&path)?);
        }
    }

    fn is_drained(&self) -> bool {
        matches!(&self.open, Some(Open::Text(reader)) if reader.is_drained())
    }
}
