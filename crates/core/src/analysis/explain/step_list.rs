//! A walkthrough in sentences: the answer, and the steps as a numbered list or a board of lights.

use std::fmt;

use super::words::Lines;
use super::{Names, Walkthrough};
use crate::wording::counted;
use crate::{Board, Lock};

/// A longer code would bury the step that it stands beside.
const LONGEST_CODE: usize = 40;

impl Walkthrough {
    /// The answer in one sentence.
    pub fn headline(&self) -> String {
        let start = self.rules.spell(&self.start);
        self.board_headline().unwrap_or_else(|| {
            match (self.target().map(|code| self.rules.spell(code)), self.turns()) {
                (Some(target), Some(turns)) => {
                    format!("{target} takes {}.", counted(turns, "turn"))
                }
                (Some(target), None) => {
                    format!("No way leads from {start} to {target}, so the answer is -1.")
                }
                (None, _) => "No way leads to any of the targets, so the answer is -1.".into(),
            }
        })
    }

    /// The answer to a plain game of Lights Out.
    pub(super) fn board_headline(&self) -> Option<String> {
        let is_all_off = self.target()?.iter().all(|&slot| slot == 0);
        self.rules.board().filter(|_| is_all_off && !self.may_be_blocked)?;
        Some(match self.turns() {
            None => "This board has no solution, so the answer is -1.".into(),
            Some(0) => "The lights are all off already.".into(),
            Some(1) => "1 press turns all the lights off.".into(),
            Some(turns) => format!("{turns} presses turn all the lights off."),
        })
    }

    /// The headline and the steps, as lines of text. Names that are of another lock are not used.
    pub fn worded<'a>(&'a self, names: &'a Names) -> impl fmt::Display {
        Lines(move |f: &mut fmt::Formatter<'_>| {
            writeln!(f, "{}", self.headline())?;
            self.write_steps(f, names)
        })
    }

    /// The steps, after an empty line. Nothing if there are none.
    pub(super) fn write_steps(&self, f: &mut fmt::Formatter<'_>, names: &Names) -> fmt::Result {
        let names = &self.fitting(names);
        match names.board {
            _ if self.steps().is_empty() => Ok(()),
            // A blockage may forbid some orders, which a picture cannot show.
            Some(board) if self.may_be_blocked || names.are_given() => {
                self.write_board(f, board).and_then(|()| self.write_list(f, names))
            }
            Some(board) => self.write_board(f, board),
            None => self.write_list(f, names),
        }
    }

    pub(super) fn fitting(&self, names: &Names) -> Names {
        if names.rules == self.rules { names.clone() } else { Names::new(&self.rules) }
    }

    fn write_board(
        &self,
        f: &mut fmt::Formatter<'_>,
        Board { width, states, .. }: Board,
    ) -> fmt::Result {
        let mut presses = vec![0; self.start.len()];
        self.steps().iter().for_each(|run| presses[run.index] += run.times.unsigned_abs());
        let digits =
            presses.iter().fold(states - 1, |most, &count| most.max(count)).to_string().len();
        let row = |cells: &mut dyn Iterator<Item = u32>, mark: &str| {
            let cell = |value| match value {
                0 => ".".to_owned(),
                1 if states == 2 => mark.into(),
                value => value.to_string(),
            };
            cells.map(|value| format!(" {:>digits$}", cell(value))).collect::<String>()
        };
        let (left, order) = (
            (width * (digits + 1)).max(7),
            if self.may_be_blocked { "" } else { ", in any order" },
        );
        let what = if states == 2 { "press each X" } else { "press each so many times" };
        writeln!(f, "\n {:left$}    {what}{order}", " lights")?;
        for (lights, presses) in self.start.chunks(width).zip(presses.chunks(width)) {
            let lights = row(&mut lights.iter().map(|&slot| slot.into()), "#");
            writeln!(f, " {lights:left$}   {}", row(&mut presses.iter().copied(), "X"))?;
        }
        Ok(())
    }

    fn write_list(&self, f: &mut fmt::Formatter<'_>, names: &Names) -> fmt::Result {
        let (rules, start) = (&self.rules, names.place(&self.start));
        let kind = if rules.sliders().all(|is_slider| is_slider) { "slider" } else { "wheel" };
        let lettered = match rules.wheel_count() {
            _ if names.board.is_some() || names.is_maze || !names.wheels.is_empty() => {
                String::new()
            }
            1 => format!(", with the {kind} called A"),
            2 => format!(", with the {kind}s lettered A and B from the left"),
            count => format!(
                ", with the {kind}s lettered A to {} from the left",
                Lock::letter(count - 1)
            ),
        };
        writeln!(f, "\nFrom {start}{lettered}:")?;
        let mut path = self.path().skip(1);
        let codes = self.steps().iter().map(|run| path.nth(run.times.unsigned_abs() as usize - 1));
        let codes = codes.map(|code| names.place(&code.unwrap_or_default()));
        let codes: Vec<_> = codes.take_while(|_| start.len() <= LONGEST_CODE).collect();
        let instructions: Vec<_> = self.steps().iter().map(|&run| names.instruction(run)).collect();
        let widest =
            |texts: &[String]| texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let (digits, what, to) =
            (instructions.len().to_string().len(), widest(&instructions), widest(&codes));
        for (at, (&run, instruction)) in self.steps().iter().zip(&instructions).enumerate() {
            let code = codes.get(at).map(|code| format!("  to {code:to$}")).unwrap_or_default();
            let each = if run.times.abs() > 1 { "each time " } else { "" };
            let effect =
                names.effect(run).map(|effect| format!("  ({each}{effect})")).unwrap_or_default();
            writeln!(
                f,
                "{}",
                format!("  {:>digits$}. {instruction:what$}{code}{effect}", at + 1).trim_end()
            )?;
        }
        Ok(())
    }
}
