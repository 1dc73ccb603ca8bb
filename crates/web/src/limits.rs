//! What is too large for a browser tab.

use ninja_safe_engine::Limit;

/// The page keeps three numbers for each code of a map.
pub(crate) const MAP: Limit = Limit { work: "a map on this page", codes: 1 << 20 };
/// The page keeps a character for each cell, and a copy for each step of undo.
pub(crate) const MAZE: Limit = Limit { work: "a maze on this page", codes: 1 << 22 };
/// The blockages of a table file's safe become text in a field.
pub(crate) const STORED: Limit = Limit { work: "a stored safe on this page", codes: 1 << 24 };
/// The most slots, over all its codes, of a path that crosses to the page at once.
pub(crate) const PATH_SLOTS: usize = 1 << 20;
