//! A player's words for a lock's wheels and moves, and for the steps of a way.

use super::Run;
use super::words::how_often;
use crate::wording::counted;
use crate::{Board, Error, Lock, Rules, Term, excerpt};

/// The most characters of a name.
const LONGEST: usize = 60;

/// What a lock's wheels, moves and directions are called.
///
/// Unless they are named, wheels have their letters, sliders go left and right, circular wheels go
/// down and up, and a move is called after its first wheel if no other move begins with that.
///
/// ```
/// use ninja_safe_core::{Names, Rules, Run};
///
/// let chest: Rules = "7s^2:A-B,B".parse()?;
/// assert_eq!(Names::new(&chest).instruction(Run::new(0, -2)), "A left twice");
/// let names = Names::new(&chest).with_wheels(["top", "bottom"])?;
/// assert_eq!(names.effect(Run::new(0, 1)).as_deref(), Some("top right, bottom left"));
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    pub(super) rules: Rules,
    pub(super) board: Option<Board>,
    /// Each is empty unless it was given.
    pub(super) wheels: Vec<String>,
    moves: Vec<String>,
    directions: Vec<String>,
    pub(super) is_maze: bool,
}

impl Names {
    /// The usual names.
    pub fn new(rules: &Rules) -> Self {
        let [wheels, moves, directions] = Default::default();
        Self {
            rules: rules.clone(),
            board: rules.board(),
            wheels,
            moves,
            directions,
            is_maze: false,
        }
    }

    /// For two wheels that are a maze's row and column, so that a step goes up, down, left or right.
    /// Any other lock gets the usual names.
    pub fn of_maze(rules: &Rules) -> Self {
        match rules.wheel_count() {
            2 => Self { board: None, is_maze: true, ..Self::new(rules) },
            _ => Self::new(rules),
        }
    }

    /// A code as text: `row 3, column 12` in a maze, and else as the lock writes it.
    pub fn place(&self, code: &[u16]) -> String {
        match code {
            [row, column] if self.is_maze => format!("row {row}, column {column}"),
            _ => self.rules.spell(code),
        }
    }

    /// Names the wheels, from the left.
    ///
    /// # Errors
    ///
    /// Unless there is one name for each, and they are short, printable and different.
    pub fn with_wheels(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        Ok(Self { wheels: checked(names, self.rules.wheel_count(), "wheel")?, ..self })
    }

    /// Names the moves, in the lock's order.
    ///
    /// # Errors
    ///
    /// As [`with_wheels`](Self::with_wheels).
    pub fn with_moves(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        Ok(Self { moves: checked(names, self.rules.moves().len(), "move")?, ..self })
    }

    /// Names the two directions: towards lower slots or backwards, then towards higher ones or forwards.
    ///
    /// # Errors
    ///
    /// As [`with_wheels`](Self::with_wheels).
    pub fn with_directions(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        Ok(Self { directions: checked(names, 2, "direction")?, ..self })
    }

    /// Whether any name was given.
    pub fn are_given(&self) -> bool {
        [&self.wheels, &self.moves, &self.directions].iter().any(|names| !names.is_empty())
    }

    /// The name of a wheel, counted from 0 on the left.
    pub fn wheel(&self, wheel: usize) -> String {
        self.wheels.get(wheel).cloned().unwrap_or_else(|| Lock::letter(wheel))
    }

    /// What to do to make a move once: `D left`, `press row 1, column 3`, `A right and B left`.
    ///
    /// # Panics
    ///
    /// If the lock has no move at `index`.
    pub fn of_move(&self, index: usize, is_backwards: bool) -> String {
        let terms = self.rules.moves()[index].terms();
        if let Some(name) = self.moves.get(index) {
            return match self.directions.get(usize::from(!is_backwards)) {
                Some(direction) => format!("{name} {direction}"),
                None if is_backwards => format!("{name} backwards"),
                None => name.clone(),
            };
        }
        match self.board {
            Some(Board { width, .. }) if self.wheels.is_empty() => {
                format!("press row {}, column {}", index / width + 1, index % width + 1)
            }
            Some(_) => format!("press {}", self.wheel(index)),
            None if !self.has_own_wheel(index) => self.changes(terms, is_backwards).join(" and "),
            None if self.is_switch(terms[0].wheel) => {
                format!("press {}", self.wheel(terms[0].wheel))
            }
            None => self.changes(&terms[..1], is_backwards).concat(),
        }
    }

    /// What to do, and how often: `D left twice`, `A up by 4, 3 times`.
    ///
    /// # Panics
    ///
    /// If the run is of another lock, with more moves.
    pub fn instruction(&self, run: Run) -> String {
        let what = self.of_move(run.index, run.times < 0);
        // Without a comma, a number or a list would run into the count.
        let runs_on = what.ends_with(|last: char| last.is_ascii_digit()) || what.contains(" and ");
        format!("{what}{} {}", if runs_on { "," } else { "" }, how_often(run.times))
    }

