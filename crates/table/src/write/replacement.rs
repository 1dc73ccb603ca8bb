//! Replaces a file atomically.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::temporary::{self, Lockable};
use crate::{Error, Store};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// A new file that takes the place of its destination on [`commit`](Self::commit), and is removed
/// if dropped before.
///
/// It is written beside the destination, and locked throughout. So writers of one destination take
/// turns, and each clears away what a killed one left. Through a link, it is the linked file that
/// is made or replaced. A replaced file keeps its permissions.
#[derive(Debug)]
pub struct Replacement {
    file: Lockable,
    temporary: PathBuf,
    destination: PathBuf,
    committed: bool,
}

impl Replacement {
    /// Waits for any other writer of `destination`, and begins.
    ///
    /// # Errors
    ///
    /// If no file can be written there.
    pub fn begin(destination: &Path) -> Result<Self, Error> {
        loop {
            match Self::try_begin(destination)? {
                Some(replacement) => return Ok(replacement),
                None => Self::wait_for(destination)?,
            }
        }
    }

    /// Begins, unless another writer of `destination` is at work.
    ///
    /// # Errors
    ///
    /// If no file can be written there.
    pub fn try_begin(destination: &Path) -> Result<Option<Self>, Error> {
        let (destination, temporary) = paths(destination)?;
        let Some(file) = temporary::claim(&temporary, destination.exists())? else {
            return Ok(None);
        };
        let replacement = Self { file, temporary, destination, committed: false };
        replacement.keep_permissions()?;
        Ok(Some(replacement))
    }

    /// Returns once the writer of `destination` that is at work, if any, has ended.
    ///
    /// # Errors
    ///
    /// If there is no telling.
    pub fn wait_for(destination: &Path) -> Result<(), Error> {
        Ok(temporary::wait(&paths(destination)?.1)?)
    }

    /// Where the new file is until it is committed.
    pub fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    /// The new file's metadata.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    pub fn metadata(&self) -> io::Result<Metadata> {
        self.file.0.metadata()
    }

    /// Syncs the new file and renames it over the destination.
    ///
    /// # Errors
    ///
    /// If the system refuses. The destination is then as it was.
    pub fn commit(mut self) -> io::Result<()> {
        sync(&self.file.0)?;
        fs::rename(&self.temporary, &self.destination)?;
        self.committed = true;
        // The file is whole either way, and not every system can sync a folder.
        let _ = File::open(self.destination.with_file_name(".")).and_then(|dir| sync(&dir));
        Ok(())
    }

    /// Gives the new file the old one's group, owner and permissions, as far as the system allows.
    fn keep_permissions(&self) -> io::Result<()> {
        let old = match fs::metadata(&self.destination) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            old => old?,
        };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file.0, None, Some(old.gid()));
            let _ = fchown(&self.file.0, Some(old.uid()), None);
        }
        // A file system without permissions refuses this, and then there are none to lose.
        let _ = self.file.0.set_permissions(old.permissions());
        Ok(())
    }
}

/// On macOS `sync_all` asks for more than `fsync`: it empties the drive's cache, which is slow for
/// many small files, and which a network share refuses.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(target_vendor = "apple")]
    return Ok(rustix::fs::fsync(file)?);
    #[cfg(not(target_vendor = "apple"))]
    file.sync_all()
}

/// The file that `path` leads to, which need not exist, and its temporary file.
fn paths(path: &Path) -> Result<(PathBuf, PathBuf), Error> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(Error::Folder),
        Ok(found) if !found.is_file() => return Err(Error::NotAFile),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        _ => {}
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(linked) = fs::read_link(&path) else { break };
        path.pop();
        path.push(linked);
    }
    let temporary = temporary::path_for(&path).ok_or(Error::Folder)?;
    Ok((path, temporary))
}

impl Read for Replacement {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.file.0.read(into)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.0.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.0.seek(to)
    }
}

impl Store for Replacement {
    fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.file.0.set_len(len)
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

#[test]
fn a_forked_process_does_not_keep_the_lock() {
    let folder = tempfile::tempdir().unwrap();
    for commits in [true, false] {
        let first = Replacement::begin(&folder.path().join("t.nst")).unwrap();
        // A fork shares the open file, as this does.
        let _inherited = first.file.0.try_clone().unwrap();
        let waiting = File::open(first.temporary_path()).unwrap();
        assert!(waiting.try_lock().is_err());
        if commits {
            first.commit().unwrap()
        } else {
            drop(first)
        }
        waiting.try_lock().unwrap();
    }
}
