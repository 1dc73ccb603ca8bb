use anyhow::Result;
use ninja_safe_core::{Code, Explanation, Lock};
use ninja_safe_query::Table;

use crate::args::{self, Global};
use crate::output::{self, Cell, jsonl};
use crate::resolve::OneSafe;
use crate::terminal::counted;

const EXAMPLES: &str = "\
Examples:
  ninja-safe explain 0202 --blocked 0201,0101,0102,1212,2002
  ninja-safe explain 5555 --set wall --format json";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Plain,
    Json,
}

/// Show why an answer is what it is
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The code to reach
    target: String,
    #[command(flatten)]
    safe: OneSafe,
    /// The format of the explanation
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let chosen = self.safe.resolve_up_to(Explanation::MAX_SIZE, global)?;
        let lock = chosen.table.lock();
        let target = args::code(lock, "TARGET", &self.target)?;
        let explanation = chosen.read(Table::safe)?.explain(target)?;
        output::print(&match self.format {
            Format::Plain => plain(lock, target, &explanation).into(),
            Format::Json => json(lock, target, &explanation),
        })
    }
}

fn json(lock: &Lock, target: Code, explanation: &Explanation) -> Vec<u8> {
    let cells = [
        ("target", Cell::Code(lock, target)),
        ("turns", Cell::turns(explanation.turns)),
        ("free_turns", Cell::count(explanation.free_turns)),
        ("path", Cell::Codes(lock, &explanation.path)),
        ("shortest_paths", Cell::Word(&explanation.shortest_paths)),
        ("choke_points", Cell::Codes(lock, &explanation.choke_points)),
        ("lift", Cell::Codes(lock, &explanation.lift)),
    ];
    let mut text = Vec::new();
    jsonl::row(cells.into_iter(), &mut text);
    text
}

fn plain(lock: &Lock, target: Code, explanation: &Explanation) -> String {
    let list =
        |codes: &[Code]| codes.iter().map(|&code| lock.spell(code)).collect::<Vec<_>>().join(" ");
    let Explanation { free_turns, path, shortest_paths, choke_points, lift, .. } = explanation;
    let (target, free) = (lock.spell(target), counted(*free_turns, "turn"));
    let Some(turns) = explanation.turns else {
        let (count, lift) = (counted(lift.len() as u64, "blockage"), list(lift));
        return format!(
            "{target} cannot be reached: -1. With nothing blocked it takes {free}.\n\
            Lifting {count} opens it, and no fewer do: {lift}\n"
        );
    };

    let mut text = format!(
        "{target} takes {}. With nothing blocked it takes {free}.\n\n",
        counted(turns, "turn")
    );
    let steps = turns.to_string().len();
    let width = path.iter().map(|&code| lock.spell(code).len()).max().unwrap_or(0);
    for (step, &code) in path.iter().enumerate() {
        let how = match step.checked_sub(1).and_then(|before| lock.turn(path[before], code)) {
            Some(turn) => {
                format!("wheel {} {}", turn.wheel + 1, if turn.up { "up" } else { "down" })
            }
            None => "start".into(),
        };
        text += &format!("  {step:>steps$}  {:width$}  {how}\n", lock.spell(code));
    }
    let choke_points = if choke_points.is_empty() { "none".into() } else { list(choke_points) };
    text + &format!("\nShortest paths: {shortest_paths}\nChoke points: {choke_points}\n")
}
