//! The text of titles and labels.

use ninja_safe_core::Lock;
pub(crate) use ninja_safe_core::wording::counted;
use ninja_safe_core::wording::decimal;

/// The most characters of a name.
const NAME: usize = 40;

/// A safe's name, cut short if it would stretch the picture.
pub(crate) fn name(name: &str) -> String {
    let short: String = name.chars().take(NAME).collect();
    if short.len() < name.len() { short + "..." } else { short }
}

/// A lock, with its moves only counted if it would take more than `room` characters.
pub(crate) fn lock(lock: &Lock, room: usize) -> String {
    let text = lock.to_string();
    match text.split_once(':').filter(|_| text.len() > room) {
        Some((wheels, _)) => format!("{wheels} with {}", counted(lock.moves().len(), "move")),
        None => text,
    }
}

/// The length of a way of so many turns: `takes 4 turns`, or `costs 4.5 in 4 turns`.
pub(crate) fn length(turns: usize, noun: &str, total: Option<f64>) -> String {
    let turns = counted(turns, noun);
    total.map_or(format!("takes {turns}"), |total| format!("costs {} in {turns}", cost(total)))
}

/// A cost to six decimals without trailing zeros, or with an exponent where that would not show it.
pub(crate) fn cost(cost: f64) -> String {
    match cost == 0.0 || (1e-4..1e12).contains(&cost) {
        true => decimal(cost),
        false => format!("{cost:.2e}"),
    }
}
