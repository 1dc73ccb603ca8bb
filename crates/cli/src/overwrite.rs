//! Refuses to replace a file that the command reads.
//!
//! Whatever opens an input or begins an output says so here, in either order, so no command has to
//! compare its own arguments.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use same_file::Handle;

use crate::args::{is_stdin, usage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Any input, or any output but a table file.
    Data,
    /// The table file that names are looked up in, or one that is being built. A build may do
    /// both to one file.
    Tables,
}

type Use = (PathBuf, Role);

/// The files that are read, and those that will be replaced.
static FILES: Mutex<(Vec<Use>, Vec<Use>)> = Mutex::new((Vec::new(), Vec::new()));

/// `-` is standard input, unless it is the table file's name.
pub(crate) fn reads(path: &Path, role: Role) -> Result<()> {
    let (read, (reads, writes)) =
        ((path.into(), role), &mut *FILES.lock().unwrap_or_else(PoisonError::into_inner));
    writes.iter().try_for_each(|write| check(&read, write))?;
    reads.push(read);
    Ok(())
}

pub(crate) fn writes(path: &Path, role: Role) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let (write, (reads, writes)) =
        ((path.into(), role), &mut *FILES.lock().unwrap_or_else(PoisonError::into_inner));
    reads.iter().try_for_each(|read| check(read, &write))?;
    writes.push(write);
    Ok(())
}

/// Whether the command has said that it will replace this file.
pub(crate) fn is_written(path: &Path) -> bool {
    let writes = &FILES.lock().unwrap_or_else(PoisonError::into_inner).1;
    writes.iter().any(|(written, _)| is_same(handle(path), written))
}

fn check((read, role): &Use, (written, written_as): &Use) -> Result<()> {
    let (what, handle) = match role {
        Role::Tables if *written_as == Role::Tables => return Ok(()),
        Role::Tables => (format!("the table file {}", read.display()), handle(read)),
        Role::Data if is_stdin(read) => ("standard input".into(), Handle::stdin().ok()),
        Role::Data => (format!("the input {}", read.display()), handle(read)),
    };
    if is_same(handle, written) {
        return Err(usage(format!("writing {} would replace {what}", written.display())));
    }
    Ok(())
}

fn is_same(read: Option<Handle>, written: &Path) -> bool {
    read.is_some() && read == handle(written)
}

/// Only of a regular file, since opening a pipe would wait or take its data.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
