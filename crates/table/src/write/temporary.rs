//! The temporary file beside a destination. Its lock makes the destination's writers take turns.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::format::record::hash;

/// The bytes in a file name that every common file system allows.
const MAX_NAME: usize = 255;

/// A file that is unlocked when dropped. Closing it would not be enough: a process that was forked
/// meanwhile has it open too, and would hold the lock until it exits.
#[derive(Debug)]
pub(super) struct Lockable(pub(super) File);

impl Drop for Lockable {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// `.NAME.tmp`, or where that is too long, the start of the name and a hash of it all.
pub(super) fn path_for(destination: &Path) -> Option<PathBuf> {
    let given = destination.file_name()?;
    let mut name = OsString::from(".");
    if given.len() + ".".len() + ".tmp".len() <= MAX_NAME {
        name.push(given);
    } else {
        name.push(given.to_string_lossy().chars().take(32).collect::<String>());
        name.push(format!("-{:016x}", hash(0, given.as_encoded_bytes())));
    }
    name.push(".tmp");
    Some(destination.with_file_name(name))
}

/// Creates and locks the file, in place of any that a killed writer left. `None` if a living
/// writer has it. A `private` one is for its owner alone.
pub(super) fn claim(path: &Path, private: bool) -> io::Result<Option<Lockable>> {
    loop {
        match create(path, private) {
            // Where locks are refused, having created the file is claim enough.
            Ok(file) if file.0.lock().is_err() || is_at(&file.0, path)? => return Ok(Some(file)),
            // Before we had locked it, another writer took it for a killed one's.
            Ok(_) => continue,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
        let Some(file) = open(path)? else { continue };
        match file.0.try_lock() {
            Ok(()) if is_at(&file.0, path)? => fs::remove_file(path)?,
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(unlockable(path, &error)),
        }
    }
}

/// Returns once the writer that has the file, if any, has ended.
pub(super) fn wait(path: &Path) -> io::Result<()> {
    open(path)?.map_or(Ok(()), |file| file.0.lock().map_err(|error| unlockable(path, &error)))
}

fn create(path: &Path, private: bool) -> io::Result<Lockable> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if private { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = private;
    options.read(true).write(true).create_new(true).open(path).map(Lockable)
}

/// Opens another writer's file, if it is still there.
fn open(path: &Path) -> io::Result<Option<Lockable>> {
    let in_the_way = |why: &str| io::Error::other(format!("{} is in the way{why}", path.display()));
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(in_the_way(""));
    }
    // NFS gives an exclusive lock only on a file that is open for writing. Elsewhere, another
    // user's file can be locked without that.
    match OpenOptions::new().write(true).open(path).or_else(|_| File::open(path)) {
        Ok(file) => Ok(Some(Lockable(file))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(in_the_way(&format!(": {error}"))),
    }
}

/// Whether the file has been neither renamed nor removed.
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?))
}

fn unlockable(path: &Path, error: &io::Error) -> io::Error {
    let path = path.display();
    io::Error::other(format!(
        "{path} exists and cannot be locked ({error}); if no other writer is at work, remove it"
    ))
}
