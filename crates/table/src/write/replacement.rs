//! Replaces a file atomically.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Error;

/// A new file that takes the place of its destination on [`commit`](Self::commit), and is removed
/// if dropped before.
///
/// It is written as `.NAME.tmp` beside the destination and locked throughout. So writers of one
/// destination take turns, and each clears away what a killed one left.
#[derive(Debug)]
pub struct Replacement {
    file: File,
    temporary: PathBuf,
    destination: PathBuf,
    committed: bool,
}

impl Replacement {
    /// Waits for any other writer of `destination`, and begins.
    pub fn begin(destination: &Path) -> Result<Self, Error> {
        // Through a link, it is the linked file that is replaced.
        let destination = fs::canonicalize(destination).unwrap_or_else(|_| destination.into());
        match fs::metadata(&destination) {
            Ok(found) if found.is_dir() => return Err(Error::Folder),
            Ok(found) if !found.is_file() => return Err(Error::NotAFile),
            _ => {}
        }
        let mut name = OsString::from(".");
        name.push(destination.file_name().ok_or(Error::Folder)?);
        name.push(".tmp");
        let temporary = destination.with_file_name(name);
        loop {
            if let Some(file) = claim(&temporary)? {
                return Ok(Self { file, temporary, destination, committed: false });
            }
        }
    }

    /// Gives the new file the permissions of the old one.
    pub(crate) fn keep_permissions(&self) -> io::Result<()> {
        self.file.set_permissions(fs::metadata(&self.destination)?.permissions())
    }

    /// Reads back what was written at `offset`. Writing then goes on at the end.
    pub(crate) fn read_back(&mut self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(into)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    pub(crate) fn rewind(&mut self) -> io::Result<()> {
        self.file.rewind()
    }

    /// Syncs the new file and renames it over the destination.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.temporary, &self.destination)?;
        self.committed = true;
        // The file is whole either way, and not every system can sync a folder.
        let _ = File::open(self.destination.with_file_name(".")).and_then(|dir| dir.sync_all());
        Ok(())
    }
}

/// Creates and locks the temporary file. `None` means that it must be tried again.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let (file, is_ours) = match File::create_new(path) {
        Ok(file) => (file, true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
                return Err(io::Error::other(format!("{} is in the way", path.display())));
            }
            match File::open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                other => (other?, false),
            }
        }
        Err(error) => return Err(error),
    };
    file.lock()?;
    // While we waited, its writer may have renamed or removed it.
    if Handle::from_path(path).ok() != Some(Handle::from_file(file.try_clone()?)?) {
        return Ok(None);
    }
    if !is_ours {
        fs::remove_file(path)?;
    }
    Ok(is_ours.then_some(file))
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if !self.committed {
            // If this fails, the next writer removes it.
            let _ = fs::remove_file(&self.temporary);
        }
    }
}
