//! The reader. It takes bytes and knows nothing of files.
//!
//! What it works out on first use is kept in a `OnceBox`, for which no thread ever waits. So a
//! process that is forked while another thread is reading can go on reading.

mod block;
pub(crate) mod blockages;
mod file;
mod handle;
mod predecessors;
mod proof;
pub(crate) mod records;
mod stored;
mod turns;
mod verify;

pub use file::{Entry, TableFile};
pub use handle::Handle;
pub use stored::StoredTable;
pub use verify::Depth;
