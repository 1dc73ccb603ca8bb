//! Opens a table file as a memory map. This is the only `unsafe` in the crate.

use std::fs::{self, File};
use std::path::Path;

use memmap2::Mmap;
use ninja_safe_table::{Error, TableFile};

/// Maps a table file into memory and checks its header.
///
/// The file must not be written to or shortened while it is mapped. Replace it by renaming another
/// over it, as [`Builder`](crate::Builder) does.
///
/// # Errors
///
/// If it cannot be opened, or is not a table file that this release can read.
pub fn map(path: impl AsRef<Path>) -> Result<TableFile, Error> {
    // Asked first, since opening a pipe would wait for its writer.
    let kind = fs::metadata(&path)?.file_type();
    if !kind.is_file() {
        return Err(if kind.is_dir() { Error::Folder } else { Error::NotAFile });
    }
    let file = File::open(&path)?;
    // SAFETY: the mapped bytes must not change while the map lives. Every writer in this project
    // makes a new file and renames it into place, which leaves the mapped one as it was. No program
    // can stop another from writing in place (`cp` over the file does), so the docs forbid that:
    // it would let bytes change after their checksum, and shortening the file would raise SIGBUS.
    #[expect(unsafe_code)]
    let bytes = unsafe { Mmap::map(&file) }?;
    TableFile::from_bytes(bytes)
}
