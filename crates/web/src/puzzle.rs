//! A puzzle as it is typed, and as the engine reads it.

use std::fmt::Display;

use ninja_safe_core::{Blockage, Code, Lock, Safe};
use ninja_safe_engine::{Description, Tables};
use ninja_safe_formats::Locks;
use serde::{Deserialize, Serialize};

/// Why something was not done, in words for the page to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The page's four fields, exactly as typed. Each is read as the command reads its argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Puzzle {
    /// The lock.
    pub lock: String,
    /// The start; all zeros if empty.
    pub start: String,
    /// The target.
    pub target: String,
    /// The blockages, between commas or spaces.
    pub blocked: String,
}

impl Puzzle {
    pub(crate) fn of(safe: &Safe, target: Code) -> Self {
        let lock = safe.lock();
        Self {
            lock: lock.to_string(),
            start: lock.spell(safe.start()),
            target: lock.spell(target),
            blocked: spelled(lock, safe.blockages()).join(" "),
        }
    }

    pub(crate) fn read_lock(&self) -> Result<Lock, Refusal> {
        Ok(Locks::parse(&self.lock)?)
    }

    pub(crate) fn read_start(&self, lock: &Lock) -> Result<Code, Refusal> {
        Ok(self.description().reading.start(lock)?.unwrap_or_default())
    }

    pub(crate) fn read_target(&self, lock: &Lock) -> Result<Code, Refusal> {
        Ok(self.description().target(lock)?.unwrap_or_default())
    }

    pub(crate) fn read_blocked(&self, lock: &Lock) -> Result<Vec<Blockage>, Refusal> {
        Ok(self.description().blockages(lock)?)
    }

    /// The safe and the target.
    pub(crate) fn read(&self) -> Result<(Safe, Code), Refusal> {
        let mut description = self.description();
        description.reading.lock = Some(self.read_lock()?);
        let (case, _) = description.load_with_target(&mut Tables::none())?;
        Ok((case.safe.safe()?.clone(), case.target.unwrap_or_default()))
    }

    /// All but the lock.
    fn description(&self) -> Description {
        let mut description = Description::default();
        description.reading.start =
            Some(self.start.clone()).filter(|start| !start.trim().is_empty());
        (description.blocked, description.target) =
            (self.blocked.clone(), Some(self.target.clone()));
        description
    }
}

pub(crate) fn spelled(lock: &Lock, blockages: impl IntoIterator<Item = Blockage>) -> Vec<String> {
    blockages.into_iter().map(|blockage| lock.spell_blockage(blockage)).collect()
}
