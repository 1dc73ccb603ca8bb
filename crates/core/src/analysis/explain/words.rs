//! An explanation in sentences.

use std::fmt;

use super::{Cause, Explanation, Names};
use crate::wording::counted;
use crate::{Blockage, Code};

/// The columns that a list of codes may fill, and the lines after which it is cut short.
const WIDTH: usize = 80;
const LINES: usize = 4;

/// `once`, `twice`, `3 times`, whatever the sign.
pub(crate) fn how_often(times: i32) -> String {
    match times.unsigned_abs() {
        1 => "once".into(),
        2 => "twice".into(),
        times => counted(times, "time"),
    }
}

/// Displays as what its function writes.
pub(super) struct Lines<F>(pub(super) F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Lines<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl Explanation {
    /// The answer in one sentence. If there is no way, it begins with the cause.
    pub fn headline(&self) -> String {
        let (start, target) = (self.lock.spell(self.start), self.lock.spell(self.target));
        let cause = match (self.turns, self.cause) {
            (Some(turns), _) => return format!("{target} takes {}.", counted(turns, "turn")),
            (_, Some(Cause::StartBlocked)) => format!("The start {start} is blocked"),
            (_, Some(Cause::TargetBlocked)) => format!("The target {target} is blocked"),
            (_, Some(Cause::StartWalledIn { .. })) => format!("The start {start} is walled in"),
            (_, Some(Cause::TargetWalledIn { .. })) => format!("The target {target} is walled in"),
            _ => format!("The moves never lead from {start} to {target}"),
        };
        format!("{cause}, so the answer is -1.")
    }

    /// The sentences that say why, for a front that shows the headline and the steps its own way.
    /// A line that goes on with a list of codes is indented.
    pub fn reasons(&self) -> impl fmt::Display {
        Lines(|f: &mut fmt::Formatter<'_>| match self.turns {
            None => self.write_no_way(f),
            Some(0) => writeln!(f, "The lock shows it from the start."),
            Some(turns) => self.write_reasons(f, turns),
        })
    }

    /// The headline, the steps and the reasons, as lines of text. Only the list of steps is never cut
    /// short. A plain game of Lights Out needs no reasons.
    pub fn worded<'a>(&'a self, names: &'a Names) -> impl fmt::Display {
        Lines(move |f: &mut fmt::Formatter<'_>| {
            let way = self.walkthrough();
            match self.turns {
                _ if way.board_headline().is_some() => return write!(f, "{}", way.worded(names)),
                None => return write!(f, "{}\n{}", self.headline(), self.reasons()),
                Some(0) => return write!(f, "{} {}", self.headline(), self.reasons()),
                Some(_) => {}
            }
            let free =
                format!(" With nothing blocked it takes {}.", counted(self.free_turns, "turn"));
            writeln!(f, "{}{}", self.headline(), if self.has_blockages { &free } else { "" })?;
            way.write_steps(f, names)?;
            writeln!(f, "\n{}", self.reasons().to_string().trim())
        })
    }

    fn write_no_way(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, target) = (self.lock.spell(self.start), self.lock.spell(self.target));
        let others = |codes: u32| counted(codes.saturating_sub(1), "other code");
        match self.cause {
            Some(Cause::StartBlocked) => writeln!(f, "The lock is jammed before the first turn."),
            Some(Cause::TargetBlocked) => writeln!(f, "The lock may never show a blocked code."),
            Some(Cause::StartWalledIn { codes: 1 }) => {
                writeln!(f, "Every turn from it meets a blockage.")
            }
            Some(Cause::TargetWalledIn { codes: 1 }) => {
                writeln!(f, "Every way into it meets a blockage at the last turn.")
            }
            Some(Cause::StartWalledIn { codes }) => {
                writeln!(f, "It leads to only {}, and not to {target}.", others(codes))
            }
            Some(Cause::TargetWalledIn { codes }) => {
                writeln!(f, "It can be reached from only {}, and not from {start}.", others(codes))
            }
            _ if !self.has_blockages => return writeln!(f, "Nothing is blocked."),
            _ => return writeln!(f, "That is so even with nothing blocked."),
        }?;
        if self.free_turns == u32::MAX {
            return writeln!(f, "Even with nothing blocked, the moves never lead to {target}.");
        }
        writeln!(
            f,
            "With nothing blocked, {target} takes {}.\n",
            counted(self.free_turns, "turn")
        )?;

        let is_walled_in = !matches!(self.cause, Some(Cause::StartBlocked | Cause::TargetBlocked));
        match self.culprits.as_deref().filter(|_| is_walled_in) {
            None => {}
            Some(one @ [_]) => self.list(f, "One blockage makes the wall:", one)?,
            Some(wall) => {
                let count = counted(wall.len(), "blockage");
                self.list(f, &format!("{count} make the wall, and it needs them all:"), wall)?;
            }
        }
        let lift: Vec<_> = self.lifted().collect();
        let lead = match lift.len() {
            1 => "Lifting 1 blockage opens it:".into(),
            count => format!("Lifting {} opens it, and no fewer do:", counted(count, "blockage")),
        };
        self.list(f, &lead, &lift)
    }

    fn write_reasons(&self, f: &mut fmt::Formatter<'_>, turns: u32) -> fmt::Result {
        let extra = counted(turns.saturating_sub(self.free_turns), "extra turn");
        match self.culprits.as_deref() {
            _ if !self.has_blockages => Ok(()),
            _ if turns == self.free_turns => writeln!(f, "No blockage makes the way longer."),
            None => writeln!(f, "The blockages force {extra}."),
            Some(one @ [_]) => {
                self.list(f, &format!("One blockage alone forces the {extra}:"), one)
            }
            Some(all) => {
                let count = counted(all.len(), "blockage");
                self.list(f, &format!("{count} alone force the {extra}:"), all)?;
                writeln!(
                    f,
                    "With only them blocked it takes as long, and with any one open it is shorter."
                )
            }
        }?;
        let codes = |codes: &[Code]| Vec::from_iter(codes.iter().copied().map(Blockage::Code));
        if let Some(seal) = &self.seal {
            let count = counted(seal.len(), if self.has_blockages { "more code" } else { "code" });
            let fewest = if seal.len() > 1 { ", and no fewer do" } else { "" };
            self.list(f, &format!("Blocking {count} would leave no way{fewest}:"), &codes(seal))?;
        }
        match &*self.shortest_paths {
            "" => writeln!(f, "\nShortest paths: at least 10^{}", Self::MAX_COUNT_DIGITS),
            count => writeln!(f, "\nShortest paths: {count}"),
        }?;
        if self.choke_points.is_empty() {
            return writeln!(f, "Choke points: none");
        }
        self.list(f, "Choke points:", &codes(&self.choke_points))?;
        writeln!(f, "A choke point is a code that every shortest path passes.")
    }

    /// Writes blockages after `lead` if they fit there, and otherwise on a few lines below it.
    fn list(&self, f: &mut fmt::Formatter<'_>, lead: &str, items: &[Blockage]) -> fmt::Result {
        let (mut lines, mut shown) = (vec![String::new()], 0);
        for item in items.iter().map(|&item| self.lock.spell_blockage(item)) {
            let filled = lines[lines.len() - 1].len();
            if filled > 0 && filled + item.len() + 2 > WIDTH {
                if lines.len() == LINES {
                    break;
                }
                lines.push(String::new());
            }
            let last = lines.len() - 1;
            lines[last] += &format!(" {item}");
            shown += 1;
        }
        match &lines[..] {
            [line] if lead.len() + line.len() <= WIDTH => return writeln!(f, "{lead}{line}"),
            _ => writeln!(f, "{lead}\n {}", lines.join("\n "))?,
        }
        match items.len() - shown {
            0 => Ok(()),
            more => writeln!(f, "  and {}", counted(more, "other")),
        }
    }
}

/// As [`Explanation::worded`], with the usual names.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.worded(&Names::new(self.lock.rules())).fmt(f)
    }
}
