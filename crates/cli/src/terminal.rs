//! Messages on standard error, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::progress;

/// Whether a terminal would act on a character, or reorder text for it, and not just show it.
pub(crate) fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with such characters written as escapes.
pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |c: char| if is_unsafe(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(shown).collect::<String>().into()
}

/// Prints one line of results.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", escaped(&line.to_string()))
}

pub(crate) fn error(message: impl Display) {
    report("error", AnsiColor::Red, message);
}

pub(crate) fn warn(message: impl Display) {
    report("warning", AnsiColor::Yellow, message);
}

pub(crate) fn note(message: impl Display) {
    report("note", AnsiColor::Cyan, message);
}

fn report(label: &str, colour: AnsiColor, message: impl Display) {
    let (style, message) = (Style::new().bold().fg_color(Some(colour.into())), message.to_string());
    // With standard error closed there is no one left to tell.
    let _ = progress::suspend(|| {
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", escaped(&message))
    });
}

/// A number with its noun: `1 safe`, `2 safes`.
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", indicatif::HumanCount(count)),
    }
}
