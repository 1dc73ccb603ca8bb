//! What is too large for a browser tab.

use ninja_safe_core::{Explanation, Lock};

use crate::Refusal;

/// The page keeps three numbers for each code of a map.
const MOST_MAPPED: u32 = 1 << 20;

pub(crate) fn check_search(lock: &Lock) -> Result<(), Refusal> {
    check(lock, Explanation::MAX_SIZE, "searches")
}

pub(crate) fn check_map(lock: &Lock) -> Result<(), Refusal> {
    check(lock, MOST_MAPPED, "maps")
}

fn check(lock: &Lock, limit: u32, verb: &str) -> Result<(), Refusal> {
    if lock.size() <= limit {
        return Ok(());
    }
    let (size, limit) = (grouped(lock.size()), grouped(limit));
    Err(format!("This lock has {size} codes, and the page {verb} up to {limit}.").into())
}

fn grouped(count: u32) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
