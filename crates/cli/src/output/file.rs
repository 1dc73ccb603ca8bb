//! Files that replace their destination only when they are complete.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ninja_safe_table::Replacement;

use super::stop::{Watch, watch};
use crate::overwrite::{self, Role};
use crate::terminal;

/// Begins to replace a file, in turn with its other writers. Keep the watch as long as the file.
pub(crate) fn replace(path: &Path) -> Result<(Replacement, Watch)> {
    let mut has_waited = false;
    loop {
        let begun = watch(|| Replacement::try_begin(path));
        if let Some(begun) = begun.with_context(|| cannot_write(path))? {
            return Ok(begun);
        }
        if !std::mem::replace(&mut has_waited, true) {
            terminal::note(format!("waiting for another writer of {} to finish", path.display()));
        }
        Replacement::wait_for(path).with_context(|| cannot_write(path))?;
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| cannot_write(path))
}

/// Writes `NAME.in` and `NAME.ans`, as judging systems take a test.
pub(crate) fn write_test(folder: &Path, name: &str, input: &[u8], answer: &str) -> Result<()> {
    OutFile::begin(&folder.join(format!("{name}.ans")))?.finish_with(answer.as_bytes())?;
    OutFile::begin(&folder.join(format!("{name}.in")))?.finish_with(input)
}

/// A file of results.
pub(crate) struct OutFile {
    file: Replacement,
    path: PathBuf,
    _watch: Watch,
}

impl OutFile {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        overwrite::writes(path, Role::Data)?;
        let (file, _watch) = replace(path)?;
        Ok(Self { file, path: path.into(), _watch })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(&self.path))
    }

    /// Writes the last bytes, and puts the file in place.
    pub(crate) fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.commit()
    }

    pub(crate) fn commit(self) -> Result<()> {
        self.file.commit().with_context(|| cannot_write(&self.path))
    }
}

/// For a library that does the writing. Its caller names the file in an error.
impl Write for OutFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
