use anyhow::{Result, ensure};
use ninja_safe_core::{Code, Kind};
use ninja_safe_query::{Builder, Oracle, Source, Table};

use super::timing::{heading, pass, race, show};
use super::work::{Case, generated, random};

const PROBES: u64 = 1 << 16;

pub(super) fn run() -> Result<()> {
    let columns = [
        "safe",
        "one answer by name",
        "one answer by blockages",
        "one answer live",
        "each of many probes",
    ];
    heading("Stored tables against live search", &columns);
    row("`10^4`, 500 random blockages", random("10^4", 5)?)?;
    row("`10^4`, a maze of 500", generated("10^4", Kind::Maze, 500)?)?;
    row("`10^6`, 5%", random("10^6", 5)?)?;
    row("`1024^2`, 35%", random("1024^2", 35)?)
}

fn row(title: &str, cases: Vec<Case>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("bench.nst");
    let cases: Vec<_> =
        cases.into_iter().enumerate().map(|(at, case)| (at.to_string(), case)).collect();
    let mut builder = Builder::create(&path)?;
    builder.add_all(cases.iter().map(|(name, case)| (name, case.safe())))?;
    builder.finish()?;
    let (stored, live) = (Oracle::open(&path)?, Oracle::live());

    type Lookup<'a> = &'a dyn Fn(&(String, Case)) -> Table;
    let lookups: [Lookup<'_>; 3] = [
        &|(name, _)| stored.named(name).expect("every case was stored"),
        &|(_, case)| stored.table(&case.safe()),
        &|(_, case)| live.table(&case.safe()),
    ];
    for (lookup, source) in lookups.iter().zip([Source::Table, Source::Table, Source::Live]) {
        for named @ (_, case) in &cases {
            let (table, expected) = (lookup(named), case.safe().turns(case.target)?);
            ensure!(
                (table.turns(case.target)?, table.source()) == (expected, source),
                "{title} disagrees"
            );
        }
    }
    let answers = race(
        lookups.map(|lookup| pass(&cases, move |named| lookup(named).turns(named.1.target).ok())),
    );

    let (table, size) = (stored.named("0")?, u64::from(cases[0].1.lock.size()));
    let probes: Vec<_> =
        (0..PROBES).map(|at| Code::from_index((at * 2_654_435_761 % size) as u32)).collect();
    let expected = live.table(&cases[0].1.safe()).turns_many(probes.iter().copied())?;
    ensure!(
        table.turns_many(probes.iter().copied())? == expected,
        "the probes of {title} disagree"
    );
    let [probe] = race([pass(&probes, |&code| table.turns(code).ok())]);
    println!("| {title} | {} | {} |", answers.map(show).join(" | "), show(probe));
    Ok(())
}
