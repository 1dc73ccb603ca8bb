//! What is too large for a browser tab.

use ninja_safe_core::Lock;
use ninja_safe_engine::{Error, Limit};

use crate::Refusal;

pub(crate) const SEARCH: Limit = Limit { work: "a search on this page", ..Limit::EXPLANATION };
/// The page keeps three numbers for each code of a map.
const MAP: Limit = Limit { work: "a map on this page", codes: 1 << 20 };

pub(crate) fn check_search(lock: &Lock) -> Result<(), Refusal> {
    SEARCH.check(lock).map_err(sentence)
}

pub(crate) fn check_map(lock: &Lock) -> Result<(), Refusal> {
    MAP.check(lock).map_err(sentence)
}

fn sentence(error: Error) -> Refusal {
    let mut words = format!("{error}.");
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    Refusal(words)
}
