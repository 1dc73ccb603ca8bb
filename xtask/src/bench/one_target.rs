use anyhow::{Result, ensure};
use ninja_safe_core::textbook::{queue_bfs, string_bfs};
use ninja_safe_core::{Code, Kind};

use super::peers;
use super::timing::{heading, pass, race, ratio, show};
use super::work::{Case, generated, random, sphere};

/// A case, and its blockages and target as strings.
struct Spelled(Case, Vec<String>, String);

type Solver = fn(&Spelled) -> Option<u32>;

const SOLVERS: [(&str, Solver); 5] = [
    ("ninja-safe", |Spelled(case, ..)| case.safe().turns(case.target).ok()?),
    ("string BFS", |Spelled(_, blocked, target)| string_bfs("0000", blocked, target)),
    ("queue BFS", |Spelled(case, ..)| {
        let turns = queue_bfs(&case.lock, Code::ZERO, &case.blocked, Some(case.target));
        turns[case.target.index() as usize].try_into().ok()
    }),
    ("A*", |Spelled(case, ..)| peers::a_star(&case.blocked, case.target)),
    ("bidirectional BFS", |Spelled(case, ..)| peers::bidirectional(&case.blocked, case.target)),
];

pub(super) fn run() -> Result<()> {
    let columns = [&["case"][..], &SOLVERS.map(|solver| solver.0), &["against the fastest peer"]];
    heading("One target on `10^4`", &columns.concat());
    let walled = random("10^4", 5)?.into_iter().map(|case| {
        let wall = sphere(&case.lock, case.target, 1);
        case.with(wall)
    });
    row("500 random blockages", random("10^4", 5)?)?;
    row("3,000 random blockages", random("10^4", 30)?)?;
    row("a forced detour", generated("10^4", Kind::Detour, 500)?)?;
    row("the target walled in", walled.collect())?;
    row("one end sealed in a pocket", generated("10^4", Kind::Sealed, 500)?)?;
    row("a maze", generated("10^4", Kind::Maze, 500)?)
}

fn row(name: &str, cases: Vec<Case>) -> Result<()> {
    let cases = cases.into_iter().map(|case| {
        let blocked = case.blocked.iter().map(|&code| case.lock.spell(code)).collect();
        let target = case.lock.spell(case.target);
        Spelled(case, blocked, target)
    });
    let cases: Vec<_> = cases.collect();
    let expected: Vec<_> = cases.iter().map(SOLVERS[0].1).collect();
    for (solver, solve) in SOLVERS {
        ensure!(
            cases.iter().map(solve).eq(expected.iter().copied()),
            "{solver} disagrees on {name}"
        );
    }
    let times = race(SOLVERS.map(|(_, solve)| pass(&cases, solve)));
    let lead = times[1..].iter().copied().fold(f64::MAX, f64::min) / times[0];
    println!("| {name} | {} | {} |", times.map(show).join(" | "), ratio(lead));
    Ok(())
}
