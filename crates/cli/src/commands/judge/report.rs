//! What the author of a solution is told. The lines hold the solution's own text, so they must be
//! escaped when they are shown.

use ninja_safe_core::Lock;
use ninja_safe_judge::{CompileError, Failure, Fault, Trial};

use super::limits::Limits;
use crate::terminal::counted;

/// The most lines of each of the program's streams, and the most characters of each line.
const LINES: usize = 12;
const CHARACTERS: usize = 200;
/// The most lines from a compiler. Its later errors mostly follow from the first.
const COMPILER_LINES: usize = 40;
/// The column at which sentences and paths are folded.
const WIDTH: usize = 88;
/// A longer list of blockages is cut short. The problem allows none.
const LISTED: usize = 500;

pub(crate) fn passed(cases: usize) -> String {
    format!("Passes {}.", counted(cases, "case"))
}

pub(crate) fn not_compiled(error: &CompileError) -> Vec<String> {
    let messages = first(COMPILER_LINES, error.messages.trim_end().lines().map(clipped));
    ["Does not compile.".into(), String::new()].into_iter().chain(messages).collect()
}

/// `is_function` is for a LeetCode solution, which returns its answers and has no use for the
/// judge's format.
pub(crate) fn failed(failure: &Failure, is_function: bool, limits: &Limits) -> Vec<String> {
    let Failure { passed, first, small, mistake, .. } = failure;
    let after = match *passed {
        0 => String::new(),
        passed => format!(", after passing {}", counted(passed, "case")),
    };
    let mut lines = vec![format!("{} {}{after}.", fault(small, limits), place(first, is_function))];
    let lock = small.input.cases().first().map(|case| case.lock());
    if let Some(lock) = lock.filter(|&lock| *lock != Lock::default()) {
        lines.extend(folded(&format!(
            "The lock is {lock}, which the input does not say. A solution that is right for 10^4 \
             may fail on it."
        )));
    }

    let (was, is) = (size(first), size(small));
    let shrunk = if was == is { String::new() } else { format!(", shrunk from {was} to {is}") };
    lines.push(String::new());
    if is_function {
        lines.push(format!("Input for LeetCode's test box{shrunk}:"));
    } else {
        lines.push(format!("Input{shrunk}:"));
        lines.extend(small.input.text().lines().map(|line| format!("  {}", cut(line, ' '))));
        lines.extend([String::new(), "For LeetCode's test box:".into()]);
    }
    // With no indent, so that it can be copied as it is.
    lines.extend(small.input.test_box().lines().map(|line| cut(line, ',')));

    lines.push(String::new());
    results(&mut lines, small, is_function);
    if let Some(mistake) = mistake {
        let mistake = if is_function { mistake.for_a_function() } else { mistake.to_string() };
        lines.push(String::new());
        lines.extend(folded(&format!("Likely mistake: {mistake}")));
    }
    lines
}

fn fault(trial: &Trial, limits: &Limits) -> String {
    match trial.fault {
        Some(Fault::Crash(status)) => format!("Crashes ({status})"),
        Some(Fault::Timeout) => format!("Does not end within {} s", limits.timeout().as_secs_f64()),
        Some(Fault::Flood) => "Prints without end".into(),
        Some(Fault::Memory) => format!("Runs out of memory ({} MiB)", limits.memory() >> 20),
        _ => "Gives a wrong answer".into(),
    }
}

/// What was due, what came, and a right path.
fn results(lines: &mut Vec<String>, trial: &Trial, is_function: bool) {
    section(lines, "Expected", first(LINES, trial.expected()));
    let given = trial.lines().map(|line| clipped(&spelled_out(line)));
    section(lines, if is_function { "Returned" } else { "Given" }, first(LINES, given));
    for (label, text) in [("Printed", &trial.debugging), ("Errors", &trial.errors)] {
        let text: Vec<_> = text.trim_end().trim_start_matches('\n').lines().collect();
        // Some languages put the cause first and some last.
        let left_out = LINES / 2..text.len().saturating_sub(LINES / 2);
        let shown = text.iter().enumerate().filter_map(|(at, line)| match left_out.contains(&at) {
            true => (at == left_out.start).then(|| "...".into()),
            false => Some(clipped(line)),
        });
        if !text.is_empty() {
            section(lines, label, shown);
        }
    }
    if let Some(at) = trial.first_wrong() {
        let (case, is_alone) = (&trial.input.cases()[at], trial.input.cases().len() == 1);
        let path: Vec<_> = case.path().into_iter().map(|code| case.lock().spell(code)).collect();
        let path = match path.is_empty() {
            false => path.join(" "),
            true if case.safe().is_blocked(case.safe().start()) => {
                "none, as the start is blocked".into()
            }
            true => "none, as the blockages close every way".into(),
        };
        let which = if is_alone { String::new() } else { format!(" (case {})", at + 1) };
        section(lines, "Right path", folded(&(path + &which)));
    }
}

/// The first `count` lines, and a sign of any more.
fn first(count: usize, lines: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    lines
        .take(count + 1)
        .enumerate()
        .map(move |(at, line)| if at < count { line } else { "...".into() })
}

/// A line with at most [`LISTED`] items.
fn cut(line: &str, between: char) -> String {
    let end = line.match_indices(between).nth(LISTED - 1);
    end.map_or(line.into(), |(at, _)| format!("{} ...", &line[..at]))
}

/// The case that went wrong. A program that was stopped may have held back answers that it had.
fn place(trial: &Trial, is_function: bool) -> String {
    let cases = trial.input.cases();
    let at = trial.first_wrong().filter(|_| is_function || trial.fault == Some(Fault::WrongAnswer));
    match (at, cases) {
        (Some(at), _) => format!("on {}", cases[at].name()),
        (None, [case]) => format!("on {}", case.name()),
        (None, _) => format!("on an input of {}", counted(cases.len(), "case")),
    }
}

fn size(trial: &Trial) -> String {
    let (cases, blockages) = (trial.input.cases().len(), trial.input.blocked_count());
    let blockages = counted(blockages, "blockage");
    if cases == 1 { blockages } else { format!("{cases} cases with {blockages}") }
}

/// Adds a label, with its lines in a column beside it.
fn section(lines: &mut Vec<String>, label: &str, body: impl IntoIterator<Item = String>) {
    let mut body = body.into_iter();
    let first = body.next().unwrap_or_else(|| "(nothing)".into());
    lines.push(format!("{:12}{first}", format!("{label}:")));
    lines.extend(body.map(|line| format!("{:12}{line}", "").trim_end().into()));
}

/// Escapes what would hide in an answer or pass for a part of it: a byte-order mark, a minus sign
/// that is not `-`. Words in any script stay, but for Hangul's blank letters.
fn spelled_out(line: &str) -> String {
    let stays = |c: char| {
        c.is_ascii() || c.is_alphabetic() && !"\u{115f}\u{1160}\u{3164}\u{ffa0}".contains(c)
    };
    line.chars().map(|c| if stays(c) { c.into() } else { c.escape_unicode().to_string() }).collect()
}

/// A long line loses its middle, since a failed assertion in C++ ends with the cause.
fn clipped(line: &str) -> String {
    let mut shown = Vec::from_iter(line.chars());
    if shown.len() > CHARACTERS {
        shown.splice(CHARACTERS / 2..shown.len() - CHARACTERS / 2, "...".chars());
    }
    String::from_iter(shown).replace('\t', "    ")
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
