use std::hint::black_box;
use std::time::{Duration, Instant};

/// One pass of a contender over its cases, giving the seconds for each.
pub(super) type Pass<'a> = Box<dyn Fn() -> f64 + 'a>;

/// Small cases come in hundreds, so that the branch predictor cannot learn them.
pub(super) fn pass<'a, C, T>(cases: &'a [C], solve: impl Fn(&C) -> T + 'a) -> Pass<'a> {
    Box::new(move || {
        let began = Instant::now();
        cases.iter().for_each(|case| drop(black_box(solve(black_box(case)))));
        began.elapsed().as_secs_f64() / cases.len() as f64
    })
}

/// Each contender's best pass. They take turns, so that a busy spell of the machine hits them all.
pub(super) fn race<const N: usize>(passes: [Pass<'_>; N]) -> [f64; N] {
    let (began, mut best, mut rounds) = (Instant::now(), [f64::MAX; N], 0);
    let is_due = |rounds| began.elapsed() < Duration::from_secs(if rounds < 3 { 6 } else { 1 });
    while is_due(rounds) {
        for (best, pass) in best.iter_mut().zip(&passes) {
            let turn = Instant::now();
            while turn.elapsed() < Duration::from_millis(20) {
                *best = best.min(pass());
            }
        }
        rounds += 1;
    }
    best
}

/// Two figures, which is all that the noise allows.
fn rounded(value: f64) -> String {
    let unit = 10f64.powf(value.log10().floor() - 1.0);
    format!("{:.*}", usize::from(value < 9.95), (value / unit).round() * unit)
}

pub(super) fn show(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {name}", rounded(seconds / unit))
}

pub(super) fn ratio(ratio: f64) -> String {
    rounded(ratio) + "x"
}

pub(super) fn heading(title: &str, columns: &[&str]) {
    println!(
        "\n### {title}\n\n| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}
