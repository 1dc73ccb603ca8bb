//! What the author of a wrong solution is told.

use std::time::Duration;

use ninja_safe_core::Lock;
use ninja_safe_judge::{Failure, Fault, Trial};

use crate::terminal::counted;

/// The most lines of each of the program's streams, and the most characters of each line.
const LINES: usize = 12;
const CHARACTERS: usize = 200;
/// The column at which sentences and paths are folded.
const WIDTH: usize = 88;
/// A longer list of blockages is cut short. The problem allows none.
const LISTED: usize = 500;

/// The lines hold the program's own text, so they must be escaped when they are shown.
pub(super) fn lines(failure: &Failure, timeout: Duration) -> Vec<String> {
    let Failure { passed, first, small, mistake, .. } = failure;
    let what = match small.fault {
        Some(Fault::Crash(status)) => format!("Crashes ({status})"),
        Some(Fault::Timeout) => format!("Does not end within {} s", timeout.as_secs_f64()),
        Some(Fault::Flood) => "Prints without end".into(),
        _ => "Gives a wrong answer".into(),
    };
    let after = match *passed as u64 {
        0 => String::new(),
        passed => format!(", after passing {}", counted(passed, "case")),
    };
    let mut lines = vec![format!("{what} {}{after}.", place(first))];
    let lock = small.input.cases().first().map(|case| case.lock());
    if let Some(lock) = lock.filter(|&lock| *lock != Lock::default()) {
        lines.extend(folded(&format!(
            "The lock is {lock}, which the input does not say. A solution that is right for 10^4 \
             may fail on it."
        )));
    }

    let (was, is) = (size(first), size(small));
    let shrunk = if was == is { String::new() } else { format!(", shrunk from {was} to {is}") };
    lines.extend([String::new(), format!("Input{shrunk}:")]);
    for line in small.input.text().lines() {
        let cut =
            line.match_indices(' ').nth(LISTED - 1).map(|(at, _)| format!("{} ...", &line[..at]));
        lines.push(format!("  {}", cut.as_deref().unwrap_or(line)));
    }

    lines.push(String::new());
    section(&mut lines, "Expected", small.expected());
    let given: Vec<_> = small.lines().take(LINES + 1).collect();
    let more = (given.len() > LINES).then(|| "...".into());
    section(
        &mut lines,
        "Given",
        given.iter().take(LINES).map(|line| clipped(&spelled_out(line))).chain(more),
    );
    let errors: Vec<_> = small.errors.trim_end().lines().collect();
    if !errors.is_empty() {
        // Some languages put the cause first and some last.
        let left_out = LINES / 2..errors.len().saturating_sub(LINES / 2);
        let shown =
            errors.iter().enumerate().filter_map(|(at, line)| match left_out.contains(&at) {
                true => (at == left_out.start).then(|| "...".into()),
                false => Some(clipped(line)),
            });
        section(&mut lines, "Errors", shown);
    }
    if let Some(at) = small.first_wrong() {
        let (case, is_alone) = (&small.input.cases()[at], small.input.cases().len() == 1);
        let path: Vec<_> = case.path().into_iter().map(|code| case.lock().spell(code)).collect();
        let path = match path.is_empty() {
            false => path.join(" "),
            true if case.safe().is_blocked(case.safe().start()) => {
                "none, as the start is blocked".into()
            }
            true => "none, as the blockages close every way".into(),
        };
        let which = if is_alone { String::new() } else { format!(" (case {})", at + 1) };
        section(&mut lines, "Right path", folded(&(path + &which)));
    }
    if let Some(mistake) = mistake {
        lines.push(String::new());
        lines.extend(folded(&format!("Likely mistake: {mistake}")));
    }
    lines
}

/// The case that went wrong. A program that was stopped may have held back answers that it had.
fn place(trial: &Trial) -> String {
    let cases = trial.input.cases();
    let at = trial.first_wrong().filter(|_| trial.fault == Some(Fault::WrongAnswer));
    match (at, cases) {
        (Some(at), _) => format!("on {}", cases[at].name()),
        (None, [case]) => format!("on {}", case.name()),
        (None, _) => format!("on an input of {}", counted(cases.len() as u64, "case")),
    }
}

fn size(trial: &Trial) -> String {
    let (cases, blockages) = (trial.input.cases().len(), trial.input.blocked_count());
    let blockages = counted(blockages as u64, "blockage");
    if cases == 1 { blockages } else { format!("{cases} cases with {blockages}") }
}

/// Adds a label, with its lines in a column beside it.
fn section(lines: &mut Vec<String>, label: &str, body: impl IntoIterator<Item = String>) {
    let mut body = body.into_iter();
    let first = body.next().unwrap_or_else(|| "(nothing)".into());
    lines.push(format!("{:12}{first}", format!("{label}:")));
    lines.extend(body.map(|line| format!("{:12}{line}", "")));
}

/// Escapes what would hide in an answer or pass for a part of it: a byte-order mark, a minus sign
/// that is not `-`. Words in any script stay, but for Hangul's blank letters.
fn spelled_out(line: &str) -> String {
    let stays = |c: char| {
        c.is_ascii() || c.is_alphabetic() && !"\u{115f}\u{1160}\u{3164}\u{ffa0}".contains(c)
    };
    line.chars().map(|c| if stays(c) { c.into() } else { c.escape_unicode().to_string() }).collect()
}

fn clipped(line: &str) -> String {
    let shown: String = line.chars().take(CHARACTERS).collect();
    shown.replace('\t', "    ") + if shown.len() < line.len() { "..." } else { "" }
}

fn folded(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
