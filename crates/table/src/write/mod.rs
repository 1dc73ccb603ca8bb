//! The builder, and the atomic replacement of a file.

pub(crate) mod builder;
pub(crate) mod encode;
pub(crate) mod replacement;
pub(crate) mod writer;
