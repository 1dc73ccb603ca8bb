//! The one error of this crate, which tells a missing file from a newer one and from a damaged one.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Why a table file could not be read or written. Messages leave it to the caller to name the
/// file, and any command that would help.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused.
    #[error(transparent)]
    Io(Arc<io::Error>),
    /// The path names a folder.
    #[error("it is a folder, not a file")]
    Folder,
    /// The path names a pipe, a device or the like.
    #[error("it is not a regular file")]
    NotAFile,
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The file is of another kind.
    #[error("it is not a table file")]
    NotATableFile,
    /// The file is from a later release.
    #[error(
        "the file has the newer format version {found}, and this release reads up to {supported}; upgrade ninja-safe"
    )]
    #[non_exhaustive]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest that this release reads.
        supported: u32,
    },
    /// Bytes were changed, lost or added, or say something impossible.
    #[error("damaged at byte {offset} ({part}): {cause}; rebuild the file or restore a copy")]
    #[non_exhaustive]
    Damaged {
        /// Where the damaged part begins.
        offset: u64,
        /// Which part it is.
        part: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No stored safe has this name.
    #[error("no safe is stored under the name {0:?}")]
    UnknownName(String),
    /// The name already belongs to another safe.
    #[error("the name {0:?} already belongs to a different safe")]
    NameClash(String),
    /// The request is past a limit of the format.
    #[error("{0}")]
    Limit(&'static str),
    /// A progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// A code is outside the table's lock.
    #[error(transparent)]
    Code(ninja_safe_core::Error),
}

impl Error {
    pub(crate) fn damaged(offset: u64, part: impl ToString, cause: impl ToString) -> Self {
        Self::Damaged { offset, part: part.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn unless_cancelled(flow: ControlFlow<()>) -> Result<(), Self> {
        if flow.is_break() { Err(Self::Cancelled) } else { Ok(()) }
    }
}

impl From<ninja_safe_core::Error> for Error {
    fn from(error: ninja_safe_core::Error) -> Self {
        match error {
            ninja_safe_core::Error::Cancelled => Self::Cancelled,
            error => Self::Code(error),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}
