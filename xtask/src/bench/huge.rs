//! Locks of over 2^30 codes, from the lock's text to the steps. No peer can take them.

use anyhow::{Result, ensure};
use ninja_safe_core::{Budget, HugeSafe, Lock, Rules};

use super::timing::{heading, pass, race, show};
use super::work::Dice;

/// All as text, as a user gives it.
struct Case {
    lock: String,
    start: String,
    blocked: Vec<String>,
    target: String,
    turns: u32,
}

impl Case {
    fn solve(&self) -> Result<Option<u32>> {
        let rules: Rules = self.lock.parse()?;
        let mut safe = HugeSafe::new(&rules);
        safe.set_start(&rules.code(&self.start)?)?;
        self.blocked.iter().try_for_each(|blockage| safe.block(blockage))?;
        let go_on = |_| std::ops::ControlFlow::Continue(());
        Ok(safe.solve(&rules.code(&self.target)?, Budget::default(), &go_on)?.turns())
    }
}

pub(super) fn run() -> Result<()> {
    heading("Huge locks", &["case", "one target"]);
    let mut dice = Dice(1);
    row("10 x 10 Lights Out, all lit", &[lit_board(10, 44)])?;
    row("16 x 16 Lights Out, all lit", &[lit_board(16, 104)])?;
    row("`10^20`, 500 blocked and a detour", &Vec::from_iter((0..20).map(|_| detour(&mut dice))))?;
    let chests: Result<Vec<_>> = (0..50).map(|_| chest(&mut dice)).collect();
    row("14 linked sliders of seven, 25 turns from open", &chests?)
}

fn row(name: &str, cases: &[Case]) -> Result<()> {
    for case in cases {
        ensure!(case.solve()? == Some(case.turns), "{name}: a wrong answer on {}", case.lock);
    }
    let [seconds] = race([pass(cases, Case::solve)]);
    println!("| {name} | {} |", show(seconds));
    Ok(())
}

/// The presses are those of OEIS A075464.
fn lit_board(side: usize, turns: u32) -> Case {
    let [start, target] = ["1", "0"].map(|light| light.repeat(side * side));
    Case { lock: format!("lights:{side}x{side}"), start, blocked: Vec::new(), target, turns }
}

/// Every code that is one turn from the target and nearer the start is blocked.
fn detour(dice: &mut Dice) -> Case {
    let spell = |slots: &[u32]| slots.iter().map(u32::to_string).collect::<String>();
    let target: Vec<_> = (0..20).map(|_| 2 + dice.below(3)).collect();
    let nearer = |wheel: usize| {
        let mut slots = target.clone();
        slots[wheel] -= 1;
        spell(&slots)
    };
    let mut blocked: Vec<_> = (0..20).map(nearer).collect();
    blocked.resize_with(500, || spell(&Vec::from_iter((0..20).map(|_| dice.below(10)))));
    let turns = target.iter().sum::<u32>() + 2;
    Case { lock: "10^20".into(), start: "0".repeat(20), blocked, target: spell(&target), turns }
}

/// Each slider drags only later ones, so just one set of presses leads to a code. A walk that makes
/// each move in only one direction is then a shortest way.
fn chest(dice: &mut Dice) -> Result<Case> {
    loop {
        let mut drags = |first: usize| {
            let drag = |wheel| {
                Some(["+", "-"].get(dice.below(10) as usize)?.to_string() + &Lock::letter(wheel))
            };
            Lock::letter(first) + &(first + 1..14).filter_map(drag).collect::<String>()
        };
        let lock = format!("7s^14:{}", Vec::from_iter((0..14).map(&mut drags)).join(","));
        let (rules, backwards): (Rules, _) = (lock.parse()?, dice.below(1 << 14));
        let (mut code, mut turns) = (vec![3; 14], 0);
        for index in (0..1000).map(|_| dice.below(14) as usize) {
            if let Some(next) =
                rules.moved(&code, index, backwards >> index & 1 == 1).filter(|_| turns < 25)
            {
                (code, turns) = (next, turns + 1);
            }
        }
        if turns == 25 {
            return Ok(Case {
                lock,
                start: rules.spell(&code),
                blocked: Vec::new(),
                target: "3".repeat(14),
                turns,
            });
        }
    }
}
