//! Numbers and users' text, as messages and pictures show them.

use std::borrow::Cow;
use std::fmt::Display;

/// A whole number with its noun: `1 turn`, `1,024 turns`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let mut number = count.to_string();
    for at in (1..number.len()).rev().skip(2).step_by(3) {
        number.insert(at, ',');
    }
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A number to six decimals, without trailing zeros.
pub fn decimal(number: f64) -> String {
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').into()
}

/// Whether a terminal would act on a character, it would reorder a line, or XML cannot hold it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with such characters written as escapes.
pub fn escaped(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |c: char| if is_unsafe(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(shown).collect::<String>().into()
}

#[test]
fn counts_are_grouped_in_threes() {
    let shown = [0, 1, 999, 1000, 16_777_216].map(|count| counted(count, "code"));
    assert_eq!(shown, ["0 codes", "1 code", "999 codes", "1,000 codes", "16,777,216 codes"]);
}
