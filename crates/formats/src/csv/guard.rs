//! Keeps a spreadsheet from running text as a formula.

use std::borrow::Cow;

/// Puts `'` before text that a spreadsheet would run as a formula. The CSV reader takes it off a
/// name again, so text that already looks guarded gets one more.
pub fn defuse(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that [`defuse`] was given.
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