    /// What each turn of a run does to the wheels, unless its instruction says enough.
    ///
    /// # Panics
    ///
    /// As [`instruction`](Self::instruction).
    pub fn effect(&self, run: Run) -> Option<String> {
        let terms = self.rules.moves()[run.index].terms();
        let is_hidden = !self.moves.is_empty() || self.has_own_wheel(run.index);
        let are_lights =
            self.board.is_some() || terms.iter().all(|term| self.is_switch(term.wheel));
        (is_hidden && !are_lights).then(|| self.changes(terms, run.times < 0).join(", "))
    }

    /// Whether a move turns several wheels and is the only one that begins with its first. In a game,
    /// that is the wheel that the player pushes, and it drags the others.
    fn has_own_wheel(&self, index: usize) -> bool {
        let (moves, terms) = (self.rules.moves(), self.rules.moves()[index].terms());
        terms.len() > 1
            && !self.is_maze
            && moves.iter().filter(|other| other.terms()[0].wheel == terms[0].wheel).count() == 1
    }

    fn changes(&self, terms: &[Term], is_backwards: bool) -> Vec<String> {
        let change = |&Term { wheel, step }: &Term| {
            let (name, is_up) = (self.wheel(wheel), usize::from((step > 0) != is_backwards));
            let usual = if self.rules.kinds[wheel].1 { ["left", "right"] } else { ["down", "up"] };
            let direction = self.directions.get(is_up).map_or(usual[is_up], String::as_str);
            let heading = || [["up", "down"], ["left", "right"]][wheel][is_up];
            match step.abs() {
                1 if self.is_maze => heading().into(),
                slots if self.is_maze => format!("{} by {slots}", heading()),
                _ if self.is_switch(wheel) => format!("flip {name}"),
                1 => format!("{name} {direction}"),
                slots => format!("{name} {direction} by {slots}"),
            }
        };
        terms.iter().map(change).collect()
    }

    /// Whether up and down are the same on a wheel.
    fn is_switch(&self, wheel: usize) -> bool {
        self.rules.kinds[wheel] == (2, false) && !self.is_maze
    }
}

fn checked(
    names: impl IntoIterator<Item = impl AsRef<str>>,
    count: usize,
    what: &str,
) -> Result<Vec<String>, Error> {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().trim().into()).collect();
    if names.len() != count {
        let expected = format!("{count}: one for each {what}");
        return Err(Error::Names { found: counted(names.len(), "name"), expected });
    }
    for (at, name) in names.iter().enumerate() {
        let expected = match name.chars().count() {
            _ if names[..at].contains(name) => format!("a different name for each {what}"),
            1..=LONGEST if !name.contains(char::is_control) => continue,
            _ => format!("a name of 1 to {LONGEST} printable characters"),
        };
        return Err(Error::Names { found: excerpt(name), expected });
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(lock: &str) -> Names {
        Names::new(&lock.parse().unwrap())
    }

    #[test]
    fn steps_are_in_a_players_words() {
        for (lock, index, times, instruction, effect) in [
            ("10^4", 1, -3, "B down 3 times", None),
            ("2^4", 3, 1, "flip D once", None),
            ("7s^5:A,D+B-E", 1, -1, "D left once", Some("D left, B left, E right")),
            ("9s^2:diagonal", 3, 2, "A right and B left, twice", None),
            ("10:4A,-3A:one-way", 0, 3, "A up by 4, 3 times", None),
            ("2^3:B+A,C", 0, 1, "press B once", None),
            ("lights:2x3:3", 5, 2, "press row 2, column 3, twice", None),
        ] {
            let (names, run) = (names(lock), Run::new(index, times));
            assert_eq!(
                (&*names.instruction(run), names.effect(run).as_deref()),
                (instruction, effect)
            );
        }
    }

    #[test]
    fn given_names_are_used() {
        let lift = names("10s:4A,-3A").with_moves(["red", " blue "]).unwrap();
        assert_eq!(lift.instruction(Run::new(1, -2)), "blue backwards twice");
        assert_eq!(lift.effect(Run::new(1, 1)).as_deref(), Some("A left by 3"));
        let pins = names("7s^2:A-B,B").with_wheels(["front", "back"]).unwrap();
        let pins = pins.with_directions(["out", "in"]).unwrap();
        assert_eq!(pins.instruction(Run::new(0, 1)), "front in once");
    }

    #[test]
    fn names_that_could_mislead_are_refused() {
        for (given, why) in [
            (&["a"][..], "1 name, expected 2"),
            (&["a", "a"], "different"),
            (&["a", ""], "1 to 60"),
            (&["a", "\u{1b}[2J"], "printable"),
        ] {
            let error = names("5^2").with_wheels(given).unwrap_err().to_string();
            assert!(error.contains(why), "{error}");
        }
    }
}
