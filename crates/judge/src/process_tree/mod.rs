//! Ends a program together with every process that it has started, and removes their files.

#[cfg(unix)]
mod system;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

#[cfg(unix)]
pub(crate) use self::unix::ProcessTree;
#[cfg(windows)]
pub(crate) use self::windows::ProcessTree;
use crate::Error;

/// A temporary folder. It is removed when this is dropped, and on Unix even if the judge is killed.
#[derive(Debug)]
pub(crate) struct Workspace {
    path: PathBuf,
    _folder: TempDir,
    #[cfg(unix)]
    _watchdog: unix::Watchdog,
}

impl Workspace {
    pub(crate) fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("ninja-safe-").tempdir()?;
        // Messages and `/proc` give paths without links. On Windows this would add a prefix instead.
        let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().into() };
        Ok(Self {
            #[cfg(unix)]
            _watchdog: unix::Watchdog::of_folder(&path)?,
            path,
            _folder: folder,
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

fn not_started(command: &Command, source: io::Error) -> Error {
    Error::Start { program: command.get_program().to_string_lossy().into(), source }
}
