//! Locks with other rules, against the textbook BFS for any moves.

use anyhow::{Result, ensure};
use ninja_safe_core::textbook::safe_bfs;
use ninja_safe_core::{Blockage, Code, Lock, Safe, SafeBuilder};

use super::timing::{heading, pass, race, ratio, show};
use super::work::{self, Dice, corridor, labyrinth};

const COLUMNS: [&str; 7] =
    ["case", "one target", "queue BFS", "ratio", "all targets", "queue BFS", "ratio"];

struct Case {
    /// As text, so that nothing worked out for the lock outlives a case.
    lock: String,
    start: Code,
    blockages: Vec<Blockage>,
    target: Code,
}

impl Case {
    fn safe(&self) -> Safe {
        let mut builder = SafeBuilder::new(&self.lock.parse().expect("the lock was written here"));
        let added = self.blockages.iter().try_for_each(|&blockage| builder.add(blockage));
        added.and_then(|()| builder.finish(self.start)).expect("the blockages fit the lock")
    }
}

pub(super) fn run() -> Result<()> {
    heading("Other rules", &COLUMNS);
    row("game locks, 4 to 7 linked sliders", &chests()?)?;
    row("5 x 5 Lights Out", &scattered("lights:5x5", 0, 0)?)?;
    row("`10s^4`, 5% blocked", &scattered("10s^4", 5, 0)?)?;
    row("`10^4`, 1% of turns blocked", &scattered("10^4", 0, 1)?)?;
    row("`1000s^2:diagonal`, 30% blocked", &scattered("1000s^2:diagonal", 30, 0)?)?;
    row("`100s^3:diagonal`, 30% blocked", &scattered("100s^3:diagonal", 30, 0)?)
}

pub(super) fn worst() -> Result<()> {
    heading("Other rules, the worst cases known", &COLUMNS);
    let neighbours = "10^5:A,B,C,D,E,A+B,B+C,C+D,D+E,A+B+C,B+C+D,C+D+E";
    for (name, lock, codes, turns) in [
        ("`1000s^2`, 30% blocked", "1000s^2", 30, 0),
        ("`512^2`, 45% of turns blocked", "512^2", 0, 45),
        ("a knight on `300s^2`", "300s^2:A+2B,2A+B,A-2B,2A-B", 0, 0),
        ("`300^2:one-way`, 10% blocked", "300^2:one-way", 10, 0),
        ("`10^4:one-way`, 5% blocked", "10^4:one-way", 5, 0),
        ("a lift of 30,000 floors", "30000s:7A,-3A:one-way", 0, 0),
        ("`10000:one-way`", "10000:one-way", 0, 0),
        ("`10^5`, up to three wheels at once, 5% blocked", neighbours, 5, 0),
        ("a linked ring, `1000x999:A+B`", "1000x999:A+B", 0, 0),
        ("`30000:A,173A`, 20% blocked", "30000:A,173A", 20, 0),
        ("`300s^2:2A,3A,5B,7B`, 50% blocked", "300s^2:2A,3A,5B,7B", 50, 0),
        ("hexagons on `500^2`, 48% blocked", "500^2:A,B,A+B", 48, 0),
        ("`60^3:one-way`, 50% blocked", "60^3:one-way", 50, 0),
        ("`7s^5:A+B,B-C,C+D,D-E,E`, 40% blocked", "7s^5:A+B,B-C,C+D,D-E,E", 40, 0),
        ("three linked wheels of four", "4^3:A+B,A+B+C,B+C", 0, 0),
        ("`5sx7s`, 20% blocked", "5sx7s", 20, 0),
        ("3 x 3 Lights Out", "lights:3x3", 0, 0),
    ] {
        row(name, &scattered(lock, codes, turns)?)?;
    }
    let corner = Code::from_index(398 * 400);
    row("`400s^2`, one corridor", &on("400s^2", corridor(400, false)?, Some(corner)))?;
    row("`500s^2`, a labyrinth", &on("500s^2", labyrinth("500^2")?, None))?;
    row("a king in that labyrinth", &on("500s^2:A,B,A+B,A-B", labyrinth("500^2")?, None))
}

