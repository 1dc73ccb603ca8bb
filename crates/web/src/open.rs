//! Pasted text and dropped files.

use ninja_safe_engine::{self as engine, Cases, Error, Reading, Remedy, Tables};
use ninja_safe_formats::Format;
use ninja_safe_formats::Remedy::{ReadAsCodes, SetFormat, SetLock};
use serde::{Deserialize, Serialize};

use crate::limits::SEARCH;
use crate::{Puzzle, Refusal};

/// The most cases that are offered by name. Any can be chosen by its number.
const MOST_NAMES: usize = 500;

/// How to read some bytes, and which of their cases is wanted.
#[derive(Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Input {
    /// The file's name.
    pub name: String,
    /// The format's name, unless it is to be recognised.
    pub format: Option<String>,
    /// The lock of every case that names none, unless it is the default.
    pub lock: Option<String>,
    /// The case, from 0.
    pub choice: usize,
    /// The target of a case that has none, if its lock has that code.
    pub target: String,
}

/// The cases of an input, and the one that was wanted.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Opened {
    pub(crate) names: Vec<String>,
    pub(crate) count: usize,
    pub(crate) puzzle: Option<Puzzle>,
    /// Why the target is not the input's.
    pub(crate) note: Option<String>,
}

impl Input {
    /// Reads to the end, so that a fault anywhere refuses the whole input, as it does in the command.
    ///
    /// # Errors
    ///
    /// If the input is not read right.
    pub fn open(&self, bytes: &[u8]) -> Result<Opened, Refusal> {
        let (input, mut reading) = (engine::Input::bytes(&self.name, bytes), Reading::default());
        reading.lock = self.lock.as_deref().map(str::parse).transpose()?;
        reading.format = Format::ALL
            .iter()
            .copied()
            .find(|format| Some(format.name()) == self.format.as_deref());
        let fault =
            match self.choose(Cases::with_targets(vec![input.clone()], &reading, Tables::none())) {
                Ok(opened) => return Ok(opened),
                Err(fault) => fault,
            };
        // A list of codes or of safes has no targets, and is still worth showing.
        let (cause, lacks_targets) = match fault.remedy() {
            Some(Remedy::UseAsTables) => ("A table file has no targets.".into(), true),
            Some(Remedy::Input(ReadAsCodes)) => {
                ("These are blockages, with no target.".into(), true)
            }
            _ => (format!("Read without targets ({fault})."), false),
        };
        let note = Some(format!("{cause} Set the target below or on the map."));
        match self.choose(Cases::of_safes(vec![input], &reading, Tables::none())) {
            Ok(opened) => Ok(Opened { note, ..opened }),
            Err(other) => Err(advised(if lacks_targets { &other } else { &fault })),
        }
    }

    fn choose(&self, cases: Cases) -> Result<Opened, Error> {
        let chosen = cases.choose(self.choice, MOST_NAMES, SEARCH)?;
        let puzzle = chosen.case.map(|case| {
            let kept = || case.safe.lock().code(self.target.trim()).ok();
            Puzzle::of(&case.safe, case.target.or_else(kept).unwrap_or(case.safe.start()))
        });
        Ok(Opened { names: chosen.names, count: chosen.count, puzzle, note: None })
    }
}

/// An error with the control that would help.
fn advised(error: &Error) -> Refusal {
    let advice = match error.remedy() {
        Some(Remedy::Input(SetLock)) => {
            " (for another lock, set it below and choose it under “Read on”)"
        }
        Some(Remedy::Input(SetFormat)) => " (choose one under “Format”)",
        _ => "",
    };
    format!("{error}{advice}").into()
}
