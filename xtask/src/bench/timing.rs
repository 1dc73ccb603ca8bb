use std::hint::black_box;
use std::time::{Duration, Instant};

/// The seconds that `solve` takes for each case: the best of at least three passes over them all.
///
/// Small cases come in hundreds, so that the branch predictor cannot learn them.
pub(super) fn time<C, T>(cases: &[C], mut solve: impl FnMut(&C) -> T) -> f64 {
    let (began, mut best, mut passes) = (Instant::now(), Duration::MAX, 0);
    while passes < 3 || began.elapsed() < Duration::from_millis(300) {
        let pass = Instant::now();
        cases.iter().for_each(|case| drop(black_box(solve(black_box(case)))));
        best = best.min(pass.elapsed());
        passes += 1;
    }
    best.as_secs_f64() / cases.len() as f64
}

/// Three figures and a unit.
pub(super) fn show(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let value = seconds / unit;
    format!("{value:.*} {name}", usize::from(value < 10.0) + usize::from(value < 100.0))
}

pub(super) fn heading(title: &str, columns: &[&str]) {
    println!(
        "\n### {title}\n\n| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}
