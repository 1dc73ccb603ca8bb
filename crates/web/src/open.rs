//! Pasted text and dropped files.

use std::io::Cursor;
use std::sync::Arc;

use ninja_safe_core::{Code, Safe};
use ninja_safe_formats::{Error, Format, Options, Purpose, Reader, Remedy, Subject};
use ninja_safe_query::TableFile;
use serde::{Deserialize, Serialize};

use crate::limits::check_search;
use crate::{Puzzle, Refusal};

/// The most cases that are offered by name. Any can be chosen by its number.
const MOST_NAMES: usize = 500;

/// How to read some bytes, and which of their cases is wanted.
#[derive(Debug, Deserialize)]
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
        let bytes: Arc<[u8]> = bytes.into();
        if bytes.starts_with(&TableFile::MAGIC) {
            return self.open_tables(&TableFile::from_bytes(bytes)?);
        }
        let mut options = Options::new(Purpose::Cases);
        options.lock = self.lock.as_deref().map(str::parse).transpose()?;
        options.format = Format::ALL
            .iter()
            .copied()
            .find(|format| Some(format.name()) == self.format.as_deref());
        let fault = match self.open_text(&bytes, &options) {
            Ok(opened) => return Ok(opened),
            Err(fault) => fault,
        };
        // A list of codes or of safes has no targets, and is still worth showing.
        options.purpose = Purpose::Safes;
        match (self.open_text(&bytes, &options), fault.remedy() == Some(Remedy::ReadAsCodes)) {
            (Ok(opened), true) => Ok(opened.noting("These are blockages, with no target.")),
            (Ok(opened), false) => Ok(opened.noting(&format!("Read without targets ({fault})."))),
            (Err(as_codes), true) => Err(advised(&as_codes)),
            (Err(_), false) => Err(advised(&fault)),
        }
    }

    fn open_text(&self, bytes: &Arc<[u8]>, options: &Options) -> Result<Opened, Error> {
        let mut opened = Opened::default();
        for draft in Reader::new(&self.name, Cursor::new(bytes.clone()), options)? {
            let case = draft?.parse()?;
            if let (true, Subject::Given(safe)) = (opened.count == self.choice, &case.subject) {
                opened.puzzle = Some(self.puzzle(safe, case.target));
            }
            opened.list(case.name);
        }
        Ok(opened)
    }

    fn open_tables(&self, file: &TableFile) -> Result<Opened, Refusal> {
        let mut opened = Opened::default();
        for named in file.named_handles() {
            let (name, handle) = named?;
            if opened.count == self.choice {
                check_search(handle.lock())?;
                opened.puzzle = Some(self.puzzle(&handle.table().safe()?, None));
            }
            opened.list(name.into());
        }
        Ok(opened.noting("A table file has no targets."))
    }

    fn puzzle(&self, safe: &Safe, target: Option<Code>) -> Puzzle {
        let kept = || safe.lock().code(self.target.trim()).ok();
        Puzzle::of(safe, target.or_else(kept).unwrap_or(safe.start()))
    }
}

impl Opened {
    fn list(&mut self, name: String) {
        self.names.extend((self.count < MOST_NAMES).then_some(name));
        self.count += 1;
    }

    fn noting(self, cause: &str) -> Self {
        Self { note: Some(format!("{cause} Set the target below or on the map.")), ..self }
    }
}

/// An error with the control that would help.
fn advised(error: &Error) -> Refusal {
    let advice = match error.remedy() {
        Some(Remedy::SetLock) => " (for another lock, set it below and choose it under “Read on”)",
        Some(Remedy::SetFormat) => " (choose one under “Format”)",
        _ => "",
    };
    format!("{error}{advice}").into()
}
