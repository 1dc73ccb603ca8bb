//! The *ends* of a route, where a case has more than one start or target, and the costs of its moves.

use std::sync::Arc;

use ninja_safe_core::{CostRule, Lock, Selection};

use crate::characters::{is_comma, is_quote, is_space};
use crate::codes::Codes;
use crate::error::{Fault, Result};
use crate::text::Text;

/// What a case asks beyond one start and one target. Most cases have none of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ends {
    /// The starts, if there are two or more. The safe's own start is then the lowest.
    pub starts: Option<Selection>,
    /// The targets, if they were given as a list or a pattern, so that the nearest is wanted.
    pub targets: Option<Selection>,
    /// The costs that the input's format implies.
    pub costs: Option<Arc<CostRule>>,
}

impl Ends {
    /// Whether the case is from one start to one target, with every move costing one.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.starts.is_none() && self.targets.is_none() && self.costs.is_none()
    }

    /// Roughly the bytes of memory that this holds.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.starts.iter().chain(&self.targets).map(Selection::footprint).sum()
    }
}

/// Whether text that is no code is meant as a list or a pattern.
pub(crate) fn is_several(text: &str) -> bool {
    text.contains(|next| is_space(next) || is_comma(next) || "?[({".contains(next))
}

/// Reads codes and patterns, which may be quoted and in brackets. There must be at least one.
pub(crate) fn selection(lock: &Lock, list: &str, line: u64) -> Result<Selection> {
    let refuse = |expected| Err(Fault::found(line, list.as_bytes(), expected));
    // Where a wheel has letters, `12` is a code of two wheels as well as a slot of one.
    let may_be_slots = list.starts_with(['[', '('])
        && !list.contains(|next| is_quote(next) || next == '-' || next == '?');
    if may_be_slots && lock.wheel_count() > 1 && lock.widest() > 10 {
        return refuse("codes in quotes; the slots of one code are joined by dashes, as in 3-12");
    }
    let (mut words, mut text) = (Codes::in_one_value(), Text::from_bytes(list.into(), line));
    let items = std::iter::from_fn(|| words.next_end(&mut text, lock).transpose());
    match items.collect::<Result<Vec<_>>>()? {
        none if none.is_empty() => refuse("at least one code or pattern"),
        mut one if one.len() == 1 => Ok(one.swap_remove(0)),
        items => Selection::union(lock, items).map_err(|error| Fault::new(line, error)),
    }
}

/// Reads starts or targets as they are given on a command line: codes and patterns, between commas
/// or spaces.
///
/// # Errors
///
/// If there is none, or one is neither a code nor a pattern of the lock.
pub fn parse_selection(text: &str, lock: &Lock) -> Result<Selection, crate::Error> {
    selection(lock, text.trim(), 1).map_err(|fault| fault.of("the argument"))
}
