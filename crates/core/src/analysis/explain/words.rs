//! An explanation in sentences.

use std::fmt;

use super::{Cause, Explanation, Step};
use crate::{Blockage, Code, Lock, Term};

/// The columns that a list of codes may fill, and the lines after which it is cut short.
const WIDTH: usize = 80;
const LINES: usize = 4;

/// A number with its noun: `1 turn`, `1,024 turns`.
fn counted(count: impl fmt::Display, noun: &str) -> String {
    let mut number = count.to_string();
    for at in (1..number.len()).rev().skip(2).step_by(3) {
        number.insert(at, ',');
    }
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

impl Step {
    /// What to do, in the lock's letters and signs: `B up 3 times`, `B-A backwards once`.
    ///
    /// # Panics
    ///
    /// If the step is of another lock, with more moves.
    pub fn instruction(&self, lock: &Lock) -> String {
        let made = &lock.moves()[self.index];
        let what = match made.terms() {
            [term @ Term { step: 1 | -1, .. }] => self.effect_of(lock, term),
            _ if self.times < 0 => format!("{made} backwards"),
            _ => made.to_string(),
        };
        match self.times.unsigned_abs() {
            1 => format!("{what} once"),
            2 => format!("{what} twice"),
            times => format!("{what} {}", counted(times, "time")),
        }
    }

    /// What each turn does to the wheels, unless the instruction says it all.
    fn effect(&self, lock: &Lock) -> Option<String> {
        let terms = lock.moves()[self.index].terms();
        let is_plain = matches!(terms, [Term { step: 1 | -1, .. }]);
        if is_plain || terms.iter().all(|term| is_switch(lock, term)) {
            return None;
        }
        let effects: Vec<_> = terms.iter().map(|term| self.effect_of(lock, term)).collect();
        Some(format!(
            "{}{}",
            if self.times.abs() > 1 { "each time " } else { "" },
            effects.join(", ")
        ))
    }

    fn effect_of(&self, lock: &Lock, term: &Term) -> String {
        let letter = Lock::letter(term.wheel);
        let way = if (term.step > 0) == (self.times > 0) { "up" } else { "down" };
        match term.step.abs() {
            _ if is_switch(lock, term) => format!("flip {letter}"),
            1 => format!("{letter} {way}"),
            slots => format!("{letter} {way} {slots}"),
        }
    }
}

/// Whether up and down are the same on a term's wheel.
fn is_switch(lock: &Lock, term: &Term) -> bool {
    lock.wheels()[term.wheel].kind() == (2, false)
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
        Reasons(self)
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

    fn write_steps(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lock, start) = (&self.lock, self.lock.spell(self.start));
        let kind = if lock.sliders().all(|is_slider| is_slider) { "slider" } else { "wheel" };
        match lock.wheel_count() {
            1 => writeln!(f, "From {start}, with the {kind} called A:"),
            2 => writeln!(f, "From {start}, with the {kind}s lettered A and B from the left:"),
            count => {
                let last = Lock::letter(count - 1);
                writeln!(f, "From {start}, with the {kind}s lettered A to {last} from the left:")
            }
        }?;
        let widest = |text: &dyn Fn(&Step) -> String| {
            self.steps.iter().map(|step| text(step).len()).max().unwrap_or(0)
        };
        let digits = self.steps.len().to_string().len();
        let (what, to) =
            (widest(&|step| step.instruction(lock)), widest(&|step| lock.spell(step.to)));
        for (number, step) in (1..).zip(&self.steps) {
            write!(f, "  {number:>digits$}. {:what$}  to ", step.instruction(lock))?;
            match step.effect(lock) {
                Some(effect) => writeln!(f, "{:to$}  ({effect})", lock.spell(step.to)),
                None => writeln!(f, "{}", lock.spell(step.to)),
            }?;
        }
        Ok(())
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

struct Reasons<'a>(&'a Explanation);

impl fmt::Display for Reasons<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.turns {
            None => self.0.write_no_way(f),
            Some(0) => writeln!(f, "The lock shows it from the start."),
            Some(turns) => self.0.write_reasons(f, turns),
        }
    }
}

/// Lines of text, each with its line feed. Only the list of steps is never cut short.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.turns {
            None => return write!(f, "{}\n{}", self.headline(), self.reasons()),
            Some(0) => return write!(f, "{} {}", self.headline(), self.reasons()),
            Some(_) => {}
        }
        let free = format!(" With nothing blocked it takes {}.", counted(self.free_turns, "turn"));
        writeln!(f, "{}{}\n", self.headline(), if self.has_blockages { &free } else { "" })?;
        self.write_steps(f)?;
        writeln!(f, "\n{}", self.reasons().to_string().trim())
    }
}
