//! What the bytes mean. docs/format.md is their specification.

pub(crate) mod cells;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod wire;
