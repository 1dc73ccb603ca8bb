//! The builder, and the places that it writes to.

mod builder;
mod catalogue;
mod encode;
mod lookup;
mod prepared;
mod replacement;
mod temporary;
mod writer;

pub use builder::{Builder, Totals};
pub use prepared::{Prepared, Preparer};
pub use replacement::Replacement;
pub use writer::Store;
