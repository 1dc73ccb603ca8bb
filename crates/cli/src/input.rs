//! Turns INPUT arguments into one stream of cases.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use ninja_safe_formats::{Draft, Options, Purpose, Reader};
use ninja_safe_query::{Oracle, TableFile};
use ninja_safe_table::Entry;

use crate::args::usage;
use crate::pipeline::Source;
use crate::{progress, terminal};

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages and unnamed safes call an input.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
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

/// Refuses to write results over a file that they are made from.
pub(crate) fn protect(input: &Path, out: Option<&Path>) -> Result<()> {
    if out.is_some_and(|out| is_same_file(input, out)) {
        return Err(usage(format!("--out would replace the input {}", name(input))));
    }
    Ok(())
}

/// Comparing opens both, which for a pipe would wait or take its data.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// The files that a path stands for.
fn files(path: &Path, out: Option<&Path>) -> Result<Vec<PathBuf>> {
    if is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| format!("cannot read {}", name(path)))?;
    let shown =
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(fs::DirEntry::path).filter(|file| !file.is_dir()).collect();
    // A table file may be rebuilt in the folder of its sets.
    files.retain(|file| !(is_table_name(file) && out.is_some_and(|out| is_same_file(file, out))));
    ensure!(!files.is_empty(), "the folder {} has no files to read", name(path));
    files.sort();
    Ok(files)
}

fn is_table_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "nst")
}

pub(crate) enum Item {
    Text(Draft),
    /// A safe in a table file that was given as an input, and that file's name.
    Stored(Oracle, String, String),
}

enum Open {
    Text(Box<Reader>),
    Table(Oracle, Box<dyn Iterator<Item = Result<Entry, ninja_safe_query::Error>> + Send>, String),
}

pub(crate) struct Cases {
    files: std::vec::IntoIter<PathBuf>,
    options: Options,
    open: Option<Open>,
    bar: ProgressBar,
}

impl Cases {
    /// `out` is the file that the command will write, if any.
    pub(crate) fn new(inputs: &[PathBuf], options: Options, out: Option<&Path>) -> Result<Self> {
        let mut all = Vec::new();
        for input in inputs {
            all.extend(files(input, out)?);
        }
        all.iter().try_for_each(|file| protect(file, out))?;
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
        let (file, bar) = (file.context(name.clone())?, self.bar.clone());
        let entries =
            file.entries().inspect(move |entry| bar.inc(entry.as_ref().map_or(0, |e| e.bytes)));
        Ok(Open::Table(file.into(), Box::new(entries), name))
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
                Some(Open::Table(oracle, entries, file)) => {
                    if let Some(entry) = entries.next().transpose().with_context(|| file.clone())? {
                        let item = Item::Stored(oracle.clone(), entry.name, file.clone());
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
