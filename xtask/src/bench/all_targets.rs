use anyhow::{Result, ensure};
use ninja_safe_core::textbook::queue_bfs;
use ninja_safe_core::{Code, Distances, Kind};

use super::timing::{heading, pass, race, ratio, show};
use super::work::{self, Case, corridor, generated, labyrinth, wall};

const COLUMNS: [&str; 6] = [
    "case",
    "search",
    "search and array",
    "BFS alone and array",
    "queue BFS",
    "queue against array",
];

pub(super) fn random() -> Result<()> {
    heading("All targets, random blockages", &COLUMNS);
    row("`10^4`, 500 blockages", &work::random("10^4", 5)?)?;
    let mut logs = Vec::new();
    for lock in ["2^20", "16x16x8", "7^7", "100^3", "1024^2"] {
        for percent in [5, 35] {
            logs.push(row(&format!("`{lock}`, {percent}%"), &work::random(lock, percent)?)?.ln());
        }
    }
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    println!("| geometric mean of the last {} | | | | | {} |", logs.len(), ratio(mean));
    Ok(())
}

pub(super) fn worst() -> Result<()> {
    heading("All targets, the worst cases known", &COLUMNS);
    for (name, cases) in [
        ("`10^4`, a maze of 500", generated("10^4", Kind::Maze, 500)?),
        ("`2^13`, a maze of 6,000", generated("2^13", Kind::Maze, 6000)?),
        ("`400^2`, one corridor", corridor(400, false)?),
        ("`400^2`, one corridor along the first wheel", corridor(400, true)?),
        ("`32^2`, one corridor", corridor(32, false)?),
        ("`1000^2`, a labyrinth", labyrinth("1000^2")?),
        ("`100^3`, a labyrinth", labyrinth("100^3")?),
        ("`32^2`, a labyrinth", labyrinth("32^2")?),
        ("`10^2`, 20%", work::random("10^2", 20)?),
        ("`1024`, 1 blockage", generated("1024", Kind::Random, 1)?),
        ("`1024`, 10 blockages", generated("1024", Kind::Random, 10)?),
        ("`1024x3`, 5%", work::random("1024x3", 5)?),
        ("`1024^2`, 40%", work::random("1024^2", 40)?),
        ("`10^4`, 80%", work::random("10^4", 80)?),
        ("`10^4`, the start walled in", wall("10^4", 1, 0)?),
        ("`10^4`, a wall with one hole", wall("10^4", 3, 1)?),
        ("`100^3`, the start walled in", wall("100^3", 1, 0)?),
        ("`1024^2`, a closed wall at 100 turns", wall("1024^2", 100, 0)?),
        ("`1024^2`, a wall with one hole", wall("1024^2", 100, 1)?),
    ] {
        row(name, &cases)?;
    }
    Ok(())
}

/// Prints a row, and returns its ratio.
fn row(name: &str, cases: &[Case]) -> Result<f64> {
    let queue = |case: &Case| queue_bfs(&case.lock, Code::ZERO, &case.blocked, None);
    let engines: [fn(&Case) -> Distances; 2] = [
        |case| case.safe().distances(),
        |case| case.safe().search().by_bfs_alone().distances().expect("nothing cancels it"),
    ];
    for (case, engine) in cases.iter().flat_map(|case| engines.map(|engine| (case, engine))) {
        let found = engine(case).within(0..case.lock.size()).into_iter();
        let found = found.map(|distance| distance.turns().map_or(-1, u32::cast_signed));
        ensure!(found.eq(queue(case)), "the answers disagree on {name}");
    }
    // A lone small case would be over sooner than the clock can tell.
    let repeats = (1_000_000 / cases[0].lock.size() as usize).max(cases.len());
    let cases: Vec<_> = cases.iter().cycle().take(repeats).collect();
    let filled =
        |engine: fn(&Case) -> Distances| pass(&cases, move |case| engine(case).within(0..u32::MAX));
    let (search, plain) = (pass(&cases, |case| engines[0](case)), pass(&cases, |case| queue(case)));
    let times @ [_, array, _, plain] =
        race([search, filled(engines[0]), filled(engines[1]), plain]);
    println!("| {name} | {} | {} |", times.map(show).join(" | "), ratio(plain / array));
    Ok(plain / array)
}
