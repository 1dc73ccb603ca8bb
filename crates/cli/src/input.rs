//! Turns INPUT arguments into the engine's inputs.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use ninja_safe_engine::{Cases, Input, Reading, Tables};

use crate::args::is_stdin;
use crate::overwrite::{self, Role};
use crate::progress;
use crate::terminal::{self, counted};

/// What messages and unnamed safes call an input.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Ok(one(path)?.open()?)
}

/// Every file that these paths stand for. A clash with the output is refused now, and not after
/// the work on the earlier files.
pub(crate) fn all(paths: &[PathBuf]) -> Result<Vec<Input>> {
    all_files(paths)?.iter().map(|file| one(file)).collect()
}

/// The safes in these paths, and a bar that shows how much has been read until it is dropped.
pub(crate) fn safes(
    paths: &[PathBuf],
    reading: &Reading,
    tables: &Tables,
    doing: &str,
) -> Result<(Cases, ProgressBar)> {
    let files = all_files(paths)?;
    let cases = Cases::of_safes(all(&files)?, reading, tables.clone());
    if files.iter().any(|file| is_terminal(file)) {
        return Ok((cases, ProgressBar::hidden()));
    }
    let length = |file| fs::metadata(file).ok().filter(fs::Metadata::is_file).map(|m| m.len());
    let meter = cases.meter();
    let bar = progress::polling(doing, files.iter().map(length).sum(), move |bar| {
        bar.set_position(meter.bytes());
        bar.set_message(counted(meter.cases(), "safe"));
    });
    Ok((cases, bar))
}

fn one(path: &Path) -> Result<Input> {
    overwrite::reads(path, Role::Data)?;
    if is_terminal(path) {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        terminal::note(format!("waiting for input from the terminal; end it with {end}"));
    }
    Ok(if is_stdin(path) { Input::stdin() } else { Input::file(path) })
}

fn is_terminal(path: &Path) -> bool {
    is_stdin(path) && io::stdin().is_terminal()
}

fn all_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    Ok(paths.iter().map(|path| files(path)).collect::<Result<Vec<_>>>()?.concat())
}

/// The files that a path stands for.
pub(crate) fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.with_context(|| format!("cannot read {}", name(path)))?;
    let shown = entries.iter().filter(|entry| !is_hidden(entry));
    let mut files: Vec<_> = shown.map(fs::DirEntry::path).filter(|file| !file.is_dir()).collect();
    // A table file may be rebuilt in the folder of its sets.
    files.retain(|file| !(is_table_name(file) && overwrite::is_written(file)));
    files.retain(|file| !is_answer(file));
    ensure!(!files.is_empty(), "the folder {} has no files to read", name(path));
    files.sort();
    Ok(files)
}

fn is_hidden(entry: &fs::DirEntry) -> bool {
    // Explorer leaves `desktop.ini` and `Thumbs.db` in folders.
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_ATTRIBUTE_HIDDEN;
        if entry.metadata().is_ok_and(|file| file.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0) {
            return true;
        }
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether a file is the answer to the one beside it, as `generate --split` writes them.
fn is_answer(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ans")
        && path.with_extension("in").is_file()
}

fn is_table_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "nst")
}
