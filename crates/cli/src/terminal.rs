//! Messages on standard error, and text that is safe to show.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
pub(crate) use ninja_safe_core::wording::{counted, escaped, is_unsafe};

use crate::progress;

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
