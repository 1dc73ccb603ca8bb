//! The reader. It takes bytes and knows nothing of files.

pub(crate) mod annex;
pub(crate) mod block;
mod file;
mod handle;
mod proof;
mod records;
mod sources;
mod stored;
mod verify;

pub use file::{Entry, TableFile};
pub use handle::Handle;
pub use stored::StoredTable;
pub use verify::Depth;
