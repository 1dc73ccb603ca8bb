//! The text of titles and labels.

use ninja_safe_core::Lock;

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

/// A number with its noun: `1 turn`, `1,000 turns`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    (1..=(digits.len() - 1) / 3).fold(digits.len(), |end, _| {
        digits.insert(end - 3, ',');
        end - 3
    });
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The length of a way of so many turns: `takes 4 turns`, or `costs 4.5 in 4 turns`.
pub(crate) fn length(turns: usize, noun: &str, total: Option<f64>) -> String {
    let turns = counted(turns, noun);
    total.map_or(format!("takes {turns}"), |total| format!("costs {} in {turns}", cost(total)))
}

/// A cost to six decimals without trailing zeros, or with an exponent where that would not show it.
pub(crate) fn cost(cost: f64) -> String {
    match cost == 0.0 || (1e-4..1e12).contains(&cost) {
        true => format!("{cost:.6}").trim_end_matches('0').trim_end_matches('.').into(),
        false => format!("{cost:.2e}"),
    }
}

/// The text with escapes for the characters that XML cannot hold, or that would reorder a line.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\0'..='\x1f'
        | '\x7f'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'..='\u{ffff}' => c.escape_default().collect(),
        _ => c.to_string(),
    };
    text.chars().map(shown).collect()
}

#[test]
fn counts_are_grouped_in_threes() {
    let shown = [0, 1, 999, 1000, 16_777_216].map(|count| counted(count, "code"));
    assert_eq!(shown, ["0 codes", "1 code", "999 codes", "1,000 codes", "16,777,216 codes"]);
}