/// The same blocked codes under other rules, and perhaps with another target.
fn on(lock: &str, cases: Vec<work::Case>, target: Option<Code>) -> Vec<Case> {
    let moved = |case: work::Case| Case {
        lock: lock.into(),
        start: Code::ZERO,
        blockages: case.blocked.into_iter().map(Blockage::Code).collect(),
        target: target.unwrap_or(case.target),
    };
    cases.into_iter().map(moved).collect()
}

fn row(name: &str, cases: &[Case]) -> Result<()> {
    let one =
        |case: &Case| case.safe().turns(case.target).ok().flatten().map_or(-1, u32::cast_signed);
    let all = |case: &Case| case.safe().distances().within(0..u32::MAX);
    for case in cases {
        let expected = safe_bfs(&case.safe(), None);
        let found = all(case).into_iter().map(|found| found.turns().map_or(-1, u32::cast_signed));
        let agrees = one(case) == expected[case.target.index() as usize] && found.eq(expected);
        ensure!(agrees, "the answers disagree on {name}");
    }
    let [ours, plain] =
        race([pass(cases, one), pass(cases, |case| safe_bfs(&case.safe(), Some(case.target)))]);
    print!("| {name} | {} | {} | {} |", show(ours), show(plain), ratio(plain / ours));
    let [ours, plain] = race([pass(cases, all), pass(cases, |case| safe_bfs(&case.safe(), None))]);
    println!(" {} | {} | {} |", show(ours), show(plain), ratio(plain / ours));
    Ok(())
}

/// Cases with these percentages of the codes and of the turns blocked. The start is not shut in,
/// and the target can be reached.
fn scattered(text: &str, codes: u32, turns: u32) -> Result<Vec<Case>> {
    let (lock, mut dice): (Lock, _) = (text.parse()?, Dice::default());
    let mut cases = Vec::new();
    while cases.len() < (2_000_000 / lock.size() as usize).clamp(1, 200) {
        let mut blockages = Vec::new();
        for code in lock.codes().filter(|_| codes + turns > 0) {
            blockages.extend((dice.below(100) < codes).then_some(Blockage::Code(code)));
            for near in lock.successors(code).into_iter().filter(|&near| near > code) {
                blockages.extend((dice.below(100) < turns).then_some(Blockage::Turn(code, near)));
            }
        }
        let start = Code::from_index(dice.below(lock.size()));
        let case = Case { lock: text.into(), start, blockages, target: start };
        let distances = case.safe().distances();
        let mut draws = (0..20).map(|_| Code::from_index(dice.below(lock.size())));
        let target = draws.find(|&code| distances.turns(code).is_ok_and(|turns| turns.is_some()));
        cases.extend(target.map(|target| Case { target, ..case }));
    }
    Ok(cases)
}

/// Plates of seven slots that each drag a few others, shuffled by random moves from the middle.
fn chests() -> Result<Vec<Case>> {
    let mut dice = Dice::default();
    let chest = |plates: usize| {
        let moves = (0..plates).map(|plate| {
            let others = (0..plates).filter(|&other| other != plate);
            let dragged = others.filter_map(|other| {
                Some(["+", "-"].get(dice.below(8) as usize)?.to_string() + &Lock::letter(other))
            });
            Lock::letter(plate) + &dragged.collect::<String>()
        });
        let text = format!("7s^{plates}:{}", moves.collect::<Vec<_>>().join(","));
        let lock: Lock = text.parse()?;
        let target = Code::from_index(lock.size() / 2);
        let start = (0..2000).fold(target, |code, _| {
            let near = lock.successors(code);
            near[dice.below(near.len() as u32) as usize]
        });
        Ok(Case { lock: text, start, blockages: Vec::new(), target })
    };
    [4, 5, 5, 6, 6, 6, 6, 7].repeat(12).into_iter().map(chest).collect()
}
