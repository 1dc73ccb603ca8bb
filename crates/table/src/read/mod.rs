//! The reader. It takes bytes and knows nothing of files.

pub(crate) mod block;
pub(crate) mod file;
pub(crate) mod proof;
pub(crate) mod records;
pub(crate) mod stored;
pub(crate) mod verify;
