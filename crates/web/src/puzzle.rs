//! A puzzle as it is typed, and as the libraries read it.

use std::fmt::Display;

use ninja_safe_core::{Blockage, Code, Lock, Safe, SafeBuilder};
use ninja_safe_formats::parse_blockages;
use serde::{Deserialize, Serialize};

/// Why something was not done, in words for the page to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The page's four fields, exactly as typed. Each is read as the command reads its argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
        Ok(self.lock.parse()?)
    }

    pub(crate) fn read_start(&self, lock: &Lock) -> Result<Code, Refusal> {
        match self.start.trim() {
            "" => Ok(Code::ZERO),
            start => Ok(lock.code(start)?),
        }
    }

    pub(crate) fn read_target(&self, lock: &Lock) -> Result<Code, Refusal> {
        Ok(lock.code(self.target.trim())?)
    }

    pub(crate) fn read_blocked(&self, lock: &Lock) -> Result<Vec<Blockage>, Refusal> {
        parse_blockages(&self.blocked, lock).map_err(|error| error.message().into())
    }

    /// The safe and the target.
    pub(crate) fn read(&self) -> Result<(Safe, Code), Refusal> {
        let lock = self.read_lock()?;
        let mut builder = SafeBuilder::new(&lock);
        self.read_blocked(&lock)?.into_iter().try_for_each(|blockage| builder.add(blockage))?;
        Ok((builder.finish(self.read_start(&lock)?)?, self.read_target(&lock)?))
    }
}

pub(crate) fn spelled(lock: &Lock, blockages: impl IntoIterator<Item = Blockage>) -> Vec<String> {
    blockages.into_iter().map(|blockage| lock.spell_blockage(blockage)).collect()
}
