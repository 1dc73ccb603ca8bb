//! Progress bars, drawn only when standard error is a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static BARS: OnceLock<MultiProgress> = OnceLock::new();

/// A bar that clears itself when its last clone is dropped. With no `length`, it is a spinner.
pub(crate) fn bar(doing: &str, length: Option<u64>) -> ProgressBar {
    polling(doing, length, ProgressBar::tick)
}

/// As [`bar`], and `update` moves it ten times a second.
pub(crate) fn polling(
    doing: &str,
    length: Option<u64>,
    update: impl Fn(&ProgressBar) + Send + 'static,
) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let template = match length {
        Some(_) => "{prefix} [{bar:32}] {percent:>3}% {elapsed} {msg}",
        None => "{prefix} {spinner} {elapsed} {msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = BARS.get_or_init(MultiProgress::new).add(bar.with_style(style.progress_chars("=> ")));
    let bar = bar.with_prefix(doing.to_owned()).with_finish(ProgressFinish::AndClear);
    // indicatif's own ticker panics if its thread cannot start. Without one, a bar only moves less.
    let ticking = bar.downgrade();
    let _ = std::thread::Builder::new().spawn(move || {
        while ticking.upgrade().filter(|bar| !bar.is_finished()).map(|bar| update(&bar)).is_some() {
            std::thread::sleep(Duration::from_millis(100));
        }
    });
    bar
}

/// Takes the bars off the terminal while something else writes to it.
pub(crate) fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match BARS.get() {
        Some(bars) => bars.suspend(write),
        None => write(),
    }
}

/// Whether any bar has been drawn.
pub(crate) fn is_shown() -> bool {
    BARS.get().is_some()
}
