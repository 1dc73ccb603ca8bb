//! Pasted text and dropped files.

use ninja_safe_engine::{
    AnySafe, Case, Cases, Cause, Chosen, Description, Error, Input, Reading, Remedy, Tables,
};
use ninja_safe_formats::Format;
use ninja_safe_formats::Remedy::{GiveTarget, ReadAsCodes, SetFormat, SetLock, SetWalls};
use serde::{Deserialize, Serialize};

use crate::limits::{MAP, STORED};
use crate::refusal::Result;
use crate::{Fields, Maze, Puzzle, Refusal};

/// The most cases that are offered by name. Any can be chosen by its number.
const MOST_NAMES: usize = 500;

/// How to read some inputs, and which of their cases is wanted. Empty text leaves a choice open.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    /// The format's name.
    pub format: String,
    /// The lock of every case that names none.
    pub lock: String,
    /// The characters that are a text maze's walls.
    pub walls: String,
    /// Whether text that could be a maze or something else, as rows of 0 and 1 can, is a maze.
    pub expects_maze: bool,
    /// The case, counted from 0 through all the inputs.
    pub choice: usize,
}

/// The cases of some inputs, and the one that was wanted.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Opened {
    pub(crate) names: Vec<String>,
    pub(crate) count: usize,
    pub(crate) puzzle: Option<Puzzle>,
    /// Why there is no puzzle. Another case may still do.
    pub(crate) fault: Option<Refusal>,
}

impl Opening {
    /// Reads all to the end, so that a fault anywhere refuses them, as it does in the command.
    pub fn open(&self, inputs: Vec<Input>) -> Opened {
        let mut opened = Opened::default();
        match self.read_all(inputs, &mut opened) {
            Err(fault) => Opened { fault: Some(fault), ..Opened::default() },
            Ok(()) if opened.puzzle.is_some() || opened.fault.is_some() => opened,
            Ok(()) => Opened { fault: Some("It holds no case.".into()), ..opened },
        }
    }

    fn read_all(&self, mut inputs: Vec<Input>, opened: &mut Opened) -> Result<()> {
        let find = |format| inputs.iter().position(|input| input.grid_format() == Some(format));
        let map = match (find(Format::Scenario), find(Format::Map)) {
            (Some(_), Some(map)) => Some(inputs.remove(map)),
            (Some(_), None) => {
                return Err("A scenario needs its map: give both files at once.".into());
            }
            _ => None,
        };
        for input in &inputs {
            let reading = self.reading(input, map.clone())?;
            let wanted = self.choice.checked_sub(opened.count).unwrap_or(usize::MAX);
            let chosen = match self.choose(input, &reading, wanted) {
                Ok(chosen) => chosen,
                Err(error) => {
                    if let Some(fields) = only_huge_case(&error, input, &reading) {
                        opened.puzzle =
                            opened.puzzle.take().or((wanted == 0).then_some(Puzzle::Lock(fields)));
                        opened.add(vec![input.name()], 1);
                        continue;
                    }
                    // If the rest can be listed, the fault is that case's alone.
                    opened.fault = Some(advised(&error));
                    self.choose(input, &reading, usize::MAX).map_err(|_| advised(&error))?
                }
            };
            match chosen.case.as_ref().map(puzzle_of) {
                Some(Ok(puzzle)) => opened.puzzle = Some(puzzle),
                Some(Err(fault)) => opened.fault = Some(fault),
                None => {}
            }
            opened.add(chosen.names, chosen.count);
        }
        Ok(())
    }

    fn reading(&self, input: &Input, map: Option<Input>) -> Result<Reading> {
        let mut reading = Reading::default();
        if !self.lock.trim().is_empty() {
            reading.set_lock(&self.lock.parse()?);
        }
        reading.format = Format::ALL.iter().copied().find(|format| format.name() == self.format);
        if !self.walls.is_empty() {
            reading.grid.walls = Some(self.walls.clone());
        }
        // Only a maze has room for several starts or targets.
        reading.routes = input.grid_format().is_some() || reading.format == Some(Format::Grid);
        reading.map = map;
        Ok(reading)
    }

    fn choose(&self, input: &Input, reading: &Reading, wanted: usize) -> Result<Chosen, Error> {
        if !self.expects_maze || reading.format.is_some() || reading.routes {
            return choose(input, reading, wanted);
        }
        let mut as_maze = reading.clone();
        (as_maze.format, as_maze.routes) = (Some(Format::Grid), true);
        choose(input, &as_maze, wanted)
            .or_else(|fault| choose(input, reading, wanted).map_err(|_| fault))
    }
}

impl Opened {
    fn add(&mut self, names: Vec<String>, count: usize) {
        self.names.extend(names);
        self.names.truncate(MOST_NAMES);
        self.count += count;
    }
}

/// An input that has no target from its first case on is still worth showing. One with a bad target,
/// or a gap among its targets, is refused.
fn choose(input: &Input, reading: &Reading, wanted: usize) -> Result<Chosen, Error> {
    let cases = Cases::with_targets(vec![input.clone()], reading, Tables::none());
    let meter = cases.meter();
    cases.choose(wanted, MOST_NAMES, STORED).or_else(|error| match error.remedy() {
        Some(Remedy::UseAsTables | Remedy::Input(ReadAsCodes | GiveTarget))
            if meter.cases() <= 1 =>
        {
            let safes = Cases::of_safes(vec![input.clone()], reading, Tables::none());
            safes.choose(wanted, MOST_NAMES, STORED)
        }
        _ => Err(error),
    })
}

fn puzzle_of(case: &Case) -> Result<Puzzle> {
    let lock = case.safe.lock();
    if case.is_grid && lock.wheel_count() == 2 && lock.sliders().all(|is_slider| is_slider) {
        return Maze::of(case).map(Puzzle::Maze);
    } else if !case.ends.is_plain() {
        return Err("Only a maze may have several starts or targets on this page.".into());
    } else if case.is_grid {
        MAP.check(lock)?;
    }
    Ok(Puzzle::Lock(Fields::of(&case.safe, case.target)))
}

/// A reader gives a case on a huge lock as its error, and then reads no further.
fn only_huge_case(error: &Error, input: &Input, reading: &Reading) -> Option<Fields> {
    let Cause::Input(error) = error.cause() else { return None };
    let (case, mut description) = (error.huge_case()?, Description::default());
    (description.reading, description.inputs) = (reading.clone(), vec![input.clone()]);
    let is_alone = matches!(description.load_any(&mut Tables::none()), Ok(AnySafe::Huge(_)));
    is_alone.then(|| Fields::of_huge(case))
}

/// An error with the control that would help.
fn advised(error: &Error) -> Refusal {
    let advice = match error.remedy() {
        Some(Remedy::Input(SetLock)) => " (another lock goes under “How to read it”)",
        Some(Remedy::Input(SetFormat)) => " (choose a format under “How to read it”)",
        Some(Remedy::Input(SetWalls)) => " (other walls go under “How to read it”)",
        _ => "",
    };
    format!("{error}{advice}").into()
}
